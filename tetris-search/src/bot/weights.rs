//! The networks that come with the bot. Their files are large for a page, which fetches them instead.

use std::sync::{Arc, OnceLock};

use super::network::Network;

/// Each is named for the rules or the mode that it has practised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tuner", derive(clap::ValueEnum))]
pub(super) enum Weights {
    Guideline,
    League,
    Nes,
    Arcade,
    Dig,
}

const COUNT: usize = 5;

impl Weights {
    pub(super) fn network(self) -> Arc<Network> {
        self.network_from(|| Network::read(self.file()))
    }

    /// The first call decides what the network is, which lets the tuner try other weights.
    pub(super) fn network_from(self, read: impl FnOnce() -> Network) -> Arc<Network> {
        static NETWORKS: [OnceLock<Arc<Network>>; COUNT] = [const { OnceLock::new() }; _];
        Arc::clone(NETWORKS[self as usize].get_or_init(|| Arc::new(read())))
    }

    #[cfg(any(test, feature = "tuner"))]
    pub(super) fn cases(self) -> usize {
        match self {
            Self::Guideline | Self::League => super::judge::versus::CASES,
            Self::Nes | Self::Arcade => super::judge::stacking::CASES,
            Self::Dig => super::judge::digging::CASES,
        }
    }

    #[cfg(not(all(target_family = "wasm", feature = "fetched-weights")))]
    fn file(self) -> &'static [u8] {
        match self {
            Self::Guideline => include_bytes!("../../weights/guideline.bin"),
            Self::League => include_bytes!("../../weights/league.bin"),
            Self::Nes => include_bytes!("../../weights/nes.bin"),
            Self::Arcade => include_bytes!("../../weights/arcade.bin"),
            Self::Dig => include_bytes!("../../weights/dig.bin"),
        }
    }

    #[cfg(all(target_family = "wasm", feature = "fetched-weights"))]
    fn file(self) -> &'static [u8] {
        &FETCHED_WEIGHTS.get().expect("the weights have been fetched")[self as usize]
    }
}

/// The files guideline.bin, league.bin, nes.bin, arcade.bin and dig.bin. Set it before the first search is made.
#[cfg(all(target_family = "wasm", feature = "fetched-weights"))]
pub static FETCHED_WEIGHTS: OnceLock<[Vec<u8>; COUNT]> = OnceLock::new();

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_has_a_row_for_each_fact_that_its_judge_gives() {
        use Weights::*;
        for weights in [Guideline, League, Nes, Arcade, Dig] {
            assert_eq!(weights.network().rows.len(), Network::size(weights.cases()), "{weights:?}");
        }
    }
}
