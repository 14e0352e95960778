//! Starting a game, and starting it again.

use tetris_core::{Handling, Mode, Piece, Player, Rules, Setup, SetupError, Stack};
use tetris_formats::board::StartingBoard;
use tetris_formats::save::{Opponent, Series, Speed};

use super::state::Play;

/// How many supplied pieces a game takes at its start.
const FIRST_SUPPLY: usize = 64;

/// What a new game is made from.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub rules: Rules,
    pub mode: Mode,
    pub level: Option<u32>,
    pub stack: Option<Stack>,
    pub queue: Option<Vec<Piece>>,
    /// Whether the rules' randomizer deals on after the queue, as it does after a quiz.
    pub deals_after_queue: bool,
    pub hold: Option<Piece>,
    /// Whether the held piece is played when the queue runs out.
    pub last_from_hold: bool,
    /// Without one, each game draws its own.
    pub seed: Option<u64>,
    pub opponent: Option<Opponent>,
    /// How many wins take a match.
    pub wins: u32,
    /// Without one, a bot has its strength's own.
    pub bot_speed: Option<Speed>,
}

impl Recipe {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            mode: Mode::Endless,
            level: None,
            stack: None,
            queue: None,
            deals_after_queue: false,
            hold: None,
            last_from_hold: false,
            seed: None,
            opponent: None,
            wins: 1,
            bot_speed: None,
        }
    }

    /// Starts from a board, with its quiz's hold and first pieces.
    pub fn with_board(self, board: StartingBoard) -> Self {
        Self {
            stack: Some(board.stack),
            hold: board.hold,
            // Only a game that deals nothing itself can be given more pieces as it goes.
            deals_after_queue: board.pieces.len() <= FIRST_SUPPLY,
            queue: Some(board.pieces).filter(|pieces| !pieces.is_empty()),
            ..self
        }
    }

    /// Starts it with `fresh_seed`, unless it has a seed of its own.
    pub fn start(&self, handling: Handling, fresh_seed: u64) -> Result<Play, SetupError> {
        let seed = self.seed.unwrap_or(fresh_seed);
        let mut setup = Setup::new(self.rules.clone(), seed)
            .mode(self.mode)
            .handling(handling)
            .last_from_hold(self.last_from_hold);
        if let Some(level) = self.level {
            setup = setup.level(level);
        }
        if let Some(stack) = &self.stack {
            setup = setup.stack(stack.clone());
        }
        if let Some(piece) = self.hold {
            setup = setup.hold(piece);
        }
        if let Some(queue) = &self.queue {
            let first = &queue[..queue.len().min(FIRST_SUPPLY)];
            setup =
                if self.deals_after_queue { setup.first_pieces(first) } else { setup.queue(first) };
        }
        let mut play = Play::new(setup.start()?, self.opponent);
        (play.0.queue, play.0.keeps_seed) = (self.queue.clone(), self.seed.is_some());
        play.0.supplied = [self.queue.as_ref().map_or(0, Vec::len).min(FIRST_SUPPLY); 2];
        play.0.last_from_hold = self.last_from_hold;
        play.0.dig_board = self.stack.clone().filter(|_| matches!(self.mode, Mode::Dig { .. }));
        if self.opponent.is_some() {
            play.0.series = Series::first_to(self.wins);
            play.0.bot_speed = self.bot_speed.filter(|&speed| Some(speed) != play.bot_speed());
        }
        play.top_up();
        Ok(play)
    }
}

impl Play {
    /// The same kind of game from its start. Practice goes back to where it began.
    pub(crate) fn restarted(
        &self,
        handling: Handling,
        fresh_seed: u64,
    ) -> Result<Self, SetupError> {
        if self.0.practice {
            return Ok(Self::practice(self.start_of(Player::One).clone(), self.0.queue.clone()));
        }
        self.recipe(0).start(handling, fresh_seed)
    }

    /// A new game on the board as it is now, in which `seed` deals after the first pieces.
    pub(crate) fn reseeded(
        &self,
        seed: u64,
        hold: Option<Piece>,
        first: Vec<Piece>,
    ) -> Result<Self, SetupError> {
        let recipe = Recipe {
            stack: Some(self.game().stack().clone()),
            queue: Some(first).filter(|pieces| !pieces.is_empty()),
            deals_after_queue: true,
            hold,
            last_from_hold: false,
            seed: Some(seed),
            ..self.recipe(0)
        };
        recipe.start(self.game().handling(), seed)
    }

    /// The round that follows this one, if it is over and has not decided its match.
    pub(crate) fn next_round(
        &self,
        handling: Handling,
        fresh_seed: u64,
    ) -> Option<Result<Self, SetupError>> {
        let series = self.series();
        (series != self.0.series && !series.is_decided()).then(|| {
            let mut play = self.recipe(series.rounds).start(handling, fresh_seed)?;
            play.0.series = series;
            Ok(play)
        })
    }

    /// What makes this kind of game after some rounds. A seed that is kept rises by one each round.
    fn recipe(&self, rounds: u32) -> Recipe {
        let start = self.start_of(Player::One);
        let first_seed = start.seed().wrapping_sub(self.0.series.rounds.into());
        Recipe {
            rules: start.rules().clone(),
            mode: start.mode(),
            level: Some(start.level()),
            stack: match start.mode() {
                Mode::Dig { .. } => self.0.dig_board.clone(),
                _ => Some(start.stack().clone()),
            },
            hold: start.hold(),
            last_from_hold: self.0.last_from_hold,
            queue: self.0.queue.clone(),
            deals_after_queue: !start.has_supplied_queue(),
            seed: self.0.keeps_seed.then(|| first_seed.wrapping_add(rounds.into())),
            opponent: self.opponent(),
            wins: self.0.series.goal,
            bot_speed: self.0.bot_speed,
        }
    }
}
