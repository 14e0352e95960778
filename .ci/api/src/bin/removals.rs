//! Fails if anything in the first API listing is missing from the second.
//!
//! Three differences are allowed, because they break no caller: a function may become `const`;
//! `impl` blocks with the same header may be moved, split or joined; and a type that is exported
//! under two paths may be named by the other one.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let files: Vec<String> = std::env::args().skip(1).collect();
    let [released, current] = &files[..] else {
        return Err("name the released listing and the current one".into());
    };
    let (released, current) = (fs::read_to_string(released)?, fs::read_to_string(current)?);
    if released.trim().is_empty() {
        return Err("the released listing is empty".into());
    }
    let removed = removed(&released, &current);
    for line in &removed {
        eprintln!("Released, and now removed or changed: {line}");
    }
    Ok(if removed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn removed<'a>(released: &'a str, current: &str) -> Vec<&'a str> {
    let aliases = aliases(current);
    let respelt = |item: &Item| {
        let line = if declared(item.line).is_some() {
            item.line.into()
        } else {
            respell(item.line, &aliases)
        };
        (item.owner.to_string(), respell(item.header, &aliases), line)
    };
    let current: BTreeSet<_> = items(current).map(|item| respelt(&item)).collect();
    let is_kept = |item: &Item| {
        let as_const = item.line.replacen("pub fn ", "pub const fn ", 1);
        current.contains(&respelt(item))
            || current.contains(&respelt(&Item { line: &as_const, ..*item }))
    };
    items(released).filter(|item| !is_kept(item)).map(|item| item.line).collect()
}

/// A line of a listing. Outside an `impl` block, its owner and header are empty.
struct Item<'a> {
    /// The path of the type or trait that its block is listed under.
    owner: &'a str,
    /// The block's header, which holds the bounds that a method needs and the trait that it is from.
    header: &'a str,
    line: &'a str,
}

fn items(listing: &str) -> impl Iterator<Item = Item<'_>> {
    let (mut owner, mut header) = ("", "");
    listing.lines().filter_map(move |line| {
        owner = declared(line).unwrap_or(owner);
        if line.starts_with("impl ") || line.starts_with("impl<") {
            header = line;
            // A block that implements no trait offers nothing but its members.
            return line.contains(" for ").then_some(Item { owner, header, line });
        }
        let outside = Item { owner: "", header: "", line };
        Some(if is_member(line, header) { Item { owner, header, line } } else { outside })
    })
}

/// The path of the type or trait that the line declares, if it declares one.
fn declared(line: &str) -> Option<&str> {
    let kinds = ["pub struct ", "pub enum ", "pub union ", "pub trait "];
    kinds.iter().find_map(|kind| line.split_once(kind)).map(|(_, rest)| first_path(rest))
}

/// For each path of a type, the one path that this listing uses for it in signatures. The compiler's
/// own `Unpin` line shows which that is, because it is listed under its own type and no other.
fn aliases(listing: &str) -> BTreeMap<&str, &str> {
    items(listing)
        .filter_map(|item| {
            Some((item.owner, first_path(item.line.split_once("core::marker::Unpin for ")?.1)))
        })
        .collect()
}

/// The text with each type under its usual path.
fn respell(mut text: &str, aliases: &BTreeMap<&str, &str>) -> String {
    let mut respelt = String::new();
    while let Some(start) = text.find(is_in_path) {
        let path = first_path(&text[start..]);
        // The type may be only the start of the path, as in `c::Rules::width`.
        let mut ends = path.match_indices("::").map(|(end, _)| end).chain([path.len()]);
        let alias = ends.find_map(|end| Some((*aliases.get(&path[..end])?, &path[end..])));
        let (usual, rest) = alias.unwrap_or((path, ""));
        respelt.extend([&text[..start], usual, rest]);
        text = &text[start + path.len()..];
    }
    respelt + text
}

fn first_path(text: &str) -> &str {
    text.split(|character| !is_in_path(character)).next().unwrap_or(text)
}

fn is_in_path(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | ':')
}

/// Whether the line names something of the header's type, as `pub fn Game::tick` does of `impl Game`.
fn is_member(line: &str, header: &str) -> bool {
    let header = header.split(" where ").next().unwrap_or(header);
    let kinds = ["pub const fn ", "pub fn ", "pub const ", "pub type "];
    kinds.iter().find_map(|kind| line.strip_prefix(kind)).is_some_and(|path| {
        path.match_indices("::").any(|(end, _)| header.ends_with(&format!(" {}", &path[..end])))
    })
}

#[cfg(test)]
mod tests {
    use super::removed;

    const RELEASED: &str = "\
pub struct c::Bot<E>
impl<E: c::Judge> c::Bot<E>
pub fn c::Bot<E>::choose(&self) -> u8
pub const fn c::Bot<E>::new() -> Self
impl<E> core::marker::Send for c::Bot<E>
pub fn c::perft() -> u64
";

    #[test]
    fn additions_const_and_moved_or_split_blocks_remove_nothing() {
        let current = "\
pub struct c::Bot<E>
impl<E> core::marker::Send for c::Bot<E>
impl<E: c::Judge> c::Bot<E>
pub const fn c::Bot<E>::new() -> Self
pub fn c::Bot<E>::added(&self)
impl<E: c::Judge> c::Bot<E>
pub const fn c::Bot<E>::choose(&self) -> u8
pub fn c::perft() -> u64
";
        assert_eq!(removed(RELEASED, current), [""; 0]);
    }

    #[test]
    fn the_loss_of_any_line_is_a_removal() {
        for line in RELEASED.lines() {
            let current = RELEASED.replace(&format!("{line}\n"), "");
            assert!(!removed(RELEASED, &current).is_empty(), "{line}");
        }
    }

    #[test]
    fn a_change_that_can_break_a_caller_is_a_removal() {
        for (before, after, lost) in [
            ("-> u8", "-> u16", "choose"),
            ("pub const fn", "pub fn", "new"),
            ("E: c::Judge", "E: c::Judge + Copy", "choose"),
            ("c::Judge> c::Bot", "c::Judge> c::Chooser for c::Bot", "choose"),
            ("Send for c::Bot<E>", "Send for c::Bot<E> where E: Send", "Send"),
            ("pub struct", "#[non_exhaustive] pub struct", "struct"),
        ] {
            let removed = removed(RELEASED, &RELEASED.replace(before, after));
            assert!(removed.iter().any(|line| line.contains(lost)), "{after}: {removed:?}");
        }
    }

    #[test]
    fn a_type_with_two_paths_may_be_named_by_either_but_must_keep_both() {
        let listing = |types: &[(&str, &str)], name: &str| {
            let lines = types.iter().map(|(path, usual)| {
                format!("pub struct {path}\nimpl core::marker::Unpin for {usual}\n")
            });
            lines.collect::<String>() + &format!("pub fn c::perft(&{name})\n")
        };
        let (short, long) = ("c::Rules", "c::rules::Rules");
        let released = listing(&[(long, long), (short, long)], long);
        let lost = |types: &[(&str, &str)], name| removed(&released, &listing(types, name)).len();
        assert_eq!(lost(&[(long, short), (short, short)], short), 0);
        assert_eq!(lost(&[(short, short)], short), 4, "one path has gone");
        assert_eq!(lost(&[(long, long), (short, short)], long), 1, "they are now two types");
    }
}
