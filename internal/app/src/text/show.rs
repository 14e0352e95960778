//! Makes text fit to show.

use std::fmt::Write;
use std::time::Duration;

use tetris_core::Game;
use tetris_core::rules::Preset;

/// At most `most` characters, ending in an ellipsis if any were cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        None => text.into(),
    }
}

/// Whether a terminal or a text renderer would act on the character instead of showing it.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each such character spelt out, so that it is safe to show.
pub fn printable(text: &str) -> String {
    text.chars().fold(String::new(), |mut shown, character| {
        if is_command(character) {
            _ = write!(shown, "{}", character.escape_default());
        } else {
            shown.push(character);
        }
        shown
    })
}

/// An error and its causes on one line, safe to show.
pub fn describe(error: &anyhow::Error) -> String {
    printable(&format!("{error:#}"))
}

/// Minutes, seconds and hundredths, such as `1:05.20`.
pub fn clock_time(time: Duration) -> String {
    format!("{}:{:02}.{:02}", time.as_secs() / 60, time.as_secs() % 60, time.subsec_millis() / 10)
}

/// Minutes, seconds and tenths, such as `1:05.2`.
pub(crate) fn tenths_time(time: Duration) -> String {
    format!("{}:{:02}.{}", time.as_secs() / 60, time.as_secs() % 60, time.subsec_millis() / 100)
}

/// The preset's name, or `custom`.
pub fn rules_name(game: &Game) -> &'static str {
    Preset::of(game.rules()).map_or("custom", Preset::name)
}

/// A date as the player's clock shows it.
pub fn local_time(time: jiff::Timestamp) -> String {
    time.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

/// The text with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}
