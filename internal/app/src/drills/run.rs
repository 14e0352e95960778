//! A drill under way: its game, its rounds and its streak.

use std::task::Poll;
use std::time::Duration;

use anyhow::Result;
use tetris_core::rules::Preset;
use tetris_core::{Action, Event, EventKind, Game, Input, Lock, Mode, Player, Press, Setup};

use super::choice::{DrillChoice, DrillKind, OPENERS};
use super::dice::Dice;
use super::finesse::Finesse;
use super::opener::Openers;
use super::perfect::{self, Perfect};
use super::puzzle::{Puzzle, Verdict, Way};
use crate::play::Play;
use crate::session::Session;
use crate::store::Store;
use crate::store::drills::DrillRecord;
use crate::view::{BoardView, Figure, Outline, Tone, Value};

/// How long a round that was won stays on the screen.
const CHEER: Duration = Duration::from_millis(700);

enum Exercise {
    /// One game goes on from target to target, so that a held shift carries over as it does in play.
    Finesse(Finesse),
    Puzzle(Box<dyn Puzzle>),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The next round is dealt after this long.
    Dealing(Duration),
    Playing,
    Missed,
}

pub(crate) struct Drill {
    pub(crate) kind: DrillKind,
    pub(crate) preset: Preset,
    pub(crate) session: Session,
    /// Whether the session has been replaced since the screen gave it the player's handling and keys.
    pub(crate) is_new_session: bool,
    pub(crate) record: DrillRecord,
    /// Whether each round was won, since the record was last stored.
    pub(crate) outcomes: Vec<bool>,
    pub(crate) shows_way: bool,
    exercise: Exercise,
    caption: String,
    store: Store,
    blank: Setup,
    dice: Dice,
    phase: Phase,
    /// The rounds won and played in this run.
    tally: [u32; 2],
    /// Whether this round has its outcome. Only the first try counts.
    is_counted: bool,
    level: u32,
    words: Vec<String>,
    /// A puzzle's locks, and the start of each turn from which it could still be won.
    locks: Vec<Lock>,
    open_turns: Vec<Game>,
    /// The latest turn's start, and its way once the check has found one.
    turn: Option<(Game, Option<Way>)>,
}

impl Drill {
    pub(crate) fn new(choice: &DrillChoice, store: &Store, fresh_seed: u64) -> Result<Self> {
        choice.check()?;
        let (kind, preset) = (choice.kind, choice.preset.unwrap_or(Preset::Guideline));
        let (seed, mut rules) = (choice.seed.unwrap_or(fresh_seed), preset.rules());
        let (mut record, mut dice) = (store.drill(kind), Dice(seed));
        record.rating = choice.level.map_or(record.rating, perfect::rating_at);
        let mut caption = format!("{} drill", kind.name());
        let exercise = match kind {
            DrillKind::Finesse => {
                rules = rules.to_builder().hold(false).build()?;
                Exercise::Finesse(Finesse::new(&rules, &mut dice, &record.missed))
            }
            DrillKind::Perfect => Exercise::Puzzle(Box::new(Perfect::default())),
            DrillKind::Opener => {
                let mut setups = choice.setups.clone();
                if setups.is_empty() {
                    let (_, title, rows) = OPENERS[choice.opener.unwrap_or(0)];
                    caption = title.into();
                    setups.push(rows.parse()?);
                }
                Exercise::Puzzle(Box::new(Openers::new(&rules, &setups, choice.mirror)?))
            }
        };
        let blank = Setup::new(rules, seed).mode(Mode::Zen);
        let mut drill = Self {
            session: Session::new(
                Play::practice(blank.clone().queue(&[]).start()?, None),
                store,
                None,
            )?,
            is_new_session: false,
            level: perfect::level_of(record.rating),
            outcomes: Vec::new(),
            shows_way: kind == DrillKind::Opener,
            store: store.clone(),
            phase: Phase::Dealing(Duration::ZERO),
            tally: [0; 2],
            is_counted: false,
            words: Vec::new(),
            locks: Vec::new(),
            open_turns: Vec::new(),
            turn: None,
            kind,
            preset,
            record,
            exercise,
            caption,
            blank,
            dice,
        };
        drill.advance(Duration::ZERO)?;
        Ok(drill)
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    /// Whether the round cannot be won unless a move is taken back.
    pub(crate) fn is_missed(&self) -> bool {
        self.phase == Phase::Missed
    }

    /// Lets a frame pass, and gives the dealing or the check its slice of work.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> Result<()> {
        match (self.phase, &mut self.exercise) {
            (Phase::Playing, _) => {
                self.session.advance(elapsed)?;
                self.check(false);
            }
            (Phase::Missed, _) => {}
            (Phase::Dealing(left), _) if elapsed < left => {
                self.phase = Phase::Dealing(left - elapsed)
            }
            (Phase::Dealing(_), Exercise::Finesse(finesse)) => {
                let game = self.blank.clone().queue(&finesse.queue()).start()?;
                self.play_from(game)?;
            }
            (Phase::Dealing(_), Exercise::Puzzle(puzzle)) => {
                self.phase = Phase::Dealing(Duration::ZERO);
                if let Some(game) = puzzle.deal(&self.blank, &mut self.dice, self.record.rating)? {
                    (self.is_counted, self.level) = (false, perfect::level_of(self.record.rating));
                    self.shows_way &= self.kind == DrillKind::Opener;
                    self.open_turns = vec![game];
                    self.go_back_to(0)?;
                }
            }
        }
        Ok(())
    }

