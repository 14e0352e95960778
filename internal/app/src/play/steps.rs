//! A game's steps, which zen's undo and redo go by: each is a piece or an edit.
//!
//! They are found in the replay, so a loaded game has them too. Edits on one tick are one step.

use tetris_core::replay::{RecordedGame, Replay};
use tetris_core::{Game, Input, Piece};

use super::state::Play;
use super::undo::{UndoError, count_supplies, play_again};

/// A place in a replay: at a tick, and after so many inputs.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    tick: u64,
    inputs: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) before: Moment,
    pub(crate) after: Moment,
    is_edit: bool,
}

impl Play {
    pub(crate) fn steps(&self) -> Result<Vec<Step>, UndoError> {
        let replay = self.solo_replay()?;
        let start = replay.start();
        let mut steps: Vec<Step> = Vec::new();
        let (mut pieces, mut had_piece) = (start.pieces(), start.active().is_some());
        walk(&replay, &mut |game, after, input| {
            let is_edit = input.is_some_and(is_edit);
            let has_ended = game.check_game_over().is_some();
            let ends_piece = game.pieces() > pieces || (has_ended && had_piece);
            (pieces, had_piece) = (game.pieces(), game.active().is_some());
            match steps.last_mut() {
                Some(last) if is_edit && last.is_edit && last.after.tick == after.tick => {
                    last.after = after
                }
                _ if is_edit => {
                    let before = Moment { inputs: after.inputs - 1, ..after };
                    steps.push(Step { before, after, is_edit })
                }
                last if ends_piece => {
                    let before = last.map_or(Moment::start_of(&replay), |last| last.after);
                    steps.push(Step { before, after, is_edit })
                }
                // The next piece had no room to enter, which is the doing of the last.
                Some(last) if has_ended => last.after = after,
                _ => {}
            }
        });
        Ok(steps)
    }

    /// Becomes `whole` as it was at a moment, or at its start. It counts as an undo.
    pub(crate) fn go_to(&mut self, whole: &Self, moment: Option<Moment>) -> Result<(), UndoError> {
        let replay = whole.solo_replay()?;
        let moment = moment.unwrap_or(Moment::start_of(&replay));
        let (mut kept, mut inputs) = (RecordedGame::new(replay.start().clone()), replay.inputs());
        for (tick, input) in inputs.by_ref().take(moment.inputs) {
            kept.advance(tick.saturating_sub(kept.game().tick()), |_| {});
            play_again(&mut kept, input);
        }
        kept.advance(moment.tick.saturating_sub(kept.game().tick()), |_| {});
        self.0.supplied = whole.0.supplied;
        self.go_back_to(kept, count_supplies(inputs));
        Ok(())
    }

    /// The piece in play, the previews, and any later pieces that the player gave.
    pub(crate) fn known_pieces(&self) -> Result<Vec<Piece>, UndoError> {
        let replay = self.solo_replay()?;
        let dealt = |game: &Game| {
            game.pieces() + u64::from(game.hold().is_some()) + u64::from(game.active().is_some())
        };
        // The queue of a practice game is only what is yet to be supplied.
        let mut given = self.0.queue.clone().filter(|_| !self.0.practice).unwrap_or_default();
        let mut used = usize::from(replay.start().active().is_some());
        let mut before = dealt(replay.start());
        walk(&replay, &mut |game, _, input| {
            match input {
                Some(Input::SetNext { pieces, .. }) => {
                    let end = used + pieces.as_slice().len();
                    given.resize(given.len().max(end), Piece::I);
                    given[used..end].copy_from_slice(pieces.as_slice());
                }
                Some(input) if input.is_edit() => {}
                _ => used += dealt(game).saturating_sub(before) as usize,
            }
            before = dealt(game);
        });
        let game = self.game();
        let mut pieces = Vec::from_iter(game.active().map(|active| active.piece()));
        game.next_pieces().for_each(|next| pieces.push(next.piece()));
        pieces.extend_from_slice(given.get(used + game.next_pieces().len()..).unwrap_or(&[]));
        Ok(pieces)
    }

    pub(super) fn solo_replay(&self) -> Result<Replay, UndoError> {
        if self.opponent().is_some() {
            return Err(UndoError::Match);
        }
        self.replays().pop().ok_or(UndoError::NotRecording)
    }
}

impl Moment {
    fn start_of(replay: &Replay) -> Self {
        Self { tick: replay.start().tick(), inputs: 0 }
    }
}

/// The handling comes from the settings, and is no part of the position.
pub(super) fn is_edit(input: Input) -> bool {
    input.is_edit() && !matches!(input, Input::SetHandling { .. })
}

/// Plays a replay, and shows the game after each input and each timed event.
fn walk(replay: &Replay, see: &mut dyn FnMut(&Game, Moment, Option<Input>)) {
    let mut recorded = RecordedGame::unrecorded(replay.start().clone());
    let (mut inputs, mut count) = (replay.inputs().peekable(), 0);
    loop {
        let now = recorded.game().tick();
        let input = inputs.next_if(|&(tick, _)| tick <= now).map(|(_, input)| input);
        if let Some(input) = input {
            play_again(&mut recorded, input);
            count += 1;
        } else {
            let until = inputs.peek().map_or(replay.last_tick(), |&(tick, _)| tick);
            match until.saturating_sub(now).min(recorded.game().next_deadline().unwrap_or(0)) {
                0 => return,
                ticks => recorded.advance(ticks, |_| {}),
            }
        }
        see(recorded.game(), Moment { tick: recorded.game().tick(), inputs: count }, input);
    }
}
