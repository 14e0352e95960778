//! The loop that reads input, lets time pass and draws.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use sdl2::Sdl;
use sdl2::event::Event;
use sdl2::keyboard::Keycode;
use sdl2::render::WindowCanvas;
use sdl2::sys::SDL_EventType::SDL_KEYMAPCHANGED;
use sdl2::sys::SDL_RendererFlags::SDL_RENDERER_PRESENTVSYNC;
use sdl2::video::WindowContext;
use tetris_app::Request;
use tetris_app::store::window::WindowSize;
use tetris_app::view::Pointer;
use tetris_sdl::{Layout, Renderer, Shell};

use crate::running::with_shell;
use crate::{clipboard, events, window};

/// With vsync, drawing starts this long before the next refresh.
const DRAWING_TIME: Duration = Duration::from_millis(5);
/// How often input is read, and so how exact its timestamps are: in motion, at rest, when nothing
/// has been drawn for `STILL_AFTER`, and out of sight.
const BUSY_NAP: Duration = Duration::from_millis(1);
const IDLE_NAP: Duration = Duration::from_millis(20);
const STILL_NAP: Duration = Duration::from_millis(50);
const HIDDEN_NAP: Duration = Duration::from_millis(100);
const STILL_AFTER: Duration = Duration::from_secs(2);

/// Whether the system has asked the program to end.
pub static ENDING: AtomicBool = AtomicBool::new(false);

/// Runs until the program is to end. `size` follows the window's own size.
pub fn run(sdl: &Sdl, canvas: &mut WindowCanvas, size: &mut Option<WindowSize>) -> Result<()> {
    let (mut pump, timer) =
        (sdl.event_pump().map_err(Error::msg)?, sdl.timer().map_err(Error::msg)?);
    let (textures, video) = (canvas.texture_creator(), canvas.window().subsystem().clone());
    let (mut renderer, mouse) = (Renderer::new(&textures, None), sdl.mouse());
    let text_input = video.text_input();
    let vsync = canvas.info().flags & SDL_RENDERER_PRESENTVSYNC as u32 != 0;
    // The first frame is slow, and the game's time starts after it.
    show(&mut renderer, canvas)?;
    with_shell(|shell| shell.start_at(timer.ticks()));

    let mut next_frame = Instant::now();
    while !with_shell(|shell| shell.app.is_done()) && !ENDING.load(Ordering::SeqCst) {
        // Time passes only up to a moment whose input has all been read.
        let now = timer.ticks();
        while let Some(event) = events::poll(&mut pump) {
            handle(&event, &mut renderer, canvas);
        }
        *size = window::own_size(canvas.window()).or(*size);
        let (wants_text, needs_drawing, is_running) = with_shell(|shell| {
            shell.advance_to(now);
            shell.keep_sound();
            (shell.app.wants_text(), shell.needs_drawing(), shell.app.is_running())
        });
        // While text input is on, an input method may take the game's keys.
        match (wants_text, text_input.is_active()) {
            (true, false) => text_input.start(),
            (false, true) => text_input.stop(),
            _ => {}
        }
        // The screensaver sees neither a gamepad nor someone who watches a replay.
        match (is_running, video.is_screen_saver_enabled()) {
            (true, true) => video.disable_screen_saver(),
            (false, false) => video.enable_screen_saver(),
            _ => {}
        }
        if window::is_hidden(canvas.window()) {
            std::thread::sleep(HIDDEN_NAP);
            continue;
        }
        let started = Instant::now();
        if !needs_drawing || started < next_frame {
            let rest = if started < next_frame + STILL_AFTER { IDLE_NAP } else { STILL_NAP };
            std::thread::sleep(if needs_drawing || is_running { BUSY_NAP } else { rest });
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

fn handle(event: &Event, renderer: &mut Renderer<'_, WindowContext>, canvas: &mut WindowCanvas) {
    match *event {
        Event::KeyDown { keycode: Some(Keycode::F11), repeat: false, .. } => {
            let switched = window::toggle_full_screen(canvas.window_mut());
            with_shell(|shell| shell.report(switched));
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
    with_shell(|shell| shell.handle_polled(event));
    if with_shell(|shell| shell.wants_clipboard) {
        let text = clipboard::text(canvas.window().subsystem());
        with_shell(|shell| shell.paste(&text));
    }
    if let Some(Request::Copy(text)) = with_shell(|shell| shell.app.take_request()) {
        let copied = canvas.window().subsystem().clipboard().set_clipboard_text(&text);
        let copied = copied.map_err(|error| anyhow::anyhow!("the fumen was not copied: {error}"));
        with_shell(|shell| shell.report(copied));
    }
}

fn show(renderer: &mut Renderer<'_, WindowContext>, canvas: &mut WindowCanvas) -> Result<()> {
    let targets = renderer.draw(canvas, with_shell(Shell::picture))?;
    canvas.present();
    if with_shell(|shell| shell.app.wants_text()) {
        let row = with_shell(|shell| shell.app.view().panel?.selected);
        window::set_text_place(canvas, row.and_then(|row| targets.place_of(Pointer::Row(row))));
    }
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
