//! The results of a game, and the name for its leaderboard entry.

use tetris_core::{Game, Player};

use super::commands::{Choice, Command, accept, back, choice};
use super::context::Context;
use crate::keys::Key;
use crate::opponent::Opponent;
use crate::session::Session;
use crate::store::replays::Recording;
use crate::store::scores::{MAX_NAME, Standing};
use crate::summary;
use crate::text::{capitalised, is_command, printable};
use crate::view::{Panel, row};

const NO_NAME: &str = "Player";
/// How much of the end of a long name is shown while it is typed.
const SHOWN: usize = 20;

/// A name being typed. The last one is offered, and typing replaces it.
pub(super) struct NameField {
    text: String,
    offered: bool,
}

impl NameField {
    pub(super) fn type_in(&mut self, text: &str) {
        for character in text.chars().filter(|&character| !is_command(character)) {
            // A space here is a hard drop that came too late.
            if character == ' ' && (self.offered || self.text.is_empty()) {
                continue;
            }
            if std::mem::take(&mut self.offered) {
                self.text.clear();
            }
            if self.text.chars().count() < MAX_NAME {
                self.text.push(character);
            }
        }
    }
}

pub(super) struct GameOver {
    pub(super) recording: Recording,
    /// Present until the entry is made or declined.
    pub(super) name: Option<NameField>,
    game: Game,
    verdict: String,
    results: Vec<Vec<String>>,
    standing: Option<Standing>,
}

impl GameOver {
    pub(super) fn new(context: &mut Context, session: &mut Session) -> Self {
        let (recording, game) =
            (Recording::of(&mut session.play, Player::One), session.play.game().clone());
        let verdict = match session
            .play
            .versus()
            .and_then(|games| games.outcome())
            .map(|outcome| outcome.winner())
        {
            None => game
                .check_game_over()
                .map_or(String::new(), |reason| capitalised(&reason.to_string())),
            Some(None) => "A draw".into(),
            Some(Some(player)) if session.play.opponent() == Some(Opponent::Human) => {
                format!("{} wins", session.player_name(player))
            }
            Some(Some(Player::One)) => "You win".into(),
            Some(Some(_)) => "The bot wins".into(),
        };
        let standing = context
            .report(context.store.scores())
            .and_then(|scores| scores.standing(&recording, &game).ok());
        let name = matches!(standing, Some(Standing::Enters(_)))
            .then(|| NameField { text: context.settings.name.clone(), offered: true });
        Self {
            results: summary::results(&recording.replay),
            recording,
            name,
            game,
            verdict,
            standing,
        }
    }

    pub(super) fn is_naming(&self) -> bool {
        self.name.is_some()
    }

    pub(super) fn naming_choices() -> Vec<Choice> {
        vec![
            accept("Enter the name"),
            choice("Erase", Command::Erase, [Key::Backspace]),
            back("Skip"),
        ]
    }

    pub(super) fn name_command(&mut self, context: &mut Context, command: Command) {
        let Some(field) = &mut self.name else { return };
        match command {
            Command::Erase => (_, field.offered) = (field.text.pop(), false),
            Command::Back => (self.name, self.standing) = (None, None),
            Command::Accept => {
                let name =
                    if field.text.trim().is_empty() { NO_NAME.into() } else { field.text.clone() };
                // If it fails the question stays, so that the player can try again.
                let Some(standing) =
                    context.report(context.store.add_score(&self.recording, &self.game, &name))
                else {
                    return;
                };
                (self.name, self.standing) = (None, Some(standing));
                if name != context.settings.name {
                    context.change_setting(&["name"], &name);
                    context.settings.name = name;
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
        if let Some(field) = &self.name {
            let end: String =
                field.text.chars().skip(field.text.chars().count().saturating_sub(SHOWN)).collect();
            panel.selected = Some(panel.rows.len());
            panel.rows.push(row("Your name", printable(&end) + "_"));
        }
        panel
    }
}
