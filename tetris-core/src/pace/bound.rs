//! An upper bound on what a pace can reach. It is cheap, and nearly always exact, so it spares the search
//! from following every route to prove that a placement is out of reach.
//!
//! It follows a piece that never locks, can always soft drop, and falls no faster than the real one. All
//! that is left of its timers is how far it is towards its next row, and less is always better.

use super::field::{Field, ROWS};
use super::found::{Dropper, Found};
use super::group::{Places, Stage, place_of};
use super::opening::Start;
use super::steps::Steps;
use crate::placement::LastMove;

/// A set that has every placement that the pace can reach, with at least as good a spin. It is `None` if
/// the piece can stay in its row from one beat to the next, since a bound then tells little.
#[inline(never)]
pub(super) fn upper_bound(start: &Start, steps: &Steps<'_>) -> Option<Found> {
    let Steps { field, time, beats, .. } = steps;
    let (pull, per_row) = (time.gravity.pull, time.gravity.speed.per_row);
    let per_beat = beats.gap() * pull;
    if per_beat < per_row || time.waits_until > 0 {
        return None;
    }
    let mut found = Found::NONE;
    let mut flood = Flood {
        field,
        dropper: Dropper::new(field, &mut found),
        seen: [[0; ROWS]; 3],
        fallen_to: [0; ROWS],
        moved: PlaceSet::default(),
    };
    let (mut now, mut next) = (&mut Front::default(), &mut Front::default());
    // The least that any of the falling pieces is towards its next row.
    let mut fallen = per_row;
    for opening in start.openings() {
        let (y, place) = (opening.piece.cells().y(), place_of(opening.piece));
        flood.dropper.drop_from(field, y, place, opening.position.last_move);
        now.falling.add(y, place);
        fallen = fallen.min(opening.timers.fallen % per_row);
    }
    fallen += beats.tick(1) * pull;

    while !(now.falling.is_empty() && now.restarted.is_empty()) {
        let mut least = per_row;
        for (places, fallen) in [(&mut now.falling, fallen), (&mut now.restarted, per_beat)] {
            while let Some((y, places)) = places.pop() {
                if flood.fall(y, places, fallen / per_row, next) {
                    least = least.min(fallen % per_row);
                }
            }
        }
        fallen = least + per_beat;
        flood.press(next, now, Stage::First, Stage::Second);
        flood.press(now, next, Stage::Second, Stage::Time);
        (now, next) = (next, now);
    }
    for (y, &places) in (0..=field.board.top as i8).zip(&flood.seen[Stage::First as usize]) {
        flood.dropper.drop_from(field, y, places, LastMove::Other);
    }
    Some(found)
}

/// The places that have yet to be followed, at one stage of a beat.
#[derive(Default)]
struct Front {
    /// A soft drop or the ground may have restarted gravity's timer on this beat.
    restarted: PlaceSet,
    falling: PlaceSet,
}

struct Flood<'a> {
    field: &'a Field<'a>,
    dropper: Dropper<'a>,
    /// By stage, where a piece has been with its timer restarted. No later visit can do better.
    seen: [[Places; ROWS]; 3],
    /// Where gravity alone has left a piece.
    fallen_to: [Places; ROWS],
    /// Where the presses of one stage lead. It is empty between stages.
    moved: PlaceSet,
}

