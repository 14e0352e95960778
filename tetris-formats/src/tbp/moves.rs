//! A move as the protocol writes it.

use serde::{Deserialize, Serialize};
use tetris_core::{Cells, Game, Pace, Piece, Placement, Rules, Spin};

/// Where a piece locks, and its spin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    location: Location,
    spin: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Piece,
    orientation: Orientation,
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

impl Move {
    /// The move of a placement. It is `None` for a shape that the protocol lacks, as custom rules may have.
    pub fn of(placement: Placement) -> Option<Self> {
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

    /// Its piece, cells and spin. It is `None` if the spin is not one of the protocol's.
    pub fn parts(&self) -> Option<(Piece, Cells, Spin)> {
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

/// The first of the moves that can be played with its spin, at the pace if there is one, and that move
/// to send back.
pub fn first_legal(
    game: &Game,
    pace: Option<Pace>,
    moves: &[Option<Move>],
) -> Option<(Placement, Move)> {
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
    moves.iter().flatten().find_map(|wanted| {
        let (piece, cells, spin) = wanted.parts()?;
        // The protocol has no hold move. Naming the piece in play means no hold; any other means hold.
        let list = if position.active()?.piece() == piece { &plain } else { &held };
        let found = *list.iter().find(|found| (found.piece(), found.cells()) == (piece, cells))?;
        // Most bots know only T-spins, and claim no spin for a move that these rules make one.
        let as_found = (rules.all_spins() && spin == Spin::None).then_some(found);
        let mut tries = [found.with_spin(spin)].into_iter().chain(as_found);
        let placement = tries.find(can_play)?;
        Some((placement, wanted.clone()))
    })
}
