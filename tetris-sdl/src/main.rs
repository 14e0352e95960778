//! Falling blocks in a window.

mod clipboard;
mod events;
mod frames;
mod running;
mod window;
mod x11;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Context, Error, Result};
use clap::Parser;
use tetris_app::{App, Frontend, Start};
use tetris_desktop::options::{self, DataOptions, PlayOptions};
use tetris_desktop::{exit, signals};
use tetris_sdl::{Layout, Pads, Shell, Speaker};

use running::with_shell;

/// Falling blocks in a window. With no options it opens the title menu, and with any game option
/// that game.
#[derive(Parser)]
#[command(name = "tetris-sdl", version)]
#[command(
    after_help = "Keys: arrows and Space play; Up or X, Z and A turn; C holds; P pauses; S restarts; Q quits;\nM mutes; F11 is full screen."
)]
struct Arguments {
    /// Watch a replay, or a .ttr or .ttrm file of TETR.IO's
    #[arg(long, value_name = "FILE", conflicts_with_all = ["GameOptions", "versus", "strength", "tbp", "drill"])]
    replay: Option<PathBuf>,
    /// Print the notice of the font that is built in
    #[arg(long)]
    font_notice: bool,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    data: DataOptions,
}

fn main() -> ExitCode {
    let arguments = Arguments::try_parse()
        .and_then(|arguments| arguments.play.game.mode().map(|_| arguments))
        .unwrap_or_else(|error| options::exit_with(&error));
    exit::status(open(&arguments))
}

fn open(arguments: &Arguments) -> Result<()> {
    signals::survive_file_size_limit()?;
    if arguments.font_notice {
        return match io::stdout().write_all(include_bytes!("../FONT-LICENSE")) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot print the notice"),
        };
    }
    let store = arguments.data.store()?;
    let mut app = match &arguments.replay {
        Some(replay) => {
            App::new(Frontend::Window, store.clone(), Start::Replay(replay.clone()), None)?
        }
        None => arguments.play.open(Frontend::Window, store.clone())?,
    };
    // SDL leaves alone the signals that already have a handler.
    signals::watch(|| frames::ENDING.store(true, Ordering::SeqCst))?;
    let last_size = app.report(store.window_size().context("the window has its usual size"));
    window::set_hints();
    let sdl = sdl2::init().map_err(Error::msg)?;
    let mut canvas = window::open(&sdl, last_size.flatten())
        .context("cannot open a window; tetris-cli plays in the terminal")?;

    running::start(Shell::new(app, 0));
    // The display has failed, so the exit status is 1 whether or not the game is saved.
    x11::on_failure(canvas.window().subsystem(), || _ = exit::status(running::shut_down()));
    let pads = sdl.game_controller().map_err(Error::msg).context("playing without gamepads");
    let layout = Layout::current();
    with_shell(|shell| {
        shell.pads = shell.report(pads).map(Pads::new);
        shell.speaker = Some(Speaker::new(&sdl));
        shell.keep_sound();
        shell.set_layout(&layout);
    });
    let first_size = window::own_size(canvas.window());
    let mut size = first_size;
    let result = frames::run(&sdl, &mut canvas, &mut size);
    // A file that could not be read is replaced, so that the player hears of it once.
    if let Some(size) = size.filter(|_| size != first_size || last_size.is_none()) {
        with_shell(|shell| shell.report(store.write_window_size(size)));
    }
    let saved = running::shut_down();
    result.and(saved)
}
