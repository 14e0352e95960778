//! `tetris-cli replay verify`, `replay import` and `replay fumen`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tetris_app::modes;
use tetris_app::store::{files, replays};
use tetris_app::text::{clock_time, player_name, rules_name};
use tetris_core::fumen;
use tetris_desktop::Desktop;
use tetris_desktop::exit::warn;
use tetris_desktop::options::DataOptions;
use tetris_formats::replay::ReplayFile;
use tetris_formats::tetrio;
use tetris_formats::text::{LARGE, printable};

use super::report::rows;
use crate::output;

pub fn verify(file: &Path, json: bool) -> Result<()> {
    let (recording, game) = replays::read_verified(&Desktop, file)?;
    warn_of_differences(&recording, "");
    let (rules, mode, over) =
        (rules_name(recording.replay.start()), game.mode().name(), game.check_game_over());
    let (seed, checksum) = (game.seed().to_string(), format!("{:016x}", game.checksum()));
    let (score, lines, pieces) = (game.score(), game.lines(), game.pieces());
    if json {
        return output::print_json(&json!({
            "preset": rules, "mode": mode, "seed": seed, "tick": game.tick(), "over": over.is_some(),
            "score": score, "lines": lines, "checksum": checksum,
        }));
    }
    let mode = modes::title(game.mode());
    let (time, end) = (
        clock_time(game.elapsed()),
        over.map_or("not finished".into(), |reason| reason.to_string()),
    );
    let side = if recording.rival.is_some() { "a match; the first player's " } else { "" };
    output::print(format_args!(
        "Verified: {side}{rules} {mode}, {end}\nScore {score}, lines {lines}, pieces {pieces}, time {time}\nSeed {seed}, checksum {checksum}\n"
    ))
}

pub fn import(data: &DataOptions, file: &Path, out: Option<&Path>, json: bool) -> Result<()> {
    let games = files::read_text(&Desktop, file, LARGE, tetrio::import)?;
    let folder = match out {
        Some(folder) => folder.into(),
        None => data.store()?.replay_folder(),
    };
    let mut listed = Vec::new();
    for game in &games {
        let path = replays::keep_import(&Desktop, &folder, game)?;
        let (round, pieces, lines, attack) =
            (game.round, game.end.pieces(), game.end.lines(), game.attack);
        warn_of_differences(&game.file, &format!("round {round}: "));
        if json {
            listed.push(json!({
                "round": round, "player": game.player(), "won": game.won, "pieces": pieces, "lines": lines, "attack": attack,
                "board": rows(game.end.stack()),
                "differences": game.differences(), "replay": path.to_string_lossy(),
            }));
        } else {
            let (player, path) = (player_name(game.player()), printable(&path.to_string_lossy()));
            let time = clock_time(game.end.elapsed());
            output::print(format_args!(
                "Round {round}, {player}: pieces {pieces}, lines {lines}, attack {attack}, time {time}\n  {path}\n"
            ))?;
        }
    }
    if json {
        output::print_json(&json!({ "games": listed }))?;
    }
    let (wrong, all) = (games.iter().filter(|game| !game.is_exact).count(), games.len());
    ensure!(
        wrong == 0,
        "{}: {wrong} of {all} games did not give the file's results",
        file.display()
    );
    Ok(())
}

fn warn_of_differences(recording: &ReplayFile, place: &str) {
    if let Some(source) = recording.source.as_ref().filter(|source| !source.differences.is_empty())
    {
        let (player, found) =
            (player_name(&source.player), printable(&source.differences.join("; ")));
        warn(format_args!("{place}the imported game of {player} differs in {found}"));
    }
}

pub fn fumen(file: &Path) -> Result<()> {
    let (recording, _) = replays::read_verified(&Desktop, file)?;
    let text =
        fumen::encode_replay(&recording.replay).with_context(|| file.display().to_string())?;
    output::print(text + "\n")?;
    let mut cut = fumen::pages_too_high(&recording.replay);
    if let Some(first) = cut.next() {
        let pages = match cut.count() {
            0 => format!("page {first}"),
            more => format!("page {first} and {more} more"),
        };
        warn(format_args!(
            "cells above row 23 are too high for a fumen, and are left out of {pages}"
        ));
    }
    Ok(())
}
