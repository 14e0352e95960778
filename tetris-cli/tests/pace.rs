//! `bot --hz`.

use crate::common::Folder;

#[test]
fn a_paced_game_takes_time_verifies_and_resumes_as_if_unbroken() {
    let folder = Folder::new();
    for (rules, bot) in [
        ("--preset nes --level 18", "--hz 12"),
        ("--preset arcade --level 500", "--hz 15"),
        ("--preset swing", "--hz 7"),
        ("--preset guideline --level 20", "--hz 15 --style attack --garbage-every 7"),
        ("--preset league --mode zen", "--hz 9 --style attack"),
    ] {
        let start = format!("bot {rules} --seed 1 {bot}");
        let mut whole = folder.json(&format!("{start} --pieces 30 --record whole.json"));
        let last_pieces = whole["pieces"].as_array_mut().unwrap();
        last_pieces.drain(..13);
        assert!(last_pieces.len() == 17 && whole["tick"].as_u64() > Some(300), "{whole}");
        folder.text("replay verify whole.json");

        folder.text(&format!("{start} --pieces 13 --save part.json"));
        assert_eq!(folder.json(&format!("bot --load part.json {bot} --pieces 17")), whole);
    }
}

#[test]
fn time_can_run_out_in_mid_move() {
    let game =
        Folder::new().json("bot --preset guideline --mode ultra --seed 1 --hz 1 --pieces 999");
    assert_eq!((game["over"].as_bool(), game["tick"].as_u64()), (Some(true), Some(120_000)));
}

#[test]
fn a_bad_pace_is_a_usage_error() {
    for hz in ["0", "-3", "1001", "7.5", "fast"] {
        let error = Folder::new().error(&format!("bot --pieces 1 --hz {hz}"), 2);
        assert!(error.contains("--hz") && error.contains("from 1 to 1000"), "{error}");
    }
}
