//! Writes rules.

use alloc::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::fields::{FORM_NAME, VERSION_1, VERSION_1_COUNT};
use super::pieces::{PieceForm, PiecesForm};
use crate::rules::declarations::Rules;
use crate::rules::key::{Key, NEWEST_VERSION, Visit};
use crate::rules::presets::Preset;
use crate::rules::value::Value;

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct(FORM_NAME, VERSION_1_COUNT + 1)?;
        fields.serialize_field("version", &NEWEST_VERSION)?;
        fields.serialize_field("base", &None::<Preset>)?;
        for name in VERSION_1 {
            fields.serialize_field(name, &OneRule { rules: self, name })?;
        }
        fields.serialize_field("pieces", &PiecesForm(self.pieces.each_ref().map(PieceForm::of)))?;
        let mut added = Added { rules: self, found: BTreeMap::new() };
        self.visit(&mut added);
        fields.serialize_field("added", &added.found)?;
        fields.end()
    }
}

/// Finds the rules that came after version 1 and are not at their default.
struct Added<'a> {
    rules: &'a Rules,
    found: BTreeMap<&'static str, OneRule<'a>>,
}

impl Visit for Added<'_> {
    fn rule<T: Value>(&mut self, key: &Key, value: &T, default: &T) {
        if key.since > 1 && value != default {
            self.found.insert(key.name, OneRule { rules: self.rules, name: key.name });
        }
    }
}

/// The value of the rule with this name.
struct OneRule<'a> {
    rules: &'a Rules,
    name: &'static str,
}

impl Serialize for OneRule<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut writer = Writer { name: self.name, serializer: Some(serializer), result: None };
        self.rules.visit(&mut writer);
        writer.result.expect("every name is a rule's")
    }
}

struct Writer<S: Serializer> {
    name: &'static str,
    serializer: Option<S>,
    result: Option<Result<S::Ok, S::Error>>,
}

impl<S: Serializer> Visit for Writer<S> {
    fn rule<T: Value>(&mut self, key: &Key, value: &T, _default: &T) {
        if let Some(serializer) = self.serializer.take_if(|_| key.name == self.name) {
            self.result = Some(serializer.serialize_some(&value.store()));
        }
    }
}
