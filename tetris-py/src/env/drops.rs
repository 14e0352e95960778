//! The actions of `Drops-v0`, which are numbered `(hold * 4 + state) * width + column`.
//!
//! A piece that has just entered is turned and shifted by its [`Routes`], and then dropped straight. For any
//! other, such as one that gravity has moved, the board is searched for the highest place in each state and column.

use tetris_core::replay::RecordedGame;
use tetris_core::{
    Action, ActivePiece, Event, EventKind, Game, GameOver, Piece, Placement, Position, Rules, Spin,
};

use super::routes::{Routes, first_state_alike, slot};
use crate::recorded::Controls;

/// A bit for each action.
pub type Legal = u128;
/// Four states in each of the widest board's columns.
const MOST_SLOTS: usize = 64;

/// What can be dropped in a game as it is now.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    pub legal: Legal,
    /// Without hold and with it: the piece's place in [`Drops::routes`], if it is where they start.
    routes: [Option<u8>; 2],
}

pub struct Drops {
    width: usize,
    /// Whether any stage has it.
    has_hold: bool,
    /// Each stage's first level, in rising order, and by piece the place of its routes.
    stages: Vec<(u32, [Option<u8>; 7])>,
    routes: Vec<Routes>,
}

impl Drops {
    /// `stages` has the rules from each level on, in rising order.
    pub fn new(width: usize, stages: &[(u32, Rules)]) -> Self {
        let mut routes = Vec::new();
        let mut add = |level, rules, piece| {
            let index = u8::try_from(routes.len()).ok()?;
            routes.push(Routes::of(rules, level, piece)?);
            Some(index)
        };
        let has_hold = stages.iter().any(|(_, rules)| rules.hold());
        let stages = stages
            .iter()
            .map(|(level, rules)| (*level, Piece::ALL.map(|piece| add(*level, rules, piece))));
        Self { width, has_hold, stages: stages.collect(), routes }
    }

    pub fn count(&self) -> usize {
        self.slots() << u8::from(self.has_hold)
    }

    fn slots(&self) -> usize {
        4 * self.width
    }

    /// When no placement exists, action 0 is legal, so that a mask is never empty.
    #[inline]
    pub fn choices(&self, game: &Game) -> Choices {
        let (plain, first) = self.open_slots(game, false);
        let (held, second) = if self.has_hold { self.open_slots(game, true) } else { (0, None) };
        let legal = Legal::from(plain) | Legal::from(held) << self.slots();
        Choices { legal: legal.max(1), routes: [first, second] }
    }

    #[inline(always)]
    fn open_slots(&self, game: &Game, hold: bool) -> (u64, Option<u8>) {
        match self.routes_now(game, hold) {
            Some((index, rise)) => {
                (self.routes[usize::from(index)].open_slots(game.board(), rise), Some(index))
            }
            None => (searched_slots(game, hold), None),
        }
    }

    /// Each legal action with its placement.
    #[inline(always)]
    pub fn each(&self, game: &Game, position: &Position, mut visit: impl FnMut(usize, Placement)) {
        let rules = game.rules();
        for hold in [false, true].into_iter().filter(|&hold| self.has_hold || !hold) {
            let first = usize::from(hold) * self.slots();
            let Some((index, rise)) = self.routes_now(game, hold) else {
                for (slot, found) in placements(rules, position, hold).0.into_iter().enumerate() {
                    let Some(found) = found else { continue };
                    visit(first + slot, without_spin(rules, position, found));
                }
                continue;
            };
            let routes = &self.routes[usize::from(index)];
            let open = routes.open_slots(game.board(), rise);
            for slot in (0..self.slots()).filter(|slot| open >> slot & 1 == 1) {
                let Some(end) = routes.get(slot).map(|route| route.end.offset(0, rise)) else {
                    continue;
                };
                let cells = game.board().dropped(end);
                // Only a piece that does not fall can have a turn as its last move.
                let spin = if cells == end { self.spin_of(game, first + slot) } else { Spin::None };
                if let Some(placement) = Placement::new(rules, routes.entry.piece(), cells) {
                    visit(first + slot, placement.with_hold(hold).with_spin(spin));
                }
            }
        }
    }

    #[cold]
    fn spin_of(&self, game: &Game, action: usize) -> Spin {
        let mut spin = Spin::None;
        self.play(
            &mut RecordedGame::unrecorded(game.clone()),
            self.choices(game),
            action,
            |event| {
                if let EventKind::Locked { lock, .. } = event.kind() {
                    spin = lock.spin();
                }
            },
        );
        spin
    }

    /// The legal action that stands in for any: with the same use of hold if it can be, then with the same
    /// shape, then in the nearest column, and then the lowest numbered.
    #[inline]
    pub fn nearest(&self, game: &Game, choices: Choices, action: usize) -> usize {
        let legal = choices.legal;
        if legal >> action & 1 == 1 {
            return action;
        }
        let wants_hold = action >= self.slots();
        let first = |hold: bool| usize::from(hold) * self.slots();
        let slots = |hold| (legal >> first(hold)) as u64 & u64::MAX >> (MOST_SLOTS - self.slots());
        let hold = if slots(wants_hold) != 0 { wants_hold } else { !wants_hold };
        let columns =
            |state: usize| (slots(hold) >> (state * self.width)) as u32 & ((1 << self.width) - 1);

        let wanted = (action - first(wants_hold)) as u32;
        let (state, column) = (wanted / self.width as u32, wanted % self.width as u32);
        let state = match choices.routes[usize::from(hold)] {
            Some(index) => self.routes[usize::from(index)].alike[state as usize].into(),
            None => piece_of(game, hold)
                .map_or(0, |piece| first_state_alike(game.rules(), piece.piece(), state as usize)),
        };
        let nearest = |state: usize| {
            let found = nearest_bit(columns(state), column)?;
            Some((found.abs_diff(column), first(hold) + state * self.width + found as usize))
        };
        nearest(state).or_else(|| (0..4).filter_map(nearest).min()).map_or(0, |(_, action)| action)
    }

