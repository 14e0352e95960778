//! The bot's search.

use super::attack::Attack;
use super::beam::{Beam, Line, MAX_WIDTH};
use super::evaluation::Evaluation;
use super::survival::Survival;
use crate::{GameOver, Placement, Position, Rules};

/// Picks a placement for the piece in play. It is a beam search: it tries every placement, keeps
/// the few that its [`Evaluation`] likes best, and goes on from those with the next preview.
///
/// ```
/// use tetris_core::bot::Bot;
/// use tetris_core::{Game, Rules};
///
/// let (mut game, bot) = (Game::new(Rules::guideline(), 1), Bot::survivor().with_hold(true));
/// for _ in 0..20 {
///     game.play(bot.choose(game.rules(), &game.position()).unwrap(), |_event| {})?;
/// }
/// assert!(game.lines() >= 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "AI")]
pub struct Bot<E> {
    evaluation: E,
    pub(super) depth: usize,
    pub(super) width: usize,
    pub(super) hold: bool,
}

/// What the end of the game costs: more than any evaluation can make up for.
pub(super) const LOSS: i64 = 1 << 48;

impl Bot<Survival> {
    /// Keeps the stack low and clean. It looks at the piece in play alone, and is fast.
    pub fn survivor() -> Self {
        Self::new(Survival::default())
    }
}

impl Bot<Attack> {
    /// Plays for four-row clears, T-spins and back-to-back, with hold and three previews.
    pub fn attacker() -> Self {
        Self::new(Attack::default()).with_hold(true).with_lookahead(3, 12)
    }
}

impl<E: Evaluation> Bot<E> {
    /// A bot that tries each placement of the piece in play, with no hold and no previews.
    pub fn new(evaluation: E) -> Self {
        Self { evaluation, depth: 0, width: 1, hold: false }
    }

    /// Sets whether it may use hold, where the rules have it.
    #[must_use]
    pub fn with_hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    /// Makes it look ahead through up to `pieces` previews. After each piece it keeps the best
    /// `lines` sequences of placements, from 1 to 64. More of either is slower.
    #[must_use]
    pub fn with_lookahead(self, pieces: usize, lines: usize) -> Self {
        Self { depth: pieces, width: lines.clamp(1, MAX_WIDTH), ..self }
    }

    /// The best placement, or `None` if there is no piece in play or it can rest nowhere.
    ///
    /// ```
    /// use tetris_core::bot::Bot;
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let setup = Setup::new(Rules::guideline(), 1).stack("GGG....GGG".parse()?);
    /// let game = setup.queue(&[Piece::I]).start()?;
    /// let best = Bot::survivor().choose(game.rules(), &game.position()).unwrap();
    /// assert_eq!(best.cells().to_array(), [(3, 0), (4, 0), (5, 0), (6, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(&self, rules: &Rules, position: &Position) -> Option<Placement> {
        if self.depth == 0 {
            self.search::<1>(rules, position, |beam| self.expand(rules, position, None, beam))
        } else {
            self.search::<MAX_WIDTH>(rules, position, |beam| {
                self.expand(rules, position, None, beam)
            })
        }
    }

    /// The best of these placements, which must be the position's own. A bot with no hold passes over
    /// those that use it.
    ///
    /// ```
    /// use tetris_core::bot::Bot;
    /// use tetris_core::{Game, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let (rules, position) = (game.rules(), game.position());
    /// let held = position.hold_placements(rules);
    /// assert!(Bot::attacker().choose_among(rules, &position, &held).unwrap().uses_hold());
    /// assert_eq!(Bot::survivor().choose_among(rules, &position, &held), None);
    /// ```
    pub fn choose_among(
        &self,
        rules: &Rules,
        position: &Position,
        placements: impl IntoIterator<Item = Placement>,
    ) -> Option<Placement> {
        let allowed =
            placements.into_iter().filter(|placement| self.hold || !placement.uses_hold());
        self.search::<MAX_WIDTH>(rules, position, |beam| {
            self.try_each(rules, position, None, allowed, beam)
        })
    }

    fn search<const ROOM: usize>(
        &self,
        rules: &Rules,
        position: &Position,
        try_first_moves: impl FnOnce(&mut Beam<ROOM>),
    ) -> Option<Placement> {
        let mut beam = Beam::<ROOM>::new(self.width);
        try_first_moves(&mut beam);
        for _ in 0..self.depth.min(self.usable_previews(rules, position)) {
            let mut next = Beam::new(self.width);
            for line in beam.lines() {
                self.expand(rules, &line.position, Some(line), &mut next);
            }
            if next.lines().next().is_none() {
                break;
            }
            beam = next;
        }
        beam.lines().next().map(|best| best.first)
    }

    /// Using an empty hold uses up a preview. One is left spare, so that every line reaches the same
    /// depth.
    pub(super) fn usable_previews(&self, rules: &Rules, position: &Position) -> usize {
        let spare = self.hold && position.hold().is_none() && rules.allows(crate::Action::Hold);
        position.next_pieces().len().saturating_sub(spare.into())
    }

    pub(super) fn expand<const ROOM: usize>(
        &self,
        rules: &Rules,
        from: &Position,
        line: Option<&Line>,
        beam: &mut Beam<ROOM>,
    ) {
        let held = self.hold.then(|| from.hold_placements(rules));
        let plain = from.placements(rules);
        self.try_each(rules, from, line, plain.iter().chain(held.iter().flatten()), beam);
    }

    /// Offers the beam each placement, as the next of a line or as the first.
    #[inline]
    pub(super) fn try_each<const ROOM: usize>(
        &self,
        rules: &Rules,
        from: &Position,
        line: Option<&Line>,
        placements: impl Iterator<Item = Placement>,
        beam: &mut Beam<ROOM>,
    ) {
        for placement in placements {
            let mut position = *from;
            let lock = position.play(rules, placement);
            let rewards = line.map_or(0, |line| line.rewards)
                + i64::from(self.evaluation.reward(rules, from, &lock));
            let loss = match position.check_game_over() {
                None => 0,
                Some(GameOver::LastLevel) => -LOSS,
                Some(_) => LOSS,
            };
            let worth = rewards + i64::from(self.evaluation.value(rules, &position)) - loss;
            if beam.wants(worth) {
                beam.insert(Line {
                    position,
                    first: line.map_or(placement, |line| line.first),
                    rewards,
                    worth,
                });
            }
        }
    }
}
