//! Counts the shifts and turns that a piece was given beyond the fewest that would have placed it.

use tetris_core::{Action, ActivePiece, Board, Cells, Game, Input, Press, Rules};

/// What has been pressed for the piece in play.
#[derive(Clone)]
pub(super) struct Attempt {
    entered_as: ActivePiece,
    /// The board at the first press.
    board: Option<Board>,
    presses: u64,
    /// The action of the latest taps, and how many presses came before them.
    run: Option<(Action, u64)>,
    /// The shifts that were pressed for this piece, and were still down at the latest press.
    shifts_down: Vec<Action>,
    /// The presses spent on a piece that then went into hold.
    wasted: u64,
}

impl Attempt {
    pub(super) fn new(entered_as: ActivePiece) -> Self {
        Self { entered_as, board: None, presses: 0, run: None, shifts_down: Vec::new(), wasted: 0 }
    }

    /// Hold has brought in another piece. A shift that is still down moves that one, so it is no waste.
    pub(super) fn swap_for(&mut self, piece: ActivePiece) {
        let kept = self.shifts_down.len() as u64;
        self.wasted += self.presses.saturating_sub(kept);
        (self.entered_as, self.presses, self.run) = (piece, kept, None);
    }

    /// Sees an input just before the game does.
    pub(super) fn note(&mut self, game: &Game, input: Input) {
        let (Input::Press { action, .. } | Input::Act { action, .. }) = input else { return };
        self.shifts_down.retain(|&shift| game.is_held(shift));
        if !is_counted(action) || !game.rules().allows(action) || game.active().is_none() {
            return;
        }
        self.board.get_or_insert(*game.board());
        // Where releases are not reported, a held key comes as taps. So taps up to a wall are one press.
        let before = self.run.filter(|run| run.0 == action).map_or(self.presses, |run| run.1);
        let is_tap = matches!(input, Input::Act { .. });
        if !is_tap && matches!(action, Action::Left | Action::Right) && !game.is_held(action) {
            self.shifts_down.push(action);
        }
        self.run = is_tap.then_some((action, before));
        self.presses = 1 + if is_tap && ends_at_wall(game, action) { before } else { self.presses };
    }

    /// The presses too many. A placement that needs a soft drop, such as a tuck, is not judged.
    pub(super) fn faults(&self, rules: &Rules, cells: Cells) -> u64 {
        let fewest =
            self.board.and_then(|board| self.entered_as.fewest_presses(rules, &board, cells));
        let drops = [Press::Tap(Action::SoftDrop), Press::Held(Action::SoftDrop)];
        let judged = fewest.filter(|fewest| !fewest.iter().any(|press| drops.contains(press)));
        self.wasted + judged.map_or(0, |fewest| self.presses.saturating_sub(fewest.len() as u64))
    }
}

fn is_counted(action: Action) -> bool {
    !matches!(action, Action::SoftDrop | Action::HardDrop | Action::Hold)
}

/// Whether the action is a shift after which the piece can go no further.
fn ends_at_wall(game: &Game, action: Action) -> bool {
    let steps = match action {
        Action::Left => [-1, -2],
        Action::Right => [1, 2],
        _ => return false,
    };
    let is_blocked = |x, y| !(0..game.board().width()).contains(&x) || game.board().is_filled(x, y);
    let mut cells = game.active().into_iter().flat_map(|piece| piece.cells());
    cells.any(|(x, y)| steps.iter().any(|step| is_blocked(x + step, y)))
}
