//! The script language of `tetris-cli run`.

use std::iter::Peekable;
use std::str::FromStr;

use tetris_core::{Action, Event, Input, Player};

use crate::play::Play;
use crate::text::{Mistake, shortened, unknown};

const ACTIONS: [(&str, Action); 8] = [
    ("left", Action::Left),
    ("right", Action::Right),
    ("cw", Action::RotateCw),
    ("ccw", Action::RotateCcw),
    ("flip", Action::Rotate180),
    ("down", Action::SoftDrop),
    ("drop", Action::HardDrop),
    ("hold", Action::Hold),
];

/// Plays a script as the first player. On a mistake, the words before it have been played.
pub fn run(script: &str, play: &mut Play, mut on_event: impl FnMut(Event)) -> Result<(), Mistake> {
    let mut words = Words { words: split(script).peekable(), line: 1 };
    let mut on = |player, event| {
        if player == Player::One {
            on_event(event);
        }
    };
    while let Some(word) = words.next() {
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        if let Some(action) = action(word) {
            play.apply(Player::One, Input::act(action), &mut on);
        } else if is("step") {
            play.apply(Player::One, Input::Step, &mut on);
        } else if is("wait") {
            play.advance(words.number("`wait` needs a number of ticks", u64::MAX)?, &mut on);
        } else if is("garbage") {
            let rows = words.number("`garbage` needs a number of rows", u8::MAX)?;
            let last = play.game().rules().width() as u8 - 1;
            let hole = words.number("`garbage` needs a column after its rows", last)?;
            play.apply(Player::One, Input::garbage(rows, hole), &mut on);
        } else if is("buttons") {
            let held = words.buttons()?;
            play.release_all_but(Player::One, &held, &mut on);
            for action in held {
                if !play.game().is_held(action) {
                    play.apply(Player::One, Input::press(action), &mut on);
                }
            }
        } else {
            let others = ["step", "wait", "buttons", "garbage"];
            return Err(words.mistake(explain("word", word, &others)));
        }
    }
    Ok(())
}

fn action(word: &str) -> Option<Action> {
    ACTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, action)| action)
}

/// Says what to write in place of a word that is not known.
fn explain(kind: &str, word: &str, others: &[&str]) -> String {
    let bare = word.to_lowercase().replace(['_', '-'], "");
    let count = bare.trim_start_matches(['x', '*']);
    let advice = match bare.as_str() {
        "hard" | "harddrop" | "hd" => "a hard drop is `drop`",
        "soft" | "softdrop" | "sd" => "a soft drop is `down`",
        "180" | "half" | "rotate180" => "a half turn is `flip`",
        "rotate" | "turn" | "spin" | "rotatecw" | "rotateccw" => {
            "the turns are `cw`, `ccw` and `flip`"
        }
        "das" => "hold a button with `buttons`, and then `wait`",
        _ if count.parse::<u64>().is_ok() => {
            "an action takes no count, so write it once for each time"
        }
        _ => {
            let names = ACTIONS.iter().map(|&(name, _)| name).chain(others.iter().copied());
            return unknown(kind, word, names);
        }
    };
    format!("unknown {kind} `{}`; {advice}", shortened(word, 40))
}

/// Each word and its line. A `+` is a word of its own, so that spaces around it do no harm.
fn split(script: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(script.lines()).flat_map(|(number, line)| {
        let words =
            line.split('#').next().unwrap_or("").split(|c: char| c.is_whitespace() || c == ',');
        let words = words.flat_map(|word| word.split_inclusive('+'));
        let words =
            words.flat_map(|word| word.strip_suffix('+').map_or([word, ""], |word| [word, "+"]));
        words.filter(|word| !word.is_empty()).map(move |word| (number, word))
    })
}

struct Words<I: Iterator> {
    words: Peekable<I>,
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Words<I> {
    fn next(&mut self) -> Option<&'a str> {
        let word;
        (self.line, word) = self.words.next()?;
        Some(word)
    }

    fn mistake(&self, cause: String) -> Mistake {
        Mistake { line: Some(self.line), cause }
    }

    fn number<T: FromStr + PartialOrd + std::fmt::Display>(
        &mut self,
        need: &str,
        most: T,
    ) -> Result<T, Mistake> {
        let word = self.next();
        word.and_then(|word| word.parse().ok()).filter(|number| *number <= most).ok_or_else(|| {
            let found = word.map_or("the end of the script".into(), |word| {
                format!("`{}`", shortened(word, 40))
            });
            self.mistake(format!("{need}, from 0 to {most}, not {found}"))
        })
    }

    fn buttons(&mut self) -> Result<Vec<Action>, Mistake> {
        let mut held = Vec::new();
        loop {
            let Some(word) = self.next() else {
                return Err(
                    self.mistake("`buttons` needs `none`, or buttons as in `left+cw`".into())
                );
            };
            match action(word) {
                Some(action) if held.contains(&action) => {}
                Some(action) => held.push(action),
                None if word.eq_ignore_ascii_case("none") => {}
                None => return Err(self.mistake(explain("button", word, &["none"]))),
            }
            if self.words.next_if(|&(_, word)| word == "+").is_none() {
                return Ok(held);
            }
        }
    }
}
