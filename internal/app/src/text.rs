//! Makes text fit to show.

use std::time::Duration;

use jiff::civil::DateTime;
use tetris_core::Game;
use tetris_core::rules::Preset;
use tetris_formats::internal::wording::shortened;
use tetris_formats::text::printable;

/// An error and its causes on one line, safe to show.
pub fn describe(error: &anyhow::Error) -> String {
    printable(&format!("{error:#}"))
}

/// A name from a file, safe to show and short enough for a caption.
pub fn player_name(name: &str) -> String {
    shortened(&printable(name), 18)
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

/// Such as `2025-03-09 14:05`. jiff's own formatter would add 2% to the page's download.
pub(crate) fn date_and_time(time: DateTime) -> String {
    let (year, month, day) = (time.year(), time.month(), time.day());
    format!("{year:04}-{month:02}-{day:02} {:02}:{:02}", time.hour(), time.minute())
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}
