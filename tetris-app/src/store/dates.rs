//! Keeping files' dates in the order that the files were written.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::files;

/// Finds the game's own files that are dated in the future, and dates them just before now, in
/// the same order. After the clock is set back, new files would otherwise look oldest, and be
/// pruned first.
pub(super) fn bring_back_from_future(folder: &Path, is_ours: impl Fn(&Path) -> bool) {
    let now = SystemTime::now();
    let future =
        files::list(folder).into_iter().filter(|(path, date)| *date > now && is_ours(path));
    for (place, (path, _)) in (0..).zip(future) {
        // The file that is written next must be dated later, even by a coarse clock.
        let date = now - Duration::from_secs(2) - Duration::from_millis(place);
        _ = File::options().write(true).open(path).and_then(|file| file.set_modified(date));
    }
}
