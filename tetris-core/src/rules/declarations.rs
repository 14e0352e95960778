//! Every rule, declared once.
//!
//! A declaration is a doc comment, and then `name: Type = default`. From it come the field, the
//! getter, the setter, the key in files and stored forms, and the comment that a printed file has.
//! These may follow the default, in this order:
//!
//! | Part | Meaning |
//! |---|---|
//! | `within 4..=16` | Its bounds. Either may be another rule of the same topic |
//! | `read as i32` | The getter's type, where that differs |
//! | `then hook` | A function below, to call with the old value once the rule is set |
//! | `aka ["DAS"]` | Other words that people search the docs for |
//! | `stays fixed` | Neither an edit nor a stage may change it |
//! | `since 2` | The stored version that adds it. Every new rule has this, and a default that changes nothing |

use super::change::RuleChange;
use super::error::{Problem, RulesError, within};
use super::key::{Key, Visit};
use super::macros::declare_rules;
use super::options::{
    BlockOut, Buttons, GravityTimer, HardDrop, LevelUp, Locking, Multiplier, Randomizer, SoftDrop,
};
use super::presets::pieces::{CLASSIC, marking_srs};
use super::shapes::Shapes;
use super::stages::Stages;
use super::table::{List, Table};
use super::turns::Turns;
use crate::action::Turn;
use crate::piece::Piece;
use crate::time::TickRate;

/// The upper bound of `previews`.
pub(crate) const MAX_PREVIEWS: usize = 8;

const DEFAULT_PIECES: [Shapes; 7] = marking_srs(CLASSIC);

