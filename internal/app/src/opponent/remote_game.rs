//! Another program's game, as the served bot follows it from that program's messages.

use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result, ensure};
use tetris_core::{Board, Piece, Placement, Position, Rules};
use tetris_formats::tbp::{Move, Randomizer, Start};

/// No game shows more, and a longer queue would grow without limit.
const LONGEST_QUEUE: usize = 10_000;

pub(super) struct RemoteGame {
    /// It has no pieces, because the queue may be longer than a position can know. It is never over.
    rest: Position,
    queue: VecDeque<Piece>,
    /// What the bag holds after the queue, and when it is full. Both are empty if there is no bag.
    bag: Vec<Piece>,
    full_bag: Vec<Piece>,
}

impl RemoteGame {
    pub(super) fn new(rules: &Rules, start: Start) -> Result<Self> {
        ensure!(start.queue.len() <= LONGEST_QUEUE, "a queue has at most {LONGEST_QUEUE} pieces");
        let rest = Position::new(rules, &start.board()?)
            .context("the stack is too high for these rules")?;
        let listed = |counts: HashMap<Piece, u8>| {
            counts.into_iter().flat_map(|(piece, count)| vec![piece; count.into()]).collect()
        };
        let (bag, full_bag) = match start.randomizer {
            Randomizer::SevenBag { bag_state } => (bag_state, Piece::ALL.to_vec()),
            Randomizer::GeneralBag { current_bag, filled_bag } => {
                (listed(current_bag), listed(filled_bag))
            }
            _ => Default::default(),
        };
        Ok(Self {
            rest: rest
                .with_hold(start.hold)
                .with_combo(start.combo)
                .with_back_to_back(start.back_to_back),
            queue: start.queue.into(),
            bag: if bag.is_empty() { full_bag.clone() } else { bag },
            full_bag,
        })
    }

    pub(super) fn position(&self, rules: &Rules) -> Position {
        self.with_pieces(rules, self.rest)
    }

    fn with_pieces(&self, rules: &Rules, mut position: Position) -> Position {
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

    /// What is in hold once `piece` is in play, and how much of the queue that takes. The other program
    /// decides whether hold is allowed and a piece can enter, so this is tried on an empty board.
    fn hold_and_pieces_used(&self, piece: Piece) -> Result<(Option<Piece>, usize)> {
        let rules = &Rules::guideline();
        let empty = Position::new(rules, &Board::new(rules.width(), rules.height())?);
        let empty = empty.expect("the board is the rules' own").with_hold(self.rest.hold());
        let before = self.with_pieces(rules, empty);
        let after = [Some(before), before.after_hold(rules)]
            .into_iter()
            .flatten()
            .find(|position| position.active().is_some_and(|active| active.piece() == piece))
            .with_context(|| format!("{piece} is neither in play nor what hold would bring"))?;
        let used = 1 + before.next_pieces().len() - after.next_pieces().len();
        Ok((after.hold(), used.min(self.queue.len())))
    }

    /// The other program may have other kicks, so any move that fits is taken on trust.
    pub(super) fn play(&mut self, rules: &Rules, played: &Move) -> Result<()> {
        let (piece, cells, spin) = played.parts().context("a spin is none, mini or full")?;
        let (hold, used) = self.hold_and_pieces_used(piece)?;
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
