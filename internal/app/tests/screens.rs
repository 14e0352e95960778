//! The screens, driven by keys and time as a frontend drives them.

use std::fs;
use std::time::Duration;

use crate::common::driving::*;
use crate::common::{files, fixture, store};
use tetris_app::keys::{Key, Stroke};
use tetris_app::store::replays;
use tetris_app::{App, Frontend, Start};
use tetris_core::{Action, Game, Rules};
use tetris_desktop::Desktop;
use tetris_desktop::options::Versus;

#[test]
fn the_title_menu_chooses_preset_mode_and_level() {
    let mut app = at_title(&store().1);
    keys(&mut app, "Down Right Down Right Down Down Left Enter");
    assert_eq!(
        (game(&app).rules(), game(&app).mode().name(), game(&app).level()),
        (&Rules::swing(), "sprint", 5)
    );
}

#[test]
fn nothing_moves_while_paused_or_asking_and_buttons_are_let_go() {
    let (_folder, store) = store();
    for (stop, title, resume) in [("p", "Paused", "c"), ("Esc", "Paused", "p"), ("q", "Quit?", "n")]
    {
        let mut app = playing(&store, None);
        app.key(Key::Left, Stroke::Down);
        keys(&mut app, stop);
        let stopped = game(&app);
        keys(&mut app, "Left Down Space x");
        wait(&mut app, 30);
        assert!(
            panel(&app).starts_with(title)
                && game(&app) == stopped
                && !stopped.is_held(Action::Left)
        );
        keys(&mut app, resume);
        keys(&mut app, "Space");
        assert_eq!((game(&app).pieces(), game(&app).hold()), (1, None));
    }
}

#[test]
fn a_long_stall_pauses_without_fast_forwarding() {
    let (_folder, store) = store();
    let mut app = playing(&store, None);
    app.advance(Duration::from_secs(30));
    assert!(panel(&app).starts_with("Paused") && game(&app).tick() == 0);
}

#[test]
fn a_restarted_game_equals_a_fresh_one_and_the_old_one_is_recorded() {
    let (folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "c Space Space");
    wait(&mut app, 5);
    let abandoned = game(&app);
    keys(&mut app, "s");
    assert_eq!(game(&app), Game::new(Rules::guideline(), 1));
    assert_eq!(
        replays::read_verified(&Desktop, &files(&folder.path().join("replays"))[0]).unwrap().1,
        abandoned
    );
}

#[test]
fn a_game_that_was_quit_is_continued_from_the_title_and_its_save_goes_when_it_ends() {
    let (folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "Space q y");
    let left = game(&app);
    assert!(app.is_done() && app.shut_down().is_empty());

    let mut app = at_title(&store);
    keys(&mut app, "Enter");
    assert!(panel(&app).starts_with("Paused") && game(&app) == left);
    keys(&mut app, "v c");
    keys(&mut app, &["Space"; 30].join(" "));
    let saves = files(&folder.path().join("saves"));
    assert!(
        saves.len() == 1 && saves[0].file_name().unwrap().to_str().unwrap().starts_with("save-"),
        "{saves:?}"
    );
}

#[test]
fn a_qualifying_game_asks_for_a_name_and_uses_it_next_time() {
    let (_folder, store) = store();
    for (opening, typed) in [("Left", " Ada qs"), ("Right", "")] {
        let mut app = playing(&store, None);
        keys(&mut app, opening);
        finish(&mut app);
        app.text(typed);
        assert_eq!(app.wants_text(), !typed.is_empty());
        if app.wants_text() {
            keys(&mut app, "q s Enter");
        }
        assert!(panel(&app).starts_with("Game over") && panel(&app).contains("Keys a piece 1."));
        assert_eq!(value(&app, "Name").unwrap(), "Ada qs");
    }
    let mut app = at_title(&store);
    go_to(&mut app, "Leaderboard");
    keys(&mut app, "Enter");
    assert_eq!(panel(&app).matches("Ada qs").count(), 2);
    keys(&mut app, "Enter End");
    assert!(game(&app).check_game_over().is_some());
}

