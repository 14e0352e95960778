//! Reads TOML whose keys are in any letter case, so that every mistake has its line and its key.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};
use toml_edit::{Document, Item, Key, TableLike, Value};

use super::mistake::Mistake;
use super::show::shortened;
use super::suggest::unknown;
use super::values::{Fault, Problem, Reader};

/// Another name for a key, in one table. The table `""` is the top of the file.
pub(crate) struct Alias {
    pub(crate) table: &'static str,
    pub(crate) alias: &'static str,
    pub(crate) key: &'static str,
}

/// A parsed file. Its methods take keys by their own names, however the file spells them.
pub(crate) struct Toml<'a> {
    document: Document<&'a str>,
    aliases: &'static [Alias],
}

impl<'a> Toml<'a> {
    pub(crate) fn parse(text: &'a str, aliases: &'static [Alias]) -> Result<Self, Mistake> {
        let document = Document::parse(text).map_err(|error| {
            let line = error.span().map(|span| line_at(text, span.start));
            let pasted = line.and_then(|line| pasting_fault(text.lines().nth(line - 1)?));
            let cause = error.message().trim().replace('\n', "; ");
            Mistake {
                line,
                cause: pasted.map_or(cause.clone(), |fault| format!("{cause}; {fault}")),
            }
        })?;
        Ok(Self { document, aliases })
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        let values = self.table_to_json("", self.document.as_table())?;
        T::deserialize(Reader(&values)).map_err(|Fault { keys, problem }| {
            let keys: Vec<_> = keys.iter().map(String::as_str).collect();
            match problem {
                Problem::UnknownKey(known) => {
                    let typed = self.spelling(&keys).pop().unwrap_or_default();
                    self.mistake(&keys, unknown("key", &typed, known.iter().copied()))
                }
                Problem::UnknownWord(word, known) => {
                    self.fault(&keys, &unknown("word", &word, known.iter().copied()))
                }
                Problem::Other(cause) => self.fault(&keys, &cause),
            }
        })
    }

    /// A mistake on the line of a key, if the file has that key or a table that would hold it.
    pub(crate) fn mistake(&self, keys: &[&str], cause: String) -> Mistake {
        Mistake { line: self.find(keys).last().and_then(|key| self.line_of(key)), cause }
    }

    /// A mistake in a key's value, which starts with the key.
    pub(crate) fn fault(&self, keys: &[&str], cause: &str) -> Mistake {
        self.mistake(keys, format!("`{}`: {cause}", self.name(keys)))
    }

    pub(crate) fn has(&self, keys: &[&str]) -> bool {
        self.find(keys).len() == keys.len()
    }

    /// The keys as the file spells them. Any that it lacks are as given.
    pub(crate) fn spelling(&self, keys: &[&str]) -> Vec<String> {
        let found = self.find(keys);
        let typed = found.iter().map(|key| key.get());
        typed.chain(keys[found.len()..].iter().copied()).map(String::from).collect()
    }

    /// The keys as the file spells them, joined for a message, as in `handling.das`.
    pub(crate) fn name(&self, keys: &[&str]) -> String {
        shortened(&self.spelling(keys).join("."), 80)
    }

    /// Follows the keys from the top of the file, for as far as it has them.
    fn find(&self, keys: &[&str]) -> Vec<&Key> {
        let (mut table, mut found) = (self.document.as_item(), Vec::<&Key>::new());
        for wanted in keys {
            let parent = found.last().map_or("", |key| key.get());
            let entry = table.as_table_like().and_then(|table| {
                let is_wanted =
                    |typed: &&str| self.own_name(parent, typed).eq_ignore_ascii_case(wanted);
                table.get_key_value(table.iter().map(|(typed, _)| typed).find(is_wanted)?)
            });
            let Some((key, item)) = entry else { break };
            found.push(key);
            table = item;
        }
        found
    }

    fn own_name(&self, table: &str, typed: &str) -> String {
        let alias = self.aliases.iter().find(|known| {
            known.table.eq_ignore_ascii_case(table) && known.alias.eq_ignore_ascii_case(typed)
        });
        alias.map_or(typed, |known| known.key).to_ascii_lowercase()
    }

    fn line_of(&self, key: &Key) -> Option<usize> {
        key.span().map(|span| line_at(self.document.raw(), span.start))
    }

    /// The table under its keys' own names. Two spellings of one key are a mistake.
    fn table_to_json(&self, name: &str, table: &dyn TableLike) -> Result<Json, Mistake> {
        let mut values = Map::new();
        for (typed, item) in table.iter() {
            let own_name = self.own_name(name, typed);
            if values.contains_key(&own_name) {
                let mut spellings = table.iter().map(|(other, _)| other);
                let first = spellings.find(|other| self.own_name(name, other) == own_name);
                let [first, second] = [first.unwrap_or(typed), typed].map(|key| shortened(key, 40));
                return Err(Mistake {
                    line: table.key(typed).and_then(|key| self.line_of(key)),
                    cause: format!("`{second}` and `{first}` are the same key; keep one of them"),
                });
            }
            values.insert(own_name, self.item_to_json(typed, item)?);
        }
        Ok(values.into())
    }

    fn item_to_json(&self, name: &str, item: &Item) -> Result<Json, Mistake> {
        match item {
            Item::Value(value) => self.value_to_json(name, value),
            Item::Table(table) => self.table_to_json(name, table),
            Item::ArrayOfTables(tables) => {
                tables.iter().map(|table| self.table_to_json(name, table)).collect()
            }
            Item::None => Ok(Json::Null),
        }
    }

    fn value_to_json(&self, name: &str, value: &Value) -> Result<Json, Mistake> {
        Ok(match value {
            Value::String(text) => text.value().as_str().into(),
            Value::Integer(number) => (*number.value()).into(),
            Value::Float(number) if number.value().is_finite() => (*number.value()).into(),
            Value::Boolean(truth) => (*truth.value()).into(),
            Value::Array(values) => {
                return values.iter().map(|value| self.value_to_json(name, value)).collect();
            }
            Value::InlineTable(table) => self.table_to_json(name, table)?,
            // JSON has no infinity.
            Value::Float(number) => number.value().to_string().into(),
            Value::Datetime(time) => time.value().to_string().into(),
        })
    }
}

/// What a web page or a word processor has put in a line, which the parser's message does not name.
fn pasting_fault(line: &str) -> Option<&'static str> {
    let line = line.split('#').next()?;
    if line.starts_with("```") {
        Some("remove the ``` lines")
    } else if line.contains(['“', '”', '‘', '’']) {
        Some("the line has curly quotes, so type straight ones")
    } else if line.contains(|sign: char| sign.is_whitespace() && !sign.is_ascii()) {
        Some("the line has a no-break or wide space, so type a plain one")
    } else {
        None
    }
}

fn line_at(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
}
