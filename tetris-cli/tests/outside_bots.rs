//! `--tbp`, against small scripted bots.

#![cfg(unix)]

use std::process::{Command, Output};

use crate::common::{Folder, failed, succeeded};
use serde_json::{Value, json};

/// Plays a shell script as the bot. It begins with a byte-order mark, logs what it is sent, and runs
/// `on_suggest` with `$n` counting.
fn play(folder: &Folder, on_suggest: &str, options: &str) -> Output {
    let script = format!(
        r#"echo $$ > pid; n=0
        printf '\357\273\277'; echo '{{"type":"info","name":"a bot","novelty":1}}'; echo; echo '{{"type":"gossip"}}'
        while read -r line; do
            echo "$line" >> log
            case $line in
                *'"rules"'*) echo '{{"type":"ready"}}' ;;
                *'"suggest"'*) n=$((n + 1)); {on_suggest} ;;
            esac
        done"#
    );
    folder.write("a bot", &script);
    let output = folder
        .command(&format!("bot --preset guideline --json {options}"))
        .args(["--tbp", "sh 'a bot' ;"])
        .output()
        .unwrap();
    let pid = std::fs::read_to_string(folder.path("pid")).unwrap();
    assert!(
        !Command::new("sh")
            .args(["-c", &format!("kill -0 {pid}")])
            .output()
            .unwrap()
            .status
            .success(),
        "the bot was left running"
    );
    output
}

fn suggestion(moves: &[(&str, &str, i32, i32)]) -> String {
    let form = |&(piece, orientation, x, y)| json!({"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": "none"});
    format!(
        "echo '{}'",
        json!({"type": "suggestion", "moves": moves.iter().map(form).collect::<Vec<_>>()})
    )
}

fn log(folder: &Folder) -> Vec<Value> {
    std::fs::read_to_string(folder.path("log"))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn kinds(log: &[Value]) -> String {
    log.iter().map(|message| message["type"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_first_legal_move_is_played_and_hold_is_implied() {
    let folder = Folder::new();
    let (first, second) = (
        suggestion(&[("Z", "north", 4, 0), ("T", "north", 4, 9), ("I", "south", 2, 0)]),
        suggestion(&[("O", "west", 9, 0)]),
    );
    let script = format!("case $n in 1) {} ;; 2) {first} ;; *) {second} ;; esac", suggestion(&[]));
    let game: Value =
        serde_json::from_str(&succeeded(play(&folder, &script, "--queue TIOLJSZTI --pieces 2")))
            .unwrap();
    assert_eq!(
        (&game["board"], &game["hold"]),
        (&json!(["........OO", "IIII....OO"]), &json!("T"))
    );
    let log = log(&folder);
    assert_eq!(
        kinds(&log),
        "rules start suggest suggest play new_piece new_piece suggest play quit"
    );
    assert_eq!(
        (log[1]["board"].as_array().unwrap().len(), &log[1]["queue"][0], &log[1]["combo"]),
        (40, &json!("T"), &json!(0))
    );
}

#[test]
fn at_a_pace_only_the_moves_in_reach_are_legal() {
    // At one beat a second, the piece locks before it can be moved.
    let moves = suggestion(&[("O", "north", 0, 0), ("O", "north", 4, 0)]);
    for (hz, row) in [(1, "....OO...."), (12, "OO........")] {
        let options = format!("--level 20 --queue OO --pieces 1 --hz {hz}");
        let game: Value =
            serde_json::from_str(&succeeded(play(&Folder::new(), &moves, &options))).unwrap();
        assert_eq!(game["board"], json!([row, row]));
    }
}

#[test]
fn it_starts_again_after_garbage() {
    let folder = Folder::new();
    let moves = suggestion(&(0..9).map(|y| ("O", "north", 0, y)).collect::<Vec<_>>());
    succeeded(play(&folder, &moves, "--queue OOOO --pieces 3 --garbage-every 1"));
    assert_eq!(
        kinds(&log(&folder)),
        "rules start suggest play suggest play stop start suggest play quit"
    );
}

#[test]
fn a_bot_that_exits_floods_or_talks_nonsense_is_ended() {
    let faults = [
        ("exit 3", "exited"),
        ("seq 50000 >&2; echo out of luck >&2; exit 3", "49999 50000 out of luck\n"),
        ("echo hello", "`hello`, which is not a message"),
        (r#"while :; do echo '{"type":"gossip"}'; done"#, "floods"),
        ("exec cat /dev/zero", "floods"),
        (r#"echo '{"type":"error","reason":"unsupported_rules"}'"#, "unsupported_rules"),
    ];
    for (script, cause) in faults {
        let error = failed(play(&Folder::new(), script, "--pieces 1"), 1);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_silent_bot_is_asked_once_and_then_ended() {
    let folder = Folder::new();
    let error = failed(play(&folder, ":", "--pieces 1"), 1);
    assert!(error.contains("silent for ten seconds"), "{error}");
    assert_eq!(kinds(&log(&folder)), "rules start suggest quit");
}

#[test]
fn a_failure_under_rules_that_outside_bots_do_not_know_says_so() {
    let folder = Folder::new();
    let error = |options| folder.error(&format!("bot --pieces 1 --tbp false {options}"), 1);
    assert!(
        error("").contains("with no --preset the rules are `classic`, which outside bots do not")
    );
    assert!(error("--preset nes").contains("; the rules are `nes`"));
    assert!(!error("--preset league").contains("rules"));
}
