//! Making the leaderboard afresh from the replays, when its file is damaged.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use tetris_formats::text::SMALL;

use super::entry::Entry;
use super::ranking::{Candidate, Standing, ranked_preset};
use super::scores::{NO_NAME, Scores};
use super::{Busy, files, replays};
use super::{Store, names};
use crate::platform::Storage;

impl Store {
    /// The leaderboard. A damaged file is kept aside and replaced, with a warning.
    pub fn scores(&self) -> Result<Scores> {
        let damage = match self.read_scores() {
            Err(error) if files::is_damage(&error) => error,
            result => return result,
        };
        // This may take long, so it comes before the lock.
        let scores = self.scores_from_replays()?;
        let outcome = match self.replace_damaged_scores(&scores) {
            Ok(None) => return self.read_scores(),
            Ok(Some(aside)) => format!("the old file is kept as {}", aside.display()),
            Err(error) if error.is::<Busy>() => return Err(error),
            Err(error) => format!("{error:#}"),
        };
        self.warn(Error::msg(format!(
            "scores.json was damaged, so the leaderboard is rebuilt from the replays; {outcome} ({})",
            damage.root_cause()
        )));
        Ok(scores)
    }

    fn scores_from_replays(&self) -> Result<Scores> {
        let known = readable_entries(self.storage(), &self.scores_path())?;
        // A mistake in the settings is reported by whatever uses the rest of them.
        let name = self.settings().ok().map(|settings| settings.name);
        let name = name.filter(|name| !name.trim().is_empty()).unwrap_or(NO_NAME.into());
        let (mut scores, mut seen) = (Scores::default(), HashSet::new());
        // Oldest first, as they were entered: of equals the earlier stays ahead.
        for file in self.replays()?.into_iter().rev() {
            if replays::is_named_unfinished(&file.path) {
                continue;
            }
            // A file that cannot be read, or whose game is not ranked, has no place on the list.
            let Ok(recording) = self.read_replay(&file.path) else { continue };
            let checksum = recording.replay.last_checksum();
            if seen.contains(&checksum)
                || ranked_preset(&recording.replay, recording.unranked).is_err()
            {
                continue;
            }
            let Ok(candidate) = Candidate::check(recording, None, self.platform.now()) else {
                continue;
            };
            let Some(replay) = file.path.file_name().and_then(|name| name.to_str()) else {
                continue;
            };
            seen.insert(checksum);
            if let Standing::Enters(_) = self.standing(&scores, &candidate) {
                let mut entry = candidate.entry;
                entry.replay = replay.into();
                (entry.name, entry.date) = match known.get(&entry.checksum) {
                    Some(old) => (old.name.clone(), old.date),
                    None => (name.clone(), file.modified.try_into().unwrap_or(entry.date)),
                };
                scores.insert(entry);
            }
        }
        Ok(scores)
    }

    /// Returns where the damaged file is kept, or `None` if another program has just replaced it.
    fn replace_damaged_scores(&self, scores: &Scores) -> Result<Option<PathBuf>> {
        let _lock = self.lock()?;
        if !self.read_scores().is_err_and(|error| files::is_damage(&error)) {
            return Ok(None);
        }
        let mut paths =
            (1..).map(|number| names::numbered(&self.folders.data, "scores-damaged", number));
        let aside = paths.find(|path| !self.exists(path)).context("no name is free")?;
        // It is copied, so that a crash never leaves the folder with no list and no sign of damage.
        let copied = self
            .storage()
            .copy(&self.scores_path(), &aside)
            .with_context(|| format!("cannot write {}", aside.display()));
        // After a failure the damaged file is still in place, and copies of it must not pile up.
        copied
            .and_then(|()| self.write_scores(scores))
            .inspect_err(|_| _ = self.storage().remove(&aside))?;
        Ok(Some(aside))
    }
}

/// The entries that are still whole in a damaged file, by checksum. A replay has no name or date.
fn readable_entries(storage: &dyn Storage, path: &Path) -> Result<HashMap<String, Entry>> {
    let bytes = storage.read(path, SMALL << 20).with_context(|| path.display().to_string())?;
    let entry_at = |start: usize| {
        serde_json::Deserializer::from_slice(&bytes[start..]).into_iter::<Entry>().next()?.ok()
    };
    let starts = (0..bytes.len()).filter(|&start| bytes[start] == b'{');
    Ok(starts.filter_map(entry_at).map(|entry| (entry.checksum.clone(), entry)).collect())
}
