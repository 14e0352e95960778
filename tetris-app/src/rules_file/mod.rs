//! Rules as TOML, for `--rules FILE` and `tetris-cli rules`.

mod blame;

use std::fmt::Write;

use serde_json::Value;
use tetris_core::Rules;
use tetris_core::rules::{Buttons, RulesBuilder};

use crate::text::Mistake;
use crate::text::toml::{Alias, Toml};

/// The comments and the order of the keys. Each key's line ends where its value goes.
const TEMPLATE: &str = include_str!("template.txt");

const ALIASES: &[Alias] = &[
    Alias { table: "", alias: "das", key: "repeat_delay" },
    Alias { table: "", alias: "arr", key: "repeat_interval" },
];

pub fn parse(text: &str) -> Result<Rules, Mistake> {
    let file = Toml::parse(text, ALIASES)?;
    if file.has(&["sdf"]) {
        return Err(file.fault(&["sdf"], "this is the player's to set, in settings.toml"));
    }
    let rules =
        file.read::<RulesBuilder>()?.build().map_err(|error| blame::mistake(&file, error))?;
    check_aliases(&file, &rules).map(|()| rules)
}

/// Someone who writes `das` expects it to change the game, and it does so only for sampled buttons.
fn check_aliases(file: &Toml, rules: &Rules) -> Result<(), Mistake> {
    let is_sampled = rules.to_builder().buttons(Buttons::Sampled).build().as_ref() == Ok(rules);
    let is_used = |known: &&Alias| file.name(&[known.key]).eq_ignore_ascii_case(known.alias);
    match ALIASES.iter().find(is_used) {
        Some(Alias { key, .. }) if !is_sampled => Err(file.fault(
            &[key],
            "this needs `buttons = \"sampled\"`; otherwise it is the player's to set, in settings.toml",
        )),
        _ => Ok(()),
    }
}

/// A commented file with every key, which parses back to the same rules.
pub fn print(rules: &Rules) -> String {
    let form = serde_json::to_value(rules).expect("rules are plain data");
    let mut text = String::new();
    // Writing to a `String` cannot fail.
    for line in TEMPLATE.lines() {
        _ = match line.strip_suffix(" =") {
            Some(key) => writeln!(text, "{key} = {}", layout(&form[key])),
            None => writeln!(text, "{line}"),
        };
    }
    for (piece, keys) in form["pieces"].as_object().into_iter().flatten() {
        _ = writeln!(text, "\n[pieces.{piece}]");
        for (key, value) in keys.as_object().into_iter().flatten() {
            _ = writeln!(text, "{key} = {}", layout(value));
        }
    }
    text
}

/// JSON's numbers, words and arrays are TOML's too. A long array is broken into lines.
fn layout(value: &Value) -> String {
    let inline = |value: &Value| value.to_string().replace(',', ", ");
    match value.as_array() {
        Some(items) if inline(value).len() > 72 => {
            let lines = items.chunks(if items[0].is_array() { 1 } else { 10 });
            let lines = lines.map(|line| {
                format!("    {},\n", line.iter().map(inline).collect::<Vec<_>>().join(", "))
            });
            format!("[\n{}]", lines.collect::<String>())
        }
        _ => inline(value),
    }
}
