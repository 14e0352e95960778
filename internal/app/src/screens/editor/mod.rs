//! Zen's editor, which stands in for play until it is left.

mod cells;
mod pieces;

use anyhow::{Context as _, Result};
use tetris_core::fumen::{self, Page};
use tetris_core::{Piece, Tile};

use super::commands::{
    Choice, Command, back, choice, left_right, letter, neighbour, pad, step, up_down,
};
use super::context::{Context, Frontend};
use super::transfer::Request;
use crate::keys::{Key, PadButton, Stroke};
use crate::play::Play;
use crate::session::Session;
use crate::settings::Control;
use crate::text::{capitalised, describe};
use crate::view::{Figure, Pen, Pointer, View};
use pieces::PiecesForm;

pub(super) struct Editor {
    pen: Pen,
    /// What the stroke under way fills cells with.
    ink: Option<Option<Tile>>,
    /// The latest key to go down, and the one that began the stroke. While that is held, the cursor draws.
    latest_key: Option<Key>,
    drawing_key: Option<Key>,
    cover: Option<Cover>,
}

/// What stands over the board.
enum Cover {
    Pieces(PiecesForm),
    /// A fumen, for a terminal that may not have put it on the clipboard.
    Fumen(String),
}

/// What a command leads to.
pub(super) enum Outcome {
    Stay,
    Leave,
    /// The editor is to go on with this game, which has another seed.
    NewGame(Box<Play>),
}

impl Editor {
    pub(super) fn open(session: &mut Session) -> Box<Self> {
        session.pause();
        session.wait_for_piece();
        let pen = Pen { cursor: (0, 0), tile: Pen::palette()[0] };
        Self { pen, ink: None, latest_key: None, drawing_key: None, cover: None }.into()
    }

    pub(super) fn choices(&self, context: &Context) -> Vec<Choice> {
        use PadButton::*;
        match &self.cover {
            Some(Cover::Pieces(_)) => return PiecesForm::choices(),
            Some(Cover::Fumen(_)) => return vec![back("Back"), context.quit_choice()],
            None => {}
        }
        let fixed = |label, command, key, button| {
            choice(label, command, context.unclaimed(key).chain([pad(button)]))
        };
        let mut choices = vec![
            left_right("Column").without_button(),
            up_down("Row").without_button(),
            fixed("Paint", Command::Paint, Key::Space, A).without_button(),
            fixed("Erase", Command::Erase, letter('x'), X).without_button(),
            step("Colour").without_button(),
            context.bound(
                "Play",
                Command::Back,
                Control::Edit,
                &[Key::Esc, pad(B), pad(RightStick)],
            ),
            fixed("Queue, hold", Command::Accept, Key::Enter, Start),
            context.bound("Undo", Command::Undo, Control::Undo, &[pad(Y)]),
            context.bound("Redo", Command::Redo, Control::Redo, &[pad(LeftStick)]),
            fixed("Fill row", Command::FillRow, letter('f'), LeftTrigger),
            fixed("Clear", Command::Delete, Key::Delete, Back),
            fixed("Copy fumen", Command::Copy, letter('c'), RightTrigger),
            context.quit_choice(),
        ];
        // A finger has no other way to paste.
        choices.extend(context.using_touch.then(|| choice("Paste fumen", Command::Paste, [])));
        choices
    }

    pub(super) fn note_key(&mut self, key: Key, stroke: Stroke) {
        if stroke == Stroke::Up {
            self.latest_key = None;
            self.drawing_key.take_if(|drawing| *drawing == key);
        } else {
            self.latest_key = Some(key);
        }
    }

    pub(super) fn command(
        &mut self,
        context: &mut Context,
        session: &mut Session,
        command: Command,
    ) -> Outcome {
        // A refusal is part of editing, so it is shown only in passing.
        self.try_command(context, session, command).unwrap_or_else(|error| {
            context.say(capitalised(&describe(&error)));
            Outcome::Stay
        })
    }

    fn try_command(
        &mut self,
        context: &mut Context,
        session: &mut Session,
        command: Command,
    ) -> Result<Outcome> {
        match (&mut self.cover, command) {
            (None, Command::Back) => return Ok(Outcome::Leave),
            (None, _) => self.edit(context, session, command)?,
            (Some(_), Command::Back) => self.cover = None,
            (Some(Cover::Pieces(form)), Command::Accept) => {
                let outcome = form.apply(session)?;
                self.cover = None;
                return Ok(outcome);
            }
            (Some(Cover::Pieces(form)), _) => form.command(command),
            (Some(Cover::Fumen(_)), _) => {}
        }
        Ok(Outcome::Stay)
    }

