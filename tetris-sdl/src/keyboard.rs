//! SDL's keys as the app's.

use sdl2::keyboard::{Keycode, Mod, Scancode};
use tetris_app::keyboard::Modifiers;
use tetris_app::keys::Key;

use crate::key_layout::Layout;

const KEYPAD: [(Scancode, Keycode, char); 15] = [
    (Scancode::Kp0, Keycode::KP_0, '0'),
    (Scancode::Kp1, Keycode::KP_1, '1'),
    (Scancode::Kp2, Keycode::KP_2, '2'),
    (Scancode::Kp3, Keycode::KP_3, '3'),
    (Scancode::Kp4, Keycode::KP_4, '4'),
    (Scancode::Kp5, Keycode::KP_5, '5'),
    (Scancode::Kp6, Keycode::KP_6, '6'),
    (Scancode::Kp7, Keycode::KP_7, '7'),
    (Scancode::Kp8, Keycode::KP_8, '8'),
    (Scancode::Kp9, Keycode::KP_9, '9'),
    (Scancode::KpPeriod, Keycode::KP_PERIOD, '.'),
    (Scancode::KpDivide, Keycode::KP_DIVIDE, '/'),
    (Scancode::KpMultiply, Keycode::KP_MULTIPLY, '*'),
    (Scancode::KpMinus, Keycode::KP_MINUS, '-'),
    (Scancode::KpPlus, Keycode::KP_PLUS, '+'),
];

pub fn key(layout: &Layout, keycode: Option<Keycode>, scancode: Option<Scancode>) -> Option<Key> {
    // A keypad key is its character, whatever Num Lock says.
    let keypad = KEYPAD.iter().find(|key| Some(key.0) == scancode || Some(key.1) == keycode);
    (keypad.map(|&(.., character)| Key::Character(character)))
        .or_else(|| named_key(keycode?))
        .or_else(|| layout.key(scancode, keycode))
}

/// The modifiers of a key. On macOS, Cmd-V is what Ctrl-V is elsewhere.
pub fn modifiers(key: Key, held: Mod) -> Modifiers {
    let is_super = held.intersects(Mod::LGUIMOD | Mod::RGUIMOD);
    let is_paste = cfg!(target_os = "macos") && is_super && key == Key::Character('v');
    Modifiers {
        ctrl: is_paste || held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD),
        alt_or_super: (is_super && !is_paste) || held.intersects(Mod::LALTMOD | Mod::RALTMOD),
    }
}

fn named_key(code: Keycode) -> Option<Key> {
    Some(match code {
        Keycode::Left => Key::Left,
        Keycode::Right => Key::Right,
        Keycode::Up => Key::Up,
        Keycode::Down => Key::Down,
        Keycode::Space => Key::Space,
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
        _ => return None,
    })
}
