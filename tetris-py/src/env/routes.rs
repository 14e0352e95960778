//! The moves that take a new piece to each state and column, before it is dropped. They are found once, on an
//! empty board, and hold on any board on which no cell is in their way.

use tetris_core::{
    Action, ActivePiece, Board, Cells, EventKind, Game, Input, Piece, Placement, Position, Rules,
    Setup,
};

/// Eight rows of cells, at 16 bits a row.
type Window = u128;
const WINDOW_ROWS: i32 = 8;

#[derive(Clone)]
pub struct Route {
    /// Those before the last run of shifts. Nearly always they are turns.
    pub first_moves: Vec<Action>,
    /// That run, which is negative to the left.
    pub shifts: i32,
    /// Where the piece then is.
    pub end: Cells,
}

impl Route {
    fn new(mut moves: Vec<Action>, end: Cells) -> Self {
        let mut run =
            |shift| std::iter::from_fn(|| moves.pop_if(|last| *last == shift)).count() as i32;
        let shifts = match run(Action::Right) {
            0 => -run(Action::Left),
            right => right,
        };
        Self { first_moves: moves, shifts, end }
    }
}

pub struct Routes {
    /// Where they start on an empty board.
    pub entry: ActivePiece,
    /// The [`first_state_alike`] of each state.
    pub alike: [u8; 4],
    /// By [`slot`].
    routes: Vec<Option<Route>>,
    /// A bit for each slot that has a route.
    slots: u64,
    /// By slot: the cells that the piece passes through, in rows from `floor` up.
    swept: Vec<Window>,
    floor: i32,
    /// How much higher they can start, and not meet the top of the board.
    headroom: i32,
}

/// A placement's number among those of its piece.
#[inline]
pub fn slot(rules: &Rules, placement: Placement) -> usize {
    placement.state() * rules.width() as usize + placement.cells().left() as usize
}

/// The first state with the same shape. A piece with fewer than four states goes round them again.
#[inline]
pub fn first_state_alike(rules: &Rules, piece: Piece, state: usize) -> usize {
    let states = rules.states(piece);
    let shape = states[state % states.len()].at_origin();
    states.iter().position(|other| other.at_origin() == shape).unwrap_or(0)
}

impl Routes {
    /// There are none under odd rules, such as those whose pieces enter on the floor. `rules` are those
    /// in force at `level`.
    pub fn of(rules: &Rules, level: u32, piece: Piece) -> Option<Self> {
        let mut position = Position::new(rules, &Board::new(rules.width(), rules.height()).ok()?)?;
        position.supply(rules, piece);
        let entry = position.active().filter(|entry| entry.cells().bottom() > 0)?;
        // The piece is watched in a real game, which has no delay or gravity to move it.
        let calm = rules.to_builder().no_gravity(true).first_entry_delay(0).build().ok()?;
        let mut start = Setup::new(calm, 0).queue(&[piece]).start().ok()?;
        // A game cannot start at every level, and the piece must enter under that level's stage.
        for edit in [Input::set_level(level), Input::set_piece(piece)] {
            start.apply(edit, |_| {}).ok()?;
        }
        if start.active() != Some(entry) {
            return None;
        }

        let mut trails = Vec::new();
        for placement in &position.placements(rules) {
            let mut moves = position.path(rules, placement).ok()?.to_vec();
            while moves.pop_if(|last| matches!(last, Action::HardDrop | Action::SoftDrop)).is_some()
            {
            }
            trails.push(Trail::of(start.clone(), slot(rules, placement), moves)?);
        }
        let places = || trails.iter().flat_map(|trail| &trail.places);
        let floor = places().map(|cells| cells.bottom()).min()?;
        let top = places().map(|cells| cells.bottom() + cells.height() - 1).max()?;
        if top - floor >= WINDOW_ROWS {
            return None;
        }
        let has_kick = trails.iter().any(|trail| trail.has_kick);
        let headroom = if has_kick { 0 } else { rules.height() - 1 - top };
        let count = 4 * rules.width() as usize;
        let (mut routes, mut slots, mut swept) = (vec![None; count], 0, vec![0; count]);
        for trail in trails {
            slots |= 1 << trail.slot;
            swept[trail.slot] = trail.swept(floor);
            routes[trail.slot] = Some(Route::new(trail.moves, *trail.places.last()?));
        }
        let alike = [0, 1, 2, 3].map(|state| first_state_alike(rules, piece, state) as u8);
        Some(Self { entry, alike, routes, slots, swept, floor, headroom })
    }

    pub fn get(&self, slot: usize) -> Option<&Route> {
        self.routes[slot].as_ref()
    }

    /// How many rows above the usual entry a piece is, if the routes can start from there.
    #[inline(always)]
    pub fn rise_to(&self, board: &Board, cells: Cells) -> Option<i32> {
        let rise = cells.bottom() - self.entry.cells().bottom();
        let is_entry =
            (0..=self.headroom).contains(&rise) && self.entry.cells().offset(0, rise) == cells;
        (is_entry && !board.coincides(cells)).then_some(rise)
    }

    /// A bit for each slot whose route has nothing in its way.
    #[inline]
    pub fn open_slots(&self, board: &Board, rise: i32) -> u64 {
        let floor = self.floor + rise;
        if board.stack_height() <= floor {
            return self.slots;
        }
        let window = (0..WINDOW_ROWS)
            .fold(0, |window, y| window | Window::from(board.row(floor + y)) << (16 * y));
        let open =
            self.swept.iter().rfold(0, |open, swept| open << 1 | u64::from(swept & window == 0));
        open & self.slots
    }
}

/// Every place that a piece passes through.
struct Trail {
    slot: usize,
    moves: Vec<Action>,
    places: Vec<Cells>,
    has_kick: bool,
}

impl Trail {
    fn of(mut game: Game, slot: usize, moves: Vec<Action>) -> Option<Self> {
        let (mut places, mut has_kick) = (vec![game.active()?.cells()], false);
        for &action in &moves {
            game.input(action, |event| {
                has_kick |=
                    matches!(event.kind(), EventKind::Turned { kick, .. } if kick != (0, 0));
            });
            places.push(game.active()?.cells());
        }
        Some(Self { slot, moves, places, has_kick })
    }

    /// Cells that the piece never touches can change a kick, so a kick needs the whole window.
    fn swept(&self, floor: i32) -> Window {
        let cells = self.places.iter().flat_map(|&cells| cells);
        let swept = cells.fold(0, |swept, (x, y)| swept | 1 << (16 * (y - floor) + x));
        if self.has_kick { Window::MAX } else { swept }
    }
}
