//! What a network sees of a position: a few dozen facts, each of which is one of a list of cases.
//!
//! A *hole* is an empty cell with a filled one somewhere above it, and its *cover* is those filled cells.
//! A hole is *roofed* if the cell right above it is filled.

/// The board that the facts are about. On a taller or a shorter one, heights count from the top.
pub(super) const WIDTH: i32 = 10;
pub(super) const VISIBLE_HEIGHT: i32 = 20;
pub(super) const FULL: u32 = (1 << WIDTH) - 1;

/// One kind of fact. It has a case for each combination of its parts' values.
pub(super) struct Kind<const PARTS: usize> {
    first: usize,
    /// How many values each part has. A greater one counts as the last.
    sizes: [usize; PARTS],
}

impl<const PARTS: usize> Kind<PARTS> {
    pub(super) const fn after(first: usize, sizes: [usize; PARTS]) -> Self {
        Self { first, sizes }
    }

    pub(super) const fn end(&self) -> usize {
        let (mut cases, mut part) = (1, 0);
        while part < PARTS {
            cases *= self.sizes[part];
            part += 1;
        }
        self.first + cases
    }
}

/// The cases that hold for one position.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    cases: [u16; 128],
    count: usize,
}

impl Facts {
    pub(super) const NONE: Self = Self { cases: [0; _], count: 0 };

    #[inline]
    pub(super) fn cases(&self) -> &[u16] {
        &self.cases[..self.count]
    }

    #[inline(always)]
    pub(super) fn add<const PARTS: usize>(&mut self, kind: &Kind<PARTS>, values: [usize; PARTS]) {
        let mut case = 0;
        for (value, size) in values.into_iter().zip(kind.sizes) {
            case = case * size + value.min(size - 1);
        }
        self.cases[self.count % self.cases.len()] = (kind.first + case) as u16;
        self.count += 1;
    }
}

/// For each row, a 1 in the six bits of each column that it fills. Adding them counts all columns at once.
pub(super) static ONES: [u64; FULL as usize + 1] = {
    let (mut ones, mut row) = ([0; _], 1usize);
    while row <= FULL as usize {
        ones[row] = ones[row & (row - 1)] | 1 << (6 * row.trailing_zeros());
        row += 1;
    }
    ones
};

#[inline]
pub(super) fn count_at(counts: u64, x: usize) -> usize {
    (counts >> (6 * x) & 63) as usize
}

/// How many runs of neighbours these cells of a row make.
#[inline(always)]
pub(super) fn runs(cells: u32) -> usize {
    (cells & !(cells << 1)).count_ones() as usize
}
