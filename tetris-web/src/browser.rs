//! The app's platform, on the browser's storage and clock.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use tetris_app::platform::{FileInfo, Lock, OutsideBot, Platform, Storage};
use tetris_core::{Game, Pace};
use tetris_search::bot::{Budget, FETCHED_WEIGHTS};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../page/storage.ts")]
extern "C" {
    fn paths() -> Vec<String>;
    fn read(path: &str) -> Option<String>;
    /// When it was written, in milliseconds, and its length. It is empty if there is no such file.
    fn stat(path: &str) -> Vec<f64>;
    /// Returns why it failed, if it did.
    fn write(path: &str, text: &str) -> Option<String>;
    fn remove(path: &str);
    #[wasm_bindgen(js_name = tryLock)]
    fn try_lock() -> bool;
}

#[wasm_bindgen]
extern "C" {
    type Date;
    #[wasm_bindgen(constructor)]
    fn new(milliseconds: f64) -> Date;
    #[wasm_bindgen(static_method_of = Date)]
    fn now() -> f64;
    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

/// Gives the strong bot the files of tetris-search/weights.
#[wasm_bindgen(js_name = setWeights)]
pub fn set_weights(
    guideline: Vec<u8>,
    league: Vec<u8>,
    nes: Vec<u8>,
    arcade: Vec<u8>,
    dig: Vec<u8>,
) {
    FETCHED_WEIGHTS.get_or_init(|| [guideline, league, nes, arcade, dig]);
}

#[derive(Default)]
pub struct Browser {
    /// The file that the player is opening. It is not stored, so it opens even when storage is full.
    visitor: Mutex<Option<(PathBuf, String)>>,
}

impl Browser {
    pub fn visitor(&self) -> MutexGuard<'_, Option<(PathBuf, String)>> {
        self.visitor.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn text(path: &Path) -> io::Result<String> {
    Ok(read(&path.to_string_lossy()).ok_or(ErrorKind::NotFound)?)
}

impl Storage for Browser {
    fn list(&self, folder: &Path) -> io::Result<Vec<FileInfo>> {
        let paths = paths().into_iter().map(PathBuf::from);
        paths.filter(|path| path.parent() == Some(folder)).map(|path| self.info(&path)).collect()
    }

    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let [time, size] = stat(&path.to_string_lossy())[..] else {
            return Err(ErrorKind::NotFound.into());
        };
        let modified = SystemTime::UNIX_EPOCH + Duration::from_millis(time as u64);
        Ok(FileInfo { path: path.into(), modified, size: size as u64, is_file: true })
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = match &*self.visitor() {
            Some((name, text)) if name == path => text.clone(),
            _ => text(path)?,
        }
        .into_bytes();
        bytes.truncate(most.try_into().unwrap_or(usize::MAX));
        Ok(bytes)
    }

    /// The browser has decoded every file already.
    fn decode(&self, bytes: &[u8]) -> Result<String> {
        Ok(str::from_utf8(bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        write(&path.to_string_lossy(), text).map_or(Ok(()), |cause| Err(io::Error::other(cause)))
    }

    fn append_line(&self, path: &Path, line: &str) -> io::Result<()> {
        self.write(path, &(read(&path.to_string_lossy()).unwrap_or_default() + line))
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &text(from)?)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.copy(from, to).and_then(|()| self.remove(from))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.info(path).map(|_| remove(&path.to_string_lossy()))
    }

    /// A page cannot wait. The app asks to only for a write that cannot be put off, so that goes ahead.
    fn lock(&self, _folder: &Path, timeout: Duration) -> io::Result<Option<Lock>> {
        Ok((try_lock() || !timeout.is_zero()).then(|| Box::new(()) as Lock))
    }
}

impl Platform for Browser {
    fn seed(&self) -> u64 {
        (random() * f64::from(u32::MAX)) as u64
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_millisecond(Date::now() as i64).unwrap_or(Timestamp::MAX)
    }

    fn local_time(&self, time: Timestamp) -> DateTime {
        let minutes = Date::new(time.as_millisecond() as f64).minutes_behind_utc();
        Offset::from_seconds((minutes * -60.0) as i32).unwrap_or(Offset::UTC).to_datetime(time)
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    fn has_threads(&self) -> bool {
        false
    }

    fn search_budget(&self, time: Duration) -> Budget {
        Budget::time(time)
    }

    fn is_search_ready(&self) -> bool {
        FETCHED_WEIGHTS.get().is_some()
    }

    fn start_bot(&self, _: &str, _: &Game, _: Pace) -> Result<Box<dyn OutsideBot>> {
        bail!("a page cannot start an outside bot")
    }
}
