//! Takes a game to its stored form and back. Each part stores and checks its own fields.

#![deny(unused_variables)]

use alloc::string::{String, ToString};

use super::form::{FallingForm, GameForm, PhaseForm};
use super::handling::Handling;
use super::mode::Mode;
use super::parts::dig::Dig;
use super::parts::entry_delay::EntryDelay;
use super::parts::falling::{Falling, Phase};
use super::parts::garbage::Garbage;
use super::parts::hold::Hold;
use super::parts::lock_delay::LockDelay;
use super::parts::progress::Progress;
use super::parts::queue::Queue;
use super::parts::timers::Timers;
use super::setup::Setup;
use super::state::Game;
use crate::forms::impossible::possible;
use crate::forms::versioned::stored_as;
use crate::stack::Stack;

stored_as!(Game, GameForm);

impl Game {
    fn store(&self) -> GameForm {
        let Self {
            rules,
            mode,
            stack,
            progress,
            queue,
            hold,
            garbage,
            phase,
            falling,
            timers,
            buttons,
            time,
            dig,
        } = self;
        let Timers { gravity, entry_delay, lock_delay, stall } = timers;
        let piece = || {
            let mut form = FallingForm { stalled: stall.store(), ..falling.store(rules) };
            lock_delay.store(&mut form);
            form
        };
        let mut form = GameForm {
            mode: mode.store(),
            handling: buttons.repeat.handling().store_in_game(),
            tick: time.store(),
            board: stack.to_string().lines().map(String::from).collect(),
            phase: match *phase {
                Phase::Falling => PhaseForm::Falling(piece()),
                Phase::Frozen => PhaseForm::Frozen(piece()),
                Phase::Waiting => PhaseForm::Waiting(entry_delay.ticks()),
                Phase::Over(reason) => PhaseForm::Over(reason),
            },
            gravity: gravity.store(),
            ..GameForm::blank(rules.clone())
        };
        progress.store(&mut form);
        buttons.store(&mut form);
        queue.store(&mut form);
        hold.store(&mut form);
        garbage.store(&mut form);
        dig.store(&mut form);
        form.version.0 = form.version_for_variants();
        form
    }

    fn restore(form: GameForm) -> Result<Self, String> {
        let stack: Stack =
            form.board.join("\n").parse().map_err(|error| alloc::format!("board, {error}"))?;
        possible(stack.clone().destroy_lines().is_empty(), "full row")?;
        let progress = Progress::restore(&form)?;
        let setup = (Setup::new(form.rules.clone(), 0).stack(stack))
            .level(progress.tally.start_level.into())
            .mode(Mode::restore(form.mode)?)
            .handling(Handling::restore_in_game(&form.handling));
        let mut game = setup.prepare().map_err(|error| error.to_string())?;

        game.progress = progress;
        game.hold = Hold::restore(&form);
        game.queue = Queue::restore(&form)?;
        game.garbage = Garbage::restore(&form)?;
        game.dig = Dig::restore(&form)?;
        game.buttons.restore(&form)?;
        game.time.restore(form.tick, form.is_over())?;
        game.time.plan(&form.rules, game.timers.gravity.is_off());
        game.timers.set_level(&form.rules, progress.tally.level, form.tick);
        game.timers.gravity.restore(&form.rules, form.gravity)?;
        game.phase = match &form.phase {
            PhaseForm::Falling(piece) => game.restore_piece(piece).map(|()| Phase::Falling)?,
            PhaseForm::Frozen(piece) => {
                game.restore_piece(piece)?;
                possible(game.falling.grounded, "frozen piece").map(|()| Phase::Frozen)?
            }
            &PhaseForm::Waiting(ticks) => {
                game.timers.entry_delay = EntryDelay::new(ticks);
                possible(ticks > 0, "entry delay").map(|()| Phase::Waiting)?
            }
            &PhaseForm::Over(reason) => Phase::Over(reason),
        };
        Ok(game)
    }

    fn restore_piece(&mut self, form: &FallingForm) -> Result<(), String> {
        self.falling = Falling::restore(form, &self.rules, self.board())?;
        self.timers.lock_delay = LockDelay::restore(form, self.falling.piece.cells().y())?;
        self.timers.stall.restore(form.stalled, self.time.tick())
    }
}
