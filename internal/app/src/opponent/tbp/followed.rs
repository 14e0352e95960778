//! Another program's game, as the served bot follows it from that program's messages.

use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use tetris_core::{Board, Piece, Placement, Position, Rules};

use super::messages::{HEIGHT, WIDTH};
use super::moves::Move;

/// No game shows more, and a longer queue would grow without limit.
const LONGEST_QUEUE: usize = 10_000;

/// The fields of a `start` message.
#[derive(Deserialize)]
struct Start {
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
    /// It has no pieces, because the queue may be longer than a position can know. It is never over.
    rest: Position,
    queue: VecDeque<Piece>,
    /// What the bag holds after the queue, and when it is full. Both are empty if there is no bag.
    bag: Vec<Piece>,
    full_bag: Vec<Piece>,
}

impl Followed {
    pub(super) fn new(rules: &Rules, start: Value) -> Result<Self> {
        let start = Start::deserialize(start)?;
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
        // The held piece can be played whatever piece comes, and is all that is known.
        if let Some(held) = position.hold().filter(|_| self.queue.is_empty()) {
            position = position.with_hold(None);
            position.supply(rules, held);
        }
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
        let in_play = self.queue.front().copied();
        let (hold, used) = match self.rest.hold() {
            hold if in_play == Some(piece) => (hold, 1),
            Some(held) if held == piece => (in_play, usize::from(in_play.is_some())),
            None if self.queue.get(1) == Some(&piece) => (in_play, 2),
            _ => bail!("{piece} is neither in play nor what hold would bring"),
        };
        let placement =
            Placement::new(rules, piece, cells).filter(|_| self.rest.board().fits(cells));
        let placement = placement.context("the piece does not fit there")?;

        let mut after = self.rest;
        after.play(rules, placement.with_spin(spin));
        // Only the other program can say that its game is over. It may allow a lock that these rules do not.
        if after.check_game_over().is_some() {
            after = Position::new(rules, after.board())
                .expect("the board is the rules' own")
                .with_combo(after.combo())
                .with_back_to_back(after.back_to_back())
                .with_waiting_garbage(after.waiting_garbage());
        }
        self.queue.drain(..used);
        self.rest = after.with_hold(hold);
        Ok(())
    }
}
