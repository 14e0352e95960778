//! Fast paths. Each does just what the rule would, or declines and changes nothing. None holds a rule of
//! its own, and the tests below hold each equal to the rule.
//!
//! Most moves are made in the air, before the lock delay has begun. They need few checks, so they are
//! inlined into the caller. Most ticks are *quiet*: they only add to the timers.

use super::event::{Event, EventKind, OnEvent};
use super::phase::{Falling, Phase};
use super::state::Game;
use super::timers::{Activity, Timers};
use crate::action::{Action, Effect};
use crate::placement::LastMove;
use crate::rules::Buttons;

impl Game {
    /// [`Game::act_for_player`] for a shift above the stack, or a turn that needs no kick and stays in the
    /// air. Returns its event.
    #[inline(always)]
    pub(super) fn act_in_air(&mut self, action: Action) -> Option<EventKind> {
        let piece = self.falling.piece;
        let event = match action.effect() {
            Effect::Shift(columns) if self.moves_freely() => {
                if !self.board().has_open_air_beside(piece.cells(), columns) {
                    return None;
                }
                (self.falling.piece, self.falling.last_move) =
                    (piece.slid(columns), LastMove::Other);
                EventKind::Shifted { columns: columns.into() }
            }
            Effect::Turn(turn) if self.moves_freely() && self.rules.allows_turn(turn) => {
                let turned = piece.pivoted(&self.rules, turn);
                let (board, cells) = (self.board(), turned.cells());
                if !board.is_open_air(cells) && (!board.fits(cells) || board.supports(cells)) {
                    return None;
                }
                self.falling = Falling::in_air(turned, LastMove::Turn);
                if cells.y() < self.timers.lowest {
                    (self.timers.lowest, self.timers.stalled) = (cells.y(), 0);
                }
                EventKind::Turned { turn, kick: (0, 0) }
            }
            _ => return None,
        };
        self.progress.note_input();
        Some(event)
    }

    /// [`Game::step_piece`] for a piece that stays in the air. Returns its event.
    #[inline(always)]
    pub(super) fn step_in_air(&mut self) -> Option<EventKind> {
        if !self.moves_freely() || self.falling.grounded {
            return None;
        }
        let lower = self.falling.piece.lowered(1);
        if self.board().supports(lower.cells()) {
            return None;
        }
        self.falling = Falling::in_air(lower, LastMove::Other);
        self.timers.descended(&self.rules, lower.cells().y());
        self.progress.note_input();
        Some(EventKind::Fell { rows: 1 })
    }

    /// Whether a move spends no reset, and neither sets off a repeat nor cuts one.
    #[inline(always)]
    fn moves_freely(&self) -> bool {
        self.phase == Phase::Falling
            && !self.timers.has_been_grounded
            && !self.buttons.repeat.reacts_to_moves()
    }

    /// Counts a frame's ticks at once, if the piece only hangs in the air or rests on the ground for all of
    /// them. It tries them on a copy of the timers, which needs no division. It also runs a single tick on
    /// which the piece falls through open air. Returns whether it did either.
    #[inline(always)]
    pub(super) fn advance_in_one_go(&mut self, ticks: u64, on: &mut impl FnMut(Event)) -> bool {
        // So few that no timer can overflow.
        const MOST: u64 = 1024;
        let no_button_acts =
            self.rules.buttons() == Buttons::Immediate && !self.buttons.repeat.is_repeating();
        if !no_button_acts
            || self.phase != Phase::Falling
            || ticks >= MOST
            || ticks >= self.time.ticks_left()
        {
            return false;
        }
        let mut later = self.timers;
        if !self.falling.grounded {
            if later.run(&self.rules, &self.gravity, Activity::Falling, ticks) {
                return ticks == 1 && self.fall_through_open_air(later, on);
            }
            (self.timers.fallen, self.timers.stalled) = (later.fallen, later.stalled);
        } else if self.is_resting()
            && ticks > 0
            && !later.run(&self.rules, &self.gravity, Activity::Resting, ticks)
        {
            self.timers = later;
        } else {
            return false;
        }
        self.time.count(ticks);
        true
    }

