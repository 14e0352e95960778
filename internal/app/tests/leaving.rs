//! What becomes of a game and its files, for each way of leaving it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::common::driving::*;
use crate::common::{files, played, recipe, store};
use tetris_app::App;
use tetris_app::store::Store;
use tetris_app::store::saves;
use tetris_app::view::Pointer;
use tetris_core::Rules;
use tetris_desktop::Desktop;
use tetris_desktop::options::Versus;

fn saves_in(folder: &tempfile::TempDir) -> Vec<PathBuf> {
    files(&folder.path().join("saves"))
}

fn replays_in(folder: &tempfile::TempDir) -> Vec<PathBuf> {
    files(&folder.path().join("replays"))
}

/// How many pieces each save has locked, fewest first.
fn saved_pieces(folder: &tempfile::TempDir) -> Vec<u64> {
    let pieces = |path: &PathBuf| saves::read(&Desktop, path).unwrap().game().pieces();
    let mut all: Vec<_> = saves_in(folder).iter().map(pieces).collect();
    all.sort_unstable();
    all
}

fn keep(store: &Store, seed: u64, script: &str) -> PathBuf {
    let play = played(&recipe(Rules::swing(), seed), script);
    store.keep_replay(&play.replay_file(), play.game(), play.is_over()).unwrap()
}

const TO_THE_END: &str = "wait 99999999";

/// The list with this label in the title menu.
fn list(store: &Store, label: &str) -> App {
    let mut app = at_title(store);
    go_to(&mut app, label);
    keys(&mut app, "Enter");
    app
}

fn subtitle(app: &App) -> String {
    app.view().panel.unwrap().subtitle_text()
}

#[test]
fn a_continued_game_keeps_its_save_through_any_number_of_restarts() {
    for (leave, played_on, kept) in
        [("q y", "Left", 3), ("q y", "Space", 4), ("s", "Left", 3), ("p v", "Left", 3)]
    {
        let (folder, store) = store();
        let mut app = playing(&store, None);
        keys(&mut app, &format!("Space Space Space {leave}"));
        app.shut_down();

        let mut app = at_title(&store);
        keys(&mut app, &format!("c c {played_on} s"));
        assert_eq!((game(&app).pieces(), saved_pieces(&folder)), (0, vec![kept]));
        (0..13).for_each(|_| keys(&mut app, "Space s"));
        assert_eq!(saved_pieces(&folder), [vec![1; 13], vec![kept]].concat(), "{leave}");
    }
}

#[test]
fn a_restart_puts_a_game_aside_once_and_later_restarts_never_remove_it() {
    let (folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "Space");
    wait(&mut app, 110);
    keys(&mut app, "Space s");
    assert_eq!(saved_pieces(&folder), [2]);
    (0..12).for_each(|_| keys(&mut app, "Space s"));
    assert_eq!(saved_pieces(&folder), [vec![1; 12], vec![2]].concat());

    keys(&mut app, "Space p l");
    assert_eq!(subtitle(&app), "‹ All, 1 of 14: saved automatically ›");
    keys(&mut app, "Right");
    assert_eq!(subtitle(&app), "‹ Not restarted, 1 of 1: saved automatically ›");
}

#[test]
fn a_game_with_no_lock_leaves_no_file() {
    for versus in [None, Some(Versus::Bot)] {
        let (folder, store) = store();
        let mut app = playing(&store, versus);
        keys(&mut app, "Left s s c");
        wait(&mut app, 110);
        keys(&mut app, "s q");
        assert!(panel(&app).contains("Nothing will be lost"));
        app.shut_down();
        assert_eq!((saves_in(&folder), replays_in(&folder)), (vec![], vec![]));
    }
}

#[test]
fn no_replay_is_removed_or_replaced_however_many_follow() {
    let (folder, store) = store();
    let (first, abandoned) = (keep(&store, 0, TO_THE_END), keep(&store, 0, "drop"));
    fs::copy(&first, first.with_file_name("replay-my-best.json")).unwrap();
    for number in 0..250 {
        fs::copy(&first, first.with_file_name(format!("replay-{number}.json"))).unwrap();
    }
    finish(&mut playing(&store, None));
    assert_eq!(replays_in(&folder).len(), 254);

    assert_eq!(keep(&store, 0, "drop"), abandoned);
    fs::write(&abandoned, "mine").unwrap();
    assert_ne!(keep(&store, 0, "drop"), abandoned);
    assert_eq!(fs::read_to_string(abandoned).unwrap(), "mine");
}

