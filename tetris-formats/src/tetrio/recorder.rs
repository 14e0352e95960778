//! Gives the engine the model's moves and garbage, and records them.
//!
//! The replay's first input turns gravity off, so the piece falls and locks only when the model says so.

use tetris_core::replay::{RecordedGame, Replay};
use tetris_core::rules::RuleChange;
use tetris_core::{Event, EventKind, Game, Input, Lock, Setup, Tile};

use super::attack;
use super::events::BatchId;
use super::file::StoredGame;
use super::garbage::{Fate, Garbage};
use super::options::Options;
use super::random::Bags;
use crate::Error;

/// As many batches as the engine keeps apart.
const MOST_BATCHES: usize = 48;

/// What some inputs did.
#[derive(Default)]
pub(super) struct Outcome {
    /// The kick of a turn.
    pub(super) kick: Option<(i32, i32)>,
    lock: Option<Lock>,
    cleared_garbage: bool,
    /// A hole for each row that rose.
    holes: Vec<u8>,
}

impl Outcome {
    fn note(&mut self, event: Event) {
        match event.kind() {
            EventKind::Turned { kick, .. } => self.kick = Some(kick),
            EventKind::Locked { lock, .. } => self.lock = Some(lock),
            EventKind::RowDestroyed { tiles, .. } => {
                self.cleared_garbage |= tiles.contains(Tile::GARBAGE)
            }
            EventKind::GarbageRose { rows, hole, .. } => {
                self.holes.resize(self.holes.len() + rows as usize, hole)
            }
            _ => {}
        }
    }
}

