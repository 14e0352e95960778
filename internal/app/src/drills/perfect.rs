//! The perfect-clear drill: random boards and queues, of which only those with a proved clear are dealt.

use std::task::Poll;

use anyhow::Result;
use tetris_core::{Game, Lock, Setup, Stack, Tile};

use super::choice::LEVELS;
use super::dice::Dice;
use super::puzzle::{Puzzle, Verdict, Way};
use crate::session::{Advice, ClearSearch};

const HEIGHT: i32 = 4;
const WIDTH: usize = 10;
/// The piece in play, hold and five previews.
const MOST_SEEN: usize = 7;
/// A rating rises by one for a clear and falls by one for a miss. A level is this many.
const STEPS_A_LEVEL: u32 = 3;

pub(crate) fn level_of(rating: u32) -> u32 {
    (1 + rating / STEPS_A_LEVEL).min(LEVELS)
}

pub(crate) fn pieces_at(level: u32) -> usize {
    level as usize + 1
}

/// The middle of the level, so that one miss does not lose it.
pub(super) fn rating_at(level: u32) -> u32 {
    (level - 1) * STEPS_A_LEVEL + 1
}

pub(super) fn rating_after(rating: u32, is_won: bool) -> u32 {
    rating.saturating_add_signed(if is_won { 1 } else { -1 }).min(LEVELS * STEPS_A_LEVEL - 1)
}

#[derive(Default)]
pub(super) struct Perfect {
    /// The deal or the turn that is being proved.
    search: Option<ClearSearch>,
    /// The latest clear that was found.
    known: Option<Advice>,
}

impl Puzzle for Perfect {
    fn deal(&mut self, blank: &Setup, dice: &mut Dice, rating: u32) -> Result<Option<Game>> {
        let pieces = pieces_at(level_of(rating));
        // Small boards are quick to solve, and fewer of them have a clear.
        for _ in pieces..=MOST_SEEN {
            let search = match &mut self.search {
                Some(search) => search,
                none => none.insert(ClearSearch::new(&candidate(blank.clone(), dice, pieces)?)),
            };
            let Poll::Ready(found) = search.step() else { continue };
            let game = search.game.clone();
            (self.search, self.known) = (None, found.filter(|it| it.outlines.len() == pieces));
            if self.known.is_some() {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    fn check(&mut self, game: &Game, locks: &[Lock], is_new: bool) -> Poll<Verdict> {
        self.search.take_if(|_| is_new);
        if locks.last().is_some_and(Lock::perfect_clear) {
            return Poll::Ready(Verdict::Won("Perfect clear"));
        }
        // A way that the player is following must not change under them.
        let found = match self.known.as_ref().filter(|_| is_new).and_then(|it| it.carried_to(game))
        {
            Some(same) => Some(same),
            None => {
                std::task::ready!(self.search.get_or_insert_with(|| ClearSearch::new(game)).step())
            }
        };
        self.search = None;
        let Some(advice) = found else {
            return Poll::Ready(Verdict::Missed(["No clear", "is left"]));
        };
        let way = Way {
            outlines: advice.outlines.clone(),
            words: advice.words(game).unwrap_or_default(),
        };
        self.known = Some(advice);
        Poll::Ready(Verdict::Open(way))
    }
}

/// Four full rows with a gap for some pieces, and part of a bag. Every piece of it can be seen.
fn candidate(blank: Setup, dice: &mut Dice, pieces: usize) -> Result<Game> {
    let mut stack = Stack::new(WIDTH as i32, HEIGHT)?;
    let columns = pieces + 1 + dice.below(2);
    let (left, mut heights, mut cells) = (dice.below(WIDTH - columns + 1), [HEIGHT; WIDTH], 0);
    while cells < 4 * pieces {
        // The sum of two dice makes the gap deepest in its middle, as a real one is.
        let offset = (dice.below(columns) + dice.below(columns + 1)) / 2;
        let height = &mut heights[left + offset];
        cells += usize::from(*height > 0);
        *height = (*height - 1).max(0);
    }
    for (x, height) in (0..).zip(heights) {
        (0..height).for_each(|y| stack.set(x, y, Some(Tile::GARBAGE)));
    }
    let mut queue = Vec::new();
    dice.add_bags(&mut queue, MOST_SEEN);
    queue.truncate(pieces + 1);
    let mut setup = blank.stack(stack).last_from_hold(true);
    if queue.len() == MOST_SEEN {
        setup = setup.hold(queue.remove(0));
    }
    Ok(setup.queue(&queue).start()?)
}
