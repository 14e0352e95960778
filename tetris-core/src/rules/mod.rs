//! Rules as data: the [`RulesBuilder`], the choices that it takes, and its error.

mod builder;
pub(crate) mod kicks;
mod options;
mod presets;
pub(crate) mod randomizer;
mod scoring;
pub(crate) mod shapes;
pub(crate) mod table;
mod timing;
mod validate;

use core::ops::RangeInclusive;

pub use builder::RulesBuilder;
pub use options::{
    BlockOut, Buttons, GravityTimer, HardDrop, LevelUp, Locking, Multiplier, Randomizer, SoftDrop,
};
pub use presets::Preset;
pub(crate) use presets::SRS_PIECES;
pub(crate) use timing::TICK;
pub use validate::RulesError;

use crate::cells::Cells;
use crate::piece::{Action, Piece, Turn};
use crate::time::TickRate;
use shapes::Shapes;
use table::Table;

pub(crate) const MAX_PREVIEWS: usize = 8;

/// A complete, valid set of rules. Start from a preset, and change it with [`Rules::to_builder`].
///
/// ```
/// use tetris_core::{Action, Rules};
///
/// let narrow = Rules::guideline().to_builder().width(6).hold(false).build()?;
/// assert_eq!(narrow.width(), 6);
/// assert!(!narrow.allows(Action::Hold));
/// # Ok::<(), tetris_core::rules::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    // Each field is documented on the builder's method of the same name.
    pub(crate) width: u8,
    pub(crate) height: u8,
    pub(crate) visible_height: u8,
    pub(crate) tick_rate: TickRate,

    pub(crate) pieces: [Shapes; 7],
    pub(crate) turns: [bool; 3],
    pub(crate) randomizer: Randomizer,
    pub(crate) previews: u8,
    pub(crate) hold: bool,

    pub(crate) gravity: Table<u32, 32>,
    pub(crate) gravity_timer: GravityTimer,
    pub(crate) entry_drop: bool,
    pub(crate) locking: Locking,
    pub(crate) lock_delay: u16,
    pub(crate) lock_resets: u8,
    pub(crate) soft_drop: SoftDrop,
    pub(crate) hard_drop: HardDrop,
    pub(crate) entry_delay: Table<u16, 24>,
    pub(crate) clear_delay: u16,
    pub(crate) clear_alignment: u8,

    pub(crate) buttons: Buttons,
    pub(crate) repeat_delay: u8,
    pub(crate) repeat_interval: u8,
    pub(crate) start_wait: u16,

    pub(crate) lowest_level: u8,
    pub(crate) highest_start_level: u8,
    pub(crate) level_up: LevelUp,
    pub(crate) lines_per_level: u16,

    pub(crate) t_spins: bool,
    pub(crate) multiplier: Multiplier,
    pub(crate) points: [u32; 5],
    pub(crate) mini_points: [u32; 4],
    pub(crate) spin_points: [u32; 4],
    pub(crate) perfect_points: [u32; 4],
    pub(crate) back_to_back_perfect_points: u32,
    pub(crate) back_to_back_percent: u16,
    pub(crate) combo_points: u16,
    pub(crate) soft_drop_points: u16,
    pub(crate) hard_drop_points: u16,
    pub(crate) push_points: u16,

    pub(crate) attack: [u8; 5],
    pub(crate) mini_attack: [u8; 4],
    pub(crate) spin_attack: [u8; 4],
    pub(crate) back_to_back_attack: u8,
    pub(crate) combo_attack: Table<u8, 24>,
    pub(crate) perfect_attack: u8,

    pub(crate) block_out: BlockOut,
    pub(crate) lock_out: bool,
    pub(crate) top_row_out: bool,
    pub(crate) top_out_cell: Option<(i8, i8)>,
    pub(crate) hidden_cells_vanish: bool,
}

impl Rules {
    /// A builder that starts from these rules.
    pub fn to_builder(&self) -> RulesBuilder {
        RulesBuilder::new(self.clone())
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The number of rows, hidden ones included.
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// The number of rows that a player sees.
    pub fn visible_height(&self) -> i32 {
        self.visible_height.into()
    }

    /// How many ticks make a second.
    pub fn tick_rate(&self) -> TickRate {
        self.tick_rate
    }

    /// How many coming pieces a player sees.
    pub fn previews(&self) -> usize {
        self.previews.into()
    }

    /// How the next piece is chosen.
    pub fn randomizer(&self) -> Randomizer {
        self.randomizer
    }

    /// How held buttons are read.
    pub fn buttons(&self) -> Buttons {
        self.buttons
    }

    /// The levels at which a game may start. The first is the default.
    pub fn start_levels(&self) -> RangeInclusive<u32> {
        self.lowest_level.into()..=self.highest_start_level.into()
    }

    /// Whether these rules have the action at all.
    #[inline]
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Left | Action::Right | Action::SoftDrop => true,
            Action::RotateCw => self.allows_turn(Turn::Cw),
            Action::RotateCcw => self.allows_turn(Turn::Ccw),
            Action::Rotate180 => self.allows_turn(Turn::Half),
            Action::HardDrop => self.hard_drop != HardDrop::Off,
            Action::Hold => self.hold,
        }
    }

    /// A piece's states, clockwise, as offsets from its origin. Draw the first for a held piece.
    pub fn states(&self, piece: Piece) -> &[Cells] {
        self.shapes(piece).states.as_slice()
    }

    /// Whether the last drop of a path locks the piece by itself.
    pub(crate) fn drop_locks(&self) -> bool {
        match self.hard_drop {
            HardDrop::Off => self.soft_drop == SoftDrop::Step,
            hard_drop => hard_drop == HardDrop::Lock,
        }
    }

    #[inline]
    pub(crate) fn allows_turn(&self, turn: Turn) -> bool {
        self.turns[turn as usize]
    }

    #[inline]
    pub(crate) fn shapes(&self, piece: Piece) -> &Shapes {
        &self.pieces[piece.index()]
    }
}
