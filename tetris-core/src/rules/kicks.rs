//! The offsets that a turn tries, and the presets' tables of them.

use core::fmt;

/// How far a kick may move a piece along either axis.
pub(crate) const MAX_KICK: i8 = 4;
pub(crate) const MAX_KICKS: usize = 7;

/// What one turn tries after (0, 0). Each kick is a byte, with x in its high four bits and y in its
/// low four. The last byte counts the kicks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Kicks([u8; MAX_KICKS + 1]);

/// A piece's kicks, by [`Turn`](crate::Turn) and then by the state that it turns from.
pub(crate) type KickTable = [[Kicks; 4]; 3];

impl Kicks {
    pub(crate) const NONE: Self = Self([0; _]);

    pub(crate) const fn new(kicks: &[(i8, i8)]) -> Option<Self> {
        if kicks.len() > MAX_KICKS {
            return None;
        }
        let mut packed = Self::NONE;
        while packed.len() < kicks.len() {
            let (x, y) = kicks[packed.len()];
            if x < -MAX_KICK || x > MAX_KICK || y < -MAX_KICK || y > MAX_KICK {
                return None;
            }
            packed = packed.with(x, y);
        }
        Some(packed)
    }

    const fn with(mut self, x: i8, y: i8) -> Self {
        self.0[self.len()] = (x << 4 | y & 15) as u8;
        self.0[MAX_KICKS] += 1;
        self
    }

    /// The number of kicks, not counting (0, 0).
    #[inline]
    pub(crate) const fn len(self) -> usize {
        self.0[MAX_KICKS] as usize
    }

    /// The offset of attempt `index`, from 0 to `len()`. Attempt 0 is (0, 0).
    #[inline]
    pub(crate) const fn attempt(self, index: usize) -> (i8, i8) {
        // Shifting the word up by a byte puts a zero byte, which is (0, 0), before the kicks.
        let byte = (self.word() << 8 >> (8 * index)) as i8;
        (byte >> 4, byte << 4 >> 4)
    }

    #[inline]
    pub(super) const fn word(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    /// The kicks, without (0, 0).
    pub(crate) fn iter(self) -> impl Iterator<Item = (i8, i8)> + Clone {
        (1..=self.len()).map(move |index| self.attempt(index))
    }

    const fn negated(self) -> Self {
        let mut negated = Self::NONE;
        while negated.len() < self.len() {
            let (x, y) = self.attempt(negated.len() + 1);
            negated = negated.with(-x, -y);
        }
        negated
    }
}

impl fmt::Debug for Kicks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

pub(crate) const NO_KICKS: KickTable = [[Kicks::NONE; 4]; 3];

pub(crate) const SRS: KickTable = reversible([
    [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(1, 0), (1, -1), (0, 2), (1, 2)],
    [(1, 0), (1, 1), (0, -2), (1, -2)],
    [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
]);

pub(crate) const SRS_I: KickTable = reversible([
    [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
]);

/// One column right, and then one left, for every quarter turn.
pub(crate) const SIDEWAYS: KickTable = {
    let kicks = list(&[(1, 0), (-1, 0)]);
    [[kicks; 4], [kicks; 4], [Kicks::NONE; 4]]
};

/// SRS+ adds half turns, and makes the I piece's kicks the same to the left as to the right.
pub(crate) const SRS_PLUS: KickTable = [
    SRS[0],
    SRS[1],
    [
        list(&[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]),
        list(&[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]),
        list(&[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)]),
        list(&[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)]),
    ],
];

pub(crate) const SRS_PLUS_I: KickTable = [
    [
        list(&[(1, 0), (-2, 0), (-2, -1), (1, 2)]),
        list(&[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
        list(&[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
        list(&[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    ],
    [
        list(&[(-1, 0), (2, 0), (2, -1), (-1, 2)]),
        list(&[(-1, 0), (2, 0), (-1, -2), (2, 1)]),
        list(&[(-2, 0), (1, 0), (-2, 1), (1, -2)]),
        list(&[(1, 0), (-2, 0), (1, 2), (-2, -1)]),
    ],
    [list(&[(0, 1)]), list(&[(1, 0)]), list(&[(0, -1)]), list(&[(-1, 0)])],
];

const fn list(kicks: &[(i8, i8)]) -> Kicks {
    Kicks::new(kicks).expect("a preset's kicks are short")
}

/// A table in which each reverse turn uses the clockwise list, negated.
const fn reversible(clockwise: [[(i8, i8); 4]; 4]) -> KickTable {
    let (mut table, mut state) = (NO_KICKS, 0);
    while state < 4 {
        table[0][state] = list(&clockwise[state]);
        table[1][(state + 1) % 4] = table[0][state].negated();
        state += 1;
    }
    table
}
