//! A line: placements one after another, packed so that a search can keep very many.

use std::cmp::Ordering;

use tetris_core::{Piece, Placement, Rules, Spin};

/// The piece in play, and the eight that a position can know after it.
pub(super) const LONGEST: usize = 9;

/// It holds no position. Playing its steps again costs far less than trying what can follow them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// What the steps have earned and what the position after them is worth, together.
    pub(super) score: f32,
    /// What the steps have earned.
    pub(super) earned: f32,
    /// Which of the search's first moves it begins with.
    pub(super) opening: u16,
    pub(super) length: u8,
    steps: [Step; LONGEST],
}

impl Line {
    pub(super) const EMPTY: Self =
        Self { score: 0.0, earned: 0.0, opening: 0, length: 0, steps: [Step([0; 3]); LONGEST] };

    #[inline]
    pub(super) fn then(mut self, placement: Placement, score: f32, earned: f32) -> Self {
        self.steps[usize::from(self.length)] = Step::of(placement);
        Self { score, earned, length: self.length + 1, ..self }
    }

    pub(super) fn moves(&self, rules: &Rules) -> impl Iterator<Item = Placement> {
        self.steps[..self.length.into()].iter().map(|step| step.placement(rules))
    }
}

// Lines are ordered by score alone.
impl Ord for Line {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.score.partial_cmp(&other.score).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Line {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Line {}

/// A placement in three bytes: the piece with its state and spin, the column with hold, and the row.
#[derive(Clone, Copy, Debug)]
struct Step([u8; 3]);

const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

impl Step {
    #[inline]
    fn of(placement: Placement) -> Self {
        let spin = SPINS.iter().position(|&spin| spin == placement.spin()).unwrap_or(0);
        let cells = placement.cells();
        Self([
            (placement.piece().index() << 4 | placement.state() << 2 | spin) as u8,
            (cells.left() as u8) << 1 | u8::from(placement.uses_hold()),
            cells.bottom() as u8,
        ])
    }

    fn placement(self, rules: &Rules) -> Placement {
        let [kind, column, row] = self.0.map(usize::from);
        let piece = Piece::ALL[kind >> 4];
        let shape = rules.states(piece)[kind >> 2 & 3].at_origin();
        Placement::new(rules, piece, shape.offset(column as i32 >> 1, row as i32))
            .expect("the shape is one of the piece's")
            .with_spin(SPINS[kind & 3])
            .with_hold(column & 1 == 1)
    }
}
