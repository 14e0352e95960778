//! Reads JSON a level at a time. No tree is built, so a large file takes no more memory than its text.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Error, ensure};
use crate::internal::wording::shortened;

/// A value's text, and its name for messages. A missing value is `null`.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    name: &'static str,
    pub(super) text: &'a str,
}

type Each<'a, 'b> = &'b mut dyn FnMut(&str, Json<'a>) -> Result<(), Error>;

impl<'a> Json<'a> {
    pub(super) fn of_file(text: &'a str) -> Self {
        Self { name: "the file", text: text.trim_start_matches('\u{feff}').trim_start() }
    }

    pub(super) fn is_null(self) -> bool {
        self.text == "null"
    }

    /// The fields of an object that have these names.
    pub(super) fn get<const N: usize>(self, names: [&'static str; N]) -> Result<[Self; N], Error> {
        let mut fields = names.map(|name| Self { name, text: "null" });
        self.fill(&mut fields).map(|()| fields)
    }

    fn fill(self, fields: &mut [Self]) -> Result<(), Error> {
        self.each_field(&mut |name, value| {
            if let Some(field) = fields.iter_mut().find(|field| field.name == name) {
                field.text = value.text;
            }
            Ok(())
        })
    }

    pub(super) fn each_field(self, each: Each<'a, '_>) -> Result<(), Error> {
        self.walk('{', "an object", each)
    }

    /// Each has an empty name.
    pub(super) fn each_item(self, each: Each<'a, '_>) -> Result<(), Error> {
        self.walk('[', "a list", each)
    }

    fn walk(self, bracket: char, kind: &str, each: Each<'a, '_>) -> Result<(), Error> {
        if !self.text.starts_with(bracket) {
            return Err(self.is_not(kind));
        }
        let (mut reader, mut refusal) = (serde_json::Deserializer::from_str(self.text), None);
        let walker = Walker { name: self.name, each, refusal: &mut refusal };
        reader.deserialize_any(walker).and_then(|()| reader.end()).map_err(|error| {
            let fault = if error.is_eof() { "cut short" } else { "damaged" };
            refusal.unwrap_or_else(|| Error::new(format_args!("it is {fault}: {error}")))
        })
    }

    /// A number from 0 to `most`.
    pub(super) fn number(self, most: u32) -> Result<f64, Error> {
        let number = self.text.parse().ok().filter(|number| (0.0..=most.into()).contains(number));
        number.ok_or_else(|| self.is_not(&format!("a number from 0 to {most}")))
    }

    pub(super) fn number_or(self, default: f64, most: u32) -> Result<f64, Error> {
        if self.is_null() { Ok(default) } else { self.number(most) }
    }

    pub(super) fn count(self, most: u32) -> Result<u32, Error> {
        let number = self.number(most)?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.is_not("a whole number")) }
    }

    /// A missing one is false.
    pub(super) fn flag(self) -> Result<bool, Error> {
        match self.text {
            "true" => Ok(true),
            "false" | "null" => Ok(false),
            _ => Err(self.is_not("true or false")),
        }
    }

    /// A missing one is empty.
    pub(super) fn string(self) -> Result<String, Error> {
        let text = if self.is_null() { "\"\"" } else { self.text };
        serde_json::from_str(text).map_err(|_| self.is_not("text"))
    }

    /// Refuses an option, unless the engine has its rule.
    pub(super) fn supported_if(self, is_supported: bool) -> Result<(), Error> {
        self.supported_as(self.name, is_supported)
    }

    pub(super) fn supported_as(self, name: &str, is_supported: bool) -> Result<(), Error> {
        let (name, value) = (shortened(name, 40), shortened(self.text, 40));
        ensure(
            is_supported,
            format_args!("it sets `{name}` to {value}, a rule that this game lacks"),
        )
    }

    pub(super) fn is_not(self, kind: &str) -> Error {
        let (name, value) = (self.name, shortened(self.text, 40));
        Error::new(match self.is_null() {
            true => format!("`{name}` is missing"),
            false => format!("`{name}` must be {kind}, but is {value}"),
        })
    }
}

struct Walker<'a, 'b> {
    name: &'static str,
    each: Each<'a, 'b>,
    /// The error of `each`, which serde cannot carry.
    refusal: &'b mut Option<Error>,
}

impl<'a> Walker<'a, '_> {
    fn give<E: de::Error>(&mut self, key: &str, value: &'a RawValue) -> Result<(), E> {
        (self.each)(key, Json { name: self.name, text: value.get() }).map_err(|error| {
            *self.refusal = Some(error);
            E::custom("refused")
        })
    }
}

impl<'a> Visitor<'a> for Walker<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            self.give(&key, fields.next_value()?)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.give("", item)?;
        }
        Ok(())
    }
}
