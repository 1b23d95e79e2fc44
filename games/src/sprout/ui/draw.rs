//! The two screens: the menu, and a game.

use super::round::{Notice, Phase, Round};
use super::tiles;
use crate::screen::cp437::glyph;
use crate::screen::{Colour as Ink, Screen};
use crate::sprout::{Cell, Colour, Gem, Mode, Outcome, SIZE, contest};
use crate::store::Fault;
use crate::text;

const BAR_WIDTH: u32 = 28;

pub(super) fn menu(screen: &mut Screen, modes: [Mode; 2], item: u8, best: [Option<u32>; 2]) {
    screen.print(
        text!(
            "{12,1}{green}█▀▀▀ █▀▀█ █▀▀█ █▀▀█ █  █ ▀▀█▀▀   {red}█▀▀▀ █▀▀█ █  █ █▀▀▀ █  █\n",
            "{green}▀▀▀█ █▀▀▀ █▀█▀ █  █ █  █   █     {red}█    █▀█▀ █  █ ▀▀▀█ █▀▀█\n",
            "{forest}▀▀▀▀ ▀    ▀  ▀ ▀▀▀▀ ▀▀▀▀   ▀     {maroon}▀▀▀▀ ▀  ▀ ▀▀▀▀ ▀▀▀▀ ▀  ▀",
            "{10,5}{dim}{box 61,6}{62,5}{grey} Best ",
            "{32,13}Swap two neighbours to line up three.",
            "{16,15}{white}Cross      {grey}four in a row  Takes its row and column.\n\n",
            "{white}Bomb       {grey}an L or a T    Swap it to blast 5x5.\n\n",
            "{white}Lightning  {grey}five in a row  Swap it to take a colour.",
            "{11,21}Each further wave of a move scores a tenth more.",
            "{11,23}{white}↑↓ {grey}choose    {white}←→ {grey}set the limit    ",
            "{white}Enter {grey}start    {white}Esc {grey}quit",
        ),
        &[],
    );
    for (colour, column) in Colour::ALL.into_iter().zip((11..).step_by(4)) {
        screen.at(column, 12);
        tiles::gem(screen, Gem::Plain(colour), false);
    }
    for (gem, row) in [
        (Gem::Cross(Colour::Ruby), 14),
        (Gem::Bomb, 16),
        (Gem::Lightning, 18),
    ] {
        screen.at(11, row);
        tiles::gem(screen, gem, false);
    }
    for line in 0..super::ITEMS {
        let (ink, paper, pointer) = match line == item {
            true => (Ink::Black, Ink::Grey, const { glyph('►') }),
            false => (Ink::Grey, Ink::Black, b' '),
        };
        screen.set_attribute(ink.on(paper));
        screen.at(11, 6 + line);
        screen.repeat(b' ', 59);
        screen.at(12, 6 + line);
        screen.write(&[pointer, b' ', b'1' + line]);
        screen.write(b"  ");
        match modes.get(usize::from(line)) {
            Some(&mode) => goal(screen, mode),
            None if line == 2 => screen.print(text!("Watch the computer play for score"), &[]),
            None => screen.print(text!("Watch the computer race"), &[]),
        }
        if let Some(&best) = best.get(usize::from(line)) {
            screen.at(57, 6 + line);
            best_result(screen, best);
        }
    }
}

fn goal(screen: &mut Screen, mode: Mode) {
    match mode {
        Mode::Score { steps } => {
            screen.print(text!("Highest score in {#} step"), &[steps]);
            screen.repeat(b's', u8::from(steps != 1));
        }
        Mode::Race { target } => screen.print(text!("Fewest steps to {#}"), &[target]),
    }
}

fn best_result(screen: &mut Screen, best: Option<u32>) {
    match best {
        Some(best) => screen.print(text!("{#10}"), &[best]),
        None => screen.print(text!("  none yet"), &[]),
    }
}

pub(super) fn round(
    screen: &mut Screen,
    round: &Round,
    best: Option<u32>,
    record: Option<Result<bool, Fault>>,
) {
    board(screen, round);
    panel(screen, round, best);
    match round.phase {
        Phase::Over => result(screen, round, record),
        _ if round.watching => screen.print(
            text!(
                "{46,17}{dim}{box 32,6}{grey} The computer is playing \n\n",
                "{white}Space  {grey}pause\n{white}Esc    {grey}menu",
            ),
            &[],
        ),
        _ => screen.print(
            text!(
                "{46,17}{dim}{box 32,6}{grey} Keys \n",
                "{white}Arrows {grey}move, or swap\n{white}Space  {grey}pick a gem\n",
                "{white}H      {grey}hint\n{white}Esc    {grey}menu",
            ),
            &[],
        ),
    }
    screen.at(4, 23);
    notice(screen, round);
}

