//! `tetris-cli replay review`.

use crate::common::Folder;

fn recorded(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("script", script);
    folder.text("run script --preset guideline --mode sprint --seed 1 --record game.json");
    folder
}

#[test]
fn the_worst_moves_are_drawn_and_every_move_is_listed() {
    let folder = recorded("left right drop drop drop drop");
    let text = folder.text("replay review game.json");
    assert!(text.starts_with("Piece ") && text.contains("Better: "), "{text}");
    assert!(text.contains("sprint: pieces 4,") && text.ends_with("finesse faults 2\n"), "{text}");

    let moves = &folder.json("replay review game.json")["moves"];
    assert_eq!((moves.as_array().unwrap().len(), &moves[0]["faults"]), (4, &2.into()));
    assert!(folder.error("replay review game.json --player 2", 1).contains("only one player"));
}

#[test]
fn a_game_of_no_pieces_says_so() {
    assert!(recorded("").text("replay review game.json").starts_with("No piece locked"));
}

#[test]
fn an_import_has_no_finesse_faults() {
    let folder = Folder::new();
    folder.write("a.ttrm", include_str!("../../tetris-formats/tests/fixtures/tetrio.ttrm"));
    folder.text("replay import a.ttrm --out out");
    for file in std::fs::read_dir(folder.path("out")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let text = folder.text(&format!("replay review out/{name}"));
        assert!(text.contains("Judged for attack") && !text.contains("finesse"), "{text}");
    }
}
