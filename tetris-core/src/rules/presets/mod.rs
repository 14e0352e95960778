//! The four presets. They are data: nothing else in the engine knows their names.

mod pieces;

use core::fmt;

use super::shapes::Shapes;
use super::table::Table;
use super::{
    BlockOut, Buttons, GravityTimer, HardDrop, LevelUp, Locking, Multiplier, Randomizer, Rules,
    SoftDrop,
};
use crate::time::TickRate;

/// A named set of rules, for menus and command lines.
///
/// ```
/// use tetris_core::{Rules, rules::Preset};
///
/// assert_eq!(Preset::from_name("NES").map(Preset::rules), Some(Rules::nes()));
/// assert_eq!(Preset::of(&Rules::swing()), Some(Preset::Swing));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Preset {
    /// [`Rules::classic`].
    Classic,
    /// [`Rules::swing`].
    Swing,
    /// [`Rules::guideline`].
    Guideline,
    /// [`Rules::nes`].
    Nes,
}

impl Preset {
    /// Every preset. A later release may add to the end.
    pub const ALL: &'static [Self] = &[Self::Classic, Self::Swing, Self::Guideline, Self::Nes];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        ["classic", "swing", "guideline", "nes"][self as usize]
    }

    /// The preset with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    /// The preset that equals these rules.
    pub fn of(rules: &Rules) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.rules() == *rules)
    }

    /// Its rules.
    pub const fn rules(self) -> Rules {
        match self {
            Self::Classic => Rules::classic(),
            Self::Swing => Rules::swing(),
            Self::Guideline => Rules::guideline(),
            Self::Nes => Rules::nes(),
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Rules {
    /// The Java course's game: pieces turn about their first cell and fall every 800 ms.
    #[inline]
    pub const fn classic() -> Self {
        CLASSIC
    }

    /// The Swing tutorial's game: pieces enter in any state, turn clockwise, and freeze on a drop.
    #[inline]
    pub const fn swing() -> Self {
        SWING
    }

    /// Modern play: SRS kicks, a 7-bag, hold, lock delay, T-spins, combos and attack.
    #[inline]
    pub const fn guideline() -> Self {
        GUIDELINE
    }

    /// The NTSC console game, exact to the frame. A tick is a frame.
    #[inline]
    pub const fn nes() -> Self {
        NES
    }
}

pub(crate) const SRS_PIECES: [Shapes; 7] = marking_srs(pieces::GUIDELINE);

/// Marks the pieces that match the Super Rotation System's. Any rules get the faster code for those.
pub(super) const fn marking_srs(mut pieces: [Shapes; 7]) -> [Shapes; 7] {
    let mut index = 0;
    while index < pieces.len() {
        pieces[index].survey.is_srs = pieces[index].turns_like(&pieces::GUIDELINE[index]);
        index += 1;
    }
    pieces
}

/// What the presets share, with every extra turned off.
const PLAIN: Rules = Rules {
    width: 10,
    height: 20,
    visible_height: 20,
    tick_rate: TickRate { ticks: 1000, seconds: 1 },
    pieces: marking_srs(pieces::CLASSIC),
    turns: [true, true, false],
    randomizer: Randomizer::Uniform,
    previews: 1,
    hold: false,
    gravity: Table::of(&[800_000]),
    gravity_timer: GravityTimer::Game,
    entry_drop: false,
    locking: Locking::Gravity,
    lock_delay: 500,
    lock_resets: 15,
    soft_drop: SoftDrop::Step,
    hard_drop: HardDrop::Lock,
    entry_delay: Table::of(&[0]),
    clear_delay: 0,
    clear_alignment: 1,
    buttons: Buttons::Immediate,
    repeat_delay: 16,
    repeat_interval: 6,
    start_wait: 0,
    lowest_level: 1,
    highest_start_level: 1,
    level_up: LevelUp::Never,
    lines_per_level: 10,
    t_spins: false,
    multiplier: Multiplier::Off,
    points: [0; 5],
    mini_points: [0; 4],
    spin_points: [0; 4],
    perfect_points: [0; 4],
    back_to_back_perfect_points: 0,
    back_to_back_percent: 100,
    combo_points: 0,
    soft_drop_points: 0,
    hard_drop_points: 0,
    push_points: 0,
    attack: [0; 5],
    mini_attack: [0; 4],
    spin_attack: [0; 4],
    back_to_back_attack: 0,
    combo_attack: Table::of(&[0]),
    perfect_attack: 0,
    block_out: BlockOut::Entry,
    lock_out: false,
    top_row_out: false,
    top_out_cell: None,
    hidden_cells_vanish: false,
};

const CLASSIC: Rules = Rules { points: [0, 1, 10, 30, 200], top_out_cell: Some((4, 19)), ..PLAIN };

const SWING: Rules = Rules {
    pieces: marking_srs(pieces::SWING),
    turns: [true, false, false],
    gravity: Table::of(&[1_000_000, 800_000, 600_000, 400_000, 200_000]),
    soft_drop: SoftDrop::Freeze,
    hard_drop: HardDrop::Freeze,
    highest_start_level: 5,
    points: [0, 10, 20, 50, 100],
    top_row_out: true,
    ..PLAIN
};

const GUIDELINE: Rules = Rules {
    height: 40,
    pieces: SRS_PIECES,
    randomizer: Randomizer::Bag,
    previews: 5,
    hold: true,
    gravity: Table::of(&[
        1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
        42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 455,
    ]),
    gravity_timer: GravityTimer::Piece,
    entry_drop: true,
    locking: Locking::Delay,
    soft_drop: SoftDrop::Move,
    highest_start_level: 20,
    level_up: LevelUp::Lines,
    t_spins: true,
    multiplier: Multiplier::LevelBefore,
    points: [0, 100, 300, 500, 800],
    mini_points: [100, 200, 400, 1600],
    spin_points: [400, 800, 1200, 1600],
    perfect_points: [800, 1200, 1800, 2000],
    back_to_back_perfect_points: 3200,
    back_to_back_percent: 150,
    combo_points: 50,
    soft_drop_points: 1,
    hard_drop_points: 2,
    attack: [0, 0, 1, 2, 4],
    mini_attack: [0, 0, 1, 6],
    spin_attack: [0, 2, 4, 6],
    back_to_back_attack: 1,
    combo_attack: Table::of(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
    perfect_attack: 10,
    lock_out: true,
    ..PLAIN
};

const NES: Rules = Rules {
    height: 22,
    tick_rate: TickRate { ticks: 39_375_000, seconds: 655_171 },
    pieces: marking_srs(pieces::NES),
    randomizer: Randomizer::Reroll,
    gravity: Table::of(&[
        48_000, 43_000, 38_000, 33_000, 28_000, 23_000, 18_000, 13_000, 8_000, 6_000, 5_000, 5_000,
        5_000, 4_000, 4_000, 4_000, 3_000, 3_000, 3_000, 2_000, 2_000, 2_000, 2_000, 2_000, 2_000,
        2_000, 2_000, 2_000, 2_000, 1_000,
    ]),
    gravity_timer: GravityTimer::Piece,
    lock_delay: 30,
    hard_drop: HardDrop::Off,
    entry_delay: Table::of(&[10, 10, 12, 12, 12, 12, 14, 14, 14, 14, 16, 16, 16, 16, 18]),
    clear_delay: 17,
    clear_alignment: 4,
    buttons: Buttons::Sampled,
    start_wait: 96,
    lowest_level: 0,
    highest_start_level: 29,
    level_up: LevelUp::HeadStart,
    multiplier: Multiplier::LevelAfterPlusOne,
    points: [0, 40, 100, 300, 1200],
    push_points: 1,
    block_out: BlockOut::Lock,
    hidden_cells_vanish: true,
    ..PLAIN
};
