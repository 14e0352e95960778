//! What fills a cell.

use core::fmt::{self, Write};

use crate::piece::Piece;

/// What fills a cell: part of a piece, garbage, or an item. A frontend picks a colour for each.
///
/// ```
/// use tetris_core::{Piece, Tile};
///
/// const BOMB: Tile = Tile::ITEMS[0];
/// assert_eq!((BOMB.letter(), BOMB.piece()), ('A', None));
/// assert_eq!(Tile::from_letter('t'), Some(Piece::T.into()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(u8);

/// The letter of each tile, in the order of their codes.
const LETTERS: &[u8; 15] = b"IJLOSTZGABCDEFH";

impl Tile {
    /// A cell of garbage.
    pub const GARBAGE: Self = Self(8);

    /// Seven spare tiles, for a game's own items. Their letters are `A` to `F`, and `H`.
    ///
    /// The engine treats them as any other filled cell. Place one with
    /// [`Input::set_tile`](crate::Input::set_tile), and look for it in
    /// [`EventKind::RowDestroyed`](crate::EventKind::RowDestroyed).
    pub const ITEMS: [Self; 7] =
        [Self(9), Self(10), Self(11), Self(12), Self(13), Self(14), Self(15)];

    /// The piece that left this cell, or `None` for garbage or an item.
    pub fn piece(self) -> Option<Piece> {
        Piece::ALL.get(usize::from(self.0) - 1).copied()
    }

    /// Its place in [`Tile::ITEMS`], if it is an item.
    pub fn item(self) -> Option<usize> {
        Self::ITEMS.iter().position(|&item| item == self)
    }

    /// The piece's letter, `G` for garbage, or the item's letter.
    pub fn letter(self) -> char {
        LETTERS[usize::from(self.0) - 1].into()
    }

    /// The tile with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        (1..=15).map(Self).find(|tile| tile.letter().eq_ignore_ascii_case(&letter))
    }

    /// A number from 1 to 15. Checksums and replays use it, so it never changes.
    #[inline]
    pub(crate) fn code(self) -> u64 {
        self.0.into()
    }

    /// The tile with this code, or `None` for any other number.
    pub(crate) fn of_code(code: u64) -> Option<Self> {
        (1..=15).contains(&code).then_some(Self(code as u8))
    }
}

impl From<Piece> for Tile {
    #[inline]
    fn from(piece: Piece) -> Self {
        Self(piece.index() as u8 + 1)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// The tiles of one row that was destroyed.
///
/// ```
/// use tetris_core::{Action, EventKind, Piece, Rules, Setup, Tile};
///
/// let setup = Setup::new(Rules::guideline(), 1).stack("GGG....GGG".parse()?);
/// let mut columns = Vec::new();
/// setup.queue(&[Piece::I]).start()?.input(Action::HardDrop, |event| {
///     if let EventKind::RowDestroyed { tiles, .. } = event.kind() {
///         columns.extend(tiles.iter().filter(|&(_, tile)| tile != Tile::GARBAGE).map(|(x, _)| x));
///     }
/// });
/// assert_eq!(columns, [3, 4, 5, 6]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileRow(pub(crate) u64);

impl TileRow {
    /// Each column's x and tile, from the left.
    pub fn iter(self) -> impl Iterator<Item = (i32, Tile)> {
        (0..16).filter_map(move |x| Some((x, Tile::of_code(self.0 >> (4 * x) & 15)?)))
    }

    /// Whether any of its cells has this tile.
    pub fn contains(self, tile: Tile) -> bool {
        self.iter().any(|(_, found)| found == tile)
    }
}

impl fmt::Debug for TileRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(_, tile)| tile.fmt(f))
    }
}
