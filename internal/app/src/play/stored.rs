//! The form in which a save holds a play. No field may be renamed or removed.

use serde::{Deserialize, Serialize};
use tetris_core::replay::{MatchReplay, RecordedGame, RecordedMatch, Replay};
use tetris_core::{Game, Match, Piece, Stack};

use super::series::Series;
use super::state::{Arena, Play};
use crate::opponent::{Opponent, Speed};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredArena {
    Solo(Box<Game>),
    Versus { games: Box<Match>, opponent: Opponent },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredPlay {
    arena: StoredArena,
    /// One for each player.
    replays: Vec<Replay>,
    queue: Option<Vec<Piece>>,
    supplied: [usize; 2],
    keeps_seed: bool,
    practice: bool,

    // The fields from here on came with version 2, and are written only when they are in use.
    #[serde(default, skip_serializing_if = "is_default")]
    undos: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    last_from_hold: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    dig_board: Option<Stack>,
    #[serde(default, skip_serializing_if = "is_default")]
    series: Series,
    #[serde(default, skip_serializing_if = "is_default")]
    bot_speed: Option<Speed>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<Play> for StoredPlay {
    fn from(play: Play) -> Self {
        Self {
            replays: play.replays(),
            arena: match play.arena {
                Arena::Solo(solo) => StoredArena::Solo(solo.game().clone().into()),
                Arena::Versus { games, opponent } => {
                    StoredArena::Versus { games: games.versus().clone().into(), opponent }
                }
            },
            queue: play.queue,
            supplied: play.supplied,
            keeps_seed: play.keeps_seed,
            practice: play.practice,
            undos: play.undos,
            last_from_hold: play.last_from_hold,
            dig_board: play.dig_board,
            series: play.series,
            bot_speed: play.bot_speed,
        }
    }
}

impl TryFrom<StoredPlay> for Play {
    type Error = &'static str;

    fn try_from(stored: StoredPlay) -> Result<Self, Self::Error> {
        const LACKS: &str = "it lacks a player's replay";
        let arena = match stored.arena {
            StoredArena::Solo(game) => {
                let [replay] = stored.replays.try_into().or(Err(LACKS))?;
                RecordedGame::resume(*game, replay).map(|solo| Arena::Solo(solo.into()))
            }
            StoredArena::Versus { games, opponent } => {
                let replay = MatchReplay::new(stored.replays.try_into().or(Err(LACKS))?);
                RecordedMatch::resume(*games, replay)
                    .map(|games| Arena::Versus { games: games.into(), opponent })
            }
        };
        if !stored.series.is_possible() {
            return Err("its count of wins is impossible");
        }
        Ok(Self {
            arena: arena.ok_or("its replay is of another game")?,
            queue: stored.queue,
            supplied: stored.supplied,
            keeps_seed: stored.keeps_seed,
            practice: stored.practice,
            undos: stored.undos,
            last_from_hold: stored.last_from_hold,
            dig_board: stored.dig_board,
            series: stored.series,
            bot_speed: stored.bot_speed,
        })
    }
}