impl Flood<'_> {
    /// Gravity takes some places down by `rows`, and soft drops may take them further. Returns whether any
    /// is still falling.
    fn fall(&mut self, mut y: i8, mut places: Places, rows: u64, to: &mut Front) -> bool {
        for _ in 0..rows {
            let landed = self.field.grounded(y, places);
            self.restart(y, landed, Stage::First, to);
            (y, places) = (y - 1, places ^ landed);
            if places == 0 {
                return false;
            }
        }
        // Kicks could keep a piece in the air for ever, so a second visit counts as the best one.
        self.restart(y, places & self.fallen_to[y as usize], Stage::First, to);
        self.fallen_to[y as usize] |= places;
        let is_falling = self.keep_falling(y, places, Stage::First, to);
        loop {
            (y, places) = (y - 1, places & self.field.fits(y - 1));
            places = self.restart(y, places, Stage::First, to);
            if places == 0 {
                return is_falling;
            }
        }
    }

    /// The turn or the shift of one stage, or neither.
    fn press(&mut self, from: &mut Front, to: &mut Front, stage: Stage, next: Stage) {
        let (field, rules) = (self.field, self.field.rules);
        for (places, is_restarted) in [(&mut from.restarted, true), (&mut from.falling, false)] {
            while let Some((y, places)) = places.pop() {
                self.moved.add(y, places);
                if stage.is_for_shifts(rules) {
                    self.moved.add(y, field.shifted(y, places));
                    continue;
                }
                for turn in field.turns() {
                    field.turn(turn, y, places, |y, places, last_move| {
                        self.dropper.note_spins(field, y, places, last_move);
                        self.moved.add(y, places);
                    });
                }
            }
            while let Some((y, places)) = self.moved.pop() {
                if is_restarted {
                    self.restart(y, places, next, to);
                } else {
                    self.keep_falling(y, places, next, to);
                }
            }
        }
    }

    /// Returns those of the places that are new.
    #[inline]
    fn restart(&mut self, y: i8, places: Places, stage: Stage, to: &mut Front) -> Places {
        if places == 0 {
            return 0;
        }
        let seen = &mut self.seen[stage as usize][y as usize];
        let new = places & !*seen;
        *seen |= new;
        to.restarted.add(y, new);
        new
    }

    /// Returns whether any of the places is new and in the air.
    #[inline]
    fn keep_falling(&mut self, y: i8, places: Places, stage: Stage, to: &mut Front) -> bool {
        self.restart(y, self.field.grounded(y, places), stage, to);
        let new = places & !self.seen[stage as usize][y as usize];
        to.falling.add(y, new);
        new != 0
    }
}

/// Places in any rows.
struct PlaceSet {
    rows: [Places; ROWS],
    /// A bit for each row that has any.
    used: u64,
}

impl Default for PlaceSet {
    fn default() -> Self {
        Self { rows: [0; ROWS], used: 0 }
    }
}

impl PlaceSet {
    fn is_empty(&self) -> bool {
        self.used == 0
    }

    #[inline]
    fn add(&mut self, y: i8, places: Places) {
        self.rows[y as usize] |= places;
        self.used |= u64::from(places != 0) << y;
    }

    /// Takes out its highest row.
    #[inline]
    fn pop(&mut self) -> Option<(i8, Places)> {
        let y = self.used.checked_ilog2()?;
        self.used ^= 1 << y;
        Some((y as i8, core::mem::take(&mut self.rows[y as usize])))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pace::search::{Everything, Search};
    use crate::strategies::{config, game, moves, wander};
    use crate::{Game, Pace, Rules, Setup};

    /// Where the bound matters most: a rough stack, and a fall of a few rows on each beat.
    fn fast_game() -> impl Strategy<Value = Game> {
        let rows = prop::collection::vec("[G.]{3}[.]{4}[G.]{3}|[G.]{9}[.]", 1..10);
        (rows, 11..18u32, any::<u64>()).prop_map(|(rows, level, seed)| {
            let stack = rows.join("\n").parse().unwrap();
            Setup::new(Rules::guideline(), seed).level(level).stack(stack).start().unwrap()
        })
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn no_route_passes_the_bound(
            game in prop_oneof![fast_game(), (game(), moves()).prop_map(|(game, moves)| wander(game, &moves))],
            hz in 2..20u32,
        ) {
            let rules = game.rules();
            let Some(start) = Start::of(&game, rules, Pace::new(hz).unwrap(), false) else { return Ok(()) };
            let (steps, mut all) = (Steps::new(rules, &start), Found::NONE);
            if let Some(bound) = upper_bound(&start, &steps) {
                prop_assert!(Search::new(&start, &steps, &mut all).widen(&mut Everything));
                prop_assert!(bound.covers(&all, steps.field.board.top));
            }
        }
    }
}
