//! What the networks for versus see of a position.

use tetris_core::{Board, Piece, Position};

use crate::bot::facts::{FULL, Facts, Kind, ONES, WIDTH, count_at, runs};

/// A column, and its height.
const HEIGHT: Kind<2> = Kind::after(0, [10, 24]);
/// An inner column, and the steps to its two neighbours, from −4 to 4.
const STEPS: Kind<3> = Kind::after(HEIGHT.end(), [8, 9, 9]);
/// The cells that flank the four above a column's top, and the gaps left in the lower two of those rows.
/// This is what shows a well or a T-slot.
const SURFACE: Kind<3> = Kind::after(STEPS.end(), [256, 3, 4]);
/// A row with no hole: its empty cells, and how many runs they make.
const OPEN_ROW: Kind<2> = Kind::after(SURFACE.end(), [9, 4]);
/// A row with holes: its first hole's cover, the roofs above the row, whether it has one itself, its holes,
/// its other empty cells, and whether one of those is beside a hole.
const CLOSED_ROW: Kind<6> = Kind::after(OPEN_ROW.end(), [8, 5, 2, 3, 3, 2]);
/// One of the highest roofed holes: which it is, its column and its cover.
const ROOF: Kind<3> = Kind::after(CLOSED_ROW.end(), [ROOFS, 10, 8]);
/// The cells around such a hole. This is what shows a slot that a piece can be kicked into.
const CAVE: Kind<2> = Kind::after(ROOF.end(), [256, 4]);
/// The filled cells of a stack that is low enough for a perfect clear.
const LOW_STACK: Kind<1> = Kind::after(CAVE.end(), [40]);
/// The height of the stack, and that of the columns where pieces enter, once the waiting garbage is in.
const PEAK: Kind<1> = Kind::after(LOW_STACK.end(), [28]);
const ENTRY: Kind<1> = Kind::after(PEAK.end(), [28]);
const GARBAGE: Kind<2> = Kind::after(ENTRY.end(), [2, 14]);
const COMBO: Kind<1> = Kind::after(GARBAGE.end(), [10]);
const CHAIN: Kind<1> = Kind::after(COMBO.end(), [24]);
/// The piece in hold and the next three, each of which may be unknown.
const PIECE: Kind<2> = Kind::after(CHAIN.end(), [4, 8]);
/// How far off the next T is, and the next I.
const WAIT: Kind<2> = Kind::after(PIECE.end(), [2, 16]);

/// How many cases there are in all.
#[cfg(any(test, feature = "tuner"))]
pub const CASES: usize = WAIT.end();
const ROOFS: usize = 3;
/// Rows below the highest this many hardly matter.
const DEEPEST: usize = 24;

impl Facts {
    /// The facts about pieces. `name` may swap a piece for its mirror image.
    pub fn add_pieces(&mut self, position: &Position, name: impl Fn(Piece) -> Piece) {
        let known = || {
            position.active().map(|active| active.piece()).into_iter().chain(position.next_pieces())
        };
        let mut next = known();
        let pieces = [position.hold(), next.next(), next.next(), next.next()];
        for (place, piece) in pieces.into_iter().enumerate() {
            self.add(&PIECE, [place, piece.map_or(7, |piece| name(piece).index())]);
        }
        let bag: u32 = Piece::ALL.iter().filter_map(|&piece| position.left_in_bag(piece)).sum();
        for (which, wanted) in [Piece::T, Piece::I].into_iter().enumerate() {
            // The first five cases are for a known piece. The others go by its mean place in the bag.
            let mean_place = match position.left_in_bag(wanted) {
                Some(0) => bag + 3,
                Some(_) => bag / 2,
                None => 4,
            };
            let known_place = known().position(|piece| piece == wanted).map(|place| place.min(4));
            let wait = known_place.unwrap_or_else(|| 5 + known().count() + mean_place as usize);
            self.add(&WAIT, [which, wait]);
        }
    }

