//! The finesse drill's targets: every place on an empty board.

use tetris_core::{Board, Cells, Piece, Placement, Position, Press, Rules};

use super::dice::Dice;

/// One target in this many is a missed one, while there are any.
const MISSED_SHARE: usize = 3;
/// How many times a missed target must be hit before it is forgotten.
const REPEATS: usize = 2;

pub(super) struct Target {
    pub(super) piece: Piece,
    pub(super) cells: Cells,
    pub(super) fewest: Vec<Press>,
    /// The piece, and then each cell's column and row, as in "O00100111".
    name: String,
}

pub(super) struct Finesse {
    targets: Vec<Target>,
    /// The target in play and those of the previews, as places in `targets`.
    coming: Vec<usize>,
}

impl Finesse {
    pub(super) fn new(rules: &Rules, dice: &mut Dice, missed: &[String]) -> Self {
        let board = Board::new(rules.width(), rules.height()).expect("the size is valid");
        let mut finesse = Self { targets: Vec::new(), coming: Vec::new() };
        for piece in Piece::ALL {
            let mut position = Position::new(rules, &board).expect("the board is the rules' own");
            position.supply(rules, piece);
            for cells in position.placements(rules).iter().map(Placement::cells) {
                let mut name = piece.to_string();
                cells.into_iter().for_each(|(x, y)| name += &format!("{x}{y}"));
                // A place is listed again for each spin that can end there.
                if finesse.find(&name).is_none()
                    && let Some(active) = position.active()
                    && let Some(fewest) = active.fewest_presses(rules, &board, cells)
                {
                    finesse.targets.push(Target { piece, cells, fewest: fewest.to_vec(), name });
                }
            }
        }
        (0..=rules.previews() + 1).for_each(|_| finesse.add(dice, missed));
        finesse
    }

    pub(super) fn target(&self) -> &Target {
        &self.targets[self.coming[0]]
    }

    pub(super) fn queue(&self) -> Vec<Piece> {
        self.coming.iter().map(|&index| self.targets[index].piece).collect()
    }

    /// Goes on to the next target. Returns the piece that joins the queue.
    pub(super) fn go_on(&mut self, dice: &mut Dice, missed: &[String]) -> Piece {
        self.coming.remove(0);
        self.add(dice, missed);
        self.targets[self.coming[self.coming.len() - 1]].piece
    }

    /// `missed` has a target's name once for each hit that is still owed.
    pub(super) fn note(&self, is_hit: bool, missed: &mut Vec<String>) {
        let name = &self.target().name;
        let owed = missed.iter().filter(|other| *other == name).count();
        missed.retain(|other| other != name);
        for _ in 0..if is_hit { owed.saturating_sub(1) } else { REPEATS } {
            missed.push(name.clone());
        }
    }

    fn add(&mut self, dice: &mut Dice, missed: &[String]) {
        let is_due = !missed.is_empty() && dice.below(MISSED_SHARE) == 0;
        let again = if is_due { self.find(&missed[dice.below(missed.len())]) } else { None };
        let again = again.filter(|index| !self.coming.contains(index));
        self.coming.push(again.unwrap_or_else(|| dice.below(self.targets.len())));
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.targets.iter().position(|target| target.name == name)
    }
}
