//! What `run` and `bot` write and print.

use anyhow::Result;
use serde::Serialize;
use tetris_app::play::Play;
use tetris_core::{Cells, Event, EventKind, Game, GameOver, Grade, Piece, Stack};

use super::outputs::{Outputs, both};
use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
#[group(id = "output")]
pub struct Options {
    #[command(flatten)]
    pub files: Outputs,
    /// Print one JSON value, which also lists each lock
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
pub struct PlacedPiece {
    piece: Piece,
    cells: [(i32, i32); 4],
}

impl PlacedPiece {
    pub fn new(piece: Piece, cells: Cells) -> Self {
        let mut cells = cells.to_array();
        cells.sort_unstable();
        Self { piece, cells }
    }
}

#[derive(Serialize)]
struct LockRecord {
    #[serde(flatten)]
    placed: PlacedPiece,
    tick: u64,
    lines: u32,
    spin: String,
    attack: u32,
    score: u64,
}

#[derive(Serialize)]
struct Json<'a> {
    seed: String,
    tick: u64,
    over: bool,
    reason: Option<GameOver>,
    score: u64,
    lines: u32,
    level: u32,
    grade: Option<Grade>,
    board: Vec<String>,
    active: Option<PlacedPiece>,
    hold: Option<Piece>,
    next: String,
    garbage: u32,
    checksum: String,
    pieces: &'a [LockRecord],
}

pub fn rows(stack: &Stack) -> Vec<String> {
    stack.to_string().lines().map(String::from).collect()
}

/// The lowest rows of a stack, at least `height` of them, with a piece in lower case.
pub fn picture(stack: &Stack, piece: Option<(Piece, Cells)>, height: i32) -> String {
    let top = piece
        .map_or(0, |(_, cells)| cells.bottom() + cells.height())
        .max(stack.board().stack_height());
    let letter = |x, y| match piece {
        Some((piece, cells)) if cells.contains(x, y) => piece.letter().to_ascii_lowercase(),
        _ => stack.tile(x, y).map_or('.', |tile| tile.letter()),
    };
    let row = |y| (0..stack.board().width()).map(move |x| letter(x, y)).chain(['\n']);
    (0..top.max(height)).rev().flat_map(row).collect()
}

/// Gathers a run's events. Unless they are to be listed, recorded or undone, it keeps nothing that grows.
pub struct Report<'a> {
    options: &'a Options,
    keeps_locks: bool,
    locks: Vec<LockRecord>,
    attack: u64,
}

impl<'a> Report<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, keeps_locks: options.json, locks: Vec::new(), attack: 0 }
    }

    /// Decides, before play, how much of it must be remembered.
    pub fn prepare(&mut self, play: &mut Play, will_undo: bool) {
        self.keeps_locks |= will_undo;
        if self.options.files.is_empty() && !will_undo {
            play.stop_recording();
        }
    }

    /// Drops the latest locks, which were undone. Any from before a loaded save were never listed.
    pub fn forget(&mut self, locks: u64) {
        for undone in (0..locks).map_while(|_| self.locks.pop()) {
            self.attack -= u64::from(undone.attack);
        }
    }

    pub fn note(&mut self, event: Event) {
        let EventKind::Locked { lock, score, .. } = event.kind() else { return };
        self.attack += u64::from(lock.attack());
        if self.keeps_locks {
            let (placed, spin) =
                (PlacedPiece::new(lock.piece(), lock.cells()), lock.spin().to_string());
            self.locks.push(LockRecord {
                placed,
                tick: event.tick(),
                lines: lock.lines(),
                spin,
                attack: lock.attack(),
                score,
            });
        }
    }

    /// Writes the files, and prints the result even if that fails.
    pub fn finish(self, play: &Play) -> Result<()> {
        let written = self.options.files.write(play);
        both(written, self.print(play.game()))
    }

    fn print(&self, game: &Game) -> Result<()> {
        let next: String = game.next_pieces().map(|piece| piece.piece().letter()).collect();
        let active = game.active().map(|piece| (piece.piece(), piece.cells()));
        if self.options.json {
            return output::print_json(&Json {
                seed: game.seed().to_string(),
                tick: game.tick(),
                over: game.check_game_over().is_some(),
                reason: game.check_game_over(),
                score: game.score(),
                lines: game.lines(),
                level: game.level(),
                grade: game.grade(),
                board: rows(game.stack()),
                active: active.map(|(piece, cells)| PlacedPiece::new(piece, cells)),
                hold: game.hold(),
                next,
                garbage: game.waiting_garbage(),
                checksum: format!("{:016x}", game.checksum()),
                pieces: &self.locks,
            });
        }
        output::write_with(|out| {
            write!(out, "{}", picture(game.stack(), active, game.rules().visible_height()))?;
            let grade = game.grade().map_or(String::new(), |grade| format!(", grade {grade}"));
            writeln!(
                out,
                "Score {}, lines {}, level {}{grade}",
                game.score(),
                game.lines(),
                game.level()
            )?;
            writeln!(
                out,
                "Pieces {}, attack {}, tick {}",
                game.pieces(),
                self.attack,
                game.tick()
            )?;
            let next = if next.is_empty() { "-" } else { &next };
            writeln!(out, "Next {next}, hold {}", game.hold().map_or('-', Piece::letter))?;
            writeln!(out, "Seed {}, checksum {:016x}", game.seed(), game.checksum())?;
            game.check_game_over().map_or(Ok(()), |reason| writeln!(out, "Game over: {reason}"))
        })
    }
}
