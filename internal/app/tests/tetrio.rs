//! Watching TETR.IO's files, and handling that feels like the site's.

use std::fs;

use tetris_app::settings::Settings;
use tetris_app::{App, Frontend, Start};
use tetris_core::{Handling, Rules};

use crate::common::driving::{at_title, game, go_to, keys, panel, started, top_out, value, wait};
use crate::common::{fixture, store};

fn boards(app: &App) -> Vec<(String, u64)> {
    app.view().boards.iter().map(|board| (board.caption.clone(), board.game.pieces())).collect()
}

#[test]
fn a_match_shows_its_rounds_and_both_boards_and_either_can_be_played_on_unranked() {
    let (_folder, store) = store();
    let mut app =
        App::new(Frontend::Window, store, Start::Replay(fixture("tetrio.ttrm")), None).unwrap();
    assert_eq!(
        panel(&app),
        "TETR.IO match / ann 1, bob 1 / Round Winner Attack Time 1 ann 5 - 0 0:02.00 2 bob 0 - 5 0:02.00"
    );
    keys(&mut app, "Down Enter");
    wait(&mut app, 11);
    assert_eq!(boards(&app), [("ann".into(), 1), ("bob".into(), 2)]);
    keys(&mut app, "Tab");
    assert_eq!(boards(&app), [("bob".into(), 2), ("ann".into(), 1)]);
    assert_eq!(app.view().footnote.unwrap(), "Round 2, piece 2 of 3");

    keys(&mut app, "Enter c");
    assert_eq!(*game(&app).rules(), Rules::league());
    top_out(&mut app);
    assert!(panel(&app).contains("Rank unranked"));
}

#[test]
fn a_dropped_game_that_differs_says_so_and_its_names_stay_text() {
    let (folder, store) = store();
    let text = fs::read_to_string(fixture("tetrio.ttrm")).unwrap();
    let path = folder.path().join("download");
    fs::write(
        &path,
        text.replace("\"ann\"", r#""\u001b""#).replacen("\"lines\": 4", "\"lines\": 5", 1),
    )
    .unwrap();
    let mut app = at_title(&store);
    app.open_file(&path);
    assert!(panel(&app).contains(r"1, differs \u{1b} 5 - 0"), "{}", panel(&app));
    keys(&mut app, "Enter");
    assert_eq!(boards(&app)[0].0, r"differs: \u{1b}");
    assert_eq!(
        app.view().footnote.unwrap(),
        r"The game of \u{1b} differs in lines: 4, but the file has 5"
    );
}

#[test]
fn league_has_the_sites_feel_unless_the_settings_are_older_or_say_otherwise() {
    let under = |text, rules| Settings::parse(text).unwrap().handling_under(&rules);
    let site = Handling::new().with_soft_drop_floor(3).with_kept_charge(true);
    assert_eq!(
        [under("", Rules::league()), under("", Rules::guideline())],
        [site, Handling::new()]
    );
    assert_eq!(under("version = 2", Rules::league()), Handling::new());
    let own = "[handling]\ndas = 90\ndcd = 5\n[league]\nDCD = 17";
    assert_eq!(under(own, Rules::league()), site.with_repeat_delay(90).with_cut_delay(17));
    assert_eq!(
        under(own, Rules::guideline()),
        Handling::new().with_repeat_delay(90).with_cut_delay(5)
    );
    assert!(
        Settings::parse("[league]\ndas = 90").unwrap_err().message().contains("under `[handling]`")
    );

    let (_folder, store) = store();
    let mut app = started(&store, Frontend::Window, "--preset league --mode zen");
    assert_eq!(game(&app).handling(), site);
    keys(&mut app, "p o");
    go_to(&mut app, "Cut delay (DCD), league");
    keys(&mut app, ".");
    assert!(value(&app, "Cut delay (DCD), league").unwrap().contains("10 ms"));
    keys(&mut app, "Esc c");
    assert_eq!(game(&app).handling(), site.with_cut_delay(10));
}
