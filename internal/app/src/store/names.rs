//! The names of the files that the game makes. Of a player's name, only letters and digits get into one.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::Offset;
use tetris_core::Game;
use tetris_core::rules::Preset;
use tetris_formats::tetrio::ImportedGame;

use crate::text::rules_name;

/// Such as `20250309-140502.250`, in UTC.
pub(super) fn stamp(time: Timestamp) -> String {
    let time = Offset::UTC.to_datetime(time);
    let date = format!("{:04}{:02}{:02}", time.year(), time.month(), time.day());
    let (hour, minute, second) = (time.hour(), time.minute(), time.second());
    format!("{date}-{hour:02}{minute:02}{second:02}.{:03}", time.millisecond())
}

/// Whether the whole name is one that the game gives a save. A player's copy may start the same.
pub(super) fn is_save_name(path: &Path, kind: &str) -> bool {
    let rest = after_kind(path, kind).and_then(|rest| rest.strip_suffix(".json"));
    let Some((rest, checksum)) = rest.and_then(|rest| rest.rsplit_once('-')) else { return false };
    let Some((stamp, rules)) = rest.rsplit_once('-') else { return false };
    checksum.len() == 16
        && checksum.bytes().all(|digit| digit.is_ascii_hexdigit())
        && (rules == "custom" || Preset::ALL.iter().any(|preset| preset.name() == rules))
        && stamp.replace(|digit: char| digit.is_ascii_digit(), "0") == "00000000-000000.000"
}

/// The part of a name that says which game the file holds.
pub(crate) fn of_game(game: &Game) -> String {
    format!("{}-{:016x}", rules_name(game), game.checksum())
}

/// Such as `tetrio-03-ann-0123456789abcdef`.
pub(super) fn of_import(game: &ImportedGame) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let player: String = game.player().chars().take(32).map(plain).collect();
    let differs = if game.is_exact { "" } else { "-differs" };
    format!("tetrio-{:02}-{player}-{:016x}{differs}", game.round, game.end.checksum())
}

/// `stem.json`, `stem-2.json`, `stem-3.json` and so on.
pub(super) fn numbered(folder: &Path, stem: &str, number: u32) -> PathBuf {
    folder.join(if number == 1 { format!("{stem}.json") } else { format!("{stem}-{number}.json") })
}

/// The rest of the file's name, if it starts with this kind.
pub(super) fn after_kind<'a>(path: &'a Path, kind: &str) -> Option<&'a str> {
    path.file_name()?.to_str()?.strip_prefix(kind)?.strip_prefix('-')
}
