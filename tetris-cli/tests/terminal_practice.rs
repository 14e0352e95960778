//! Racing, training and small windows in the text game, through a real pseudo-terminal.

#![cfg(unix)]

use crate::pty::Terminal;
use serde_json::json;

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

#[test]
fn a_sprint_counts_down_shows_live_figures_and_is_hidden_while_paused() {
    let mut terminal = Terminal::playing("--preset guideline --mode sprint");
    // The middle row of the large 2.
    terminal.expect("  █▀▀▀  ");
    terminal.until(|terminal| !terminal.screen().contains('▀'));
    ["PPS", "Finesse", "[]"].iter().for_each(|text| terminal.expect(text));
    terminal.send(" p");
    terminal.expect("Paused");
    terminal.until(|terminal| !terminal.screen().contains(['█', '[']));
    terminal.send("\x03");
    assert_ne!(terminal.finish()["board"], json!([]));
}

#[test]
fn a_match_ends_with_results_in_both_wells_and_its_replay_shows_both_boards() {
    let arguments = "--preset guideline --versus bot";
    let mut terminal = Terminal::with_settings("play.countdown = 0", arguments, false);
    terminal.expect("Soft drop");
    terminal.send(&" ".repeat(40));
    terminal.until(|terminal| {
        let has_both = |line: &str| line.contains("Game over") && line.contains("Winner");
        terminal.screen().lines().any(has_both)
    });
    terminal.answer_results("v", "Seek");
    terminal.until(|terminal| terminal.screen().matches("Next").count() == 2);
    terminal.child.kill().unwrap();
}

#[test]
fn a_game_is_started_played_and_left_in_the_smallest_window() {
    let mut terminal = Terminal::open("", false, "");
    terminal.expect("Leaderboard");
    terminal.resize(12, 12);
    for (keys, text) in
        [("", ">Play"), ("\r", "└Next"), (" p", "Paused"), ("c", "└Next"), ("q", "Quit?")]
    {
        terminal.send(keys);
        terminal.expect(text);
    }
    terminal.send("y");
    assert_ne!(terminal.finish()["board"], json!([]));
}

#[test]
fn a_pasted_fumen_starts_a_zen_game_and_ctrl_v_types_nothing() {
    let mut terminal = Terminal::open("", true, "");
    terminal.expect("Leaderboard");
    terminal.send(&format!("{DOWN}{DOWN}"));
    for mode in ["sprint", "ultra", "marathon", "dig", "zen"] {
        terminal.send(RIGHT);
        terminal.expect(&format!("‹ {mode} ›"));
    }
    terminal.send(&format!("{DOWN}\r"));
    terminal.expect("Starting board");
    // The line's end is part of the paste, so it is not Enter.
    terminal.send("\x16\x1b[200~v115@bhilEe\rR4JeAgH\x1b[201~");
    terminal.expect("  v115@bhilEe ");
    terminal.expect("> R4JeAgH_");
    terminal.send("\r");
    terminal.expect("Soft drop");
    terminal.send("p");
    terminal.expect("Paused");
    terminal.send("v");
    terminal.expect("Saved");
    terminal.send("\x03");
    assert_eq!(terminal.finish()["board"], json!(["LLL.....SS"]));
}

#[test]
fn the_editor_takes_the_mouse_and_gives_it_back_to_show_a_fumen() {
    let mut terminal = Terminal::playing("--preset guideline --mode zen --queue TI");
    terminal.send("e");
    terminal.until(|terminal| terminal.raw.contains("\x1b[?1000h"));
    // A drag along the floor, from the first column to the third.
    terminal.send("\x1b[<0;23;21M\x1b[<32;27;21M\x1b[<0;27;21m");
    terminal.expect("│▒▒▒▒[] .");
    terminal.send("c");
    terminal.expect("v115@bhC8QeAgW");
    // That start of the fumen, in base 64.
    terminal.until(|terminal| terminal.raw.contains("\x1b]52;c;djExNUBiaEM4UWVB"));
    assert!(terminal.raw.contains("\x1b[?1000l"));
    terminal.send("\x03");
    assert_eq!(terminal.finish()["board"], serde_json::json!(["GGG......."]));
}
