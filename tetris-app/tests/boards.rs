//! Boards in the many ways that people draw them.

use proptest::prelude::*;
use tetris_app::board_file::{parse, parse_with_warning};
use tetris_core::Stack;

const PLAIN: &str = "G.........\nGGG...GGGG\n";

fn read(text: &str) -> String {
    match parse(text) {
        Ok(stack) => stack.to_string(),
        Err(error) => error.to_string(),
    }
}

/// The plain board with other signs. `ROW` in the pattern stands for each row's cells.
fn drawn(pattern: &str, filled: &str, empty: &str, between: &str) -> String {
    let row = |row: &str| {
        let cells: Vec<_> =
            row.chars().map(|cell| if cell == '.' { empty } else { filled }).collect();
        pattern.replace("ROW", &cells.join(between)) + "\n"
    };
    PLAIN.lines().map(row).collect()
}

#[test]
fn any_usual_signs_separators_and_frame_give_the_plain_board() {
    let signs = [
        ("X", "."),
        ("1", "0"),
        ("x", "-"),
        ("#", "_"),
        ("*", "·"),
        ("■", "□"),
        ("🟦", "⬛"),
        ("🟥", "⬜\u{fe0f}"),
        ("⬛", "."),
        ("Ｘ", "＿"),
    ];
    let frames = ["ROW", "  ROW\t", "|ROW|", "│ ROW │", "[ROW],", "\"ROW\",", "> ROW", "`ROW`"];
    for (filled, empty) in signs {
        for between in ["", " ", "  ", ",", ", ", ";", "\t", "|", " | "] {
            for frame in frames {
                let text = drawn(frame, filled, empty, between);
                assert_eq!(read(&text), PLAIN, "\n{text}");
            }
        }
    }
}

#[test]
fn cells_may_be_blank_numbered_or_two_characters_wide() {
    let forms = [
        drawn("|ROW|", "X", " ", ""),
        drawn("|ROW|", "X", " ", " "),
        drawn("| ROW |", "X", " ", " "),
        drawn("|ROW|", "X", " ", "|"),
        drawn("ROW", "X", "", ","),
        drawn("ROW", "X", "", "\t"),
        drawn("ROW", "██", "..", ""),
        drawn("|ROW|", "██", "  ", ""),
        drawn("<!ROW!>", "[]", " .", ""),
        drawn("|ROW|", "[]", "  ", ""),
        drawn("12 |ROW| 12", "X", ".", ""),
        drawn("1: ROW", "1", "0", ""),
        "X………\nXXX…XXXX".into(),
    ];
    for text in forms {
        assert_eq!(read(&text), PLAIN, "\n{text}");
    }
    assert_eq!(read("XXX   XXXX"), "GGG...GGGG\n");
}

#[test]
fn titles_borders_and_column_numbers_are_no_rows() {
    let surroundings = [
        ("4", ""),
        ("10x20", ""),
        ("My board", ""),
        ("TSD opener", ""),
        ("Board:", ""),
        ("Puzzle 12 (hard)\n\n4", ""),
        ("Title\n=====", ""),
        ("--- DT cannon ---", ""),
        ("開幕テンプレ", ""),
        ("# TST", "// the end"),
        ("```text", "```"),
        ("[", "]"),
        ("+----------+", "+----------+"),
        ("┌──────────┐", "└──────────┘"),
        ("", "------------"),
        ("0123456789", "1 2 3 4 5 6 7 8 9 10"),
    ];
    for (above, below) in surroundings {
        for rows in [drawn("ROW", "X", ".", ""), drawn("|ROW|", "#", "-", " ")] {
            let text = format!("{above}\n{rows}{below}");
            assert_eq!(read(&text), PLAIN, "\n{text}");
        }
    }
}

#[test]
fn capitals_are_items_in_a_row_but_not_in_a_title() {
    for rows in ["ABCDEFH...\nGG.GGGGGGA\n", "BEEFFACED.\n", "..A.\n"] {
        for title in ["", "BASIC\n", "TSD\n", "I.E. DECODED\n"] {
            assert_eq!(read(&format!("{title}{rows}")), rows, "{title}");
        }
    }
    assert_eq!(read("[\n  \"A.........\",\n  \"GGH.GGGGGG\"\n]"), "A.........\nGGH.GGGGGG\n");
}

#[test]
fn a_line_of_dashes_is_a_row_only_where_dashes_are_cells() {
    assert_eq!(read("XX--\n----"), "GG..\n....\n");
    assert_eq!(read("XX..\n----"), "GG..\n");
}

#[test]
fn black_and_white_squares_are_told_apart_or_refused() {
    assert_eq!(read("🟪⬛⬛⬛\n⬜⬜⬛⬜"), "G...\nGG.G\n");
    assert_eq!(read("⬜⬜⬜⬜\n⬛⬛⬜⬛"), "GG.G\n");
    assert_eq!(
        read("⬛⬛⬜⬛"),
        "line 1: either ⬛ or ⬜ could be the empty cell; write . for the one that is"
    );
}

#[test]
fn a_row_with_a_slip_is_refused_and_never_taken_for_a_title() {
    let slips = [
        ("XXX..?XXXX", "line 1: '?' is not a cell"),
        ("TTTa......", "line 1: 'a' is not a cell"),
        ("TTTa.....", "line 1: 'a' is not a cell"),
        ("IIIILLLbJJ", "line 1: 'b' is not a cell"),
        ("abcdefghij", "line 1: 'a' is not a cell"),
        ("T T T e . . . . . .", "line 1: 'e' is not a cell"),
        ("1120001111", "line 1: '2' is not a cell"),
        ("IIII", "line 2: the row has 10 cells, but the first row has 4"),
        ("XXX...XXXX\n", "line 2: the row has 0 cells"),
        ("XXX...XXXX\nMy board", "line 2: 'M' is not a cell"),
    ];
    for (above, cause) in slips {
        let error = read(&format!("{above}\nXXX...XXXX"));
        assert!(error.starts_with(cause), "{above}: {error}");
    }
    assert!(read("My board").starts_with("line 1: 'M' is not a cell"));
    assert_eq!(
        read("4"),
        "line 1: '4' is not a cell; use . or _ for empty, IJLOSTZ for pieces, G, X or # for garbage"
    );
    assert_eq!(read(&"X...\n".repeat(49)), "line 49: a board has at most 48 rows");
}

#[test]
fn full_rows_are_named_in_a_warning() {
    let warning = |text| parse_with_warning(text).unwrap().1;
    assert_eq!(warning(PLAIN), None);
    assert_eq!(
        warning("Title\nx o o o\nx x o x").unwrap(),
        "the rows on lines 2 and 3 are full, and cleared before play; \
         `o` is the O piece, so write `.` for an empty cell"
    );
    assert_eq!(
        warning("X...\nXXXX").unwrap(),
        "the row on line 2 is full, and cleared before play; write `.` for an empty cell"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn whatever_the_engine_reads_as_a_board_is_read_the_same(
        width in 4..=16usize,
        signs in prop::sample::subsequence(Vec::from_iter("._GgXx#TtIiOoSL".chars()), 1..4),
        rows in prop::collection::vec(any::<[u8; 16]>(), 0..5),
    ) {
        let sign = |&choice: &u8| signs[usize::from(choice) % signs.len()];
        let rows = rows.iter().flat_map(|row| row[..width].iter().map(sign).chain(['\n']));
        let text: String = rows.collect();
        prop_assert_eq!(parse(&text).unwrap(), text.parse::<Stack>().unwrap());
    }
}
