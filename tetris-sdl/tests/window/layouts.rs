//! The window's keys on keyboard layouts other than the US one.

use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod, Scancode};
use tetris_app::Frontend;
use tetris_core::Action;
use tetris_desktop::Desktop;
use tetris_desktop::options::{GameOptions, PlayOptions, Versus};
use tetris_sdl::{Layout, Shell};

// What the three rows of letter keys type. `_` is a dead key.
const US: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
const FRENCH: &str = "azertyuiop_$qsdfghjklmùwxcvbn,;:!";
const GERMAN: &str = "qwertzuiopü+asdfghjklöäyxcvbnm,.-";
const TURKISH: &str = "qwertyuıopğüasdfghjklşizxcvbnmöç.";
const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбю.";
const HEBREW: &str = "/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.";
const GREEK: &str = ";ςερτυθιοπ[]ασδφγηξκλ_'ζχψωβνμ,./";
const THAI: &str = "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝ";

struct Window {
    shell: Shell,
    keys: Vec<(Scancode, char)>,
    _folder: tempfile::TempDir,
}

impl Window {
    fn open(layout: &str, versus: Versus, settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = format!("play.countdown = 0\n{settings}");
        std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
        let rules = folder.path().join("rules.toml");
        std::fs::write(&rules, "base = 'guideline'\nturns = ['cw', 'ccw', 'half']").unwrap();
        let game = GameOptions { rules: Some(rules), ..GameOptions::default() };
        let options = PlayOptions { game, versus: Some(versus), ..PlayOptions::default() };
        let app = options.open(Frontend::Window, Desktop::store_at(folder.path().into())).unwrap();
        let mut window = Self { shell: Shell::new(app, 0), keys: Vec::new(), _folder: folder };
        window.switch_to(layout);
        window
    }

    fn switch_to(&mut self, layout: &str) {
        let places = US.chars().map(|us| Scancode::from_name(&us.to_string()).unwrap());
        self.keys = places.zip(layout.chars()).filter(|key| key.1 != '_').collect();
        let printed = |scancode| self.keys.iter().find(|key| key.0 == scancode).map(|key| key.1);
        self.shell.set_layout(&Layout::new(printed));
    }

    fn press(&mut self, scancode: Scancode, keycode: Option<Keycode>, keymod: Mod) {
        let (timestamp, window_id, scancode, repeat) = (0, 0, Some(scancode), false);
        self.shell.handle(&Event::KeyDown {
            timestamp,
            window_id,
            keycode,
            scancode,
            keymod,
            repeat,
        });
    }

    /// Presses the key that has this printed on it.
    fn press_printed(&mut self, name: &str, keymod: Mod) {
        let name = name.to_lowercase();
        let &(scancode, printed) = self.keys.iter().find(|key| key.1.to_string() == name).unwrap();
        self.press(scancode, Keycode::from_i32(printed as i32), keymod);
    }

    fn hint(&self, label: &str) -> String {
        self.shell
            .app
            .view()
            .hints
            .into_iter()
            .find(|hint| hint.label == label)
            .unwrap()
            .keys_text()
    }

    fn held(&self, player: usize) -> Vec<Action> {
        let game = &self.shell.app.view().boards[player].game;
        Action::ALL.iter().copied().filter(|&action| game.is_held(action)).collect()
    }

    fn panel(&self) -> Option<String> {
        self.shell.app.view().panel.map(|panel| panel.title)
    }
}

#[test]
fn every_default_key_is_the_one_that_its_hint_names() {
    let hints = [
        ("Turn right", Action::RotateCw),
        ("Turn left", Action::RotateCcw),
        ("Half turn", Action::Rotate180),
        ("Hold", Action::Hold),
    ];
    for layout in [US, FRENCH, GERMAN, RUSSIAN, HEBREW, GREEK] {
        for (label, action) in hints {
            let mut window = Window::open(layout, Versus::Human, "");
            let hint = window.hint(label);
            for (player, name) in hint.split(" | ").enumerate().filter(|named| named.1 != "↑") {
                window.press_printed(name, Mod::NOMOD);
                assert_eq!(window.held(player), [action], "{layout}: {hint}");
            }
            window.press_printed(&window.hint("Quit"), Mod::NOMOD);
            assert_eq!(window.panel().unwrap(), "Quit?", "{layout}");
        }
    }
}

#[test]
fn the_hints_follow_a_change_of_layout() {
    let mut window = Window::open(US, Versus::Human, "");
    for (layout, expected) in [
        (FRENCH, ["W | ↑", "E | :", "C | !"]),
        (GERMAN, ["W | ↑", "E | .", "C | -"]),
        (RUSSIAN, ["Ц | ↑", "У | Ю", "С | ."]),
        (GREEK, ["ς | ↑", "Ε | .", "Ψ | /"]),
        (THAI, ["W | ↑", "E | .", "C | /"]),
        (US, ["W | ↑", "E | .", "C | /"]),
    ] {
        window.switch_to(layout);
        assert_eq!(["Turn right", "Turn left", "Hold"].map(|label| window.hint(label)), expected);
    }
}

#[test]
fn a_missing_character_whose_place_is_taken_gets_another_key() {
    let mut window = Window::open(TURKISH, Versus::Human, "");
    assert_eq!([window.hint("Turn left"), window.hint("Hold")], ["E | .", "C | Ç"]);
    window.press_printed("Ç", Mod::NOMOD);
    assert_eq!(window.held(1), [Action::Hold]);
}

#[test]
fn a_binding_that_names_the_layouts_own_character_keeps_its_key() {
    for (layout, name) in [(FRENCH, "!"), (GERMAN, "ö"), (RUSSIAN, "ж")] {
        let mut window = Window::open(layout, Versus::Bot, &format!("keys.left = '{name}'"));
        window.press_printed(name, Mod::NOMOD);
        assert_eq!(window.held(0), [Action::Left], "{name}");
    }
}

#[test]
fn keypad_keys_are_their_characters() {
    let mut window = Window::open(FRENCH, Versus::Bot, "[keys]\nleft = '4'\nsoft_drop = '+'");
    window.press(Scancode::Kp4, Some(Keycode::KP_4), Mod::NUMMOD);
    window.press(Scancode::KpPlus, Some(Keycode::KP_PLUS), Mod::NOMOD);
    assert_eq!(window.held(0), [Action::Left, Action::SoftDrop]);
}

#[test]
fn alt_and_super_chords_are_not_game_keys_and_ctrl_c_quits_on_any_layout() {
    let mut window = Window::open(RUSSIAN, Versus::Bot, "");
    for (name, keymod) in [("з", Mod::LALTMOD), ("й", Mod::RGUIMOD), ("я", Mod::LGUIMOD)] {
        window.press_printed(name, keymod);
        assert_eq!((window.panel(), window.held(0)), (None, vec![]), "{name}");
    }
    window.press_printed("с", Mod::LCTRLMOD);
    assert!(window.shell.app.is_done());
}
