//! Which placements a search may try.

use std::sync::Arc;

use tetris_core::{Game, Pace, Placement, Position, Rules};

#[derive(Clone, Default)]
pub(super) struct Reach {
    /// The first moves, if not all are allowed.
    pub(super) first_moves: Option<Vec<Placement>>,
    /// Between pieces, the first moves that can still be made once the piece has entered.
    pub(super) can_wait: Vec<Placement>,
    /// The pace that must reach later moves too. Of its game, only the rules and the clock are read.
    pub(super) hurry: Option<(Pace, Arc<Game>)>,
    /// The pace whose ticks count, where the goal has a clock.
    pub(super) clock: Option<(Pace, Arc<Game>)>,
    /// Whether later moves must be straight drops.
    pub(super) drops_only: bool,
}

impl Reach {
    pub(super) fn at_pace(pace: Pace, game: &Game, has_clock: bool) -> Self {
        let moves = |game: &Game| {
            pace.placements(game).iter().chain(pace.hold_placements(game).iter()).collect()
        };
        let can_wait = game.ticks_until_entry().map(|ticks| {
            let mut entered = game.clone();
            entered.advance(ticks, |_| {});
            moves(&entered)
        });
        // Rules for versus have lock delays and soft drops, which leave little out of reach.
        let is_hurried = pace.is_hurried(game) && !game.rules().has_attack();
        let paced = (pace, Arc::new(game.clone()));
        Self {
            first_moves: Some(moves(game)),
            can_wait: can_wait.unwrap_or_default(),
            hurry: is_hurried.then(|| paced.clone()),
            clock: has_clock.then_some(paced),
            // Slow gravity leaves no time to wait for a tuck.
            drops_only: has_clock && !is_hurried,
        }
    }

    /// The ticks until a first move locks, if they count.
    pub(super) fn ticks_taken(&self, placement: Placement) -> u64 {
        let Some((pace, game)) = &self.clock else { return 0 };
        pace.inputs(game, placement).map_or(0, |inputs| inputs.lock_tick() - game.tick())
    }

    /// Gives each placement of a position that the first move is played in, or of a later one.
    #[inline]
    pub(super) fn list(
        &self,
        rules: &Rules,
        position: &Position,
        is_first: bool,
        mut add: impl FnMut(Placement),
    ) {
        let may_hold =
            rules.hold() && position.hold() != position.active().map(|active| active.piece());
        match (&self.first_moves, &self.hurry) {
            (Some(moves), _) if is_first => moves.iter().copied().for_each(add),
            (_, Some((pace, game))) => {
                for uses_hold in [false, true].into_iter().take(1 + usize::from(may_hold)) {
                    pace.forecast(game, position, uses_hold).iter().for_each(&mut add);
                }
            }
            _ => {
                position.placements(rules).iter().for_each(&mut add);
                if may_hold {
                    position.hold_placements(rules).iter().for_each(add);
                }
            }
        }
    }
}
