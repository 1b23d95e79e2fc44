//! Modes, the contest and the players: rules 28 to 32.

use super::*;

/// Three waves whatever the refill: 300, then at least 330 and 360.
const CASCADE: &str = "
    ..r.e..
    lelrree
    .l.....";

#[test]
fn rule_28_mode_1_is_ten_steps() {
    let mut game = game(CASCADE, Mode::SCORE);
    let mut score = 0;
    for _ in 0..10 {
        assert!(!game.position.is_over());
        score += game
            .play(Greedy.choose(&game.position).unwrap())
            .unwrap()
            .points;
    }
    assert!(game.position.is_over());
    assert_eq!(game.play(Greedy.choose(&game.position).unwrap()), None);
    assert_eq!(game.position.result(), score);
    assert!(Mode::SCORE.beats(2, 1) && !Mode::SCORE.beats(1, 1));
}

#[test]
fn rule_29_mode_2_counts_the_steps_to_18000() {
    let mut position = game(CASCADE, Mode::RACE).position;
    (position.score, position.steps) = (17_999, 40);
    assert!(!position.is_over());
    position.score = 18_000;
    assert_eq!((position.is_over(), position.result()), (true, 40));
    assert!(Mode::RACE.beats(1, 2) && !Mode::RACE.beats(1, 1));
}

#[test]
fn rule_30_the_last_move_runs_to_its_end() {
    let mut game = game(CASCADE, Mode::Race { target: 300 });
    assert!(game.play(swap([1, 1, 2, 1])).unwrap().waves >= 3);
    assert!(game.position.is_over() && game.position.score >= 990);
}

/// A clock by which every choice takes `ms`.
fn thinking(ms: u32) -> impl FnMut() -> u32 {
    // It starts close to wrapping, and time between choices is a whole minute.
    let (mut now, mut choosing) = (u32::MAX - 70_000, true);
    move || {
        choosing = !choosing;
        now = now.wrapping_add(if choosing { ms } else { 60_000 });
        now
    }
}

#[test]
fn rule_31_after_10_seconds_the_score_stands() {
    let score = |steps, ms| {
        contest::play(
            game(CASCADE, Mode::Score { steps }),
            &mut Greedy,
            thinking(ms),
        )
    };
    assert_eq!(score(10, 1000), score(10, 0));
    assert_eq!(score(10, 3000), score(3, 0));
}

#[test]
fn rule_31_after_30_seconds_or_30_steps_a_race_counts_as_31() {
    let steps = |ms| contest::play(game(CASCADE, Mode::RACE), &mut Greedy, thinking(ms));
    assert!(steps(0) < 15);
    assert_eq!([steps(2000), steps(30_001)], [steps(0), 31]);

    struct Idle;
    impl Player for Idle {
        fn choose(&mut self, _: &Position) -> Option<Move> {
            None
        }
    }
    let idle = |target| contest::play(game(CASCADE, Mode::Race { target }), &mut Idle, || 0);
    assert_eq!([idle(18_000), idle(100), idle(36_000)], [31, 31, 61]);
}

#[test]
fn rule_32_the_best_of_three_runs_earns_marks() {
    assert_eq!(contest::best_of_three(Mode::SCORE, [5, 9, 7]), 9);
    assert_eq!(contest::best_of_three(Mode::RACE, [9, 7, 5]), 5);
    let marks = |score| contest::marks(Mode::SCORE, score).unwrap().0;
    assert_eq!(
        [0, 5_999, 11_999, 14_999, 29_999].map(marks),
        [0, 1, 2, 3, 4]
    );
    assert_eq!(
        [1, 6_000, 12_000, 15_000, 30_000].map(marks),
        [1, 2, 3, 4, 5]
    );
    assert_eq!(
        [30, 31].map(|steps| contest::marks(Mode::RACE, steps)),
        [Some((1, 1)), Some((0, 1))]
    );
    assert_eq!(contest::marks(Mode::Score { steps: 11 }, 30_000), None);
}

fn mean<P: Player>(mode: Mode, games: u32, player: impl Fn(u32) -> P) -> f64 {
    let result = |seed| contest::play(Game::new(mode, seed), &mut player(seed), || 0);
    (0..games).map(result).map(f64::from).sum::<f64>() / f64::from(games)
}

#[test]
fn random_play_lands_within_4_percent_of_the_reference_means() {
    for (mode, reference) in [(Mode::SCORE, 11_674.0), (Mode::RACE, 16.54)] {
        let mean = mean(mode, 5000, Random::new);
        assert!((mean / reference - 1.0).abs() < 0.04, "{mean}");
    }
}

#[test]
fn random_takes_every_legal_move_equally_often() {
    let position = Game::new(Mode::SCORE, 1).position;
    let mut player = Random::new(1);
    let draws = 1000 * position.board.legal_moves().len();
    let choices: Vec<_> = (0..draws)
        .filter_map(|_| player.choose(&position))
        .collect();
    for swap in position.board.legal_moves() {
        let count = choices.iter().filter(|&&choice| choice == swap).count();
        assert!((880..1120).contains(&count), "{swap}: {count}");
    }
}

#[test]
fn greedy_and_best_see_the_richest_move() {
    let picture = DEAD.replacen("rleamrleam", "rreraaQlem", 1);
    let position = game(&picture, Mode::Score { steps: 1 }).position;
    for player in [
        &mut Greedy as &mut dyn Player,
        &mut Best::default(),
        &mut Best::with_budget(0),
    ] {
        assert!(
            player
                .choose(&position)
                .unwrap()
                .cells()
                .contains(&cell(0, 6))
        );
    }
}

/// The benchmark measures the full budget; this keeps a small one above the same bar.
#[test]
fn best_is_strong_even_on_a_small_budget() {
    let player = |_| Best::with_budget(1_000);
    let (score, steps) = (
        mean(Mode::SCORE, 200, player),
        mean(Mode::RACE, 400, player),
    );
    assert!(score >= 62_000.0 && steps <= 4.35, "{score} {steps}");
}

#[test]
fn best_plays_games_of_any_length() {
    let mut player = Best::with_budget(0);
    let mut result = |mode| contest::play(Game::new(mode, 1), &mut player, || 0);
    assert!(result(Mode::Score { steps: 100 }) > 450_000);
    assert!(result(Mode::Race { target: 500_000 }) < 110);
    assert_eq!(result(Mode::Race { target: 1 }), 1);
}
