//! Shares the empty cells among pieces, by covering the first that is left in each possible way.

use std::ops::ControlFlow;

use super::catalogue::Catalogue;
use super::field::{CellSet, Field};
use super::part::Part;
use super::supply::Supply;

/// Some parts that do not overlap, and cover the first cells.
#[derive(Clone)]
pub(super) struct Tiling<'a> {
    catalogue: &'a Catalogue,
    pub(super) parts: Vec<&'a Part>,
    left: CellSet,
    supply: Supply,
}

impl<'a> Tiling<'a> {
    /// One with no parts yet.
    pub(super) fn new(field: &Field, catalogue: &'a Catalogue, supply: Supply) -> Self {
        Self { catalogue, parts: Vec::new(), left: field.all_cells(), supply }
    }

    /// Visits each way to go on until there are `parts` parts, or until a visit breaks.
    pub(super) fn extend<T>(
        &mut self,
        parts: usize,
        visit: &mut impl FnMut(&Self) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        if self.parts.len() == parts {
            return visit(self);
        }
        let (left, supply) = (self.left, self.supply);
        for part in self.catalogue.fitting(left, supply) {
            if part.skipped != 0 && self.parts.iter().any(|other| part.is_tangled_with(other)) {
                continue;
            }
            self.parts.push(part);
            (self.left, self.supply) = (left & !part.cells, supply.without(part.piece));
            self.extend(parts, visit)?;
            (self.left, self.supply) = (left, supply);
            self.parts.pop();
        }
        ControlFlow::Continue(())
    }
}