    /// Judges what has happened since the last call, and returns it for sound and animation.
    pub(crate) fn take_events(&mut self) -> Result<Vec<(Player, Event)>> {
        let events = std::mem::take(&mut self.session.events.for_frontend);
        for (_, event) in &events {
            if let EventKind::Locked { lock, .. } = event.kind() {
                self.note_lock(lock)?;
            }
        }
        let game = self.session.play.game();
        let is_new = self.turn.as_ref().is_none_or(|(start, _)| turn_of(start) != turn_of(game));
        if is_new && self.is_playing() && game.ticks_until_entry().is_none() {
            self.turn = Some((game.clone(), None));
            self.check(true);
        }
        Ok(events)
    }

    /// Shows the way. That costs the round, except that an opener's outline is free to show and hide.
    pub(crate) fn hint(&mut self) -> Result<()> {
        let was_missed = self.is_missed();
        if was_missed {
            self.undo()?;
        }
        if self.is_playing() {
            self.shows_way = was_missed || self.kind != DrillKind::Opener || !self.shows_way;
            if self.kind != DrillKind::Opener {
                self.count(false);
            }
        }
        Ok(())
    }

    /// Takes back a lock or a hold, or after a miss all that led to it.
    pub(crate) fn undo(&mut self) -> Result<()> {
        let is_open = self.turn.as_ref().is_some_and(|(_, way)| way.is_some());
        self.go_back_to(self.open_turns.len().saturating_sub(1 + usize::from(is_open)))
    }

    /// Goes back to one of the round's open turns, of which the first is its start.
    pub(crate) fn go_back_to(&mut self, turn: usize) -> Result<()> {
        self.open_turns.truncate(turn + 1);
        let Some(game) = self.open_turns.last().cloned() else { return Ok(()) };
        self.locks.truncate(game.pieces() as usize);
        self.words.clear();
        self.play_from(game)
    }

    pub(crate) fn next_round(&mut self, after: Duration) {
        self.open_turns.clear();
        self.phase = Phase::Dealing(after);
    }

