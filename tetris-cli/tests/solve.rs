//! `tetris-cli solve`.

mod common;

use common::Folder;
use serde_json::{Value, json};

const BOX: &str = "XXXXXX____\nXXXXXX____\n";

#[test]
fn a_field_file_gives_the_height_unless_the_option_does() {
    let folder = Folder::new();
    folder.write("field", &format!("\u{feff}2\r\n{}", BOX.replace('\n', "\r\n")));
    let answer = folder.json("solve --board field --pattern [IO][IO] --no-hold");
    assert_eq!(answer, json!({"solved": 2, "total": 4, "failed": ["IO", "OI"]}));
    assert!(
        folder.error("solve --board field --pattern II --height 4", 1).contains("takes 7 pieces")
    );
}

#[test]
fn one_queue_has_a_page_for_each_piece_and_all_has_one_for_each_solution() {
    let folder = Folder::new();
    folder.write("field", BOX);
    let pages = |options: &str| {
        let answer = folder.json(&format!("solve --board field --height 2 {options}"));
        let fumen = answer["fumen"].as_str()?;
        Some(folder.json(&format!("fumen {fumen}"))["pages"].as_array()?.clone())
    };
    let played = pages("--pattern ITI").unwrap();
    let rows = |page: &Value| page["board"].as_array().unwrap().len();
    assert_eq!(
        (played.iter().map(rows).collect::<Vec<_>>(), &played[1]["active"]["piece"]),
        (vec![2, 1], &json!("I"))
    );
    assert_eq!(pages("--pattern ITS"), None);
    assert_eq!(pages("--pattern ** --all --threads 2").unwrap().len(), 4);
}

#[test]
fn the_text_gives_the_percentage_and_draws_a_solution() {
    let folder = Folder::new();
    folder.write("field", BOX);
    let text = folder.text("solve --board field --height 2 --pattern O[OTS]");
    assert!(text.starts_with("33.33%: 1 of 3 queues") && text.contains("OOOO"), "{text}");
}

#[test]
fn a_bad_pattern_is_pointed_at() {
    let folder = Folder::new();
    assert!(
        folder
            .error("solve --pattern T,[SS]", 1)
            .contains("character 5, at `S]`: S is in this set twice")
    );
    assert!(folder.error("solve --pattern *!*!", 1).contains("ten million"));
}
