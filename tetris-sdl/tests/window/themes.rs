//! The built-in themes, a player's own, and the effects in each.

use std::time::Duration;

use sdl2::rect::Rect;
use tetris_app::paint::{Colour, Effects, Mouse, MouseEvent, Picture};
use tetris_app::view::{Pointer, View};
use tetris_app::{App, Frontend};
use tetris_core::rules::Preset;
use tetris_core::{Event, EventKind, Piece, Player, Rules, Setup, Spin};
use tetris_desktop::Desktop;
use tetris_desktop::options::PlayOptions;

use crate::harness::{Window, guideline};
use crate::screen::{EDGE, Screen, take_turn};

pub const NAMES: [&str; 6] = ["dusk", "paper", "neon", "console", "handheld", "jewel"];

/// The app with a file `Ice.toml`, and all that it complains of.
fn with_file(text: &str, chosen: &str) -> (App, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("themes")).unwrap();
    std::fs::write(folder.path().join("themes/Ice.toml"), text).unwrap();
    let settings = format!("[window]\ntheme = '{chosen}'");
    std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
    let store = Desktop::store_at(folder.path().into());
    let mut app = PlayOptions::default().open(Frontend::Window, store).unwrap();
    app.advance(Duration::from_millis(1));
    let notice = app.view().notice.map_or(String::new(), |notice| notice.text);
    (app, notice)
}

#[test]
fn a_players_file_changes_only_what_it_gives_however_it_was_saved() {
    let clean = "base = 'console'\ntiles.t = '#ff8800'";
    for text in [clean, "\u{feff}Base = \"Console\"\r\n[Tiles]\r\nT = 'F80'\r\n"] {
        let (app, notice) = with_file(text, "ice");
        let [own, base] = [("ice", None), ("auto", Some(Preset::Nes))]
            .map(|(name, preset)| app.themes().choose(name, preset));
        let [t, i] = [Piece::T, Piece::I].map(Into::into);
        assert_eq!(notice, "");
        assert_eq!(own.tile_colour(t, 4, false), Colour { r: 255, g: 136, b: 0, a: 255 });
        assert_eq!(own.tile_colour(i, 4, false), base.tile_colour(i, 14, false));
        assert_ne!(own.tile_colour(i, 4, false), own.tile_colour(i, 5, false));
    }
}

#[test]
fn a_mistake_is_told_with_its_line_and_the_presets_theme_is_used() {
    for (text, chosen, words) in [
        ("\nbase = 'noen'", "ice", "`neon`"),
        ("[well]\ncolor = 'red'", "ice", "expected a colour"),
        ("[tiles]\nlevels = [[]]", "ice", "1 to 7"),
        ("[tiles]\nstile = 'gem'", "ice", "`style`"),
        ("", "papre", "`paper`"),
    ] {
        let (app, notice) = with_file(text, chosen);
        assert!(notice.contains(words) && notice.contains("line 2"), "{notice}");
        assert_eq!(app.themes().choose(chosen, None), app.themes().choose("dusk", None));
    }
}

/// The events of a T-spin double, and of a single that makes a combo, a perfect clear and a new level.
fn showy_events() -> Vec<Event> {
    let rules = Rules::guideline().to_builder().lines_per_level(3).build().unwrap();
    let stack = "GGGG....GG\nGGG...GGGG\nGGGG.GGGGG".parse().unwrap();
    let setup = Setup::new(rules, 1).stack(stack).first_pieces(&[Piece::T, Piece::I]);
    let (mut game, mut events) = (setup.start().unwrap(), Vec::new());
    for _ in 0..2 {
        game.wait_for_piece(|_| {});
        let position = game.position();
        let placements = position.placements(game.rules());
        let best = placements.iter().max_by_key(|&placement| {
            let mut trial = game.clone();
            trial.play(placement, |_| {}).unwrap();
            trial.score()
        });
        game.play(best.unwrap(), |event| events.push(event)).unwrap();
    }
    let has = |wanted: fn(EventKind) -> bool| events.iter().any(|event| wanted(event.kind()));
    assert!(has(|it| matches!(it, EventKind::Locked { lock, .. } if lock.spin() == Spin::Full)));
    assert!(has(
        |it| matches!(it, EventKind::Locked { lock, .. } if lock.perfect_clear() && lock.combo() > 0)
    ));
    assert!(has(|it| matches!(it, EventKind::LevelReached { .. })));
    events
}

#[test]
fn in_every_theme_no_effect_hides_or_moves_a_cell() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("board.txt");
    std::fs::write(&board, "IJLOSTZGG.\n".repeat(15)).unwrap();
    let (mut options, size) = (guideline(None, None), (480, 300));
    let well = Window::open(&options, "").frame(size);
    let well = well.bounds(EDGE, well.area).unwrap();
    let (cell, floor) = (well.w / 10, well.bottom() - 1);
    let rows = |from: i32, to: i32| {
        Rect::new(well.x + 1, floor - to * cell, 9 * cell as u32, ((to - from) * cell) as u32)
    };
    options.game.board = Some(board);
    let events = showy_events();
    for name in NAMES {
        let window = Window::open(&options, &format!("window.theme = '{name}'"));
        Screen::with(size, |screen| {
            let mut draw = |effects: &Effects| {
                screen.draw(Picture::of(&window.shell.app, effects, &Mouse::default()))
            };
            let (mut effects, still) = (Effects::default(), draw(&Effects::default()));
            events.iter().for_each(|&event| effects.start(Player::One, event));
            for step in [20, 130, 150, 200, 400] {
                effects.advance(Duration::from_millis(step));
                let animated = draw(&effects);
                assert!(animated.pixels != still.pixels);
                assert_eq!(animated.changes(&still, rows(1, 15)), None, "{name}");
                // The row that was cleared last flashes, but faintly.
                assert!(animated.greatest_change(&still, rows(0, 1)) <= 90, "{name}");
            }
        });
    }
}

#[test]
fn a_click_on_a_replays_bar_seeks_to_where_the_button_comes_up() {
    let (_turn, size) = (take_turn(), (400, 300));
    let frame = Screen::with(size, |it| it.show(View { progress: Some(0.5), ..View::default() }));
    let (bar, mut mouse) = (frame.place_of(Pointer::Seek(0)).unwrap(), Mouse::default());
    for (x, thousandths) in [(bar.x, 0), (bar.right() - 1, 1000)] {
        mouse.set_targets(frame.targets.clone(), size);
        mouse.handle(MouseEvent::LeftDown(bar.center().into(), 0));
        assert_eq!(mouse.handle(MouseEvent::LeftUp((x, bar.y))), [Pointer::Seek(thousandths)]);
    }
}
