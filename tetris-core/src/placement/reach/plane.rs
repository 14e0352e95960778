//! A set of places as rows of 16 bits, held in as many vectors as it needs.

use super::vector::Vector;

/// `ROWS` rows of 16 bits. Whatever a shift moves past an edge is lost.
pub(super) trait Plane: Copy {
    const ROWS: u8;

    /// The same bits in every row.
    fn splat(row: u16) -> Self;
    /// The first `ROWS` of `rows`.
    fn load(rows: &[u16]) -> Self;
    /// Rows `16 * index` and up, at four rows a word.
    fn band(self, index: usize) -> [u64; 4];
    /// How many places four sets hold. None may have a place just above another.
    fn count(sets: &[Self; 4]) -> u32;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn left(self, columns: u8) -> Self;
    fn right(self, columns: u8) -> Self;
    /// By up to 8 rows, or down if `rows` is negative. It is for a `rows` that is known as it is compiled.
    fn up(self, rows: i8) -> Self;
    /// By up to 15 rows, which need not be known.
    fn up_by_any(self, rows: i8) -> Self;
    fn is_empty(self) -> bool;

    /// `CONSTANT` says whether the move is known as it is compiled.
    #[inline(always)]
    fn moved<const CONSTANT: bool>(self, x: i8, y: i8) -> Self {
        let raised = if CONSTANT { self.up(y) } else { self.up_by_any(y) };
        raised.right(x.max(0) as u8).left((-x).max(0) as u8)
    }
}

/// Every place in the lowest `rows` rows, of at most 48.
#[inline(always)]
pub(super) fn rows_below<P: Plane>(rows: u8) -> P {
    const STEP: [u16; 96] = {
        let (mut step, mut y) = ([0; 96], 0);
        while y < 48 {
            step[y] = u16::MAX;
            y += 1;
        }
        step
    };
    P::load(&STEP[48usize.saturating_sub(rows.into())..][..48])
}

/// `N` vectors, the lowest first.
pub(super) type Stacked<V, const N: usize> = [V; N];

/// Builds a plane from an expression for each vector. A closure would lose the instruction set.
macro_rules! each {
    (|$index:ident| $vector:expr) => {{
        let (mut vectors, mut $index) = ([V::splat(0); N], 0);
        while $index < N {
            vectors[$index] = $vector;
            $index += 1;
        }
        vectors
    }};
}

impl<V: Vector, const N: usize> Plane for Stacked<V, N> {
    const ROWS: u8 = (V::ROWS * N) as u8;

    #[inline(always)]
    fn splat(row: u16) -> Self {
        [V::splat(row); N]
    }

    #[inline(always)]
    fn load(rows: &[u16]) -> Self {
        each!(|index| V::load(&rows[V::ROWS * index..]))
    }

    #[inline(always)]
    fn band(self, index: usize) -> [u64; 4] {
        let mut words = [0; 4];
        self[16 * index / V::ROWS].store(&mut words);
        if const { V::ROWS == 8 } {
            self[2 * index + 1].store(&mut words[2..]);
        }
        words
    }

    #[inline(always)]
    fn count(sets: &[Self; 4]) -> u32 {
        V::count(sets.as_flattened())
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each!(|index| self[index].and(other[index]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(|index| self[index].or(other[index]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(|index| self[index].without(other[index]))
    }

    #[inline(always)]
    fn left(self, columns: u8) -> Self {
        each!(|index| self[index].left(columns))
    }

    #[inline(always)]
    fn right(self, columns: u8) -> Self {
        each!(|index| self[index].right(columns))
    }

    #[inline(always)]
    fn up(self, rows: i8) -> Self {
        up_within_a_vector::<V, N, true>(self, rows)
    }

    #[inline(always)]
    fn up_by_any(mut self, mut rows: i8) -> Self {
        let most = V::ROWS as i8;
        if const { V::ROWS < 16 } && rows.abs() > most {
            (self, rows) =
                if rows > 0 { (self.up(most), rows - most) } else { (self.up(-most), rows + most) };
        }
        up_within_a_vector::<V, N, false>(self, rows)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let (mut any, mut index) = (self[0], 1);
        while index < N {
            any = any.or(self[index]);
            index += 1;
        }
        any.is_empty()
    }
}

#[inline(always)]
fn up_within_a_vector<V: Vector, const N: usize, const CONSTANT: bool>(
    plane: [V; N],
    rows: i8,
) -> [V; N] {
    each!(|index| {
        let below = if index > 0 { plane[index - 1] } else { V::splat(0) };
        let above = if index + 1 < N { plane[index + 1] } else { V::splat(0) };
        let next = if N == 1 { None } else { Some(if rows > 0 { below } else { above }) };
        if CONSTANT { plane[index].up_by_constant(rows, next) } else { plane[index].up(rows, next) }
    })
}
