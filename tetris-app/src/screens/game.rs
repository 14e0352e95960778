//! A game: in play, paused, or over.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::commands::{Choice, Command, choice, letter, pad};
use super::context::Context;
use super::files::FileList;
use super::game_over::{GameOver, NameField};
use super::viewer::Viewer;
use super::{Next, Screen, check_opponent, play_keys};
use crate::keys::{Key, PadButton, Stroke};
use crate::opponent::Opponent;
use crate::play::Play;
use crate::session::Session;
use crate::settings::Control;
use crate::store::replays::Recording;
use crate::store::saves;
use crate::view::{Panel, View};

enum State {
    Playing,
    Paused,
    Over(Box<GameOver>),
}

pub(super) struct GameScreen {
    session: Session,
    state: State,
}

impl GameScreen {
    pub(super) fn new(context: &Context, play: Play, paused: bool) -> Result<Self> {
        check_opponent(context.frontend, play.opponent())?;
        let session = Session::new(play, context.tbp.as_deref())?;
        let state = if paused && !session.play.is_over() { State::Paused } else { State::Playing };
        Ok(Self { session, state })
    }

    /// A save from the player's own folder.
    pub(super) fn load(context: &Context, path: &Path) -> Result<Self> {
        let mut screen = Self::new(context, saves::read(path)?, true)?;
        screen.session.automatic_save = saves::is_automatic(path).then(|| path.into());
        Ok(screen)
    }

    /// Passes events on, and notices the end of the game.
    fn settle(&mut self, context: &mut Context) {
        context.events.append(&mut self.session.events);
        if self.session.play.is_over() && !matches!(self.state, State::Over(_)) {
            self.retire(context);
            self.state = State::Over(GameOver::new(context, &mut self.session).into());
            self.session.dismiss_outside_bot();
        }
    }

    /// Records a game that will not be continued, and only then drops its automatic save.
    fn retire(&mut self, context: &mut Context) {
        if self.record(context) {
            self.session.automatic_save.take().map(fs::remove_file);
        }
    }

    /// Keeps each person's replay. Returns whether it could.
    fn record(&mut self, context: &mut Context) -> bool {
        let play = &mut self.session.play;
        let people = &play.players()[..1 + usize::from(play.opponent() == Some(Opponent::Human))];
        let kept = people.iter().try_for_each(|&player| {
            let recording = Recording::of(play, player);
            context.store.keep_replay(&recording, play.game_of(player)).map(drop)
        });
        context.report(kept).is_some()
    }

    fn restart(&mut self, context: &mut Context) -> Result<()> {
        let fresh =
            Self::new(context, self.session.play.restarted(context.settings.handling)?, false)?;
        if !matches!(self.state, State::Over(_)) {
            self.retire(context);
        }
        *self = fresh;
        Ok(())
    }
}

