//! Which games reach the leaderboard, and under what name.

use crate::common::driving::*;
use crate::common::{files, played, recipe, store};
use tetris_app::keys::{Key, Stroke};
use tetris_app::opponent::Style;
use tetris_app::platform::Platform;
use tetris_app::play::{Play, Recipe};
use tetris_app::store::ranking::{Candidate, Standing};
use tetris_app::store::{Store, files, saves};
use tetris_core::{Game, Mode, Player, Rules};
use tetris_desktop::Desktop;
use tetris_desktop::options::Versus;

fn names(store: &Store) -> Vec<String> {
    store.scores().unwrap().entries().map(|(_, entry)| entry.name.clone()).collect()
}

fn check(play: Play) -> anyhow::Result<Candidate> {
    Candidate::check(play.replay_file(), None, Desktop.now())
}

#[test]
fn a_sprint_at_over_twenty_pieces_a_second_is_never_ranked() {
    let sprint = |millis: u64| {
        let recipe = Recipe { mode: Mode::SPRINT, ..recipe(Rules::guideline(), 1) };
        let mut play = played(&recipe, "");
        while let Some(placement) = Style::Survive.choose(play.game()) {
            play.advance(millis, |_, _| {});
            play.place(Player::One, placement, |_, _| {}).unwrap();
        }
        assert!(play.game().lines() >= 40);
        check(play)
    };
    assert!(sprint(0).unwrap_err().to_string().contains("20 pieces a second"));
    assert!(sprint(49).is_err() && sprint(50).is_ok());
}

#[test]
fn a_save_with_a_forged_score_is_not_ranked() {
    let (folder, store) = store();
    let play = played(&recipe(Rules::guideline(), 1), "drop");
    let honest = serde_json::to_string(play.save()).unwrap();
    let forged =
        honest.replacen(&format!("\"score\":{}", play.game().score()), "\"score\":999999", 1);
    let path = folder.path().join("forged.json");
    let forged_game =
        serde_json::from_str::<serde_json::Value>(&forged).unwrap()["arena"]["solo"].take();
    let checksums = [play.game().clone(), serde_json::from_value(forged_game).unwrap()]
        .map(|game| format!("{:016x}", game.checksum()));
    let forged = forged.replace(&checksums[0], &checksums[1]);
    files::write(
        &Desktop,
        &path,
        &serde_json::from_str::<tetris_formats::save::Save>(&forged).unwrap(),
    )
    .unwrap();
    let mut app = loading(&store, &path);
    keys(&mut app, "c");
    finish(&mut app);
    assert!(game(&app).score() > 999_999 && panel(&app).contains("Rank unranked"));
    assert!(names(&store).is_empty());
}

#[test]
fn one_save_makes_one_entry_however_it_is_finished() {
    let (folder, store) = store();
    keys(&mut playing(&store, None), "Space p v");
    let save = files(&folder.path().join("saves")).remove(0);
    for opening in ["Left", "Left", "Right"] {
        let mut app = at_title(&store);
        keys(&mut app, &format!("c c {opening}"));
        finish(&mut app);
    }
    let mut play = saves::read(&Desktop, &save).unwrap();
    tetris_app::script::run("cw drop wait 9999999", &mut play, |_| {}).unwrap();
    assert!(matches!(store.add_score(&check(play).unwrap(), "Ann").unwrap(), Standing::Misses(_)));
    assert_eq!(names(&store), ["Player"]);

    let mut another_game = playing(&store, None);
    keys(&mut another_game, "Left");
    finish(&mut another_game);
    assert_eq!(names(&store).len(), 2);
}

#[test]
fn late_keys_neither_type_nor_answer() {
    let (_folder, store) = store();
    let mut app = playing(&store, None);
    top_out(&mut app);
    for _ in 0..3 {
        wait(&mut app, 4);
        app.key(Key::Character('z'), Stroke::Down);
        app.text("z");
        keys(&mut app, "Esc");
    }
    wait(&mut app, 7);
    app.key(Key::Character('z'), Stroke::Repeat);
    app.text("z");
    assert_eq!(value(&app, "Name").unwrap(), "_");
    keys(&mut app, "Enter");
    assert_eq!((names(&store), store.settings().unwrap().name), (vec!["Player".into()], "".into()));
}

#[test]
fn skipping_the_name_still_enters_the_score() {
    let (_folder, store) = store();
    let mut app = playing(&store, None);
    finish(&mut app);
    app.text("Bo");
    keys(&mut app, "Esc");
    assert!(panel(&app).contains("Rank #1 Name Player "));
    app.shut_down();
    assert_eq!(names(&store), ["Player"]);
}

#[test]
fn a_soft_drop_as_the_match_ends_does_not_hide_the_result() {
    let (_folder, store) = store();
    let mut app = playing(&store, Some(Versus::Human));
    keys(&mut app, &["Enter"; 30].join(" "));
    wait(&mut app, 1);
    keys(&mut app, "s");
    assert!(panel(&app).starts_with("Player 1 wins"));
    assert_eq!(app.view().second_panel.unwrap().title, "Game over");
    wait(&mut app, 5);
    app.key(Key::Character('s'), Stroke::Down);
    app.key(Key::Character('s'), Stroke::Repeat);
    assert_eq!(game(&app), Game::new(Rules::guideline(), 1));
}
