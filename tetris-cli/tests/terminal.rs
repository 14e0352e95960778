//! The text game, through a real pseudo-terminal.

#![cfg(unix)]

mod common;

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use common::{BINARY, Folder};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const LEFT: &str = "\x1b[D";

struct Terminal {
    home: Folder,
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    raw: String,
    kitty: bool,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

impl Terminal {
    /// A first run, in an empty home folder.
    fn open(arguments: &str, kitty: bool, no_color: &str) -> Self {
        let (home, pair) = (Folder::new(), native_pty_system().openpty(size(80, 24)).unwrap());
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments.split_whitespace());
        command.env_clear();
        [("HOME", home.0.path().to_str().unwrap()), ("TERM", "xterm"), ("NO_COLOR", no_color)]
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let ((sender, output), mut reader) =
            (mpsc::channel(), pair.master.try_clone_reader().unwrap());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while reader
                .read(&mut chunk)
                .is_ok_and(|length| length > 0 && sender.send(chunk[..length].to_vec()).is_ok())
            {
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Self {
            home,
            master: pair.master,
            writer,
            child,
            output,
            parser: vt100::Parser::new(24, 80, 0),
            raw: String::new(),
            kitty,
        }
    }

    fn playing(arguments: &str) -> Self {
        let mut terminal = Self::open(arguments, false, "");
        terminal.expect("Soft drop");
        terminal
    }

    fn send(&mut self, keys: &str) {
        self.writer.write_all(keys.as_bytes()).unwrap();
    }

    fn screen(&self) -> String {
        self.parser.screen().contents()
    }

    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(20);
        while !done(self) {
            let chunk =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let chunk =
                chunk.unwrap_or_else(|_| panic!("the screen stayed at:\n{}", self.screen()));
            self.parser.process(&chunk);
            self.raw += &String::from_utf8_lossy(&chunk);
            if chunk.ends_with(b"\x1b[c") {
                self.send(if self.kitty { "\x1b[?0u\x1b[?62c" } else { "\x1b[?62c" });
            }
        }
    }

    fn expect(&mut self, text: &str) {
        self.until(|terminal| terminal.screen().contains(text));
    }

    /// Waits for a clean exit, with the terminal as it was. Returns the game that it saved.
    fn finish(mut self) -> serde_json::Value {
        self.until(|terminal| terminal.raw.contains("\x1b[?1049l"));
        assert!(self.child.wait().unwrap().success());
        let screen = self.parser.screen();
        assert!(
            !screen.hide_cursor() && !screen.bracketed_paste() && self.raw.contains("\x1b[?1004l")
        );
        assert_eq!(self.raw.matches("\x1b[>11u").count(), self.raw.matches("\x1b[<1u").count());
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));

        let data = [".local/share/tetris/saves", "Library/Application Support/tetris/saves"];
        let save = data
            .iter()
            .find_map(|saves| self.home.path(saves).read_dir().ok()?.next())
            .unwrap()
            .unwrap();
        std::fs::copy(save.path(), self.home.path("save")).unwrap();
        self.home.write("script", "");
        self.home.json("run --load save script")
    }
}

#[test]
fn a_whole_game_is_played_from_the_title_with_no_key_releases() {
    let mut terminal = Terminal::open("", false, "");
    terminal.expect("Leaderboard");
    for (keys, text) in [
        ("\r", "a key is one action"),
        ("P", "Paused"),
        ("c", "Hard drop"),
        (&" ".repeat(40), "Game over"),
        ("S", "Hard drop"),
        (" q", "Quit?"),
    ] {
        terminal.send(keys);
        terminal.expect(text);
    }
    assert!(terminal.raw.contains("38;5;"));
    terminal.send("y");
    assert!(!terminal.finish()["board"].as_array().unwrap().is_empty());
}

#[test]
fn with_key_releases_a_key_is_held_and_its_repeats_are_ignored() {
    let mut terminal = Terminal::open("--preset guideline --queue OOOO", true, "1");
    terminal.expect("held keys work");
    terminal.send(LEFT);
    terminal.expect("│[][] .");
    terminal.send("\x1b[1;1:3D\x1b[32u\x1b[32;1:2u\x1b[32;1:2u\x1b[32;1:3u\x1b[C\x1b[O");
    terminal.expect("Paused");
    assert!(!terminal.raw.contains("38;5;"), "NO_COLOR is honoured");
    terminal.send("\x1b[99;5u");
    assert_eq!(terminal.finish()["board"], serde_json::json!(["OO........", "OO........"]));
}

#[test]
fn mouse_paste_and_focus_sequences_move_nothing() {
    let mut terminal = Terminal::playing("--queue OO");
    terminal.send(&format!("\x1b[<0;5;5M\x1b[M x!\x1b[200~ {LEFT} q\x1b[201~\x1b[O\x1b[I \x03"));
    assert_eq!(terminal.finish()["board"], serde_json::json!(["....OO....", "....OO...."]));
}

#[test]
fn a_small_terminal_pauses_and_says_the_size_it_needs() {
    let mut terminal = Terminal::playing("--versus bot");
    terminal.expect("Bot (normal)");
    terminal.master.resize(size(10, 5)).unwrap();
    terminal.expect("80x24");
    terminal.master.resize(size(0, 0)).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    terminal.master.resize(size(80, 24)).unwrap();
    terminal.expect("Continue");
    terminal.send("\x03");
    assert_eq!(terminal.finish()["over"], false);
}

#[test]
fn sigterm_saves_the_game_and_restores_the_terminal() {
    let terminal = Terminal::playing("--preset nes --seed 77");
    let kill = format!("kill {}", terminal.child.process_id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(terminal.finish()["seed"], "77");
}
