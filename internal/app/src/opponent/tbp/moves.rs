//! A move as the protocol writes it.

use serde::{Deserialize, Serialize};
use tetris_core::{Cells, Piece, Placement, Rules, Spin};

#[derive(Serialize, Deserialize)]
pub(super) struct Move {
    location: Location,
    spin: String,
}

#[derive(Serialize, Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Piece,
    orientation: Orientation,
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

impl Move {
    /// It is `None` for a shape that the protocol lacks, as custom rules may have.
    pub(super) fn of(placement: Placement) -> Option<Self> {
        use Orientation::{East, North, South, West};
        let (piece, cells) = (placement.piece(), placement.cells());
        [North, East, South, West].into_iter().find_map(|orientation| {
            let shape =
                orientation.shape(piece).filter(|shape| shape.at_origin() == cells.at_origin())?;
            let (x, y) = (cells.left() - shape.left(), cells.bottom() - shape.bottom());
            let location = Location { piece, orientation, x, y };
            Some(Self { location, spin: placement.spin().to_string() })
        })
    }

    /// It is `None` if the spin is not one of the protocol's.
    pub(super) fn parts(&self) -> Option<(Piece, Cells, Spin)> {
        let Location { piece, orientation, x, y } = self.location;
        let spin = [Spin::None, Spin::Mini, Spin::Full]
            .into_iter()
            .find(|spin| spin.to_string() == self.spin)?;
        Some((piece, orientation.shape(piece)?.offset(x, y), spin))
    }
}

impl Orientation {
    /// The protocol turns each piece's first state about one of its cells, which is our origin.
    fn shape(self, piece: Piece) -> Option<Cells> {
        let turned = |cell| (0..self as u8).fold(cell, |(x, y): (i32, i32), _| (y, -x));
        Cells::new(Rules::guideline().states(piece)[0].to_array().map(turned))
    }
}