#[test]
fn a_folder_that_cannot_be_written_never_ends_the_game() {
    let (folder, _) = store();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut app = playing(&Desktop::store_at(folder.path().join("file/data")), None);
    keys(&mut app, "Space p v t");
    assert!(app.view().notice.unwrap().text.starts_with("cannot write"));
    app.request_close();
    assert!(!app.is_done() && panel(&app).contains("could not be saved"));
    keys(&mut app, "n c Space");
    assert_eq!(game(&app).pieces(), 2);
}

#[test]
fn an_unreadable_replay_is_kept_and_hides_no_other() {
    let (folder, store) = store();
    let replays = folder.path().join("replays");
    fs::create_dir(&replays).unwrap();
    fs::copy(fixture("replay-1.json"), replays.join("a.json")).unwrap();
    fs::write(replays.join("b.json"), [0xff; 9]).unwrap();
    let mut app = at_title(&store);
    go_to(&mut app, "Replays");
    keys(&mut app, "Enter");
    assert!(
        panel(&app).contains("cannot be read") && panel(&app).contains("guideline sprint 18034")
    );
    assert_eq!(files(&replays).len(), 2);
}

#[test]
fn the_viewer_paces_a_game_with_no_clock_seeks_and_plays_on_unranked() {
    let (_folder, store) = store();
    let mut app =
        App::new(Frontend::Window, store, Start::Replay(fixture("replay-1.json")), None).unwrap();
    wait(&mut app, 30);
    let tenth = game(&app);
    assert_eq!(tenth.pieces(), 10);
    keys(&mut app, "Right Right . Left Left ,");
    wait(&mut app, 30);
    assert_eq!(game(&app), tenth);
    keys(&mut app, "Enter c");
    top_out(&mut app);
    assert!(panel(&app).contains("Rank unranked"));
}

#[test]
fn changed_settings_keep_their_comments_and_reach_the_next_game() {
    let (folder, store) = store();
    let path = folder.path().join("settings.toml");
    fs::write(&path, "# Mine.\n[keys]\nleft = [\"Left\"] # pinky\n").unwrap();
    let mut app = at_title(&store);
    keys(&mut app, "Up Up Enter Right Tab Tab Tab Enter j");
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "# Mine.\n[keys]\nleft = [\"J\"] # pinky\n\n[handling]\nrepeat_delay = 168\n"
    );
    let mut app = playing(&store, None);
    app.key(Key::Character('j'), Stroke::Down);
    assert!(game(&app).is_held(Action::Left) && game(&app).handling().repeat_delay() == 168);
}

#[test]
fn the_bot_keeps_its_pace_wins_and_leaves_a_replay_that_verifies() {
    let (folder, store) = store();
    let mut app = playing(&store, Some(Versus::Bot));
    wait(&mut app, 101);
    assert_eq!(app.view().boards[1].game.pieces(), 15);
    let before = app.view().boards[1].game.clone();
    app.shut_down();

    let mut app = at_title(&store);
    keys(&mut app, "c c");
    assert_eq!(app.view().boards[1].game, before);
    wait(&mut app, 1500);
    assert!(panel(&app).starts_with("Game over / The bot wins"));
    let (recording, end) =
        replays::read_verified(&Desktop, files(&folder.path().join("replays")).last().unwrap())
            .unwrap();
    assert!(recording.unranked && end == game(&app) && end.stack().to_string().contains('G'));
}

#[test]
fn two_people_have_their_own_keys() {
    let (_folder, store) = store();
    let mut app = playing(&store, Some(Versus::Human));
    keys(&mut app, &format!("s Space {}", ["Enter"; 30].join(" ")));
    wait(&mut app, 1);
    assert!(panel(&app).starts_with("Player 1 wins") && game(&app).pieces() == 1);
}
