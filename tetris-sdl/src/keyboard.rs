//! SDL's keys as the app's.

use sdl2::keyboard::{Keycode, Scancode};
use tetris_app::keys::Key;

pub fn key(keycode: Option<Keycode>, scancode: Option<Scancode>) -> Option<Key> {
    let code = keycode?;
    Some(match code {
        Keycode::Left => Key::Left,
        Keycode::Right => Key::Right,
        Keycode::Up => Key::Up,
        Keycode::Down => Key::Down,
        Keycode::Return | Keycode::KpEnter => Key::Enter,
        Keycode::Escape => Key::Esc,
        Keycode::Tab => Key::Tab,
        Keycode::Backspace => Key::Backspace,
        Keycode::Insert => Key::Insert,
        Keycode::Delete => Key::Delete,
        Keycode::Home => Key::Home,
        Keycode::End => Key::End,
        Keycode::PageUp => Key::PageUp,
        Keycode::PageDown => Key::PageDown,
        Keycode::LShift => Key::LeftShift,
        Keycode::RShift => Key::RightShift,
        Keycode::LCtrl => Key::LeftCtrl,
        Keycode::RCtrl => Key::RightCtrl,
        _ if (Keycode::F1.into_i32()..=Keycode::F12.into_i32()).contains(&code.into_i32()) => {
            Key::Function((code.into_i32() - Keycode::F1.into_i32() + 1) as u8)
        }
        // A printable key's code is its character.
        _ => match char::from_u32(code.into_i32() as u32)
            .filter(|character| !character.is_control())?
        {
            // A layout with no Latin letters still plays by where they would be.
            character if character > '\u{24f}' => {
                Key::of_character(scancode?.name().parse().unwrap_or(character))
            }
            character => Key::of_character(character),
        },
    })
}
