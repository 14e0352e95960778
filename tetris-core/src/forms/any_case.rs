//! The words of a rules file, which people type in any letter case.

use alloc::string::String;
use core::fmt;

use serde::de::{
    DeserializeSeed, EnumAccess, Error, IntoDeserializer, Unexpected, VariantAccess, Visitor,
};
use serde::{Deserialize, Deserializer, Serialize, forward_to_deserialize_any};

/// An enum whose variants hold nothing. It is written as usual, and read in any letter case.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct AnyCase<T>(pub(crate) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for AnyCase<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(IgnoringCase(deserializer)).map(Self)
    }
}

/// Reads an enum's variant, and hands it on spelt as the enum spells it.
struct IgnoringCase<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for IgnoringCase<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let variant = self.0.deserialize_enum(name, variants, OneOf(variants))?;
        visitor.visit_enum(variant.into_deserializer())
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// Finds a variant among these names: by its name in a text format, or its number in a binary one.
pub(crate) struct OneOf(pub(crate) &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for OneOf {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for OneOf {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {:?}", self.0)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        let (name, contents) = access.variant_seed(self)?;
        contents.unit_variant().map(|()| name)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Self::Value, E> {
        let found = self.0.iter().find(|name| name.eq_ignore_ascii_case(word));
        found.copied().ok_or_else(|| E::unknown_variant(word, self.0))
    }

    fn visit_bytes<E: Error>(self, word: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(&String::from_utf8_lossy(word))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        let found = usize::try_from(number).ok().and_then(|index| self.0.get(index));
        found.copied().ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }
}
