//! `Opener`: a setup to build, read from a stack's lettered cells.

use rustc_hash::FxHashSet;
use tetris_core::{Piece, Rules, Stack, Tile};

use super::build_graph::BuildGraph;
use super::drawing::{Drawing, MAX_ROWS, Slot};
use super::error::MAX_PIECES;
use super::field::set_bits;
use super::queue_list::QueueList;
use super::reach::{movement_rules, shapes_in_open_air};

/// The most partial splits of one group of like cells that are tried.
const MAX_SPLITS: usize = 1 << 17;

/// A setup to build. Its lettered cells are the pieces to place, and any others are there from the start.
///
/// Pieces move as they do for a [`Solver`](super::Solver), and a row is cleared as soon as it is full, so
/// a later piece may be drawn on both sides of it. Where like pieces touch, any way to split them counts.
///
/// ```
/// use tetris_core::{Piece::*, Rules};
/// use tetris_search::solve::Opener;
///
/// let opener = Opener::new(&Rules::guideline(), &"OO........\nOO........\nIIII......".parse()?)?;
/// assert!(opener.can_build(&[O, I], true) && !opener.can_build(&[O, I], false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "setup")]
pub struct Opener {
    pieces: usize,
    /// Its own, and any mirror image's.
    pub(super) graphs: Vec<BuildGraph>,
}

/// Why a stack is no [`Opener`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenerError {
    /// The stack's width is not the rules' own.
    #[error("the setup is {stack} wide, but the rules' board is {rules}")]
    #[non_exhaustive]
    Width {
        /// The stack's width.
        stack: i32,
        /// The rules' width.
        rules: i32,
    },
    /// No cell has a piece's letter.
    #[error("the setup has no pieces to place; draw them with the letters I, J, L, O, S, T and Z")]
    NoPieces,
    /// It has more than 16 pieces or 24 rows.
    #[error("a setup has at most {MAX_PIECES} pieces and {MAX_ROWS} rows")]
    TooLarge,
    /// Some cells with one letter cannot be split into that piece.
    #[error(
        "no whole {piece} pieces fit the {piece} cells at {} (counted from 1 at the bottom left)",
        places(cells)
    )]
    #[non_exhaustive]
    BrokenPiece {
        /// The letter.
        piece: Piece,
        /// The column and row of each cell, from 0 at the bottom left.
        cells: Vec<(i32, i32)>,
    },
    /// The rules' pieces are not each other's mirror images.
    #[error("the rules' pieces cannot make the setup's mirror image")]
    NoMirror,
    /// Like pieces touch, and can be split in more ways than can be searched.
    #[error("the setup's like pieces can be split in too many ways; draw some of them as garbage")]
    TooManyWays,
}

fn places(cells: &[(i32, i32)]) -> String {
    let row = |cells: &[(i32, i32)]| {
        let columns = Vec::from_iter(cells.iter().map(|(x, _)| (x + 1).to_string()));
        let plural = if columns.len() > 1 { "s" } else { "" };
        format!("row {}, column{plural} {}", cells[0].1 + 1, columns.join(", "))
    };
    Vec::from_iter(cells.chunk_by(|a, b| a.1 == b.1).map(row)).join("; ")
}

impl Opener {
    /// The setup as it is drawn.
    pub fn new(rules: &Rules, stack: &Stack) -> Result<Self, OpenerError> {
        if stack.board().width() != rules.width() {
            return Err(OpenerError::Width { stack: stack.board().width(), rules: rules.width() });
        }
        let is_lettered = |&(x, y): &(i32, i32)| stack.tile(x, y).and_then(Tile::piece).is_some();
        let lettered = places_in(stack).filter(is_lettered).count();
        if lettered == 0 {
            return Err(OpenerError::NoPieces);
        }
        if lettered > 4 * MAX_PIECES || stack.board().stack_height() > MAX_ROWS {
            return Err(OpenerError::TooLarge);
        }
        let rules = movement_rules(rules);
        let drawing = Drawing::new(&rules, stack);
        let slots = drawing.slots(&shapes_in_open_air(&rules));
        check_whole_pieces(&drawing, &slots)?;
        let graph = BuildGraph::new(&rules, &drawing, &slots).ok_or(OpenerError::TooManyWays)?;
        Ok(Self { pieces: lettered / 4, graphs: vec![graph] })
    }

