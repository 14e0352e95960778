//! `replay import`.

use serde_json::json;

use crate::common::Folder;

const MATCH: &str = include_str!("../../tetris-formats/tests/fixtures/tetrio.ttrm");

#[test]
fn each_game_gets_a_replay_that_verifies_and_is_never_ranked() {
    let folder = Folder::new();
    folder.write("a.ttrm", MATCH);
    let found = folder.json("replay import a.ttrm --out out");
    let (game, path) = (&found["games"][2], found["games"][2]["replay"].as_str().unwrap());
    let expected = json!({
        "round": 2, "player": "bob", "won": true, "pieces": 3, "lines": 4, "attack": 5,
        "board": ["...J....OO", "...JJJ..OO"], "differences": [], "replay": path,
    });
    assert_eq!(*game, expected);
    let verified = folder.json(&format!("replay verify {path}"));
    assert_eq!((&verified["preset"], &verified["lines"]), (&json!("league"), &json!(4)));
    folder.error(&format!("scores add {path} --name bob"), 1);
    assert!(folder.error("replay verify a.ttrm", 1).contains("import it first"));

    assert_eq!(folder.json("replay import a.ttrm --out out"), found);
    folder.text("replay import a.ttrm");
    assert_eq!(
        ["out", "data/replays"].map(|name| folder.path(name).read_dir().unwrap().count()),
        [4, 4]
    );
}

#[test]
fn a_name_stays_text_and_a_game_that_differs_fails_and_stays_marked() {
    let folder = Folder::new();
    let edited =
        MATCH.replace("\"ann\"", r#""../\u001b[2J:ü""#).replacen("\"lines\": 4", "\"lines\": 5", 1);
    folder.write("a.ttrm", &edited);
    let output = folder.command("replay import a.ttrm --out out").output().unwrap();
    let [text, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(1));
    assert!(
        error.contains("round 1: ") && error.contains("lines: 4, but the file has 5"),
        "{error}"
    );
    assert!(!(text.clone() + &error).contains('\x1b'));

    let path = text.lines().nth(1).unwrap().trim();
    assert!(
        path[4..].starts_with("tetrio-01-_____2J_ü-") && path.ends_with("-differs.json"),
        "{path}"
    );
    let verified = folder.command(&format!("replay verify {path}")).output().unwrap();
    assert!(String::from_utf8(verified.stderr).unwrap().contains("lines: 4, but the file has 5"));
}
