//! A game: counting down, in play, paused, being edited, or over.

mod restart;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use tetris_core::rules::Preset;
use tetris_core::{Game, Handling};
use tetris_formats::save::{Opponent, Strength};

use super::commands::{Choice, Command, cycle};
use super::context::Context;
use super::editor::{Editor, Outcome};
use super::game_over::GameOver;
use super::game_state::{PAUSE_ROWS, State, pause_menu};
use super::play_keys;
use super::put_aside::PutAside;
use super::screen::{Next, Route, Screen};
use super::transfer::Download;
use crate::autosave::Autosave;
use crate::keys::{Key, Stroke};
use crate::play::Play;
use crate::session::Session;
use crate::store::saves;
use crate::view::{Panel, Row, View};

const EXPERT: Opponent = Opponent::Bot(Strength::Expert);

pub(super) struct GameScreen {
    session: Session,
    autosave: Autosave,
    state: State,
    /// A command that was refused because it would lose the game, and the number of locks then.
    refused: Option<(Command, u64)>,
    /// The settings' handling when this screen was last on top.
    handling: Handling,
    /// The next round of a match, once this one is over. It is saved at once, to keep the wins.
    next_round: Option<Box<Self>>,
    put_aside: Option<PutAside>,
}

impl GameScreen {
    pub(super) fn new(context: &Context, play: Play, paused: bool) -> Result<Self> {
        let handling = handling_for(context, &play);
        context.check_opponent(play.opponent())?;
        let session = Session::new(play, &context.store, context.tbp.as_deref())?;
        let is_paused = paused && !session.play.is_over();
        Ok(Self {
            state: if is_paused { State::PAUSED } else { State::starting(context, &session) },
            session,
            autosave: Autosave::new(&context.store),
            refused: None,
            handling,
            next_round: None,
            put_aside: None,
        })
    }

    pub(super) fn load(context: &Context, path: &Path) -> Result<Self> {
        Self::of_save(context, path, saves::read(context.store.storage(), path)?)
    }

    /// `play` has just been read from `path`.
    pub(super) fn of_save(context: &Context, path: &Path, play: Play) -> Result<Self> {
        let mut screen = Self::new(context, play, true)?;
        screen.autosave = Autosave::of_loaded(&context.store, path, &screen.session.play);
        Ok(screen)
    }

    /// Passes events on, and notices the end of the game.
    fn pass_on_events(&mut self, context: &mut Context) {
        context.events.append(&mut self.session.events.for_frontend);
        if self.session.play.is_over() && !matches!(self.state, State::Over(_)) {
            // The score comes first: if the program dies between the two, the save is still there.
            let loaded_from = self.autosave.loaded_from.clone();
            self.state = State::Over(GameOver::new(context, &self.session, loaded_from).into());
            self.session.dismiss_outside_bot();
            let prepared = self.prepare_next_round(context);
            context.report(prepared);
            context.report(self.save_files());
        }
    }

    fn prepare_next_round(&mut self, context: &mut Context) -> Result<()> {
        if let Some(play) = self
            .session
            .play
            .next_round(handling_for(context, &self.session.play), (context.seeds)())
        {
            self.next_round = Some(Self::new(context, play?, true)?.into());
        }
        Ok(())
    }

    /// Returns whether there is a saved game to continue.
    fn save_files(&mut self) -> Result<bool> {
        let next = self.next_round.as_mut().map_or(Ok(false), |next| next.save_files())?;
        Ok(self.autosave.save_before_leaving(&self.session.play)? || next)
    }

    fn go_on(&mut self, context: &mut Context) {
        self.state = State::starting(context, &self.session);
        self.resume(context);
    }

    /// Undoes or redoes a step, and goes on with the game even if it was over.
    fn undo(&mut self, context: &mut Context, command: Command) {
        let done = if command == Command::Undo { self.session.undo() } else { self.session.redo() };
        if context.report(done).is_some() {
            self.go_on(context);
        }
    }
}

