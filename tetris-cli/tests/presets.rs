//! Every command under `arcade` and `league`.

use crate::common::Folder;
use serde_json::{Value, json};

#[test]
fn the_bot_plays_a_game_that_saves_verifies_and_exports() {
    for (preset, grade) in [("arcade", json!("9")), ("league", Value::Null)] {
        let folder = Folder::new();
        let whole = folder.json(&format!("bot --preset {preset} --seed 1 --pieces 16"));
        assert_eq!((&whole["grade"], &whole["over"]), (&grade, &json!(false)));

        folder.write("rules.toml", &folder.text(&format!("rules {preset}")));
        folder.text("bot --rules rules.toml --seed 1 --pieces 9 --save save");
        folder.text("bot --load save --pieces 7 --record replay");
        let verified = folder.json("replay verify replay");
        assert_eq!(
            (&verified["preset"], &verified["checksum"]),
            (&json!(preset), &whole["checksum"])
        );

        let fumen = folder.text("replay fumen replay");
        assert_eq!(folder.json(&format!("fumen {fumen}"))["pages"].as_array().unwrap().len(), 17);
        assert_eq!(folder.json(&format!("perft --preset {preset} --queue T"))["nodes"], 34);
    }
}

#[test]
fn an_arcade_score_has_its_grade_and_level() {
    let folder = Folder::new();
    folder.text("bot --preset arcade --seed 1 --level 998 --pieces 50 --record replay");
    folder.text("scores add replay --name Ann");
    let entry = &folder.json("scores")["scores"][0];
    assert_eq!(
        (&entry["grade"], &entry["level"], &entry["goal"]),
        (&json!("9"), &json!(999), &Value::Null)
    );
    assert!(folder.text("scores").contains("Grade"));
}

#[test]
fn a_script_cannot_set_the_level_that_ends_the_game() {
    let folder = Folder::new();
    folder.write("script", "level 999");
    assert!(folder.error("run --preset arcade script", 1).contains("from 0 to 998, not `999`"));
}
