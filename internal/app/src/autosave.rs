//! What becomes of a game when it is left. No other code writes or removes a player's game.
//!
//! | The game is | Its save | Its replay |
//! |---|---|---|
//! | Under way | The automatic one is renewed every ten seconds | |
//! | Left by quitting, a signal or the menu | The automatic one is renewed | Kept, as unfinished |
//! | Restarted | A loaded save stays; any other game is put aside | Kept, as unfinished |
//! | Finished | The automatic one goes, once the replay is safe | Kept |
//!
//! A game with no lock or edit leaves no file, and nor does a restarted one in which only a bot has locked.
//! A later round of a match is saved even so, for the wins. A save that the player made or named is
//! never touched.

use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::Duration;

use anyhow::{Context, Result};
use tetris_core::replay::Replay;

use crate::job::BackgroundJob;
use crate::platform::FileInfo;
use crate::play::{Fingerprint, Play};
use crate::store::saves::Kind;
use crate::store::{Store, files};

const SAVE_EVERY: Duration = Duration::from_secs(10);

/// A file as this program last saw it, and the state of the game that it holds.
#[derive(Clone)]
struct Save {
    file: FileInfo,
    fingerprint: Fingerprint,
}

impl Save {
    fn at(store: &Store, path: &Path, play: &Play) -> Result<Self> {
        let file = store.storage().info(path).with_context(|| path.display().to_string())?;
        Ok(Self { file, fingerprint: play.fingerprint() })
    }

    fn write(store: &Store, path: &Path, play: &Play) -> Result<Self> {
        files::write(store.storage(), path, play.save())?;
        Self::at(store, path, play)
    }

    fn write_new(store: &Store, play: &Play, kind: Kind) -> Result<Self> {
        Self::write(store, &store.new_save_path(play, kind), play)
    }

    /// Whether it is still there, and no other program has written it since.
    fn is_unchanged(&self, store: &Store) -> bool {
        store.storage().info(&self.file.path).is_ok_and(|file| file == self.file)
    }
}

/// Looks after the files of one game.
pub(crate) struct Autosave {
    store: Store,
    /// The automatic save, which is renewed during play and deleted when the game ends.
    automatic: Option<Save>,
    /// Whether the game was continued from that save, which then outlives a restart.
    was_continued: bool,
    /// The latest save that the player made or chose.
    by_hand: Option<Save>,
    /// The game's replay as it stood in the save that it was loaded from.
    pub(crate) loaded_from: Option<Replay>,
    /// The state of the latest replay that was kept.
    recorded: Option<Fingerprint>,
    unsaved_for: Duration,
    writing: Option<BackgroundJob<Result<Save>>>,
}

impl Autosave {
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
    pub(crate) fn of_loaded(store: &Store, path: &Path, play: &Play) -> Self {
        let mut autosave = Self::new(store);
        autosave.loaded_from = play.replays().into_iter().next();
        let (path, kind) = store.adopt_save(path);
        // A file that has gone since it was read holds nothing, so the game is saved afresh.
        let save = Save::at(store, &path, play).ok();
        match kind {
            Kind::ByHand => autosave.by_hand = save,
            Kind::Automatic | Kind::PutAside => {
                (autosave.automatic, autosave.was_continued) = (save, true)
            }
        }
        autosave
    }

    /// Lets real time pass. When a save is due, a background job writes it, so that play never hitches.
    /// The error is that of an earlier write.
    pub(crate) fn advance(&mut self, play: &Play, elapsed: Duration) -> Result<()> {
        self.unsaved_for = self.unsaved_for.saturating_add(elapsed);
        if let Some(Poll::Ready(written)) = self.writing.as_ref().map(BackgroundJob::poll) {
            self.writing = None;
            self.automatic = Some(written.context("saving failed")??);
        }
        if self.writing.is_none()
            && self.unsaved_for >= SAVE_EVERY
            && !play.is_over()
            && play.has_any_lock()
        {
            self.unsaved_for = Duration::ZERO;
            if !self.is_saved(play) {
                let (store, old, play) = (self.store.clone(), self.automatic.clone(), play.clone());
                let write = move || renew(&store, old.as_ref(), &play);
                self.writing = Some(BackgroundJob::start(&*self.store.platform, write));
            }
        }
        Ok(())
    }