impl Screen for GameScreen {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let mut choices = self.state.choices(context, &self.session);
        if self.put_aside.is_some() && !self.wants_text() {
            choices.push(PutAside::choice(context, self.is_in_play()));
        }
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        let command = match (&self.state, command) {
            (&State::Paused { cursor }, Command::Accept) => {
                pause_menu(context, &self.session)[cursor].1
            }
            _ => command,
        };
        self.refused.take_if(|&mut (refused, _)| refused != command);
        match (&mut self.state, command) {
            (State::Over(over), _) if over.is_naming() => {
                let plays_again = over.name_command(context, command);
                return if plays_again {
                    self.command(context, Command::Accept)
                } else {
                    Next::Stay
                };
            }
            (State::Editing(editor), _) if command != Command::GoBack => {
                match editor.command(context, &mut self.session, command) {
                    Outcome::Stay => self.pass_on_events(context),
                    Outcome::Leave => self.go_on(context),
                    Outcome::NewGame(play) => {
                        let started = self.reseed(context, *play);
                        context.report(started);
                    }
                }
            }
            (State::Over(over), Command::Watch) => {
                return Next::Open(Route::Replay(over.recording.clone().into()));
            }
            (State::Over(over), Command::Review) => {
                return Next::Review(Route::Replay(over.recording.clone().into()));
            }
            (State::Over(over), Command::Rename) => over.ask_for_name(context),
            (State::Paused { cursor }, Command::Move(by)) => {
                *cursor = cycle(*cursor, by, PAUSE_ROWS)
            }
            (_, Command::Quit) => return Next::AskToQuit,
            (_, Command::Pause) => self.pause(),
            (_, Command::Continue) => self.go_on(context),
            (_, Command::Undo | Command::Redo) => self.undo(context, command),
            (_, Command::Edit) => self.state = State::Editing(Editor::open(&mut self.session)),
            (_, Command::Hint) => self.session.hint.ask(self.session.play.game()),
            (_, Command::Settings) => return Next::Open(Route::Settings),
            (_, Command::Accept) => {
                let started = self.play_again(context, command);
                context.report(started);
            }
            (_, Command::Restart) => {
                let restarted = self.restart(context, command);
                context.report(restarted);
            }
            (_, Command::Save) => match self.autosave.save_by_hand(&self.session.play) {
                Ok(()) => context.say("Saved"),
                failure => _ = context.report(failure),
            },
            (_, Command::Load | Command::Back | Command::GoBack) => {
                let kept = self.save_before_leaving(context);
                if self.may_leave(context, command, kept) {
                    return match (command, &self.put_aside) {
                        (Command::Load, _) => Next::Open(Route::Saves),
                        (Command::GoBack, Some(PutAside { save, .. })) => {
                            context.say("This is the game that was put aside.");
                            Next::Replace(Route::SavedGame(save.clone()))
                        }
                        _ => Next::Close,
                    };
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn download(&self, _context: &Context) -> Option<Download<'_>> {
        match &self.state {
            State::Paused { .. } => Some(Download::Save(&self.session.play)),
            State::Over(over) if !over.is_naming() => {
                Some(Download::Replay(&over.recording, self.session.play.game()))
            }
            _ => None,
        }
    }

    fn view(&self, context: &Context) -> View {
        let mut view = View { boards: self.session.boards(), ..View::default() };
        match &self.state {
            State::Counting(_) | State::Playing => {
                view.hints = play_keys::hints(context, &self.session.play);
                view.footnote = context.handling_note();
                if let State::Counting(left) = self.state {
                    view.countdown = Some(left.as_secs_f32().ceil() as u32);
                }
            }
            &State::Paused { cursor } => {
                view.panel = Some(Panel {
                    rows: pause_menu(context, &self.session)
                        .map(|(label, _)| Row::new([label]))
                        .into(),
                    selected: Some(cursor),
                    ..Panel::new("Paused", format!("Seed {}", self.session.play.game().seed()))
                });
                view.boards.iter_mut().for_each(|board| board.is_hidden = self.is_racing());
            }
            State::Editing(editor) => editor.show(context, &mut view),
            State::Over(over) => over.show(context, &mut view),
        }
        view
    }

    fn key(&mut self, context: &mut Context, key: Key, stroke: Stroke) -> bool {
        let is_game_key = play_keys::action(context, &self.session.play, key).is_some();
        let taken = match &mut self.state {
            State::Counting(_) => is_game_key,
            State::Playing => play_keys::apply(context, &mut self.session, key, stroke),
            State::Paused { .. } => false,
            State::Editing(editor) => {
                editor.note_key(key, stroke);
                false
            }
            State::Over(over) => over.ignores(stroke, key == Key::Enter && !is_game_key),
        };
        let was_over = matches!(self.state, State::Over(_));
        self.pass_on_events(context);
        // If the game has just ended, the key was meant for play, so it must not become a command.
        taken || was_over != matches!(self.state, State::Over(_))
    }

    fn select(&mut self, row: usize) -> bool {
        match &mut self.state {
            State::Paused { cursor } => (row < PAUSE_ROWS).then(|| *cursor = row).is_some(),
            State::Editing(editor) => editor.form().is_some_and(|form| form.select(row)),
            _ => false,
        }
    }

    fn wants_text(&self) -> bool {
        match &self.state {
            State::Over(over) => over.is_naming(),
            State::Editing(editor) => editor.wants_text(),
            _ => false,
        }
    }

    fn text(&mut self, text: &str) {
        match &mut self.state {
            State::Over(over) => over.text(text),
            State::Editing(editor) => editor.form().into_iter().for_each(|form| form.type_in(text)),
            _ => {}
        }
    }

    fn is_running(&self) -> bool {
        self.is_in_play()
    }

    fn is_in_play(&self) -> bool {
        matches!(self.state, State::Counting(_) | State::Playing)
    }

    fn game_in_play(&self) -> Option<&Game> {
        matches!(self.state, State::Playing).then(|| self.session.play.game())
    }

    fn is_racing(&self) -> bool {
        self.session.play.is_race() && !self.session.play.is_over()
    }

    fn advance(&mut self, context: &mut Context, elapsed: Duration) {
        let can_search = context.store.platform.is_search_ready();
        match &mut self.state {
            State::Counting(left) if elapsed < *left => *left -= elapsed,
            State::Counting(_) => {
                self.state = State::Playing;
                self.resume(context);
                play_keys::charge_held(context, &mut self.session);
            }
            State::Playing if !can_search && self.session.play.opponent() == Some(EXPERT) => {
                context.say("Loading the bot…")
            }
            State::Playing if context.report(self.session.advance(elapsed)).is_none() => {
                self.pause()
            }
            State::Playing => {
                self.put_aside = self.put_aside.take().and_then(|it| it.after(elapsed))
            }
            State::Paused { .. } | State::Editing(_) => {}
            State::Over(over) => over.advance(elapsed),
        }
        if can_search && self.session.hint.poll(&*context.store.platform, self.session.play.game())
        {
            context.say("No piece can be placed now");
        }
        self.pass_on_events(context);
        context.report(self.autosave.advance(&self.session.play, elapsed));
    }

    fn pause(&mut self) {
        if self.is_in_play() {
            self.session.pause();
            self.state = State::PAUSED;
        }
    }

    fn resume(&mut self, context: &mut Context) {
        context.preset = Preset::of(self.session.play.game().rules());
        let handling = handling_for(context, &self.session.play);
        if std::mem::replace(&mut self.handling, handling) != handling && self.session.is_ranked {
            context.say("This game is ranked, so the new handling starts with the next one.");
        }
        if matches!(self.state, State::Playing) {
            self.session.set_handling(handling);
            play_keys::press_held(context, &mut self.session);
            self.pass_on_events(context);
        }
    }

    fn save_before_leaving(&mut self, context: &mut Context) -> Result<bool> {
        self.pass_on_events(context);
        if !self.session.play.is_over() {
            self.session.pause();
        }
        if self.is_in_play() {
            self.state = State::starting(context, &self.session);
        }
        self.save_files()
    }

    fn close(&mut self, context: &mut Context) {
        let kept = self
            .save_before_leaving(context)
            .and_then(|_| self.autosave.record(&self.session.play));
        context.report(kept);
        if let State::Over(over) = &mut self.state {
            over.name_command(context, Command::Accept);
        }
    }
}

fn handling_for(context: &Context, play: &Play) -> Handling {
    context.settings.handling_under(play.game().rules())
}
