//! What a search copies: a game as its player sees it, without colours or a clock.

use core::fmt;

use super::active::{ActivePiece, LastMove, MaybePiece};
use super::finesse::Presses;
use super::game_over::GameOver;
use super::hold::Hold;
use super::list::{Placement, Placements};
use super::path::Path;
use super::tally::Tally;
use crate::board::Board;
use crate::checksum::Checksum;
use crate::piece::Piece;
use crate::rows::Rows;
use crate::rules::bag::Bag;
use crate::rules::randomizer::Dealt;
use crate::rules::{MAX_PREVIEWS, Rules};

/// A game as its player sees it, small enough to copy at every node of a search.
///
/// It knows the previews but not the generator, and how much garbage waits but not its holes.
/// Its methods take the rules that it was made under; with others the results mean nothing.
/// Drops score no points here, because those depend on the path.
///
/// ```
/// use tetris_core::{Game, Rules};
///
/// let mut game = Game::new(Rules::guideline(), 7);
/// let (rules, position) = (game.rules(), game.position());
/// let flattest = position.placements(rules).iter().min_by_key(|&placement| {
///     let mut next = position;
///     next.play(rules, placement);
///     next.board().stack_height()
/// });
/// game.play(flattest.unwrap(), |_event| {})?;
/// assert!(game.board().stack_height() <= 2);
/// # Ok::<(), tetris_core::IllegalPlacement>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// A search copies it 32 bytes at a time, and at once reads rows back. A read that spans two of those stores
// stalls, so the board comes first, where its lowest 16 rows are in one.
#[repr(C)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) over: Option<GameOver>,
    pub(crate) next_count: u8,
    /// What time had added to attack's multiplier when the position was taken, in thousandths.
    pub(crate) attack_boost: u16,
    /// Blank beyond `next_count`.
    pub(crate) next: [Dealt; MAX_PREVIEWS],
    pub(crate) last_move: LastMove,
    /// Its piece is played last only if the known pieces are all that there are.
    pub(crate) hold: Hold,
    /// The rows that wait, and how many of those, the newest, are still on their way.
    pub(crate) garbage: u16,
    pub(crate) travelling: u16,
    pub(crate) tally: Tally,
    pub(crate) active: MaybePiece,
    /// What the piece after the known ones is drawn from. It is empty if that is not known.
    pub(crate) bag: Bag,
    /// The rows that hold garbage, under rules that reward clearing it.
    pub(crate) garbage_rows: Rows,
}

/// The piece in play cannot reach a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalPlacement;

impl fmt::Display for IllegalPlacement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the piece cannot reach that placement")
    }
}

impl core::error::Error for IllegalPlacement {}

impl Position {
    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece in play. There is none after game over, or once the known pieces are used up.
    #[inline]
    pub fn active(&self) -> Option<ActivePiece> {
        self.active.get()
    }

