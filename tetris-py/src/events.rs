//! Events, as dicts.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde::Serialize;
use tetris_core::{Cells, Event, EventKind, Player, Tile};

/// An event, with its player if it is a match's. Python gets it as a dict.
pub struct EventDict(pub Event, pub Option<Player>);
pub type Events = Vec<EventDict>;

type Cell = (i32, i32);
/// Python would get an array as a list.
pub type CellTuple = (Cell, Cell, Cell, Cell);

/// The number that stands for a cell in `Game.board`.
pub fn tile_code(tile: Option<Tile>) -> u8 {
    let Some(tile) = tile else { return 0 };
    tile.piece().map(|piece| 1 + piece.index()).or(tile.item().map(|item| 9 + item)).unwrap_or(8)
        as u8
}

pub fn cells(cells: Cells) -> CellTuple {
    cells.to_array().into()
}

/// The word that the core's stored forms have for a reason or a turn.
pub fn word(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(Into::into)
}

/// A callback that adds each event of a game to the list.
pub fn collect(events: &mut Events) -> impl FnMut(Event) {
    |event| events.push(EventDict(event, None))
}

impl<'py> IntoPyObject<'py> for EventDict {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Self(event, player) = self;
        let dict = PyDict::new(py);
        macro_rules! fill {
        ($kind:literal $(, $field:ident = $value:expr)* $(,)?) => {{
            dict.set_item("kind", $kind)?;
            dict.set_item("tick", event.tick())?;
            $(dict.set_item(stringify!($field), $value)?;)*
        }};
    }
        match event.kind() {
            EventKind::Entered { piece, .. } => {
                fill!("entered", piece = piece.piece().letter(), cells = cells(piece.cells()))
            }
            EventKind::Shifted { columns, .. } => fill!("shifted", columns = columns),
            EventKind::Turned { turn, kick, .. } => fill!("turned", turn = word(turn), kick = kick),
            EventKind::Fell { rows, .. } => fill!("fell", rows = rows),
            EventKind::SoftDropped { rows, .. } => fill!("soft_dropped", rows = rows),
            EventKind::HardDropped { rows, cells: at, .. } => {
                fill!("hard_dropped", rows = rows, cells = cells(at))
            }
            EventKind::Landed { cells: at, .. } => fill!("landed", cells = cells(at)),
            EventKind::Frozen => fill!("frozen"),
            EventKind::Held { piece, .. } => fill!("held", piece = piece.letter()),
            EventKind::Locked { lock, score, .. } => fill!(
                "locked",
                piece = lock.piece().letter(),
                cells = cells(lock.cells()),
                lines = lock.lines(),
                spin = lock.spin().to_string(),
                combo = lock.combo(),
                back_to_back = lock.back_to_back(),
                perfect_clear = lock.perfect_clear(),
                points = lock.points(),
                attack = lock.attack(),
                score = score,
            ),
            EventKind::RowDestroyed { y, .. } => fill!("row_destroyed", y = y),
            EventKind::LevelReached { level, .. } => fill!("level_reached", level = level),
            EventKind::AttackSent { rows, .. } => fill!("attack_sent", rows = rows),
            EventKind::GarbageIncoming { rows, hole, .. } => {
                fill!("garbage_incoming", rows = rows, hole = hole)
            }
            EventKind::GarbageReceived { rows, hole, .. } => {
                fill!("garbage_received", rows = rows, hole = hole)
            }
            EventKind::GarbageCancelled { rows, .. } => fill!("garbage_cancelled", rows = rows),
            EventKind::GarbageRose { rows, hole, .. } => {
                fill!("garbage_rose", rows = rows, hole = hole)
            }
            EventKind::RowsRose { rows, holes, .. } => {
                let columns = Vec::from_iter((0..16).filter(|x| holes >> x & 1 == 1));
                fill!("rows_rose", rows = rows, holes = PyTuple::new(py, columns)?)
            }
            EventKind::TileSet { x, y, tile, .. } => {
                fill!("tile_set", x = x, y = y, tile = tile_code(tile))
            }
            EventKind::GameOver { reason, .. } => fill!("game_over", reason = word(reason)),
            _ => fill!("other"),
        }
        if let Some(player) = player {
            dict.set_item("player", player.index())?;
        }
        Ok(dict)
    }
}
