//! The panels beside the well, which teach the game as it is played.

use crate::{
    pokets::rules::{Game, Position, Prize, Status},
    screen::{Colour, Screen},
    text,
};

pub fn panels(screen: &mut Screen, game: &Game) {
    let position = &game.position;
    screen.print(
        text!(
            "{1,1}{teal}{box 24,5} POKETS \n{grey}",
            "{en}Score\nLevel\nPrizes{ru}Счёт\nУровень\nПризы{all}",
            "{13,2}{yellow}{#10}\n{white}{#10}\n{#10}",
            "{1,13}{teal}{box 24,5}{en} This drop {ru} Этот сброс {all}",
            "{1,18}{box 24,6}{en} Keys \n{white}← →\n↑\nTab\nSpace{ru} Клавиши \n{white}← →\n↑\nTab\nПробел{all}",
            "{7,19}{grey}{en}move{ru}ход{all}{13,19}{white}↓ {grey}{en}rotate{ru}поворот{all}{10,20}",
            "{en}raise level\none row down\ndrop{ru}уровень выше\nна ряд вниз\nсброс{all}",
            "{55,1}{teal}{box 24,5}{en} Next {ru} Следующая {all}",
            "{55,6}{box 24,18}{en} Pockets {ru} Карманы {all}",
            "\n{white}0-9 {grey}{en}swap with Next{ru}меняют следующую{all}",
            "{26,2}{box 28,22}{26,2}                            ",
        ),
        &[position.score, position.level, position.prizes],
    );
    let mut prize = position.prize();
    // Beside the announcement, show the conditions that were just met.
    prize.prizes -= u32::from(game.status == Status::Prize && prize.prizes > 0);
    next_prize(screen, position, prize);
    if game.status == Status::Playing {
        this_drop(screen, position);
    }
}

fn next_prize(screen: &mut Screen, position: &Position, prize: Prize) {
    let ink = |met| if met { Colour::Green } else { Colour::Red } as u32;
    screen.print(
        text!(
            "{1,6}{teal}{box 24,7}{en} Next prize \n{grey}Pays{ru} Следующий приз \n{grey}Даёт{all}{yellow}{#16}\n",
            "{ink}{en}Lines {n} of {ru}Линий {n} из {all}{n}\n",
            "{ink}{en}Cells {n}, at most {ru}Клеток {n}, макс. {all}{n}\n{grey}",
        ),
        &[
            prize.pays(),
            ink(position.lines >= prize.least_lines()),
            position.lines,
            prize.least_lines(),
            ink(position.well.blocks <= prize.most_blocks()),
            position.well.blocks,
            prize.most_blocks(),
        ],
    );
    screen.print(
        match prize.most_blocks() {
            0 => text!(
                "{en}An empty well needs a\nmultiple of 4 lines.",
                "{ru}Пустой стакан: число\nлиний кратно 4.",
            ),
            _ => text!(
                "{en}A prize resets all\nbut score and prizes.",
                "{ru}Приз обнулит всё,\nкроме счёта и призов.",
            ),
        },
        &[],
    );
}

/// What the piece would win where its shadow is, and at which level it would win most.
fn this_drop(screen: &mut Screen, position: &Position) {
    screen.at(3, 14);
    let Some(best) = position.best_for_drop() else {
        let none =
            text!("{grey}{en}Wins no prize\nat any level{ru}Не даст приза\nни на каком уровне");
        return screen.print(none, &[]);
    };
    screen.print(
        if position.level <= best.level {
            text!("{green}{en}Wins{ru}Даст{all}{#16}")
        } else {
            text!("{red}{en}Wins no prize{ru}Не даст приза")
        },
        &[position.prize().pays()],
    );
    screen.print(
        text!("\n{grey}{en}Best level{white}{#10}{ru}Лучший уровень{white}{#6}{all}\n{yellow}"),
        &[best.level],
    );
    screen.print(
        if position.level < best.level {
            text!("{en}Hold ↑ for{ru}Зажмите ↑:{all}{#10}")
        } else if position.level == best.level {
            text!("{en}A held ↑ stops here{ru}Стоп: выше приза нет")
        } else {
            text!("{red}{en}The level is too high{ru}Уровень уже выше")
        },
        &[best.pays()],
    );
}