    /// The player has asked for a save.
    pub(crate) fn save_by_hand(&mut self, play: &Play) -> Result<()> {
        self.by_hand = Some(Save::write_new(&self.store, play, Kind::ByHand)?);
        Ok(())
    }

    /// Makes sure that leaving now would lose nothing. Returns whether there is a game to continue.
    pub(crate) fn save_before_leaving(&mut self, play: &Play) -> Result<bool> {
        self.finish_writing();
        if play.is_over() {
            self.record(play)?;
            self.remove_automatic();
            return Ok(false);
        }
        let is_worth_saving =
            play.has_any_lock() || play.is_later_round() || self.automatic.is_some();
        if !self.is_saved(play) && is_worth_saving {
            self.automatic = Some(renew(&self.store, self.automatic.as_ref(), play)?);
        }
        Ok(self.is_saved(play))
    }

    /// The game is about to be replaced by a new one. Returns the save that holds it, if any does.
    pub(crate) fn put_aside(&mut self, play: &Play) -> Result<Option<PathBuf>> {
        self.finish_writing();
        // Such a save may lack the moves of the piece in play.
        let has_every_lock = |save: &Option<Save>| {
            save.as_ref().is_some_and(|save| {
                save.fingerprint.has_same_locks(play.fingerprint())
                    && save.is_unchanged(&self.store)
            })
        };
        let save = if play.is_over() || self.was_continued {
            if play.is_over() || !has_every_lock(&self.automatic) {
                self.save_before_leaving(play)?;
            }
            self.automatic.clone()
        } else {
            let save = if has_every_lock(&self.by_hand) {
                self.by_hand.clone()
            } else if play.has_begun() || play.is_later_round() {
                Some(Save::write_new(&self.store, play, Kind::PutAside)?)
            } else {
                None
            };
            self.remove_automatic();
            save
        };
        Ok(save.map(|save| save.file.path))
    }

    /// Keeps the replay, up to now.
    pub(crate) fn record(&mut self, play: &Play) -> Result<()> {
        let is_worth_keeping = if play.is_over() { play.has_any_lock() } else { play.has_begun() };
        if is_worth_keeping && self.recorded != Some(play.fingerprint()) {
            self.store.keep_replay(&play.replay_file(), play.game(), play.is_over())?;
            self.recorded = Some(play.fingerprint());
        }
        Ok(())
    }

    /// Whether the title menu can offer the game just as it is now.
    fn is_saved(&self, play: &Play) -> bool {
        let is_listed = |save: &&Save| self.store.lists_save(&save.file.path);
        let save = self.automatic.as_ref().or_else(|| self.by_hand.as_ref().filter(is_listed));
        save.is_some_and(|save| {
            save.fingerprint == play.fingerprint() && save.is_unchanged(&self.store)
        })
    }

    fn remove_automatic(&mut self) {
        if let Some(save) = self.automatic.take().filter(|save| save.is_unchanged(&self.store)) {
            // A save that cannot be removed does no harm.
            _ = self.store.delete(&save.file.path);
        }
    }

    /// Waits for the background job. If it failed, the game counts as unsaved, and the next write
    /// either succeeds or reports the cause.
    fn finish_writing(&mut self) {
        if let Some(Ok(save)) = self.writing.take().and_then(BackgroundJob::wait) {
            self.automatic = Some(save);
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish_writing();
    }
}

/// Writes the game over its automatic save, or else to a new file. If another program has changed
/// the old file, it now holds another game, and is left alone.
fn renew(store: &Store, old: Option<&Save>, play: &Play) -> Result<Save> {
    let renewed = old
        .filter(|old| old.is_unchanged(store))
        .and_then(|old| Save::write(store, &old.file.path, play).ok());
    renewed.map_or_else(|| Save::write_new(store, play, Kind::Automatic), Ok)
}
