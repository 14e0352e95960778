//! A position as the protocol writes it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tetris_core::{Board, Game, Piece, Position, Rules, Tile, rules};

use super::messages::or_default;
use crate::error::{Error, ensure};

const WIDTH: i32 = 10;
const HEIGHT: i32 = 40;

/// Refuses rules whose board the protocol cannot hold.
pub fn check_rules(rules: &Rules) -> Result<(), Error> {
    let fits = rules.width() == WIDTH && rules.height() <= HEIGHT;
    ensure(fits, "the Tetris Bot Protocol needs a board 10 wide and at most 40 high")
}

/// The protocol's queue: the piece in play, and then the previews.
pub fn queue(position: &Position) -> Vec<Piece> {
    position
        .active()
        .map(|active| active.piece())
        .into_iter()
        .chain(position.next_pieces())
        .collect()
}

/// The fields of a `start` message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Start {
    /// The piece in hold.
    pub hold: Option<Piece>,
    /// See [`queue`].
    pub queue: Vec<Piece>,
    /// How many locks in a row have cleared rows.
    #[serde(default)]
    pub combo: u32,
    /// Whether a difficult clear would be back-to-back.
    #[serde(default)]
    pub back_to_back: bool,
    board: Vec<Vec<Option<String>>>,
    /// How the pieces after the queue are dealt.
    #[serde(default, deserialize_with = "or_default")]
    pub randomizer: Randomizer,
}

impl Start {
    /// A game as it stands. The protocol has no items, so they are sent as garbage.
    pub fn of(game: &Game) -> Self {
        let letter = |tile: Tile| tile.piece().map_or(Tile::GARBAGE.letter(), Piece::letter).into();
        let row = |y| (0..WIDTH).map(|x| game.stack().tile(x, y).map(letter)).collect();
        Self {
            hold: game.hold(),
            queue: queue(&game.position()),
            combo: game.combo(),
            back_to_back: game.back_to_back(),
            board: (0..HEIGHT).map(row).collect(),
            randomizer: Randomizer::of(game),
        }
    }

    /// The filled cells.
    pub fn board(&self) -> Result<Board, Error> {
        let is_in_shape = self.board.len() <= HEIGHT as usize
            && self.board.iter().all(|row| row.len() == WIDTH as usize);
        ensure(is_in_shape, format_args!("a board is {HEIGHT} rows of {WIDTH} cells"))?;
        let mut board = Board::new(WIDTH, HEIGHT).map_err(Error::new)?;
        for (y, row) in (0..).zip(&self.board) {
            (0..).zip(row).for_each(|(x, cell)| board.set(x, y, cell.is_some()));
        }
        Ok(board)
    }
}

/// The state of the randomizer after the queue.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are the protocol's")]
pub enum Randomizer {
    /// The pieces that are left in a bag of seven.
    SevenBag { bag_state: Vec<Piece> },
    /// How many of each piece a bag has now, and when it is full.
    GeneralBag { current_bag: HashMap<Piece, u8>, filled_bag: HashMap<Piece, u8> },
    /// Every piece is as likely.
    Uniform,
    /// Any other, or one that cannot be read.
    #[default]
    Unknown,
}

impl Randomizer {
    pub(super) fn of(game: &Game) -> Self {
        let is_left = |&piece: &Piece| game.position().left_in_bag(piece) != Some(0);
        match game.rules().randomizer() {
            _ if game.has_supplied_queue() => Self::Unknown,
            rules::Randomizer::Bag => {
                Self::SevenBag { bag_state: Piece::ALL.into_iter().filter(is_left).collect() }
            }
            rules::Randomizer::Uniform => Self::Uniform,
            _ => Self::Unknown,
        }
    }
}
