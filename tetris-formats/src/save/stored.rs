//! The form of a save in its file. No field may be renamed or removed.

use serde::{Deserialize, Serialize};
use tetris_core::replay::{MatchReplay, RecordedGame, RecordedMatch, Replay};
use tetris_core::{Game, Match, Piece, Stack};

use super::{Arena, Opponent, Save, Series, Speed};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredArena {
    Solo(Box<Game>),
    Versus { games: Box<Match>, opponent: Opponent },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored {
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

impl From<Save> for Stored {
    fn from(save: Save) -> Self {
        Self {
            replays: save.replays(),
            arena: match save.arena {
                Arena::Solo(solo) => StoredArena::Solo(solo.game().clone().into()),
                Arena::Versus { games, opponent } => {
                    StoredArena::Versus { games: games.versus().clone().into(), opponent }
                }
            },
            queue: save.queue,
            supplied: save.supplied,
            keeps_seed: save.keeps_seed,
            practice: save.practice,
            undos: save.undos,
            last_from_hold: save.last_from_hold,
            dig_board: save.dig_board,
            series: save.series,
            bot_speed: save.bot_speed,
        }
    }
}

impl TryFrom<Stored> for Save {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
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