fn board(screen: &mut Screen, round: &Round) {
    let moving = match &round.phase {
        Phase::Moving(animation) => Some(animation),
        _ => None,
    };
    let board = moving.map_or(&round.game.position().board, |animation| &animation.board);
    screen.set_attribute(Ink::Dim.on(Ink::Black));
    for number in 0..SIZE {
        let (column, row) = tiles::place(Cell {
            row: number,
            column: number,
        });
        for (column, row) in [(column + 1, 1), (1, row + 1)] {
            screen.at(column, row);
            screen.put(b'0' + number);
        }
    }
    for cell in Cell::all() {
        if let Some(gem) = board.gem(cell) {
            let (column, row) = tiles::place(cell);
            screen.at(column, row);
            tiles::gem(
                screen,
                gem,
                moving.is_some_and(|animation| animation.flashing.has(cell)),
            );
        }
    }
    let cursor = [round.cursor; 2];
    let (cells, bracket, ink) = match (&round.phase, round.notice) {
        (Phase::Over, _) => return,
        (Phase::Pointing(swap), _) => (swap.cells, &tiles::DOUBLE, Ink::Yellow),
        _ if round.watching => return,
        (_, Notice::Hint(swap)) if round.picked && round.cursor == swap.cells[0] => {
            (swap.cells, &tiles::DOUBLE, Ink::Yellow)
        }
        _ if round.picked => (cursor, &tiles::DOUBLE, Ink::Yellow),
        _ => (cursor, &tiles::THIN, Ink::White),
    };
    tiles::bracket(screen, cells, bracket, ink);
}

fn panel(screen: &mut Screen, round: &Round, best: Option<u32>) {
    let position = round.game.position();
    let (mut score, mut steps, mut last) = (position.score, position.steps, round.last);
    if let Phase::Moving(animation) = &round.phase {
        last = animation.cascade.outcome;
        (score, steps) = (score.saturating_add(last.points), steps + 1);
    }
    let Outcome { points, waves, .. } = last;
    screen.print(
        text!(
            "{47,1}{green}SPROUT {red}CRUSH{62,1}{dim}seed {n}{46,2}{box 32,9}",
            "{48,3}{grey}Score{62,3}{yellow}{#14}{48,4}{grey}Steps{62,4}{white}{#14}",
            "{48,9}{grey}Best result",
            "{46,12}{dim}{box 32,4}{grey} This move \nPoints{62,13}{white}{#14}",
            "{48,14}{grey}Combo{62,14}{white}{#14}{48,6}{grey}",
        ),
        &[round.seed, score, steps, points, waves.saturating_sub(1)],
    );
    goal(screen, position.mode);
    let (done, goal) = match position.mode {
        Mode::Score { steps: goal } => (steps, goal),
        Mode::Race { target } => (score, target),
    };
    screen.print(
        text!("{48,7}{dim}░░░░░░░░░░░░░░░░░░░░░░░░░░░░{48,7}{green}"),
        &[],
    );
    let filled = done.min(goal).saturating_mul(BAR_WIDTH).checked_div(goal);
    screen.repeat(const { glyph('█') }, filled.unwrap_or(0) as u8);
    screen.print(text!("{66,9}{white}"), &[]);
    best_result(screen, best);
}

fn result(screen: &mut Screen, round: &Round, record: Option<Result<bool, Fault>>) {
    let position = round.game.position();
    screen.print(
        text!(
            "{46,17}{yellow}{box 32,6} GAME OVER ",
            "{48,21}{white}Enter {grey}again      {white}Esc {grey}menu{48,18}{white}",
        ),
        &[],
    );
    match position.mode {
        Mode::Score { .. } => screen.print(text!("Final score {#}"), &[position.score]),
        Mode::Race { .. } => screen.print(text!("Target reached at step {#}"), &[position.steps]),
    }
    if let Some((earned, all)) = contest::marks(position.mode, position.result()) {
        screen.print(
            text!("{48,19}{grey}Marks earned: {n} of {n}"),
            &[earned, all],
        );
    }
    let verdict = match record {
        Some(Ok(true) | Err(_)) => text!("{green}A new best result!"),
        None if round.hinted => text!("{grey}With hints, so no record"),
        _ => return,
    };
    screen.at(48, 20);
    screen.print(verdict, &[]);
}

fn notice(screen: &mut Screen, round: &Round) {
    let text = match (&round.phase, round.notice) {
        (Phase::Over, _) => return,
        _ if round.paused => text!("{white}Paused. Press a key to go on."),
        (Phase::Moving(animation), _) => {
            let waves = animation.cascade.outcome.waves;
            if waves > 0 {
                let text = text!("{grey}Wave {#}: {yellow}+{#}");
                screen.print(text, &[waves, animation.wave_points]);
            }
            return;
        }
        (_, Notice::Redrawn) => text!("{cyan}No move was left, so the board was redrawn."),
        (Phase::Thinking, _) => text!("{grey}Thinking..."),
        (_, Notice::Hint(swap)) => {
            let [from, to] = swap.cells;
            let text = text!("{cyan}Hint: take the gem at row {n}, column {n} ");
            screen.print(text, &[from.row.into(), from.column.into()]);
            if from.row == to.row {
                text!("to the right →")
            } else {
                text!("down ↓")
            }
        }
        _ if round.picked => text!("{grey}Press an arrow to swap, or Space to let go."),
        (_, Notice::NoLine) => text!("{red}That swap makes no line of three."),
        (_, Notice::Mismatch) => text!("{red}Lightning and a bomb cannot be swapped."),
        (_, Notice::None) => return,
    };
    screen.print(text, &[]);
}
