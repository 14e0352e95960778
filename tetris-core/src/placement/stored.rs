//! The stored forms of a piece in play, a placement and a lock.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::active::ActivePiece;
use super::game_over::GameOver;
use super::list::Placement;
use super::lock_result::Lock;
use crate::cells::Cells;
use crate::forms::impossible::possible;
use crate::forms::versioned::{Version, stored_as, versioned};
use crate::piece::Piece;
use crate::rows::Rows;
use crate::spin::Spin;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ActivePieceForm {
    piece: Piece,
    state: u8,
    cells: Cells,
}

stored_as!(ActivePiece, ActivePieceForm);

impl ActivePiece {
    fn store(&self) -> ActivePieceForm {
        ActivePieceForm { piece: self.piece(), state: self.facing(), cells: self.cells() }
    }

    fn restore(ActivePieceForm { piece, state, cells }: ActivePieceForm) -> Result<Self, String> {
        possible(state < 4, "state").map(|()| Self::new(piece, state, cells))
    }
}

versioned! {
    struct PlacementForm, up to version 1 {
        piece: ActivePiece,
        spin: Spin,
        hold: bool,
    }
}

stored_as!(Placement, PlacementForm);

impl Placement {
    fn store(&self) -> PlacementForm {
        let Self { piece, spin, hold } = *self;
        PlacementForm { version: Version::NEWEST, piece, spin, hold }
    }

    fn restore(form: PlacementForm) -> Result<Self, String> {
        Ok(Self { piece: form.piece, spin: form.spin, hold: form.hold })
    }
}

versioned! {
    struct LockForm, up to version 1 {
        piece: ActivePiece,
        rows: Vec<u8>,
        spin: Spin,
        points: u64,
        attack: u32,
        surge: u16,
        perfect_batch: u16,
        combo: u32,
        back_to_back: bool,
        perfect_clear: bool,
        game_over: Option<GameOver>,
    }
}

stored_as!(Lock, LockForm);

impl Lock {
    fn store(&self) -> LockForm {
        let Self {
            piece,
            rows,
            points,
            attack,
            surge,
            perfect_batch,
            combo,
            lines: _,
            spin,
            back_to_back,
            perfect_clear,
            game_over,
        } = *self;
        let rows = rows.iter().map(|y| y as u8).collect();
        LockForm {
            version: Version::NEWEST,
            piece,
            rows,
            spin,
            points,
            attack,
            surge,
            perfect_batch,
            combo,
            back_to_back,
            perfect_clear,
            game_over,
        }
    }

    fn restore(form: LockForm) -> Result<Self, String> {
        let LockForm {
            version: _,
            piece,
            rows,
            spin,
            points,
            attack,
            surge,
            perfect_batch,
            combo,
            back_to_back,
            perfect_clear,
            game_over,
        } = form;
        possible(
            rows.len() <= 4 && rows.iter().all(|&y| y < crate::board::MAX_HEIGHT),
            "set of rows",
        )?;
        possible(u32::from(surge) + u32::from(perfect_batch) <= attack, "attack")?;
        let rows = Rows(rows.iter().fold(0, |set, y| set | 1 << y));
        Ok(Self {
            piece,
            rows,
            points,
            attack,
            surge,
            perfect_batch,
            combo,
            lines: rows.len() as u8,
            spin,
            back_to_back,
            perfect_clear,
            game_over,
        })
    }
}
