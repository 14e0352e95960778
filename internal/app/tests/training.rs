//! Zen from a board or a replay, and matches of several rounds.

use crate::common::driving::*;
use crate::common::{files, store};
use tetris_app::store::{Store, replays};
use tetris_app::view::PanelKind;
use tetris_app::{App, Frontend, Start};
use tetris_core::fumen::{self, Page};
use tetris_core::{Mode, Piece};
use tetris_desktop::Desktop;

fn window(store: &Store, options: &str) -> App {
    started(store, Frontend::Window, options)
}

fn at_board_field(store: &Store) -> App {
    let mut app = at_title(store);
    go_to(&mut app, "Mode");
    while value(&app, "Mode").unwrap() != "‹ zen ›" {
        keys(&mut app, "Left");
    }
    keys(&mut app, "Down Enter");
    app
}

#[test]
fn zen_starts_from_a_fumen_a_file_or_rows() {
    let (folder, store) = store();
    let file = folder.path().join("my board.txt");
    std::fs::write(&file, "GGGGGG....\n".repeat(4)).unwrap();
    let fumen = "https://fumen.zui.jp/?v115@9gF8DeF8DeF8DeF8NeAgH".into();
    for typed in [fumen, format!("'{}' ", file.display()), "XXXXXX....\r".repeat(4)] {
        let mut app = at_board_field(&store);
        app.text(&typed);
        keys(&mut app, "Enter");
        assert_eq!(notice(&app), "", "{typed}");
        for _ in 0..2 {
            assert_eq!(game(&app).mode(), Mode::Zen);
            assert_eq!(game(&app).stack().to_string(), "GGGGGG....\n".repeat(4));
            keys(&mut app, "S");
        }
    }
}

#[test]
fn a_quiz_gives_the_first_pieces_again_at_a_restart() {
    let (_folder, store) = store();
    let page = Page::new("GGGGGG....".parse().unwrap()).with_comment("#Q=[](T)J");
    let mut app = at_board_field(&store);
    app.text(&fumen::encode([page]).unwrap());
    keys(&mut app, "Enter");
    for _ in 0..4 {
        let game = game(&app);
        let first =
            (game.active().unwrap().piece(), game.next_pieces().next().map(|next| next.piece()));
        assert_eq!((first, game.has_supplied_queue()), ((Piece::T, Some(Piece::J)), false));
        keys(&mut app, "S");
    }
}

#[test]
fn a_board_that_cannot_be_read_says_why_and_keeps_the_text() {
    let (_folder, store) = store();
    for (typed, cause) in [
        ("nothing.txt", "is not a file, a fumen or a board"),
        ("XXX.", "wide"),
        ("v115@9gF", "fumen"),
    ] {
        let mut app = at_board_field(&store);
        app.text(typed);
        keys(&mut app, "Enter");
        assert!(notice(&app).contains(cause), "{}", notice(&app));
        assert!(panel(&app).contains(typed));
    }
}

#[test]
fn zen_goes_on_from_any_moment_of_a_replay() {
    let (_folder, store) = store();
    let mut app = window(&store, "--preset guideline --mode sprint --lines 4 --seed 1");
    play_out(&mut app, 2);
    keys(&mut app, "Esc V . . .");
    let moment = game(&app);
    keys(&mut app, "Z");
    wait(&mut app, 100);
    let zen = game(&app);
    assert_eq!((zen.mode(), zen.pieces()), (Mode::Zen, 3));
    assert_eq!((zen.stack(), zen.active()), (moment.stack(), moment.active()));
    assert!(zen.next_pieces().eq(moment.next_pieces()));
    keys(&mut app, "Space Space U U U U");
    assert_eq!(game(&app).stack(), moment.stack());
}

#[test]
fn a_match_is_one_round_unless_told_and_shows_both_players() {
    let (_folder, store) = store();
    let mut app = window(&store, "--versus bot");
    finish(&mut app);
    assert!(panel(&app).starts_with("Game over / The bot wins"));
    let (ours, theirs) = (app.view().panel.unwrap(), app.view().second_panel.unwrap());
    assert_eq!(
        (ours.kind, theirs.kind, &*theirs.title),
        (PanelKind::Lost, PanelKind::Results, "Winner")
    );
    assert!(!theirs.subtitle.contains("wins"), "{}", theirs.subtitle);
    assert!(theirs.rows.iter().any(|row| row[0] == "APM"));
    keys(&mut app, "Enter");
    assert_eq!(app.view().countdown, Some(3));
}

