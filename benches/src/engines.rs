//! The engines under test, all playing modern rules, behind one trait.

use std::time::Duration;

use falling_tetromino_engine as peer;
use tetris_core::{Action, Game, Piece, Rules, Stack, Tile};

pub trait Engine {
    const NAME: &'static str;

    fn new(seed: u64) -> Self;
    fn act(&mut self, action: Action);
    fn is_over(&self) -> bool;
    fn lines(&self) -> u32;
    /// The stack and the piece in play, for planning.
    fn sight(&self) -> (Stack, Piece);
}

/// Timed input advances 1 ms, and then presses and releases; direct input calls `Game::input`.
pub struct Ours<const TIMED: bool>(pub Game);

pub type Timed = Ours<true>;
pub type Direct = Ours<false>;

impl<const TIMED: bool> Engine for Ours<TIMED> {
    const NAME: &'static str = if TIMED { "timed" } else { "direct" };

    #[inline]
    fn new(seed: u64) -> Self {
        Self(Game::new(Rules::guideline(), seed))
    }

    #[inline(always)]
    fn act(&mut self, action: Action) {
        if TIMED {
            self.0.advance(1, |_| {});
            self.0.press(action, |_| {});
            self.0.release(action, |_| {});
        } else {
            self.0.input(action, |_| {});
        }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.0.check_game_over().is_some()
    }

    fn lines(&self) -> u32 {
        self.0.lines()
    }

    fn sight(&self) -> (Stack, Piece) {
        (self.0.stack().clone(), self.0.active().expect("there is no entry delay").piece())
    }
}

/// falling-tetromino-engine, with SRS, a bag, five previews and no delays. Its input is always timed.
/// Its notifications are off, as our events are ignored.
pub struct Peer(pub peer::Game);

impl Peer {
    fn update(&mut self, time: Duration, input: Option<peer::Input>) {
        // The only error is that the game has ended.
        _ = self.0.update(time, input);
    }
}

impl Engine for Peer {
    const NAME: &'static str = "falling-tetromino-engine";

    fn new(seed: u64) -> Self {
        let game = peer::Game::builder()
            .seed(seed)
            .rotation_system(peer::MiscPceRots::Super)
            .tetromino_generator(peer::MiscTetGens::bag())
            .generate_piece_preview(5)
            .spawn_delay(Duration::ZERO)
            .line_clear_duration(Duration::ZERO)
            .send_notifications(false)
            .build();
        let mut peer = Self(game);
        peer.update(Duration::ZERO, None);
        peer
    }

    fn act(&mut self, action: Action) {
        let button = match action {
            Action::Left => peer::Button::MoveLeft,
            Action::Right => peer::Button::MoveRight,
            Action::RotateCw => peer::Button::RotateRight,
            Action::RotateCcw => peer::Button::RotateLeft,
            Action::SoftDrop => peer::Button::DropSoft,
            Action::HardDrop => peer::Button::DropHard,
            other => unimplemented!("no workload uses {other:?}"),
        };
        let time = self.0.state().time + Duration::from_millis(1);
        self.update(time, Some(peer::Input::Activate(button)));
        self.update(time, Some(peer::Input::Deactivate(button)));
    }

    fn is_over(&self) -> bool {
        self.0.has_ended()
    }

    fn lines(&self) -> u32 {
        self.0.state().lineclears
    }

    fn sight(&self) -> (Stack, Piece) {
        let mut stack = Stack::new(10, 40).expect("a valid size");
        for (y, (row, _)) in (0..).zip(&self.0.state().board) {
            (0..).zip(row).for_each(|(x, cell)| stack.set(x, y, cell.map(|_| Tile::GARBAGE)));
        }
        let piece = self.0.phase().piece().expect("there is no entry delay").tetromino;
        (
            stack,
            [Piece::O, Piece::I, Piece::S, Piece::Z, Piece::T, Piece::L, Piece::J][piece as usize],
        )
    }
}
