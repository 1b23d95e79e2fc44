//! The boxes beside the board: the score, the move, the marks, and the keys or the result.

use super::menu::{best_result, goal};
use crate::screen::cp437::glyph;
use crate::screen::{Colour as Ink, Screen};
use crate::sprout::ui::round::{Phase, Round};
use crate::sprout::{Mode, contest};
use crate::store::Fault;
use crate::text;

const BAR_WIDTH: u32 = 28;

/// The three upper boxes.
pub(crate) fn standing(screen: &mut Screen, round: &Round) {
    let position = round.game.position();
    let (mut score, steps, mut last) = (position.score, position.steps, round.last);
    if let Phase::Moving(animation) = &round.phase {
        last = animation.cascade.outcome;
        score = animation.score_before.saturating_add(last.points);
    }
    screen.print(
        text!(
            "{47,0}{green}SPROUT {red}CRUSH{62,0}{dim}seed {n}",
            "{46,10}{box 32,3}{grey} This move \nPoints {white}{#8}   {grey}Combo {white}{#4}",
            "{46,1}{dim}{box 32,9}{48,2}{grey}Score{62,2}{yellow}{#14}",
            "{48,3}{grey}Steps{62,3}{white}{#14}{48,8}{grey}Best result{48,4}",
        ),
        &[
            round.seed,
            last.points,
            last.waves.saturating_sub(1),
            score,
            steps,
        ],
    );
    let (label, done, all) = match position.mode {
        Mode::Score { steps: all } => (text!("Steps left"), steps, all),
        Mode::Race { target } => (text!("Points to go"), score.min(target), target),
    };
    screen.print(label, &[]);
    screen.print(
        text!("{62,4}{yellow}{#14}{48,7}{dim}░░░░░░░░░░░░░░░░░░░░░░░░░░░░{48,7}{green}"),
        &[all.saturating_sub(done)],
    );
    let filled = done.saturating_mul(BAR_WIDTH).checked_div(all);
    screen.repeat(const { glyph('█') }, filled.unwrap_or(0) as u8);
    screen.print(text!("{48,6}{grey}"), &[]);
    goal(screen, position.mode);
    screen.print(text!("{66,8}{white}"), &[]);
    best_result(screen, round.best);
    marks(screen, position.mode, score, steps);
}

/// What the contest's marks are given for. Those that are earned are green.
fn marks(screen: &mut Screen, mode: Mode, score: u32, steps: u32) {
    screen.print(text!("{46,13}{dim}{box 32,4}{grey} Marks \n"), &[]);
    let ink = |earned| if earned { Ink::Green } else { Ink::Grey } as u32;
    match mode {
        Mode::SCORE => {
            screen.print(text!("One for each score reached:\n"), &[]);
            for &mark in &contest::SCORE_MARKS {
                screen.print(text!("{ink}{#}{dim}│"), &[ink(score >= mark), mark]);
            }
            screen.print(text!("{76,15} "), &[]);
        }
        Mode::RACE => screen.print(
            text!("{ink}One for a race of {n} steps\nor fewer. Steps left: {n}"),
            &[
                ink(score >= Mode::TARGET && steps <= contest::RACE_STEPS),
                contest::RACE_STEPS,
                contest::RACE_STEPS.saturating_sub(steps),
            ],
        ),
        _ => screen.print(
            text!("{dim}Only in the standard games:\n{n} steps, or {#} points"),
            &[Mode::STEPS, Mode::TARGET],
        ),
    }
}

pub(crate) fn keys(screen: &mut Screen, round: &Round, muted: bool) {
    screen.print(text!("{46,17}{dim}{box 32,6}{grey}"), &[]);
    let keys = match round.watching {
        true => text!(" The computer is playing \n{white}Space  {grey}pause"),
        false => text!(
            " Keys \n{white}Arrows {grey}move     {white}Space {grey}pick\n",
            "{white}Mouse  {grey}click two, or drag\n{white}H      {grey}hint, but no record",
        ),
    };
    screen.print(keys, &[]);
    screen.print(
        text!("{64,21}{white}Esc   {grey}menu{48,21}{white}M      "),
        &[],
    );
    super::mute_label(screen, muted);
}

pub(crate) fn result(screen: &mut Screen, round: &Round, record: Option<Result<bool, Fault>>) {
    let position = round.game.position();
    let outcome = match position.mode {
        Mode::Score { .. } => text!("{yellow}{box 32,6} GAME OVER \n{white}Final score {#}"),
        Mode::Race { .. } => {
            text!("{green}{box 32,6} RACE WON! \n{white}Target reached at step {#}")
        }
    };
    screen.at(46, 17);
    screen.print(outcome, &[position.result()]);
    screen.print(
        text!("{48,21}{white}Enter {grey}again     {white}Esc   {grey}menu"),
        &[],
    );
    if let Some((earned, all)) = contest::marks(position.mode, position.result()) {
        screen.print(text!("{48,19}Marks earned: {n} of {n}"), &[earned, all]);
    }
    let verdict = match record {
        Some(Ok(true) | Err(_)) => text!("{green}A new best result!"),
        None if round.hinted => text!("{grey}With hints, so no record"),
        _ => return,
    };
    screen.at(48, 20);
    screen.print(verdict, &[]);
}
