//! Gamepads give the move that was meant.

use std::fs;
use std::time::Duration;

use tetris_app::keys::PadButton::{self, *};
use tetris_app::pad::PadEvent::{self, StickX, StickY, Trigger};
use tetris_app::settings::Settings;
use tetris_app::{App, Frontend};
use tetris_core::Action;

use crate::common::driving::{finish, game, go_to, hints, keys, panel, started, value};

const ZEN: &str = "--preset guideline --mode zen --queue OOOOOOOO";

struct Player {
    app: App,
    folder: tempfile::TempDir,
}

impl Player {
    fn new(options: &str, settings: &str) -> Self {
        let (folder, store) = crate::common::store();
        fs::write(folder.path().join("settings.toml"), settings).unwrap();
        let mut app = started(&store, Frontend::Window, options);
        app.pad(0, PadEvent::Connected);
        Self { app, folder }
    }

    fn in_settings(row: &str) -> Self {
        let mut player = Self::new("", "");
        go_to(&mut player.app, "Settings");
        player.tap(&[A]);
        go_to(&mut player.app, row);
        player
    }

    /// Gives an event, and then lets some milliseconds pass.
    fn give(&mut self, event: PadEvent, millis: u64) -> &mut Self {
        self.app.pad(0, event);
        (0..millis).for_each(|_| _ = self.app.advance(Duration::from_millis(1)));
        self
    }

    fn down(&mut self, button: PadButton, millis: u64) -> &mut Self {
        self.give(PadEvent::Down(button), millis)
    }

    fn up(&mut self, button: PadButton, millis: u64) -> &mut Self {
        self.give(PadEvent::Up(button), millis)
    }

    fn tap(&mut self, buttons: &[PadButton]) {
        buttons.iter().for_each(|&button| _ = self.down(button, 50).up(button, 50));
    }

    fn pieces(&self) -> u64 {
        game(&self.app).pieces()
    }

    fn holds(&self, action: Action) -> bool {
        game(&self.app).is_held(action)
    }

    fn row(&self) -> usize {
        self.app.view().panel.unwrap().selected.unwrap()
    }

    fn file(&self) -> String {
        fs::read_to_string(self.folder.path().join("settings.toml")).unwrap()
    }
}

#[test]
fn the_stick_and_the_d_pad_are_as_two_keys() {
    let mut player = Player::new(ZEN, "");
    player.give(StickX(-1.0), 50).tap(&[Left]);
    assert!(player.holds(Action::Left));
    player.down(Left, 50).give(StickX(0.0), 50);
    assert!(player.holds(Action::Left));
    assert!(!player.up(Left, 0).holds(Action::Left));
}

#[test]
fn a_hard_drop_that_bounces_drops_one_piece() {
    for (first, gap, second) in [(2, 2, 80), (80, 5, 5), (10, 10, 80), (60, 30, 300), (0, 0, 0)] {
        let mut player = Player::new(ZEN, "");
        player.down(Up, first).up(Up, gap).down(Up, second).up(Up, 100);
        assert_eq!(player.pieces(), 1, "{first} {gap} {second}");
        player.tap(&[Up, Up]);
        assert_eq!(player.pieces(), 3, "ten a second are meant");
    }
}

#[test]
fn other_buttons_that_bounce_act_once_and_stay_held() {
    for button in [Left, A] {
        let [mut clean, mut worn] =
            [(); 2].map(|()| Player::new("--preset guideline --seed 1 --queue T", ""));
        clean.down(button, 60).up(button, 50);
        worn.down(button, 3).up(button, 3).down(button, 54);
        assert_eq!(worn.holds(Action::Left), button == Left);
        worn.up(button, 3).down(button, 3).up(button, 44);
        assert_eq!(game(&worn.app).checksum(), game(&clean.app).checksum());
    }
}

#[test]
fn up_that_is_brushed_drops_nothing_but_a_thumb_that_rolls_on_to_it_does() {
    for side in [Left, Right] {
        let mut player = Player::new(ZEN, "");
        player.down(side, 100).down(Up, 200).up(Up, 50);
        player.down(Up, 50).up(side, 20).up(Up, 100);
        assert_eq!(player.pieces(), 0);
        player.down(side, 100).down(Up, 30).up(side, 60).up(Up, 100);
        assert_eq!(player.pieces(), 1);
        player.down(side, 100).tap(&[Down]);
        player.up(side, 0).tap(&[Up]);
        assert_eq!(player.pieces(), 2);
    }
}

#[test]
fn up_that_comes_just_before_left_or_right_drops_nothing() {
    for (side, lead) in [(Left, 0), (Left, 29), (Right, 17)] {
        let mut player = Player::new(ZEN, "");
        assert!(player.down(Up, lead).down(side, 60).up(Up, 60).holds(if side == Left {
            Action::Left
        } else {
            Action::Right
        }));
        player.up(side, 100).down(Up, 8).up(Up, 8).tap(&[side]);
        assert_eq!(player.pieces(), 0, "{lead}");
        assert_eq!(player.down(Up, 30).pieces(), 1);
    }
}

#[test]
fn a_hard_drop_comes_before_the_next_button_and_waits_only_on_the_d_pad() {
    let [mut quick, mut slow] =
        [(); 2].map(|()| Player::new("--preset guideline --mode zen --queue TTT", ""));
    for (player, gap) in [(&mut quick, 5), (&mut slow, 50)] {
        player.tap(&[A]);
        assert_eq!(player.down(Up, gap).down(A, 0).pieces(), 1);
    }
    assert_eq!(game(&quick.app).board(), game(&slow.app).board());
    assert_eq!(Player::new(ZEN, "pad.hard_drop = 'RS'").down(RightStick, 0).pieces(), 1);
}

