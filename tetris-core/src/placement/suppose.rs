//! Building a position by hand, and giving it guesses at what a player cannot know: later pieces,
//! and the holes of garbage.

use super::active::{LastMove, MaybePiece};
use super::game_over::GameOver;
use super::position::Position;
use super::tally::Tally;
use crate::board::{Board, MAX_HEIGHT};
use crate::piece::Piece;
use crate::rows::Rows;
use crate::rules::bag::Bag;
use crate::rules::randomizer::Dealt;
use crate::rules::{MAX_PREVIEWS, Rules};

impl Position {
    /// A position on this board, less any full rows, with no pieces yet: [`Position::supply`] adds them.
    /// It is `None` if the board has another width than the rules', or its cells are too high for them.
    ///
    /// ```
    /// use tetris_core::{Piece, Position, Rules, Stack};
    ///
    /// let (rules, stack) = (Rules::guideline(), "GGG....GGG".parse::<Stack>()?);
    /// let mut position = Position::new(&rules, stack.board()).unwrap().with_hold(Some(Piece::I)).with_combo(3);
    /// position.supply(&rules, Piece::S);
    /// assert_eq!(position.hold_placements(&rules).len(), 17);
    /// # Ok::<(), tetris_core::ParseStackError>(())
    /// ```
    pub fn new(rules: &Rules, board: &Board) -> Option<Self> {
        let mut board = Board { height: rules.board.height, ..*board };
        board.destroy_lines();
        (board.width == rules.board.width && board.top <= board.height).then_some(Self {
            board,
            tally: Tally::new(rules, rules.lowest_level().into()),
            active: MaybePiece::NONE,
            last_move: LastMove::Other,
            next: [Dealt::BLANK; _],
            next_count: 0,
            hold: None,
            hold_used: false,
            last_from_hold: false,
            bag: Bag::EMPTY,
            garbage: 0,
            garbage_rows: Rows(0),
            attack_boost: 0,
            over: None,
        })
    }

    /// Sets the piece in hold.
    #[must_use]
    pub fn with_hold(self, hold: Option<Piece>) -> Self {
        Self { hold, ..self }
    }

    /// Sets [`Position::combo`].
    #[must_use]
    pub fn with_combo(self, combo: u32) -> Self {
        Self { tally: Tally { streak: combo, ..self.tally }, ..self }
    }

    /// Sets [`Position::back_to_back`].
    #[must_use]
    pub fn with_back_to_back(self, back_to_back: bool) -> Self {
        Self { tally: Tally { chain: back_to_back.into(), ..self.tally }, ..self }
    }

    /// Sets the rows of garbage that wait, up to 65,535.
    #[must_use]
    pub fn with_waiting_garbage(self, rows: u32) -> Self {
        Self { garbage: rows.try_into().unwrap_or(u16::MAX), ..self }
    }

    /// Sets what is left in the bag after the known pieces. With none, the bag is not known.
    #[must_use]
    pub fn with_bag(self, pieces: &[Piece]) -> Self {
        Self { bag: Bag::of(pieces.iter().copied()), ..self }
    }

    /// Adds `piece` after the known ones, in state 0, so that a search can look beyond the
    /// previews. It enters at once if the known pieces are used up. Returns false, and changes
    /// nothing, if eight already wait or the game is over.
    ///
    /// ```
    /// use tetris_core::{Board, Piece, Position, Rules};
    ///
    /// let rules = Rules::guideline();
    /// let mut position = Position::new(&rules, &Board::new(10, 40)?).unwrap();
    /// assert!(position.supply(&rules, Piece::T) && position.supply(&rules, Piece::I));
    /// assert_eq!(position.active().unwrap().piece(), Piece::T);
    /// assert!(position.next_pieces().eq([Piece::I]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn supply(&mut self, rules: &Rules, piece: Piece) -> bool {
        let dealt = Dealt::new(piece, 0);
        if self.over.is_some() || usize::from(self.next_count) == MAX_PREVIEWS {
            return false;
        }
        if !self.bag.is_empty() {
            self.draw_from_bag(rules, piece);
        }
        if self.active().is_none() && self.next_count == 0 {
            self.enter(rules, dealt);
        } else {
            self.next[usize::from(self.next_count)] = dealt;
            self.next_count += 1;
        }
        true
    }

    /// Forgets the piece in play and those after it, and the bag, so that others can be supplied.
    pub fn forget_pieces(&mut self) {
        (self.active, self.last_move) = (MaybePiece::NONE, LastMove::Other);
        (self.next, self.next_count) = ([Dealt::BLANK; _], 0);
        (self.bag, self.last_from_hold) = (Bag::EMPTY, false);
    }

    /// Raises the waiting garbage, up to the rules' [cap](Rules::garbage_cap), as if it had risen
    /// after the last lock. The piece in play then enters again.
    ///
    /// A player cannot know where the hole will be, so `hole` is your guess. One beyond a wall
    /// counts as the column beside that wall.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let mut position = game.position().with_waiting_garbage(2);
    /// position.raise_garbage(game.rules(), 0);
    /// assert_eq!(position.board().to_string(), ".#########\n.#########\n");
    /// assert_eq!(position.waiting_garbage(), 0);
    /// ```
    pub fn raise_garbage(&mut self, rules: &Rules, hole: i32) {
        let rows = self.garbage.min(rules.most_rising_rows());
        self.garbage -= rows;
        if rows == 0 || self.over.is_some() {
            return;
        }
        // Any more rows than the tallest board has end the game alike, so the count can fit a
        // byte.
        let rows = rows.min(u16::from(MAX_HEIGHT) + 1) as u8;
        if rules.garbage_clear_attack() > 0 {
            self.garbage_rows.0 = !(!self.garbage_rows.0 << rows);
        }
        if !self.board.raise(rows, 1 << hole.clamp(0, self.board.width() - 1)) {
            self.end(GameOver::GarbageOut);
        } else if let Some(active) = self.active() {
            let state = active.facing().min(rules.shapes(active.piece()).entries.len() - 1);
            self.last_move = LastMove::Other;
            self.enter(rules, Dealt::new(active.piece(), state));
        }
    }

    /// A piece that the bag cannot give shows that the count was wrong, so the bag is forgotten.
    fn draw_from_bag(&mut self, rules: &Rules, piece: Piece) {
        self.bag = match self.bag.without(piece) {
            Some(Bag::EMPTY) => Bag::full(rules.bag_copies()),
            rest => rest.unwrap_or(Bag::EMPTY),
        };
    }
}
