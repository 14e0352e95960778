//! The results of a game, and its entry on the leaderboard.

use std::time::Duration;

use tetris_core::Player;
use tetris_core::replay::Replay;
use tetris_formats::internal::wording::shortened;
use tetris_formats::replay::ReplayFile;
use tetris_formats::text::printable;

use super::commands::{Choice, Command, accept, back, choice, pad, up_down};
use super::context::Context;
use super::name_field::NameField;
use crate::keys::{Key, PadButton, Stroke};
use crate::session::Session;
use crate::store::ranking::{Candidate, Standing};
use crate::summary;
use crate::view::{Panel, View, row};

/// Keys are ignored until none has come for this long: until then they were meant for the game.
const QUIET: Duration = Duration::from_millis(500);

pub(super) struct GameOver {
    pub(super) recording: ReplayFile,
    /// One for each player.
    panels: Vec<Panel>,
    /// Where it stands, if it is of a kind that is ranked.
    standing: Option<Standing>,
    /// The game, if it has just gone on the leaderboard, and the name that it has there.
    entry: Option<(Candidate, String)>,
    /// Present while the player is asked for a name.
    naming: Option<NameField>,
    /// Whether the player asked to change the name.
    is_renaming: bool,
    has_next_round: bool,
    /// How much longer no key must come before keys count.
    quiet_left: Duration,
    /// Whether the latest key was a repeat. Its text may be that of a key held since the game.
    is_repeating: bool,
}

impl GameOver {
    /// Enters the score at once, under the last name used, so that nothing can lose it. Only a player
    /// who has never given a name is asked for one.
    pub(super) fn new(
        context: &mut Context,
        session: &Session,
        loaded_from: Option<Replay>,
    ) -> Self {
        let recording = session.play.replay_file();
        let (play, sides) = (&session.play, recording.replays().zip(Player::BOTH));
        let panel = |(replay, player)| {
            summary::results(play, player, replay, session.stats(player), session.split_rows())
        };
        let mut over = Self {
            panels: sides.map(panel).collect(),
            recording: recording.clone(),
            standing: None,
            entry: None,
            naming: None,
            is_renaming: false,
            has_next_round: play.opponent().is_some() && !play.series().is_decided(),
            quiet_left: QUIET,
            is_repeating: false,
        };
        if let Ok(candidate) =
            Candidate::check(recording, loaded_from, context.store.platform.now())
        {
            over.enter(context, &candidate);
            if candidate.is_result() {
                context.write(move |store, _| store.add_result(&candidate));
            }
        }
        over
    }

    fn enter(&mut self, context: &mut Context, candidate: &Candidate) {
        let Some(scores) = context.report(context.store.scores()) else { return };
        self.standing = Some(context.store.standing(&scores, candidate));
        if let Some(Standing::Enters(_)) = self.standing {
            let field = NameField::offering(&context.settings.name);
            let (entered, name) = (candidate.clone(), field.name());
            self.entry = Some((entered.clone(), name.clone()));
            let is_entered =
                context.write(move |store, _| store.add_score(&entered, &name).map(drop));
            // After a failure the question is the player's way to try again.
            self.naming = (context.settings.name.is_empty() || !is_entered).then_some(field);
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.quiet_left = self.quiet_left.saturating_sub(elapsed);
    }

    /// Returns whether the key is to be ignored. One that `is_meant` for this screen need not wait.
    pub(super) fn ignores(&mut self, stroke: Stroke, is_meant: bool) -> bool {
        self.is_repeating = stroke == Stroke::Repeat;
        stroke != Stroke::Up && !is_meant && self.is_too_soon()
    }

    pub(super) fn text(&mut self, text: &str) {
        if !self.is_too_soon()
            && let Some(field) = &mut self.naming
            && !(self.is_repeating && field.is_untouched())
        {
            field.type_in(text);
        }
    }

    /// Whether a key that comes now is too soon. If so, the wait starts again.
    fn is_too_soon(&mut self) -> bool {
        if !self.quiet_left.is_zero() {
            self.quiet_left = QUIET;
        }
        !self.quiet_left.is_zero()
    }

    pub(super) fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    pub(super) fn has_entry(&self) -> bool {
        self.entry.is_some()
    }

    /// What Enter does.
    pub(super) fn again_label(&self) -> &'static str {
        if self.has_next_round { "Next round" } else { "Play again" }
    }

    pub(super) fn ask_for_name(&mut self, context: &Context) {
        (self.naming, self.is_renaming) = (Some(NameField::offering(&context.settings.name)), true);
    }

    /// Whether the player has neither asked for the name field nor typed in it. Enter then plays again.
    fn is_ignoring_name(&self) -> bool {
        !self.is_renaming && self.naming.as_ref().is_some_and(NameField::is_untouched)
    }

    pub(super) fn naming_choices(&self, context: &Context) -> Vec<Choice> {
        let mut choices = vec![
            accept(if self.is_ignoring_name() { self.again_label() } else { "Use this name" }),
            choice("Erase", Command::Erase, [Key::Backspace, pad(PadButton::Left)]),
            back("Skip naming"),
        ];
        if context.using_pad {
            let add = choice("Add a letter", Command::Change(1), [pad(PadButton::Right)]);
            choices.extend([add.optional(), up_down("Change it")]);
        }
        choices
    }

    /// Returns whether the player wants to play again.
    pub(super) fn name_command(&mut self, context: &mut Context, command: Command) -> bool {
        let is_ignoring = self.is_ignoring_name();
        let (Some(field), Some((candidate, shown))) = (&mut self.naming, &mut self.entry) else {
            return false;
        };
        match command {
            Command::Erase => field.erase(),
            Command::Change(_) => field.add_letter(),
            Command::Move(by) => field.turn_letter(by),
            Command::Back => self.naming = None,
            Command::Accept => {
                let (name, candidate) = (field.name(), candidate.clone());
                let entered = name.clone();
                // If it fails the question stays, so that the player can try again.
                if context.write(move |store, _| store.name_score(&candidate, &entered)) {
                    (self.naming, *shown) = (None, name.clone());
                    if !is_ignoring && name != context.settings.name {
                        context.change_setting(&["name"], &name);
                        context.settings.name = name;
                    }
                    return is_ignoring;
                }
            }
            _ => {}
        }
        false
    }

    pub(super) fn show(&self, context: &Context, view: &mut View) {
        let mut panel = self.panels[0].clone();
        let rank = match self.standing {
            Some(Standing::Enters(rank) | Standing::Entered(rank)) => Some(format!("#{rank}")),
            Some(Standing::Misses(reason)) => Some(reason.into()),
            None => self.recording.rival.is_none().then(|| "unranked".into()),
        };
        let name = self.naming.as_ref().map(|field| field.shown() + &context.cursor());
        let name = name.or(self.entry.as_ref().map(|(_, name)| shortened(&printable(name), 20)));
        let first = [rank.map(|rank| row("Rank", rank)), name.map(|name| row("Name", name))];
        panel.rows.splice(..0, first.into_iter().flatten());
        panel.badge = (self.standing == Some(Standing::Enters(1))).then(|| "New best".into());
        if self.is_naming() {
            panel.selected = Some(1);
            view.footnote = Some("Type your name for the leaderboard.".into());
        }
        (view.panel, view.second_panel) = (Some(panel), self.panels.get(1).cloned());
    }
}
