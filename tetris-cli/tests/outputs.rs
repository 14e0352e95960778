//! Where `--save` and `--record` write, and what they refuse.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Output, Stdio};

use crate::common::{BINARY, Folder, failed, succeeded};

const RUN: &str = "run --seed 1 script";
/// This never ends, so a refusal shows that the check came before play.
const ENDLESS: &str = "bot --preset guideline --seed 1 --pieces 18446744073709551615";

/// A folder with a script, and what [`RUN`] gives for it.
struct Case {
    folder: Folder,
    save: String,
    replay: String,
    result: String,
}

impl Case {
    fn new() -> Self {
        let folder = Folder::new();
        folder.write("script", "left drop cw drop");
        let result = folder.text(&format!("{RUN} --save first-save --record first-replay"));
        let read = |name| fs::read_to_string(folder.path(name)).unwrap();
        Self { save: read("first-save"), replay: read("first-replay"), result, folder }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path(name)).unwrap()
    }

    fn link(&self, name: &str, target: &str) {
        symlink(target, self.folder.path(name)).unwrap();
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.folder.path(name), Permissions::from_mode(mode)).unwrap();
    }

    /// Runs a line of shell, in which `tetris` is the binary.
    fn shell(&self, line: &str) -> Output {
        Command::new("sh")
            .args(["-c", &format!("tetris() {{ \"$BINARY\" \"$@\"; }}; {line}")])
            .env("BINARY", BINARY)
            .current_dir(self.folder.path(""))
            .stdin(Stdio::null())
            .output()
            .unwrap()
    }

    fn names(&self) -> Vec<std::ffi::OsString> {
        let entries = fs::read_dir(self.folder.path("")).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    }

    /// The command fails for this cause, prints no result, and leaves no file behind.
    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let before = self.names();
        let error = self.folder.error(arguments, 1);
        assert!(error.contains(cause), "{arguments}: {error}");
        assert_eq!(self.names(), before);
    }
}

#[test]
fn standard_output_is_appended_to_by_any_name() {
    let case = Case::new();
    case.folder.write("log", "");
    case.link("to-stdout", "/dev/stdout");
    case.link("to-log", "log");
    fs::hard_link(case.folder.path("log"), case.folder.path("also-log")).unwrap();
    let mut names = vec!["/dev/stdout", "/dev/fd/1", "to-stdout", "./log", "to-log", "also-log"];
    names.extend(cfg!(target_os = "linux").then_some("/proc/self/fd/1"));
    for name in names {
        for (redirection, kept) in [(">>", "before\n"), (">", "")] {
            case.folder.write("log", "before\n");
            succeeded(case.shell(&format!("tetris {RUN} --record {name} {redirection} log")));
            assert_eq!(case.read("log"), [kept, &case.replay, &case.result].concat(), "{name}");
        }
    }
}

#[test]
fn standard_output_takes_the_save_then_the_replay_then_the_result() {
    let case = Case::new();
    assert_eq!(
        case.folder.text(&format!("{RUN} --record /dev/fd/1 --save /dev/stdout")),
        [case.save, case.replay, case.result].concat()
    );
}