    /// The known pieces after the one in play.
    #[inline]
    pub fn next_pieces(&self) -> impl ExactSizeIterator<Item = Piece> + '_ {
        self.next[..self.next_count.into()].iter().map(|dealt| dealt.piece())
    }

    /// The piece in hold.
    #[inline]
    pub fn hold(&self) -> Option<Piece> {
        self.hold.piece
    }

    /// How many of `piece` are left in the bag once the known pieces have been dealt, as a player
    /// can tell by counting. It is `None` under other randomizers, and with a supplied queue.
    ///
    /// ```
    /// use tetris_core::{Game, Piece, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let position = game.position(); // it knows six pieces of the first bag of seven
    /// let left: u32 = Piece::ALL.iter().filter_map(|&piece| position.left_in_bag(piece)).sum();
    /// assert_eq!(left, 1);
    /// ```
    pub fn left_in_bag(&self, piece: Piece) -> Option<u32> {
        (!self.bag.is_empty()).then(|| self.bag.count(piece).into())
    }

    /// A quick hash, for a search to recognise a position that it has already seen. It covers the
    /// board, the pieces, hold, the combo, back-to-back, garbage and how far attacks have grown.
    /// It leaves out the score, the count of rows and the level. It may change between releases.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// let key = game.position().key();
    /// game.apply(Input::add_points(50), |_event| {})?;
    /// assert_eq!(game.position().key(), key);
    /// game.input(Action::HardDrop, |_event| {});
    /// assert_ne!(game.position().key(), key);
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    #[inline]
    #[doc(alias("hash", "transposition", "Zobrist"))]
    pub fn key(&self) -> u64 {
        let Self {
            board,
            tally,
            active,
            last_move,
            next,
            next_count,
            hold: Hold { piece: hold, is_used, plays_last },
            bag,
            garbage,
            travelling,
            garbage_rows,
            attack_boost,
            over,
        } = self;
        let piece = |piece: Option<Piece>| piece.map_or(0, |piece| piece.index() as u8 + 1);
        let flags = u8::from(*is_used) | u8::from(*plays_last) << 1 | u8::from(over.is_some()) << 2;
        let [low, high] = garbage.to_le_bytes();
        let mut sum = Checksum::new();
        sum.add((0..board.top.into()).step_by(4).map(|y| board.four_rows(y)));
        sum.add([
            active.get().map_or(0, ActivePiece::word),
            u64::from_le_bytes(next.map(|dealt| dealt.0)),
            u64::from_le_bytes([
                *last_move as u8,
                *next_count,
                piece(*hold),
                flags,
                low,
                high,
                board.top,
                0,
            ]),
            bag.0,
        ]);
        let [inherited, opener] = tally.key();
        sum.add([
            inherited,
            opener << 40 ^ garbage_rows.0,
            u64::from(*attack_boost) | u64::from(*travelling) << 16,
        ]);
        sum.finish()
    }

    /// The score.
    #[inline]
    pub fn score(&self) -> u64 {
        self.tally.score
    }

    /// How many rows have been destroyed.
    #[inline]
    pub fn lines(&self) -> u32 {
        self.tally.lines
    }

    /// The level.
    #[inline]
    pub fn level(&self) -> u32 {
        self.tally.level
    }

    /// As [`Game::combo`](crate::Game::combo): how many locks in a row have cleared rows.
    #[inline]
    pub fn combo(&self) -> u32 {
        self.tally.streak
    }

    /// Whether a difficult clear would be back-to-back now.
    #[inline]
    #[doc(alias = "B2B")]
    pub fn back_to_back(&self) -> bool {
        self.tally.chain > 0
    }

    /// As [`Game::chain`](crate::Game::chain).
    #[inline]
    pub fn chain(&self) -> u32 {
        self.tally.chain.into()
    }

    /// The rows of garbage that wait, those on their way included. Attack cancels them. They rise only in
    /// [`Position::play_with_garbage`], since their holes are not known.
    #[inline]
    pub fn waiting_garbage(&self) -> u32 {
        self.garbage.into()
    }

    /// How many of the waiting rows are still [on their way](Rules::garbage_travel), and so cannot rise. No
    /// time passes in a position: see [`Position::let_garbage_arrive`].
    #[inline]
    pub fn travelling_garbage(&self) -> u32 {
        self.travelling.into()
    }

    /// Why the game has ended, if it has. A position has no mode, so only the stack or the last level can end it.
    #[inline]
    pub fn check_game_over(&self) -> Option<GameOver> {
        self.over
    }

    /// Every resting place that the piece in play can reach from where it is, by shifts, turns and
    /// soft drops with no time passing.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O]).start()?;
    /// assert_eq!(game.position().placements(game.rules()).len(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[doc(alias("movegen", "legal moves"))]
    pub fn placements<'a>(&'a self, rules: &'a Rules) -> Placements<'a> {
        Placements::new(rules, &self.board, self.start(rules, false), false)
    }

    /// The [placements](Position::placements) of the piece that hold would bring into play. There
    /// are none if hold cannot be used, or if that piece is not known.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O, Piece::I]).start()?;
    /// let position = game.position();
    /// let placements = position.hold_placements(game.rules());
    /// assert_eq!(placements.len(), 17);
    /// assert!(placements.iter().all(|place| place.piece() == Piece::I && place.uses_hold()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn hold_placements<'a>(&'a self, rules: &'a Rules) -> Placements<'a> {
        Placements::new(rules, &self.board, self.start(rules, true), true)
    }

    /// Actions that take the piece to a placement with its spin, and drop it there.
    ///
    /// ```
    /// use tetris_core::{Action, Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O]).start()?;
    /// let (rules, position) = (game.rules(), game.position());
    /// let placement = position.placements(rules).iter().find(|p| p.cells().left() == 2).unwrap();
    /// let path = position.path(rules, placement)?;
    /// assert_eq!(path[..], [Action::Left, Action::Left, Action::HardDrop]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(&self, rules: &Rules, placement: Placement) -> Result<Path, IllegalPlacement> {
        let start = self.start(rules, placement.uses_hold()).ok_or(IllegalPlacement)?;
        Path::find(rules, &self.board, start, placement).ok_or(IllegalPlacement)
    }

    /// The fewest presses after which a drop plays a placement with its spin. A held shift or soft drop
    /// counts as one, and so does hold. The drop itself is not counted.
    ///
    /// ```
    /// use tetris_core::{Action, Piece, Press, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O]).start()?;
    /// let (rules, position) = (game.rules(), game.position());
    /// let placement = position.placements(rules).iter().find(|p| p.cells().left() == 1).unwrap();
    /// let presses = position.fewest_presses(rules, placement)?;
    /// assert_eq!(presses[..], [Press::Held(Action::Left), Press::Tap(Action::Right)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "finesse")]
    pub fn fewest_presses(
        &self,
        rules: &Rules,
        placement: Placement,
    ) -> Result<Presses, IllegalPlacement> {
        let start = self.start(rules, placement.uses_hold()).ok_or(IllegalPlacement)?;
        Presses::for_placement(rules, &self.board, start, placement).ok_or(IllegalPlacement)
    }

    /// The position after pressing hold. It is `None` if hold cannot be used, or if the piece that it would
    /// bring is not known. If that piece has no room, the game is over.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O, Piece::I]).start()?;
    /// let held = game.position().after_hold(game.rules()).unwrap();
    /// assert_eq!((held.active().unwrap().piece(), held.hold()), (Piece::I, Some(Piece::O)));
    /// assert_eq!(held.after_hold(game.rules()), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after_hold(mut self, rules: &Rules) -> Option<Self> {
        let incoming = self.hold.is_allowed(rules).then(|| self.swap_hold())??;
        self.last_move = LastMove::Other;
        self.enter(rules, incoming);
        Some(self)
    }

    /// Where a search for placements starts.
    #[inline(always)]
    fn start(&self, rules: &Rules, uses_hold: bool) -> Option<(ActivePiece, LastMove)> {
        let active = self.active()?;
        if !uses_hold {
            return Some((active, self.last_move));
        }
        let mut hold = self.hold.is_allowed(rules).then_some(self.hold)?;
        let incoming =
            hold.swap(active.piece(), || (self.next_count > 0).then_some(self.next[0]))?;
        Some((
            ActivePiece::enter(rules, &self.board, incoming, None, self.combo())?,
            LastMove::Other,
        ))
    }
}
