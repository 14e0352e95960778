//! A replay's review: the bot's verdict on each move, with its finesse.

use tetris_core::replay::Replay;
use tetris_core::{Placement, Player, Spin};
use tetris_formats::replay::ReplayFile;
use tetris_search::bot::Goal;
use tetris_search::review::{Reviewer, Turn, Verdict};

use crate::summary::Stats;

pub struct Review {
    pub goal: Goal,
    pub reviewer: Reviewer,
    stats: Stats,
}

#[derive(Clone, Copy, Debug)]
pub struct ReviewedMove {
    /// How many pieces had locked before it, and the tick on which it entered.
    pub pieces: u64,
    pub tick: u64,
    pub played: Placement,
    pub verdict: Verdict,
    pub faults: u64,
}

impl Review {
    /// Of one of a recording's replays, which is that of `player`.
    pub fn new(recording: &ReplayFile, replay: &Replay, player: Player) -> Self {
        let (start, is_match) = (replay.start(), recording.rival.is_some());
        let goal = if is_match { Goal::in_match(start.rules()) } else { Goal::of(start) };
        let stats = Stats::of_recorded(recording, replay, player);
        Self { goal, reviewer: Reviewer::new(replay, goal), stats }
    }

    pub fn judge(&self, turn: &Turn) -> ReviewedMove {
        let (pieces, tick) = (turn.game().pieces(), turn.game().tick());
        let (verdict, faults) = (self.reviewer.judge(turn), self.stats.faults_after(pieces));
        ReviewedMove { pieces, tick, played: turn.played(), verdict, faults }
    }
}

impl ReviewedMove {
    /// The bot's move in a few words, such as "Hold, spin T".
    pub fn advice(&self) -> String {
        let best = self.verdict.best();
        let verb = match (best.uses_hold(), best.spin()) {
            (false, Spin::None) => "Place",
            (false, _) => "Spin",
            (true, Spin::None) => "Hold, place",
            (true, _) => "Hold, spin",
        };
        format!("{verb} {}", best.piece())
    }
}

/// The mistakes among some moves, worst first.
pub fn mistakes(moves: &[ReviewedMove]) -> Vec<&ReviewedMove> {
    let mut mistakes = Vec::from_iter(moves.iter().filter(|one| one.verdict.is_mistake()));
    mistakes.sort_by(|a, b| b.verdict.loss().total_cmp(&a.verdict.loss()));
    mistakes
}
