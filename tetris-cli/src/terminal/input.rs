//! The terminal's events as the app's keys, text and pointer.

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode, MouseButton,
    MouseEventKind,
};
use tetris_app::App;
use tetris_app::keyboard::{Modifiers, Shortcut};
use tetris_app::keys::{Key, Stroke};
use tetris_app::paint::{Mouse, MouseEvent};

/// `releases` is whether the terminal is now asked to report key releases. It may still send none;
/// the app finds that out.
pub fn apply(app: &mut App, mouse: &mut Mouse, event: Event, releases: bool) -> Option<Shortcut> {
    match event {
        Event::Key(event) => return apply_key(app, event, releases),
        Event::Paste(text) => app.paste(&text),
        Event::Mouse(event) => {
            mouse.handle(mouse_event(event)).into_iter().for_each(|it| app.point(it))
        }
        Event::FocusLost => app.lose_keys(),
        _ => {}
    }
    None
}

/// Whether Shift makes `?` of `/`. If it is a game key, it changes no other key.
pub fn shift_types(app: &App) -> bool {
    ![Key::LeftShift, Key::RightShift].into_iter().any(|key| app.settings().bindings.uses(key))
}

fn apply_key(app: &mut App, mut event: KeyEvent, releases: bool) -> Option<Shortcut> {
    // Some terminals send Backspace as 0x08, which is also Ctrl-H.
    if !releases && (event.code, event.modifiers) == (KeyCode::Char('h'), KeyModifiers::CONTROL) {
        event = KeyCode::Backspace.into();
    }
    let key = key(event.code)?;
    // A key that went down as `?` may now come up as `/`.
    if matches!(key, Key::LeftShift | Key::RightShift)
        && shift_types(app)
        && event.kind != KeyEventKind::Repeat
    {
        app.forget_symbols();
    }
    let stroke = match event.kind {
        KeyEventKind::Release => Stroke::Up,
        KeyEventKind::Repeat => Stroke::Repeat,
        KeyEventKind::Press if releases => Stroke::Down,
        KeyEventKind::Press => Stroke::Tap,
    };
    let others = KeyModifiers::ALT | KeyModifiers::SUPER | KeyModifiers::HYPER | KeyModifiers::META;
    let modifiers = Modifiers {
        ctrl: event.modifiers.contains(KeyModifiers::CONTROL),
        alt_or_super: event.modifiers.intersects(others),
    };
    let types_text = match (modifiers.ctrl, modifiers.alt_or_super) {
        (false, false) => true,
        // Windows reports AltGr, which types letters such as ł, as Ctrl and Alt together.
        (true, true) => cfg!(windows),
        _ => false,
    };
    // A key that opens a text field is not typed into it.
    let is_typed = types_text && stroke != Stroke::Up && app.wants_text();
    let shortcut = app.chord(key, stroke, modifiers);
    if is_typed && let KeyCode::Char(character) = event.code {
        app.text(character.encode_utf8(&mut [0; 4]));
    }
    shortcut
}

fn mouse_event(event: event::MouseEvent) -> MouseEvent {
    let place = (event.column.into(), event.row.into());
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => MouseEvent::LeftDown(place, 0),
        MouseEventKind::Down(MouseButton::Right) => MouseEvent::RightDown(place, 0),
        MouseEventKind::Drag(_) => MouseEvent::Moved(place),
        MouseEventKind::ScrollDown => MouseEvent::Wheel(1),
        MouseEventKind::ScrollUp => MouseEvent::Wheel(-1),
        // Only cells can be clicked here, so all else just ends a drag.
        _ => MouseEvent::Gone,
    }
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => Key::of_character(character),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => Key::LeftShift,
        KeyCode::Modifier(ModifierKeyCode::RightShift) => Key::RightShift,
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => Key::LeftCtrl,
        KeyCode::Modifier(ModifierKeyCode::RightControl) => Key::RightCtrl,
        _ => return None,
    })
}
