//! What becomes of a game when it is left. No other code writes or removes a player's game.
//!
//! | The game is | Its save | Its replay |
//! |---|---|---|
//! | Under way | The automatic one is renewed every ten seconds | |
//! | Left by quitting, a signal or the menu | The automatic one is renewed | Kept, as unfinished |
//! | Restarted | A loaded save stays; any other game is put aside | Kept, as unfinished |
//! | Finished | The automatic one goes, once the replay is safe | Kept |
//!
//! A game with no lock leaves no file, and nor does a restarted one in which only a bot has locked.
//! A later round of a match is saved even so, for the wins. A save that the player made or named is
//! never touched.

use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tetris_core::replay::Replay;

use crate::play::{Moment, Play};
use crate::store::Store;
use crate::store::replays::Recording;
use crate::store::saves::{Kind, SaveFile};

const SAVE_EVERY: Duration = Duration::from_secs(10);

/// A file, and the moment of the game that it holds.
struct Save {
    file: SaveFile,
    moment: Moment,
}

impl Save {
    fn holds(&self, play: &Play) -> bool {
        self.moment == play.moment() && self.file.is_unchanged()
    }

    /// Whether the file has every locked piece. It may lack the moves of the piece in play.
    fn holds_every_lock(&self, play: &Play) -> bool {
        self.moment.has_same_locks(play.moment()) && self.file.is_unchanged()
    }
}

/// Looks after the files of one game.
pub(crate) struct Keeper {
    store: Store,
    /// The automatic save, which is renewed during play and deleted when the game ends.
    automatic: Option<Save>,
    /// Whether the game was continued from that save, which then outlives a restart.
    was_continued: bool,
    /// The latest save that the player made or chose.
    by_hand: Option<Save>,
    /// The game's replay as it stood in the save that it was loaded from.
    loaded_from: Option<Replay>,
    /// The moment of the latest replay that was kept.
    recorded: Option<Moment>,
    unsaved_for: Duration,
    writing: Option<JoinHandle<Result<Save>>>,
}

impl Keeper {
    /// For a game that has no files yet.
    pub(crate) fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            automatic: None,
            was_continued: false,
            by_hand: None,
            loaded_from: None,
            recorded: None,
            unsaved_for: Duration::ZERO,
            writing: None,
        }
    }

    /// For a game that was just read from `path`.
    pub(crate) fn of_loaded(store: &Store, path: &Path, play: &mut Play) -> Self {
        let mut keeper = Self::new(store);
        keeper.loaded_from = play.replays().into_iter().next();
        let (file, kind) = store.adopt_save(path);
        let save = Some(Save { file, moment: play.moment() });
        match kind {
            Kind::ByHand => keeper.by_hand = save,
            Kind::Automatic | Kind::PutAside => {
                (keeper.automatic, keeper.was_continued) = (save, true)
            }
        }
        keeper
    }

    pub(crate) fn loaded_from(&self) -> Option<&Replay> {
        self.loaded_from.as_ref()
    }

    /// Lets real time pass. When a save is due, another thread writes it, so that play never hitches.
    /// The error is that of an earlier write.
    pub(crate) fn advance(&mut self, play: &Play, elapsed: Duration) -> Result<()> {
        self.unsaved_for = self.unsaved_for.saturating_add(elapsed);
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_writing()?;
        }
        if self.writing.is_none()
            && self.unsaved_for >= SAVE_EVERY
            && !play.is_over()
            && play.has_any_lock()
        {
            self.unsaved_for = Duration::ZERO;
            if !self.is_saved(play) {
                let (store, old, play) = (self.store.clone(), self.automatic_file(), play.clone());
                let write = move || renew(&store, old.as_ref(), &play);
                self.writing = Some(thread::Builder::new().spawn(write).context("cannot save")?);
            }
        }
        Ok(())
    }

    /// The player has asked for a save.
    pub(crate) fn save_by_hand(&mut self, play: &mut Play) -> Result<()> {
        let file = self.store.new_save(play, Kind::ByHand)?;
        self.by_hand = Some(Save { file, moment: play.moment() });
        Ok(())
    }

    /// Makes sure that leaving now would lose nothing. Returns whether there is a game to continue.
    pub(crate) fn secure(&mut self, play: &mut Play) -> Result<bool> {
        // The background write's error is dropped: the write below either succeeds or reports it again.
        _ = self.finish_writing();
        if play.is_over() {
            self.record(play)?;
            self.remove_automatic();
            return Ok(false);
        }
        let is_worth_saving =
            play.has_any_lock() || play.is_later_round() || self.automatic.is_some();
        if !self.is_saved(play) && is_worth_saving {
            self.automatic = Some(renew(&self.store, self.automatic_file().as_ref(), play)?);
        }
        Ok(self.is_saved(play))
    }

    /// The game is about to be replaced by a new one.
    pub(crate) fn put_aside(&mut self, play: &mut Play) -> Result<()> {
        _ = self.finish_writing();
        let has_every_lock =
            |save: &Option<Save>| save.as_ref().is_some_and(|save| save.holds_every_lock(play));
        if play.is_over() || (self.was_continued && !has_every_lock(&self.automatic)) {
            self.secure(play)?;
        } else if !self.was_continued {
            if (play.has_begun() || play.is_later_round()) && !has_every_lock(&self.by_hand) {
                self.store.new_save(play, Kind::PutAside)?;
            }
            self.remove_automatic();
        }
        Ok(())
    }

    /// Keeps the replay, up to now.
    pub(crate) fn record(&mut self, play: &mut Play) -> Result<()> {
        let is_worth_keeping = if play.is_over() { play.has_any_lock() } else { play.has_begun() };
        if is_worth_keeping && self.recorded != Some(play.moment()) {
            self.store.keep_replay(&Recording::of(play), play.game(), play.is_over())?;
            self.recorded = Some(play.moment());
        }
        Ok(())
    }

    /// Whether the title menu can offer the game just as it is now.
    fn is_saved(&self, play: &Play) -> bool {
        match (&self.automatic, &self.by_hand) {
            (Some(save), _) => save.holds(play),
            (None, Some(save)) => save.holds(play) && self.store.lists_save(save.file.path()),
            (None, None) => false,
        }
    }

    fn automatic_file(&self) -> Option<SaveFile> {
        self.automatic.as_ref().map(|save| save.file.clone())
    }

    fn remove_automatic(&mut self) {
        if let Some(save) = self.automatic.take() {
            save.file.remove_if_unchanged();
        }
    }

    fn finish_writing(&mut self) -> Result<()> {
        if let Some(writing) = self.writing.take() {
            self.automatic = Some(writing.join().map_err(|_| anyhow!("saving failed"))??);
        }
        Ok(())
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        _ = self.finish_writing();
    }
}

/// Writes the game over its automatic save, or else to a new file. If another program has changed
/// the old file, it now holds another game, and is left alone.
fn renew(store: &Store, old: Option<&SaveFile>, play: &Play) -> Result<Save> {
    let renewed = old
        .filter(|file| file.is_unchanged())
        .and_then(|file| SaveFile::write(file.path(), play).ok());
    let file = renewed.map_or_else(|| store.new_save(play, Kind::Automatic), Ok)?;
    Ok(Save { file, moment: play.moment() })
}