    /// `name` says how the player makes a press.
    pub(crate) fn view(&self, name: &dyn Fn(Press) -> String) -> BoardView {
        let mut board = self.session.boards().remove(0);
        let count = |label, count: u32| Figure::new(label, Value::Count(count.into()));
        board.figures = vec![
            Figure { priority: 0, ..count("Streak", self.record.streak()) },
            Figure { tone: Tone::Best, ..count("Best", self.record.best) },
            Figure::text("Won", format!("{}/{}", self.tally[0], self.tally[1])),
        ];
        if self.kind == DrillKind::Perfect {
            board.figures.push(count("Level", self.level));
        }
        (board.caption, board.live, board.status) = (self.caption.clone(), Vec::new(), Vec::new());
        board.callout.clone_from(&self.words);
        match (&self.exercise, &self.turn) {
            (Exercise::Finesse(finesse), _) => {
                let target = finesse.target();
                board.advice =
                    vec![Outline { piece: target.piece, cells: target.cells.to_array() }];
                if self.shows_way {
                    let presses =
                        target.fewest.iter().copied().chain([Press::Tap(Action::HardDrop)]);
                    board.callout.extend(presses.map(name));
                }
            }
            (_, Some((_, Some(way)))) if self.shows_way && self.is_playing() => {
                (board.advice, board.callout) = (way.outlines.clone(), way.words.clone());
            }
            _ => {}
        }
        board
    }

    fn note_lock(&mut self, lock: Lock) -> Result<()> {
        let Exercise::Finesse(finesse) = &self.exercise else {
            self.locks.push(lock);
            return Ok(());
        };
        let mistake = match self.session.stats(Player::One).faults() {
            _ if lock.cells() != finesse.target().cells => Some("Wrong place".into()),
            0 => None,
            1 => Some("1 fault".into()),
            faults => Some(format!("{faults} faults")),
        };
        self.count(mistake.is_none());
        (self.shows_way, self.is_counted) = (mistake.is_some(), mistake.is_some());
        self.words = Vec::from_iter(mistake);
        if let (Exercise::Finesse(finesse), false) = (&mut self.exercise, self.shows_way) {
            let erase = Input::set_tiles(lock.cells().to_array().map(|(x, y)| (x, y, None)));
            let supply = Input::supply(finesse.go_on(&mut self.dice, &self.record.missed));
            for input in [erase, supply] {
                self.session.play.apply(Player::One, input, |_, _| {})?;
            }
            return Ok(());
        }
        self.next_round(Duration::ZERO);
        self.advance(Duration::ZERO)
    }

    fn check(&mut self, is_new: bool) {
        let (Exercise::Puzzle(puzzle), Some((game, way @ None))) =
            (&mut self.exercise, &mut self.turn)
        else {
            return;
        };
        match puzzle.check(game, &self.locks[..game.pieces() as usize], is_new) {
            Poll::Pending => {}
            Poll::Ready(Verdict::Open(found)) => {
                *way = Some(found);
                self.open_turns.pop_if(|last| turn_of(last) == turn_of(game));
                self.open_turns.push(game.clone());
            }
            Poll::Ready(Verdict::Won(words)) => {
                self.count(true);
                self.words = vec![words.into()];
                self.next_round(CHEER);
            }
            Poll::Ready(Verdict::Missed(words)) => {
                self.count(false);
                (self.phase, self.words) = (Phase::Missed, words.map(String::from).into());
            }
        }
    }

    fn count(&mut self, is_won: bool) {
        if std::mem::replace(&mut self.is_counted, true) {
            return;
        }
        self.tally = [self.tally[0] + u32::from(is_won), self.tally[1] + 1];
        self.outcomes.push(is_won);
        self.record.note(is_won);
        if let Exercise::Finesse(finesse) = &self.exercise {
            finesse.note(is_won, &mut self.record.missed);
        } else if self.kind == DrillKind::Perfect {
            self.record.rating = perfect::rating_after(self.record.rating, is_won);
        }
    }

    fn play_from(&mut self, mut game: Game) -> Result<()> {
        // The clock goes on from round to round, so that the music does too.
        Action::ALL.iter().for_each(|&action| game.release(action, |_| {}));
        game.advance(self.session.play.game().tick().saturating_sub(game.tick()), |_| {});
        self.session = Session::new(Play::practice(game, None), &self.store, None)?;
        self.session.play.stop_recording();
        (self.phase, self.turn, self.is_new_session) = (Phase::Playing, None, true);
        Ok(())
    }
}

/// It changes with each lock and each hold.
fn turn_of(game: &Game) -> (u64, bool) {
    (game.pieces(), game.can_hold())
}
