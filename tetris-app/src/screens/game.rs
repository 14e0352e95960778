//! A game: in play, paused, or over.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::commands::{Choice, Command, choice, letter, pad};
use super::context::Context;
use super::game_over::GameOver;
use super::play_keys;
use super::screen::{Next, Place, Screen};
use crate::keeper::Keeper;
use crate::keys::{Key, PadButton, Stroke};
use crate::play::Play;
use crate::session::Session;
use crate::settings::Control;
use crate::store::saves;
use crate::view::{Panel, View};

enum State {
    Playing,
    Paused,
    Over(Box<GameOver>),
}

pub(super) struct GameScreen {
    session: Session,
    keeper: Keeper,
    state: State,
    /// A command that was refused because it would lose the game, and the number of locks then.
    refused: Option<(Command, u64)>,
}

impl GameScreen {
    pub(super) fn new(context: &Context, play: Play, paused: bool) -> Result<Self> {
        context.check_opponent(play.opponent())?;
        let session = Session::new(play, context.tbp.as_deref())?;
        let state = if paused && !session.play.is_over() { State::Paused } else { State::Playing };
        Ok(Self { session, keeper: Keeper::new(&context.store), state, refused: None })
    }

    pub(super) fn load(context: &Context, path: &Path) -> Result<Self> {
        let mut screen = Self::new(context, saves::read(path)?, true)?;
        screen.keeper = Keeper::of_loaded(&context.store, path, &mut screen.session.play);
        Ok(screen)
    }

    /// Passes events on, and notices the end of the game.
    fn settle(&mut self, context: &mut Context) {
        context.events.append(&mut self.session.events);
        if self.session.play.is_over() && !matches!(self.state, State::Over(_)) {
            // The score comes first: if the program dies between the two, the save is still there.
            let loaded_from = self.keeper.loaded_from().cloned();
            self.state = State::Over(GameOver::new(context, &mut self.session, loaded_from).into());
            context.report(self.keeper.secure(&mut self.session.play));
            self.session.dismiss_outside_bot();
        }
    }

    /// Whether a command that leaves the game may go ahead. If the game could not be kept, it is
    /// refused once; given again straight away, it goes ahead.
    fn may_leave<T>(&mut self, context: &mut Context, command: Command, kept: Result<T>) -> bool {
        let attempt = (command, self.session.play.moment().locks);
        let Err(error) = kept else { return true };
        if self.refused.replace(attempt) == Some(attempt) {
            return true;
        }
        context.report::<()>(Err(anyhow!("{error:#}. Press again to leave this game unsaved")));
        false
    }

    /// Takes back a piece, and goes on with the game even if it was over.
    fn undo(&mut self, context: &mut Context) {
        if context.report(self.session.undo()).is_some() {
            self.state = State::Playing;
            self.resume(context);
        }
    }

    fn restart(&mut self, context: &mut Context) -> Result<()> {
        let play = self.session.play.restarted(context.settings.handling, (context.seeds)())?;
        let fresh = Self::new(context, play, false)?;
        let kept = self.keeper.put_aside(&mut self.session.play);
        if self.may_leave(context, Command::Restart, kept) {
            context.report(self.keeper.record(&mut self.session.play));
            *self = fresh;
            self.resume(context);
        }
        Ok(())
    }
}

