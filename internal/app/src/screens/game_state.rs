//! What a game screen is doing, and the commands that it takes then.

use std::time::Duration;

use super::commands::{Choice, Command, accept, choice, letter, pad, up_down};
use super::context::Context;
use super::editor::Editor;
use super::game_over::GameOver;
use super::play_keys;
use crate::keys::{Key, PadButton};
use crate::play::Play;
use crate::session::Session;
use crate::settings::Control;

pub(super) enum State {
    /// Play begins after this long.
    Counting(Duration),
    Playing,
    Paused {
        cursor: usize,
    },
    Editing(Box<Editor>),
    Over(Box<GameOver>),
}

impl State {
    pub(super) const PAUSED: Self = Self::Paused { cursor: 0 };

    /// How play begins or goes on: after a countdown in a race, and otherwise at once.
    pub(super) fn starting(context: &Context, session: &Session) -> Self {
        match countdown(context, &session.play) {
            Some(wait) if !session.play.is_over() => Self::Counting(wait),
            _ => Self::Playing,
        }
    }

    pub(super) fn choices(&self, context: &Context, session: &Session) -> Vec<Choice> {
        let restart_label = restart_label(session);
        let restart = |buttons: &[Key]| {
            context.bound(restart_label, Command::Restart, Control::Restart, buttons)
        };
        let undo = |buttons: &[Key]| {
            let undo = context.bound("Undo", Command::Undo, Control::Undo, buttons);
            session.offers_help().then(|| undo.optional())
        };
        let menu = choice(back_label(context), Command::Back, [letter('t'), pad(PadButton::Back)]);
        match self {
            Self::Counting(_) | Self::Playing => {
                // With two people, a key may be both Restart and a player's. In play it is the player's.
                let is_free = |&key: &Key| play_keys::action(context, &session.play, key).is_none();
                let restart_keys = context.settings.bindings.keys(Control::Restart).filter(is_free);
                let always = [
                    context.bound(
                        "Pause",
                        Command::Pause,
                        Control::Pause,
                        &[pad(PadButton::Start)],
                    ),
                    choice(restart_label, Command::Restart, restart_keys).optional(),
                    context.quit_choice().optional(),
                ];
                let on_pad = |control| Vec::from_iter(context.settings.bindings.keys(control));
                let help = |label, command, control, pad_control| {
                    context.bound(label, command, control, &on_pad(pad_control)).optional()
                };
                let mut choices = Vec::from(always);
                choices.extend(undo(&on_pad(Control::PadUndo)));
                if session.offers_help() {
                    choices.push(help("Hint", Command::Hint, Control::Hint, Control::PadHint));
                    choices.push(help("Edit", Command::Edit, Control::Edit, Control::PadEdit));
                }
                if session.can_redo() {
                    choices.push(help("Redo", Command::Redo, Control::Redo, Control::PadRedo));
                }
                choices
            }
            Self::Paused { .. } => {
                let keys = context
                    .unclaimed(letter('c'))
                    .chain(context.settings.bindings.keys(Control::Pause));
                vec![
                    choice(
                        "Continue",
                        Command::Continue,
                        keys.chain([PadButton::Start, PadButton::B].map(pad)),
                    ),
                    restart(&[pad(PadButton::Y)]),
                    context.quit_choice(),
                    choice("Save", Command::Save, [letter('v'), pad(PadButton::X)]),
                    choice("Load", Command::Load, [letter('l')]),
                    choice(
                        "Settings",
                        Command::Settings,
                        context.unclaimed(letter('o')).chain([pad(PadButton::RightShoulder)]),
                    ),
                    menu,
                    up_down("Choose"),
                    accept("Select"),
                ]
            }
            Self::Editing(editor) => editor.choices(context),
            Self::Over(over) if over.is_naming() => over.naming_choices(context),
            Self::Over(over) => {
                let enter = context.unclaimed(Key::Enter);
                let mut choices = vec![
                    choice(over.again_label(), Command::Accept, enter.chain([pad(PadButton::A)])),
                    restart(&[pad(PadButton::Start)]),
                    context.quit_choice(),
                ];
                choices.extend(undo(&[pad(PadButton::X)]));
                choices.push(choice(
                    "Watch replay",
                    Command::Watch,
                    [letter('v'), pad(PadButton::Y)],
                ));
                choices.push(context.review_choice("Review", PadButton::LeftShoulder));
                choices.extend(over.has_entry().then(|| {
                    let keys = context.unclaimed(letter('n'));
                    choice(
                        "Change name",
                        Command::Rename,
                        keys.chain([pad(PadButton::RightShoulder)]),
                    )
                }));
                choices.push(menu);
                choices
            }
        }
    }
}

/// Only a race has one, and the settings can turn it off.
pub(super) fn countdown(context: &Context, play: &Play) -> Option<Duration> {
    let seconds = context.settings.play.countdown;
    (seconds > 0 && play.is_race()).then(|| Duration::from_secs(seconds.into()))
}

pub(super) const PAUSE_ROWS: usize = 7;

/// The rows of the pause menu.
pub(super) fn pause_menu(
    context: &Context,
    session: &Session,
) -> [(&'static str, Command); PAUSE_ROWS] {
    [
        ("Continue", Command::Continue),
        (restart_label(session), Command::Restart),
        ("Save", Command::Save),
        ("Load", Command::Load),
        ("Settings", Command::Settings),
        (back_label(context), Command::Back),
        ("Quit", Command::Quit),
    ]
}

/// Only the viewer opens a game over itself.
fn back_label(context: &Context) -> &'static str {
    if context.is_nested { "Back to replay" } else { "Title menu" }
}

fn restart_label(session: &Session) -> &'static str {
    if session.play.series().goal > 1 { "New match" } else { "Restart" }
}
