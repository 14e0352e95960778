//! What lies ahead of a game that is played for points: how fast it gets, and how many rows it has left.

use tetris_core::rules::Locking;
use tetris_core::{Game, Input, Lock, Pace, Position, Rules};

use crate::bot::goal::Goal;

/// With no lock delay, this fall in each beat puts the walls out of reach, and the game soon ends.
const DEADLY_FALL: u64 = 400;
/// The stack is made ready for a faster level this many rows before it.
const WARNING: u32 = 4;
/// What a row scores on average, beside one of a four-row clear. Each row that is used up costs this.
const ROW_PRICE: f32 = 0.7;
/// What topping out costs beyond the rows that are left. It is more than all the small clears that the judge
/// can foresee, or the bot would end the game to be rid of them.
pub const LEAST_LOSS: f32 = 12.0;
/// The best grade needs about half of the points that the bot can make, so there it fears topping out more.
const CAUTION: f32 = 4.0;
/// Rows beyond this many are not counted.
const FAR_OFF: u32 = 256;
/// What the clears of `level_points` are worth, for their rows and the combo that they make.
const LEVEL_POINTS: [u32; 5] = [0, 1, 6, 15, 28];
/// What a tick costs on the way to a gate, beside a row of a four-row clear.
const TICK_PRICE: f32 = 0.005;

#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// As [`Pace::fall_per_beat`].
    pub fall: u64,
    /// What topping out costs: about the rows that are left.
    pub loss: f32,
    /// What each tick of a move costs.
    pub tick_price: f32,
    /// The count of rows at which the game ends. Those beyond it cost nothing.
    pub last_line: u32,
    /// What a clear of each size is worth.
    worth: [f32; 5],
}

impl Outlook {
    pub fn of(game: &Game, goal: Goal, pace: Option<Pace>) -> Self {
        let fall_after = |lines| pace.map_or(0, |pace| pace.fall_per_beat(&later(game, lines)));
        let is_deadly =
            |lines| game.rules().locking() == Locking::Gravity && fall_after(lines) >= DEADLY_FALL;
        // Gravity only grows, so halving finds the first row that is too fast.
        let ahead = Vec::from_iter(0..FAR_OFF);
        let playable = ahead.partition_point(|&lines| !is_deadly(lines)) as u32;
        let left = playable.min(game.lines_left().unwrap_or(u32::MAX));
        let is_racing = goal == Goal::Grade && pace.is_some() && has_gate_to_hurry_for(game);
        Self {
            fall: fall_after(WARNING.min(left.saturating_sub(1))),
            loss: (LEAST_LOSS + left as f32 * ROW_PRICE)
                * if goal == Goal::Grade { CAUTION } else { 1.0 },
            tick_price: if is_racing { TICK_PRICE } else { 0.0 },
            last_line: game.lines().saturating_add(left),
            worth: worth_of_clears(game.rules()),
        }
    }

    /// What a clear is worth, less the rows that it uses up.
    #[inline(always)]
    pub fn reward(&self, before: &Position, lock: &Lock) -> f32 {
        let used = lock.lines().min(self.last_line.saturating_sub(before.lines()));
        self.worth[lock.lines().min(4) as usize] - ROW_PRICE * used as f32
    }
}

/// The game as it would be with more rows cleared. One that is over takes no edit, and stays as it is.
fn later(game: &Game, lines: u32) -> Game {
    let mut game = game.clone();
    match game.apply(Input::add_lines(lines), |_| {}) {
        Ok(()) | Err(_) => game,
    }
}

/// A piece falls at once on the way to the last gate, so only those before it leave no time to spare.
fn has_gate_to_hurry_for(game: &Game) -> bool {
    game.rules().gates().iter().rev().skip(1).any(|&[level, ..]| game.level() < level)
}

/// A four-row clear is worth 4, and the others their share of its points.
fn worth_of_clears(rules: &Rules) -> [f32; 5] {
    let points = if rules.level_points() { LEVEL_POINTS } else { rules.points().map(u32::from) };
    points.map(|some| (4.0 * some as f32 / points[4].max(1) as f32).min(4.0))
}
