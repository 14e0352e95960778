//! The results that a file stores, beside those of playing its replay.

use tetris_core::replay::{Playback, Replay};
use tetris_core::{Event, EventKind, Game, Spin};

use super::events::Events;
use super::json::Json;
use crate::Error;

/// The site's names for 1 to 4 rows with no spin, for 0 to 4 with a mini spin and a full one, and for perfect clears.
const CLEARS: [&str; 15] = [
    "singles",
    "doubles",
    "triples",
    "quads",
    "minitspins",
    "minitspinsingles",
    "minitspindoubles",
    "minitspintriples",
    "minitspinquads",
    "realtspins",
    "tspinsingles",
    "tspindoubles",
    "tspintriples",
    "tspinquads",
    "allclear",
];

/// What the engine makes of a replay.
pub(super) struct Played {
    pub(super) end: Game,
    pub(super) attack: u64,
    clears: [u64; CLEARS.len()],
}

impl Played {
    pub(super) fn of(replay: &Replay) -> Self {
        let (mut playback, mut attack, mut clears) =
            (Playback::new(replay.clone()), 0, [0; CLEARS.len()]);
        let count: &mut dyn FnMut(Event) = &mut |event| {
            let EventKind::Locked { lock, .. } = event.kind() else { return };
            let lines = lock.lines() as usize;
            match lock.spin() {
                Spin::Mini => clears[4 + lines] += 1,
                Spin::Full => clears[9 + lines] += 1,
                _ if lines > 0 => clears[lines - 1] += 1,
                _ => {}
            }
            clears[14] += u64::from(lock.perfect_clear());
            attack += u64::from(lock.attack());
        };
        playback.advance(u64::MAX, count);
        Self { end: playback.game().clone(), attack, clears }
    }
}

pub(super) struct Results {
    /// Such as "winner", "topout" or "clear".
    pub(super) ending: String,
    /// Pieces, lines, attack and rows sent.
    totals: [u32; 4],
    received: u32,
    clears: [Option<u32>; CLEARS.len()],
    board: Option<Vec<String>>,
}

impl Results {
    pub(super) fn read(results: Json, events: &Events) -> Result<Self, Error> {
        let [stats, ending] = results.get(["stats", "gameoverreason"])?;
        let [pieces, lines, garbage, stored_clears] =
            stats.get(["piecesplaced", "lines", "garbage", "clears"])?;
        let [attack, sent, received] = garbage.get(["attack", "sent", "received"])?;
        let count = |number: Json| number.count(u32::MAX);
        let mut clears = [None; CLEARS.len()];
        for (slot, stored) in clears.iter_mut().zip(stored_clears.get(CLEARS)?) {
            *slot = if stored.is_null() { None } else { Some(count(stored)?) };
        }
        Ok(Self {
            ending: ending.string()?,
            totals: [count(pieces)?, count(lines)?, count(attack)?, count(sent)?],
            received: count(received)?,
            clears,
            board: events.last_board.clone(),
        })
    }

    pub(super) fn differences(&self, played: &Played, sent: u64) -> Vec<String> {
        let mut found = Vec::new();
        let totals = [played.end.pieces(), played.end.lines().into(), played.attack, sent];
        for (index, name) in ["pieces", "lines", "attack", "rows sent"].into_iter().enumerate() {
            found.extend(difference(name, totals[index], self.totals[index]));
        }
        let ours = played.end.stack().to_string();
        if let Some(theirs) = &self.board {
            let (mut ours, mut theirs) = (ours.lines().rev(), theirs.iter().rev());
            let row = (1..=40).find(|_| ours.next() != theirs.next().map(String::as_str));
            found.extend(
                row.map(|row| format!("board: row {row} from the floor is not the file's")),
            );
        }
        for (index, name) in CLEARS.into_iter().enumerate() {
            found.extend(
                self.clears[index]
                    .and_then(|stored| difference(name, played.clears[index], stored)),
            );
        }
        found
    }

    pub(super) fn difference_in_received(&self, received: u64) -> Option<String> {
        difference("rows received", received, self.received)
    }
}

fn difference(name: &str, played: u64, stored: u32) -> Option<String> {
    (played != u64::from(stored)).then(|| format!("{name}: {played}, but the file has {stored}"))
}
