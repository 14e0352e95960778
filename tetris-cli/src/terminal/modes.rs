//! Puts the terminal into the game's modes, and takes it out again however the game ends.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, EnableBracketedPaste, EnableFocusChange,
    KeyboardEnhancementFlags as Flags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

// The panic hook needs these too.
static ENTERED: AtomicBool = AtomicBool::new(false);
static FLAGS_PUSHED: AtomicBool = AtomicBool::new(false);

pub struct Modes {
    pub key_releases: bool,
    kitty: bool,
}

impl Modes {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        ENTERED.store(true, Ordering::SeqCst);
        let kitty = terminal::supports_keyboard_enhancement().unwrap_or(false);
        let mut modes = Self { key_releases: kitty || cfg!(windows), kitty };
        execute!(stdout(), EnterAlternateScreen, cursor::Hide, EnableFocusChange)?;
        // Older Windows consoles lack this, and can do without.
        _ = execute!(stdout(), EnableBracketedPaste);
        modes.set_typing(false).map(|()| modes)
    }

    /// Releases need every key as a code, but a name needs plain text, with its capitals and accents.
    pub fn set_typing(&mut self, typing: bool) -> io::Result<()> {
        let wanted = self.kitty && !typing;
        let flags = Flags::DISAMBIGUATE_ESCAPE_CODES
            | Flags::REPORT_EVENT_TYPES
            | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        match (FLAGS_PUSHED.swap(wanted, Ordering::SeqCst), wanted) {
            (false, true) => execute!(stdout(), PushKeyboardEnhancementFlags(flags)),
            (true, false) => execute!(stdout(), PopKeyboardEnhancementFlags),
            _ => Ok(()),
        }
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried even if the one before failed.
fn restore() {
    if FLAGS_PUSHED.swap(false, Ordering::SeqCst) {
        _ = execute!(stdout(), PopKeyboardEnhancementFlags);
    }
    if ENTERED.swap(false, Ordering::SeqCst) {
        _ = execute!(stdout(), DisableBracketedPaste);
        let plain = style::SetAttribute(style::Attribute::Reset);
        _ = execute!(stdout(), DisableFocusChange, plain, cursor::Show, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// Runs itself again in a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        if std::env::var_os("PANIC_IN_TERMINAL").is_some() {
            let _modes = super::Modes::enter().unwrap();
            panic!("on purpose");
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores", "--nocapture"]);
        command.env("PANIC_IN_TERMINAL", "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        _ = pair.master.try_clone_reader().unwrap().read_to_string(&mut output);
        assert!(!child.wait().unwrap().success());
        let (before, _) = output.split_once("on purpose").unwrap();
        assert!(
            before.contains("\x1b[?1049h") && before.contains("\x1b[?25h\x1b[?1049l"),
            "{output:?}"
        );
    }
}
