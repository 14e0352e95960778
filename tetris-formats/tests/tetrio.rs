//! TETR.IO's files. Seed 1 deals O, J, I, L, S, T, Z, and its first hole is in column 0.

use serde_json::{Value, json};
use tetris_core::replay::Playback;
use tetris_core::{EventKind, GameOver, Rules};
use tetris_formats::replay::ReplayFile;
use tetris_formats::tetrio::{self, ImportedGame};

const MATCH: &str = include_str!("fixtures/tetrio.ttrm");

/// A .ttr file with the match's options, and these over them. Each word of `events` is a frame, a colon, and
/// `+key`, `-key`, or the rows of a batch that is confirmed at once. It ends on the frame of the last.
fn solo(options: Value, events: &str) -> String {
    let mut file: Value = serde_json::from_str(MATCH).unwrap();
    let mut game = file["replay"]["rounds"][0][0]["replay"].take();
    for (name, value) in options.as_object().unwrap() {
        let is_handling = game["options"]["handling"].get(name).is_some();
        let table =
            if is_handling { &mut game["options"]["handling"] } else { &mut game["options"] };
        table[name] = value.clone();
    }
    let mut list = Vec::new();
    for (iid, word) in events.split(' ').enumerate() {
        let (frame, what) = word.split_once(':').unwrap();
        let mut add = |kind, data| {
            list.push(json!({"frame": frame.parse::<u32>().unwrap(), "type": kind, "data": data}))
        };
        match (what.parse::<u32>(), what.split_at(1)) {
            (Ok(rows), _) => ["interaction", "interaction_confirm"].into_iter().for_each(|kind| {
                let data =
                    json!({"type": "garbage", "amt": rows, "iid": iid, "ackiid": 0, "gameid": 2});
                add("ige", json!({"type": kind, "data": data}));
            }),
            (_, ("+", key)) => add("keydown", json!({"key": key, "subframe": 0})),
            (_, ("-", key)) => add("keyup", json!({"key": key, "subframe": 0})),
            _ => add("end", json!({})),
        }
    }
    game["events"] = list.into();
    file["replay"] = game;
    file.to_string()
}

fn play(options: Value, events: &str) -> ImportedGame {
    let game = tetrio::import(&solo(options, events)).unwrap().remove(0);
    assert_eq!(game.file.verify().as_ref(), Ok(&game.end));
    game
}

fn ticks_of(game: &ImportedGame, is_wanted: fn(EventKind) -> bool) -> Vec<u64> {
    let mut ticks = Vec::new();
    Playback::new(game.file.replay.clone())
        .advance(u64::MAX, |event| ticks.extend(is_wanted(event.kind()).then_some(event.tick())));
    ticks
}

fn locks(game: &ImportedGame) -> Vec<u64> {
    ticks_of(game, |kind| matches!(kind, EventKind::Locked { .. }))
}

fn left_column(game: &ImportedGame) -> i32 {
    game.end.active().unwrap().cells().left()
}

fn refusal(text: &str) -> String {
    tetrio::import(text).unwrap_err().to_string()
}

#[test]
fn a_match_gives_a_replay_of_each_game_under_league_rules_with_its_timing() {
    let games = tetrio::import(MATCH).unwrap();
    let seen =
        games.iter().map(|game| (game.round, game.player(), game.seat, game.won, game.attack));
    assert_eq!(
        Vec::from_iter(seen),
        [
            (1, "ann", 0, true, 5),
            (1, "bob", 1, false, 0),
            (2, "bob", 1, true, 5),
            (2, "ann", 0, false, 0)
        ]
    );
    assert!(games.iter().all(|game| game.is_exact && game.differences().is_empty()));

    let file = ReplayFile::parse(&games[0].file.to_text().unwrap()).unwrap();
    assert!(
        file == games[0].file && file.unranked && *file.replay.start().rules() == Rules::league()
    );
    assert_eq!(file.verify().unwrap().stack().to_string(), "...J....OO\n...JJJ..OO\n");
    assert_eq!((locks(&games[0]), file.replay.last_tick()), (vec![510, 1000, 1505], 2000));
    assert_eq!(
        ticks_of(&games[0], |kind| matches!(kind, EventKind::GarbageArrived { hole: 0, .. })),
        [416]
    );
}

