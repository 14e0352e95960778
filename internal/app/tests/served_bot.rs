//! The strong bot, served by the Tetris Bot Protocol.

use serde_json::{Value, json};
use tetris_app::opponent::server::{Response, Server};
use tetris_core::{Game, Piece, Rules};
use tetris_formats::tbp::{Move, Reply, first_legal, lines};
use tetris_search::bot::Budget;

fn server() -> Server {
    Server::new(Rules::guideline()).unwrap()
}

fn tell(server: &mut Server, message: Value) -> Response {
    server.receive(message.to_string().as_bytes()).unwrap()
}

/// The rows are drawn from the top down.
fn start(rows: &[&str], queue: &[Piece]) -> Value {
    let cells = |row: &&str| Vec::from_iter(row.chars().map(|cell| (cell != '.').then_some(cell)));
    let board = Vec::from_iter(rows.iter().rev().chain(&[".........."; 40]).take(40).map(cells));
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board})
}

fn moves(server: &mut Server, suggest: Value) -> Vec<Value> {
    let Response::Send(reply) = tell(server, suggest) else { panic!("there is no answer") };
    let reply: Value = reply.to_string().parse().unwrap();
    assert_eq!(reply["type"], "suggestion");
    reply["moves"].as_array().unwrap().clone()
}

#[test]
fn it_follows_a_game_through_holds_and_clears() {
    let (mut server, mut game) = (server(), Game::new(Rules::guideline(), 1));
    let queue = |game: &Game| {
        let position = game.position();
        Vec::from_iter(
            position
                .active()
                .map(|active| active.piece())
                .into_iter()
                .chain(position.next_pieces()),
        )
    };
    assert_eq!(tell(&mut server, json!({"type": "rules"})), Response::Send(Reply::Ready {}));
    let mut message = start(&[], &queue(&game));
    let bag = Vec::from_iter(
        Piece::ALL.into_iter().filter(|&piece| game.position().left_in_bag(piece) != Some(0)),
    );
    message["randomizer"] = json!({"type": "seven_bag", "bag_state": bag});
    tell(&mut server, message);
    for _ in 0..60 {
        assert!(server.think(Budget::nodes(500)));
        let moves = moves(&mut server, json!({"type": "suggest"}));
        let best: Move = serde_json::from_value(moves[0].clone()).unwrap();
        let (placement, chosen) =
            first_legal(&game, None, &[Some(best)]).expect("its best is legal");
        let revealed = if placement.uses_hold() && game.hold().is_none() { 2 } else { 1 };
        game.play(placement, |_| {}).unwrap();
        tell(&mut server, json!({"type": "play", "move": chosen}));
        for piece in &queue(&game)[6 - revealed..] {
            tell(&mut server, json!({"type": "new_piece", "piece": piece}));
        }
    }
    assert!(game.hold().is_some() && game.lines() >= 10);
    tell(&mut server, json!({"type": "stop"}));
    assert!(!server.think(Budget::nodes(500)));
    assert_eq!(tell(&mut server, json!({"type": "quit"})), Response::Quit);
}

#[test]
fn incoming_garbage_changes_its_move() {
    let rows =
        [["GGGGGGGGG."; 2], ["GG.GGGGGGG", "GGGGGG.GGG"], ["GG.GGGGGGG", "GGGGGG.GGG"]].concat();
    let mut server = server();
    tell(&mut server, start(&rows, &[Piece::I, Piece::O, Piece::O, Piece::J, Piece::L, Piece::T]));
    let clears = |server: &mut Server, incoming: Value| {
        let best = &moves(server, json!({"type": "suggest", "incoming": incoming}))[0]["location"];
        (&best["type"], &best["x"]) == (&json!("I"), &json!(9))
    };
    assert!(!clears(&mut server, json!(0)) && !clears(&mut server, json!("many")));
    assert!(clears(&mut server, json!(15)));
}