    /// The setup or its mirror image, whichever a queue can build.
    pub fn with_mirror(rules: &Rules, stack: &Stack) -> Result<Self, OpenerError> {
        let mut opener = Self::new(rules, stack)?;
        let mirror = Self::new(rules, &Self::mirror_image(stack)).map_err(|error| match error {
            OpenerError::BrokenPiece { .. } => OpenerError::NoMirror,
            error => error,
        })?;
        opener.graphs.extend(mirror.graphs);
        Ok(opener)
    }

    /// A setup as a mirror shows it, with S and Z changing places, as do J and L.
    pub fn mirror_image(stack: &Stack) -> Stack {
        let mirror = |tile: Tile| match tile.piece() {
            Some(Piece::S) => Piece::Z.into(),
            Some(Piece::Z) => Piece::S.into(),
            Some(Piece::J) => Piece::L.into(),
            Some(Piece::L) => Piece::J.into(),
            _ => tile,
        };
        let mut image = stack.clone();
        for (x, y) in places_in(stack) {
            image.set(stack.board().width() - 1 - x, y, stack.tile(x, y).map(mirror));
        }
        image
    }

    /// How many pieces it takes.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// Whether its pieces can be placed in any order at all.
    pub fn is_possible(&self) -> bool {
        self.graphs.iter().any(|graph| graph.start().is_some())
    }

    /// Whether the queue's first pieces can build it. Hold starts empty, and may keep one that is no
    /// part of it.
    pub fn can_build(&self, queue: &[Piece], has_hold: bool) -> bool {
        let (queues, mut can_build) = (QueueList::of_one(queue, has_hold), false);
        for graph in &self.graphs {
            queues.find_builders(graph, &mut |_, _| can_build = true);
        }
        can_build
    }
}

fn places_in(stack: &Stack) -> impl Iterator<Item = (i32, i32)> {
    let board = stack.board();
    (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)))
}

/// Checks each group of like cells apart, so that an error names only the group that is at fault.
fn check_whole_pieces(drawing: &Drawing, slots: &[Slot]) -> Result<(), OpenerError> {
    let letters = &drawing.letters;
    let linked = |cell: usize| {
        let (x, y, piece) = letters[cell];
        let touches = |&other: &usize| {
            let other = letters[other];
            other.2 == piece && (other.0 - x).abs() + (other.1 - y).abs() <= 1
        };
        let touching = (0..letters.len()).filter(touches).map(|other| 1 << other);
        let sharing = slots.iter().map(|slot| slot.cells).filter(|cells| cells & 1 << cell != 0);
        touching.chain(sharing).fold(0, |all: u64, cells| all | cells)
    };
    let mut starting_at = vec![Vec::new(); letters.len()];
    slots
        .iter()
        .for_each(|slot| starting_at[slot.cells.trailing_zeros() as usize].push(slot.cells));
    let mut left = drawing.all_cells();
    while left != 0 {
        let first = left.trailing_zeros() as usize;
        let (mut group, mut added) = (0, 1 << first);
        while added != 0 {
            group |= added;
            added = set_bits(added).fold(0, |all, cell| all | linked(cell)) & !group;
        }
        let mut tried = FxHashSet::default();
        if group.count_ones() % 4 != 0 || !can_split(group, &starting_at, &mut tried) {
            if tried.len() == MAX_SPLITS {
                return Err(OpenerError::TooManyWays);
            }
            let cells = set_bits(group).map(|cell| (letters[cell].0, letters[cell].1)).collect();
            return Err(OpenerError::BrokenPiece { piece: letters[first].2, cells });
        }
        left &= !group;
    }
    Ok(())
}

/// `starting_at` has the cells of each slot, listed under its first cell.
fn can_split(cells: u64, starting_at: &[Vec<u64>], tried: &mut FxHashSet<u64>) -> bool {
    let Some(first) = set_bits(cells).next() else { return true };
    let mut fitting = starting_at[first].iter().filter(|&slot| slot & !cells == 0);
    tried.len() < MAX_SPLITS
        && tried.insert(cells)
        && fitting.any(|slot| can_split(cells & !slot, starting_at, tried))
}
