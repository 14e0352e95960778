//! Deals pieces. The order of draws here fixes the game that a seed gives, for good.

use super::bag::Bag;
use super::declarations::Rules;
use super::options::Randomizer;
use super::shapes::Shapes;
use crate::piece::Piece;
use crate::random::{Random, Stream};

/// A piece that has yet to enter, and the state that it will enter in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dealt(pub(crate) u8);

impl Dealt {
    pub(crate) const BLANK: Self = Self(0);

    #[inline]
    pub(crate) const fn new(piece: Piece, state: u8) -> Self {
        Self(piece as u8 | state << 3)
    }

    #[inline]
    pub(crate) const fn piece(self) -> Piece {
        // Unlike an index into a table, this compiles to almost nothing.
        match self.0 & 7 {
            0 => Piece::I,
            1 => Piece::J,
            2 => Piece::L,
            3 => Piece::O,
            4 => Piece::S,
            5 => Piece::T,
            _ => Piece::Z,
        }
    }

    /// Its piece's shapes. By way of [`Dealt::piece`], this can compile to a jump for each piece.
    #[inline]
    pub(crate) fn shapes(self, rules: &Rules) -> &Shapes {
        &rules.pieces[usize::from(self.0 & 7).min(6)]
    }

    #[inline]
    pub(crate) const fn in_state(self, state: u8) -> Self {
        Self(self.0 & 7 | state << 3)
    }

    #[inline]
    pub(crate) const fn state(self) -> u8 {
        self.0 >> 3 & 3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dealer {
    pub(crate) random: Random,
    /// The last piece that [`Randomizer::Reroll`] dealt.
    pub(crate) last: Option<Piece>,
    /// What is left of a bag that is drawn one piece at a time. A bag of seven is dealt whole instead.
    pub(crate) bag: Bag,
    /// For [`Randomizer::History`]: four bits for each recent piece, the newest lowest, each holding
    /// its index plus 1. It is 0 before the first piece.
    pub(crate) history: u32,
}

const CONSOLE_ORDER: [Piece; 7] =
    [Piece::T, Piece::J, Piece::Z, Piece::O, Piece::S, Piece::L, Piece::I];

impl Dealer {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed, Stream::Pieces, 0),
            last: None,
            bag: Bag::EMPTY,
            history: 0,
        }
    }

    /// Hands over the next piece, or the whole of the next bag.
    #[inline]
    pub(crate) fn deal(&mut self, rules: &Rules, mut take: impl FnMut(Dealt)) {
        match rules.randomizer() {
            Randomizer::Uniform => {
                let piece = Piece::ALL[self.random.below(7) as usize];
                take(self.with_state(rules, piece));
            }
            Randomizer::Bag if rules.bag_copies() == 1 && self.bag.is_empty() => {
                self.shuffled_bag()
                    .into_iter()
                    .for_each(|piece| take(self.with_state(rules, piece)));
            }
            Randomizer::Bag => {
                let piece = self.draw_from_bag(rules);
                take(self.with_state(rules, piece));
            }
            Randomizer::History => {
                let piece = self.draw_by_history(rules);
                take(self.with_state(rules, piece));
            }
            Randomizer::Reroll => {
                let piece = match CONSOLE_ORDER.get(self.random.below(8) as usize) {
                    Some(&piece) if Some(piece) != self.last => piece,
                    _ => CONSOLE_ORDER[self.random.below(7) as usize],
                };
                self.last = Some(piece);
                take(self.with_state(rules, piece));
            }
        }
    }

    #[inline(never)]
    fn draw_from_bag(&mut self, rules: &Rules) -> Piece {
        let bag = if self.bag.is_empty() { Bag::full(rules.bag_copies()) } else { self.bag };
        let place = self.random.below(bag.pieces().count() as u32);
        let piece = bag.pieces().nth(place as usize).expect("the place is in the bag");
        self.bag = bag.without(piece).unwrap_or_default();
        piece
    }

    #[inline(never)]
    fn draw_by_history(&mut self, rules: &Rules) -> Piece {
        let code = |piece: Piece| piece.index() as u32 + 1;
        let (mut pieces, mut draws) = (&Piece::ALL[..], rules.history_draws());
        if self.history == 0 {
            self.history =
                rules.history().iter().fold(0, |history, &piece| history << 4 | code(piece));
            (pieces, draws) = (rules.history_first(), 1);
        }
        let piece = loop {
            let piece = pieces[self.random.below(pieces.len() as u32) as usize];
            let is_recent = (0..8).any(|age| self.history >> (4 * age) & 15 == code(piece));
            if draws <= 1 || !is_recent {
                break piece;
            }
            draws -= 1;
        };
        self.history =
            (self.history << 4 | code(piece)) & u32::MAX >> (32 - 4 * rules.history().len());
        piece
    }

    /// A Fisher–Yates shuffle. One draw below 5040, which is 7 × 6 × 5 × 4 × 3 × 2, makes all six of
    /// its choices: the remainder by 7 is the first, the next remainder by 6 the second, and so on.
    #[inline]
    fn shuffled_bag(&mut self) -> [Piece; 7] {
        let (mut bag, mut digits) = (Piece::ALL, self.random.below(5040));
        let mut swap = |last: u32| {
            bag.swap(last as usize, (digits % (last + 1)) as usize);
            digits /= last + 1;
        };
        [6, 5, 4, 3, 2, 1].into_iter().for_each(&mut swap);
        bag
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline)]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    fn with_state(&mut self, rules: &Rules, piece: Piece) -> Dealt {
        match rules.shapes(piece).entries.len() {
            1 => Dealt::new(piece, 0),
            entries => Dealt::new(piece, self.random.below(entries.into()) as u8),
        }
    }
}
