//! The stored form of a match.

use alloc::string::String;

use serde::{Deserialize, Serialize};

use super::duel::{Match, Side};
use crate::forms::impossible::possible;
use crate::forms::versioned::{Version, stored_as, versioned};
use crate::game::Game;
use crate::random::{Random, Stream};

versioned! {
    struct MatchForm, up to version 1 {
        sides: [SideForm; 2],
        judged: bool,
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
        let sides = sides.each_ref().map(|Side { game, holes, sent }| SideForm {
            game: game.clone(),
            hole_words_drawn: holes.position,
            attack_sent: *sent,
        });
        MatchForm { version: Version(1), sides, judged: *judged }
    }

    fn restore(form: MatchForm) -> Result<Match, String> {
        let seed = form.sides[0].game.seed();
        let sides = form.sides.map(|side| Side {
            game: side.game,
            holes: Random::new(seed, Stream::Holes, side.hole_words_drawn),
            sent: side.attack_sent,
        });
        let versus = Match { sides, judged: form.judged };
        possible(!versus.judged || versus.has_loser(), "outcome").map(|()| versus)
    }
}