declare_rules! {
    /// A complete, valid set of rules. Start from a preset, and change it with [`Rules::to_builder`].
    /// Each rule has a getter here, with the name of its key in a rules file.
    ///
    /// ```
    /// use tetris_core::{Action, Rules};
    ///
    /// let narrow = Rules::guideline().to_builder().width(6).hold(false).build()?;
    /// assert_eq!((narrow.width(), narrow.lock_delay()), (6, 500));
    /// assert!(!narrow.allows(Action::Hold));
    /// # Ok::<(), tetris_core::rules::RulesError>(())
    /// ```
    pub struct Rules;

    /// Changes a set of rules, from [`Rules::to_builder`]. Its methods have the names of a rules file's
    /// keys. Mistakes are reported by [`RulesBuilder::build`].
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Turn, rules::Randomizer};
    ///
    /// let rules = Rules::guideline()
    ///     .to_builder()
    ///     .randomizer(Randomizer::Uniform)
    ///     .turns(&[Turn::Cw, Turn::Ccw, Turn::Half])
    ///     .kicks(Piece::T, Turn::Half, 0, &[(0, 1)])
    ///     .gravity(&[0]) // instant
    ///     .build()?;
    /// # Ok::<(), tetris_core::rules::RulesError>(())
    /// ```
    pub struct RulesBuilder;

    "The board and the clock", board: BoardRules {
        /// The number of columns. Changing it moves the entries and the top-out cell with the middle.
        width: u8 = 10, within 4..=16, read as i32, then follow_width, stays fixed;
        /// The number of rows, hidden ones included. Nothing may rise above them.
        height: u8 = 20, within 4..=48, read as i32, stays fixed;
        /// The number of rows that a player sees. Changing it moves the entries and the top-out cell
        /// with the top.
        visible_height: u8 = 20, within 4..=height, read as i32, then follow_visible_height, stays fixed;
        /// How many ticks pass in how many seconds: from 1 to 10000 ticks a second. Every time in the
        /// rules is in ticks, so going from 1000 a second to 60 makes a 500 ms delay last 8 seconds.
        tick_rate: TickRate = TickRate { ticks: 1000, seconds: 1 }, stays fixed;
    }

    "The pieces", dealing: DealingRules {
        /// The turns that a player can make: any of "cw", "ccw" and "half".
        turns: Turns = Turns::QUARTERS;
        /// The arcade's centre-column rule: J, L and T do not kick if the first blocked cell of the new state,
        /// reading from its top left, is in the column of the piece's origin.
        centre_column_rule: bool = false, aka ["ARS"], stays fixed, since 2;
        /// How the next piece is chosen.
        randomizer: Randomizer = Randomizer::Uniform;
        /// With `randomizer = "bag"`: how many of each piece a bag holds. 2 makes a 14-bag.
        bag_copies: u8 = 1, within 1..=255, aka ["14-bag"], since 2;
        /// With `randomizer = "history"`: the pieces that the history starts with, oldest first. It always
        /// holds as many as this, up to 8.
        history: Table<Piece, 8> = Table::of(&[Piece::Z; 4]), stays fixed, since 2;
        /// With `randomizer = "history"`: how many draws are made to find a piece that is not in the
        /// history. The last draw stands, whatever it is.
        history_draws: u8 = 4, within 1..=255, since 2;
        /// With `randomizer = "history"`: the pieces from which the game's first is drawn.
        history_first: Table<Piece, 7> = Table::of(&[Piece::I, Piece::J, Piece::L, Piece::T]), stays fixed, since 2;
        /// How many coming pieces a player sees.
        previews: u8 = 1, within 0..=8, read as usize;
        /// Whether a piece can be held, once between locks.
        hold: bool = false;
        /// Whether a piece enters already turned while a turn's button is held (IRS), if it fits so with no
        /// kick. Counter-clockwise beats clockwise.
        initial_turn: bool = false, aka ["IRS"], since 2;
        /// Whether a piece goes straight into hold while hold's button is held as it enters (IHS).
        initial_hold: bool = false, aka ["IHS"], since 2;
    }

    "Falling and locking", falling: FallingRules {
        /// How long a piece takes to fall a row, in thousandths of a tick: 800000 is 800 ticks, and 0 is
        /// instant. There is a value for each of up to 32 levels from the lowest. Higher levels share
        /// the last.
        gravity: Table<u32, 32> = Table::of(&[800_000]), then forget_speeds;
        /// Gravity as speeds, in place of `gravity` unless this is empty. Each of up to 32 is a level and the
        /// speed from that level on, in 256ths of a row a tick. Setting `gravity` empties it.
        speeds: List<[u16; 2], 32> = List::EMPTY, since 2;
        /// Gravity that grows with time: after the first number of seconds, each second adds the second
        /// number, in thousandths of a row a second. [120, 210] adds 0.21 rows a second, each second.
        gravity_growth: [u16; 2] = [0, 0], since 2;
        /// Whether time never moves or locks a piece, as in a turn-based game. `gravity` then only sets
        /// the speed of a held soft drop, and a piece that would freeze locks at once.
        no_gravity: bool = false, since 2;
        /// What gravity's timer counts from.
        gravity_timer: GravityTimer = GravityTimer::Game;
        /// Whether a piece falls one row as it enters, if it can.
        entry_drop: bool = false;
        /// Whether gravity already acts on the tick on which a piece enters after a delay.
        entry_gravity: bool = false, since 2;
        /// When a piece that rests on something locks.
        locking: Locking = Locking::Gravity;
        /// The ticks that a piece may rest before it locks, unless `locking` is "gravity".
        lock_delay: u16 = 500, within 1..=65535;
        /// With `locking = "delay"`: how many shifts and turns restart the delay. When all are spent the
        /// piece locks as soon as it rests. With 0, only reaching a lower row restarts the delay.
        lock_resets: u8 = 15;
        /// What a soft drop does to a piece that cannot move down.
        soft_drop: SoftDrop = SoftDrop::Step;
        /// What a hard drop does.
        hard_drop: HardDrop = HardDrop::Lock;
        /// Ticks from a lock to the next piece's entry (ARE). With several values, the first is for a
        /// piece whose origin locked in row 0, the next for row 1, and so on for up to 24 rows. Higher
        /// rows share the last.
        entry_delay: Table<u16, 24> = Table::of(&[0]), aka ["ARE"];
        /// Ticks before the game's first piece enters. With 0 it is in play from the start.
        first_entry_delay: u16 = 0, stays fixed, since 2;
        /// Ticks added to the entry delay after a clear.
        clear_delay: u16 = 0;
        /// Makes a clear delay start on a beat, as the NES does with 4: it waits until the tick on which
        /// the entry delay would have ended is a multiple of this. 1 adds no wait.
        clear_alignment: u8 = 1, within 1..=255;
        /// Whether full rows stay, and count for nothing. They are destroyed when this is turned off in play.
        keep_full_rows: bool = false, aka ["Zone", "cascade"], since 3;
    }

    "Held buttons", controls: ControlRules {
        /// How held buttons are read.
        buttons: Buttons = Buttons::Immediate, stays fixed;
        /// The ticks before a held shift repeats (DAS). With `buttons = "immediate"` it is not used: the
        /// player's handling sets that.
        repeat_delay: u8 = 16, within 1..=255, aka ["DAS"];
        /// The ticks between repeats (ARR). With `buttons = "immediate"` it is not used either.
        repeat_interval: u8 = 6, within 1..=repeat_delay, aka ["ARR"];
        /// With `buttons = "sampled"`: the game's first ticks have no gravity, until down is pressed.
        start_wait: u16 = 0, stays fixed;
        /// With `buttons = "charged"`: between pieces, a held shift charges only from the first number of
        /// ticks before the entry to the second.
        charge_window: [u16; 2] = [25, 3], since 2;
    }

    "Levels", levels: LevelRules {
        /// The first level, and the default start.
        lowest_level: u8 = 1, stays fixed;
        /// The highest level at which a game may start.
        highest_start_level: u8 = 1, within lowest_level..=255, stays fixed;
        /// When the level rises.
        level_up: LevelUp = LevelUp::Never;
        /// The rows between one level and the next.
        lines_per_level: u16 = 10, within 1..=65535;
        /// The level at which the game is complete and ends, unless this is 0.
        last_level: u16 = 0, stays fixed, since 2;
        /// The scores that earn each grade after 9: 8 down to 1, and then S1 to S9. With none there are no grades.
        grades: List<u32, 17> = List::EMPTY, since 2;
        /// The gates to the grade GM, up to 4. Each is a level, the least score and the last tick of the clear
        /// that reaches it. A game that passes them all is GM.
        gates: List<[u32; 3], 4> = List::EMPTY, since 2;
    }

    "Points", scoring: ScoringRules {
        /// Whether T-spins count. A T spins if it last moved by a turn, and three of the four cells
        /// diagonal to its centre are solid.
        t_spins: bool = false;
        /// Whether any piece that turns into a place where it cannot move left, right, up or down makes at
        /// least a mini spin.
        all_spins: bool = false, aka ["all-mini", "immobile"], since 2;
        /// A T-spin by a turn's last kick is always full. With this, that holds only for quarter turns from
        /// states 0 and 2.
        strict_last_kick: bool = false, since 2;
        /// The arcade's points, on top of any below. A clear of n rows earns ((level + n) / 4, rounded up, + the
        /// rows pushed down) x n x combo, and 4 times that if it is perfect. The combo starts at 1, and each
        /// clear adds 2n - 2 to it.
        level_points: bool = false, since 2;
        /// What a clear's points are multiplied by.
        multiplier: Multiplier = Multiplier::Off;
        /// Points for 0 to 4 rows with no spin.
        points: [u32; 5] = [0; 5];
        /// Points for a mini spin with 0 to 3 rows.
        mini_points: [u32; 4] = [0; 4];
        /// Points for a full spin with 0 to 3 rows.
        spin_points: [u32; 4] = [0; 4];
        /// Points that a perfect clear of 1 to 4 rows adds. A perfect clear leaves the board empty.
        perfect_points: [u32; 4] = [0; 4], aka ["all clear", "PC"];
        /// Points that a back-to-back perfect clear of four rows adds instead, unless this is 0.
        back_to_back_perfect_points: u32 = 0;
        /// The percentage of its points that a back-to-back (B2B) clear earns. That is four rows or a
        /// spin clear, after another with no easier clear between.
        back_to_back_percent: u16 = 100, aka ["B2B"];
        /// Whether a perfect clear counts for back-to-back, as four rows and spin clears do.
        perfect_is_difficult: bool = false, since 2;
        /// Points for a combo: the second clear in a row adds this, the third twice this, and so on.
        /// Locks report a combo only under rules that give it points or attack.
        combo_points: u16 = 0, aka ["REN"];
        /// Points for each row of a soft drop. They are never multiplied.
        soft_drop_points: u16 = 0;
        /// Points for each row of a hard drop. They are never multiplied.
        hard_drop_points: u16 = 0;
        /// With `buttons = "sampled"`: points for holding down until the piece locks, for each row that
        /// it was pushed.
        push_points: u16 = 0;
    }

    "Attack: rows of garbage sent", versus: VersusRules {
        /// Attack for 0 to 4 rows with no spin.
        attack: [u8; 5] = [0; 5];
        /// Attack for a mini spin with 0 to 3 rows.
        mini_attack: [u8; 4] = [0; 4];
        /// Attack for a full spin with 0 to 3 rows.
        spin_attack: [u8; 4] = [0; 4];
        /// Attack that a back-to-back clear adds.
        back_to_back_attack: u8 = 0;
        /// Whether a back-to-back clear's attack also grows with its chain c, as in TETR.IO's first season. From c = 3,
        /// with L = ln(1 + 0.8(c - 1)), it adds L's whole part and a third of 1 + L's fraction.
        growing_back_to_back: bool = false, aka ["B2B chaining"], since 3;
        /// Attack that the first clear in a row adds, then the second, and so on for up to 24. Longer
        /// combos share the last.
        combo_attack: Table<u8, 24> = Table::of(&[0]);
        /// A perfect clear's whole attack, unless this is 0.
        perfect_attack: u8 = 0;
        /// Attack that a perfect clear sends besides, as a batch of its own.
        perfect_extra_attack: u8 = 0, since 2;
        /// Whether combo c multiplies a clear's attack by (4 + c) / 4, and from c = 2 makes it at least
        /// ln(1 + 1.25c).
        multiplied_combos: bool = false, since 2;
        /// Attack that four rows or a spin clear adds if a destroyed row held garbage.
        garbage_clear_attack: u8 = 0, since 2;
        /// Unless this is 0, ending a back-to-back chain of at least this many clears releases a surge: an
        /// attack of the chain's length less `surge_loss`, in three batches.
        surge_chain: u8 = 0, aka ["B2B charging"], since 2;
        /// The rows by which a surge falls short of its chain's length.
        surge_loss: u8 = 1, since 3;
        /// Attack that grows with time: after the first number of seconds, each second adds the second number
        /// to its multiplier, in thousandths. It does not multiply `garbage_clear_attack`.
        attack_growth: [u16; 2] = [0, 0], since 2;
        /// On this many of the game's first locks, attack cancels double while at least as many rows wait as
        /// the player has sent.
        opener_locks: u8 = 0, stays fixed, since 2;
        /// The most rows of garbage that rise after one lock, unless this is 0. The rest wait on.
        garbage_cap: u8 = 0, since 2;
        /// The ticks for which an opponent's attack is on its way. It can be cancelled then, but cannot rise.
        garbage_travel: u16 = 0, since 2;
    }

    "The end", ending: EndingRules {
        /// When a piece that overlaps the stack ends the game.
        block_out: BlockOut = BlockOut::Entry, stays fixed;
        /// Whether a piece that would overlap the stack just after a clear enters higher instead, at the
        /// lowest place where it fits.
        clutch: bool = false, since 2;
        /// Whether the game ends when a piece locks wholly above the visible rows.
        lock_out: bool = false;
        /// Whether the game ends when a lock leaves the stack in the top visible row or above, before
        /// rows are destroyed.
        top_row_out: bool = false;
        /// A cell that ends the game if it is filled after rows are destroyed. In a file, none is `[]`.
        top_out_cell: Option<(i8, i8)> = None, stays fixed;
        /// Whether cells above the visible rows vanish when a piece locks.
        hidden_cells_vanish: bool = false;
    }
}

fn follow_width(rules: &mut Rules, old: u8) {
    move_entries(rules, i16::from(rules.board.width / 2) - i16::from(old / 2), 0);
}

fn follow_visible_height(rules: &mut Rules, old: u8) {
    move_entries(rules, 0, i16::from(rules.board.visible_height) - i16::from(old));
}

fn forget_speeds(rules: &mut Rules, _old: Table<u32, 32>) {
    rules.falling.speeds = List::EMPTY;
}

fn move_entries(rules: &mut Rules, right: i16, up: i16) {
    let add = |from: i8, by: i16| (i16::from(from) + by).clamp(-100, 100) as i8;
    let moved = |(x, y)| (add(x, right), add(y, up));
    for shapes in &mut rules.pieces {
        shapes.entries = shapes.entries.map(moved);
    }
    rules.ending.top_out_cell = rules.ending.top_out_cell.map(moved);
}
