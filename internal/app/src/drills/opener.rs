//! The opener drill: bags that can build a setup, and whether the build is still on its way.
//!
//! A drawing is a stack whose lettered cells are yet to be filled. Each lock turns four into garbage.

use std::task::Poll;

use anyhow::{Context as _, Result, ensure};
use tetris_core::{Cells, Game, Lock, Piece, Position, Rules, Setup, Stack, Tile};
use tetris_search::solve::Opener;

use super::dice::Dice;
use super::puzzle::{Puzzle, Verdict, Way};
use crate::session::Advice;
use crate::view::Outline;

const MOST_SETUPS: usize = 100;
/// How many queues of whole bags are tried on one frame, and in all before the pieces are picked instead.
const TRIES_A_FRAME: u32 = 200;
const MOST_TRIES: u32 = 4_000;

pub(super) struct Openers {
    rules: Rules,
    /// Each drawing and what can build it. Mirror images follow their own drawings.
    setups: Vec<(Stack, Opener)>,
    has_mirrors: bool,
    /// The one that is being dealt for, and how many queues have failed it.
    dealing: Option<(usize, u32)>,
    /// Once bags have been given up: the pieces picked so far, and what they leave of the drawing.
    picked: Option<(Vec<Piece>, Stack)>,
    /// The drawings that count in this round, with the one that it was dealt for first.
    wanted: Vec<Stack>,
    queue: Vec<Piece>,
}

impl Openers {
    pub(super) fn new(rules: &Rules, drawings: &[Stack], has_mirrors: bool) -> Result<Self> {
        ensure!(drawings.len() <= MOST_SETUPS, "a drill takes at most {MOST_SETUPS} setups");
        // A fumen may have pages with only a comment or a grey stack.
        let has_pieces = drawings.iter().any(|drawing| !letters(drawing).is_empty());
        let mut setups = Vec::new();
        for (number, drawing) in (1..).zip(drawings) {
            let mut add = |drawing: &Stack| {
                let (drawing, most) = (cleared(drawing), rules.visible_height());
                let opener = Opener::new(rules, &drawing)?;
                ensure!(
                    drawing.board().stack_height() < most,
                    "it must have fewer than {most} rows"
                );
                ensure!(opener.is_possible(), "its pieces cannot be placed in any order");
                setups.push((drawing, opener));
                Ok(())
            };
            if !has_pieces || !letters(drawing).is_empty() {
                let name =
                    if drawings.len() > 1 { format!("setup {number}") } else { "the board".into() };
                add(drawing).with_context(|| name.clone())?;
                if has_mirrors {
                    add(&Opener::mirror_image(drawing))
                        .with_context(|| format!("{name}, mirrored"))?;
                }
            }
        }
        let (wanted, queue) = (Vec::new(), Vec::new());
        Ok(Self {
            rules: rules.clone(),
            setups,
            has_mirrors,
            dealing: None,
            picked: None,
            wanted,
            queue,
        })
    }

    /// Picks one more of a drawing's own pieces, and gives them all once they build it.
    fn pick_piece(&mut self, index: usize, dice: &mut Dice) -> Result<Option<Vec<Piece>>> {
        let (mut order, drawing) =
            self.picked.take().unwrap_or_else(|| (Vec::new(), self.setups[index].0.clone()));
        let (rules, mut bag) = (&self.rules, Vec::new());
        dice.add_bags(&mut bag, 1);
        let pick = |piece| {
            let mut position = Position::new(rules, self.start(&drawing).board())?;
            position.supply(rules, piece);
            let rest = position.placements(rules).iter().find_map(|placement| {
                after(&drawing, piece, placement.cells()).filter(|rest| self.is_open(rest, None))
            });
            Some((piece, rest?))
        };
        let (piece, rest) = bag
            .into_iter()
            .find_map(pick)
            .context("the setup's pieces cannot reach their places")?;
        order.push(piece);
        if letters(&rest).is_empty() {
            return Ok(Some(order));
        }
        self.picked = Some((order, rest));
        Ok(None)
    }

    /// Whether what is left of a drawing can be built: from this queue, or else from any.
    fn is_open(&self, drawing: &Stack, queue: Option<&[Piece]>) -> bool {
        let can_build = |opener: Opener| match queue {
            Some(queue) => opener.can_build(&queue[..queue.len().min(opener.pieces() + 1)], true),
            None => opener.is_possible(),
        };
        // It is refused if a piece has cut the cells of its letter into parts that no piece fits.
        letters(drawing).is_empty() || Opener::new(&self.rules, drawing).is_ok_and(can_build)
    }

