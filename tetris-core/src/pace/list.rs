//! The list of placements that a pace can reach.

use core::fmt;

use super::beats::Pace;
use super::bound::upper_bound;
use super::found::Found;
use super::opening::Start;
use super::search::{Everything, Goal, Search};
use super::steps::Steps;
use crate::game::Game;
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::Rules;

/// The placements that a [`Pace`] can reach, in no promised order. Each set of cells comes once, with
/// the best spin that the pace can make there.
///
/// ```
/// use tetris_core::{Game, Pace, Rules};
///
/// let game = Game::new(Rules::guideline(), 1);
/// let placements = Pace::new(10).unwrap().placements(&game);
/// assert!(placements.iter().all(|placement| placement.cells().bottom() == 0));
/// // At a row a second there is time for everything.
/// assert_eq!(placements.len(), game.position().placements(game.rules()).len());
/// ```
#[derive(Clone)]
pub struct PacedPlacements<'a> {
    rules: &'a Rules,
    piece: Piece,
    uses_hold: bool,
    found: Found,
    is_complete: bool,
}

impl Pace {
    /// Every placement that this pace can reach from the game as it is now, without hold. Between
    /// pieces they are those of the first preview. There are none while no preview shows, as before a
    /// game's first piece.
    ///
    /// ```
    /// use tetris_core::{Pace, Piece, Rules, Setup};
    ///
    /// // At this level a piece lands before the first beat, and an O cannot climb.
    /// let setup = Setup::new(Rules::guideline(), 1).level(20).stack("..G.......".parse()?);
    /// let game = setup.queue(&[Piece::O]).start()?;
    /// let placements = Pace::new(12).unwrap().placements(&game);
    /// assert_eq!(placements.iter().map(|placement| placement.cells().left()).min(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placements(self, game: &Game) -> PacedPlacements<'_> {
        PacedPlacements::of(game, self, false)
    }

    /// The [placements](Pace::placements) of the piece that hold would bring into play. There are none
    /// if hold cannot be used in time, or if that piece is not known.
    ///
    /// ```
    /// use tetris_core::{Pace, Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O, Piece::I]).start()?;
    /// let placements = Pace::new(10).unwrap().hold_placements(&game);
    /// assert_eq!(placements.len(), 17);
    /// assert!(placements.iter().all(|place| place.piece() == Piece::I && place.uses_hold()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hold_placements(self, game: &Game) -> PacedPlacements<'_> {
        PacedPlacements::of(game, self, true)
    }
}

impl<'a> PacedPlacements<'a> {
    fn of(game: &'a Game, pace: Pace, uses_hold: bool) -> Self {
        let later = game.rules_at_entry();
        let rules = later.as_ref().unwrap_or(game.rules());
        let start = Start::of(game, rules, pace, uses_hold);
        Self::by(game, rules, start.as_ref(), uses_hold, |start, search| {
            (search.is_all_by_gravity() && search.try_all(&mut Everything))
                || search.widen(&mut Attainable::of(rules, start))
        })
    }

    #[inline]
    pub(super) fn by(
        game: &'a Game,
        rules: &Rules,
        start: Option<&Start>,
        uses_hold: bool,
        run: impl FnOnce(&Start, &mut Search<'_>) -> bool,
    ) -> Self {
        let mut list = Self {
            rules: game.rules(),
            piece: Piece::I,
            uses_hold,
            found: Found::NONE,
            is_complete: true,
        };
        if let Some(start) = start {
            let steps = Steps::new(rules, start);
            list.piece = steps.field.piece;
            list.is_complete = run(start, &mut Search::new(start, &steps, &mut list.found));
        }
        list
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.found.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the search ran to its end, as it does under every preset. See [`Pace`] for its limits.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Each placement.
    pub fn iter(&self) -> impl Iterator<Item = Placement> + '_ {
        self.found.iter(self.rules, self.piece).map(|placement| placement.with_hold(self.uses_hold))
    }
}

impl fmt::Debug for PacedPlacements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// All that a pace might reach, so that one which has found it all can stop. At first it is what a player of
/// infinite speed can reach, and later the [`upper_bound`].
struct Attainable {
    placements: Found,
    top: u8,
}

impl Attainable {
    fn of(rules: &Rules, start: &Start) -> Self {
        let mut placements = Found::NONE;
        for opening in start.openings() {
            opening
                .position
                .placements(rules)
                .iter()
                .for_each(|placement| placements.add(placement));
        }
        Self { placements, top: start.any_opening().position.board().top }
    }
}

impl Goal for Attainable {
    fn is_met(&mut self, found: &Found) -> bool {
        found.covers(&self.placements, self.top)
    }

    fn narrow(&mut self, start: &Start, steps: &Steps<'_>) {
        if let Some(bound) = upper_bound(start, steps) {
            self.placements = bound;
        }
    }
}
