//! A set of places as rows of 16 bits: all that a processor must supply to the move generator.

/// `ROWS` rows of 16 bits. Whatever a shift moves past an edge is lost.
pub(super) trait Plane: Copy {
    const ROWS: u8;
    /// Few searches need a taller plane, so their loops are not worth writing out.
    const IS_WINDOW: bool = Self::ROWS <= 16;

    /// The same bits in every row.
    fn splat(row: u16) -> Self;
    /// The first `ROWS` of `rows`.
    fn load(rows: &[u16]) -> Self;
    /// Writes its rows to the first of `words`, at four rows a word.
    fn store(self, words: &mut [u64]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Towards bit 0, by up to 15 columns.
    fn left(self, columns: u8) -> Self;
    fn right(self, columns: u8) -> Self;
    /// Up by at most `ROWS` rows and at most 15, or down if `rows` is negative. The rows that come in
    /// are those of `next`, the plane below or above, or else empty.
    ///
    /// `CONSTANT` says that `rows` is known as it is compiled, and is -8 or from -4 to 4.
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self;
    fn is_empty(self) -> bool;
    /// How many places four sets hold. None may have a place just above another.
    fn count(sets: [Self; 4]) -> u32;

    /// By a number of rows that is known as it is compiled.
    #[inline(always)]
    fn up(self, rows: i8) -> Self {
        self.shifted::<true>(rows, None)
    }

    #[inline(always)]
    fn moved<const CONSTANT: bool>(self, x: i8, y: i8) -> Self {
        let (right, left) = sideways(x);
        self.shifted::<CONSTANT>(y, None).right(right).left(left)
    }
}

#[inline]
fn sideways(x: i8) -> (u8, u8) {
    (x.max(0) as u8, x.min(0).unsigned_abs())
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
