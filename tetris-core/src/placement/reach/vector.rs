//! All that a processor must supply to the move generator.

/// `ROWS` rows of 16 bits, where `ROWS` is 8 or 16. Whatever a shift moves past an edge is lost.
pub(super) trait Vector: Copy {
    const ROWS: usize;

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
    /// By up to `ROWS` rows and at most 15, or down if `rows` is negative. The rows that come in are those of `next`,
    /// the vector below or above, or else empty.
    fn up(self, rows: i8, next: Option<Self>) -> Self;
    fn is_empty(self) -> bool;

    /// The same as `up`, for a `rows` that is known as it is compiled.
    #[inline(always)]
    fn up_by_constant(self, rows: i8, next: Option<Self>) -> Self {
        self.up(rows, next)
    }

    /// How many bits are set in some vectors, none of which has a bit set just above another.
    #[inline(always)]
    fn count(vectors: &[Self]) -> u32 {
        let mut count = 0;
        for vector in vectors {
            let mut words = [0; 4];
            vector.store(&mut words);
            count += words[0].count_ones() + words[1].count_ones();
            count += words[2].count_ones() + words[3].count_ones();
        }
        count
    }
}
