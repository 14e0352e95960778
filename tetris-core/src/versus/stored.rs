//! The stored form of a match.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::state::{EARLIER_BATCHES, Match, Side};
use crate::forms::impossible::possible;
use crate::forms::versioned::{Version, stored_as, versioned};
use crate::game::Game;
use crate::random::{Random, Stream};

versioned! {
    struct MatchForm, up to version 2 {
        sides: [SideForm; 2],
        judged: bool,
    }
    since 2 {
        /// Each side's batches of this tick before its `attack_sent`.
        earlier_batches: [Vec<u8>; 2],
    }
}

/// Frozen at version 1.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SideForm {
    game: Game,
    hole_words_drawn: u64,
    attack_sent: u32,
}

stored_as!(Match, MatchForm);

impl Match {
    fn store(&self) -> MatchForm {
        let Self { sides, judged } = self;
        let [(one, one_earlier), (two, two_earlier)] =
            sides.each_ref().map(|Side { game, holes, sent, sent_earlier }| {
                let form = SideForm {
                    game: game.clone(),
                    hole_words_drawn: holes.position,
                    attack_sent: *sent,
                };
                (form, sent_earlier.iter().copied().take_while(|&rows| rows > 0).collect())
            });
        MatchForm {
            version: Version::NEWEST,
            sides: [one, two],
            judged: *judged,
            earlier_batches: [one_earlier, two_earlier],
        }
    }

    fn restore(form: MatchForm) -> Result<Match, String> {
        let seed = form.sides[0].game.seed();
        let mut sides = form.sides.map(|side| Side {
            game: side.game,
            holes: Random::new(seed, Stream::Holes, side.hole_words_drawn),
            sent: side.attack_sent,
            sent_earlier: [0; _],
        });
        for (side, batches) in sides.iter_mut().zip(form.earlier_batches) {
            let has_latest = batches.is_empty() || side.sent > 0;
            possible(
                batches.len() <= EARLIER_BATCHES && !batches.contains(&0) && has_latest,
                "attack",
            )?;
            side.sent_earlier[..batches.len()].copy_from_slice(&batches);
        }
        let versus = Match { sides, judged: form.judged };
        possible(!versus.judged || versus.has_loser(), "outcome").map(|()| versus)
    }
}
