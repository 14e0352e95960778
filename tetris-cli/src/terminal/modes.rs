//! Puts the terminal into the game's modes, and takes it out again however the game ends.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags as Flags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

use super::job_control;

// The panic hook needs these too.
static ENTERED: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);
static PUSHED_FLAGS: AtomicU8 = AtomicU8::new(0);

pub struct Modes {
    kitty: bool,
}

impl Modes {
    /// `knows_kitty` asks the terminal about the kitty keyboard protocol, which needs raw mode.
    pub fn enter(knows_kitty: impl FnOnce() -> bool) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        let modes = Self { kitty: knows_kitty() };
        enter_screen()?;
        modes.set_keys(false, true).map(|_| modes)
    }

    /// Gives the terminal back as it was found.
    pub fn leave(&self) {
        restore();
    }

    /// Sets every mode afresh, whatever another program has done to the terminal.
    pub fn enter_again(&self) -> io::Result<()> {
        restore();
        // crossterm does not set raw mode while it believes that it is still set.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        enter_screen()?;
        self.set_keys(false, true).map(drop)
    }

    pub fn are_entered(&self) -> bool {
        ENTERED.load(Ordering::SeqCst)
    }

    /// The terminal cannot select text while the game has the mouse, so only the editor takes it.
    pub fn set_mouse(&self, is_wanted: bool) -> io::Result<()> {
        match (HAS_MOUSE.swap(is_wanted, Ordering::SeqCst), is_wanted) {
            (false, true) => execute!(stdout(), EnableMouseCapture),
            (true, false) => execute!(stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Windows reports key releases without being asked.
    pub fn ask_for_releases(&self) -> bool {
        cfg!(windows) || PUSHED_FLAGS.load(Ordering::SeqCst) != 0
    }

    /// Releases need every key as a code, but a name needs plain text, with its capitals and accents.
    /// If `shift_types`, a key comes as what it types with Shift. Returns whether the mode changed.
    pub fn set_keys(&self, typing: bool, shift_types: bool) -> io::Result<bool> {
        #[cfg(windows)]
        super::console::set_keys(typing, shift_types);
        let mut flags = Flags::empty();
        if self.kitty && !typing {
            flags = Flags::DISAMBIGUATE_ESCAPE_CODES
                | Flags::REPORT_EVENT_TYPES
                | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            flags.set(Flags::REPORT_ALTERNATE_KEYS, shift_types);
        }
        match PUSHED_FLAGS.swap(flags.bits(), Ordering::SeqCst) {
            before if before == flags.bits() => return Ok(false),
            0 => {}
            _ => execute!(stdout(), PopKeyboardEnhancementFlags)?,
        }
        if !flags.is_empty() {
            execute!(stdout(), PushKeyboardEnhancementFlags(flags))?;
        }
        Ok(true)
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn enter_screen() -> io::Result<()> {
    ENTERED.store(true, Ordering::SeqCst);
    execute!(
        stdout(),
        EnterAlternateScreen,
        Clear(ClearType::All),
        cursor::Hide,
        EnableFocusChange
    )?;
    // On Windows crossterm does not read the brackets.
    if !cfg!(windows) {
        execute!(stdout(), EnableBracketedPaste)?;
    }
    Ok(())
}

/// Each step is tried even if the one before failed. A failure means that the terminal has gone.
fn restore() {
    if HAS_MOUSE.swap(false, Ordering::SeqCst) {
        _ = execute!(stdout(), DisableMouseCapture);
    }
    if PUSHED_FLAGS.swap(0, Ordering::SeqCst) != 0 {
        _ = execute!(stdout(), PopKeyboardEnhancementFlags);
    }
    if ENTERED.swap(false, Ordering::SeqCst) {
        _ = execute!(stdout(), DisableBracketedPaste);
        let plain = style::SetAttribute(style::Attribute::Reset);
        _ = execute!(stdout(), DisableFocusChange, plain, cursor::Show, LeaveAlternateScreen);
        if !job_control::is_in_background() {
            _ = terminal::disable_raw_mode();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// Runs itself again in a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        if std::env::var_os("PANIC_IN_TERMINAL").is_some() {
            let _modes = super::Modes::enter(|| false).unwrap();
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
