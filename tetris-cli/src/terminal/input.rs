//! Keys and signals, each stamped with its time as it arrives.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Instant;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode,
};
use tetris_app::App;
use tetris_app::keys::{Key, Stroke};

pub enum Message {
    Event(Instant, Event),
    /// Ctrl-C, a signal to end, or a terminal that has gone.
    Stop,
}

pub fn watch_terminal(sender: Sender<Message>) {
    let events = sender.clone();
    let reader = thread::spawn(move || {
        while let Ok(event) = event::read() {
            let control_c = |key: KeyEvent| {
                key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
            };
            if event.as_key_press_event().is_some_and(control_c)
                || events.send(Message::Event(Instant::now(), event)).is_err()
            {
                break;
            }
        }
    });
    // However the reader ends, even by a panic, the game must not go on without keys.
    thread::spawn(move || {
        _ = reader.join();
        _ = sender.send(Message::Stop);
    });
}

#[cfg(unix)]
pub fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT])?;
    thread::spawn(move || signals.forever().for_each(|_| _ = sender.send(Message::Stop)));
    Ok(())
}

#[cfg(not(unix))]
pub fn watch_signals(_sender: Sender<Message>) -> io::Result<()> {
    Ok(())
}

pub fn apply(app: &mut App, event: Event, key_releases: bool) {
    match event {
        Event::Key(event) => apply_key(app, event, key_releases),
        Event::Paste(text) => app.text(&text),
        // Without releases no key is ever held, so none can be left down.
        Event::FocusLost if key_releases => app.lose_keys(),
        _ => {}
    }
}

fn apply_key(app: &mut App, event: KeyEvent, key_releases: bool) {
    let stroke = match event.kind {
        KeyEventKind::Release => Stroke::Up,
        KeyEventKind::Repeat => Stroke::Repeat,
        KeyEventKind::Press if key_releases => Stroke::Down,
        KeyEventKind::Press => Stroke::Tap,
    };
    // Without releases, Ctrl or Alt with a letter is a shortcut or a stray sequence.
    let chord = event.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
    match event.code {
        KeyCode::Char(_) if chord && !key_releases => {}
        KeyCode::Char(character) if stroke != Stroke::Up && app.wants_text() => {
            app.text(character.encode_utf8(&mut [0; 4]))
        }
        code => key(code).into_iter().for_each(|key| app.key(key, stroke)),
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
        KeyCode::Tab => Key::Tab,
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
