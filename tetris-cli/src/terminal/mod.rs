//! The game in a terminal: the loop that feeds the app and draws its view.

#[cfg(windows)]
mod console;
mod draw;
#[cfg(not(windows))]
mod escapes;
mod input;
mod job_control;
mod messages;
mod modes;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crossterm::clipboard::CopyToClipboard;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use tetris_app::keyboard::Shortcut;
use tetris_app::paint::Mouse;
use tetris_app::{App, Frontend, Request};

use draw::Theme;
use messages::{Message, Messages};
use modes::Modes;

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
    tetris_desktop::exit::shut_down(&mut app)?;
    // Drawing fails once the terminal is closed, and closing it is an ordinary way to quit.
    if io::stdout().is_terminal() { result } else { Ok(()) }
}

fn run(app: &mut App) -> Result<()> {
    let messages = Messages::new()?;
    let modes = Modes::enter(|| messages.read_terminal())?;
    // Dropping it would print, and so panic, if the terminal has gone. `modes` restores the cursor.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
    let theme = Theme::from_environment();

    let mut mouse = Mouse::default();
    let mut now = Instant::now();
    let mut advance_to = |app: &mut App, time: Instant, is_release: bool| {
        let elapsed = time.saturating_duration_since(now);
        app.advance(if is_release { App::time_before_late_input(elapsed) } else { elapsed });
        now = now.max(time);
    };
    // Set when the process is continued, until it is in the foreground and has the terminal again.
    let mut wants_terminal = false;
    while !app.is_done() {
        if wants_terminal && !job_control::is_in_background() {
            wants_terminal = false;
            modes.enter_again()?;
            // With both of its buffers empty, ratatui draws the next frame whole.
            terminal.swap_buffers();
        }
        if modes.are_entered() && !wants_terminal {
            let (view, mut fits) = (app.view(), true);
            let area =
                terminal.draw(|frame| fits = draw::view(frame.buffer_mut(), &view, theme))?.area;
            let targets = draw::targets(&view, (area.width.into(), area.height.into()));
            modes.set_mouse(targets.is_some())?;
            mouse.set_targets(targets.unwrap_or_default(), (area.width.into(), area.height.into()));
            if let Some(Request::Copy(text)) = app.take_request() {
                let copied =
                    crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
                app.report(copied.context("the fumen was not copied"));
            }
            if !fits {
                app.pause();
            }
            // A key that is down while the mode changes may never report its release.
            if modes.set_keys(app.wants_text(), input::shift_types(app))? {
                app.forget_keys();
            }
        }
        // The text game has no sound or animation.
        app.take_events();

        let mut arrived = messages.wait(if app.is_running() { FRAME } else { IDLE }).peekable();
        // `kill` continues a stopped job too, so a signal to end has had its chance to arrive first.
        if arrived.peek().is_none() && wants_terminal && job_control::is_in_background() {
            job_control::wait_for_terminal();
        }
        for message in arrived {
            match message {
                Message::End => return Ok(()),
                // Keys that follow Ctrl-Z must not set the game going unseen.
                Message::Event(..) if !modes.are_entered() => {}
                Message::Event(time, event) => {
                    // A release that came while the process was stopped is stamped when it is read.
                    advance_to(app, time, event.is_key_release());
                    match input::apply(app, &mut mouse, event, modes.ask_for_releases()) {
                        Some(Shortcut::Interrupt) => app.request_close(),
                        Some(Shortcut::Suspend) => {
                            app.lose_keys();
                            modes.leave();
                            wants_terminal = !job_control::suspend_job();
                        }
                        // The terminal has its own key for pasting, and sends the text as an event.
                        Some(Shortcut::Paste) | None => {}
                    }
                }
                Message::Job(job_control::Signal::Suspend) => {
                    app.lose_keys();
                    modes.leave();
                    job_control::stop();
                }
                Message::Job(job_control::Signal::Continued) => {
                    app.lose_keys();
                    wants_terminal = true;
                }
            }
            if app.is_done() {
                break;
            }
        }
        advance_to(app, Instant::now(), false);
    }
    Ok(())
}
