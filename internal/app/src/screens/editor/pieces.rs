//! The editor's form for the queue, hold and the seed.

use anyhow::{Context as _, Result, ensure};
use tetris_core::{Input, Piece};
use tetris_formats::board::parse_pieces;
use tetris_formats::text::{is_command, printable};

use super::{Outcome, letters};
use crate::keys::{Key, PadButton};
use crate::play::Play;
use crate::screens::commands::{
    Choice, Command, accept, back, choice, cycle, left_right, neighbour, pad, up_down,
};
use crate::screens::context::Context;
use crate::session::Session;
use crate::view::{Panel, RowKind, row};

const QUEUE: usize = 0;
const HOLD: usize = 1;
const SEED: usize = 2;
const LABELS: [(&str, &str); 3] = [
    ("Queue", "Type the piece in play and those after"),
    ("Hold", "Type a piece, or erase it to hold none"),
    ("Seed", "A new seed deals afresh, on this board"),
];
/// The piece in play, and as many more as one edit sets.
const MOST_PIECES: usize = 33;
/// Enough to tell that what was pasted is too long.
const MOST_TYPED: usize = 200;
/// How much of the end of a field is shown.
const SHOWN: usize = 36;

pub(in crate::screens) struct PiecesForm {
    fields: [String; 3],
    /// As they stood when the form was opened.
    before: [String; 3],
    cursor: usize,
    /// Whether the field has not changed since the cursor came to it. Typing then replaces it.
    is_untouched: bool,
}

impl PiecesForm {
    pub(super) fn new(play: &Play) -> Result<Self> {
        let (game, mut queue) = (play.game(), play.known_pieces()?);
        queue.truncate(MOST_PIECES);
        let fields = [letters(&queue), letters(game.hold().as_slice()), game.seed().to_string()];
        Ok(Self { before: fields.clone(), fields, cursor: QUEUE, is_untouched: true })
    }

    pub(super) fn choices() -> Vec<Choice> {
        vec![
            accept("Set"),
            back("Cancel"),
            up_down("Choose"),
            left_right("Change the last"),
            choice("Add one", Command::Paint, [pad(PadButton::Y)]).optional(),
            choice("Erase", Command::Erase, [Key::Backspace, pad(PadButton::X)]),
        ]
    }

    pub(super) fn command(&mut self, command: Command) {
        let signs: &[u8] = if self.cursor == SEED { b"0123456789" } else { b"IJLOSTZ" };
        let field = &mut self.fields[self.cursor];
        self.is_untouched = false;
        match command {
            Command::Move(by) => _ = self.select(cycle(self.cursor, by, LABELS.len())),
            Command::Erase => _ = field.pop(),
            Command::Paint => self.type_in(if self.cursor == SEED { "0" } else { "I" }),
            Command::Change(by) => {
                // Hold may be empty too.
                let signs = if self.cursor == HOLD { b" IJLOSTZ" } else { signs };
                let last = field.pop().map_or(b' ', |last| last as u8);
                field.extend(Some(char::from(neighbour(signs, last, by))).filter(|&it| it != ' '));
            }
            _ => {}
        }
    }

    /// A click on a field of text only brings the cursor there, so only hold counts as a row to click.
    pub(in crate::screens) fn select(&mut self, row: usize) -> bool {
        if row < LABELS.len() && row != self.cursor {
            (self.cursor, self.is_untouched) = (row, true);
        }
        row == HOLD
    }

    pub(in crate::screens) fn type_in(&mut self, text: &str) {
        let field = &mut self.fields[self.cursor];
        for character in text.chars().filter(|&it| !is_command(it) && !it.is_whitespace()) {
            if std::mem::take(&mut self.is_untouched) || self.cursor == HOLD {
                field.clear();
            }
            if field.len() < MOST_TYPED {
                field.push(character.to_ascii_uppercase());
            }
        }
    }

    /// Sets what has changed, as one step.
    pub(super) fn apply(&self, session: &mut Session) -> Result<Outcome> {
        let has_changed = |field: usize| self.fields[field] != self.before[field];
        let queue =
            if has_changed(QUEUE) { parse_pieces(&self.fields[QUEUE])? } else { Vec::new() };
        ensure!(queue.len() <= MOST_PIECES, "the queue can have at most {MOST_PIECES} pieces");
        let hold: Option<Piece> = parse_pieces(&self.fields[HOLD])?.pop();
        if has_changed(SEED) {
            let seed = self.fields[SEED].parse::<u64>().ok();
            let seed = seed.context("the seed must be a whole number, less than 2^64")?;
            return Ok(Outcome::NewGame(session.play.reseeded(seed, hold, queue)?.into()));
        }
        let mut edits = Vec::from_iter(has_changed(HOLD).then_some(Input::set_hold(hold)));
        if let [current, next @ ..] = &queue[..]
            && !self.before[QUEUE].starts_with(&letters(&queue))
        {
            edits.extend([Input::set_piece(*current), Input::set_next(next)]);
        }
        session.begin_step();
        session.edit(&edits)?;
        Ok(Outcome::Stay)
    }

    pub(super) fn panel(&self, context: &Context) -> Panel {
        let mut panel = Panel::new("Pieces", LABELS[self.cursor].1);
        for (index, field) in self.fields.iter().enumerate() {
            let start = field.char_indices().nth_back(SHOWN).map_or(0, |(start, _)| start);
            let (label, text) = (LABELS[index].0, printable(&field[start..]));
            panel.rows.push(match index {
                HOLD if text.is_empty() => row(label, "none").of_kind(RowKind::Stepper),
                HOLD => row(label, text).of_kind(RowKind::Stepper),
                _ if index == self.cursor => row(label, text + &context.cursor()),
                _ => row(label, text),
            });
        }
        Panel { selected: Some(self.cursor), ..panel }
    }
}
