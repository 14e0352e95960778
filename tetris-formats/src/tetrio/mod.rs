//! TETR.IO's .ttr and .ttrm files, as replays of ours.
//!
//! A file has only keys and their times. A model of the site's floating-point timing works out when each
//! piece shifts, falls and locks, and when garbage comes. The engine does the rest: kicks, spins, clears and
//! attack are its own.

mod attack;
mod controls;
mod events;
mod file;
mod garbage;
mod json;
mod options;
mod random;
mod recorder;
mod results;

use tetris_core::Game;

pub use self::file::is_file;
use crate::Error;
use crate::replay::{ReplayFile, Source};

/// One player's game of one round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedGame {
    /// Counted from 1.
    pub round: usize,
    /// A number from 0 that is the player's own in every round.
    pub seat: usize,
    /// Whether the file says that the player won the round.
    pub won: bool,
    /// The game as its replay ends.
    pub end: Game,
    /// The attack of all its locks.
    pub attack: u64,
    /// Whether it was played as the file's results say. The count of rows received is left out of this, though
    /// not of the [differences](Self::differences): it is no part of play, and the site's own is sometimes off.
    pub is_exact: bool,
    /// Its replay, which is never ranked.
    pub file: ReplayFile,
}

impl ImportedGame {
    /// The player's name. Show it through [`printable`](crate::text::printable).
    pub fn player(&self) -> &str {
        self.file.source.as_ref().map_or("", |source| &source.player)
    }

    /// Each result that is not the file's, such as "lines: 40, but the file has 41".
    pub fn differences(&self) -> &[String] {
        self.file.source.as_ref().map_or(&[], |source| &source.differences)
    }
}

/// Plays each game of a file, in the file's order, and checks it against the results that the file stores.
///
/// It fails for a damaged file, for the older format, and for rules that the engine lacks.
///
/// ```no_run
/// for game in tetris_formats::tetrio::import(&std::fs::read_to_string("match.ttrm")?)? {
///     assert!(game.is_exact, "{:?}", game.differences());
///     std::fs::write(format!("{}-{}.json", game.round, game.seat), game.file.to_text()?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn import(text: &str) -> Result<Vec<ImportedGame>, Error> {
    let mut games = Vec::new();
    // All of it is read first, so that a fault in the last game is found quickly.
    for stored in file::read(text)? {
        // The site draws a batch's hole as it rises, so only a rehearsal can tell it in advance.
        let (_, rehearsed) = controls::play(&stored, Vec::new())?;
        let (replay, garbage) = controls::play(&stored, rehearsed.fates)?;
        let played = results::Played::of(&replay);
        let mut differences = stored.results.differences(&played, garbage.sent);
        let is_exact = differences.is_empty();
        differences.extend(stored.results.difference_in_received(garbage.received));
        let source = Some(Source { player: stored.player, differences });
        games.push(ImportedGame {
            round: stored.round,
            seat: stored.seat,
            won: stored.results.ending == "winner",
            end: played.end,
            attack: played.attack,
            is_exact,
            file: ReplayFile { source, ..ReplayFile::new(replay) },
        });
    }
    Ok(games)
}