impl Screen for GameScreen {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let restart =
            |buttons: &[Key]| context.bound("Restart", Command::Restart, Control::Restart, buttons);
        let menu = choice("Title menu", Command::Back, [letter('t'), pad(PadButton::Back)]);
        let pause = |label, command| {
            context.bound(label, command, Control::Pause, &[pad(PadButton::Start)])
        };
        match &self.state {
            State::Playing if self.session.play.opponent() == Some(Opponent::Human) => {
                let taken = |key| play_keys::action(context, &self.session.play, key).is_some();
                let free =
                    context.settings.bindings.keys(Control::Restart).filter(|&key| !taken(key));
                vec![
                    pause("Pause", Command::Pause),
                    choice("Restart", Command::Restart, free),
                    context.quit_choice(),
                ]
            }
            State::Playing => {
                vec![pause("Pause", Command::Pause), restart(&[]), context.quit_choice()]
            }
            State::Paused => {
                // C continues, unless the player has made it the key for something that works here.
                let free = |key: &Key| {
                    !context.settings.bindings.controls(*key).any(|control| {
                        matches!(control, Control::Pause | Control::Restart | Control::Quit)
                    })
                };
                let keys = [letter('c')]
                    .into_iter()
                    .filter(free)
                    .chain(context.settings.bindings.keys(Control::Pause));
                vec![
                    choice("Continue", Command::Continue, keys.chain([pad(PadButton::Start)])),
                    restart(&[pad(PadButton::Y)]),
                    context.quit_choice(),
                    choice("Save", Command::Save, [letter('v'), pad(PadButton::X)]),
                    choice("Load", Command::Load, [letter('l')]),
                    menu,
                ]
            }
            State::Over(over) if over.is_naming() => GameOver::naming_choices(),
            State::Over(_) => vec![
                restart(&[pad(PadButton::Start)]),
                context.quit_choice(),
                choice("Watch replay", Command::Watch, [letter('v'), pad(PadButton::Y)]),
                menu,
            ],
        }
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match (&mut self.state, command) {
            (State::Over(over), _) if over.is_naming() => over.name_command(context, command),
            (State::Over(over), Command::Watch) => {
                return Next::open(context, Viewer::new(over.recording.replay.clone()));
            }
            (_, Command::Pause) => self.pause(),
            (_, Command::Continue) => self.state = State::Playing,
            (_, Command::Restart) => {
                let restarted = self.restart(context);
                context.report(restarted);
            }
            (_, Command::Save) => match context.store.save(&mut self.session.play, false) {
                Ok(_) => context.say("Saved"),
                failure => _ = context.report(failure),
            },
            (_, Command::Load | Command::Back) => {
                // A game that cannot be saved stays open.
                let secured = self.secure(context);
                match (context.report(secured), command) {
                    (Some(_), Command::Back) => return Next::Close,
                    (Some(_), _) => return Next::Replace(Box::new(FileList::saves(context))),
                    (None, _) => {}
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, context: &Context) -> View<'_> {
        let view = View { boards: self.session.boards(), ..View::default() };
        match &self.state {
            State::Playing => View {
                hints: play_keys::hints(context, &self.session.play),
                footnote: context.handling_note(),
                ..view
            },
            State::Paused => View {
                panel: Some(Panel::new(
                    "Paused",
                    format!("Seed {}", self.session.play.game().seed()),
                )),
                ..view
            },
            State::Over(over) => View { panel: Some(over.panel()), ..view },
        }
    }

    fn key(&mut self, context: &mut Context, key: Key, stroke: Stroke) -> bool {
        let playing = matches!(self.state, State::Playing);
        let Some((player, action)) =
            play_keys::action(context, &self.session.play, key).filter(|_| playing)
        else {
            return false;
        };
        match stroke {
            Stroke::Down => self.session.press(key, player, action),
            Stroke::Up => self.session.release(key),
            Stroke::Tap => self.session.tap(player, action),
            Stroke::Repeat => {}
        }
        self.settle(context);
        true
    }

    fn typing(&mut self) -> Option<&mut NameField> {
        match &mut self.state {
            State::Over(over) => over.name.as_mut(),
            _ => None,
        }
    }

    fn is_running(&self) -> bool {
        matches!(self.state, State::Playing)
    }

    fn advance(&mut self, context: &mut Context, elapsed: Duration) {
        if self.is_running() {
            if context.report(self.session.advance(elapsed)).is_none() {
                self.pause();
            }
            self.settle(context);
        }
    }

    fn pause(&mut self) {
        if self.is_running() {
            self.session.rest();
            self.state = State::Paused;
        }
    }

    fn secure(&mut self, context: &mut Context) -> Result<&'static str> {
        self.settle(context);
        if self.session.play.is_over() {
            return Ok("");
        }
        self.session.rest();
        let path = context.store.save(&mut self.session.play, true)?;
        self.session
            .automatic_save
            .replace(path.clone())
            .filter(|old| *old != path)
            .map(fs::remove_file);
        Ok("The game is saved; continue it from the title menu.")
    }

    fn close(&mut self, context: &mut Context) {
        let secured = self.secure(context);
        context.report(secured);
        match &mut self.state {
            State::Over(over) => over.name_command(context, Command::Accept),
            _ => _ = self.record(context),
        }
    }
}