    /// The facts about a board, whose lowest `unseen_rows` count only for their height, and about what the
    /// next clear would inherit from `position`. `lift` is added to every height.
    #[inline(always)]
    pub fn add_stack(&mut self, board: &Board, position: &Position, unseen_rows: i32, lift: i32) {
        let top = (board.stack_height() - unseen_rows).max(0) as usize;
        let raised = |height: usize| (height as i32 + unseen_rows + lift).max(0) as usize;
        let scan = self.add_rows(top, |y| board.row(y as i32 + unseen_rows));
        let heights: [usize; WIDTH as usize] = std::array::from_fn(|x| count_at(scan.heights, x));
        for (x, &height) in heights.iter().enumerate() {
            self.add(&HEIGHT, [x, raised(height)]);
            let rows = scan.four_rows(height + 2);
            let gaps = |row: u64| (!row & 0xfff).count_ones() as usize;
            self.add(&SURFACE, [flanks(rows, x), gaps(rows) - 1, gaps(rows >> 16) - 1]);
        }
        for x in 0..heights.len() - 2 {
            let step = |to: usize| (heights[to] + 4).saturating_sub(heights[x + 1]);
            self.add(&STEPS, [x, step(x), step(x + 2)]);
        }
        for &(x, y) in &scan.roofed[..scan.roofs.min(ROOFS)] {
            let rows = scan.four_rows(y);
            let below = (rows >> (x + 1) & 1) | (rows >> (x + 16) & 2);
            self.add(&CAVE, [flanks(rows, x), below as usize]);
        }

        let waiting = position.waiting_garbage() as usize;
        if top <= 4 && unseen_rows == 0 {
            self.add(&LOW_STACK, [(0..heights.len()).map(|x| count_at(scan.filled, x)).sum()]);
        }
        self.add(&PEAK, [raised(top) + waiting]);
        self.add(&ENTRY, [raised(heights[3..7].iter().fold(0, |a, &b| a.max(b))) + waiting]);
        self.add(&GARBAGE, [0, waiting]);
        self.add(&GARBAGE, [1, unseen_rows as usize]);
        self.add(&COMBO, [position.combo() as usize]);
        self.add(&CHAIN, [position.chain() as usize]);
    }

    /// Goes down the rows once, for their own facts and for what the others need.
    #[inline(always)]
    fn add_rows(&mut self, top: usize, row_at: impl Fn(usize) -> u32) -> RowScan {
        let mut scan =
            RowScan { heights: 0, filled: 0, rows: [OPEN_SKY; _], roofed: [(0, 0); _], roofs: 0 };
        let (mut above, mut covered, mut rows) = (0, 0, OPEN_SKY);
        for y in (0..top).rev() {
            let row = row_at(y) & FULL;
            let (holes, open) = (covered & !row, !covered & !row & FULL);
            if top - y > DEEPEST {
                // It only adds to the heights.
            } else if holes == 0 {
                // A full row that the rules keep wraps round to the last case.
                self.add(
                    &OPEN_ROW,
                    [(open.count_ones() as usize).wrapping_sub(1), runs(open).wrapping_sub(1)],
                );
            } else {
                let roofed = holes & above;
                let x = if roofed != 0 { roofed } else { holes }.trailing_zeros() as usize;
                let cover = count_at(scan.filled, x) - 1;
                let parts = [
                    cover,
                    scan.roofs,
                    usize::from(roofed != 0),
                    holes.count_ones() as usize - 1,
                    open.count_ones() as usize,
                    usize::from((open << 1 | open >> 1) & holes != 0),
                ];
                self.add(&CLOSED_ROW, parts);
                if roofed != 0 && scan.roofs < ROOFS {
                    self.add(&ROOF, [scan.roofs, x, cover]);
                    scan.roofed[scan.roofs] = (x, y);
                }
                scan.roofs += usize::from(roofed != 0);
            }
            (above, covered) = (row, covered | row);
            scan.heights += ONES[covered as usize];
            scan.filled += ONES[row as usize];
            rows = rows << 16 | u64::from(row << 1) | WALLS;
            scan.rows[(y + 2) % scan.rows.len()] = rows;
        }
        scan.rows[1] = rows << 16 | 0xfff;
        scan.rows[0] = scan.rows[1] << 16 | 0xfff;
        scan
    }
}

/// In a word of four rows, each has 16 bits: a wall, the ten cells, and a wall.
const WALLS: u64 = 1 | 2 << WIDTH;
const OPEN_SKY: u64 = WALLS * 0x0001_0001_0001_0001;

struct RowScan {
    /// Six bits for each column: its height, and how many of its cells are filled.
    heights: u64,
    filled: u64,
    /// Entry `y` has the four rows from `y − 2` up. Those under the floor are full.
    rows: [u64; 64],
    /// The column and row of the highest roofed holes, and how many rows have one.
    roofed: [(usize, usize); ROOFS],
    roofs: usize,
}

impl RowScan {
    #[inline]
    fn four_rows(&self, entry: usize) -> u64 {
        self.rows[entry % self.rows.len()]
    }
}

/// The eight cells to the left and right of column `x` in four rows, gathered into a byte.
#[inline]
fn flanks(rows: u64, x: usize) -> usize {
    let cells = rows >> x & 0x0005_0005_0005_0005;
    let pairs = cells | cells >> 15;
    ((pairs | pairs >> 28) & 0xff) as usize
}
