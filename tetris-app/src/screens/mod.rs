//! The screens, and the [`App`] that moves between them.

mod commands;
mod context;
mod files;
mod game;
mod game_over;
mod leaderboard;
mod play_keys;
mod settings;
mod title;
mod viewer;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use tetris_core::{Event, Player};

use crate::keys::{Key, PadButton, Stroke};
use crate::opponent::Opponent;
use crate::options::PlayOptions;
use crate::settings::{Control, Settings};
use crate::store::Store;
use crate::view::{Panel, View};
use commands::{Choice, Command, choice, letter, pad};
use context::Context;

/// Which kind of frontend an [`App`] serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    Terminal { key_releases: bool },
    Window,
}

/// A gap this long between calls is a stall: the game pauses instead of catching up.
const STALL: Duration = Duration::from_secs(1);

/// One screen. They stack: closing one shows the one that opened it.
trait Screen {
    /// The keys that it takes as commands now.
    fn choices(&self, context: &Context) -> Vec<Choice>;

    fn command(&mut self, context: &mut Context, command: Command) -> Next;

    /// Everything but the notice, and the hints that follow from its choices.
    fn view(&self, context: &Context) -> View<'_>;

    /// Sees each key first, and returns true to keep it from becoming a command.
    fn key(&mut self, _context: &mut Context, _key: Key, _stroke: Stroke) -> bool {
        false
    }

    /// The text being typed, if any is.
    fn typing(&mut self) -> Option<&mut game_over::NameField> {
        None
    }

    /// Whether time changes what it shows.
    fn is_running(&self) -> bool {
        false
    }

    fn advance(&mut self, _context: &mut Context, _elapsed: Duration) {}

    /// The player has looked away.
    fn pause(&mut self) {}

    /// It is on top again.
    fn resume(&mut self, _context: &mut Context) {}

    /// Saves what quitting would lose. Returns what to tell the player, or an error.
    fn secure(&mut self, _context: &mut Context) -> Result<&'static str> {
        Ok("")
    }

    /// It is going for good.
    fn close(&mut self, _context: &mut Context) {}
}

enum Next {
    Stay,
    Open(Box<dyn Screen>),
    /// Closes all but the title screen, and then opens this.
    Replace(Box<dyn Screen>),
    Close,
    AskToQuit,
}

impl Next {
    /// Opens a screen, or shows why it could not be made.
    fn open(context: &mut Context, screen: Result<impl Screen + 'static>) -> Self {
        context.report(screen).map_or(Self::Stay, |screen| Self::Open(Box::new(screen)))
    }
}

/// The whole game but for drawing. Give it time and keys in the order that they happened.
pub struct App {
    context: Context,
    /// The title screen is always first.
    screens: Vec<Box<dyn Screen>>,
    /// What the question says, while the player is being asked whether to quit.
    question: Option<String>,
    done: bool,
}

impl App {
    /// Opens on the title screen, or in the game that the options describe.
    pub fn new(frontend: Frontend, store: Store, options: &PlayOptions) -> Result<Self> {
        let mut app = Self::at_title(frontend, store, options.tbp.clone());
        if *options != PlayOptions::default() {
            let play = options.game.play(options.opponent()?, app.context.settings.handling)?;
            let screen = game::GameScreen::new(&app.context, play, options.game.load.is_some())?;
            app.screens.push(Box::new(screen));
        }
        Ok(app)
    }

    /// Opens on a replay.
    pub fn watching(frontend: Frontend, store: Store, replay: &Path) -> Result<Self> {
        let mut app = Self::at_title(frontend, store, None);
        app.screens.push(Box::new(viewer::Viewer::open(replay)?));
        Ok(app)
    }

    fn at_title(frontend: Frontend, store: Store, tbp: Option<String>) -> Self {
        let (settings, errors, events) = (Settings::default(), Vec::new(), Vec::new());
        let mut context = Context {
            frontend,
            store,
            settings,
            tbp,
            using_pad: false,
            notice: None,
            errors,
            events,
        };
        let settings = context.store.create_settings().and_then(|()| context.store.settings());
        context.settings = context.report(settings).unwrap_or_default();
        let mut title = title::Title::new();
        title.resume(&mut context);
        Self { context, screens: vec![Box::new(title)], question: None, done: false }
    }

    /// Says whether the terminal reports key releases, once that is known.
    pub fn set_frontend(&mut self, frontend: Frontend) {
        self.context.frontend = frontend;
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// Lets real time pass. Returns whether the view may have changed.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        let (was_running, had_notice) = (self.is_running(), self.context.notice.is_some());
        let notice = self.context.notice.take();
        self.context.notice =
            notice.and_then(|(notice, left)| Some((notice, left.checked_sub(elapsed)?)));
        if elapsed >= STALL {
            self.pause();
        } else if was_running {
            let (screen, context) = self.top();
            screen.advance(context, elapsed);
        }
        was_running || had_notice != self.context.notice.is_some()
    }