impl Screen for GameScreen {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let restart =
            |buttons: &[Key]| context.bound("Restart", Command::Restart, Control::Restart, buttons);
        let menu = choice("Title menu", Command::Back, [letter('t'), pad(PadButton::Back)]);
        let mut choices = match &self.state {
            State::Playing => {
                // With two people, a key may be both Restart and a player's. In play it is the player's.
                let is_free =
                    |&key: &Key| play_keys::action(context, &self.session.play, key).is_none();
                let restart_keys = context.settings.bindings.keys(Control::Restart).filter(is_free);
                vec![
                    context.bound(
                        "Pause",
                        Command::Pause,
                        Control::Pause,
                        &[pad(PadButton::Start)],
                    ),
                    choice("Restart", Command::Restart, restart_keys).optional(),
                    context.quit_choice().optional(),
                ]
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
        };
        let undo_button = match self.state {
            State::Playing => Some(PadButton::Y),
            State::Paused => None,
            State::Over(_) => Some(PadButton::X),
        };
        if let Some(button) = undo_button.filter(|_| self.session.offers_undo()) {
            let keys =
                [letter('u'), Key::Backspace].into_iter().filter(|&key| !context.is_bound(key));
            choices.push(choice("Undo", Command::Undo, keys.chain([pad(button)])).optional());
        }
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        self.refused.take_if(|&mut (refused, _)| refused != command);
        match (&mut self.state, command) {
            (State::Over(over), _) if over.is_naming() => over.name_command(context, command),
            (State::Over(over), Command::Watch) => {
                return Next::Open(Place::Replay(over.replay.clone().into()));
            }
            (_, Command::Pause) => self.pause(),
            (_, Command::Continue) => {
                self.state = State::Playing;
                self.resume(context);
            }
            (_, Command::Undo) => self.undo(context),
            (_, Command::Restart) => {
                let restarted = self.restart(context);
                context.report(restarted);
            }
            (_, Command::Save) => match self.keeper.save_by_hand(&mut self.session.play) {
                Ok(()) => context.say("Saved"),
                failure => _ = context.report(failure),
            },
            (_, Command::Load | Command::Back) => {
                let kept = self.secure(context);
                if self.may_leave(context, command, kept) {
                    return if command == Command::Load {
                        Next::Open(Place::Saves)
                    } else {
                        Next::Close
                    };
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
            State::Paused => {
                let seed = format!("Seed {}", self.session.play.game().seed());
                View { panel: Some(Panel::new("Paused", seed)), ..view }
            }
            State::Over(over) => View { panel: Some(over.panel()), ..view },
        }
    }

    fn key(&mut self, context: &mut Context, key: Key, stroke: Stroke) -> bool {
        let taken = match &mut self.state {
            State::Playing => play_keys::apply(context, &mut self.session, key, stroke),
            State::Paused => false,
            State::Over(over) => over.ignores(stroke),
        };
        let was_over = matches!(self.state, State::Over(_));
        self.settle(context);
        // If the game has just ended, the key was meant for play, so it must not become a command.
        taken || was_over != matches!(self.state, State::Over(_))
    }

    fn wants_text(&self) -> bool {
        matches!(&self.state, State::Over(over) if over.is_naming())
    }

    fn text(&mut self, text: &str) {
        if let State::Over(over) = &mut self.state {
            over.text(text);
        }
    }

    fn is_running(&self) -> bool {
        self.is_in_play()
    }

    fn is_in_play(&self) -> bool {
        matches!(self.state, State::Playing)
    }

    fn advance(&mut self, context: &mut Context, elapsed: Duration) {
        match &mut self.state {
            State::Playing if context.report(self.session.advance(elapsed)).is_none() => {
                self.pause()
            }
            State::Playing | State::Paused => {}
            State::Over(over) => over.advance(elapsed),
        }
        self.settle(context);
        context.report(self.keeper.advance(&self.session.play, elapsed));
    }

    fn pause(&mut self) {
        if self.is_in_play() {
            self.session.rest();
            self.state = State::Paused;
        }
    }

    fn resume(&mut self, context: &mut Context) {
        if self.is_in_play() {
            play_keys::press_held(context, &mut self.session);
            self.settle(context);
        }
    }

    fn secure(&mut self, context: &mut Context) -> Result<bool> {
        self.settle(context);
        if !self.session.play.is_over() {
            self.session.rest();
        }
        self.keeper.secure(&mut self.session.play)
    }

    fn close(&mut self, context: &mut Context) {
        let kept = self.secure(context).and_then(|_| self.keeper.record(&mut self.session.play));
        context.report(kept);
        if let State::Over(over) = &mut self.state {
            over.name_command(context, Command::Accept);
        }
    }
}
