//! The protocol's messages, and their translation to and from a game.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_core::rules::Randomizer;
use tetris_core::{Game, Pace, Piece, Placement, Position, Rules, Spin, Tile};

use super::moves::Move;

pub(super) const WIDTH: i32 = 10;
pub(super) const HEIGHT: i32 = 40;

pub(super) fn check_board(rules: &Rules) -> Result<()> {
    let fits = rules.width() == WIDTH && rules.height() <= HEIGHT;
    ensure!(fits, "the Tetris Bot Protocol needs a board 10 wide and at most 40 high");
    Ok(())
}

/// A message from a bot. Unknown fields are ignored, as the protocol says.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Info {},
    Ready {},
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        /// Each is read by itself, so that one that makes no sense does not spoil the rest.
        moves: Vec<Value>,
    },
    #[serde(other)]
    Unknown,
}

/// The first of the moves that can be played with its spin, at the pace if there is one, and that move
/// to send back.
pub fn first_legal(game: &Game, pace: Option<Pace>, moves: &[Value]) -> Option<(Placement, Value)> {
    let (rules, position) = (game.rules(), game.position());
    let [plain, held]: [Vec<_>; 2] = match pace {
        Some(pace) => {
            [pace.placements(game), pace.hold_placements(game)].map(|list| list.iter().collect())
        }
        None => [position.placements(rules), position.hold_placements(rules)]
            .map(|list| list.iter().collect()),
    };
    let can_play = |&placement: &Placement| {
        position.path(rules, placement).is_ok()
            && pace.is_none_or(|pace| pace.inputs(game, placement).is_ok())
    };
    moves.iter().find_map(|value| {
        let wanted = Move::deserialize(value).ok()?;
        let (piece, cells, spin) = wanted.parts()?;
        // The protocol has no hold move. Naming the piece in play means no hold; any other means hold.
        let list = if position.active()?.piece() == piece { &plain } else { &held };
        let found = *list.iter().find(|found| (found.piece(), found.cells()) == (piece, cells))?;
        // Most bots know only T-spins, and claim no spin for a move that these rules make one.
        let as_found = (rules.all_spins() && spin == Spin::None).then_some(found);
        let mut tries = [found.with_spin(spin)].into_iter().chain(as_found);
        let placement = tries.find(can_play)?;
        Some((placement, json!(wanted)))
    })
}

/// The piece in play, and then the previews.
pub(super) fn queue(position: &Position) -> Vec<Piece> {
    position
        .active()
        .map(|active| active.piece())
        .into_iter()
        .chain(position.next_pieces())
        .collect()
}

fn randomizer(game: &Game) -> &'static str {
    match game.rules().randomizer() {
        _ if game.has_supplied_queue() => "unknown",
        Randomizer::Bag => "seven_bag",
        Randomizer::Uniform => "uniform",
        _ => "unknown",
    }
}

pub(super) fn rules(game: &Game) -> Value {
    json!({"type": "rules", "randomizer": randomizer(game)})
}

/// `incoming` is our extension. Other bots ignore it, as they do any field that they do not know.
pub(super) fn suggest(game: &Game) -> Value {
    match game.waiting_garbage() {
        0 => json!({"type": "suggest"}),
        rows => json!({"type": "suggest", "incoming": rows}),
    }
}

pub(super) fn start(game: &Game) -> Value {
    let position = game.position();
    // The protocol has no items, so they are sent as garbage.
    let letter = |tile: Tile| tile.piece().map_or(Tile::GARBAGE.letter(), Piece::letter);
    let row = |y| (0..WIDTH).map(|x| game.stack().tile(x, y).map(letter)).collect::<Vec<_>>();
    let mut state = json!({"type": randomizer(game)});
    if state["type"] == "seven_bag" {
        state["bag_state"] = json!(
            Piece::ALL
                .into_iter()
                .filter(|&piece| game.position().left_in_bag(piece) != Some(0))
                .collect::<Vec<_>>()
        );
    }
    json!({
        "type": "start",
        "hold": game.hold(),
        "queue": queue(&position),
        "combo": position.combo(),
        "back_to_back": position.back_to_back(),
        "board": (0..HEIGHT).map(row).collect::<Vec<_>>(),
        "randomizer": state,
    })
}
