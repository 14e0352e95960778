//! `tetris-cli solve`.

use crate::common::{Folder, succeeded};
use serde_json::{Value, json};
use tetris_core::fumen::{self, Page};

const BOX: &str = "XXXXXX____\nXXXXXX____\n";

#[test]
fn a_field_file_gives_the_height_unless_the_option_does() {
    let folder = Folder::new();
    folder.write("field", &format!("\u{feff}2\r\n{}", BOX.replace('\n', "\r\n")));
    let answer = folder.json("solve --board field --pattern [IO][IO] --no-hold");
    assert_eq!(answer, json!({"solved": 2, "total": 4, "height": 2, "failed": ["IO", "OI"]}));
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
    let text = folder.text("solve --board field --height 2 --pattern OO;II;OT");
    assert!(text.starts_with("66.67%: 2 of 3 queues have a perfect clear at height 2"), "{text}");
}

#[test]
fn a_bad_pattern_is_pointed_at() {
    let folder = Folder::new();
    assert!(
        folder
            .error("solve --pattern T,[SS]", 1)
            .contains("character 5, at `S]`: S is in this set twice")
    );
    assert!(folder.error("solve --pattern *!*!* --height 6", 1).contains("ten million"));
}

#[test]
fn boards_and_patterns_are_read_as_solution_finder_reads_them() {
    let folder = Folder::new();
    let well = "XXXXXXXX__\n".repeat(4);
    for (board, pattern, solved, height) in [
        ("# v115@9gH8BeH8BeH8BeH8LeAgH\nv115@9gI8AeI8AeI8AeI8KeAgH", "OO", 0, 4),
        ("# mine\n2\nXXXXXXXX__\nXXXXXXXX__", "O", 1, 2),
        ("XXXXXXXXX_ # top\nXXXXXXXXX_\nXXXXXXXXX_\nXXXXXXXXX_", "I", 1, 4),
        ("4\n__________", "TIOLJSZTIOL", 1, 4),
        ("v115@9gH8BeH8BeH8BeH8LeZIJ", "OO", 0, 4),
        ("v115@RhF8DeF8NeAgWBASAAAA", "OO", 1, 2),
        ("2\nv115@vhExRJxMJTJJTKJTLJ#3", "OO", 1, 2),
        (&well, "OO # squares", 1, 4),
        (&well, "'OO'\r", 1, 4),
    ] {
        folder.write("field", board);
        let mut command = folder.command("solve --json --board field --pattern");
        let answer: Value =
            serde_json::from_str(&succeeded(command.arg(pattern).output().unwrap())).unwrap();
        let found = ["solved", "total", "height"].map(|key| answer[key].as_u64().unwrap());
        assert_eq!(found, [solved, 1, height], "{board}");
    }
}

fn box_with_comment(comment: &str) -> String {
    fumen::encode([Page::new(BOX.parse().unwrap()).with_comment(comment)]).unwrap()
}

#[test]
fn the_pattern_may_come_from_a_file_or_the_fumens_comment() {
    let folder = Folder::new();
    folder.write("patterns", "\u{feff}# mine\r\nO,O\r\nI,I # bars\r\nS,Z\r\n");
    folder.write("mistyped", "OO\r\nIX\r\n");
    let counts = |comment, options| {
        let answer = folder.json(&format!("solve --board {} {options}", box_with_comment(comment)));
        ["solved", "total"].map(|key| answer[key].as_u64().unwrap())
    };
    assert_eq!(counts("2 -p O[OT]O", ""), [2, 2]);
    assert_eq!(counts("2 -p O[OT]O --hold avoid", ""), [1, 2]);
    assert_eq!(counts("2 -p O[OT]O", "--pattern-file patterns"), [2, 3]);
    assert_eq!(counts("#Q=[O](T)O", "--height 2"), [1, 1]);
    assert!(folder.error("solve --pattern-file mistyped", 1).contains("line 2, character 2"));
    assert!(folder.error("solve --board v115@vhAAgH", 1).contains("give --pattern"));
}

#[test]
fn a_quiz_gives_a_game_its_pieces_unless_the_options_do() {
    let folder = Folder::new();
    let run = |options| format!("run --board {} {options} -", box_with_comment("#Q=[I](T)JSO"));
    let pieces = |options| {
        let game = folder.json(&run(options));
        (
            game["hold"].clone(),
            game["active"]["piece"].clone(),
            game["next"].to_string().replace(['[', '"', ',', ']'], ""),
        )
    };
    let (hold, active, next) = pieces("--preset guideline");
    assert_eq!((hold, active, &next[..3], next.len()), (json!("I"), json!("T"), "JSO", 5));
    assert_eq!(pieces("--preset guideline --hold Z").0, "Z");
    assert_eq!(pieces("--preset guideline --queue LZ"), (Value::Null, json!("L"), "Z".into()));
    assert!(folder.error(&run("--preset classic"), 1).contains("quiz has a piece in hold"));
}

#[test]
fn the_fumen_command_skips_comments_and_shows_a_chosen_page() {
    let folder = Folder::new();
    let mut command = folder.command("fumen");
    command.arg("# v115@vhAAgH\r\nv115@vhExRJxMJTJJTKJTLJ#3");
    let text = succeeded(command.output().unwrap());
    assert!(text.starts_with("Page 3 of 5") && text.matches("Page").count() == 1, "{text}");
}

#[test]
fn a_replays_fumen_says_when_cells_are_too_high_for_it() {
    let folder = Folder::new();
    for (rows, warning) in
        [(23, ""), (24, "too high for a fumen, and are left out of page 1 and 2 more\n")]
    {
        folder.write("tower", &"X.........\n".repeat(rows));
        folder.write("script", "drop drop");
        folder
            .text(&format!("run --preset guideline --seed 1 --board tower --record {rows} script"));
        let output = folder.command(&format!("replay fumen {rows}")).output().unwrap();
        let said = String::from_utf8(output.stderr.clone()).unwrap();
        assert!(said.ends_with(warning) && said.is_empty() == warning.is_empty(), "{said}");
        assert!(succeeded(output).starts_with("v115@"));
    }
}
