//! The countdown, the live figures, the results and the progress screen.

use std::time::Duration;

use crate::common::driving::*;
use crate::common::store;
use tetris_app::keys::{Key, Stroke};
use tetris_app::store::Store;
use tetris_app::view::PanelKind;
use tetris_app::{App, Frontend};

const SPRINT: &str = "--preset guideline --mode sprint --lines 4 --seed 1";

fn window(store: &Store, options: &str) -> App {
    started(store, Frontend::Window, options)
}

fn left_edge(app: &App) -> i32 {
    game(app).active().unwrap().cells().left()
}

#[test]
fn only_races_count_down() {
    let (_folder, store) = store();
    for options in ["--mode sprint", "--mode ultra", "--mode dig", "--versus bot"] {
        let mut app = window(&store, options);
        for number in [3, 2, 1] {
            assert_eq!((app.view().countdown, game(&app).tick()), (Some(number), 0), "{options}");
            wait(&mut app, 10);
        }
        wait(&mut app, 1);
        assert!(app.view().countdown.is_none() && game(&app).tick() > 0, "{options}");
    }
    for options in ["--mode endless", "--mode marathon", "--mode zen"] {
        assert_eq!(window(&store, options).view().countdown, None, "{options}");
    }
}

#[test]
fn the_countdown_can_be_shortened_or_turned_off() {
    let (_folder, store) = store();
    let mut app = window(&store, SPRINT);
    for expected in [Some(2), Some(1), None] {
        keys(&mut app, "P O");
        go_to(&mut app, "Countdown");
        keys(&mut app, "Left Esc C");
        assert_eq!(app.view().countdown, expected);
    }
}

#[test]
fn a_paused_race_is_hidden_and_counts_down_again() {
    let (_folder, store) = store();
    for (pause, go_on) in [("P", "C"), ("Q", "N")] {
        let mut app = window(&store, SPRINT);
        count_down(&mut app);
        keys(&mut app, pause);
        assert!(app.view().boards[0].is_hidden);
        keys(&mut app, go_on);
        assert_eq!((app.view().countdown, app.view().boards[0].is_hidden), (Some(3), false));

        let mut app = window(&store, "--mode marathon");
        keys(&mut app, pause);
        assert!(!app.view().boards[0].is_hidden);
    }
}

#[test]
fn nothing_drops_in_a_countdown_and_a_held_shift_is_charged() {
    let (_folder, store) = store();
    let mut app = window(&store, SPRINT);
    let start = game(&app);
    keys(&mut app, "Space X C Down");
    [Key::Space, Key::Left].into_iter().for_each(|key| app.key(key, Stroke::Down));
    wait(&mut app, 29);
    assert_eq!(game(&app), start);
    wait(&mut app, 1);
    // The delay of 167 ms is over, so the wall is a few repeats of 33 ms away.
    wait(&mut app, 1);
    assert_eq!((left_edge(&app), game(&app).pieces()), (0, 0));

    app.key(Key::Left, Stroke::Up);
    app.key(Key::Space, Stroke::Up);
    play_out(&mut app, 2);
    assert_eq!(value(&app, "Rank").unwrap(), "#1");
}

#[test]
fn a_shift_pressed_late_in_the_countdown_is_only_partly_charged() {
    let (_folder, store) = store();
    let mut app = window(&store, SPRINT);
    let start = left_edge(&app);
    wait(&mut app, 29);
    app.key(Key::Left, Stroke::Down);
    wait(&mut app, 1);
    app.advance(Duration::from_millis(66));
    assert_eq!(left_edge(&app), start - 1);
    app.advance(Duration::from_millis(1));
    assert_eq!(left_edge(&app), start - 2);
}

#[test]
fn the_clock_has_tenths_and_the_rates_follow_play() {
    let (_folder, store) = store();
    let mut app = window(&store, "--preset guideline --queue IIIIIIIIIIIIO");
    for shifts in
        ["Left Left Left Left Left", "Left Left Left Left", "Left Left Left", "Left Left", "Left"]
    {
        keys(&mut app, &format!("X {shifts} Space"));
    }
    keys(&mut app, "X Space");
    for shifts in ["Right", "Right Right", "Right Right Right", "Right Right Right Right"] {
        keys(&mut app, &format!("X {shifts} Space"));
    }
    wait(&mut app, 25);
    assert_eq!(figure(&app, "Time").unwrap(), "0:02.5");
    assert_eq!(figure(&app, "PPS").unwrap(), "4.00");
    let attack = game(&app).rules().perfect_attack();
    assert_eq!(figure(&app, "APM").unwrap(), format!("{:.1}", f64::from(attack) * 24.0));
    assert_eq!((figure(&app, "Drought"), app.view().boards[0].piece_counts), (None, None));
}

