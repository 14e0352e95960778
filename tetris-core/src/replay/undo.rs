//! Taking back a piece.

use super::game_replay::Replay;
use super::playback::Playback;
use crate::game::Game;

impl Replay {
    /// Takes back the last piece that locked in `game`, which this replay has been recording. It works
    /// after game over too.
    ///
    /// The game goes back to just after the lock before that one, or to the replay's start, and the
    /// replay is cut to match. Buttons that were held then are held again. To go back to any other
    /// moment, see [`Playback::cut`].
    ///
    /// ```
    /// use tetris_core::{Action, Game, Input, Rules, replay::Replay};
    ///
    /// let mut game = Game::new(Rules::guideline(), 3);
    /// let mut replay = Replay::new(&game);
    /// for _ in 0..3 {
    ///     replay.apply(&mut game, Input::act(Action::HardDrop), |_event| {})?;
    /// }
    /// replay.undo(&mut game);
    /// assert_eq!((game.pieces(), replay.verify()?), (2, game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self, game: &mut Game) {
        self.finish(game);
        let mut playback = Playback::new(core::mem::replace(self, Self::new(game)));
        playback.seek_piece(game.pieces().saturating_sub(1));
        (*self, *game) = playback.cut();
    }
}
