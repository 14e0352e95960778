//! What the game and the bot say. Unknown messages and fields are ignored, as the protocol asks.

use std::fmt;

use serde::de::{DeserializeOwned, Deserializer};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tetris_core::{Game, Piece};

use super::{MAX_LINE, Move, Randomizer, Start};
use crate::error::{Error, ensure};

/// A message from the game to the bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are the protocol's")]
pub enum Request {
    /// The answer to the bot's `info`.
    Rules {
        #[serde(default, deserialize_with = "or_default")]
        randomizer: String,
    },
    /// Think about this position.
    Start(Start),
    /// A `start` that cannot be read. It still ends the old game, and is written as `Unknown`.
    #[serde(skip)]
    InvalidStart(Error),
    /// Forget the game.
    Stop {},
    /// Asks for moves. `incoming`, the rows of garbage that wait, is our extension.
    Suggest {
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Option::is_none")]
        incoming: Option<u64>,
    },
    /// This move was played.
    Play {
        #[serde(rename = "move")]
        played: Move,
    },
    /// A piece joins the queue.
    NewPiece { piece: Piece },
    /// Exit.
    Quit {},
    /// Any other message, or a blank line.
    #[serde(other)]
    Unknown,
}

/// A message from the bot to the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are the protocol's")]
pub enum Reply {
    /// The bot's first message.
    Info {
        #[serde(default, deserialize_with = "or_default")]
        name: String,
        #[serde(default, deserialize_with = "or_default")]
        version: String,
        #[serde(default, deserialize_with = "or_default")]
        author: String,
        #[serde(default, deserialize_with = "or_default")]
        features: Vec<String>,
    },
    /// It can play by the rules.
    Ready {},
    /// It cannot.
    Error {
        #[serde(default)]
        reason: String,
    },
    /// Its moves, best first. One that cannot be read is `None`, and does not spoil the rest.
    Suggestion {
        #[serde(deserialize_with = "each_move")]
        moves: Vec<Option<Move>>,
        #[serde(default, deserialize_with = "or_default")]
        move_info: MoveInfo,
    },
    /// Any other message, or a blank line.
    #[serde(other)]
    Unknown,
}

/// How much a bot has thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveInfo {
    /// The positions that it searched.
    pub nodes: u64,
    /// The moves in its best plan.
    pub depth: usize,
}

impl Request {
    /// Reads one line.
    pub fn parse(line: &[u8]) -> Result<Self, Error> {
        let Some(message) = json(line)? else { return Ok(Self::Unknown) };
        match Self::deserialize(&message).map_err(Error::new) {
            Err(error) if message["type"] == "start" => Ok(Self::InvalidStart(error)),
            result => result,
        }
    }

    /// The `rules` of a game.
    pub fn rules(game: &Game) -> Self {
        let name = match Randomizer::of(game) {
            Randomizer::SevenBag { .. } => "seven_bag",
            Randomizer::Uniform => "uniform",
            _ => "unknown",
        };
        Self::Rules { randomizer: name.into() }
    }

    /// The `suggest` of a game.
    pub fn suggest(game: &Game) -> Self {
        Self::Suggest { incoming: Some(game.waiting_garbage().into()).filter(|&rows| rows > 0) }
    }
}

impl Reply {
    /// Reads one line.
    pub fn parse(line: &[u8]) -> Result<Self, Error> {
        json(line)?.map_or(Ok(Self::Unknown), Self::deserialize).map_err(Error::new)
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = if let Self::InvalidStart(_) = self { &Self::Unknown } else { self };
        f.write_str(&serde_json::to_string(message).or(Err(fmt::Error))?)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).or(Err(fmt::Error))?)
    }
}

fn json(line: &[u8]) -> Result<Option<Value>, Error> {
    ensure(line.len() <= MAX_LINE, "a message is longer than the limit of 1 MiB")?;
    // Some programs begin with a byte-order mark.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    (!line.is_empty()).then(|| serde_json::from_slice(line).map_err(Error::new)).transpose()
}

/// An optional field that cannot be read is ignored, like an unknown one.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    from: D,
) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(from)?).unwrap_or_default())
}

fn each_move<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Option<Move>>, D::Error> {
    Ok(Vec::<Value>::deserialize(from)?.iter().map(|one| Move::deserialize(one).ok()).collect())
}