#[test]
fn each_result_that_differs_is_named() {
    for (old, new, difference, is_exact) in [
        ("\"piecesplaced\": 3", "\"piecesplaced\": 4", "pieces: 3, but the file has 4", false),
        ("\"lines\": 4", "\"lines\": 0", "lines: 4, but the file has 0", false),
        ("\"attack\": 5", "\"attack\": 6", "attack: 5, but the file has 6", false),
        ("\"sent\": 5", "\"sent\": 6", "rows sent: 5, but the file has 6", false),
        ("\"quads\": 1", "\"quads\": 2", "quads: 1, but the file has 2", false),
        ("\"j\", null", "\"t\", null", "board: row 2 from the floor is not the file's", false),
        ("\"received\": 4", "\"received\": 9", "rows received: 4, but the file has 9", true),
    ] {
        let games = tetrio::import(&MATCH.replacen(old, new, 1)).unwrap();
        assert_eq!(
            (games[0].differences(), games[0].is_exact),
            (&[difference.to_owned()][..], is_exact)
        );
        assert!(games[1..].iter().all(|game| game.is_exact));
    }
}

#[test]
fn the_older_format_and_rules_that_the_engine_lacks_are_refused_by_name() {
    assert!(refusal(r#"{"endcontext": [], "data": []}"#).contains("older format"));
    assert!(refusal(&MATCH.replacen("\"version\": 1", "\"version\": 2", 1)).contains("version 2"));
    let lacking = json!({
        "kickset": "ARS", "bagtype": "14-bag", "boardwidth": 4, "are": 6, "levels": true, "locktime": 20, "garbagecap": 4,
        "messiness_inner": 0.5, "messiness_new": 1, "spinbonuses": "all", "garbageentry": "delayed", "allclear_b2b": 2,
    });
    for (name, value) in lacking.as_object().unwrap() {
        let error = refusal(&solo(json!({name: value}), "1:end"));
        assert!(
            error.starts_with(&format!("round 1, ann: it sets `{name}` to {value},")),
            "{error}"
        );
    }
    let harmless = json!({"kickset": "SRS+", "boardwidth": 10, "not_yet_invented": [1]});
    assert_eq!(play(harmless, "1:+hardDrop 2:end").end.pieces(), 1);
}

#[test]
fn a_cut_edited_or_endless_file_gets_a_clear_error() {
    for end in (20..MATCH.trim_end().len()).step_by(97) {
        assert!(refusal(&MATCH[..end]).starts_with("it is cut short"), "{end}");
        assert!(end < 30 || tetrio::is_file(&MATCH[..end]));
    }
    for (old, new, cause) in [
        ("\"seed\": 1, ", "", "`seed` is missing"),
        ("\"das\": 6", "\"das\": -1", "`das` must be a number from 0 to 1000, but is -1"),
        ("\"frame\": 120", "\"frame\": 4000000000", "`frame` must be a number from 0 to 1080000"),
        ("\"type\": \"end\"", "\"type\": \"\"", "no `end` event"),
        ("\"amt\": 4", "\"amt\": 1.5", "`amt` must be a whole number"),
        ("\"frames\"", "frames", "it is damaged: key must be a string at line 3"),
    ] {
        let error = refusal(&MATCH.replacen(old, new, 1));
        assert!(error.contains(cause), "{error}");
    }
    assert!(refusal(&MATCH.replace("\"frame\": 120", "\"frame\": 1000000")).contains("10 hours"));
    let ours = include_str!("fixtures/replay-3.json");
    assert!(!tetrio::is_file(ours) && refusal(ours).contains("not one of TETR.IO's"));
    assert!(ReplayFile::parse(MATCH).unwrap_err().message().contains("import it first"));
}

#[test]
fn a_piece_locks_after_thirty_frames_of_rest_and_a_drop_just_after_is_ignored() {
    // It falls 20.04 rows in 1,002 frames.
    assert_eq!(locks(&play(json!({}), "1035:+hardDrop 1040:+hardDrop 1050:end")), [17216, 17333]);
    assert_eq!(locks(&play(json!({"safelock": false}), "1035:+hardDrop 1050:end")), [17216, 17250]);
    assert_eq!(locks(&play(json!({"g": 21}), "40:end")), [516]);
}

#[test]
fn the_players_handling_moves_the_piece() {
    let tap = "0:+moveLeft 5:+moveRight 6:-moveRight 8:end";
    assert_eq!(
        [false, true].map(|cancel| left_column(&play(json!({"cancel": cancel}), tap))),
        [0, 4]
    );
    let drop_at_wall = "0:+moveLeft 10:+hardDrop 12:end";
    assert_eq!([0, 3].map(|dcd| left_column(&play(json!({"dcd": dcd}), drop_at_wall))), [0, 3]);
    // A soft drop is at least 0.05 rows a frame, times its factor.
    let pushed = play(json!({"sdf": 10}), "0:+softDrop 10:end");
    assert_eq!(pushed.end.active().unwrap().cells().bottom(), 16);
    let turned = play(json!({"irs": "hold"}), "0:+rotateCCW 1:+hardDrop 2:end");
    assert_eq!(turned.end.active().unwrap().state(), 3);
    let held = play(json!({"ihs": "hold"}), "0:+hold 1:+hardDrop 2:end");
    assert_eq!(held.end.hold(), Some(tetris_core::Piece::I));
}

const TETRIS: &str = "0:4 20:+hardDrop 21:+hardDrop 22:+rotateCCW 23:+moveLeft";

#[test]
fn attack_grows_frame_by_frame() {
    let attack = |frame: u32| {
        let options = json!({"garbagemargin": 0, "garbageincrease": 0.2});
        play(options, &format!("{TETRIS} {frame}:+hardDrop 200:end")).attack
    };
    assert_eq!([attack(74), attack(76)], [5, 6]);
}

#[test]
fn a_batch_that_crosses_ours_on_the_wire_loses_their_common_rows() {
    assert_eq!(
        play(json!({}), &format!("{TETRIS} 40:+hardDrop 41:7 42:end")).end.waiting_garbage(),
        2
    );
}

#[test]
fn garbage_rises_eight_rows_a_lock_or_else_a_row_at_a_time() {
    let events = "0:10 19:+hardDrop 20:+hardDrop 70:end";
    let instant = play(json!({}), events);
    assert_eq!(
        ticks_of(&instant, |kind| matches!(kind, EventKind::GarbageRose { rows: 8, .. })),
        [333]
    );
    let continuous = play(json!({"garbageentry": "continuous"}), events);
    let rises = ticks_of(&continuous, |kind| matches!(kind, EventKind::RowsRose { .. }));
    assert_eq!(rises, [416, 500, 583, 666, 750, 833, 916, 1000]);
    assert_eq!(
        (continuous.end.stack(), continuous.end.waiting_garbage()),
        (instant.end.stack(), 2)
    );
}

#[test]
fn a_sprint_has_its_goal_and_no_attack_and_may_not_start_with_an_o() {
    let options = json!({"hasgarbage": false, "objective_type": "lines", "objective_count": 4});
    let game = play(options, &format!("{TETRIS} 40:+hardDrop 50:+hardDrop 60:end"));
    assert_eq!(
        (game.end.check_game_over(), game.end.pieces(), game.attack),
        (Some(GameOver::GoalReached), 3, 0)
    );
    let first = play(json!({"no_szo": true}), "0:end").end.active().unwrap().piece();
    assert_eq!(first, tetris_core::Piece::J);
}