#[test]
fn a_name_is_changed_by_the_pad_alone() {
    let mut player = Player::new("--preset guideline", "name = 'Al'");
    finish(&mut player.app);
    player.tap(&[RightShoulder, Left, Right, Down, Down, Down, Up, Right, Up, A]);
    assert_eq!(value(&player.app, "Name").unwrap(), "AC9");
}

#[test]
fn the_stick_never_hard_drops_and_a_slight_lean_does_not_soft_drop() {
    let mut player = Player::new(ZEN, "pad.dead_zone = 20");
    assert_eq!(player.give(StickY(-1.0), 500).give(StickY(0.0), 50).pieces(), 0);
    player.give(StickX(-0.9), 50).give(StickY(0.4), 50);
    assert!(player.holds(Action::Left) && !player.holds(Action::SoftDrop));
    player.give(StickY(0.7), 50).give(StickX(-0.7), 50);
    assert!(player.holds(Action::Left) && player.holds(Action::SoftDrop));
}

#[test]
fn the_dead_zone_is_the_limit_and_a_stick_that_rests_on_it_stays_pressed() {
    let mut player = Player::new(ZEN, "pad.dead_zone = 30");
    for (lean, is_held) in [(0.29, false), (0.31, true), (0.28, true), (0.1, false)] {
        assert_eq!(player.give(StickX(lean), 20).holds(Action::Right), is_held, "{lean}");
    }
}

#[test]
fn the_stick_and_a_held_d_pad_move_and_repeat_in_a_menu() {
    let (pressed, released) = (PadEvent::Down(Down), PadEvent::Up(Down));
    for (press, release) in [(StickY(1.0), StickY(0.0)), (pressed, released)] {
        let mut player = Player::in_settings("Move left");
        let first = player.row();
        assert_eq!(player.give(press, 349).row(), first + 1);
        assert!(player.app.advance(Duration::from_millis(1)), "the repeat is drawn");
        assert!(!player.app.advance(Duration::from_millis(79)));
        assert_eq!(player.give(press, 81).give(release, 500).row(), first + 4);
        assert_eq!(player.give(StickY(-1.0), 50).row(), first + 3);
    }
}

#[test]
fn a_repeat_ends_with_the_focus_and_a_stall_or_a_brush_changes_nothing() {
    let mut player = Player::in_settings("Repeat delay (DAS)");
    player.down(Down, 0).app.advance(Duration::from_millis(400));
    player.tap(&[Right]);
    player.app.lose_keys();
    assert_eq!((player.down(Down, 900).row(), player.file()), (2, String::new()));
}

#[test]
fn hints_name_keys_once_the_last_pad_is_gone() {
    let mut player = Player::new(ZEN, "");
    player.tap(&[Start]);
    let for_pad = hints(&player.app);
    player.app.pad(1, PadEvent::Connected);
    player.app.pad(1, PadEvent::Disconnected);
    assert_eq!(hints(&player.app), for_pad);
    player.give(PadEvent::Disconnected, 0);
    let unplugged = hints(&player.app);
    keys(&mut player.app, "F9");
    assert!(unplugged != for_pad && unplugged == hints(&player.app), "{unplugged:?}");
}

#[test]
fn buttons_are_rebound_by_the_pad_alone_and_the_menus_keep_theirs() {
    let mut player = Player::in_settings("Pad: hard drop");
    player.tap(&[A]);
    keys(&mut player.app, "j");
    player.give(StickX(1.0), 50).give(StickX(0.0), 50);
    assert_eq!(value(&player.app, "Pad: hard drop").unwrap(), "‹ press a button ›, new button…");
    player.tap(&[Start, A]);
    player.give(Trigger(RightTrigger, 1.0), 50).give(Trigger(RightTrigger, 0.0), 50);
    assert_eq!(player.file(), "[pad]\nhard_drop = [\"RT\"]\n");
    player.tap(&[A, B]);
    assert!(panel(&player.app).starts_with("Swap the buttons?"));
    player.tap(&[A, Down, X]);
    let file = "[pad]\nhard_drop = [\"B\"]\nrotate_ccw = [\"RT\"]\nrotate_cw = []\n";
    assert_eq!(player.file(), file);
    // A direction that is being bound does not go on to move the cursor.
    let row = player.row();
    player.tap(&[A]);
    assert_eq!(player.down(Up, 900).up(Up, 50).row(), row);
    player.tap(&[B, A]);
    assert!(panel(&player.app).starts_with("Settings"));
}

#[test]
fn rebound_buttons_play_and_are_hinted() {
    let mut player = Player::new(ZEN, "[pad]\nhard_drop = 'rt'\nundo = ['LS']");
    player.tap(&[Up]);
    assert_eq!(player.give(Trigger(RightTrigger, 0.4), 50).pieces(), 0);
    assert_eq!(player.give(Trigger(RightTrigger, 0.6), 50).pieces(), 1);
    assert!(hints(&player.app).contains(&"RT Hard drop".into()));
    player.tap(&[Y]);
    assert_eq!(player.pieces(), 1);
    player.tap(&[LeftStick]);
    assert_eq!(player.pieces(), 0);
}

#[test]
fn mistakes_in_the_pad_table_are_named() {
    for (line, cause) in [
        ("hold = ['Start']", "Start is kept for pause"),
        ("hold = ['Space']", "unknown button `Space`"),
        ("hold = ['A']", "A is already the button for `pad.rotate_cw`"),
        ("dead_zone = 0", "from 10 to 90"),
        ("dead_zon = 20", "did you mean `dead_zone`"),
    ] {
        let error = Settings::parse(&format!("[pad]\n{line}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