    /// The rest of a tick on which gravity is due, if the piece falls to its lowest row yet and stays
    /// clear of the stack. `timers` have counted that tick.
    #[inline(always)]
    fn fall_through_open_air(&mut self, mut timers: Timers, on: &mut impl FnMut(Event)) -> bool {
        let rows = timers.take_rows(&self.gravity);
        let y = i64::from(self.falling.piece.cells().y()) - rows as i64;
        if self.gravity.is_off() || y <= self.board().top.into() || y >= timers.lowest.into() {
            return false;
        }
        timers.descended(&self.rules, y as i8);
        self.timers = timers;
        self.time.count(1);
        self.falling = Falling::in_air(self.falling.piece.lowered(rows as u8), LastMove::Other);
        on(self.event(EventKind::Fell { rows: rows as u32 }));
        true
    }

    /// [`Game::run_tick`] for each of `ticks`, with the quiet ones counted at once.
    pub(super) fn run_ticks(&mut self, mut ticks: u64, on: OnEvent) {
        while ticks > 0 && !self.is_over() {
            if ticks > 1 {
                ticks -= self.skip_quiet_ticks(ticks);
                if ticks == 0 {
                    return;
                }
            }
            self.run_tick(on);
            ticks -= 1;
        }
    }

    /// How many of the next ticks are quiet, if no input comes.
    #[inline(always)]
    pub(super) fn quiet_ticks(&self, activity: Activity) -> u64 {
        let buttons = match self.rules.buttons() {
            Buttons::Immediate => self.ticks_until_repeat(),
            Buttons::Sampled => self.ticks_until_sampled_frame(),
            Buttons::Charged => self.ticks_until_charged_frame(),
        };
        let timers = match activity {
            Activity::Waiting => self.entry_delay.into(),
            _ => self.timers.ticks_left(&self.rules, &self.gravity, activity),
        };
        timers.min(buttons).min(self.time.ticks_left()).saturating_sub(1)
    }

    /// Counts up to `most` quiet ticks, and returns how many there were.
    #[inline]
    fn skip_quiet_ticks(&mut self, most: u64) -> u64 {
        let activity = self.activity();
        let ticks = self.quiet_ticks(activity).min(most);
        if ticks > 0 {
            self.time.count(ticks);
            self.count_ticks(activity, ticks);
            if self.buttons.repeat.is_repeating() {
                self.buttons.repeat.count(self.soft_drop_gravity(), ticks);
            }
        }
        ticks
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::strategies::{config, game, moves};

    /// A copy of the game after a change, and the change's events.
    fn after(game: &Game, change: impl FnOnce(&mut Game, OnEvent)) -> (Game, Vec<Event>) {
        let (mut game, mut events) = (game.clone(), Vec::new());
        change(&mut game, &mut |event| events.push(event));
        (game, events)
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_move_in_the_air_equals_the_rule(mut game in game(), moves in moves()) {
            for each in moves {
                each.make(&mut game, |_| {});
                for &action in Action::ALL {
                    let quick = after(&game, |game, on| _ = game.input(action, on));
                    prop_assert_eq!(quick, after(&game, |game, mut on| _ = game.act_for_player(action, &mut on)));
                }
                if game.active().is_some() {
                    prop_assert_eq!(after(&game, |game, on| game.step(on)), after(&game, |game, mut on| game.step_piece(&mut on)));
                }
            }
        }

        #[test]
        fn skipping_quiet_ticks_equals_running_each(mut game in game(), moves in moves(), ticks in 0..200u64) {
            for each in moves {
                each.make(&mut game, |_| {});
                let by_rule = after(&game, |game, on| {
                    for _ in 0..ticks {
                        if !game.is_over() {
                            game.run_tick(on);
                        }
                    }
                });
                prop_assert_eq!(&after(&game, |game, on| game.advance(ticks, on)), &by_rule);
                let one_by_one = after(&game, |game, on| (0..ticks).for_each(|_| game.advance(1, &mut *on)));
                prop_assert_eq!(one_by_one, by_rule);
            }
        }
    }
}
