//! Falling blocks in a window.

mod clipboard;
mod running;
mod x11;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail};
use clap::Parser;
use sdl2::event::Event;
use sdl2::keyboard::Keycode;
use sdl2::render::WindowCanvas;
use sdl2::sys::SDL_EventType::SDL_KEYMAPCHANGED;
use sdl2::sys::SDL_RendererFlags::SDL_RENDERER_PRESENTVSYNC;
use sdl2::video::{FullscreenType, WindowContext};
use sdl2::{Sdl, VideoSubsystem};
use tetris_app::{App, Frontend, Start};
use tetris_desktop::options::{self, DataOptions, PlayOptions};
use tetris_desktop::{exit, signals};

use tetris_sdl::{Layout, Pads, Renderer, Shell, Speaker};

use running::with_shell;

/// With vsync, drawing starts this long before the next refresh.
const DRAWING_TIME: Duration = Duration::from_millis(5);
/// How often input is read, and so how exact its timestamps are: in motion, and at rest.
const BUSY_NAP: Duration = Duration::from_millis(1);
const IDLE_NAP: Duration = Duration::from_millis(20);

/// Whether the system has asked the program to end.
static ENDING: AtomicBool = AtomicBool::new(false);

/// Falling blocks in a window. With no options it opens the title menu, and with any game option
/// that game.
#[derive(Parser)]
#[command(name = "tetris-sdl", version)]
#[command(
    after_help = "Keys: arrows and Space play; Up or X, Z and A turn; C holds; P pauses; S restarts; Q quits;\nM mutes; F11 is full screen."
)]
struct Arguments {
    /// Watch a replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["GameOptions", "versus", "strength", "tbp"])]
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
    let app = match &arguments.replay {
        Some(replay) => App::new(
            Frontend::Window,
            arguments.data.store()?,
            Start::Replay(replay.clone()),
            None,
        )?,
        None => arguments.play.open(Frontend::Window, arguments.data.store()?)?,
    };
    // SDL leaves alone the signals that already have a handler.
    signals::watch(|| ENDING.store(true, Ordering::SeqCst))?;
    sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    let sdl = sdl2::init().map_err(Error::msg)?;
    let mut canvas =
        open_window(&sdl).context("cannot open a window; tetris-cli plays in the terminal")?;

    running::start(Shell::new(app, 0));
    // The display has failed, so the exit status is 1 whether or not the game is saved.
    x11::on_failure(canvas.window().subsystem(), || _ = exit::status(running::shut_down()));
    let speaker = Speaker::open(&sdl).context("playing without sound");
    let pads = sdl.game_controller().map_err(Error::msg).context("playing without gamepads");
    let layout = Layout::current();
    with_shell(|shell| {
        shell.pads = shell.report(pads).map(Pads::new);
        // A player who has turned sound off does not miss it.
        if speaker.is_ok() || !shell.app.settings().window.muted {
            shell.speaker = shell.report(speaker);
        }
        shell.set_layout(&layout);
    });
    let result = run(&sdl, &mut canvas);
    let saved = running::shut_down();
    result.and(saved)
}

fn open_window(sdl: &Sdl) -> Result<WindowCanvas> {
    let video = sdl.video().map_err(Error::msg).context("there is no display")?;
    // With no display SDL falls back to a driver that shows nothing.
    let unseen = matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev");
    if unseen && std::env::var_os("SDL_VIDEODRIVER").is_none() {
        bail!("there is no display");
    }
    let window = || -> Result<_> {
        let (width, height) = first_size(&video);
        let mut window = video
            .window("Tetris", width, height)
            .position_centered()
            .resizable()
            .allow_highdpi()
            .build()?;
        window.set_minimum_size(400, 300)?;
        Ok(window.into_canvas())
    };
    window()?.present_vsync().build().or_else(|_| Ok(window()?.software().build()?))
}

/// 3:2, in three quarters of the screen's height.
fn first_size(video: &VideoSubsystem) -> (u32, u32) {
    let (width, height) =
        video.display_usable_bounds(0).map_or((1280, 960), |bounds| bounds.size());
    let height = (height * 3 / 4).max(height.min(720)).max(300);
    ((height * 3 / 2).min(width.max(400)), height)
}