pub(super) struct Recorder<'a> {
    options: &'a Options,
    recorded: RecordedGame,
    bags: Bags,
    pub(super) garbage: Garbage,
    /// The fates of the batches, from a rehearsal.
    foreseen: Vec<Fate>,
    pub(super) frame: u32,
    pub(super) subframe: f64,
    /// The frames that the site's clock is ahead of the keys.
    lead: f64,
    /// The frame by whose start the feed's next row is due.
    feed_due: u32,
    /// Whether the piece's last move was a turn.
    has_turned: bool,
    /// Rows of the feed that would lift a piece out of its spin. They wait until it moves or locks.
    late_rows: Vec<u8>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(stored: &'a StoredGame, foreseen: Vec<Fate>) -> Result<Self, Error> {
        let options = &stored.options;
        let mut bags = Bags::new(options.seed, options.no_szo);
        let setup = Setup::new(options.rules.clone(), options.seed as u64).mode(options.mode);
        let game = setup.queue(&[(); 64].map(|()| bags.deal())).start().map_err(Error::new)?;
        let mut recorder = Self {
            options,
            recorded: RecordedGame::new(game),
            bags,
            garbage: Garbage::new(options.seed),
            foreseen,
            frame: 0,
            subframe: 0.0,
            lead: 0.0,
            feed_due: 0,
            has_turned: false,
            late_rows: Vec::new(),
        };
        recorder.set_rule(RuleChange::no_gravity(true));
        // The site's time for a finished sprint counts the whole of one more frame.
        recorder.lead = if stored.results.ending == "clear" { 1.0 } else { 0.0 };
        Ok(recorder)
    }

    pub(super) fn finish(mut self) -> (Replay, Garbage) {
        self.raise_late_rows();
        self.catch_up();
        (self.recorded.replay().expect("it is being recorded"), self.garbage)
    }

    pub(super) fn game(&self) -> &Game {
        self.recorded.game()
    }

    fn tick_at(&self, frames: f64) -> u64 {
        // The small part keeps a whole number of milliseconds from being rounded down.
        ((frames + self.lead) * 1000.0 / 60.0 + 1e-6) as u64
    }

    fn catch_up(&mut self) {
        let now = self.tick_at(f64::from(self.frame) + self.subframe);
        self.advance(now.saturating_sub(self.game().tick()));
    }

    fn advance(&mut self, ticks: u64) {
        self.recorded.advance(ticks, |_| {});
    }

    /// It is `None` if the game refuses it, as it does a blocked turn, or anything after its end.
    fn apply(&mut self, input: Input) -> Option<Outcome> {
        self.catch_up();
        let mut outcome = Outcome::default();
        self.recorded.apply(input, |event| outcome.note(event)).ok().map(|()| outcome)
    }

    /// What the last of some inputs would do now.
    fn try_out(&self, inputs: &[Input]) -> Option<(Outcome, Game)> {
        let (mut game, mut outcome) = (self.game().clone(), Outcome::default());
        for &input in inputs {
            game.apply(input, |event| outcome.note(event)).ok()?;
        }
        Some((outcome, game))
    }

    fn set_rule(&mut self, change: RuleChange) {
        self.apply(Input::set_rule(change));
    }

    /// A shift, a turn, a fall of one row, or hold.
    pub(super) fn act(&mut self, input: Input) -> Option<Outcome> {
        if !self.late_rows.is_empty() {
            self.try_out(&[input])?;
            self.raise_late_rows();
        }
        let outcome = self.apply(input)?;
        self.has_turned = outcome.kick.is_some();
        self.supply();
        Some(outcome)
    }

    fn supply(&mut self) {
        while self.game().supply_room() > 0 {
            let piece = self.bags.deal();
            self.apply(Input::supply(piece));
        }
    }

    /// Locks the piece by `input`, with the attack and the garbage that the site gives that lock.
    pub(super) fn lock(&mut self, input: Input, multiplier: f64) {
        self.catch_up();
        let Some((Outcome { lock: Some(lock), cleared_garbage, holes, .. }, _)) =
            self.try_out(&[input])
        else {
            return;
        };
        let has_late_rows = !self.late_rows.is_empty();
        if has_late_rows {
            // They must rise before the next piece enters.
            self.set_rule(RuleChange::entry_delay(&[1]));
        }
        if lock.lines() == 0 {
            self.lock_and_raise(input, &lock, &holes);
        } else if self.options.has_garbage {
            let batches = attack::batches(self.game(), &lock, cleared_garbage, multiplier);
            let is_opener = self.game().pieces() < self.options.rules.opener_locks().into();
            batches.iter().for_each(|&rows| self.garbage.attack(rows, is_opener));
            self.feed_due = self.feed_due.max(self.frame + 12);
            self.lock_and_attack(input, &lock, batches.iter().sum(), multiplier);
        } else {
            self.apply(input);
        }
        self.has_turned = false;
        if has_late_rows {
            self.raise_late_rows();
            self.set_rule(RuleChange::entry_delay(&[0]));
            self.advance(1);
        }
        self.supply();
        if self.can_show_garbage() && self.game().waiting_garbage() != self.garbage.rows() {
            self.queue_garbage_again();
        }
    }

    /// Our multiplier grows by whole seconds. Where that gives other attack, this lock has the site's, to a thousandth.
    fn lock_and_attack(&mut self, input: Input, lock: &Lock, attack: u32, multiplier: f64) {
        let second_before = (self.game().elapsed().as_secs() as u16).saturating_sub(1);
        let below = ((multiplier - 1.0) * 1000.0) as u16;
        let growth = [below, below.saturating_add(1)]
            .into_iter()
            .filter(|_| lock.attack() != attack)
            .map(|step| RuleChange::attack_growth([second_before, step]))
            .find(|&growth| {
                let tried = self.try_out(&[Input::set_rule(growth), input]);
                tried.and_then(|tried| tried.0.lock).is_some_and(|lock| lock.attack() == attack)
            });
        growth.into_iter().for_each(|growth| self.set_rule(growth));
        self.apply(input);
        if growth.is_some() {
            self.set_rule(RuleChange::attack_growth(self.options.rules.attack_growth()));
        }
    }

    /// `ours` are the holes of the rows that the engine would raise.
    fn lock_and_raise(&mut self, input: Input, lock: &Lock, ours: &[u8]) {
        let mut holes = self.garbage.take_rising(self.frame);
        if self.options.is_continuous {
            if self.garbage.feed.is_empty() && !holes.is_empty() {
                self.feed_due = self.feed_due.max(self.frame + 5);
            }
            self.garbage.feed.extend(holes.drain(..));
        }
        let (board, cells) = (self.game().board(), lock.cells());
        let room =
            (board.height() - board.stack_height().max(cells.bottom() + cells.height())) as usize;
        let overflows = holes.len() > room;
        holes.truncate(room);
        if holes != ours {
            self.apply(Input::cancel_garbage(u32::MAX));
            for hole in holes {
                self.apply(Input::garbage(1, hole));
            }
        }
        self.apply(input);
        if overflows {
            self.apply(Input::end(0));
        }
    }

    pub(super) fn receive(&mut self, id: BatchId, rows: u32, seen: u32) {
        if self.garbage.receive(id, rows, seen) && self.can_show_garbage() {
            self.queue_batch(self.garbage.waiting.len() - 1);
        }
    }

    /// If not, the engine's queue falls behind, and each lock is given just the rows that it raises.
    fn can_show_garbage(&self) -> bool {
        self.garbage.waiting.len() + self.garbage.feed.len() <= MOST_BATCHES
    }

    /// Gives the engine a batch that travels until the site has it ready.
    fn queue_batch(&mut self, index: usize) {
        let batch = &self.garbage.waiting[index];
        let (rows, fate) =
            (batch.rows, self.foreseen.get(batch.number).copied().unwrap_or_default());
        self.catch_up();
        let ready = self.tick_at(fate.ready.unwrap_or(self.frame + 60).into());
        let travel = ready.saturating_sub(self.game().tick()).try_into().unwrap_or(u16::MAX);
        self.set_rule(RuleChange::garbage_travel(travel));
        self.apply(Input::attack(rows, fate.hole));
        self.set_rule(RuleChange::garbage_travel(self.options.rules.garbage_travel()));
    }

    fn queue_garbage_again(&mut self) {
        self.apply(Input::cancel_garbage(u32::MAX));
        for index in 0..self.garbage.feed.len() {
            self.apply(Input::garbage(1, self.garbage.feed[index]));
        }
        (0..self.garbage.waiting.len()).for_each(|index| self.queue_batch(index));
    }

    /// At the end of a frame, raises the feed's next row if it is due.
    pub(super) fn feed(&mut self) {
        if self.frame + 1 >= self.feed_due
            && let Some(hole) = self.garbage.feed.pop_front()
        {
            self.feed_due = self.frame + 6;
            self.apply(Input::cancel_garbage(1));
            self.late_rows.push(hole);
            let after =
                self.try_out(&[Input::rise(1, 1 << hole)]).and_then(|tried| tried.1.active());
            let is_lifted = after.is_some() && after != self.game().active();
            if !(self.has_turned && is_lifted) {
                self.raise_late_rows();
            }
        }
    }

    fn raise_late_rows(&mut self) {
        for hole in std::mem::take(&mut self.late_rows) {
            self.apply(Input::rise(1, 1 << hole));
        }
    }
}