    pub fn key(&mut self, key: Key, stroke: Stroke) {
        if stroke != Stroke::Up {
            self.context.using_pad = matches!(key, Key::Pad(..));
        }
        let asking = self.question.is_some();
        let (screen, context) = self.top();
        if (!asking && screen.key(context, key, stroke)) || stroke == Stroke::Up {
            return;
        }
        let typing = screen.typing().is_some();
        match commands::meaning(&self.choices(), key) {
            Some(
                command @ (Command::Move(_)
                | Command::Change(_)
                | Command::Step(_)
                | Command::Erase),
            ) => self.obey(command),
            _ if stroke == Stroke::Repeat => {}
            Some(command) => self.obey(command),
            None if !typing => self.mute_if_asked(key),
            None => {}
        }
    }

    /// Whether [`App::text`] is wanted now.
    pub fn wants_text(&mut self) -> bool {
        self.question.is_none() && self.top().0.typing().is_some()
    }

    /// Characters that were typed or pasted.
    pub fn text(&mut self, text: &str) {
        if self.question.is_none()
            && let Some(field) = self.top().0.typing()
        {
            field.type_in(text);
        }
    }

    /// Releases every button and pauses: for lost focus, a lost pad, or no room to draw.
    pub fn pause(&mut self) {
        self.top().0.pause();
    }

    /// The window's close button. It quits, unless the game cannot be saved; then it asks first.
    pub fn request_close(&mut self) {
        self.done = self.question.is_some() || self.ask_to_quit();
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    /// Whether a game or a replay is in motion.
    pub fn is_running(&self) -> bool {
        self.question.is_none() && self.top_screen().is_running()
    }

    /// The games' events since the last call, for sound and animation.
    pub fn take_events(&mut self) -> Vec<(Player, Event)> {
        std::mem::take(&mut self.context.events)
    }

    pub fn view(&self) -> View<'_> {
        let mut view = self.top_screen().view(&self.context);
        if let Some(question) = &self.question {
            view = View {
                boards: view.boards,
                panel: Some(Panel::new("Quit?", question)),
                ..View::default()
            };
        }
        view.hints.extend(commands::hints(&self.choices(), self.context.using_pad));
        view.notice = self.context.notice.as_ref().map(|(notice, _)| notice);
        view
    }

    /// Saves and records any game under way. Returns every error that was shown, to print.
    pub fn shut_down(mut self) -> Vec<String> {
        self.close_down_to(0);
        self.context.errors
    }

    fn top(&mut self) -> (&mut dyn Screen, &mut Context) {
        (self.screens.last_mut().expect("the title screen stays").as_mut(), &mut self.context)
    }

    fn top_screen(&self) -> &dyn Screen {
        self.screens.last().expect("the title screen stays").as_ref()
    }

    fn choices(&self) -> Vec<Choice> {
        match self.question {
            Some(_) => vec![
                choice("Yes, quit", Command::Accept, [letter('y'), pad(PadButton::A)]),
                choice("No, go back", Command::Back, [letter('n'), Key::Esc, pad(PadButton::B)]),
            ],
            None => self.top_screen().choices(&self.context),
        }
    }

    fn obey(&mut self, command: Command) {
        if self.question.take().is_some() {
            self.done = command == Command::Accept;
            return;
        }
        let (screen, context) = self.top();
        match if command == Command::Quit {
            Next::AskToQuit
        } else {
            screen.command(context, command)
        } {
            Next::Stay => {}
            Next::Open(screen) => self.screens.push(screen),
            Next::Replace(screen) => {
                self.close_down_to(1);
                self.screens.push(screen);
            }
            Next::Close => {
                self.close_down_to(self.screens.len() - 1);
                let (screen, context) = self.top();
                screen.resume(context);
            }
            Next::AskToQuit => _ = self.ask_to_quit(),
        }
    }

    /// Saves first, so that the question can say whether anything would be lost. Returns whether all is safe.
    fn ask_to_quit(&mut self) -> bool {
        let said: Result<String> =
            self.screens.iter_mut().map(|screen| screen.secure(&mut self.context)).collect();
        let said = self
            .context
            .report(said)
            .map(|said| if said.is_empty() { "Nothing will be lost.".into() } else { said });
        let safe = said.is_some();
        self.question =
            Some(said.unwrap_or_else(|| "The game could not be saved, and would be lost.".into()));
        safe
    }

    fn close_down_to(&mut self, count: usize) {
        self.screens.drain(count..).rev().for_each(|mut screen| screen.close(&mut self.context));
    }

    fn mute_if_asked(&mut self, key: Key) {
        let context = &mut self.context;
        if context.frontend == Frontend::Window
            && context.settings.bindings.controls(key).any(|control| control == Control::Mute)
        {
            // It takes effect even if it cannot be stored.
            let muted = !context.settings.window.muted;
            context.say(if muted { "Sound off" } else { "Sound on" });
            context.change_setting(&["window", "muted"], muted);
            context.settings.window.muted = muted;
        }
    }
}

/// Two people need key releases, and a second set of keys that a terminal cannot hold at once.
fn check_opponent(frontend: Frontend, opponent: Option<Opponent>) -> Result<()> {
    ensure!(
        opponent != Some(Opponent::Human) || frontend == Frontend::Window,
        "two people can play only in the window, tetris-sdl"
    );
    Ok(())
}
