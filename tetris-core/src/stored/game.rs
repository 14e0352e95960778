//! The form of a game.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Hex, Version, possible, stored_as};
use crate::game::buttons::{ActionSet, ButtonState};
use crate::game::garbage::{BATCHES, Batch};
use crate::game::queue::{CAPACITY, Queue};
use crate::game::{Falling, Game, Handling, MAX_IDLE_LOCKS, Mode, PUSH_FRAME, Pace, Phase, Setup};
use crate::piece::{Action, Piece};
use crate::placement::{ActivePiece, GameOver, LastMove};
use crate::random::{Random, Stream};
use crate::rules::randomizer::{Dealer, Dealt};
use crate::rules::{BlockOut, Buttons, Rules};
use crate::stack::Stack;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameForm {
    version: Version,
    rules: Rules,
    mode: ModeForm,
    handling: HandlingForm,
    start_level: u8,
    tick: u64,
    score: u64,
    lines: u32,
    pieces: u64,
    combo: u32,
    back_to_back: bool,
    idle_locks: u16,
    board: Vec<String>,
    phase: PhaseForm,
    gravity: u64,
    hold: Option<Piece>,
    hold_used: bool,
    queue: QueueForm,
    /// Rows and hole, oldest first.
    garbage: Vec<(u8, u8)>,
    buttons: ButtonsForm,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ModeForm {
    Endless,
    Sprint(u32),
    Ultra(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HandlingForm {
    repeat_delay: u16,
    repeat_interval: u16,
    soft_drop_factor: Option<u16>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PhaseForm {
    Falling(FallingForm),
    Frozen(FallingForm),
    Waiting(u32),
    Over(GameOver),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FallingForm {
    piece: Piece,
    state: u8,
    origin: (i8, i8),
    turned: bool,
    last_kick: bool,
    has_been_grounded: bool,
    lowest: i8,
    resets: u8,
    lock_timer: u16,
    stalled: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct QueueForm {
    seed: Hex,
    words_drawn: u64,
    last_drawn: Option<Piece>,
    supplied: bool,
    /// Each with the state that it enters in.
    pieces: Vec<(Piece, u8)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ButtonsForm {
    held: Vec<Action>,
    direction: i8,
    repeat_wait: u32,
    dropping: bool,
    drop_timer: u64,
    tapped: Vec<Action>,
    last_frame: Vec<Action>,
    repeat_counter: u8,
    push_counter: u8,
    pushes: u8,
    in_start_wait: bool,
}

stored_as!(Game, GameForm);

impl GameForm {
    fn of(game: &Game) -> Self {
        Self {
            version: Version,
            rules: game.rules.clone(),
            mode: match game.mode {
                Mode::Endless => ModeForm::Endless,
                Mode::Sprint { lines } => ModeForm::Sprint(lines),
                Mode::Ultra { seconds } => ModeForm::Ultra(seconds),
            },
            handling: HandlingForm {
                repeat_delay: game.handling.repeat_delay(),
                repeat_interval: game.handling.repeat_interval(),
                soft_drop_factor: game.handling.soft_drop_factor(),
            },
            start_level: game.tally.start_level,
            tick: game.tick,
            score: game.tally.score,
            lines: game.tally.lines,
            pieces: game.pieces,
            combo: game.tally.streak,
            back_to_back: game.tally.difficult,
            idle_locks: game.idle_locks,
            board: game.stack.to_string().lines().map(String::from).collect(),
            phase: match game.phase {
                Phase::Falling => PhaseForm::Falling(FallingForm::of(game)),
                Phase::Frozen => PhaseForm::Frozen(FallingForm::of(game)),
                Phase::Waiting => PhaseForm::Waiting(game.entry_wait),
                Phase::Over(reason) => PhaseForm::Over(reason),
            },
            gravity: game.gravity,
            hold: game.hold,
            hold_used: game.hold_used,
            queue: QueueForm::of(&game.queue),
            garbage: game.garbage.batches().map(|batch| (batch.rows, batch.hole)).collect(),
            buttons: ButtonsForm::of(&game.buttons),
        }
    }

    fn restore(self) -> Result<Game, String> {
        let mode = match self.mode {
            ModeForm::Endless => Mode::Endless,
            ModeForm::Sprint(lines) => Mode::sprint(lines),
            ModeForm::Ultra(seconds) => Mode::ultra(seconds),
        };
        let handling = self.handling.restore();
        let stack: Stack =
            self.board.join("\n").parse().map_err(|error| alloc::format!("board, {error}"))?;
        possible(stack.clone().destroy_lines().is_empty(), "full row")?;
        let setup =
            Setup::new(self.rules, 0).level(self.start_level.into()).mode(mode).handling(handling);
        let mut game = setup.stack(stack).prepare().map_err(|error| error.to_string())?;

        (game.tally.score, game.tally.lines) = (self.score, self.lines);
        (game.tally.streak, game.tally.difficult) = (self.combo, self.back_to_back);
        game.tally.level = game.rules.level(self.start_level, self.lines);
        game.pace = Pace::new(&game.rules, game.tally.level, mode, handling);
        (game.tick, game.gravity, game.pieces) = (self.tick, self.gravity, self.pieces);
        (game.hold, game.hold_used, game.idle_locks) = (self.hold, self.hold_used, self.idle_locks);
        game.queue = self.queue.restore(&game.rules)?;
        game.buttons = self.buttons.restore(&game.rules)?;
        possible(self.garbage.len() <= BATCHES, "amount of garbage")?;
        for (rows, hole) in self.garbage {
            possible(rows > 0 && hole < game.rules.width, "garbage")?;
            game.garbage.push(Batch { rows, hole });
        }
        match self.phase {
            PhaseForm::Falling(form) => {
                (game.phase, game.falling) = (Phase::Falling, form.restore(&game)?)
            }
            PhaseForm::Frozen(form) => {
                (game.phase, game.falling) = (Phase::Frozen, form.restore(&game)?)
            }
            PhaseForm::Waiting(ticks) => (game.phase, game.entry_wait) = (Phase::Waiting, ticks),
            PhaseForm::Over(reason) => game.phase = Phase::Over(reason),
        }

        possible(game.phase != Phase::Waiting || game.entry_wait > 0, "entry delay")?;
        possible(game.phase != Phase::Frozen || game.falling.grounded, "frozen piece")?;
        possible(game.gravity < game.pace.period, "gravity timer")?;
        possible(game.is_over() || game.tick < game.pace.last_tick, "tick")?;
        possible(game.is_over() || game.idle_locks < MAX_IDLE_LOCKS, "count of idle locks")?;
        Ok(game)
    }
}

impl HandlingForm {
    fn restore(&self) -> Handling {
        let handling = Handling::new()
            .with_repeat_delay(self.repeat_delay)
            .with_repeat_interval(self.repeat_interval);
        self.soft_drop_factor.map_or(handling.with_instant_soft_drop(), |factor| {
            handling.with_soft_drop_factor(factor)
        })
    }
}

impl FallingForm {
    fn of(game: &Game) -> Self {
        let falling = &game.falling;
        Self {
            piece: falling.piece.piece(),
            state: falling.piece.facing(),
            origin: falling.piece.origin(&game.rules),
            turned: falling.last_move != LastMove::Other,
            last_kick: falling.last_move == LastMove::LastKick,
            has_been_grounded: falling.has_been_grounded,
            lowest: falling.lowest,
            resets: falling.resets,
            lock_timer: falling.lock_timer,
            stalled: falling.stalled,
        }
    }

    fn restore(self, game: &Game) -> Result<Falling, String> {
        let (shapes, board) = (game.rules.shapes(self.piece), game.board());
        let cells = shapes.state(self.state).offset(self.origin.0.into(), self.origin.1.into());
        possible(self.state < shapes.states.len() && !board.out_of_bounds(cells), "piece")?;
        possible(!board.coincides(cells) || game.rules.block_out == BlockOut::Lock, "overlap")?;
        possible((0..=cells.y()).contains(&self.lowest), "lowest row")?;
        // A push can bring the timer up to its limit. The piece then locks on the next frame.
        possible(self.stalled <= game.pace.stall_limit, "stall timer")?;
        Ok(Falling {
            piece: ActivePiece::new(self.piece, self.state, cells),
            last_move: match (self.turned, self.last_kick) {
                (false, _) => LastMove::Other,
                (true, false) => LastMove::Turn,
                (true, true) => LastMove::LastKick,
            },
            grounded: board.supports(cells),
            has_been_grounded: self.has_been_grounded,
            lowest: self.lowest,
            resets: self.resets,
            lock_timer: self.lock_timer,
            stalled: self.stalled,
        })
    }
}

impl QueueForm {
    fn of(queue: &Queue) -> Self {
        Self {
            seed: Hex(queue.dealer.random.seed),
            words_drawn: queue.dealer.random.position,
            last_drawn: queue.dealer.last,
            supplied: queue.supplied,
            pieces: queue.iter().map(|dealt| (dealt.piece(), dealt.state())).collect(),
        }
    }

    fn restore(self, rules: &Rules) -> Result<Queue, String> {
        let random = Random::new(self.seed.0, Stream::Pieces, self.words_drawn);
        let mut queue = Queue::new(Dealer { random, last: self.last_drawn }, self.supplied);
        possible(self.pieces.len() <= CAPACITY, "length of queue")?;
        for (piece, state) in self.pieces {
            possible(state < rules.shapes(piece).entries.len(), "entry state")?;
            queue.push(Dealt::new(piece, state));
        }
        Ok(queue)
    }
}

impl ButtonsForm {
    fn of(buttons: &ButtonState) -> Self {
        let list = |set: ActionSet| {
            Action::ALL.iter().copied().filter(|&action| set.has(action)).collect()
        };
        Self {
            held: list(buttons.held),
            direction: buttons.direction,
            repeat_wait: buttons.repeat_wait,
            dropping: buttons.dropping,
            drop_timer: buttons.drop_timer,
            tapped: list(buttons.tapped),
            last_frame: list(buttons.last_frame),
            repeat_counter: buttons.repeat_counter,
            push_counter: buttons.push_counter,
            pushes: buttons.pushes,
            in_start_wait: buttons.in_start_wait,
        }
    }

    fn restore(self, rules: &Rules) -> Result<ButtonState, String> {
        let set = |actions: &[Action]| {
            let mut set = ActionSet::default();
            actions.iter().for_each(|&action| set.set(action, true));
            set
        };
        let repeats = self.direction != 0 || self.dropping;
        possible(!repeats || rules.buttons == Buttons::Immediate, "repeat")?;
        possible((-1..=1).contains(&self.direction), "direction")?;
        possible(
            self.drop_timer <= u32::MAX.into() && self.push_counter < PUSH_FRAME,
            "drop timer",
        )?;
        Ok(ButtonState {
            held: set(&self.held),
            direction: self.direction,
            repeat_wait: self.repeat_wait,
            dropping: self.dropping,
            drop_timer: self.drop_timer,
            tapped: set(&self.tapped),
            last_frame: set(&self.last_frame),
            repeat_counter: self.repeat_counter,
            push_counter: self.push_counter,
            pushes: self.pushes,
            in_start_wait: self.in_start_wait,
        })
    }
}
