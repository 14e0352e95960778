//! Queues of one length, as a tree of their beginnings, and which of them are solved.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use tetris_core::Piece;

use super::supply::Supply;

/// What stands for a piece's index at the end of a queue that is one piece short.
pub(super) const NO_PIECE: u8 = 7;

/// A queue as three bits a piece, with the first piece highest.
pub(super) type Code = u64;

pub(super) fn code_of(pieces: &[Piece], length: usize) -> Code {
    let index =
        |place| pieces.get(place).map_or(NO_PIECE.into(), |piece: &Piece| piece.index() as Code);
    (0..length).fold(0, |code, place| code << 3 | index(place))
}

pub(super) fn pieces_of(code: Code, length: usize) -> Vec<Piece> {
    let piece = |place| Piece::ALL.get((code >> (3 * place)) as usize % 8).copied();
    (0..length).rev().filter_map(piece).collect()
}

/// The queues that begin in one way.
struct Node {
    /// The last piece of that beginning.
    piece: u8,
    child_count: u8,
    first_child: u32,
    parent: u32,
    unsolved: AtomicU32,
}

pub(super) struct Queues {
    /// The root is first, and the whole queues are last, in the order of `codes`.
    nodes: Vec<Node>,
    codes: Vec<Code>,
    /// How many pieces each is cut to.
    pub(super) length: usize,
}

impl Queues {
    pub(super) const ROOT: usize = 0;

    pub(super) fn new(mut codes: Vec<Code>, length: usize) -> Self {
        codes.sort_unstable();
        codes.dedup();
        let node = |piece, parent, queues: &[Code]| Node {
            piece,
            child_count: 0,
            first_child: 0,
            parent,
            unsolved: AtomicU32::new(queues.len() as u32),
        };
        let (mut nodes, mut parent) = (vec![node(NO_PIECE, 0, &codes)], 0);
        for shift in (0..length).rev().map(|place| 3 * place) {
            for family in codes.chunk_by(|a, b| a >> shift >> 3 == b >> shift >> 3) {
                let first = nodes.len();
                let children = family.chunk_by(|a, b| a >> shift == b >> shift);
                nodes.extend(
                    children
                        .map(|queues| node((queues[0] >> shift) as u8 % 8, parent as u32, queues)),
                );
                nodes[parent].first_child = first as u32;
                nodes[parent].child_count = (nodes.len() - first) as u8;
                parent += 1;
            }
        }
        Self { nodes, codes, length }
    }

    pub(super) fn len(&self) -> usize {
        self.codes.len()
    }

    /// The most of each piece that any queue has.
    pub(super) fn supply(&self) -> Supply {
        let mut most = [0; 7];
        for code in &self.codes {
            let mut counts = [0; 8];
            (0..self.length).for_each(|place| counts[(code >> (3 * place)) as usize % 8] += 1);
            most.iter_mut().zip(counts).for_each(|(most, count)| *most = count.max(*most));
        }
        Supply::new(|piece| most[piece.index()])
    }

    pub(super) fn children(&self, node: usize) -> Range<usize> {
        let first = self.nodes[node].first_child as usize;
        first..first + usize::from(self.nodes[node].child_count)
    }

    pub(super) fn piece(&self, node: usize) -> u8 {
        self.nodes[node].piece
    }

    /// Whether every queue that begins so is solved.
    pub(super) fn is_solved(&self, node: usize) -> bool {
        self.nodes[node].unsolved.load(Relaxed) == 0
    }

    pub(super) fn mark_solved(&self, mut leaf: usize) {
        if self.nodes[leaf].unsolved.swap(0, Relaxed) > 0 {
            while leaf != Self::ROOT {
                leaf = self.nodes[leaf].parent as usize;
                self.nodes[leaf].unsolved.fetch_sub(1, Relaxed);
            }
        }
    }

    pub(super) fn unsolved(&self) -> Vec<Code> {
        let leaves = self.codes.iter().zip(self.nodes.len() - self.codes.len()..);
        leaves.filter(|&(_, leaf)| !self.is_solved(leaf)).map(|(&code, _)| code).collect()
    }

    /// The queue, if there is just one.
    pub(super) fn only(&self) -> Option<Vec<Piece>> {
        (self.len() == 1).then(|| pieces_of(self.codes[0], self.length))
    }
}
