//! The taps that lead to one placement, traced back through a search's log.

use super::found::Found;
use super::group::{Group, Places, each};
use super::log::Entry;
use super::opening::Start;
use super::search::{Goal, Search};
use super::steps::{Effort, Step, Steps};
use crate::action::{Action, Turn};
use crate::placement::{ActivePiece, LastMove, Placement};
use crate::rules::Rules;

/// The most taps in a route. A run of soft drops counts as one.
pub(super) const MAX_TAPS: usize = 500;

#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub(super) beat: u32,
    pub(super) action: Action,
    pub(super) times: u8,
}

pub(super) struct Route {
    pub(super) initial_turn: Option<Turn>,
    /// From the last to the first.
    taps: [Tap; MAX_TAPS],
    len: usize,
}

impl Route {
    /// A route of the fewest beats that the search finds, after which a drop plays `target`.
    pub(super) fn find(rules: &Rules, start: &Start, target: Placement) -> Option<Self> {
        let steps = &Steps::new(rules, start);
        if target.piece() != steps.field.piece || !steps.field.board.fits(target.cells()) {
            return None;
        }
        let target =
            Placement::new(rules, target.piece(), target.cells())?.with_spin(target.spin());
        let mut tracer = Tracer { start, steps, target, route: None };
        if let Some(opening) = start
            .openings()
            .find(|opening| tracer.arrives(opening.piece, opening.position.last_move))
        {
            return Some(Self::new(opening.initial_turn));
        }
        let mut found = Found::NONE;
        let mut search = Search::new(start, steps, &mut found);
        if !search.try_all(&mut tracer) {
            search.widen(&mut tracer);
        }
        tracer.route
    }

    pub(super) fn taps(&self) -> impl Iterator<Item = Tap> {
        self.taps[..self.len].iter().rev().copied()
    }

    fn new(initial_turn: Option<Turn>) -> Self {
        Self { initial_turn, taps: [Tap { beat: 0, action: Action::Left, times: 0 }; _], len: 0 }
    }

    fn prepend(&mut self, link: &Link) -> Option<()> {
        let (action, times) = match link.step {
            Step::Nothing => return Some(()),
            Step::Shift if link.to.places < link.place => (Action::Left, 1),
            Step::Shift => (Action::Right, 1),
            Step::Turn(turn, _) => (turn.action(), 1),
            Step::Lower(rows) => (Action::SoftDrop, rows),
        };
        *self.taps.get_mut(self.len)? = Tap { beat: link.to.beat, action, times };
        self.len += 1;
        Some(())
    }
}

/// One step, from a single place of an entry to a single place.
struct Link {
    index: usize,
    place: Places,
    step: Step,
    to: Group,
}

struct Tracer<'a> {
    start: &'a Start,
    steps: &'a Steps<'a>,
    target: Placement,
    route: Option<Route>,
}

impl Goal for Tracer<'_> {
    fn is_met(&mut self, found: &Found) -> bool {
        found.has(self.target)
    }

    fn note_route(&mut self, effort: Effort, entries: &[Entry], index: usize) {
        self.route = self.trace(effort, entries, index);
    }
}

impl Tracer<'_> {
    /// Whether a drop from here plays the target.
    fn arrives(&self, piece: ActivePiece, last_move: LastMove) -> bool {
        let (rules, board) = (self.steps.field.rules, self.steps.field.board);
        let dropped = piece.dropped(board);
        let last_move = if dropped == piece { last_move } else { LastMove::Other };
        dropped.cells() == self.target.cells()
            && dropped.spin(rules, board, last_move) == self.target.spin()
    }

    fn trace(&self, effort: Effort, entries: &[Entry], last: usize) -> Option<Route> {
        let arrivals = |next: &Group, step: Step| {
            let Some(last_move) = step.last_move() else { return 0 };
            let arrives =
                |&place: &Places| self.arrives(self.steps.field.piece_at(next.y, place), last_move);
            each(next.places).find(arrives).unwrap_or(0)
        };
        let mut link = self.link(effort, entries, last, &arrivals)?;
        let mut route = Route::new(None);
        loop {
            route.prepend(&link)?;
            if let Some(opening) = self.start.openings().nth(link.index) {
                route.initial_turn = opening.initial_turn;
                return Some(route);
            }
            let (entry, place) = (&entries[link.index], link.place);
            let wanted =
                |next: &Group, _| if next.is_like(&entry.group) { next.places & place } else { 0 };
            // Going backwards, doing nothing is preferred. So the taps come as early as they can.
            link = (entry.parent as usize..link.index)
                .filter(|&index| entries[index].group.stage != entry.group.stage)
                .filter_map(|index| self.link(effort, entries, index, &wanted))
                .min_by_key(|link| link.step != Step::Nothing)?;
        }
    }

    /// A step from an entry to a place that is `wanted`.
    fn link(
        &self,
        effort: Effort,
        entries: &[Entry],
        index: usize,
        wanted: &dyn Fn(&Group, Step) -> Places,
    ) -> Option<Link> {
        let group = entries[index].group;
        let from = |place: Places| {
            let (to, step) = self.first_step(group.with(place), effort, wanted)?;
            Some(Link { index, place, step, to })
        };
        // Most entries lead nowhere that is wanted, and one try of the whole set shows that.
        from(group.places)?;
        each(group.places).filter_map(from).min_by_key(|link| link.step != Step::Nothing)
    }

    /// It is apart, so that the steps are compiled only once for tracing.
    #[inline(never)]
    fn first_step(
        &self,
        from: Group,
        effort: Effort,
        wanted: &dyn Fn(&Group, Step) -> Places,
    ) -> Option<(Group, Step)> {
        let mut first = None;
        self.steps.follow(from, effort, |next, step| {
            if first.is_none() {
                let to = next.with(wanted(&next, step));
                first = (to.places != 0).then_some((to, step));
            }
        });
        first
    }
}