    fn edit(
        &mut self,
        context: &mut Context,
        session: &mut Session,
        command: Command,
    ) -> Result<()> {
        let (x, y) = self.pen.cursor;
        let is_drawing = self.drawing_key.is_some_and(|key| context.keyboard.is_down(key));
        match command {
            Command::Change(by) => return self.go(session, (x + by as i32, y), is_drawing),
            Command::Move(by) => return self.go(session, (x, y - by as i32), is_drawing),
            Command::Point(Pointer::Drag(x, y)) => return self.go(session, (x, y), true),
            _ => (self.ink, self.drawing_key) = (None, None),
        }
        match command {
            Command::Paint | Command::Erase => {
                self.drawing_key = self.latest_key;
                self.begin_stroke(session, (x, y), command == Command::Erase)?
            }
            Command::Point(Pointer::Cell(x, y)) => self.begin_stroke(session, (x, y), false)?,
            Command::Point(Pointer::Erase(x, y)) => self.begin_stroke(session, (x, y), true)?,
            Command::Point(Pointer::Colour(tile)) => self.pen.tile = tile,
            Command::Step(by) => self.pen.tile = neighbour(&Pen::palette(), self.pen.tile, by),
            Command::FillRow => cells::fill_row(session, self.pen)?,
            Command::Delete => cells::clear(session)?,
            Command::Undo => session.undo()?,
            Command::Redo if session.can_redo() => session.redo()?,
            Command::Redo => context.say("Nothing to redo"),
            Command::Accept => self.cover = Some(Cover::Pieces(PiecesForm::new(&session.play)?)),
            Command::Paste => context.request = Some(Request::Paste),
            Command::Copy => {
                let text = fumen_of(&session.play).context("this position cannot be copied")?;
                context.request = Some(Request::Copy(text.clone()));
                match context.frontend {
                    Frontend::Terminal => self.cover = Some(Cover::Fumen(text)),
                    Frontend::Window | Frontend::Page => context.say("Fumen copied"),
                }
            }
            _ => {}
        }
        session.wait_for_piece();
        Ok(())
    }

    /// A stroke that begins on the pen's own colour erases.
    fn begin_stroke(&mut self, session: &mut Session, at: (i32, i32), erases: bool) -> Result<()> {
        let there = session.play.game().stack().tile(at.0, at.1);
        self.ink = Some(self.pen.tile.filter(|_| !erases && there != self.pen.tile));
        session.begin_step();
        self.go(session, at, true)
    }

    fn go(&mut self, session: &mut Session, (x, y): (i32, i32), draws: bool) -> Result<()> {
        let rules = session.play.game().rules();
        self.pen.cursor = (x.clamp(0, rules.width() - 1), y.clamp(0, rules.visible_height() - 1));
        match self.ink.filter(|_| draws) {
            Some(tile) => cells::paint(session, Pen { tile, ..self.pen }),
            None => Ok(()),
        }
    }

    pub(super) fn form(&mut self) -> Option<&mut PiecesForm> {
        match &mut self.cover {
            Some(Cover::Pieces(form)) => Some(form),
            _ => None,
        }
    }

    pub(super) fn wants_text(&self) -> bool {
        matches!(self.cover, Some(Cover::Pieces(_)))
    }

    pub(super) fn show(&self, context: &Context, view: &mut View) {
        let colour = match self.pen.tile {
            None => "Eraser".into(),
            Some(Tile::GARBAGE) => "Garbage".into(),
            Some(tile) => tile.letter().to_string(),
        };
        let board = &mut view.boards[0];
        (board.caption, board.figures) = ("Editor".into(), vec![Figure::text("Colour", colour)]);
        (board.pen, board.shows_ghost, board.piece_counts) = (Some(self.pen), false, None);
        board.live.clear();
        board.callout.clear();
        board.advice.clear();
        match &self.cover {
            Some(Cover::Pieces(form)) => view.panel = Some(form.panel(context)),
            Some(Cover::Fumen(text)) => view.fumen = Some(text.clone()),
            None => {}
        }
    }
}

/// The board, with hold and the queue as a quiz.
fn fumen_of(play: &Play) -> Result<String> {
    let (game, queue) = (play.game(), letters(&play.known_pieces()?));
    let (current, next) = queue.split_at(queue.len().min(1));
    let quiz = format!("#Q=[{}]({current}){next}", letters(game.hold().as_slice()));
    Ok(fumen::encode([Page::new(game.stack().clone()).with_comment(quiz)])?)
}

fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}