#[test]
fn nes_shows_the_tetris_rate_the_drought_and_the_counts() {
    let (folder, store) = store();
    let board = folder.path().join("board");
    std::fs::write(&board, "GGGGG.GGGG\n".repeat(4)).unwrap();
    let mut app = window(
        &store,
        &format!("--preset nes --level 19 --queue ITOTT --board {}", board.display()),
    );
    wait(&mut app, 1);
    keys(&mut app, "X");
    while game(&app).pieces() < 4 {
        wait(&mut app, 1);
    }
    assert_eq!(figure(&app, "Tetris rate").unwrap(), "100%");
    assert_eq!(figure(&app, "Drought").unwrap(), "3");
    assert_eq!(app.view().boards[0].piece_counts, Some([1, 0, 0, 1, 0, 2, 0]));
    assert_eq!((figure(&app, "Finesse"), figure(&app, "APM")), (None, None));
}

#[test]
fn finesse_counts_the_presses_too_many() {
    let (_folder, store) = store();
    let mut app = window(&store, "--preset guideline --mode zen --queue TOTOTT");
    let faults = |app: &App| figure(app, "Finesse").unwrap();
    keys(&mut app, "Left Right Space");
    assert_eq!(faults(&app), "2");
    app.key(Key::Left, Stroke::Down);
    wait(&mut app, 5);
    app.key(Key::Left, Stroke::Up);
    keys(&mut app, "Space");
    assert_eq!(faults(&app), "2");
    keys(&mut app, "X X X Space");
    assert_eq!(faults(&app), "4");
    keys(&mut app, "Right Right Right Right Space");
    assert_eq!(faults(&app), "7");
    keys(&mut app, "U");
    assert_eq!(faults(&app), "4");

    app.shut_down();
    let mut app = at_title(&store);
    keys(&mut app, "C C");
    finish(&mut app);
    assert_eq!(value(&app, "Finesse faults").unwrap(), "4");
}

#[test]
fn without_key_releases_taps_up_to_a_wall_are_one_press() {
    let (_folder, store) = store();
    let mut app = started(&store, Frontend::Terminal, "--preset guideline --queue OOO");
    let mut tap = |key, times| (0..times).for_each(|_| app.key(key, Stroke::Tap));
    [(Key::Left, 9), (Key::Space, 1), (Key::Right, 3), (Key::Space, 1)]
        .into_iter()
        .for_each(|(key, times)| tap(key, times));
    // Three taps to the right could have been a held shift and a tap back.
    assert_eq!(figure(&app, "Finesse").unwrap(), "1");
}

#[test]
fn a_won_race_leads_with_its_time_and_enter_plays_again() {
    let (_folder, store) = store();
    let mut app = window(&store, SPRINT);
    assert_eq!(figure(&app, "Best"), None);
    play_out(&mut app, 3);
    let first = app.view().panel.unwrap();
    assert_eq!((first.kind, first.badge.as_deref()), (PanelKind::Results, Some("New best")));
    assert_eq!(first.title, tetris_app::text::clock_time(game(&app).elapsed()));

    keys(&mut app, "Enter");
    assert_eq!((app.view().countdown, game(&app).pieces()), (Some(3), 0));
    assert_eq!(figure(&app, "Best").unwrap(), first.title);
    play_out(&mut app, 4);
    assert_eq!(
        (app.view().panel.unwrap().badge, value(&app, "Rank").unwrap()),
        (None, "#2".into())
    );
}

