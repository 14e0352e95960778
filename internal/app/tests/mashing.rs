//! Random keys, signals and time never lose a game.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use crate::common::driving::{at_title, hints, keys, notice, panel, playing, top_out, wait};
use crate::common::{files, store};
use proptest::prelude::*;
use proptest::sample::select;
use tetris_app::App;
use tetris_app::keys::{Key, Stroke};
use tetris_app::store::{replays, saves};
use tetris_core::Game;
use tetris_desktop::Desktop;

/// Every key that means something, but those that delete a file when the player asks.
const KEYS: &[&str] = &[
    "Left", "Right", "Up", "Down", "Space", "Enter", "Esc", "Home", "End", "z", "c", "p", "s", "q",
    "y", "n", "v", "l", "t", "o", "u", "Tab",
];
/// Runs of keys that chance alone would seldom find.
const HABITS: &[&str] = &[
    "Space Space",
    "Space s",
    "p l Enter c",
    "p l Down Enter c Space",
    "p t c c",
    "p v c",
    "c c s",
];

#[derive(Clone, Debug)]
enum Step {
    Keys(&'static str),
    Stroke(&'static str, Stroke),
    Wait {
        tenths: u32,
    },
    Stall,
    LoseFocus,
    TopOut,
    /// A signal that lets the program save.
    HangUp,
    Kill,
}

fn step() -> impl Strategy<Value = Step> {
    let strokes = select(vec![Stroke::Down, Stroke::Up, Stroke::Repeat, Stroke::Tap]);
    prop_oneof![
        8 => select(KEYS).prop_map(Step::Keys),
        8 => select(HABITS).prop_map(Step::Keys),
        2 => (select(KEYS), strokes).prop_map(|(key, stroke)| Step::Stroke(key, stroke)),
        4 => select(vec![1, 6, 105]).prop_map(|tenths| Step::Wait { tenths }),
        2 => Just(Step::TopOut),
        3 => select(vec![Step::Stall, Step::LoseFocus, Step::HangUp, Step::Kill]),
    ]
}

/// What the player has seen, and so expects to find. Each game is known by its seed.
#[derive(Default)]
struct Player {
    /// The checksum of each game whose results were shown.
    finished: HashSet<u64>,
    finished_seeds: HashSet<u64>,
    /// The seed of each game that was loaded.
    loaded: HashSet<u64>,
}

impl Player {
    fn press(&mut self, app: &mut App, key: Key, stroke: Stroke) {
        let was_choosing =
            ["Tetris", "Saved games"].iter().any(|title| panel(app).starts_with(title));
        app.key(key, stroke);
        if was_choosing && key != Key::Esc && panel(app).starts_with("Paused") {
            self.loaded.extend(shown(app).map(|game| game.seed()));
        }
        self.look(app);
    }

    fn look(&mut self, app: &App) {
        if panel(app).starts_with("Game over") {
            self.finished.extend(shown(app).map(|game| game.checksum()));
            self.finished_seeds.extend(shown(app).map(|game| game.seed()));
        }
        assert!(app.view().notice.is_none_or(|notice| !notice.is_error), "{}", notice(app));
    }

    /// Every file opens, and none that the player expects is missing.
    fn check_files(&self, folder: &Path) {
        let saved: HashSet<_> = saved_games(folder).iter().map(Game::seed).collect();
        let replays = files(&folder.join("replays"));
        let ends: HashSet<_> = replays
            .iter()
            .map(|path| replays::read_verified(&Desktop, path).unwrap().1.checksum())
            .collect();
        assert!(self.finished.is_subset(&ends), "a finished game's replay is lost");
        let is_kept = |seed| saved.contains(seed) || self.finished_seeds.contains(seed);
        assert!(self.loaded.iter().all(is_kept), "a loaded game's save is lost");
    }
}

fn shown(app: &App) -> Option<Game> {
    app.view().boards.first().map(|board| board.game.clone())
}

fn saved_games(folder: &Path) -> Vec<Game> {
    files(&folder.join("saves"))
        .iter()
        .map(|path| saves::read(&Desktop, path).unwrap().game().clone())
        .collect()
}

/// Whether a game with a hard drop is in play.
fn can_drop(app: &App) -> bool {
    hints(app).contains(&"Space Hard drop".into())
}

fn mash(steps: &[Step]) {
    let (folder, store) = store();
    let mut sittings = 0;
    let mut open = || {
        sittings += 1;
        let (mut app, mut seeds) = (at_title(&store), sittings * 1000..);
        app.set_seeds(move || seeds.next().unwrap());
        app
    };
    let (mut app, mut player) = (open(), Player::default());
    keys(&mut app, "Enter");
    for step in steps {
        match *step {
            Step::Keys(names) => {
                for key in names.split(' ').map(|name| name.parse().unwrap()) {
                    player.press(&mut app, key, Stroke::Down);
                    player.press(&mut app, key, Stroke::Up);
                }
            }
            Step::Stroke(name, stroke) => player.press(&mut app, name.parse().unwrap(), stroke),
            Step::Wait { tenths } => wait(&mut app, tenths),
            Step::Stall => _ = app.advance(Duration::from_secs(30)),
            Step::LoseFocus => app.lose_keys(),
            Step::TopOut if can_drop(&app) => top_out(&mut app),
            Step::TopOut | Step::HangUp | Step::Kill => {}
        }
        player.look(&app);
        if app.is_done() || matches!(step, Step::HangUp | Step::Kill) {
            if !matches!(step, Step::Kill) {
                assert_eq!(app.shut_down(), [""; 0]);
            }
            drop(app);
            player.check_files(folder.path());
            app = open();
        }
    }
    // Later restarts remove nothing.
    app.shut_down();
    let mut app = playing(&store, None);
    (0..10).for_each(|_| keys(&mut app, "Space s"));
    player.check_files(folder.path());
    for (_, entry) in store.scores().unwrap().entries() {
        assert_eq!(
            replays::read_verified(&Desktop, &store.replay_of(entry)).unwrap().1.score(),
            entry.score
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_finished_or_loaded_game_is_lost_and_every_file_opens(steps in prop::collection::vec(step(), 40..120)) {
        mash(&steps);
    }
}
