//! `duel`, `tbp` and the strong style of `bot`.

use std::io::Write;
use std::process::Stdio;

use crate::common::{BINARY, Folder, succeeded};
use serde_json::{Value, json};

#[test]
fn the_strong_bot_beats_the_attacker_from_either_side_and_repeatably() {
    let folder = Folder::new();
    let duel = |bots| folder.json(&format!("duel {bots} --rounds 4 --nodes 3000 --seed 1"));
    let (first, swapped) = (duel("strong attack"), duel("attack STRONG"));
    assert_eq!((&first["wins"], &first["draws"]), (&json!([4, 0]), &json!(0)));
    assert_eq!((&swapped["wins"], &swapped["attack"][1]), (&json!([0, 4]), &first["attack"][0]));
    assert!(first["attack"][0].as_f64() > first["attack"][1].as_f64());
}

#[test]
fn a_round_is_drawn_at_1500_pieces_under_any_timing() {
    for preset in ["guideline", "nes", "classic"] {
        let result = Folder::new()
            .json(&format!("duel survive survive --rounds 1 --seed 1 --preset {preset}"));
        assert_eq!(
            (&result["draws"], &result["pieces"]),
            (&json!(1), &json!([1500, 1500])),
            "{preset}"
        );
    }
}

#[test]
fn the_text_gives_an_interval() {
    let text = Folder::new().text("duel strong survive --rounds 2 --nodes 2000 --seed 1");
    assert!(
        text.contains("A won 2 of 2, or 100.0%. The 95% confidence interval is 34.2% to 100.0%."),
        "{text}"
    );
}

#[test]
fn the_served_bot_plays_a_duel_with_no_illegal_move() {
    let folder = Folder::new();
    let mut command = folder.command("duel --rounds 2 --think 1 --seed 1 --json --preset league");
    let output = command.args([&format!("\"{BINARY}\" tbp --preset league"), "survive"]);
    let result: Value = serde_json::from_str(&succeeded(output.output().unwrap())).unwrap();
    assert_eq!((&result["wins"], &result["stand_ins"]), (&json!([2, 0]), &json!([0, 0])));
}

#[test]
#[cfg(unix)]
fn the_referee_plays_for_a_bot_that_has_no_move_and_counts_it() {
    let folder = Folder::new();
    let script = r#"echo '{"type":"info"}'
        while read -r line; do case $line in
            *'"rules"'*) echo '{"type":"ready"}' ;;
            *'"suggest"'*) echo '{"type":"suggestion","moves":[]}' ;;
        esac; done"#;
    folder.write("idle", script);
    let mut command = folder.command("duel --rounds 1 --think 0 --queue OOO --json");
    let result: Value =
        serde_json::from_str(&succeeded(command.args(["survive", "sh idle"]).output().unwrap()))
            .unwrap();
    assert_eq!(
        (&result["stand_ins"][0], &result["stand_ins"][1]),
        (&json!(0), &result["pieces"][1])
    );
    assert!(result["pieces"][1].as_u64() > Some(0));
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    for (arguments, status, cause) in [
        ("duel strong ./stong", 1, "B is not survive, attack, strong or perfect"),
        ("duel strong attack --rounds 0", 2, "--rounds"),
        ("duel strong attack --load save", 1, "cannot take --load"),
        ("duel strong attack --lines 5", 2, "--lines needs"),
        ("bot --pieces 1 --nodes 5", 2, "--nodes needs --style strong"),
        ("bot --pieces 1 --think 5", 2, "--think needs --tbp, or --style strong"),
    ] {
        let error = folder.error(arguments, status);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_strong_style_is_repeatable_by_nodes_and_plays_at_a_pace() {
    let folder = Folder::new();
    let play = |options| folder.json(&format!("bot --style strong --pieces 60 --seed 1 {options}"));
    let [first, again, more] = ["--nodes 1000", "--nodes 1000", "--nodes 4000"]
        .map(|nodes| play(format!("--preset guideline {nodes}"))["checksum"].clone());
    assert!(first == again && first != more);
    for options in ["--preset guideline --level 20", "--preset arcade", "--preset nes --level 18"] {
        assert_eq!(play(format!("{options} --hz 15 --nodes 1000"))["over"], false, "{options}");
    }
}

#[test]
fn the_server_greets_ignores_nonsense_and_ends_with_its_input() {
    let folder = Folder::new();
    let mut child = folder.command("tbp").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"\xff\x1b[2J\n\n{\"type\":\"rules\"}\r\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("line 1 was ignored: "));
    let kind = |line| serde_json::from_str::<Value>(line).unwrap()["type"].clone();
    assert_eq!(succeeded(output).lines().map(kind).collect::<Vec<_>>(), ["info", "ready"]);
}

#[test]
fn every_bot_places_its_pieces_with_rules_set_to_zero_or_off() {
    let folder = Folder::new();
    for rules in [
        "base = 'league'\npreviews = 0",
        "base = 'guideline'\npreviews = 0\nhold = false",
        "base = 'guideline'\ngravity = [0]\nlock_resets = 0",
        "base = 'guideline'\nno_gravity = true\nhard_drop = 'off'",
        "base = 'arcade'\npreviews = 0\nhold = true",
        "base = 'nes'\npreviews = 0\nentry_delay = [0]\nclear_delay = 0",
    ] {
        folder.write("rules", rules);
        for style in ["survive", "attack", "strong --nodes 300"] {
            for pace in ["", "--hz 30"] {
                let game = folder.json(&format!(
                    "bot --rules rules --seed 1 --pieces 30 --style {style} {pace}"
                ));
                assert_eq!(game["over"], false, "{rules} {style} {pace}");
                assert_eq!(game["pieces"].as_array().unwrap().len(), 30);
            }
        }
        let queue = "TIOLJSZ".repeat(3);
        for options in [String::new(), format!("--queue {queue}")] {
            let duel = folder.json(&format!(
                "duel strong attack --rules rules --seed 1 --rounds 1 --nodes 300 {options}"
            ));
            let [a, b] = [0, 1].map(|side| duel["pieces"][side].as_u64().unwrap());
            assert!(a >= 20 && a.abs_diff(b) <= 1, "{rules} {duel}");
        }
    }
}
