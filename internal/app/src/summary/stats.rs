//! The figures that a player practises by, counted from inputs and events.

use tetris_core::replay::Replay;
use tetris_core::rules::Buttons;
use tetris_core::{Action, Event, EventKind, Game, Input, Lock, Piece, Player, Rules};
use tetris_formats::replay::ReplayFile;
use tetris_formats::save::Opponent;

use super::finesse::Attempt;
use crate::view::Figure;

#[derive(Clone, Copy, Default)]
struct Totals {
    faults: u64,
    keys: u64,
    attack: u64,
    lines: u64,
    lines_by_tetris: u64,
    /// How many pieces have locked since the last I.
    drought: u64,
    counts: [u64; 7],
}

impl Totals {
    fn with(mut self, lock: Lock, faults: u64) -> Self {
        let lines = u64::from(lock.lines());
        self.faults += faults;
        self.attack += u64::from(lock.attack());
        self.lines += lines;
        self.lines_by_tetris += if lines == 4 { lines } else { 0 };
        self.drought = if lock.piece() == Piece::I { 0 } else { self.drought + 1 };
        self.counts[lock.piece().index()] += 1;
        self
    }
}

/// One player's figures, at every moment since a recording began.
pub(crate) struct Stats {
    rules: Rules,
    first_tick: u64,
    first_piece: u64,
    /// Finesse is a person's, and needs held keys that repeat as the player chooses.
    judges_finesse: bool,
    /// At the start, and after each lock.
    totals: Vec<Totals>,
    attempt: Option<Attempt>,
    /// Every press so far.
    keys: u64,
    /// The button whose next press only takes up a hold that a pause interrupted.
    resuming: Option<Action>,
}

impl Stats {
    /// The figures of a replay up to its end.
    pub(crate) fn of(replay: &Replay, is_person: bool) -> Self {
        let mut game = replay.start().clone();
        let mut stats = Self {
            rules: game.rules().clone(),
            first_tick: game.tick(),
            first_piece: game.pieces(),
            judges_finesse: is_person && game.rules().buttons() == Buttons::Immediate,
            totals: vec![Totals::default()],
            attempt: game.active().map(Attempt::new),
            keys: 0,
            resuming: None,
        };
        for (tick, input) in replay.inputs() {
            game.advance(tick.saturating_sub(game.tick()), |event| stats.note(event));
            stats.note_input(&game, input);
            // A key that was refused then is refused again.
            _ = game.apply(input, |event| stats.note(event));
        }
        game.advance(replay.last_tick().saturating_sub(game.tick()), |event| stats.note(event));
        stats
    }

    /// The same for one of a recording's replays, which is that of `player`.
    pub(crate) fn of_recorded(recording: &ReplayFile, replay: &Replay, player: Player) -> Self {
        let opponent = recording.rival.as_ref().map(|rival| rival.opponent);
        let is_person = player == Player::One || opponent == Some(Opponent::Human);
        // An import has each shift, and not the presses that finesse counts.
        Self::of(replay, is_person && recording.source.is_none())
    }

    /// Sees an input just before the game does.
    ///
    /// A pause lets go of every button. One whose key stays down is released a second time before it
    /// is pressed again: the game ignores that, and it shows in a replay that the press is not new.
    pub(crate) fn note_input(&mut self, game: &Game, input: Input) {
        let resuming = self.resuming.take();
        match input {
            Input::Release { action, .. } if game.rules().allows(action) => {
                self.resuming = (!game.is_held(action)).then_some(action)
            }
            Input::Press { action, .. } if resuming == Some(action) => return,
            Input::Press { .. } | Input::Act { .. } => self.keys += 1,
            _ => {}
        }
        if let Some(attempt) = self.attempt.as_mut().filter(|_| self.judges_finesse) {
            attempt.note(game, input);
        }
    }

    pub(crate) fn note(&mut self, event: Event) {
        match event.kind() {
            // Only a hold brings a piece in while another's attempt is open.
            EventKind::Entered { piece, .. } => match &mut self.attempt {
                Some(attempt) => attempt.swap_for(piece),
                None => self.attempt = Some(Attempt::new(piece)),
            },
            EventKind::Locked { lock, .. } => {
                let attempt = self.attempt.take();
                let faults = attempt.map_or(0, |attempt| attempt.faults(&self.rules, lock.cells()));
                let before = Totals { keys: self.keys, ..self.totals[self.totals.len() - 1] };
                self.totals.push(before.with(lock, faults));
            }
            _ => {}
        }
    }

    /// Forgets what an undo has taken back.
    pub(crate) fn go_back_to(&mut self, game: &Game) {
        self.totals.truncate(self.locks(game) + 1);
        self.keys = self.totals[self.locks(game)].keys;
        self.attempt = game.active().map(Attempt::new);
    }

    /// The figures that suit the rules, as they stand at the game's moment.
    pub(super) fn figures(&self, game: &Game) -> Vec<Figure> {
        let totals = self.totals[self.locks(game)];
        let ticks = game.tick().saturating_sub(self.first_tick);
        let seconds = self.rules.tick_rate().duration(ticks).as_secs_f64();
        let ratio = |amount: u64, per: f64| if per > 0.0 { amount as f64 / per } else { 0.0 };
        let tetris_rate = 100.0 * ratio(totals.lines_by_tetris, totals.lines as f64);
        let figures = [
            ("PPS", format!("{:.2}", ratio(self.locks(game) as u64, seconds)), true),
            (
                "APM",
                format!("{:.1}", ratio(totals.attack, seconds / 60.0)),
                game.rules().has_attack(),
            ),
            ("Finesse", totals.faults.to_string(), self.judges_finesse),
            ("Tetris rate", format!("{tetris_rate:.0}%"), self.is_like_nes()),
            ("Drought", totals.drought.to_string(), self.is_like_nes()),
        ];
        figures
            .into_iter()
            .filter(|figure| figure.2)
            .map(|(label, value, _)| Figure::text(label, value))
            .collect()
    }

    /// The finesse faults of every piece so far.
    pub(crate) fn faults(&self) -> u64 {
        self.totals[self.totals.len() - 1].faults
    }

    /// The faults of the piece that locked after this many had.
    pub(crate) fn faults_after(&self, pieces: u64) -> u64 {
        let locks = pieces.saturating_sub(self.first_piece) as usize;
        self.totals.windows(2).nth(locks).map_or(0, |pair| pair[1].faults - pair[0].faults)
    }

    /// For a game that is over.
    pub(super) fn keys_per_piece(&self, game: &Game) -> String {
        match self.locks(game) {
            0 => "-".into(),
            pieces => format!("{:.2}", self.keys as f64 / pieces as f64),
        }
    }

    pub(super) fn piece_counts(&self, game: &Game) -> Option<[u64; 7]> {
        self.is_like_nes().then(|| self.totals[self.locks(game)].counts)
    }

    fn locks(&self, game: &Game) -> usize {
        game.pieces().saturating_sub(self.first_piece).min(self.totals.len() as u64 - 1) as usize
    }

    fn is_like_nes(&self) -> bool {
        self.rules.buttons() == Buttons::Sampled
    }
}