    /// A move from which the rest of the queue can finish a drawing.
    fn way(&self, game: &Game, drawing: &Stack) -> Option<Way> {
        let (rules, position) = (game.rules(), game.position());
        let (plain, held) = (position.placements(rules), position.hold_placements(rules));
        let first = plain.iter().chain(&held).find(|&placement| {
            after(drawing, placement.piece(), placement.cells()).is_some_and(|rest| {
                let hold = if placement.uses_hold() {
                    position.active().map(|it| it.piece())
                } else {
                    game.hold()
                };
                let mut queue = Vec::from_iter(hold);
                queue.extend_from_slice(&self.queue[game.pieces() as usize + 1 + queue.len()..]);
                self.is_open(&rest, Some(&queue))
            })
        })?;
        let advice = Advice::new(game, vec![first], false);
        let mut way = Way { words: advice.words(game)?, outlines: advice.outlines };
        // Like pieces that touch look the same however their cells are shared out.
        for piece in Piece::ALL {
            let mut cells = letters(drawing);
            cells.retain(|&(x, y)| {
                !first.cells().contains(x, y) && letter(drawing, x, y) == Some(piece)
            });
            way.outlines.extend(cells.as_chunks().0.iter().map(|&cells| Outline { piece, cells }));
        }
        Some(way)
    }

    /// What is on the board before any of a drawing's pieces.
    fn start(&self, drawing: &Stack) -> Stack {
        let mut start =
            Stack::new(self.rules.width(), self.rules.height()).expect("the size is valid");
        for (x, y) in places(drawing).filter(|&(x, y)| letter(drawing, x, y).is_none()) {
            start.set(x, y, drawing.tile(x, y));
        }
        start
    }
}

impl Puzzle for Openers {
    fn deal(&mut self, blank: &Setup, dice: &mut Dice, _rating: u32) -> Result<Option<Game>> {
        let (index, tries) =
            self.dealing.take().unwrap_or_else(|| (dice.below(self.setups.len()), 0));
        let opener = &self.setups[index].1;
        let used = opener.pieces() + 1;
        let try_bags = |_| {
            let mut queue = Vec::new();
            dice.add_bags(&mut queue, used);
            opener.can_build(&queue[..used], true).then_some(queue)
        };
        let queue = match tries {
            ..MOST_TRIES => (0..TRIES_A_FRAME).find_map(try_bags),
            _ => self.pick_piece(index, dice)?,
        };
        let Some(mut queue) = queue else {
            self.dealing = Some((index, tries + TRIES_A_FRAME));
            return Ok(None);
        };
        dice.add_bags(&mut queue, used + 1 + self.rules.previews());
        let drawing = &self.setups[index].0;
        let start = self.start(drawing);
        let mirror = self.has_mirrors.then(|| &self.setups[index ^ 1].0);
        self.wanted = vec![drawing.clone()];
        self.wanted
            .extend(mirror.filter(|mirror| self.start(mirror).board() == start.board()).cloned());
        self.queue = queue;
        Ok(Some(blank.clone().stack(start).queue(&self.queue).start()?))
    }

    fn check(&mut self, game: &Game, locks: &[Lock], _is_new: bool) -> Poll<Verdict> {
        let mut words = ["Not part", "of the setup"];
        for drawing in &self.wanted {
            let rest = locks
                .iter()
                .try_fold(drawing.clone(), |it, lock| after(&it, lock.piece(), lock.cells()));
            let Some(rest) = rest else { continue };
            if letters(&rest).is_empty() {
                return Poll::Ready(Verdict::Won("Built"));
            }
            match self.way(game, &rest) {
                Some(way) => return Poll::Ready(Verdict::Open(way)),
                None => words = ["The rest", "cannot follow"],
            }
        }
        Poll::Ready(Verdict::Missed(words))
    }
}

fn places(drawing: &Stack) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = drawing.board().width();
    (0..drawing.board().stack_height() * width).map(move |cell| (cell % width, cell / width))
}

fn letter(drawing: &Stack, x: i32, y: i32) -> Option<Piece> {
    drawing.tile(x, y).and_then(Tile::piece)
}

fn letters(drawing: &Stack) -> Vec<(i32, i32)> {
    places(drawing).filter(|&(x, y)| letter(drawing, x, y).is_some()).collect()
}

/// What is left to build once a piece has locked, unless it is no part of the drawing.
fn after(drawing: &Stack, piece: Piece, cells: Cells) -> Option<Stack> {
    cells.into_iter().all(|(x, y)| letter(drawing, x, y) == Some(piece)).then(|| {
        let mut rest = drawing.clone();
        cells.into_iter().for_each(|(x, y)| rest.set(x, y, Some(Tile::GARBAGE)));
        cleared(&rest)
    })
}

/// Takes out the rows that are full and have no letter left, as the game does.
fn cleared(drawing: &Stack) -> Stack {
    let (board, mut rest) = (drawing.board(), drawing.clone());
    let is_open = |x, y| !board.is_filled(x, y) || letter(drawing, x, y).is_some();
    let mut kept = (0..board.stack_height()).filter(|&y| (0..board.width()).any(|x| is_open(x, y)));
    for y in 0..board.stack_height() {
        let from = kept.next();
        (0..board.width())
            .for_each(|x| rest.set(x, y, from.and_then(|from| drawing.tile(x, from))));
    }
    rest
}
