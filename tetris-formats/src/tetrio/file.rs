//! Finds the games in a file, and whose they are.

use super::events::{Events, FRAMES_AN_HOUR};
use super::json::Json;
use super::options::Options;
use super::results::Results;
use crate::error::{Error, ensure};
use crate::internal::wording::shortened;
use crate::text::{LARGE, check_size};

// These keep the work on any file short.
const MOST_GAMES: usize = 500;
const MOST_HOURS: u32 = 10;
const MOST_NAME: usize = 256;

pub(super) struct StoredGame {
    pub(super) round: usize,
    pub(super) seat: usize,
    pub(super) player: String,
    pub(super) options: Options,
    pub(super) events: Events,
    pub(super) results: Results,
}

/// Whether a text is one of TETR.IO's files, of any version, whole or not.
pub fn is_file(text: &str) -> bool {
    let mut is_theirs = false;
    // The first key that tells ends the walk, as does any damage.
    _ = Json::of_file(text).each_field(&mut |key, _| {
        is_theirs = matches!(key, "gamemode" | "users" | "replay" | "endcontext" | "ismulti");
        ensure(!is_theirs && key != "format", "")
    });
    is_theirs
}

pub(super) fn read(text: &str) -> Result<Vec<StoredGame>, Error> {
    const OTHER: &str = "it is not one of TETR.IO's .ttr or .ttrm files";
    check_size(text.len() as u64, LARGE)?;
    let file = Json::of_file(text);
    ensure(!file.text.is_empty(), "it is empty")?;
    ensure(file.text.starts_with('{'), OTHER)?;
    let [version, older, users, replay] = file.get(["version", "endcontext", "users", "replay"])?;
    ensure(
        older.is_null(),
        "it is in TETR.IO's older format, with an `endcontext`, which cannot be imported",
    )?;
    ensure(!replay.is_null(), OTHER)?;
    let version = version.count(u32::MAX)?;
    ensure(
        version == 1,
        format_args!(
            "it is in version {version} of TETR.IO's format, and only version 1 can be imported"
        ),
    )?;

    let [rounds] = replay.get(["rounds"])?;
    let mut games = Games::default();
    if rounds.is_null() {
        let mut first = None;
        users.each_item(&mut |_, user| Ok(_ = first.get_or_insert(user)))?;
        games.add(1, first.ok_or_else(|| users.is_not("a list of players"))?, replay)?;
    } else {
        let mut round = 0;
        rounds.each_item(&mut |_, seats| {
            round += 1;
            seats.each_item(&mut |_, seat| games.add(round, seat, seat.get(["replay"])?[0]))
        })?;
    }
    ensure(!games.list.is_empty(), "it has no games")?;
    Ok(games.list)
}

#[derive(Default)]
struct Games<'a> {
    list: Vec<StoredGame>,
    /// Each seat's `id`. Players change places from round to round.
    ids: Vec<&'a str>,
    frames: u32,
}

impl<'a> Games<'a> {
    fn add(&mut self, round: usize, user: Json<'a>, game: Json<'a>) -> Result<(), Error> {
        ensure(
            self.list.len() < MOST_GAMES,
            format_args!("it has more than the limit of {MOST_GAMES} games"),
        )?;
        let [id, name] = user.get(["id", "username"])?;
        let id = if id.is_null() { name.text } else { id.text };
        let seat = self.ids.iter().position(|&known| known == id).unwrap_or(self.ids.len());
        if seat == self.ids.len() {
            self.ids.push(id);
        }
        let player = shortened(&name.string()?, MOST_NAME);
        let whose = format!("round {round}, {}", shortened(&player, 40));
        let read = || {
            let [options, events, results] = game.get(["options", "events", "results"])?;
            let (options, events) = (Options::read(options)?, Events::read(events)?);
            let results = Results::read(results, &events)?;
            Ok(StoredGame { round, seat, player, options, events, results })
        };
        let game = read().map_err(|error: Error| Error::new(format_args!("{whose}: {error}")))?;
        self.frames += game.events.last_frame;
        self.list.push(game);
        ensure(
            self.frames <= MOST_HOURS * FRAMES_AN_HOUR,
            format_args!("its games add up to more than the limit of {MOST_HOURS} hours"),
        )
    }
}