#[test]
fn standard_error_and_other_descriptors_are_appended_to() {
    let case = Case::new();
    for ending in ["/dev/stderr 2>> log", "log 2>> log", "/dev/fd/7 7>> log"] {
        case.folder.write("log", "before\n");
        assert_eq!(succeeded(case.shell(&format!("tetris {RUN} --save {ending}"))), case.result);
        assert_eq!(case.read("log"), format!("before\n{}", case.save), "{ending}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_descriptor_that_is_closed_or_only_for_reading_is_refused() {
    let case = Case::new();
    case.folder.write("input", "kept");
    let error = failed(case.shell(&format!("tetris {RUN} --save /dev/stdin < input")), 1);
    assert!(error.contains("only for reading"), "{error}");
    assert_eq!(case.read("input"), "kept");
    case.refuses(&format!("{ENDLESS} --save /dev/fd/77"), "not an open descriptor");
}

#[test]
fn a_pipe_or_a_device_is_written_to_and_stays_what_it_is() {
    let case = Case::new();
    succeeded(case.shell("mkfifo pipe"));
    case.link("to-pipe", "pipe");
    let writer = case.folder.command(&format!("{RUN} --record to-pipe")).spawn().unwrap();
    assert_eq!(case.read("pipe"), case.replay);
    assert_eq!(succeeded(writer.wait_with_output().unwrap()), case.result);
    assert!(fs::metadata(case.folder.path("pipe")).unwrap().file_type().is_fifo());

    case.refuses(&format!("{ENDLESS} --save pipe --record to-pipe"), "the same file");
    assert_eq!(
        case.folder.text(&format!("{RUN} --save /dev/null --record /dev/null")),
        case.result
    );
}

#[test]
fn one_file_named_twice_is_refused_whether_or_not_it_exists() {
    let case = Case::new();
    fs::create_dir(case.folder.path("folder")).unwrap();
    case.link("link", "a");
    case.link("here", ".");
    let refuses = |name: &str| {
        case.refuses(&format!("{ENDLESS} --save a --record {name}"), "the same file");
        case.refuses(&format!("{RUN} --save {name} --record a"), "the same file");
    };
    let absolute = case.folder.path("a");
    let names = ["a", "./a", "folder/../a", "link", "here/a", absolute.to_str().unwrap()];
    names.into_iter().for_each(refuses);

    case.folder.write("a", "kept");
    fs::hard_link(&absolute, case.folder.path("hard")).unwrap();
    names.into_iter().chain(["hard"]).for_each(refuses);
    let error = failed(case.shell(&format!("tetris {RUN} --save /dev/fd/7 --record a 7>> a")), 1);
    assert!(error.contains("the same file"), "{error}");
    assert_eq!(case.read("a"), "kept");

    case.folder.text(&format!("{RUN} --save b --record folder/b"));
    assert_eq!((&case.read("b"), &case.read("folder/b")), (&case.save, &case.replay));
}

#[test]
fn what_cannot_be_written_is_refused_before_play() {
    let case = Case::new();
    fs::create_dir(case.folder.path("sealed")).unwrap();
    case.folder.write("sealed/old", "kept");
    case.folder.write("protected", "kept");
    case.set_mode("sealed", 0o555);
    case.set_mode("protected", 0o444);
    case.link("to-protected", "protected");
    case.link("to-missing", "sealed/missing/file");
    case.link("loop", "loop");
    for (name, cause) in [
        ("protected", "it is read-only"),
        ("to-protected", "it is read-only"),
        ("sealed/new", "sealed is read-only"),
        ("sealed/old", "sealed is read-only"),
        ("sealed/missing/file", "missing does not exist, and cannot be made"),
        ("to-missing", "missing does not exist"),
        ("sealed", "it is a folder"),
        ("new/", "names a folder"),
        ("new/.", "names a folder"),
        ("script/file", "Not a directory"),
        ("loop", "symbolic links"),
        (&"long".repeat(100), "too long"),
    ] {
        case.refuses(&format!("{ENDLESS} --save fine --record {name}"), cause);
        case.refuses(&format!("{RUN} --save {name} --record fine"), cause);
    }
    assert_eq!([case.read("protected"), case.read("sealed/old")], ["kept"; 2]);
    case.set_mode("sealed", 0o755);
}

#[test]
fn missing_folders_are_made() {
    let case = Case::new();
    case.folder.text(&format!("{RUN} --record new/folder/replay"));
    assert_eq!(case.read("new/folder/replay"), case.replay);
}

#[test]
fn a_link_is_followed_even_if_it_dangles_and_a_file_keeps_its_permissions() {
    let case = Case::new();
    fs::create_dir(case.folder.path("folder")).unwrap();
    case.link("first", "folder/second");
    case.link("folder/second", "file");
    case.folder.text(&format!("{RUN} --record first"));
    assert_eq!(case.read("folder/file"), case.replay);

    case.set_mode("folder/file", 0o600);
    case.folder.text(&format!("{RUN} --save first"));
    assert_eq!(case.read("folder/file"), case.save);
    let mode = fs::metadata(case.folder.path("folder/file")).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
    assert!(["first", "folder/second"].iter().all(|link| case.folder.path(link).is_symlink()));
}

#[test]
fn an_input_is_never_replaced_by_a_file_of_another_kind() {
    let case = Case::new();
    case.folder.write("board", "GGGG.GGGGG");
    case.folder.write("rules", "base = \"nes\"");
    case.link("to-rules", "rules");
    for option in ["--save", "--record"] {
        case.refuses(&format!("{RUN} {option} ./script"), "the script");
        case.refuses(&format!("{RUN} --board board {option} board"), "the board");
        case.refuses(&format!("bot --pieces 1 --rules rules {option} to-rules"), "the rules file");
        let error = failed(case.shell(&format!("tetris run - {option} script < script")), 1);
        assert!(error.contains("the script"), "{error}");
    }
    case.refuses("run script --load first-save --record first-save", "--load");
    assert_eq!(case.read("first-save"), case.save);

    case.folder.text("run script --load first-save --save first-save");
    assert!(case.folder.text("run script --load first-save").contains("Pieces 6,"));
}

#[test]
#[cfg(target_os = "linux")]
fn when_a_write_fails_after_play_the_result_and_the_other_file_survive() {
    let case = Case::new();
    for command in [RUN, "bot --seed 1 --pieces 5 --json"] {
        let result = case.folder.text(&format!("{command} --record expected"));
        let arguments = format!("{command} --save /dev/full --record replay");
        let output = case.folder.command(&arguments).output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(1), result.into_bytes()));
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(error.contains("cannot write /dev/full: No space left"), "{error}");
        assert_eq!(case.read("replay"), case.read("expected"));
    }
}

#[test]
fn past_the_file_size_limit_both_failures_are_named_and_the_old_files_stay() {
    let case = Case::new();
    case.folder.write("a", "kept");
    let before = case.names();
    let output = case.shell(&format!("ulimit -f 0; tetris {RUN} --force --save a --record b"));
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), case.result.as_bytes()));
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("cannot write a") && error.contains("cannot write b"), "{error}");
    assert_eq!((case.read("a").as_str(), case.names()), ("kept", before));
}

#[test]
fn a_bot_that_cannot_start_replaces_no_file() {
    let case = Case::new();
    case.refuses(&format!("{ENDLESS} --tbp ./missing --record first-replay"), "cannot start");
    assert_eq!(case.read("first-replay"), case.replay);
}

#[test]
fn only_an_empty_file_a_save_or_a_replay_is_replaced_without_force() {
    let case = Case::new();
    case.link("link", "file");
    let scores = case.save.replace("tetris-save", "tetris-scores");
    for text in ["notes", "\n", "{}", &scores, &(case.save.clone() + "notes")] {
        for option in ["--save file", "--record link"] {
            case.folder.write("file", text);
            case.refuses(&format!("{ENDLESS} {option}"), "--force");
            assert_eq!(case.read("file"), text);
        }
        case.folder.text(&format!("{RUN} --force --save file"));
        assert_eq!(case.read("file"), case.save);
    }
    for text in ["", &case.save, &format!("\u{feff}{}", case.replay)] {
        case.folder.write("file", text);
        case.folder.text(&format!("{RUN} --record file"));
        assert_eq!(case.read("file"), case.replay);
    }
    case.refuses(&format!("{RUN} --force --save script"), "the script");
}
