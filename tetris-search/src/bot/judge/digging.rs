//! The judge that digs with the fewest pieces.
//!
//! Garbage rows are counted from the highest, which is *layer* 0. A row above them belongs to the first layer
//! whose hole it covers, or covers a gap in another row of that layer: it must be cleared to get there.

use tetris_core::{Board, Lock, Piece, Position};

use crate::bot::facts::{FULL, Facts, Kind, ONES, WIDTH, count_at, runs};
use crate::bot::node::Node;

pub const DISCOUNT: f32 = 0.98;
/// What topping out costs, in pieces.
pub const LOSS: f32 = 100.0;
/// About the pieces that a garbage row takes. Each piece costs 1 and each row earns this, so usual play
/// comes to nothing.
const PIECES_FOR_A_ROW: f32 = 2.0;
/// A stack above this height is in danger, since a dig's rows come back under it.
const SAFE_HEIGHT: i32 = 15;

/// Layers below this many are as one.
const LAYERS: usize = 5;

/// A column's distance from the wall, and its height from one below the garbage's top.
const HEIGHT: Kind<2> = Kind::after(0, [5, 9]);
/// A column's distance from the wall, its height, and the steps to the outer and inner neighbours, −3 to 3.
const STEPS: Kind<4> = Kind::after(HEIGHT.end(), [2, 3, 7, 7]);
/// A row above the garbage: its layer, its empty cells, how many runs they make, and how many are holes.
const ROW: Kind<4> = Kind::after(STEPS.end(), [LAYERS + 1, 9, 3, 3]);
/// One of the lowest two of those rows, a run of its empty cells, how long that is, and what is under it.
const GAP: Kind<4> = Kind::after(ROW.end(), [2, 8, 3, 2]);
/// Such a row's place above the garbage, and its layer.
const PLACE: Kind<2> = Kind::after(GAP.end(), [6, LAYERS + 1]);
/// A layer, the cover of its hole, and how far that is from the wall.
const COVER: Kind<3> = Kind::after(PLACE.end(), [LAYERS, 5, 4]);
/// A layer, how far its hole is from the one above, and whether the two are both open to the sky.
const APART: Kind<3> = Kind::after(COVER.end(), [LAYERS, 5, 2]);
/// One of the first layers with an open hole, and the heights of the hole's lower and higher neighbours.
const SHAFT: Kind<3> = Kind::after(APART.end(), [3, 5, 6]);
/// The cells that flank the first hole in the two rows above it, two to each side.
const MOUTH: Kind<1> = Kind::after(SHAFT.end(), [256]);
/// A layer, and the cells that must be filled to open its hole.
const WORK: Kind<2> = Kind::after(MOUTH.end(), [LAYERS, 24]);
/// The garbage rows that are left in all, and those on the board.
const LEFT: Kind<2> = Kind::after(WORK.end(), [2, 9]);
/// The piece in hold and the next three, each of which may be unknown.
const PIECE: Kind<2> = Kind::after(LEFT.end(), [4, 8]);

#[cfg(any(test, feature = "tuner"))]
pub const CASES: usize = PIECE.end();
/// Rows further above the garbage than this are not looked at one by one.
const HIGHEST: i32 = 12;

#[inline(always)]
pub fn reward(from: &Node, lock: &Lock) -> f32 {
    PIECES_FOR_A_ROW * from.garbage_in(lock) as f32 - 1.0
}

/// The network sees heights from the garbage's top, so it knows nothing of the ceiling.
#[inline(always)]
pub fn danger(position: &Position, lift: i32) -> f32 {
    let height = position.board().stack_height() + position.waiting_garbage() as i32 + lift;
    (height - SAFE_HEIGHT).max(0).pow(2) as f32 / 2.0
}

/// `name` may swap a piece for its mirror image.
#[inline(always)]
pub fn add_pieces(facts: &mut Facts, position: &Position, name: impl Fn(Piece) -> Piece) {
    let (active, mut next) =
        (position.active().map(|active| active.piece()), position.next_pieces());
    for (place, piece) in
        [position.hold(), active, next.next(), next.next()].into_iter().enumerate()
    {
        facts.add(&PIECE, [place, piece.map_or(7, |piece| name(piece).index())]);
    }
}

