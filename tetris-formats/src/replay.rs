//! Replay files, of a game or of a match.

use serde::{Deserialize, Serialize};
use tetris_core::replay::{MatchReplay, Replay};
use tetris_core::{Game, Player};

use crate::Error;
use crate::internal::envelope::{self, Format};
use crate::save::{Opponent, Save};

/// What a replay file holds.
///
/// ```
/// use tetris_core::{Action, Game, Rules, replay::RecordedGame};
/// use tetris_formats::replay::ReplayFile;
///
/// let mut recorded = RecordedGame::new(Game::new(Rules::guideline(), 1));
/// recorded.input(Action::HardDrop, |_event| {});
/// let text = ReplayFile::new(recorded.replay().unwrap()).to_text()?;
/// assert_eq!(&ReplayFile::parse(&text)?.verify()?, recorded.game());
/// # Ok::<(), tetris_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ReplayFile {
    /// Whether it is kept off the games' leaderboard.
    pub unranked: bool,
    /// The first player's replay.
    pub replay: Replay,
    /// The other side of a match. Version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<Rival>,
    /// Whose it is, if it was [imported](crate::tetrio).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// What an imported replay keeps of its file. Its first input turns gravity off, since each fall is an input too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Source {
    /// The player's name.
    pub player: String,
    /// Each result that is not the file's.
    pub differences: Vec<String>,
}

/// The second side of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rival {
    /// Who played it.
    pub opponent: Opponent,
    /// Its replay.
    pub replay: Replay,
}

impl ReplayFile {
    /// The file of one game. It is [`unranked`](Self::unranked), since a replay does not show an undo.
    pub fn new(replay: Replay) -> Self {
        Self { unranked: true, replay, rival: None, source: None }
    }

    /// The file of a match.
    pub fn of_match(replay: MatchReplay, opponent: Opponent) -> Self {
        let [first, replay] = replay.into_sides();
        Self { rival: Some(Rival { opponent, replay }), ..Self::new(first) }
    }

    /// The file of a save's game or round so far. It fails if nothing is being recorded.
    pub fn of(save: &Save) -> Result<Self, Error> {
        let mut replays = save.replays().into_iter();
        let replay = replays.next().ok_or_else(|| Error::new("nothing was recorded"))?;
        let rival = save
            .opponent()
            .zip(replays.next())
            .map(|(opponent, replay)| Rival { opponent, replay });
        Ok(Self { unranked: save.is_unranked(), replay, rival, source: None })
    }

    /// Reads a file of any released version, without playing it.
    pub fn parse(text: &str) -> Result<Self, Error> {
        envelope::open(text)
    }

    /// The file's text.
    pub fn to_text(&self) -> Result<String, Error> {
        envelope::seal(self)
    }

    /// Each player's replay.
    pub fn replays(&self) -> impl Iterator<Item = &Replay> {
        [&self.replay].into_iter().chain(self.rival.as_ref().map(|rival| &rival.replay))
    }

    /// The first player's game as it ends, if every side plays as it was recorded.
    pub fn verify(&self) -> Result<Game, Error> {
        let Some(rival) = &self.rival else { return self.replay.verify().map_err(Error::new) };
        let whole = MatchReplay::new([self.replay.clone(), rival.replay.clone()]);
        Ok(whole.verify().map_err(Error::new)?.game(Player::One).clone())
    }
}

impl Format for ReplayFile {
    const NAME: &'static str = "replay";
    const VERSION: u64 = 3;
}
