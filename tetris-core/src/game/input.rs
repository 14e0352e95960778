//! Every way to change a game between ticks, as one value.

use super::{Event, Game};
use crate::piece::{Action, Piece};
use crate::placement::{IllegalPlacement, Placement};

/// A call on a [`Game`], as a value to record or send. [`Game::apply`] makes the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// [`Game::input`].
    #[non_exhaustive]
    Act {
        /// The action.
        action: Action,
    },
    /// [`Game::press`].
    #[non_exhaustive]
    Press {
        /// The button.
        action: Action,
    },
    /// [`Game::release`].
    #[non_exhaustive]
    Release {
        /// The button.
        action: Action,
    },
    /// [`Game::step`].
    Step,
    /// [`Game::receive_garbage`].
    #[non_exhaustive]
    Garbage {
        /// How many rows.
        rows: u8,
        /// The empty column.
        hole: u8,
    },
    /// [`Game::supply`].
    #[non_exhaustive]
    Supply {
        /// The piece.
        piece: Piece,
    },
}

impl Input {
    /// One action, with no button held.
    pub const fn act(action: Action) -> Self {
        Self::Act { action }
    }

    /// A button goes down.
    pub const fn press(action: Action) -> Self {
        Self::Press { action }
    }

    /// A button comes up.
    pub const fn release(action: Action) -> Self {
        Self::Release { action }
    }

    /// Garbage arrives.
    pub const fn garbage(rows: u8, hole: u8) -> Self {
        Self::Garbage { rows, hole }
    }

    /// A piece joins a supplied queue.
    pub const fn supply(piece: Piece) -> Self {
        Self::Supply { piece }
    }
}

impl Game {
    /// Makes the call that `input` stands for. One that the game refuses changes nothing.
    #[inline]
    pub fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) {
        match input {
            Input::Act { action } => _ = self.input(action, on_event),
            Input::Press { action } => self.press(action, on_event),
            Input::Release { action } => self.release(action, on_event),
            Input::Step => self.step(on_event),
            Input::Garbage { rows, hole } => _ = self.receive_garbage(rows, hole, on_event),
            Input::Supply { piece } => _ = self.supply(piece),
        }
    }

    /// Plays a placement from [`Game::position`] by its [`Path`](crate::Path), and locks it.
    /// An illegal one changes nothing. No button should be held, or its repeats may interfere.
    pub fn play(
        &mut self,
        placement: Placement,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), IllegalPlacement> {
        self.inputs_for(placement)?.for_each(|input| self.apply(input, &mut on_event));
        Ok(())
    }

    /// The inputs that [`Game::play`] would apply, to record or send: the placement's path, and a
    /// step if the rules need one to lock it.
    pub fn inputs_for(
        &self,
        placement: Placement,
    ) -> Result<impl Iterator<Item = Input> + use<>, IllegalPlacement> {
        let path = self.position().path(&self.rules, placement)?;
        let step = (!self.rules.drop_locks()).then_some(Input::Step);
        Ok((0..path.len()).map(move |index| Input::act(path[index])).chain(step))
    }
}
