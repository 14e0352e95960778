//! Another program's game, as the served bot follows it from that program's messages.

use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use tetris_core::{Board, Piece, Placement, Position, Rules};

use super::messages::{HEIGHT, WIDTH};
use super::moves::Move;

/// No game shows more, and a longer queue would grow without limit.
const LONGEST_QUEUE: usize = 10_000;

/// The fields of a `start` message.
#[derive(Deserialize)]
pub(super) struct Start {
    hold: Option<Piece>,
    queue: VecDeque<Piece>,
    #[serde(default)]
    combo: u32,
    #[serde(default)]
    back_to_back: bool,
    board: Vec<Vec<Option<String>>>,
    /// One that cannot be read counts as unknown, as the protocol says.
    #[serde(default)]
    randomizer: Value,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag { bag_state: Vec<Piece> },
    GeneralBag { current_bag: HashMap<Piece, u8>, filled_bag: HashMap<Piece, u8> },
}

pub(super) struct Followed {
    /// It has no pieces, because the queue may be longer than a position can know.
    rest: Position,
    queue: VecDeque<Piece>,
    /// What the bag holds after the queue, and when it is full. Both are empty if there is no bag.
    bag: Vec<Piece>,
    full_bag: Vec<Piece>,
}

impl Followed {
    pub(super) fn new(rules: &Rules, start: Start) -> Result<Self> {
        let is_in_shape = start.board.len() <= HEIGHT as usize
            && start.board.iter().all(|row| row.len() == WIDTH as usize);
        ensure!(is_in_shape, "a board is {HEIGHT} rows of {WIDTH} cells");
        ensure!(start.queue.len() <= LONGEST_QUEUE, "a queue has at most {LONGEST_QUEUE} pieces");
        let mut board = Board::new(WIDTH, HEIGHT)?;
        for (y, row) in (0..).zip(&start.board) {
            (0..).zip(row).for_each(|(x, cell)| board.set(x, y, cell.is_some()));
        }
        let rest = Position::new(rules, &board).context("the stack is too high for these rules")?;
        let listed = |counts: HashMap<Piece, u8>| {
            counts.into_iter().flat_map(|(piece, count)| vec![piece; count.into()]).collect()
        };
        let (bag, full_bag) = match Randomizer::deserialize(&start.randomizer) {
            Ok(Randomizer::SevenBag { bag_state }) => (bag_state, Piece::ALL.to_vec()),
            Ok(Randomizer::GeneralBag { current_bag, filled_bag }) => {
                (listed(current_bag), listed(filled_bag))
            }
            Err(_) => Default::default(),
        };
        Ok(Self {
            rest: rest
                .with_hold(start.hold)
                .with_combo(start.combo)
                .with_back_to_back(start.back_to_back),
            queue: start.queue,
            bag: if bag.is_empty() { full_bag.clone() } else { bag },
            full_bag,
        })
    }

    pub(super) fn position(&self, rules: &Rules) -> Position {
        let mut position = self.rest;
        let knows_all = self.queue.iter().all(|&piece| position.supply(rules, piece));
        if knows_all { position.with_bag(&self.bag) } else { position }
    }

    /// Returns whether that is a change.
    pub(super) fn set_incoming(&mut self, rows: u32) -> bool {
        let before = self.rest.waiting_garbage();
        self.rest = self.rest.with_waiting_garbage(rows);
        self.rest.waiting_garbage() != before
    }

    pub(super) fn add_piece(&mut self, piece: Piece) -> Result<()> {
        ensure!(self.queue.len() < LONGEST_QUEUE, "a queue has at most {LONGEST_QUEUE} pieces");
        self.queue.push_back(piece);
        match self.bag.iter().position(|&left| left == piece) {
            Some(_) if self.bag.len() == 1 => self.bag.clone_from(&self.full_bag),
            Some(index) => _ = self.bag.swap_remove(index),
            // The count was wrong, and there is no telling where the next bag begins.
            None => self.bag.clear(),
        }
        Ok(())
    }

    /// The other program may have other kicks, so any move that fits is taken on trust.
    pub(super) fn play(&mut self, rules: &Rules, played: &Move) -> Result<()> {
        let (piece, cells, spin) = played.parts().context("a spin is none, mini or full")?;
        let mut position = self.position(rules);
        let in_play = position.active().context("no piece is in play")?.piece();
        let after_hold = position.hold().or(position.next_pieces().next());
        ensure!(
            piece == in_play || Some(piece) == after_hold,
            "{piece} is neither in play nor what hold would bring"
        );
        let placement =
            Placement::new(rules, piece, cells).filter(|_| position.board().fits(cells));
        let placement = placement.context("the piece does not fit there")?;

        let uses_hold = piece != in_play;
        self.queue.drain(..if uses_hold && position.hold().is_none() { 2 } else { 1 });
        position.play(rules, placement.with_spin(spin).with_hold(uses_hold));
        position.forget_pieces();
        self.rest = position;
        Ok(())
    }
}
