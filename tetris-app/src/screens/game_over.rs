//! The results of a game, and its entry on the leaderboard.

use std::time::Duration;

use tetris_core::Player;
use tetris_core::replay::Replay;

use super::commands::{Choice, Command, accept, back, choice};
use super::context::Context;
use super::name_field::NameField;
use crate::keys::{Key, Stroke};
use crate::opponent::Opponent;
use crate::session::Session;
use crate::store::ranking::{Candidate, Standing};
use crate::store::replays::Recording;
use crate::summary;
use crate::text::capitalised;
use crate::view::{Panel, row};

/// Keys are ignored until none has come for this long: until then they were meant for the game.
const QUIET: Duration = Duration::from_millis(500);

pub(super) struct GameOver {
    pub(super) replay: Replay,
    /// Present while the player is asked for a name.
    naming: Option<(NameField, Candidate)>,
    verdict: String,
    results: Vec<Vec<String>>,
    standing: Option<Standing>,
    /// How much longer no key must come before keys count.
    quiet_left: Duration,
    /// Whether the latest key was a repeat. Its text may be that of a key held since the game.
    is_repeating: bool,
}

impl GameOver {
    /// Enters the score at once, under the name that is offered, so that nothing can lose it.
    pub(super) fn new(
        context: &mut Context,
        session: &mut Session,
        loaded_from: Option<Replay>,
    ) -> Self {
        let recording = Recording::of(&mut session.play, Player::One);
        let mut over = Self {
            replay: recording.replay.clone(),
            naming: None,
            verdict: verdict(session),
            results: summary::results(&recording.replay),
            standing: None,
            quiet_left: QUIET,
            is_repeating: false,
        };
        if let Ok(candidate) = Candidate::check(recording, loaded_from)
            && let Some(scores) = context.report(context.store.scores())
        {
            over.standing = Some(context.store.standing(&scores, &candidate));
            if let Some(Standing::Enters(_)) = over.standing {
                let field = NameField::offering(&context.settings.name);
                let (name, entered) = (field.name(), candidate.clone());
                context.write(move |store, _| store.add_score(&entered, &name).map(drop));
                over.naming = Some((field, candidate));
            }
        }
        over
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.quiet_left = self.quiet_left.saturating_sub(elapsed);
    }

    /// Returns whether the key is to be ignored.
    pub(super) fn ignores(&mut self, stroke: Stroke) -> bool {
        self.is_repeating = stroke == Stroke::Repeat;
        stroke != Stroke::Up && self.is_too_soon()
    }

    pub(super) fn text(&mut self, text: &str) {
        if !self.is_too_soon()
            && let Some((field, _)) = &mut self.naming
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

    pub(super) fn naming_choices() -> Vec<Choice> {
        vec![
            accept("Use this name"),
            choice("Erase", Command::Erase, [Key::Backspace]),
            back("Skip naming"),
        ]
    }

    pub(super) fn name_command(&mut self, context: &mut Context, command: Command) {
        let Some((field, candidate)) = &mut self.naming else { return };
        match command {
            Command::Erase => field.erase(),
            Command::Back => self.naming = None,
            Command::Accept => {
                let (name, candidate) = (field.name(), candidate.clone());
                let entered = name.clone();
                // If it fails the question stays, so that the player can try again.
                if context.write(move |store, _| store.name_score(&candidate, &entered)) {
                    self.naming = None;
                    if name != context.settings.name {
                        context.change_setting(&["name"], &name);
                        context.settings.name = name;
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn panel(&self) -> Panel {
        let mut panel =
            Panel { rows: self.results.clone(), ..Panel::new("Game over", &self.verdict) };
        panel.rows.push(match self.standing {
            Some(Standing::Enters(rank) | Standing::Entered(rank)) => {
                row("Rank", format!("#{rank}"))
            }
            Some(Standing::Misses(reason)) => row("Rank", reason),
            None => row("Rank", "unranked"),
        });
        if let Some((field, _)) = &self.naming {
            panel.selected = Some(panel.rows.len());
            panel.rows.push(row("Your name", field.shown()));
        }
        panel
    }
}

fn verdict(session: &Session) -> String {
    let play = &session.play;
    match play.versus().and_then(|games| games.outcome()).map(|outcome| outcome.winner()) {
        None => play
            .game()
            .check_game_over()
            .map_or(String::new(), |reason| capitalised(&reason.to_string())),
        Some(None) => "A draw".into(),
        Some(Some(player)) if play.opponent() == Some(Opponent::Human) => {
            format!("{} wins", session.player_name(player))
        }
        Some(Some(Player::One)) => "You win".into(),
        Some(Some(_)) => "The bot wins".into(),
    }
}
