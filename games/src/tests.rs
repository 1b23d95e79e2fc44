//! What the games' tests share.

/// Whether `text` is on `screen`, and does not stop in the middle of a number there.
pub fn has_whole(screen: &str, text: &str) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    screen.match_indices(text).any(|(at, _)| {
        let rest = &screen[at + text.len()..];
        !(text.ends_with(digit) && rest.trim_start_matches(',').starts_with(digit))
    })
}

#[test]
fn the_start_of_a_number_is_not_that_number() {
    let screens = ["score 40", "score 40, and", "score 400", "score 40,000"];
    let found = screens.map(|screen| has_whole(screen, "score 40"));
    assert_eq!(found, [true, true, false, false]);
}