#[test]
fn the_pace_is_the_time_behind_the_best() {
    let (_folder, store) = store();
    let mut app = window(&store, SPRINT);
    play_out(&mut app, 3);
    let pieces = game(&app).pieces() as f64;
    for (tenths, expected) in [(5, pieces * 0.2), (2, pieces * -0.1)] {
        keys(&mut app, "Enter");
        assert_eq!(figure(&app, "Pace").unwrap(), "+0.0 s");
        play_out(&mut app, tenths);
        assert_eq!(figure(&app, "Pace").unwrap(), format!("{expected:+.1} s"));
    }
    // With no clear, the gap grows from the moment of the best's first.
    keys(&mut app, "Enter");
    wait(&mut app, 130);
    assert!(figure(&app, "Pace").unwrap()[..4].parse::<f64>().unwrap() > 7.0);
}

#[test]
fn the_pace_of_an_ultra_is_the_points_ahead_of_the_best() {
    let (_folder, store) = store();
    let mut app = window(&store, "--preset guideline --mode ultra --seed 1");
    finish(&mut app);
    let best = game(&app).score();
    keys(&mut app, "Enter");
    count_down(&mut app);
    assert_eq!(figure(&app, "Pace").unwrap(), format!("-{best}"));
}

#[test]
fn a_lost_game_says_game_over_and_leads_with_its_grade() {
    let (_folder, store) = store();
    let mut app = window(&store, "--preset arcade --level 500");
    while app.is_running() {
        wait(&mut app, 1);
    }
    assert!(panel(&app).starts_with("Game over / Grade 9 /"));
    assert_eq!(app.view().panel.unwrap().kind, PanelKind::Lost);
}

#[test]
fn a_name_is_asked_for_once_and_can_be_changed() {
    let (_folder, store) = store();
    let names = || {
        store.scores().unwrap().entries().map(|(_, entry)| entry.name.clone()).collect::<Vec<_>>()
    };
    let mut app = window(&store, SPRINT);
    play_out(&mut app, 2);
    app.text("Ann");
    keys(&mut app, "Enter");
    assert_eq!(value(&app, "Name").unwrap(), "Ann");
    keys(&mut app, "Enter");
    play_out(&mut app, 3);
    assert_eq!((app.wants_text(), names()), (false, vec!["Ann".into(), "Ann".into()]));
    keys(&mut app, "N");
    app.text("Bo");
    keys(&mut app, "Enter");
    assert_eq!((app.is_running(), names()), (false, vec!["Ann".into(), "Bo".into()]));
}

#[test]
fn progress_has_each_best_and_a_chart_that_outlives_the_replays() {
    let (folder, store) = store();
    let mut app = window(&store, SPRINT);
    // More games than the leaderboard holds, of which the fourth is fastest.
    for tenths in [5, 4, 3, 2, 6, 7, 8, 9, 10, 11, 12, 13] {
        play_out(&mut app, tenths);
        keys(&mut app, "Enter");
    }
    let best = figure(&app, "Best").unwrap();
    // A race that is lost is no result.
    finish(&mut app);
    finish(&mut window(&store, "--preset guideline --seed 1"));
    std::fs::remove_dir_all(folder.path().join("replays")).unwrap();

    let mut app = at_title(&store);
    go_to(&mut app, "Progress");
    keys(&mut app, "Enter");
    assert_eq!(app.view().panel.unwrap().rows[1][0], "guideline endless");
    keys(&mut app, "Down");
    let panel = app.view().panel.unwrap();
    assert_eq!((&panel.rows[2][1], &*panel.rows[2][3]), (&best, "12"));
    let chart = panel.chart.unwrap();
    assert_eq!((chart.heights.len(), chart.best, chart.heights[11]), (12, 3, 1.0));
    assert!(chart.heights[3] > 0.0 && chart.heights[3] < chart.heights[2]);
}

#[test]
fn a_damaged_history_is_reported_and_left_alone() {
    let (folder, store) = store();
    let history = folder.path().join("history.json");
    std::fs::write(&history, "{").unwrap();
    let mut app = window(&store, SPRINT);
    play_out(&mut app, 2);
    let mut app = at_title(&store);
    go_to(&mut app, "Progress");
    keys(&mut app, "Enter");
    assert!(notice(&app).contains("history.json: it is damaged"));
    assert_eq!(store.history().len(), 1);
    assert_eq!(store.scores().unwrap().entries().count(), 1);
    assert_eq!(std::fs::read_to_string(history).unwrap(), "{");
}

