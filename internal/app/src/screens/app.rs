//! The stack of screens, and the questions that cover it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use tetris_core::{Event, Game, Player};

use super::commands::{self, Choice, Command};
use super::context::{Context, Frontend};
use super::open::open;
use super::screen::{Next, Question, Route, Screen};
use super::title::Title;
use crate::drills::DrillChoice;
use crate::keys::Key;
use crate::play::Recipe;
use crate::settings::Settings;
use crate::store::Store;
use crate::theme::Themes;
use crate::view::{Hint, Panel, View};

/// A gap this long between calls is a stall: the game pauses instead of catching up.
const STALL: Duration = Duration::from_secs(1);
/// Two frames. Input that is read later than this was waiting.
const LONGEST_GAP: Duration = Duration::from_millis(34);

/// Everything in the game except drawing. Give it elapsed time and keys in the order that they happened.
pub struct App {
    pub(super) context: Context,
    /// The title screen is always first.
    screens: Vec<Box<dyn Screen>>,
    question: Option<Question>,
    done: bool,
    /// Whether it was shut down with a game that could not be saved, and with no question asked.
    has_lost_game: bool,
}

/// What an [`App`] opens on.
pub enum Start {
    Title,
    Game(Box<Recipe>),
    Drill(Box<DrillChoice>),
    Save(PathBuf),
    Replay(PathBuf),
}

