//! The site's random numbers, and its bags.

use tetris_core::Piece;

const MODULUS: f64 = 2_147_483_647.0;

pub(super) struct Random(f64);

impl Random {
    pub(super) fn new(seed: f64) -> Self {
        let state = seed % MODULUS;
        Self(if state > 0.0 { state } else { state + (MODULUS - 1.0) })
    }

    pub(super) fn below(&mut self, count: u8) -> u8 {
        self.0 = self.0 * 16807.0 % MODULUS;
        (((self.0 - 1.0) / (MODULUS - 1.0) * f64::from(count)) as u8).min(count - 1)
    }
}

pub(super) struct Bags {
    random: Random,
    bag: [Piece; 7],
    dealt: usize,
}

impl Bags {
    /// With `no_szo`, the game does not begin with S, Z or O.
    pub(super) fn new(seed: f64, no_szo: bool) -> Self {
        let mut bags = Self { random: Random::new(seed), bag: Piece::ALL, dealt: 0 };
        bags.shuffle();
        while no_szo && matches!(bags.bag[0], Piece::S | Piece::Z | Piece::O) {
            let [first, second, third, fourth, fifth, sixth, last] = bags.bag;
            bags.bag = [second, third, fourth, fifth, sixth, last, first];
        }
        bags
    }

    pub(super) fn deal(&mut self) -> Piece {
        if self.dealt == self.bag.len() {
            self.shuffle();
        }
        self.dealt += 1;
        self.bag[self.dealt - 1]
    }

    fn shuffle(&mut self) {
        use Piece::{I, J, L, O, S, T, Z};
        (self.bag, self.dealt) = ([Z, L, O, S, I, J, T], 0);
        for last in (1..7).rev() {
            self.bag.swap(last.into(), self.random.below(last + 1).into());
        }
    }
}
