//! Feeds libFuzzer's input to the parser that `PARSER` names, and then uses whatever it accepts.

#![no_main]
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::sync::LazyLock;

use jiff::tz::TimeZone;
use tetris_app::opponent::{Style, server::Server};
use tetris_app::play::{Play, Recipe};
use tetris_app::script;
use tetris_app::settings::Settings;
use tetris_app::store::history::History;
use tetris_app::store::menu::Menu;
use tetris_app::store::scores::Scores;
use tetris_core::rules::Preset;
use tetris_core::{Game, Handling, Mode, Player, Rules, Stack, fumen};
use tetris_formats::internal::envelope::{self, Format};
use tetris_formats::tbp::{Reply, first_legal, lines};
use tetris_formats::{board, replay::ReplayFile, rules, save::Save, tetrio, text};
use tetris_search::solve::{Pattern, Solver};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = text::decode(bytes) {
        _ = parse(&text);
    }
});

fn parse(text: &str) -> Option<()> {
    let guideline = Recipe { seed: Some(1), ..Recipe::new(Rules::guideline()) };
    let start = |recipe: Recipe| recipe.start(Handling::new(), 0).ok();
    match PARSER.as_str() {
        "board" => {
            exercise(start(Recipe { stack: Some(board::parse(text).ok()?.stack), ..guideline })?)
        }
        "script" => {
            let rules = Preset::ALL[text.len() % Preset::ALL.len()].rules();
            let modes = [Mode::Endless, Mode::Zen, Mode::DIG];
            let mode = modes[text.len() / Preset::ALL.len() % modes.len()];
            let mut play = start(Recipe { rules, mode, ..guideline })?;
            _ = script::run(text, &mut play, |_| {});
            assert_eq!(play.replays()[0].verify().as_ref(), Ok(play.game()));
        }
        "rules" => {
            let rules = rules::parse(text).ok()?;
            assert_eq!(rules::parse(&rules::to_text(&rules)).as_ref(), Ok(&rules));
            exercise(start(Recipe { rules, ..guideline })?);
        }
        "settings" => exercise(guideline.start(Settings::parse(text).ok()?.handling, 0).ok()?),
        "save" => exercise(stored::<Save>(text)?.into()),
        "replay" => {
            let replay = stored::<ReplayFile>(text)?.replay;
            _ = (replay.verify(), fumen::encode_replay(&replay));
        }
        "tetrio" => tetrio::import(text).ok()?.into_iter().for_each(|game| {
            let file = ReplayFile::parse(&game.file.to_text().expect("it can be written"));
            assert_eq!(file.and_then(|file| file.verify()), Ok(game.end));
        }),
        "scores" => stored::<Scores>(text)?
            .entries()
            .for_each(|(rank, entry)| _ = entry.row(rank, 20, |it| TimeZone::UTC.to_datetime(it))),
        "history" => stored::<History>(text)?
            .results
            .iter()
            .for_each(|entry| _ = entry.row(1, 20, |it| TimeZone::UTC.to_datetime(it))),
        "menu" => _ = stored::<Menu>(text)?,
        "fumen" => {
            let pages: Vec<_> = fumen::decode(text).collect::<Result<_, _>>().ok()?;
            let again: Result<Vec<_>, _> =
                fumen::decode(&fumen::encode(pages.clone()).ok()?).collect();
            assert_eq!(again, Ok(pages));
        }
        "pattern" => {
            let pattern = text.parse::<Pattern>().ok().filter(|pattern| pattern.count() < 1000)?;
            let stack: Stack = "######....\n######....".parse().expect("a board");
            let solver = Solver::new(&Rules::guideline(), stack.board(), 2).expect("a field");
            assert!(solver.chance(&pattern, |_| {}).ok()?.total() as u64 <= pattern.count());
        }
        "tbp" => {
            if let Reply::Suggestion { moves, .. } = Reply::parse(text.as_bytes()).ok()? {
                first_legal(&Game::new(Rules::guideline(), 1), None, &moves);
            }
        }
        "served" => {
            let rules = Preset::ALL[text.len() % Preset::ALL.len()].rules();
            let mut server = Server::new(rules).ok()?;
            // Each suggestion thinks for milliseconds, so a long conversation would only slow the fuzzer.
            for line in lines(text.as_bytes()).take(12) {
                _ = server.receive(&line.expect("memory can be read"));
            }
        }
        other => panic!("there is no parser called {other}"),
    }
    Some(())
}

/// Also reads the contents with their check ignored, which no mutation would get past.
fn stored<T: Format>(text: &str) -> Option<T> {
    #[derive(serde::Deserialize)]
    struct Unchecked<T> {
        data: T,
    }
    envelope::open(text)
        .ok()
        .or_else(|| serde_json::from_str(text).ok().map(|file: Unchecked<T>| file.data))
        .filter(|value| value.validate().is_ok())
}

fn exercise(mut play: Play) {
    let moves = "cw left flip wait 30 hold down ccw buttons right+down wait 700 garbage 2 1 drop step \
                 set 0 0 a rise 1 0 points 5";
    for _ in 0..2 {
        script::run(moves, &mut play, |_| {}).expect("the script is valid");
        if let Some(placement) = Style::Survive.choose(play.game()) {
            play.place(Player::One, placement, |_, _| {}).expect("the bot's move is legal");
        }
        let stored = serde_json::to_string(play.game()).expect("a game can be stored");
        assert_eq!(&serde_json::from_str::<Game>(&stored).expect("and read back"), play.game());
    }
    _ = play.undo();
    play.advance(u64::MAX, |_, _| {});
}