impl App {
    /// With `tbp`, the outside bot of that command plays in place of the built-in one.
    pub fn new(
        frontend: Frontend,
        store: Store,
        start: Start,
        tbp: Option<String>,
    ) -> Result<Self> {
        let context = Context::new(frontend, store, tbp);
        let screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::new(&context))];
        let mut app = Self { context, screens, question: None, done: false, has_lost_game: false };
        app.resume();
        match start {
            Start::Title => {}
            Start::Game(recipe) => {
                let route = Route::new_game(app.context.start(&recipe)?);
                app.open(route)?;
            }
            Start::Drill(choice) => app.open(Route::Drill(choice))?,
            Start::Save(path) => app.open(Route::SavedGame(path))?,
            Start::Replay(path) => app.open(Route::ReplayFile(path))?,
        }
        Ok(app)
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    pub fn themes(&self) -> &Themes {
        &self.context.themes
    }

    /// The first player's game, while its pieces are falling.
    pub fn game_in_play(&self) -> Option<&Game> {
        self.top().game_in_play().filter(|_| self.question.is_none())
    }

    /// Says what is printed on the keys whose names do not say it, for the hints.
    pub fn set_key_labels(&mut self, labels: HashMap<Key, String>) {
        self.context.key_labels = labels;
    }

    /// Takes each new game's seed from `seeds`, not at random, so that a test can be repeated.
    pub fn set_seeds(&mut self, seeds: impl FnMut() -> u64 + 'static) {
        self.context.seeds = Box::new(seeds);
    }

    /// Tells the player of a failure that play can go on after. [`App::shut_down`] repeats it.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        self.context.report(result)
    }

    /// Lets real time pass. Returns whether the view may have changed.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        let (was_running, notice) = (self.is_running(), self.context.notice());
        let was_waiting = self.context.is_waiting();
        let mut changed = self.context.advance(elapsed) | self.advance_pads(elapsed);
        // The question warns of a waiting write, so it is asked afresh when that is done.
        if was_waiting && !self.context.is_waiting() && self.is_asking_to_quit() {
            self.ask_to_quit();
        }
        if elapsed >= STALL {
            self.pause();
        }
        // A replay keeps running after a stall, but it does not jump ahead by the stalled time.
        let is_lost = elapsed >= STALL && self.is_running();
        if !is_lost && let Some((screen, context)) = self.active_screen() {
            screen.advance(context, elapsed);
            changed |= screen.animate(elapsed);
        }
        was_running || changed || notice != self.context.notice()
    }

    /// How much of a gap to let pass before an input that is stamped only when it is read.
    ///
    /// After a stall, a press or a release may have come at any time in it. The stalled time is then
    /// left out of the game, so that no key counts as held for longer than it was.
    pub fn time_before_late_input(gap: Duration) -> Duration {
        if gap < STALL { gap.min(LONGEST_GAP) } else { gap }
    }

    /// Whether [`App::text`] is wanted now.
    pub fn wants_text(&self) -> bool {
        self.question.is_none() && self.top().wants_text()
    }

    /// Characters that were typed or pasted.
    pub fn text(&mut self, text: &str) {
        self.context.composing.clear();
        if let Some((screen, _)) = self.active_screen() {
            screen.text(text);
        }
    }

    /// The text that an input method is composing, which is empty once it is typed or given up.
    pub fn compose(&mut self, text: &str) {
        self.context.composing = text.into();
    }

    /// Pauses a game under way, as when there is no room to draw it.
    pub fn pause(&mut self) {
        self.top_mut().0.pause();
    }

    /// Ctrl-C, or the window's close button. It quits, unless the game cannot be saved; then it asks first.
    pub fn request_close(&mut self) {
        self.done = self.is_asking_to_quit() || self.ask_to_quit();
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    /// Whether a game or a replay is in motion.
    pub fn is_running(&self) -> bool {
        self.question.is_none() && self.top().is_running()
    }

    /// The games' events since the last call, for sound and animation.
    pub fn take_events(&mut self) -> Vec<(Player, Event)> {
        std::mem::take(&mut self.context.events)
    }

    pub fn view(&self) -> View {
        let mut view = self.top().view(&self.context);
        for board in view.boards.iter_mut().chain(&mut view.demo) {
            board.shows_ghost &= self.context.settings.play.shows_ghost(self.context.preset);
            board.is_hidden |= self.question.is_some() && self.top().is_racing();
        }
        if let Some(question) = &self.question {
            let panel = Some(Panel::new(question.title, &question.text));
            view = View { boards: view.boards, panel, ..View::default() };
        }
        let choices = self.choices();
        for (label, keys) in commands::shown_keys(&choices, self.context.using_pad) {
            let is_button = commands::labelled(&choices, label).is_some();
            let hint = self.context.hint(keys.into_iter(), label);
            view.hints.extend(hint.map(|hint| Hint { is_button, ..hint }));
        }
        view.preset = self.context.preset;
        view.notice = self.context.notice();
        view
    }

    /// Saves and records any game under way, and ends. Returns every error that was shown, to print.
    pub fn shut_down(&mut self) -> Vec<String> {
        // Closing a screen tries again, and reports the cause.
        self.has_lost_game |= !self.done && self.save_screens().is_err();
        (self.question, self.done) = (None, true);
        self.close_down_to(1);
        self.screens[0].close(&mut self.context);
        self.context.finish_writes();
        std::mem::take(&mut self.context.errors)
    }

    /// Pauses and saves, for a page that may be ended without another word, or may be shown again.
    pub fn save_now(&mut self) {
        self.pause();
        let saved = self.save_screens();
        self.context.report(saved);
        self.screens[0].close(&mut self.context);
        self.context.finish_writes();
    }

    /// Fails if shutting down lost a game, unless the player had agreed to that.
    pub fn check_saved(&self) -> Result<()> {
        ensure!(!self.has_lost_game, "the game could not be saved");
        Ok(())
    }

    /// Whether keys move a piece now, or will when a countdown ends.
    pub fn is_in_play(&self) -> bool {
        self.question.is_none() && self.top().is_in_play()
    }

    /// The top screen, unless a question covers it.
    pub(super) fn active_screen(&mut self) -> Option<(&mut dyn Screen, &mut Context)> {
        self.question.is_none().then(|| self.top_mut())
    }

    pub(super) fn choices(&self) -> Vec<Choice> {
        let mut choices = match &self.question {
            Some(question) => commands::yes_or_no(question.yes, Command::Accept),
            None => self.top().choices(&self.context),
        };
        choices.extend(self.download_choice().filter(|_| self.question.is_none()));
        commands::give_spare_keys(&mut choices, |key| self.context.is_bound(key));
        choices
    }

    pub(super) fn run_command(&mut self, command: Command) {
        let command = match (self.question.take(), command) {
            (Some(question), Command::Accept) if question.command == Command::Quit => {
                return self.quit();
            }
            (Some(question), Command::Accept) => question.command,
            (Some(_), _) => return self.resume(),
            (None, Command::Download) => return self.download(),
            (None, command) => command,
        };
        let (screen, context) = self.top_mut();
        let next = if command == Command::Quit {
            Next::AskToQuit
        } else {
            screen.command(context, command)
        };
        let result = self.go(next);
        self.context.report(result);
    }

    /// A page cannot close itself, so it goes back to the title.
    fn quit(&mut self) {
        self.done = self.context.frontend != Frontend::Page;
        if !self.done {
            self.close_down_to(1);
            self.resume();
        }
    }

    /// Goes somewhere from any screen, unless that would lose a game.
    pub(super) fn leave_for(&mut self, route: Result<Route>) {
        let gone = route.and_then(|route| {
            self.save_screens()?;
            self.go(Next::Replace(route))
        });
        if self.context.report(gone).is_some() {
            self.question = None;
        }
    }

    /// Returns whether each has a saved game to continue.
    pub(super) fn save_screens(&mut self) -> Result<Vec<bool>> {
        let screens = self.screens.iter_mut();
        screens.map(|screen| screen.save_before_leaving(&mut self.context)).collect()
    }

    fn go(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Stay => {}
            Next::Open(route) => self.open(route)?,
            Next::Review(route) => {
                self.open(route)?;
                self.run_command(Command::Review);
            }
            Next::Replace(route) => {
                // The new screen is made first, so that a failure closes nothing.
                let screen = open(&self.context, route)?;
                self.close_down_to(1);
                self.screens.push(screen);
                self.resume();
            }
            Next::Close => {
                self.close_down_to(self.screens.len() - 1);
                self.resume();
            }
            Next::Ask(question) => self.question = Some(question),
            Next::AskToQuit => _ = self.ask_to_quit(),
        }
        Ok(())
    }

    fn open(&mut self, route: Route) -> Result<()> {
        self.screens.push(open(&self.context, route)?);
        self.resume();
        Ok(())
    }

    fn resume(&mut self) {
        self.context.is_nested = self.screens.len() > 2;
        let (screen, context) = self.top_mut();
        screen.resume(context);
        context.report_warnings();
    }

    fn is_asking_to_quit(&self) -> bool {
        self.question.as_ref().is_some_and(|asked| asked.command == Command::Quit)
    }

    /// Saves first, so that the question can say whether anything would be lost. Returns whether all is safe.
    fn ask_to_quit(&mut self) -> bool {
        let saved = self.save_screens();
        let saved = self.context.report(saved);
        let text = match &saved {
            None => "The game could not be saved, and would be lost.",
            Some(_) if self.context.is_waiting() => {
                "A score or other change is waiting to be written."
            }
            Some(saved) if saved.contains(&true) => {
                "The game is saved; continue it from the title menu."
            }
            Some(_) => "Nothing will be lost.",
        };
        self.question = Some(Question::new("Quit?", text, "Yes, quit", Command::Quit));
        saved.is_some()
    }

    fn close_down_to(&mut self, count: usize) {
        self.screens.drain(count..).rev().for_each(|mut screen| screen.close(&mut self.context));
    }

    pub(super) fn top(&self) -> &dyn Screen {
        self.screens.last().expect("the title screen stays").as_ref()
    }

    fn top_mut(&mut self) -> (&mut dyn Screen, &mut Context) {
        (self.screens.last_mut().expect("the title screen stays").as_mut(), &mut self.context)
    }
}
