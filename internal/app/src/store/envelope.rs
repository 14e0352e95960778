//! The wrapper of every stored file: what it is, its version, and a check on its contents.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::files;
use crate::text;

/// A type that is a file's whole contents.
pub trait Format: Serialize + DeserializeOwned {
    /// The `format` field is `tetris-` and this.
    const NAME: &'static str;

    /// The newest version of this kind of file.
    const NEWEST: u64;

    /// The lowest version that has all of the fields and words that this value uses, apart from the
    /// core's forms inside it.
    fn version(&self) -> u64 {
        1
    }

    /// Checks what its serde form cannot.
    fn validate(&self) -> Result<()> {
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: String,
    version: u64,
    // Optional, so that a version with another layout still gets as far as its number.
    crc32: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

#[derive(Debug, thiserror::Error)]
#[error("it is from a newer version of the game (format {version}; this one reads up to {newest})")]
struct Newer {
    version: u64,
    newest: u64,
}

/// Whether reading failed for what the file holds, and no other release could read it either.
pub(super) fn is_damage(error: &Error) -> bool {
    !error.is::<io::Error>() && !error.is::<Newer>()
}

/// The `format` field of a file of any version.
pub(super) fn format_of(path: &Path) -> Result<String> {
    text::read_file(path, text::LARGE, |text| {
        serde_json::from_str(text).map(|envelope: Envelope| envelope.format)
    })
}

/// White space is left out, so that a change of line endings or indentation is no damage.
fn crc32(data: &RawValue) -> String {
    let mut hasher = crc32fast::Hasher::new();
    data.get().split_ascii_whitespace().for_each(|part| hasher.update(part.as_bytes()));
    format!("{:08x}", hasher.finalize())
}

/// The highest version among the core's forms in `data`, each of which starts with its own. The search
/// cannot match inside a string, where JSON puts a backslash before each quote.
fn version_of_core_forms(data: &RawValue) -> u64 {
    let forms = data.get().split(r#"{"version":"#).skip(1);
    forms.filter_map(|form| form.split_once(',')?.0.parse().ok()).fold(1, u64::max)
}

/// The file's text, in the lowest version that can hold the value. An older release then reads every
/// file that it can, and knows the others for newer ones.
pub fn seal<T: Format>(value: &T) -> Result<String> {
    let data = serde_json::value::to_raw_value(value)?;
    let version = value.version().max(version_of_core_forms(&data));
    let (format, crc32) = (format!("tetris-{}", T::NAME), Some(crc32(&data)));
    Ok(serde_json::to_string(&Envelope { format, version, crc32, data: Some(&data) })? + "\n")
}

pub fn open<T: Format>(text: &str) -> Result<T> {
    let name = T::NAME;
    let envelope: Envelope = serde_json::from_str(text)
        .with_context(|| format!("it is damaged, or not a {name} file"))?;
    match envelope.format.strip_prefix("tetris-") {
        Some(found) if found == name => {}
        Some(found @ ("save" | "replay" | "scores" | "history" | "menu")) => {
            bail!("it is a {found} file, not a {name} file")
        }
        _ => bail!("it is damaged, or not a {name} file"),
    }
    let (version, newest) = (envelope.version, T::NEWEST);
    ensure!(version <= newest, Newer { version, newest });
    let data = envelope.data.filter(|&data| version > 0 && envelope.crc32 == Some(crc32(data)));
    let data = data.context("it is damaged: its contents do not match their check")?;
    let value: T = serde_json::from_str(data.get()).context("it is damaged")?;
    value.validate().context("it is damaged")?;
    Ok(value)
}

pub(super) fn read<T: Format>(path: &Path) -> Result<T> {
    text::read_file(path, text::LARGE, open)
}

/// Reads a file that need not be there yet.
pub(super) fn read_or_default<T: Format + Default>(path: &Path) -> Result<T> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        _ => read(path),
    }
}

pub(super) fn write<T: Format>(path: &Path, value: &T) -> Result<()> {
    let text = seal(value)?;
    // The size is checked before writing, so that no file is replaced by one too large to load.
    text::check_size(text.len() as u64, text::LARGE)
        .with_context(|| format!("cannot write {}", path.display()))?;
    files::write(path, &text)
}
