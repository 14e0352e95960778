//! Shares the empty cells among pieces, by covering the first that is left in each possible way.

use std::ops::ControlFlow;

use super::field::{CellSet, Field};
use super::part::Part;

/// How many of each piece may still be used.
pub(super) type Supply = [u8; 7];

#[derive(Clone, Debug)]
pub(super) struct Tiler {
    /// The parts whose first cell is each cell.
    starting_at: Vec<Vec<Part>>,
    all_cells: CellSet,
}

/// Some parts that do not overlap, and cover the first cells.
#[derive(Clone)]
pub(super) struct Tiling<'a> {
    pub(super) parts: Vec<&'a Part>,
    left: CellSet,
    supply: Supply,
}

impl Tiler {
    pub(super) fn new(field: &Field, parts: Vec<Part>) -> Self {
        let mut starting_at = vec![Vec::new(); field.places.len()];
        for part in parts {
            starting_at[part.cells.trailing_zeros() as usize].push(part);
        }
        Self { starting_at, all_cells: field.all_cells() }
    }

    pub(super) fn start(&self, supply: Supply) -> Tiling<'_> {
        Tiling { parts: Vec::new(), left: self.all_cells, supply }
    }

    /// Visits each way to go on from `tiling` until it has `parts` parts, or until a visit breaks.
    pub(super) fn extend<'a, T>(
        &'a self,
        tiling: &mut Tiling<'a>,
        parts: usize,
        visit: &mut impl FnMut(&Tiling<'a>) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        if tiling.parts.len() == parts {
            return visit(tiling);
        }
        let left = tiling.left;
        for part in &self.starting_at[left.trailing_zeros() as usize] {
            let piece = part.piece.index();
            let is_tangled = || {
                part.skipped != 0 && tiling.parts.iter().any(|other| part.is_tangled_with(other))
            };
            if part.cells & !left != 0 || tiling.supply[piece] == 0 || is_tangled() {
                continue;
            }
            tiling.parts.push(part);
            (tiling.left, tiling.supply[piece]) = (left & !part.cells, tiling.supply[piece] - 1);
            self.extend(tiling, parts, visit)?;
            (tiling.left, tiling.supply[piece]) = (left, tiling.supply[piece] + 1);
            tiling.parts.pop();
        }
        ControlFlow::Continue(())
    }
}
