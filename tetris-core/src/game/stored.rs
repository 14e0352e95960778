//! Takes a game to its stored form and back. Each part stores and checks its own fields.

use alloc::string::{String, ToString};

use super::dig::Dig;
use super::garbage_queue::Garbage;
use super::handling::Handling;
use super::mode::Mode;
use super::phase::{Falling, Phase};
use super::piece_queue::Queue;
use super::progress::Progress;
use super::setup::Setup;
use super::state::Game;
use super::stored_form::{FallingForm, GameForm, PhaseForm};
use super::timers::Timers;
use crate::forms::hex::Hex;
use crate::forms::impossible::possible;
use crate::forms::versioned::stored_as;
use crate::placement::{ActivePiece, Hold, LastMove};
use crate::rules::{BlockOut, Locking};
use crate::stack::Stack;

stored_as!(Game, GameForm);

impl Game {
    fn store(&self) -> GameForm {
        let Self {
            rules,
            rule_edits,
            mode,
            stack,
            progress,
            queue,
            hold,
            garbage,
            phase,
            falling,
            gravity: _,
            timers,
            entry_delay,
            buttons,
            time,
            dig,
        } = self;
        let Timers { fallen, stalled, rested, resets, has_been_grounded, lowest } = *timers;
        let Falling { piece, last_move, grounded: _ } = *falling;
        let Hold { piece: held, is_used, plays_last } = *hold;
        let piece = || FallingForm {
            piece: piece.piece(),
            state: piece.facing(),
            origin: piece.origin(rules),
            turned: last_move != LastMove::Other,
            last_kick: last_move == LastMove::LastKick,
            has_been_grounded,
            lowest,
            resets,
            lock_timer: rested,
            stalled,
        };
        let (handling, more_handling) = buttons.repeat.handling().to_parts();
        let mut form = GameForm {
            mode: mode.store(),
            handling,
            more_handling,
            tick: time.store(),
            board: stack.to_string().lines().map(String::from).collect(),
            phase: match *phase {
                Phase::Falling => PhaseForm::Falling(piece()),
                Phase::Frozen => PhaseForm::Frozen(piece()),
                Phase::Waiting => PhaseForm::Waiting(*entry_delay),
                Phase::Over(reason) => PhaseForm::Over(reason),
            },
            gravity: fallen,
            hold: held,
            hold_used: is_used,
            last_from_hold: plays_last,
            rule_edits: Hex(*rule_edits),
            ..GameForm::blank(rules.clone())
        };
        progress.store(&mut form);
        buttons.store(&mut form);
        queue.store(&mut form);
        garbage.store(&mut form);
        dig.store(&mut form);
        form
    }

    fn restore(form: GameForm) -> Result<Self, String> {
        let stack: Stack =
            form.board.join("\n").parse().map_err(|error| alloc::format!("board, {error}"))?;
        possible(stack.board().full_rows().is_empty() || form.rules.keep_full_rows(), "full row")?;
        let progress = Progress::restore(&form)?;
        let setup = (Setup::new(form.rules.clone(), 0).stack(stack))
            .mode(Mode::restore(form.mode)?)
            .handling(Handling::of_parts(&form.handling, form.more_handling));
        let start_level = progress.tally.start_level;
        possible(form.rules.could_start_at(start_level), "start level")?;
        let mut game = setup.prepare(start_level).map_err(|error| error.to_string())?;

        (game.progress, game.rule_edits) = (progress, form.rule_edits.0);
        game.hold =
            Hold { piece: form.hold, is_used: form.hold_used, plays_last: form.last_from_hold };
        game.queue = Queue::restore(&form)?;
        game.garbage = Garbage::restore(&form)?;
        game.dig = Dig::restore(&form)?;
        game.buttons.restore(&form)?;
        game.time.restore(form.tick, form.is_over())?;
        game.plan_time();
        game.update_gravity();
        let may_owe_rows = form.rules.locking() == Locking::Step;
        let limit = if may_owe_rows { 1 << 48 } else { game.gravity.speed.per_row };
        possible(form.gravity < limit, "gravity timer")?;
        game.timers.fallen = form.gravity;
        game.phase = match &form.phase {
            PhaseForm::Falling(piece) => game.restore_piece(piece).map(|()| Phase::Falling)?,
            PhaseForm::Frozen(piece) => {
                game.restore_piece(piece)?;
                possible(game.falling.grounded, "frozen piece").map(|()| Phase::Frozen)?
            }
            &PhaseForm::Waiting(ticks) => {
                game.entry_delay = ticks;
                possible(ticks > 0, "entry delay").map(|()| Phase::Waiting)?
            }
            &PhaseForm::Over(reason) => Phase::Over(reason),
        };
        Ok(game)
    }

    fn restore_piece(&mut self, form: &FallingForm) -> Result<(), String> {
        let (shapes, board) = (self.rules.shapes(form.piece), self.board());
        let cells = shapes.state(form.state).offset(form.origin.0.into(), form.origin.1.into());
        possible(form.state < shapes.states.len() && !board.out_of_bounds(cells), "piece")?;
        possible(!board.coincides(cells) || self.rules.block_out() == BlockOut::Lock, "overlap")?;
        let last_move = match (form.turned, form.last_kick) {
            (false, _) => LastMove::Other,
            (true, false) => LastMove::Turn,
            (true, true) => LastMove::LastKick,
        };
        let piece = ActivePiece::new(form.piece, form.state, cells);
        self.falling = Falling { piece, last_move, grounded: board.supports(cells) };

        let FallingForm { has_been_grounded, lowest, resets, lock_timer: rested, stalled, .. } =
            *form;
        self.timers = Timers { stalled, rested, resets, has_been_grounded, lowest, ..self.timers };
        possible((0..=cells.y()).contains(&lowest), "lowest row")?;
        // A push can bring the timer up to its limit. The piece then locks on the next frame.
        let limit = if self.gravity.is_off() { self.tick() } else { self.gravity.stall_limit };
        possible(stalled <= limit, "stall timer")
    }
}