#[test]
fn a_malformed_message_is_refused_and_changes_nothing() {
    let mut server = server();
    let play = |piece, x, spin| {
        let location = json!({"type": piece, "orientation": "north", "x": x, "y": 0});
        json!({"type": "play", "move": {"location": location, "spin": spin}}).to_string()
    };
    assert!(
        server
            .receive(br#"{"type":"suggest"}"#)
            .unwrap_err()
            .to_string()
            .contains("before `start`")
    );
    tell(&mut server, start(&[], &[Piece::T, Piece::I, Piece::O]));
    let before = moves(&mut server, json!({"type": "suggest"}));
    for (line, cause) in [
        ("hello".into(), "expected value"),
        ("{}".into(), "missing field `type`"),
        (r#"{"type":"new_piece","piece":"Q"}"#.into(), "Q"),
        (play("O", 4, "none"), "neither in play"),
        (play("T", i32::MAX, "none"), "does not fit"),
        (play("T", 4, "triple"), "none, mini or full"),
        (" ".repeat(2 << 20), "1 MiB"),
    ] {
        let error = format!("{:#}", server.receive(line.as_bytes()).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
    for line in ["", "\r\n", "\u{feff}{\"type\":\"gossip\",\"about\":1}\r\n"] {
        assert_eq!(server.receive(line.as_bytes()).unwrap(), Response::Nothing);
    }
    assert_eq!(moves(&mut server, json!({"type": "suggest", "novelty": []})), before);
}

#[test]
fn a_queue_may_be_empty_or_longer_than_the_bot_looks() {
    let mut server = server();
    tell(&mut server, start(&[], &[]));
    assert!(moves(&mut server, json!({"type": "suggest"})).is_empty());
    tell(&mut server, start(&[], &[Piece::O; 30]));
    for _ in 0..30 {
        let best = moves(&mut server, json!({"type": "suggest"})).remove(0);
        tell(&mut server, json!({"type": "play", "move": best}));
    }
    assert!(moves(&mut server, json!({"type": "suggest"})).is_empty());
}

#[test]
fn the_rest_of_an_overlong_line_is_skipped() {
    let input = "x".repeat(3 << 20) + "\nnext\nlast";
    let lengths: Vec<_> = lines(input.as_bytes()).map(|line| line.unwrap().len()).collect();
    assert_eq!(lengths, [(1 << 20) + 1, 5, 4]);
}

fn play(piece: Piece, x: i32, y: i32) -> Value {
    let location = json!({"type": piece, "orientation": "north", "x": x, "y": y});
    json!({"type": "play", "move": {"location": location, "spin": "none"}})
}

fn suggested(server: &mut Server) -> Vec<Value> {
    moves(server, json!({"type": "suggest"}))
}

#[test]
fn a_play_above_the_visible_rows_does_not_end_its_game() {
    let tower = ["GG........"; 21];
    for rules in [Rules::guideline(), Rules::league()] {
        let [mut server, mut fresh] = [(); 2].map(|()| Server::new(rules.clone()).unwrap());
        tell(&mut server, start(&tower, &[Piece::O, Piece::T, Piece::I]));
        tell(&mut server, play(Piece::O, 0, 21));
        tell(&mut fresh, start(&["GG........"; 23], &[Piece::T, Piece::I]));
        let moves = suggested(&mut server);
        assert!(!moves.is_empty() && moves.len() == suggested(&mut fresh).len());
    }
}

#[test]
fn it_follows_a_game_whose_pieces_enter_where_ours_cannot() {
    let mut rows = vec!["GGGGGG...."];
    rows.extend(["GGG...GGGG"; 20]);
    let mut server = server();
    tell(&mut server, start(&rows, &[Piece::I, Piece::T]));
    assert!(suggested(&mut server).is_empty());
    tell(&mut server, play(Piece::I, 7, 20));
    assert!(!suggested(&mut server).is_empty());
}

#[test]
fn a_start_that_is_refused_ends_the_old_game() {
    let mut server = server();
    for (refused, cause) in [
        (json!({"type": "start", "queue": []}), "missing field `board`"),
        (json!({"type": "start", "queue": ["Q"], "board": []}), "Q"),
        (start(&["..."], &[]), "40 rows of 10 cells"),
    ] {
        tell(&mut server, start(&[], &[Piece::T, Piece::I]));
        assert!(!suggested(&mut server).is_empty());
        let error = server.receive(refused.to_string().as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(suggested(&mut server).is_empty() && !server.think(Budget::nodes(1)));
    }
}

#[test]
fn with_an_empty_queue_it_plays_the_held_piece() {
    let (mut server, mut message) = (server(), start(&[], &[]));
    message["hold"] = json!("O");
    tell(&mut server, message);
    assert_eq!(suggested(&mut server).len(), 9);
    tell(&mut server, play(Piece::O, 0, 0));
    assert!(suggested(&mut server).is_empty());
    tell(&mut server, json!({"type": "new_piece", "piece": "T"}));
    let moves = suggested(&mut server);
    assert!(!moves.is_empty() && moves.iter().all(|found| found["location"]["type"] == "T"));
}
