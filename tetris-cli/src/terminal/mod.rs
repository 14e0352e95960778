//! The game in a terminal: the loop that feeds the app and draws its view.

mod board;
mod draw;
mod input;
mod modes;
mod panel;
mod theme;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use tetris_app::{App, Frontend};

use input::Message;
use modes::Modes;
use theme::Theme;

const FRAME: Duration = Duration::from_millis(16);
const IDLE: Duration = Duration::from_millis(250);

pub fn play(open: impl FnOnce(Frontend) -> Result<App>) -> Result<()> {
    let usable = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    ensure!(
        usable,
        "the game needs a terminal; to play a script without one, see `tetris-cli run --help`"
    );
    let mut app = open(Frontend::Terminal)?;
    let result = run(&mut app);
    // Whatever ended the loop, the game is saved, and its errors outlive the screen.
    for error in app.shut_down() {
        _ = writeln!(io::stderr(), "warning: {error}");
    }
    result
}

fn run(app: &mut App) -> Result<()> {
    let (sender, messages) = std::sync::mpsc::channel();
    input::watch_signals(sender.clone())?;
    let mut modes = Modes::enter()?;
    input::watch_terminal(sender);
    // Dropping it would print, and so panic, if the terminal has gone. `modes` restores the cursor.
    let mut terminal =
        std::mem::ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
    let theme = Theme::from_environment();

    let mut now = Instant::now();
    let mut advance_to = |app: &mut App, time: Instant| {
        app.advance(time.saturating_duration_since(now));
        now = now.max(time);
    };
    while !app.is_done() {
        let mut fits = true;
        terminal.draw(|frame| fits = draw::view(frame.buffer_mut(), &app.view(), theme))?;
        if !fits {
            app.pause();
        }
        // The text game has no sound or animation.
        app.take_events();
        modes.set_typing(app.wants_text())?;

        let first = messages.recv_timeout(if app.is_running() { FRAME } else { IDLE });
        for message in first.into_iter().chain(messages.try_iter().take(1000)) {
            let Message::Event(time, event) = message else { return Ok(()) };
            advance_to(app, time);
            input::apply(app, event, modes.key_releases);
            if app.is_done() {
                break;
            }
        }
        advance_to(app, Instant::now());
    }
    Ok(())
}