#[test]
fn a_save_that_the_player_named_is_never_changed() {
    let (folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "Space");
    app.shut_down();
    let made = saves_in(&folder).remove(0);
    let (text, stem) = (fs::read(&made).unwrap(), made.file_stem().unwrap().to_str().unwrap());
    let copies = [format!("{stem} - Copy.json"), format!("{stem}.json.bak")];
    let inserted = stem.replace("auto-", "auto-mine-") + ".json";
    for name in
        copies.iter().map(String::as_str).chain(["auto-mine.json", "aside-mine.json", &inserted])
    {
        let mine = made.with_file_name(name);
        fs::write(&mine, &text).unwrap();
        let mut app = loading(&store, &mine);
        keys(&mut app, "c Space q n");
        finish(&mut app);
        app.shut_down();
        assert_eq!(fs::read(&mine).unwrap(), text, "{name}");
    }
}

#[test]
fn a_long_list_shows_a_page_at_a_time_and_can_leave_out_unfinished_games() {
    let (folder, store) = store();
    let (finished, abandoned) = (keep(&store, 0, TO_THE_END), keep(&store, 0, "drop"));
    // Newest first: finished, unfinished by its name, and unfinished under a finished game's name.
    let kinds = [("replay", &finished), ("unfinished", &abandoned), ("replay", &abandoned)];
    for (age, (kind, from)) in (1..=90).zip(kinds.into_iter().cycle()) {
        let path = from.with_file_name(format!("{kind}-{age}.json"));
        fs::copy(from, &path).unwrap();
        let date = SystemTime::now() - Duration::from_secs(60 * age);
        File::options().write(true).open(path).unwrap().set_modified(date).unwrap();
    }
    [finished, abandoned].iter().for_each(|path| fs::remove_file(path).unwrap());

    let mut app = list(&store, "Replays");
    assert_eq!(app.view().panel.unwrap().rows.len(), 21);
    (0..99).for_each(|_| app.point(Pointer::Wheel(1)));
    assert_eq!(subtitle(&app), "‹ All, 90 of 90 ›");
    keys(&mut app, "PageUp");
    assert_eq!(subtitle(&app), "‹ All, 70 of 90 ›");
    keys(&mut app, "Right");
    assert_eq!(subtitle(&app), "‹ Finished, 24 of 30 ›");
    keys(&mut app, "Delete y Home Delete y Left");
    assert_eq!((subtitle(&app), replays_in(&folder).len()), ("‹ All, 3 of 88 ›".into(), 88));
    let exists = |age| folder.path().join(format!("replays/replay-{age}.json")).exists();
    assert_eq!([1, 4, 70, 73].map(exists), [false, true, false, true]);

    let mut app = list(&store, "Replays");
    keys(&mut app, "Right");
    wait(&mut app, 1);
    let rows = app.view().panel.unwrap().rows;
    assert!(rows.len() == 21 && rows[1..].iter().all(|row| row[4] == rows[1][4]), "{rows:?}");
}

#[test]
fn a_large_file_is_read_after_its_list_has_opened() {
    let (_folder, store) = store();
    let path = keep(&store, 0, TO_THE_END);
    fs::write(&path, fs::read_to_string(&path).unwrap() + &" ".repeat(1 << 20)).unwrap();
    let mut app = list(&store, "Replays");
    assert_eq!(app.view().panel.unwrap().rows[1][1], "…");
    assert!(app.advance(Duration::ZERO));
    assert_eq!(app.view().panel.unwrap().rows[1][1], "swing");
}

#[test]
fn shutting_down_fails_if_it_loses_a_game_without_asking() {
    for (is_blocked, answer, is_ok) in
        [(false, "Left", true), (true, "q y", true), (true, "Left", false)]
    {
        let (folder, store) = store();
        fs::write(folder.path().join(if is_blocked { "saves" } else { "other" }), "").unwrap();
        let mut app = playing(&store, None);
        keys(&mut app, &format!("Space {answer}"));
        app.shut_down();
        assert_eq!(app.check_saved().is_ok(), is_ok);
    }
}

#[test]
fn a_game_is_saved_every_ten_seconds_in_one_file_playing_or_paused() {
    for pause in ["Left", "p"] {
        let (folder, store) = store();
        let mut app = playing(&store, None);
        keys(&mut app, "Space q n");
        wait(&mut app, 50);
        keys(&mut app, &format!("Space {pause}"));
        wait(&mut app, 51);
        // Dropping the app is as near as a test comes to `kill -9`.
        drop(app);
        assert_eq!(saved_pieces(&folder), [2]);
    }
}

#[test]
fn the_list_of_saves_opens_over_the_game() {
    let (folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "Space p l Esc c Space p");
    let left = game(&app);
    keys(&mut app, "l Enter");
    assert!(panel(&app).starts_with("Paused") && game(&app) == left && notice(&app).is_empty());
    assert_eq!(saved_pieces(&folder), [2]);
}

