//! Maps each character key to one of the app's keys, for the keyboard layout in use.
//!
//! On a Latin layout a key is what is printed on it. A character that the game needs and no key types
//! without Shift, such as `/` in German, is given to a free key. On any other layout a key is what a
//! US keyboard has in its place.

use std::collections::HashMap;

use sdl2::keyboard::{Keycode, Scancode};
use tetris_app::keys::Key;
use tetris_app::settings::Bindings;

/// The character keys of a US keyboard, in the order in which they are lent to missing characters.
const US: &str = "/.,';][\\=-`abcdefghijklmnopqrstuvwxyz1234567890";
/// The character keys that a US keyboard lacks.
const EXTRA: [Scancode; 3] =
    [Scancode::NonUsBackslash, Scancode::International1, Scancode::International3];
/// The characters that the menus need, whatever the settings bind.
const SCREEN_KEYS: &str = "abcdefghijklmnopqrstuvwxyz,.";

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    scancode: Scancode,
    /// What a US keyboard has here.
    us: Option<char>,
    /// What this layout has here. A dead key, which waits to put its accent on a letter, has nothing.
    printed: Option<char>,
    /// What the app is told.
    meaning: Option<char>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(Vec<Place>);

impl Layout {
    /// The system's layout now. SDL's video must have been started.
    pub fn current() -> Self {
        Self::new(|scancode| Keycode::from_scancode(scancode).and_then(character))
    }

    /// The layout on which each key types this without Shift.
    pub fn new(printed: impl Fn(Scancode) -> Option<char>) -> Self {
        let us =
            US.chars().filter_map(|us| Some((Scancode::from_name(&us.to_string())?, Some(us))));
        let place = |(scancode, us)| {
            let printed = printed(scancode).and_then(|printed| printed.to_lowercase().next());
            Place { scancode, us, printed, meaning: printed }
        };
        Self(us.chain(EXTRA.map(|scancode| (scancode, None))).map(place).collect())
    }

    /// The same layout, with a key for each character that the game needs.
    pub(crate) fn fitted_to(&self, bindings: &Bindings) -> Self {
        let is_bound = |character| bindings.uses(Key::Character(character));
        let mut places = self.0.clone();
        let is_letter = |place: &&Place| place.printed.is_some_and(|c| c.is_ascii_alphabetic());
        let is_latin = places.iter().filter(is_letter).count() > 13;
        for place in &mut places {
            // The settings may also name a letter of the layout's own alphabet.
            let is_named = place.printed.is_some_and(|c| !c.is_ascii() && is_bound(c));
            place.meaning = if is_latin || is_named { place.printed } else { place.us };
        }

        let is_needed = |character| SCREEN_KEYS.contains(character) || is_bound(character);
        let is_present = |character| places.iter().any(|place| place.meaning == Some(character));
        let mut missing: Vec<_> = US.chars().filter(|&c| is_needed(c) && !is_present(c)).collect();
        // Each has its US place if that is free, and otherwise the first free key.
        for anywhere in [false, true] {
            missing.retain(|&character| {
                let free = places.iter_mut().find(|place| {
                    (anywhere || place.us == Some(character))
                        && place.printed.is_some()
                        && !place.meaning.is_some_and(is_needed)
                });
                free.map(|place| place.meaning = Some(character)).is_none()
            });
        }
        Self(places)
    }

    /// The app's key for a character key, which SDL names by its place and by what it types.
    pub(crate) fn key(&self, scancode: Option<Scancode>, keycode: Option<Keycode>) -> Option<Key> {
        let place = self.0.iter().find(|place| Some(place.scancode) == scancode);
        let meaning = place.and_then(|place| place.meaning);
        meaning.or_else(|| character(keycode?)).map(Key::of_character)
    }

    /// What is printed on each key, where the font `can_show` it.
    pub(crate) fn labels(&self, can_show: impl Fn(char) -> bool) -> HashMap<Key, String> {
        let label = |place: &Place| {
            let printed = place.printed?;
            let shown = [capital(printed), printed].into_iter().find(|&form| can_show(form))?;
            Some((Key::of_character(place.meaning?), shown.to_string()))
        };
        // Where two keys mean the same, the earlier one is named.
        self.0.iter().rev().filter_map(label).collect()
    }
}

/// A printable key's code is its character.
fn character(keycode: Keycode) -> Option<char> {
    char::from_u32(keycode.into_i32() as u32).filter(|character| !character.is_control())
}

/// Keys show capitals, but for letters such as ß and ς that have none of their own.
fn capital(letter: char) -> char {
    letter.to_uppercase().find(|capital| capital.to_lowercase().eq([letter])).unwrap_or(letter)
}