/// The facts about a board that has the garbage rows of `node`.
#[inline(always)]
pub fn add_board(facts: &mut Facts, board: &Board, node: &Node) {
    let floor = i32::from(node.garbage_rows.unwrap_or(0));
    let top = board.stack_height().clamp(floor, floor + HIGHEST);
    let layers = LAYERS.min(floor as usize);
    let hole_of = |layer: usize| !board.row(floor - 1 - layer as i32) & FULL;
    facts.add(&LEFT, [0, node.lines_left as usize]);
    facts.add(&LEFT, [1, floor as usize]);

    // The columns that each row has covered, and each column's height and cells above the garbage.
    let (mut covers, mut covered, mut heights, mut filled) = ([0; HIGHEST as usize], 0, 0, 0);
    for y in (floor..top).rev() {
        covers[(y - floor) as usize] = covered;
        covered |= board.row(y) & FULL;
        heights += ONES[covered as usize];
        filled += ONES[(board.row(y) & FULL) as usize];
    }
    let first_hole = if layers > 0 { hole_of(0) } else { 0 };
    let heights: [usize; WIDTH as usize] = std::array::from_fn(|x| {
        count_at(heights, x) + usize::from((first_hole & !covered) >> x & 1 == 0)
    });
    add_surface(facts, &heights);

    // The columns that must be open to reach each layer, and the cells that its rows lack.
    let (mut needed, mut work) = ([0; LAYERS], [0; LAYERS + 1]);
    (0..layers).for_each(|layer| needed[layer] = hole_of(layer));
    for (place, y) in (floor..top).enumerate() {
        let (row, empty) = (board.row(y) & FULL, !board.row(y) & FULL);
        let layer = needed.iter().position(|&columns| row & columns != 0).unwrap_or(LAYERS);
        if layer < LAYERS {
            needed[layer] |= empty;
        }
        let (count, holes) = (empty.count_ones() as usize, empty & covers[place]);
        work[layer] += count;
        let parts =
            [count.wrapping_sub(1), runs(empty).wrapping_sub(1), holes.count_ones() as usize];
        facts.add(&ROW, [layer, parts[0], parts[1], parts[2]]);
        facts.add(&PLACE, [place, layer]);
        if place < 2 {
            add_gaps(facts, place, empty, !board.row(y - 1) & FULL, holes);
        }
    }

    let (mut total, mut last) = (0, 0);
    for (layer, work) in work.into_iter().enumerate().take(layers) {
        let x = (hole_of(layer).trailing_zeros() as usize).min(heights.len() - 1);
        let cover = count_at(filled, x);
        total += work;
        facts.add(&WORK, [layer, total]);
        facts.add(&COVER, [layer, cover, from_wall(x)]);
        if layer > 0 {
            facts.add(
                &APART,
                [layer, x.abs_diff(last), usize::from(cover + count_at(filled, last) == 0)],
            );
        }
        if layer < 3 && cover == 0 {
            let side =
                |x: usize| heights.get(x).map_or(5, |height| height.saturating_sub(1).min(4));
            let (left, right) = (side(x.wrapping_sub(1)), side(x + 1));
            facts.add(&SHAFT, [layer, left.min(right), left.max(right)]);
        }
        if layer == 0 {
            let flanks = |y: i32| {
                let cells = (board.row(y) << 2 | 0b11 | 0b11 << (WIDTH + 2)) >> x;
                (cells & 0b11 | cells >> 1 & 0b1100) as usize
            };
            facts.add(&MOUTH, [flanks(floor) | flanks(floor + 1) << 4]);
        }
        last = x;
    }
}

#[inline(always)]
fn add_surface(facts: &mut Facts, heights: &[usize; WIDTH as usize]) {
    for (x, &height) in heights.iter().enumerate() {
        facts.add(&HEIGHT, [from_wall(x), height]);
        if from_wall(x) > 0 {
            let (outer, inner) = if from_wall(x) == x { (x - 1, x + 1) } else { (x + 1, x - 1) };
            let step = |to: usize| (heights[to] + 3).saturating_sub(height);
            facts.add(
                &STEPS,
                [from_wall(x) - 1, height.saturating_sub(1), step(outer), step(inner)],
            );
        }
    }
}

/// The runs of a row's empty cells, given those of the row under it and its own holes.
#[inline(always)]
fn add_gaps(facts: &mut Facts, place: usize, mut empty: u32, under: u32, holes: u32) {
    while empty != 0 {
        // Adding its lowest cell carries through the first run.
        let run = empty & !(empty + (empty & empty.wrapping_neg()));
        let (length, drops) = (run.count_ones() as usize, (run & under).count_ones() as usize);
        facts.add(&GAP, [place, length - 1, drops, usize::from(run & holes != 0)]);
        empty ^= run;
    }
}

#[inline(always)]
fn from_wall(x: usize) -> usize {
    x.min(WIDTH as usize - 1 - x)
}
