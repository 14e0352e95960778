//! What the tests share: boards drawn as text, and random rules and inputs.

#[cfg(feature = "serde")]
pub mod saving;
pub mod strategies;

use tetris_core::{Action, Event, EventKind, Game, Lock, Piece, Rules, Setup};

pub fn setup(rules: Rules, board: &str, queue: &str) -> Setup {
    let queue: Vec<_> = queue.chars().map(|letter| Piece::from_letter(letter).unwrap()).collect();
    Setup::new(rules, 0).stack(board.replace('/', "\n").parse().unwrap()).queue(&queue)
}

/// A game on a board whose rows are separated by `/` or new lines.
pub fn start(rules: Rules, board: &str, queue: &str) -> Game {
    setup(rules, board, queue).start().unwrap()
}

pub fn act(game: &mut Game, actions: &[Action]) -> Vec<Event> {
    let mut events = Vec::new();
    actions.iter().for_each(|&action| _ = game.input(action, |event| events.push(event)));
    events
}

pub fn wait(game: &mut Game, ticks: u64) -> Vec<Event> {
    let mut events = Vec::new();
    game.advance(ticks, |event| events.push(event));
    events
}

pub fn locks(events: &[Event]) -> Vec<(u64, Lock)> {
    let lock = |event: &Event| match event.kind() {
        EventKind::Locked { lock, .. } => Some((event.tick(), lock)),
        _ => None,
    };
    events.iter().filter_map(lock).collect()
}

pub fn ticks_of(events: &[Event], wanted: fn(&EventKind) -> bool) -> Vec<u64> {
    events.iter().filter(|event| wanted(&event.kind())).map(Event::tick).collect()
}

/// Acts, hard drops, and returns the lock.
pub fn drop_after(game: &mut Game, actions: &[Action]) -> Lock {
    act(game, actions);
    locks(&act(game, &[Action::HardDrop]))[0].1
}

/// Lowers the piece until it rests, without locking it.
pub fn land(game: &mut Game) {
    while game.active().map(|piece| piece.cells()) != game.ghost() {
        game.input(Action::SoftDrop, |_| {});
    }
}

/// The bottom left corner of the piece's box.
pub fn corner(game: &Game) -> (i32, i32) {
    let cells = game.active().unwrap().cells();
    (cells.left(), cells.bottom())
}

pub fn rows(game: &Game) -> String {
    game.stack().to_string().trim_end().replace('\n', "/")
}
