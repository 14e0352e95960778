//! The wrapper of every stored file: what it is, its version, and a check on its contents.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Error, tetrio};

/// A type that is a file's whole contents.
pub trait Format: Serialize + DeserializeOwned {
    /// The `format` field is `tetris-` and this.
    const NAME: &'static str;

    /// The version that is written. It and every earlier one are read.
    const VERSION: u64;

    /// Checks what its serde form cannot.
    fn validate(&self) -> Result<(), &'static str> {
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

/// What a text says that it is, such as "save", in any version.
pub fn name_of(text: &str) -> Option<String> {
    let file: Envelope = serde_json::from_str(text).ok()?;
    file.format.strip_prefix("tetris-").map(String::from)
}

/// Whether a text is a save or a replay, of any version.
pub fn is_save_or_replay(text: &str) -> bool {
    matches!(name_of(text).as_deref(), Some("save" | "replay"))
}

/// White space is left out, so that a change of line endings or indentation is no damage.
fn crc32(data: &RawValue) -> String {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut hasher = CRC.digest();
    data.get().split_ascii_whitespace().for_each(|part| hasher.update(part.as_bytes()));
    format!("{:08x}", hasher.finalize())
}

pub fn seal<T: Format>(value: &T) -> Result<String, Error> {
    value.validate().map_err(Error::new)?;
    let data = serde_json::value::to_raw_value(value).map_err(Error::new)?;
    let (format, crc32) = (format!("tetris-{}", T::NAME), Some(crc32(&data)));
    let envelope = Envelope { format, version: T::VERSION, crc32, data: Some(&data) };
    Ok(serde_json::to_string(&envelope).map_err(Error::new)? + "\n")
}

pub fn open<T: Format>(text: &str) -> Result<T, Error> {
    let (name, newest) = (T::NAME, T::VERSION);
    let unknown = format!("it is damaged, or not a {name} file");
    let Envelope { format, version, crc32: check, data } =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            Error::new(match tetrio::is_file(text) {
                true => format!("it is one of TETR.IO's files, not a {name} file; import it first"),
                false => format!("{unknown}: {error}"),
            })
        })?;
    match format.strip_prefix("tetris-") {
        Some(found) if found == name => {}
        Some(found @ ("save" | "replay" | "scores" | "history" | "menu")) => {
            return Err(Error::new(format!("it is a {found} file, not a {name} file")));
        }
        _ => return Err(Error::new(unknown)),
    }
    if version > newest {
        let mut error = Error::new(format!(
            "it is from a newer version of the game (format {version}; this one reads up to {newest})"
        ));
        error.is_newer_version = true;
        return Err(error);
    }
    let data = data.filter(|&data| version > 0 && check == Some(crc32(data)));
    let data = data.ok_or_else(|| damaged("its contents do not match their check"))?;
    let value: T = serde_json::from_str(data.get()).map_err(damaged)?;
    value.validate().map_err(damaged).map(|()| value)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("it is damaged: {cause}"))
}
