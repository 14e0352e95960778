//! Hands a file's values to serde, and words any error for the person who edits the file.

use std::fmt::Display;

use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::show::shortened;

/// What is wrong, and the keys that lead to it from the top of the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem:?}", keys.join("."))]
pub(super) struct Fault {
    pub(super) keys: Vec<String>,
    pub(super) problem: Problem,
}

#[derive(Debug)]
pub(super) enum Problem {
    /// The key is unknown. These are the keys that would be accepted.
    UnknownKey(&'static [&'static str]),
    /// The value is an unknown word. It comes with the words that would be accepted.
    UnknownWord(String, &'static [&'static str]),
    Other(String),
}

impl Fault {
    fn new(problem: Problem) -> Self {
        Self { keys: Vec::new(), problem }
    }

    fn under(mut self, key: &str) -> Self {
        self.keys.insert(0, key.into());
        self
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(Problem::Other(message.to_string()))
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::new(Problem::UnknownKey(known))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::new(Problem::UnknownWord(word.into(), known))
    }
}

pub(super) struct Reader<'a>(pub(super) &'a Value);

impl Reader<'_> {
    fn expected(&self, wanted: impl Display) -> Fault {
        let found = match self.0 {
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "a table".into(),
            value => shortened(&value.to_string(), 40),
        };
        de::Error::custom(format_args!("expected {wanted}, not {found}"))
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let (least, most) = (<$type>::MIN, <$type>::MAX);
            match self.0.as_i64().filter(|&number| <$type>::try_from(number).is_ok()) {
                Some(number) => visitor.visit_i64(number),
                None => Err(self.expected(format_args!("a whole number from {least} to {most}"))),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => visitor.visit_seq(Items(items.iter())),
            Value::Object(table) => visitor.visit_map(Entries { rest: table.iter(), entry: None }),
        }
    }

    whole_numbers! {
        deserialize_i8: i8,
        deserialize_u8: u8,
        deserialize_u16: u16,
        deserialize_u32: u32,
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let wanted = "true or false with no quotes";
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| self.expected(wanted))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.0.as_str().ok_or_else(|| self.expected("text in quotes"))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let word =
            self.0.as_str().ok_or_else(|| self.expected(format_args!("one of {words:?}")))?;
        visitor.visit_enum(word.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Array(_) => self.deserialize_any(visitor),
            _ => Err(self.expected("a list in square brackets")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Array(items) if items.len() == length => self.deserialize_any(visitor),
            _ => Err(self.expected(format_args!("a list of {length} in square brackets"))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Object(_) => self.deserialize_any(visitor),
            _ => Err(self.expected("a table")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        i16 i32 i64 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct
        identifier ignored_any
    }
}

struct Items<'a>(std::slice::Iter<'a, Value>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

struct Entries<'a> {
    rest: serde_json::map::Iter<'a>,
    entry: Option<(&'a String, &'a Value)>,
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.entry = self.rest.next();
        let Some((key, _)) = self.entry else { return Ok(None) };
        seed.deserialize(key.as_str().into_deserializer()).map(Some).map_err(|fault: Fault| {
            // A table's keys may be an enum's words, as the pieces' letters are.
            match fault.problem {
                Problem::UnknownWord(_, known) => Fault::new(Problem::UnknownKey(known)).under(key),
                _ => fault.under(key),
            }
        })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let (key, value) = self.entry.take().expect("serde reads a key before its value");
        seed.deserialize(Reader(value)).map_err(|fault| fault.under(key))
    }
}
