//! Serde's view of the public types. Each has a form of its own, with a version, so that the types
//! stay free to change; each is validated on the way in.

mod game;
mod names;
mod replay;
mod rules;
mod versus;

use alloc::string::String;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 1;

/// The first field of each form, so that a newer one is refused before its other fields confuse.
#[derive(Clone, Copy, Default)]
struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            VERSION => Ok(Self),
            0 => Err(D::Error::custom("there is no format version 0")),
            newer => Err(D::Error::custom(format_args!(
                "format version {newer} is from a newer release; this one reads up to {VERSION}"
            ))),
        }
    }
}

/// All 64 bits of a seed or checksum, as text: JSON's numbers hold only 53.
#[derive(Clone, Copy)]
struct Hex(u64);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0))
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16)
            .map(Self)
            .map_err(D::Error::custom)
    }
}

/// Implements both serde traits for a type, through its form's `of` and `restore`.
macro_rules! stored_as {
    ($type:ty, $form:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&<$form>::of(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let form: $form = serde::Deserialize::deserialize(deserializer)?;
                form.restore().map_err(serde::de::Error::custom)
            }
        }
    };
}
use stored_as;

/// Fails with "`what` is not possible" unless the condition holds.
fn possible(condition: bool, what: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(alloc::format!("the stored {what} is not possible")) }
}