fn hold_down(app: &mut App, key: Key, tenths: u32) {
    app.key(key, Stroke::Down);
    wait(app, tenths);
    app.key(key, Stroke::Up);
}

#[test]
fn a_shift_held_across_a_pause_is_one_press_in_play_and_in_the_replay() {
    for (mode, pause) in [("zen", "P C"), ("zen", "P C P C"), ("zen", "Q N"), ("sprint", "P C")] {
        let (_folder, store) = store();
        let mut app = window(&store, &format!("--preset guideline --mode {mode} --queue OOO"));
        count_down(&mut app);
        keys(&mut app, "Space");
        app.key(Key::Left, Stroke::Down);
        wait(&mut app, 1);
        keys(&mut app, pause);
        count_down(&mut app);
        hold_down(&mut app, Key::Left, 5);
        keys(&mut app, "Space");
        assert_eq!(
            (game(&app).board().row(0), &*figure(&app, "Finesse").unwrap()),
            (0b110011, "0")
        );

        // This time the key really comes up.
        hold_down(&mut app, Key::Right, 1);
        keys(&mut app, pause);
        count_down(&mut app);
        hold_down(&mut app, Key::Right, 5);
        keys(&mut app, "Space");
        assert_eq!(value(&app, "Finesse faults").unwrap(), "1", "{mode}, {pause}");
        assert_eq!(value(&app, "Keys a piece").unwrap(), "2.00");
        wait(&mut app, 5);
        keys(&mut app, "V End");
        assert_eq!(figure(&app, "Finesse").unwrap(), "1");
    }
}

#[test]
fn presses_before_a_hold_are_faults_unless_the_shift_stays_down() {
    let (_folder, store) = store();
    let mut app = window(&store, "--preset guideline --mode zen --queue OOOOOO");
    let faults = |app: &App| figure(app, "Finesse").unwrap();
    keys(&mut app, "Left X C Space");
    assert_eq!(faults(&app), "2");
    app.key(Key::Left, Stroke::Down);
    keys(&mut app, "C");
    hold_down(&mut app, Key::Left, 5);
    keys(&mut app, "Space");
    assert_eq!((game(&app).board().row(0), &*faults(&app)), (0b110011, "2"));
    // The second hold is refused, so the shift before it still serves.
    keys(&mut app, "C Right C Space");
    assert_eq!(faults(&app), "2");
    keys(&mut app, "U U U Space");
    assert_eq!(faults(&app), "0");
}

#[test]
fn arcade_shows_its_first_piece_as_next_during_the_countdown() {
    for queue in ["", "--queue TIO"] {
        let (_folder, store) = store();
        let mut app = window(&store, &format!("--preset arcade --mode sprint --seed 3 {queue}"));
        let previews = app.view().boards[0].previews();
        assert_eq!((app.view().countdown, game(&app).tick()), (Some(3), 0));
        count_down(&mut app);
        wait(&mut app, 1);
        assert!(
            previews.iter().map(|next| next.piece()).eq([game(&app).active().unwrap().piece()])
        );
        assert!(game(&app).next_pieces().eq(app.view().boards[0].previews()));
    }
}

#[test]
fn splits_give_the_time_at_every_ten_lines_and_the_gap_to_the_best() {
    let (_folder, store) = store();
    let options = "--preset guideline --mode sprint --lines 12 --seed 1";
    let mut first = window(&store, options);
    play_out(&mut first, 1);
    // The same pieces go to the same places, at a tenth of a second each and then at two.
    let tenths = game(&first).pieces();
    assert_eq!(value(&first, "12 lines"), Some(format!("0:0{}.{}", tenths / 10, tenths % 10)));
    let at_ten = value(&first, "10 lines").unwrap();

    let mut second = window(&store, options);
    count_down(&mut second);
    while game(&second).lines() < 10 {
        assert_eq!(figure(&second, "Split"), None);
        wait(&mut second, 2);
        play_a_piece(&mut second);
    }
    assert_eq!(figure(&second, "Split"), Some(format!("10: +{}", &at_ten[3..])));
    play_out(&mut second, 2);
    let split = value(&second, "10 lines").unwrap();
    assert!(split.ends_with(&format!(" +{}", &at_ten[3..])), "{split}");
}
