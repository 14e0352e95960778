//! The conditions under which the engine neither panics nor hangs.

use core::fmt;

use super::shapes::t_centre;
use super::{MAX_PREVIEWS, Rules};
use crate::board::{Board, MAX_HEIGHT, MAX_WIDTH, MIN_SIZE};
use crate::piece::Piece;

/// Why rules are not valid. It names the field as a rules file does.
///
/// ```
/// let error = tetris_core::Rules::guideline().to_builder().width(40).build().unwrap_err();
/// assert_eq!(error.field(), "width");
/// assert_eq!(error.to_string(), "`width` must be from 4 to 16");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}{field}` {problem}", PiecePrefix(*.piece))]
pub struct RulesError {
    piece: Option<Piece>,
    field: &'static str,
    problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("must be from {0} to {1}")]
    Range(u32, u32),
    #[error("must have from 1 to {0} values")]
    Length(usize),
    #[error("{0}")]
    Other(&'static str),
}

struct PiecePrefix(Option<Piece>);

impl fmt::Display for PiecePrefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |piece| write!(f, "pieces.{piece}."))
    }
}

impl RulesError {
    pub(crate) fn new(field: &'static str, problem: Problem) -> Self {
        Self { piece: None, field, problem }
    }

    pub(crate) fn because(field: &'static str, reason: &'static str) -> Self {
        Self::new(field, Problem::Other(reason))
    }

    pub(crate) fn of_piece(piece: Piece, field: &'static str, reason: &'static str) -> Self {
        Self { piece: Some(piece), ..Self::because(field, reason) }
    }

    /// The field at fault, such as `width` or `states`.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// The piece whose field it is, for states, entries and kicks.
    pub fn piece(&self) -> Option<Piece> {
        self.piece
    }
}

fn within<T: Into<u32>>(field: &'static str, value: T, low: T, high: T) -> Result<(), RulesError> {
    let (low, high) = (low.into(), high.into());
    if (low..=high).contains(&value.into()) {
        Ok(())
    } else {
        Err(RulesError::new(field, Problem::Range(low, high)))
    }
}

pub(super) fn validate(rules: &Rules) -> Result<(), RulesError> {
    within("width", rules.width, MIN_SIZE, MAX_WIDTH)?;
    within("height", rules.height, MIN_SIZE, MAX_HEIGHT)?;
    within("visible_height", rules.visible_height, MIN_SIZE, rules.height)?;
    within("previews", rules.previews, 0, MAX_PREVIEWS as u8)?;
    within("lock_delay", rules.lock_delay, 1, u16::MAX)?;
    within("clear_alignment", rules.clear_alignment, 1, u8::MAX)?;
    within("repeat_delay", rules.repeat_delay, 1, u8::MAX)?;
    within("repeat_interval", rules.repeat_interval, 1, rules.repeat_delay)?;
    within("highest_start_level", rules.highest_start_level, rules.lowest_level, u8::MAX)?;
    within("lines_per_level", rules.lines_per_level, 1, u16::MAX)?;

    let (ticks, seconds) = (u64::from(rules.tick_rate.ticks), u64::from(rules.tick_rate.seconds));
    if seconds == 0 || !(seconds..=10_000 * seconds).contains(&ticks) {
        return Err(RulesError::because("tick_rate", "must give from 1 to 10000 ticks a second"));
    }
    let board = Board::empty(rules.width, rules.height);
    if rules.top_out_cell.is_some_and(|(x, y)| !board.contains(x.into(), y.into())) {
        return Err(RulesError::because("top_out_cell", "must be on the board"));
    }
    for piece in Piece::ALL {
        let shapes = rules.shapes(piece);
        let fail = |reason| Err(RulesError::of_piece(piece, "entries", reason));
        if shapes.entries.len() > shapes.states.len() {
            return fail("must not outnumber the states");
        }
        if (0..shapes.entries.len()).any(|state| board.out_of_bounds(shapes.entry(state))) {
            return fail("must put every cell on the board, hidden rows included");
        }
    }
    if rules.t_spins && rules.states(Piece::T).iter().any(|&state| t_centre(state).is_none()) {
        let reason = "must all be T-shaped while `t_spins` is on";
        return Err(RulesError::of_piece(Piece::T, "states", reason));
    }
    Ok(())
}
