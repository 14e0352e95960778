//! Reads TOML so that every mistake has its line, its key and, if misspelt, a suggestion.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use serde_path_to_error::Segment;
use toml_edit::{Document, Item, TableLike, Value};

use super::{Mistake, shortened, unknown};

pub(crate) struct Toml<'a>(Document<&'a str>);

impl<'a> Toml<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, Mistake> {
        Document::parse(text).map(Self).map_err(|error| Mistake {
            line: error.span().map(|span| line_at(text, span.start)),
            cause: error.message().trim().replace('\n', "; "),
        })
    }

    /// It goes by way of JSON, whose reader refuses an array that is too long for its place.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        serde_path_to_error::deserialize(table_to_json(self.0.as_table())).map_err(|error| {
            let keys = error.path().iter().filter_map(|segment| match segment {
                Segment::Map { key } => Some(key.as_str()),
                _ => None,
            });
            let keys: Vec<_> = keys.collect();
            self.mistake(
                &keys,
                explain(&shortened(&keys.join("."), 80), &error.inner().to_string()),
            )
        })
    }

    /// A mistake on the line of a key, if the file has that key or a table that would hold it.
    pub(crate) fn mistake(&self, keys: &[&str], cause: String) -> Mistake {
        let (mut table, mut span) = (Some(self.0.as_table() as &dyn TableLike), None);
        for name in keys {
            let Some((key, item)) = table.and_then(|table| table.get_key_value(name)) else {
                break;
            };
            (table, span) = (item.as_table_like(), key.span());
        }
        Mistake { line: span.map(|span| line_at(self.0.raw(), span.start)), cause }
    }

    pub(crate) fn has(&self, table: &str, key: &str) -> bool {
        self.0.get(table).is_some_and(|table| table.get(key).is_some())
    }
}

fn line_at(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
}

/// Puts serde's message in the words of someone who edits the file.
fn explain(key: &str, message: &str) -> String {
    let misspelling = |prefix: &str, kind: &str| {
        let (word, known) = message.strip_prefix(prefix)?.rsplit_once("`, expected ")?;
        Some(unknown(kind, word, known.split('`').skip(1).step_by(2)))
    };
    let plain = || {
        let ranges = [
            ("expected u8", "0 to 255"),
            ("expected i8", "-128 to 127"),
            ("expected u16", "0 to 65535"),
            ("expected u32", "0 to 4294967295"),
            ("expected u64", "0 up"),
        ];
        ranges.iter().fold(shortened(message, 200), |message, (name, range)| {
            message.replace(name, &format!("expected a whole number from {range}"))
        })
    };
    misspelling("unknown field `", "key").unwrap_or_else(|| {
        format!("`{key}`: {}", misspelling("unknown variant `", "word").unwrap_or_else(plain))
    })
}

fn table_to_json(table: &dyn TableLike) -> Json {
    let item_to_json = |item: &Item| match item {
        Item::Value(value) => value_to_json(value),
        Item::Table(table) => table_to_json(table),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| table_to_json(table)).collect(),
        Item::None => Json::Null,
    };
    table.iter().map(|(key, item)| (key, item_to_json(item))).collect()
}

fn value_to_json(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) if number.value().is_finite() => (*number.value()).into(),
        Value::Boolean(truth) => (*truth.value()).into(),
        Value::Array(values) => values.iter().map(value_to_json).collect(),
        Value::InlineTable(table) => table_to_json(table),
        // As null, an infinity would pass for a key that was left out.
        Value::Float(number) => number.value().to_string().into(),
        Value::Datetime(time) => time.value().to_string().into(),
    }
}
