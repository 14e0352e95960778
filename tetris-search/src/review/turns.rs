//! A replay, as the choices that its player had.

use tetris_core::replay::{Playback, Replay};
use tetris_core::{Action, Event, EventKind, Game, Input, Lock, Placement};

/// One piece of a replay: the game as the player found it, and the move that they made.
#[derive(Clone, Debug)]
pub struct Turn {
    game: Game,
    played: Placement,
}

impl Turn {
    /// The turn of the next piece to lock, if any does.
    pub fn at(playback: &Playback) -> Option<Self> {
        let (mut game, mut inputs) =
            (playback.game().clone(), playback.remaining_inputs().peekable());
        let (mut found, mut is_touched, mut has_held) = (game.clone(), false, false);
        loop {
            let (now, mut locked) = (game.tick(), None::<Lock>);
            let note = |event: Event| match event.kind() {
                EventKind::Locked { lock, .. } => _ = locked.get_or_insert(lock),
                EventKind::Held { .. } => has_held = true,
                _ => {}
            };
            let input = inputs.next_if(|&(tick, _)| tick <= now).map(|(_, input)| input);
            if let Some(input) = input {
                // An input that was refused then is refused again.
                _ = game.apply(input, note);
            } else {
                let until = inputs.peek().map_or(playback.replay().last_tick(), |&(tick, _)| tick);
                let ticks = until.saturating_sub(now).min(game.next_deadline()?);
                (ticks > 0).then(|| game.advance(ticks, note))?;
            }
            if let Some(lock) = locked {
                let played = Placement::new(found.rules(), lock.piece(), lock.cells())?;
                // A button that is down would keep a pace from listing anything.
                Action::ALL.iter().for_each(|&action| found.release(action, |_| {}));
                return Some(Self {
                    game: found,
                    played: played.with_spin(lock.spin()).with_hold(has_held),
                });
            }
            // Pieces and garbage that come before the first key are seen in time.
            is_touched |=
                matches!(input, Some(Input::Act { .. } | Input::Press { .. } | Input::Step));
            let changes_pieces = matches!(
                input,
                Some(Input::SetPiece { .. } | Input::SetHold { .. } | Input::SetNext { .. })
            );
            if found.position().active().is_none() || (input.is_some() && !is_touched) {
                (found, is_touched, has_held) = (game.clone(), false, false);
            } else if changes_pieces || game.board() != found.board() {
                // After an edit the choice begins anew, with the piece back where it enters.
                (found, has_held) = (game.clone(), false);
                if let Some(active) = game.active() {
                    _ = found.apply(Input::set_piece(active.piece()), |_| {});
                }
            }
        }
    }

    /// The game as the piece entered.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The player's move.
    pub fn played(&self) -> Placement {
        self.played
    }
}

/// A replay's [`Turn`]s, one for each piece that locks.
#[derive(Clone, Debug)]
pub struct Turns(Playback);

impl Turns {
    /// From the replay's start.
    pub fn of(replay: &Replay) -> Self {
        Self(Playback::new(replay.clone()))
    }
}

impl Iterator for Turns {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        let turn = Turn::at(&self.0)?;
        self.0.next_piece(|_| {}).then_some(turn)
    }
}
