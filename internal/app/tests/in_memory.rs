//! The app on a platform with no disk, clock or thread, as in a browser.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use tetris_app::keys::{Key, Stroke};
use tetris_app::platform::{FileInfo, Lock, OutsideBot, Platform, Storage};
use tetris_app::store::{Folders, Store, replays, saves};
use tetris_app::{App, Frontend, Request, Start};
use tetris_core::{Action, Game, Pace, Player};
use tetris_formats::save::Save;
use tetris_search::bot::Budget;

use crate::common::driving::{count_down, finish, game, keys, play_a_piece, started, wait};

#[derive(Default)]
struct Memory(Mutex<HashMap<PathBuf, String>>);

impl Memory {
    fn text(&self, path: &Path) -> io::Result<String> {
        Ok(self.0.lock().unwrap().get(path).ok_or(ErrorKind::NotFound)?.clone())
    }
}

impl Storage for Memory {
    fn list(&self, folder: &Path) -> io::Result<Vec<FileInfo>> {
        let paths: Vec<_> = self.0.lock().unwrap().keys().cloned().collect();
        paths
            .iter()
            .filter(|path| path.parent() == Some(folder))
            .map(|path| self.info(path))
            .collect()
    }

    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let size = self.text(path)?.len() as u64;
        Ok(FileInfo { path: path.into(), modified: SystemTime::UNIX_EPOCH, size, is_file: true })
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        Ok(self.text(path)?.bytes().take(most.try_into().unwrap_or(usize::MAX)).collect())
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        self.0.lock().unwrap().insert(path.into(), text.into());
        Ok(())
    }

    fn append_line(&self, path: &Path, line: &str) -> io::Result<()> {
        self.0.lock().unwrap().entry(path.into()).or_default().push_str(line);
        Ok(())
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.text(from)?)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.copy(from, to).and_then(|()| self.remove(from))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.lock().unwrap().remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn lock(&self, _folder: &Path, _timeout: Duration) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }
}

impl Platform for Memory {
    fn seed(&self) -> u64 {
        7
    }

    fn now(&self) -> Timestamp {
        Timestamp::constant(86_400, 0)
    }

    fn local_time(&self, time: Timestamp) -> DateTime {
        TimeZone::UTC.to_datetime(time)
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    fn has_threads(&self) -> bool {
        false
    }

    fn search_budget(&self, _time: Duration) -> Budget {
        Budget::nodes(1000)
    }

    fn start_bot(&self, _: &str, _: &Game, _: Pace) -> anyhow::Result<Box<dyn OutsideBot>> {
        anyhow::bail!("there are no processes here")
    }
}

#[test]
fn a_game_is_played_saved_continued_and_ranked_with_no_disk() {
    let (memory, folder) = (Arc::new(Memory::default()), Path::new("in memory"));
    let folders = Folders { data: folder.into(), settings: folder.into(), home: None };
    let store = Store::new(memory.clone(), folders);
    let open = || App::new(Frontend::Window, store.clone(), Start::Title, None).unwrap();
    let listed = |name| memory.list(&folder.join(name)).unwrap();

    let mut app = open();
    keys(&mut app, "Enter Space Left Space");
    wait(&mut app, 101);
    let autosaved = saves::read(&*memory, &listed("saves")[0].path).unwrap();
    assert_eq!((autosaved.game().seed(), autosaved.game().pieces()), (7, 2));
    keys(&mut app, "Right Space");
    let left = game(&app);
    assert_eq!(app.shut_down(), [""; 0]);

    let mut app = open();
    keys(&mut app, "C");
    assert_eq!(game(&app), left);
    keys(&mut app, "C");
    while game(&app).lines() == 0 {
        play_a_piece(&mut app);
    }
    finish(&mut app);
    let ended = game(&app);
    assert_eq!(app.shut_down(), [""; 0]);

    let scores = store.scores().unwrap();
    let (_, entry) = scores.entries().next().unwrap();
    assert_eq!(replays::read_verified(&*memory, &store.replay_of(entry)).unwrap().1, ended);
    assert_eq!((entry.date, store.history().len()), (memory.now(), 1));
    assert!(listed("saves").is_empty() && !folder.exists());
}

#[test]
fn with_no_threads_a_hint_and_the_expert_bot_think_over_several_frames() {
    let folders = Folders { data: "data".into(), settings: "data".into(), home: None };
    let store = Store::new(Arc::new(Memory::default()), folders);
    let frame = Duration::from_millis(16);

    let mut app = started(&store, Frontend::Window, "--preset guideline --mode zen");
    keys(&mut app, "H");
    let is_advised = |_: &u32| app.advance(frame) && !app.view().boards[0].advice.is_empty();
    assert!((0..100).find(is_advised).is_some_and(|frames| frames > 10));

    let mut app = started(&store, Frontend::Window, "--versus bot --strength expert");
    count_down(&mut app);
    (0..300).for_each(|_| _ = app.advance(frame));
    assert!(app.view().boards[1].game.pieces() >= 8);
}

fn page() -> (Arc<Memory>, App) {
    let memory = Arc::new(Memory::default());
    let folders = Folders { data: "data".into(), settings: "data".into(), home: None };
    let store = Store::new(memory.clone(), folders);
    (memory, App::new(Frontend::Page, store, Start::Title, None).unwrap())
}

fn open_link(app: &mut App, link: &str) {
    let parts = link.split('&').filter_map(|part| part.split_once('='));
    app.open_link(&Vec::from_iter(parts.map(|(name, value)| (name.into(), value.into()))));
}

#[test]
fn a_page_is_played_with_no_keys_and_quits_to_its_title() {
    let (memory, mut app) = page();
    let labels = |app: &App| Vec::from_iter(app.buttons().iter().map(|button| button.label));
    assert_eq!(labels(&app), ["Choose", "Change", "Select"]);
    open_link(&mut app, "mode=zen&seed=3");
    assert_eq!(labels(&app), ["Pause", "Undo", "Hint", "Edit"]);
    app.key(Key::Touch(Action::HardDrop), Stroke::Down);
    app.press_button("Pause", 0);
    app.press_button("Download save", 0);
    let Some(Request::Download { text, .. }) = app.take_request() else { panic!("no download") };
    assert_eq!(Save::parse(&text).unwrap().game(Player::One).pieces(), 1);

    keys(&mut app, "Q Y");
    assert!(!app.is_done());
    assert_eq!(app.view().panel.unwrap().rows[0].label(), "Continue");
    assert_eq!(memory.list(Path::new("data/saves")).unwrap().len(), 1);
}

#[test]
fn a_link_with_a_mistake_starts_nothing() {
    for (link, mistake) in [
        ("mode=ultra&lines=5", "ultra has no goal in lines"),
        ("seed=1&Seed=2", "it has `Seed` twice"),
        ("level=", "level `` is not a whole number"),
        ("versus=bot", "unknown versus `bot`; use easy, normal, hard, expert or human"),
        ("board=X&fumen=v115@vhAAgH", "both a board and a fumen"),
        ("board=XX?", "its board"),
    ] {
        let (_, mut app) = page();
        open_link(&mut app, link);
        let notice = app.view().notice.unwrap().text;
        assert!(notice.contains(mistake) && !app.is_in_play(), "{link}: {notice}");
    }
}