#[test]
fn a_match_goes_to_its_number_of_wins() {
    let (_folder, store) = store();
    let mut app = window(&store, "--mode sprint --lines 1 --wins 2 --pps 0.1 --seed 7");
    play_out(&mut app, 1);
    assert!(panel(&app).starts_with("Round won / 1 to 0 / Wins 1 of 2"), "{}", panel(&app));
    assert!(hints(&app).contains(&"Enter Next round".into()));
    keys(&mut app, "Enter");
    assert_eq!((figure(&app, "Wins").unwrap(), game(&app).seed()), ("1/2".into(), 8));
    finish(&mut app);
    assert!(panel(&app).starts_with("Round lost"));
    keys(&mut app, "Enter");
    play_out(&mut app, 1);
    assert!(panel(&app).starts_with("You win /  / Wins 2 of 2"), "{}", panel(&app));
    keys(&mut app, "Enter");
    assert_eq!((figure(&app, "Wins").unwrap(), game(&app).seed()), ("0/2".into(), 7));
}

#[test]
fn the_wins_survive_a_crash_or_a_restart_between_rounds() {
    for restarts in [false, true] {
        let (folder, store) = store();
        let mut app = window(&store, "--wins 2 --pps 2.5");
        finish(&mut app);
        if restarts {
            keys(&mut app, "S");
        }
        drop(app);
        let mut app = at_title(&store);
        assert_eq!(value(&app, "Continue").unwrap(), "guideline versus, 0 to 1");
        keys(&mut app, "C C");
        finish(&mut app);
        assert!(panel(&app).starts_with("Game over / The bot wins"));
        assert_eq!(files(&folder.path().join("saves")).len(), 0);
    }
}

#[test]
fn the_bot_plays_at_the_speed_that_the_menu_sets() {
    let (_folder, store) = store();
    let mut app = at_title(&store);
    go_to(&mut app, "Opponent");
    keys(&mut app, "Right Down Right Right Down Right");
    assert_eq!(value(&app, "Bot speed").unwrap(), "‹ 2 PPS ›");
    keys(&mut app, "Enter");
    count_down(&mut app);
    wait(&mut app, 50);
    assert_eq!(
        (app.view().boards[1].game.pieces(), figure(&app, "Wins").unwrap()),
        (10, "0/2".into())
    );

    app.shut_down();
    let mut app = at_title(&store);
    keys(&mut app, "C C");
    count_down(&mut app);
    wait(&mut app, 20);
    assert_eq!(app.view().boards[1].game.pieces(), 14);
}

#[test]
fn the_replay_of_a_match_shows_both_boards_in_step() {
    let (folder, store) = store();
    let mut app = window(&store, "--strength hard --seed 1");
    play_out(&mut app, 9);
    let games =
        |app: &App| app.view().boards.iter().map(|board| board.game.checksum()).collect::<Vec<_>>();
    let end = games(&app);

    let file = &files(&folder.path().join("replays"))[0];
    assert!(replays::read_verified(&Desktop, file).unwrap().0.rival.is_some());
    let mut app = App::new(Frontend::Window, store, Start::Replay(file.into()), None).unwrap();
    assert_eq!(app.view().boards[1].caption, "Bot (hard)");
    wait(&mut app, 50);
    let watched = games(&app);
    keys(&mut app, "End");
    assert_eq!(games(&app), end);
    keys(&mut app, "Home Right");
    assert_eq!(games(&app), watched);
}

#[test]
fn a_puzzle_is_won_if_it_ends_in_a_perfect_clear() {
    let (folder, store) = store();
    let board = folder.path().join("board.txt");
    std::fs::write(&board, "XXXX..XXXX\n".repeat(2)).unwrap();
    for (options, moves, is_won) in [
        ("--queue O", "Space", true),
        ("--queue O --mode zen", "Space", true),
        ("--queue O --mode sprint", "Space", true),
        ("--queue TO", "C Space", true),
        ("--queue OT", "Space C", true),
        ("--queue O", "Left Space", false),
    ] {
        let options = format!("--preset guideline --board {} {options}", board.display());
        let mut app = window(&store, &options);
        count_down(&mut app);
        keys(&mut app, moves);
        let (kind, title, state) = match is_won {
            true => (PanelKind::Results, "Perfect clear", "Finished"),
            false => (PanelKind::Lost, "Game over", "Game over"),
        };
        let panel = app.view().panel.unwrap();
        assert_eq!((panel.kind, &*panel.title), (kind, title), "{options}");
        wait(&mut app, 5);
        keys(&mut app, "V End");
        assert_eq!(figure(&app, "Replay").unwrap(), state, "{options}");
    }
    let mut app = window(&store, "--preset guideline --queue O");
    keys(&mut app, "C");
    assert!(panel(&app).starts_with("Game over / No pieces left"));
}