    /// Plays a legal action, and locks the piece.
    #[inline]
    pub fn play(
        &self,
        recorded: &mut impl Controls,
        choices: Choices,
        action: usize,
        mut on: impl FnMut(Event),
    ) {
        let (hold, game) = (action >= self.slots(), recorded.game());
        let (slot, pieces) = (action - usize::from(hold) * self.slots(), game.pieces());
        let routes =
            choices.routes[usize::from(hold)].map(|index| &self.routes[usize::from(index)]);
        let Some(route) = routes.and_then(|routes| routes.get(slot)) else {
            let (rules, position) = (game.rules(), game.position());
            let found = placements(rules, &position, hold).0[slot];
            let placement = found.map(|found| without_spin(rules, &position, found));
            if placement.is_none_or(|placement| !recorded.place(placement, &mut on)) {
                // The piece is frozen, or has no way out of the stack.
                recorded.step(on);
            }
            return;
        };
        if hold {
            recorded.input(Action::Hold, &mut on);
        }
        for &action in &route.first_moves {
            recorded.input(action, &mut on);
        }
        match route.shifts {
            shifts @ ..0 => (shifts..0).for_each(|_| recorded.input(Action::Left, &mut on)),
            shifts => (0..shifts).for_each(|_| recorded.input(Action::Right, &mut on)),
        }
        if recorded.game().rules().allows(Action::HardDrop) {
            recorded.input(Action::HardDrop, &mut on);
        } else if let Some((active, ghost)) = recorded.game().active().zip(recorded.game().ghost())
        {
            for _ in ghost.bottom()..active.cells().bottom() {
                recorded.input(Action::SoftDrop, &mut on);
            }
        }
        if recorded.game().pieces() == pieces {
            recorded.step(on);
        }
    }

    /// The routes of the piece in play, or of the one that hold would bring, if it is where they start. With
    /// them comes how many rows higher than usual it is.
    #[inline(always)]
    fn routes_now(&self, game: &Game, hold: bool) -> Option<(u8, i32)> {
        let piece = piece_of(game, hold).filter(|piece| piece.state() == 0)?;
        let (_, indices) = self.stages.iter().rfind(|(level, _)| *level <= game.level())?;
        let index = indices[piece.piece().index()]?;
        Some((index, self.routes[usize::from(index)].rise_to(game.board(), piece.cells())?))
    }
}

/// How many of the next `ticks` can pass with the piece still the agent's to place.
pub fn ticks_before_lock(game: &Game, ticks: u64) -> u64 {
    let mut free = ticks;
    game.clone().advance(ticks, |event| match event.kind() {
        EventKind::GameOver { reason: GameOver::TimeUp, .. } => {}
        // A piece that lies in the stack ends the game in place of locking.
        EventKind::Frozen | EventKind::Locked { .. } | EventKind::GameOver { .. } => {
            free = free.min(event.tick() - game.tick() - 1);
        }
        _ => {}
    });
    free
}

#[inline(always)]
fn piece_of(game: &Game, hold: bool) -> Option<ActivePiece> {
    if hold { game.active_after_hold() } else { game.active() }
}

#[inline(never)]
fn searched_slots(game: &Game, hold: bool) -> u64 {
    placements(game.rules(), &game.position(), hold).1
}

/// The highest placement in each slot, and a bit for each slot that has one.
fn placements(
    rules: &Rules,
    position: &Position,
    hold: bool,
) -> ([Option<Placement>; MOST_SLOTS], u64) {
    let (mut highest, mut slots) = ([None::<Placement>; _], 0);
    for placement in
        &if hold { position.hold_placements(rules) } else { position.placements(rules) }
    {
        let slot = slot(rules, placement) % MOST_SLOTS;
        if highest[slot].is_none_or(|other| other.cells().bottom() < placement.cells().bottom()) {
            highest[slot] = Some(placement);
        }
        slots |= 1 << slot;
    }
    (highest, slots)
}

/// A drop is no spin, unless only a spin gets there.
#[inline]
fn without_spin(rules: &Rules, position: &Position, placement: Placement) -> Placement {
    let plain = placement.with_spin(Spin::None);
    if plain == placement || position.path(rules, plain).is_ok() { plain } else { placement }
}

/// The set bit that is nearest to `place`. Of two, it is the lower.
#[inline]
fn nearest_bit(bits: u32, place: u32) -> Option<u32> {
    let below = (bits & ((2 << place) - 1)).checked_ilog2();
    let above = (bits >> place != 0).then(|| place + (bits >> place).trailing_zeros());
    match below.zip(above) {
        Some((below, above)) => Some(if place - below <= above - place { below } else { above }),
        None => below.or(above),
    }
}
