//! A drill: in play, stopped at a miss, or paused.

use std::time::Duration;

use anyhow::Result;
use tetris_core::{Action, Game, Press};

use super::commands::{Choice, Command, accept, choice, cycle, letter, pad, up_down};
use super::context::Context;
use super::play_keys;
use super::screen::{Next, Route, Screen};
use crate::drills::{Drill, DrillChoice, DrillKind};
use crate::keys::{Key, PadButton, Stroke};
use crate::settings::Control;
use crate::view::{Panel, Row, View};

/// For this long after a miss, a game key was meant for the next piece, and is no command.
const SETTLING: Duration = Duration::from_millis(500);
const PAUSE_MENU: [(&str, Command); 4] = [
    ("Continue", Command::Continue),
    ("Settings", Command::Settings),
    ("Leave the drill", Command::Back),
    ("Quit", Command::Quit),
];

pub(super) struct DrillScreen {
    drill: Drill,
    /// The cursor of the pause menu.
    paused: Option<usize>,
    since_miss: Duration,
}

impl DrillScreen {
    pub(super) fn new(context: &Context, choice: &DrillChoice) -> Result<Self> {
        let drill = Drill::new(choice, &context.store, context.store.platform.seed())?;
        Ok(Self { drill, paused: None, since_miss: Duration::ZERO })
    }

    /// Follows anything that may have changed the game.
    fn catch_up(&mut self, context: &mut Context, changed: Result<()>) {
        match context.report(changed.and_then(|()| self.drill.take_events())) {
            Some(mut events) => context.events.append(&mut events),
            None => self.pause(),
        }
        if std::mem::take(&mut self.drill.is_new_session) {
            self.drill.session.set_handling(context.settings.handling);
            // After a fault, a shift that is still down would be the next try's first fault.
            if self.drill.kind != DrillKind::Finesse && self.paused.is_none() {
                play_keys::press_held(context, &mut self.drill.session);
                play_keys::charge_held(context, &mut self.drill.session);
            }
        }
        // Writing can take a frame or two, so it waits for a break in the run of pieces.
        if !self.drill.is_playing() || self.paused.is_some() || self.drill.shows_way {
            self.store(context);
        }
    }

    fn store(&mut self, context: &mut Context) {
        if !self.drill.outcomes.is_empty() {
            let outcomes = std::mem::take(&mut self.drill.outcomes);
            let (kind, record) = (self.drill.kind, self.drill.record.clone());
            context.write(move |store, _| store.add_rounds(kind, &outcomes, &record));
        }
    }
}

