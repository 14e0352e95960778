//! The form of a match.

use alloc::string::String;

use serde::{Deserialize, Serialize};

use super::{Version, possible, stored_as};
use crate::game::Game;
use crate::random::{Random, Stream};
use crate::versus::{Match, Side};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MatchForm {
    version: Version,
    sides: [SideForm; 2],
    judged: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SideForm {
    game: Game,
    hole_words_drawn: u64,
    attack_sent: u32,
}

stored_as!(Match, MatchForm);

impl MatchForm {
    fn of(versus: &Match) -> Self {
        let sides = versus.sides.each_ref().map(|side| SideForm {
            game: side.game.clone(),
            hole_words_drawn: side.holes.position,
            attack_sent: side.sent,
        });
        Self { version: Version, sides, judged: versus.judged }
    }

    fn restore(self) -> Result<Match, String> {
        let seed = self.sides[0].game.seed();
        let sides = self.sides.map(|side| Side {
            game: side.game,
            holes: Random::new(seed, Stream::Holes, side.hole_words_drawn),
            sent: side.attack_sent,
        });
        let versus = Match { sides, judged: self.judged };
        possible(!versus.judged || versus.has_loser(), "outcome").map(|()| versus)
    }
}