#[test]
fn finishing_removes_an_automatic_save_however_it_was_opened_and_no_other() {
    let (folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "Space");
    app.shut_down();
    let automatic = saves_in(&folder).remove(0);
    let elsewhere = folder.path().join(automatic.file_name().unwrap());
    fs::copy(&automatic, &elsewhere).unwrap();
    let roundabout = folder.path().join("replays/../saves").join(automatic.file_name().unwrap());
    for (save, others_left) in [(&elsewhere, 1), (&roundabout, 0)] {
        let mut app = loading(&store, save);
        keys(&mut app, "c");
        finish(&mut app);
        assert!(elsewhere.exists() && saves_in(&folder).len() == others_left);
    }
}

#[test]
fn two_programs_that_continue_one_save_both_keep_their_games() {
    let (folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "Space");
    app.shut_down();
    let (mut one, mut other) = (at_title(&store), at_title(&store));
    keys(&mut one, "c c Space");
    keys(&mut other, "c c Space Space");
    assert!(one.shut_down().is_empty() && other.shut_down().is_empty());
    assert_eq!(saved_pieces(&folder), [2, 3]);
}

#[test]
fn a_save_stays_while_its_finished_games_replay_cannot_be_written() {
    let (folder, store) = store();
    fs::write(folder.path().join("replays"), "").unwrap();
    let mut app = playing(&store, None);
    keys(&mut app, "Space q n");
    finish(&mut app);
    assert_eq!(saved_pieces(&folder), [1]);
    fs::remove_file(folder.path().join("replays")).unwrap();
    app.shut_down();
    assert_eq!((saves_in(&folder).len(), replays_in(&folder).len()), (0, 1));
    assert_eq!(store.scores().unwrap().entries().count(), 1);
}

#[test]
fn a_restart_that_would_lose_the_game_is_refused_once() {
    let (folder, store) = store();
    fs::write(folder.path().join("saves"), "").unwrap();
    let mut app = playing(&store, None);
    keys(&mut app, "Space s");
    assert!(game(&app).pieces() == 1 && notice(&app).contains("Press again"));
    keys(&mut app, "Space s");
    assert_eq!(game(&app).pieces(), 2);
    keys(&mut app, "s");
    assert_eq!(game(&app).pieces(), 0);
}

#[test]
fn while_another_program_holds_the_lock_the_game_goes_on_and_says_that_it_waits() {
    let (folder, store) = store();
    let lock = File::create(folder.path().join(".lock")).unwrap();
    lock.lock().unwrap();
    let mut app = playing(&store, None);
    finish(&mut app);
    app.text("Ann");
    keys(&mut app, "Enter s Space");
    assert!(notice(&app).starts_with("Waiting") && game(&app).pieces() == 1);
    assert_eq!((replays_in(&folder).len(), store.scores().unwrap().entries().count()), (1, 0));

    lock.unlock().unwrap();
    wait(&mut app, 1);
    assert_eq!(store.scores().unwrap().entries().next().unwrap().1.name, "Ann");
    assert_eq!((notice(&app), store.settings().unwrap().name), ("".into(), "Ann".into()));
}

#[test]
fn the_question_about_quitting_stops_warning_once_the_folder_is_unlocked() {
    let (folder, store) = store();
    let lock = File::create(folder.path().join(".lock")).unwrap();
    lock.lock().unwrap();
    let mut app = playing(&store, None);
    finish(&mut app);
    keys(&mut app, "Esc q");
    wait(&mut app, 1);
    assert!(panel(&app).contains("waiting to be written"), "{}", panel(&app));
    lock.unlock().unwrap();
    wait(&mut app, 1);
    assert!(panel(&app).contains("Nothing will be lost"), "{}", panel(&app));
}

#[test]
fn the_question_about_deleting_tells_saves_of_the_same_minute_apart() {
    let (_folder, store) = store();
    let mut app = playing(&store, None);
    keys(&mut app, "Space Space p");
    let score = game(&app).score();
    keys(&mut app, "l Delete");
    assert!(
        panel(&app).contains(&format!("guideline: {score} points in 0:00.00")),
        "{}",
        panel(&app)
    );
}

#[test]
fn each_list_deletes_after_a_question() {
    let (folder, store) = store();
    for opening in ["Left", "Right"] {
        let mut app = playing(&store, None);
        keys(&mut app, opening);
        finish(&mut app);
    }
    keys(&mut playing(&store, None), "p v");
    let counts = || {
        (
            saves_in(&folder).len(),
            store.scores().unwrap().entries().count(),
            replays_in(&folder).len(),
        )
    };
    for (list, question, after) in [
        ("Load a game", "Delete this save?", (0, 2, 2)),
        ("Replays", "Delete this replay? / Its score", (0, 1, 1)),
        ("Leaderboard", "Delete this score?", (0, 0, 1)),
    ] {
        let (mut app, before) = (at_title(&store), counts());
        go_to(&mut app, list);
        keys(&mut app, "Enter Delete n Delete Enter");
        assert!(panel(&app).starts_with(question) && counts() == before, "{}", panel(&app));
        keys(&mut app, "y");
        assert_eq!((counts(), notice(&app)), (after, String::new()));
    }
}