impl Screen for DrillScreen {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let (drill, bindings) = (&self.drill, &context.settings.bindings);
        if self.paused.is_some() {
            let buttons = [PadButton::Start, PadButton::B].map(pad);
            let leave = context.unclaimed(letter('t')).chain([pad(PadButton::Back)]);
            return vec![
                context.bound("Continue", Command::Continue, Control::Pause, &buttons),
                context.quit_choice(),
                choice("Leave the drill", Command::Back, leave),
                up_down("Choose"),
                accept("Select"),
            ];
        }
        let helper = |label, command, on_keys, on_pad| {
            context.bound(label, command, on_keys, &Vec::from_iter(bindings.keys(on_pad)))
        };
        let hint_label = match drill.kind {
            DrillKind::Finesse => "Show the keys",
            DrillKind::Opener if drill.shows_way && !drill.is_missed() => "Hide the setup",
            DrillKind::Opener => "Show the setup",
            DrillKind::Perfect => "Show a way",
        };
        let mut choices =
            vec![helper(hint_label, Command::Hint, Control::Hint, Control::PadHint).optional()];
        if drill.kind != DrillKind::Finesse {
            choices.push(helper("Undo", Command::Undo, Control::Undo, Control::PadUndo).optional());
            let buttons = Vec::from_iter(drill.is_missed().then_some(pad(PadButton::X)));
            choices.push(
                context.bound("Restart", Command::Restart, Control::Restart, &buttons).optional(),
            );
        }
        choices.extend(drill.is_missed().then(|| accept("Next")));
        choices.push(context.bound(
            "Pause",
            Command::Pause,
            Control::Pause,
            &[pad(PadButton::Start)],
        ));
        choices.push(context.quit_choice().optional());
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        let mut changed = Ok(());
        match (command, self.paused) {
            (Command::Accept, Some(cursor)) => return self.command(context, PAUSE_MENU[cursor].1),
            (Command::Move(by), Some(cursor)) => {
                self.paused = Some(cycle(cursor, by, PAUSE_MENU.len()))
            }
            (Command::Back, _) => return Next::Close,
            (Command::Quit, _) => return Next::AskToQuit,
            (Command::Settings, _) => return Next::Open(Route::Settings),
            (Command::Pause, _) => self.pause(),
            (Command::Continue, _) => {
                self.paused = None;
                self.resume(context);
            }
            (Command::Accept, _) => self.drill.next_round(Duration::ZERO),
            (Command::Hint, _) => changed = self.drill.hint(),
            (Command::Undo, _) => changed = self.drill.undo(),
            (Command::Restart, _) => changed = self.drill.go_back_to(0),
            _ => {}
        }
        self.catch_up(context, changed);
        Next::Stay
    }

    fn view(&self, context: &Context) -> View {
        let mut view = View {
            boards: vec![self.drill.view(&|press| press_name(context, press))],
            ..View::default()
        };
        if self.paused.is_some() {
            let rows = PAUSE_MENU.map(|(label, _)| Row::new([label])).into();
            view.panel = Some(Panel {
                rows,
                selected: self.paused,
                ..Panel::new("Paused", self.drill.kind.about())
            });
        } else if self.is_in_play() {
            view.hints = play_keys::hints(context, &self.drill.session.play);
            view.footnote = context.handling_note();
        }
        view
    }

    fn key(&mut self, context: &mut Context, key: Key, stroke: Stroke) -> bool {
        if self.paused.is_some() {
            return false;
        }
        if !self.drill.is_playing() {
            let is_early = self.is_in_play() || self.since_miss < SETTLING;
            return is_early && play_keys::action(context, &self.drill.session.play, key).is_some();
        }
        let taken = play_keys::apply(context, &mut self.drill.session, key, stroke);
        self.catch_up(context, Ok(()));
        taken
    }

    fn select(&mut self, row: usize) -> bool {
        let cursor = self.paused.as_mut().filter(|_| row < PAUSE_MENU.len());
        cursor.map(|cursor| *cursor = row).is_some()
    }

    fn is_running(&self) -> bool {
        self.is_in_play()
    }

    fn is_in_play(&self) -> bool {
        self.paused.is_none() && !self.drill.is_missed()
    }

    fn game_in_play(&self) -> Option<&Game> {
        self.paused.is_none().then(|| self.drill.session.play.game())
    }

    fn advance(&mut self, context: &mut Context, elapsed: Duration) {
        self.since_miss = if self.drill.is_missed() {
            self.since_miss.saturating_add(elapsed)
        } else {
            Duration::ZERO
        };
        let changed = if self.paused.is_none() { self.drill.advance(elapsed) } else { Ok(()) };
        self.catch_up(context, changed);
    }

    fn pause(&mut self) {
        self.drill.session.pause();
        self.paused.get_or_insert(0);
    }

    fn resume(&mut self, context: &mut Context) {
        context.preset = Some(self.drill.preset);
        self.drill.session.set_handling(context.settings.handling);
        if self.paused.is_none() && self.drill.is_playing() {
            play_keys::press_held(context, &mut self.drill.session);
        }
        self.catch_up(context, Ok(()));
    }

    fn save_before_leaving(&mut self, context: &mut Context) -> Result<bool> {
        self.drill.session.pause();
        self.store(context);
        Ok(false)
    }

    fn close(&mut self, context: &mut Context) {
        self.store(context);
    }
}

/// A press with the player's own key for it, as in "[X] Turn right".
fn press_name(context: &Context, press: Press) -> String {
    let (action, words) = match press {
        Press::Held(Action::Left) => (Action::Left, "Left to wall"),
        Press::Held(Action::Right) => (Action::Right, "Right to wall"),
        Press::Tap(Action::Left) => (Action::Left, "Tap left"),
        Press::Tap(Action::Right) => (Action::Right, "Tap right"),
        Press::Tap(action) => (action, play_keys::label(action)),
        _ => (Action::SoftDrop, play_keys::label(Action::SoftDrop)),
    };
    let control = if context.using_pad { Control::Pad(action) } else { Control::Solo(action) };
    match context.hint(context.settings.bindings.keys(control).take(1), words) {
        Some(hint) if !context.using_touch => format!("[{}] {words}", hint.keys_text()),
        _ => words.into(),
    }
}