fn run(sdl: &Sdl, canvas: &mut WindowCanvas) -> Result<()> {
    let (mut events, timer) =
        (sdl.event_pump().map_err(Error::msg)?, sdl.timer().map_err(Error::msg)?);
    let (textures, text_input) =
        (canvas.texture_creator(), canvas.window().subsystem().text_input());
    let (mut renderer, mouse) = (Renderer::new(&textures, None), sdl.mouse());
    let vsync = canvas.info().flags & SDL_RENDERER_PRESENTVSYNC as u32 != 0;
    // The first frame is slow, and the game's time starts after it.
    show(&mut renderer, canvas)?;
    with_shell(|shell| shell.start_at(timer.ticks()));

    let mut next_frame = Instant::now();
    while !with_shell(|shell| shell.app.is_done()) && !ENDING.load(Ordering::SeqCst) {
        for event in events.poll_iter() {
            match event {
                Event::KeyDown { keycode: Some(Keycode::F11), repeat: false, .. } => {
                    toggle_full_screen(canvas)
                }
                Event::RenderTargetsReset { .. } | Event::RenderDeviceReset { .. } => {
                    renderer.forget_textures()
                }
                Event::Unknown { type_, .. } if type_ == SDL_KEYMAPCHANGED as u32 => {
                    let layout = Layout::current();
                    with_shell(|shell| shell.set_layout(&layout));
                }
                _ => {}
            }
            with_shell(|shell| shell.handle(&event));
            if with_shell(|shell| shell.wants_clipboard) {
                let text = clipboard::text(canvas.window().subsystem());
                with_shell(|shell| shell.paste(&text));
            }
        }
        let (wants_text, needs_drawing, is_running) = with_shell(|shell| {
            shell.advance_to(timer.ticks());
            (shell.app.wants_text(), shell.needs_drawing(), shell.app.is_running())
        });
        // While text input is on, an input method may take the game's keys.
        match (wants_text, text_input.is_active()) {
            (true, false) => text_input.start(),
            (false, true) => text_input.stop(),
            _ => {}
        }
        let started = Instant::now();
        if !needs_drawing || started < next_frame {
            std::thread::sleep(if needs_drawing || is_running { BUSY_NAP } else { IDLE_NAP });
            continue;
        }
        show(&mut renderer, canvas)?;
        let has_cursor = !with_shell(|shell| shell.app.is_in_play());
        if has_cursor != mouse.is_cursor_showing() {
            mouse.show_cursor(has_cursor);
        }
        let period = refresh_period(canvas);
        // A renderer may claim vsync and not wait, so frames are also kept about one refresh apart here.
        next_frame = match vsync {
            true => {
                (Instant::now() + period.saturating_sub(DRAWING_TIME)).max(started + period * 3 / 4)
            }
            false => (next_frame + period).max(started),
        };
    }
    Ok(())
}

fn show(renderer: &mut Renderer<'_, WindowContext>, canvas: &mut WindowCanvas) -> Result<()> {
    let targets = renderer.draw(canvas, with_shell(Shell::picture))?;
    canvas.present();
    let size = canvas.window().size();
    with_shell(|shell| shell.set_targets(targets, size));
    Ok(())
}

fn refresh_period(canvas: &WindowCanvas) -> Duration {
    let window = canvas.window();
    let mode =
        window.display_index().and_then(|display| window.subsystem().current_display_mode(display));
    Duration::from_secs(1)
        / mode.ok().map(|mode| mode.refresh_rate).filter(|&rate| rate > 0).unwrap_or(60) as u32
}

fn toggle_full_screen(canvas: &mut WindowCanvas) {
    let is_full = canvas.window().fullscreen_state() != FullscreenType::Off;
    let wanted = if is_full { FullscreenType::Off } else { FullscreenType::Desktop };
    let result = canvas.window_mut().set_fullscreen(wanted).map_err(Error::msg);
    with_shell(|shell| shell.report(result.context("cannot switch full screen")));
}
