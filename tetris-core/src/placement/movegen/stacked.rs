//! Taller planes, made of two or three shorter ones. They have no loops, which would slow the compiler
//! down wherever they are inlined.

use super::plane::Plane;

/// The lower plane is first.
#[derive(Clone, Copy)]
pub(super) struct Two<P>(P, P);

#[derive(Clone, Copy)]
pub(super) struct Three<P>(P, P, P);

/// The operations that treat each part alone.
macro_rules! part_by_part {
    ($($part:tt),+) => {
        #[inline(always)]
        fn splat(row: u16) -> Self {
            Self { $($part: P::splat(row)),+ }
        }

        #[inline(always)]
        fn load(rows: &[u16]) -> Self {
            Self { $($part: P::load(&rows[const { $part * P::ROWS as usize }..])),+ }
        }

        #[inline(always)]
        fn store(self, words: &mut [u64]) {
            $(self.$part.store(&mut words[const { $part * P::ROWS as usize / 4 }..]);)+
        }

        #[inline(always)]
        fn and(self, other: Self) -> Self {
            Self($(self.$part.and(other.$part)),+)
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            Self($(self.$part.or(other.$part)),+)
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self($(self.$part.without(other.$part)),+)
        }

        #[inline(always)]
        fn left(self, columns: u8) -> Self {
            Self($(self.$part.left(columns)),+)
        }

        #[inline(always)]
        fn right(self, columns: u8) -> Self {
            Self($(self.$part.right(columns)),+)
        }

        #[inline(always)]
        fn count([a, b, c, d]: [Self; 4]) -> u32 {
            0 $(+ P::count([a.$part, b.$part, c.$part, d.$part]))+
        }
    };
}

impl<P: Plane> Plane for Two<P> {
    const ROWS: u8 = 2 * P::ROWS;

    part_by_part!(0, 1);

    #[inline(always)]
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self {
        let (Self(low, high), part) = (self, P::ROWS as i8);
        let Self(next_low, next_high) = next.unwrap_or(Self::splat(0));
        // Each part, with the one that its new rows come from, and how far they have left to move.
        let ([lower, lower_from], [upper, upper_from], rows) = match rows {
            _ if !CONSTANT && rows > part => ([next_high, next_low], [low, next_high], rows - part),
            _ if !CONSTANT && rows < -part => {
                ([high, next_low], [next_low, next_high], rows + part)
            }
            1.. => ([low, next_high], [high, low], rows),
            _ => ([low, high], [high, next_low], rows),
        };
        Self(
            lower.shifted::<CONSTANT>(rows, Some(lower_from)),
            upper.shifted::<CONSTANT>(rows, Some(upper_from)),
        )
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.or(self.1).is_empty()
    }
}

impl<P: Plane> Plane for Three<P> {
    const ROWS: u8 = 3 * P::ROWS;

    part_by_part!(0, 1, 2);

    /// Each part has 16 rows, so no move passes one by.
    #[inline(always)]
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self {
        let (Self(low, middle, high), next) = (self, next.unwrap_or(Self::splat(0)));
        let from = if rows > 0 { Self(next.2, low, middle) } else { Self(middle, high, next.0) };
        Self(
            low.shifted::<CONSTANT>(rows, Some(from.0)),
            middle.shifted::<CONSTANT>(rows, Some(from.1)),
            high.shifted::<CONSTANT>(rows, Some(from.2)),
        )
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.or(self.1).or(self.2).is_empty()
    }
}
