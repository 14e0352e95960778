//! Makes [`Rules`] one field at a time.

use super::kicks::Kicks;
use super::presets::marking_srs;
use super::shapes::Shapes;
use super::table::Table;
use super::validate::{Problem, RulesError, validate};
use super::{
    BlockOut, Buttons, GravityTimer, HardDrop, LevelUp, Locking, Multiplier, Randomizer, Rules,
    SoftDrop,
};
use crate::cells::Cells;
use crate::piece::{Piece, Turn};
use crate::time::TickRate;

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
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    rules: Rules,
    error: Option<RulesError>,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $type) -> Self {
            self.rules.$name = $name;
            self
        }
    )*};
}

/// How far a cell may be from its piece's origin. With a kick, it bounds how far a turn can move.
const MAX_OFFSET: i8 = 4;

impl RulesBuilder {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, error: None }
    }

    /// Checks the rules, and returns them or the first mistake.
    pub fn build(mut self) -> Result<Rules, RulesError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        for shapes in &mut self.rules.pieces {
            for kicks in &mut shapes.kicks {
                kicks[usize::from(shapes.states.len())..].fill(Kicks::NONE);
            }
            *shapes = Shapes::new(shapes.states, shapes.entries, shapes.kicks);
        }
        self.rules.pieces = marking_srs(self.rules.pieces);
        validate(&self.rules).map(|()| self.rules)
    }

    /// The number of columns, 4–16. The entries and the top-out cell move with the middle.
    pub fn width(mut self, width: u8) -> Self {
        let before = core::mem::replace(&mut self.rules.width, width);
        self.move_entries(i16::from(width / 2) - i16::from(before / 2), 0)
    }

    /// The number of rows that a player sees, from 4 to the height. The entries and the top-out cell
    /// move with the top.
    pub fn visible_height(mut self, rows: u8) -> Self {
        let before = core::mem::replace(&mut self.rules.visible_height, rows);
        self.move_entries(0, i16::from(rows) - i16::from(before))
    }

    /// The game runs `ticks` ticks in `seconds` seconds: from 1 to 10,000 a second.
    pub fn tick_rate(mut self, ticks: u32, seconds: u32) -> Self {
        self.rules.tick_rate = TickRate { ticks, seconds };
        self
    }

    /// The turns that a player can make.
    pub fn turns(mut self, turns: &[Turn]) -> Self {
        self.rules.turns = Turn::ALL.map(|turn| turns.contains(&turn));
        self
    }

    /// A piece's 1, 2 or 4 states, clockwise, as offsets of up to 4 from its origin.
    pub fn states(mut self, piece: Piece, states: &[[(i8, i8); 4]]) -> Self {
        let fail = |reason| RulesError::of_piece(piece, "states", reason);
        if !matches!(states.len(), 1 | 2 | 4) {
            return self.fail(fail("must have 1, 2 or 4 states"));
        }
        let mut shapes = [self.rules.shapes(piece).state(0); 4];
        for (shape, state) in shapes.iter_mut().zip(states) {
            let near = |offset| (-MAX_OFFSET..=MAX_OFFSET).contains(offset);
            if !state.iter().all(|(x, y)| near(x) && near(y)) {
                return self.fail(fail("must keep every cell within 4 of the origin"));
            }
            match Cells::new(state.map(|(x, y)| (x.into(), y.into()))) {
                Some(cells) => *shape = cells,
                None => {
                    return self.fail(fail("must each be four different cells in a 4 by 4 box"));
                }
            }
        }
        self.rules.pieces[piece.index()].states = Table::of(&shapes[..states.len()]);
        self
    }

    /// The origin at which a piece enters in state 0, 1, …. With several, the state is drawn at random.
    pub fn entries(mut self, piece: Piece, origins: &[(i8, i8)]) -> Self {
        match Table::new(origins) {
            Some(entries) => self.rules.pieces[piece.index()].entries = entries,
            None => {
                return self.fail(RulesError::of_piece(
                    piece,
                    "entries",
                    "must have 1 to 4 origins",
                ));
            }
        }
        self
    }

    /// What a turn from `state` tries after (0, 0): up to 7 offsets, each of up to 4 cells either way.
    pub fn kicks(mut self, piece: Piece, turn: Turn, state: u8, kicks: &[(i8, i8)]) -> Self {
        let field = ["kicks_cw", "kicks_ccw", "kicks_half"][turn as usize];
        let slot =
            self.rules.pieces[piece.index()].kicks[turn as usize].get_mut(usize::from(state));
        let reason = match (slot, Kicks::new(kicks)) {
            (Some(slot), Some(kicks)) => {
                *slot = kicks;
                return self;
            }
            (None, _) => "must have lists for states 0 to 3 only",
            (_, None) => "must have at most 7 kicks a turn, each of at most 4 cells either way",
        };
        self.fail(RulesError::of_piece(piece, field, reason))
    }

    /// Thousandths of a tick a row, for up to 32 levels from the lowest; higher levels share the
    /// last. 0 is instant.
    pub fn gravity(self, periods: &[u32]) -> Self {
        self.table("gravity", periods, |rules| &mut rules.gravity)
    }

    /// Ticks from a lock to the next entry, for up to 24 rows of the locked piece's origin, from the
    /// floor; higher rows share the last.
    pub fn entry_delay(self, ticks: &[u16]) -> Self {
        self.table("entry_delay", ticks, |rules| &mut rules.entry_delay)
    }

    /// The attack that combos 0, 1, … add, for up to 24; longer combos share the last.
    pub fn combo_attack(self, attack: &[u8]) -> Self {
        self.table("combo_attack", attack, |rules| &mut rules.combo_attack)
    }

    setters! {
        /// The number of rows, hidden ones included, 4–48. Nothing may rise above them.
        height: u8,
        /// How the next piece is chosen.
        randomizer: Randomizer,
        /// How many coming pieces a player sees, 0–8.
        previews: u8,
        /// Whether a piece can be held, once between locks.
        hold: bool,
        /// What gravity's timer counts from.
        gravity_timer: GravityTimer,
        /// Whether a piece falls one row as it enters, if it can.
        entry_drop: bool,
        /// When a piece that rests on something locks.
        locking: Locking,
        /// Under [`Locking::Delay`], the ticks that a piece may rest; at least 1.
        lock_delay: u16,
        /// Under [`Locking::Delay`], how many shifts and turns restart the delay. When all are spent
        /// the piece locks as soon as it rests. With 0, only getting lower restarts it.
        lock_resets: u8,
        /// What a soft drop does.
        soft_drop: SoftDrop,
        /// What a hard drop does.
        hard_drop: HardDrop,
        /// Ticks added to the entry delay after a clear.
        clear_delay: u16,
        /// A clear delay also waits as many ticks as bring the end of the entry delay up to a
        /// multiple of this; 1 adds none.
        clear_alignment: u8,
        /// How held buttons are read.
        buttons: Buttons,
        /// Under [`Buttons::Sampled`], the ticks before a held shift repeats.
        repeat_delay: u8,
        /// Under [`Buttons::Sampled`], the ticks between repeats; no more than the delay.
        repeat_interval: u8,
        /// Under [`Buttons::Sampled`], the game's first ticks have no gravity, unless down is pressed.
        start_wait: u16,
        /// The first level, and the default start.
        lowest_level: u8,
        /// The highest level at which a game may start.
        highest_start_level: u8,
        /// When the level rises.
        level_up: LevelUp,
        /// The rows between one level and the next.
        lines_per_level: u16,
        /// Whether T-spins count, by the three-corner rule.
        t_spins: bool,
        /// What a clear's points are multiplied by.
        multiplier: Multiplier,
        /// Points for 0–4 rows with no spin.
        points: [u32; 5],
        /// Points for a mini T-spin with 0–3 rows.
        mini_points: [u32; 4],
        /// Points for a full T-spin with 0–3 rows.
        spin_points: [u32; 4],
        /// Points that a perfect clear of 1–4 rows adds.
        perfect_points: [u32; 4],
        /// Points that a back-to-back perfect clear of four rows adds instead, unless 0.
        back_to_back_perfect_points: u32,
        /// A back-to-back clear earns this percentage of its points.
        back_to_back_percent: u16,
        /// Combo n adds n times this.
        combo_points: u16,
        /// Points for each row of a soft drop, unmultiplied.
        soft_drop_points: u16,
        /// Points for each row of a hard drop, unmultiplied.
        hard_drop_points: u16,
        /// Under [`Buttons::Sampled`], points for each drop but one of a push that lasts to the lock.
        push_points: u16,
        /// Attack for 0–4 rows with no spin.
        attack: [u8; 5],
        /// Attack for a mini T-spin with 0–3 rows.
        mini_attack: [u8; 4],
        /// Attack for a full T-spin with 0–3 rows.
        spin_attack: [u8; 4],
        /// Attack that a back-to-back clear adds.
        back_to_back_attack: u8,
        /// A perfect clear's whole attack, unless 0.
        perfect_attack: u8,
        /// When a piece that overlaps the stack ends the game.
        block_out: BlockOut,
        /// Whether the game ends when a piece locks wholly above the visible rows.
        lock_out: bool,
        /// Whether the game ends when a lock leaves the stack in the top visible row or above, before
        /// rows are destroyed.
        top_row_out: bool,
        /// A cell that ends the game if it is filled after rows are destroyed.
        top_out_cell: Option<(i8, i8)>,
        /// Whether cells above the visible rows vanish when a piece locks.
        hidden_cells_vanish: bool,
    }

    fn table<T: Copy, const N: usize>(
        mut self,
        field: &'static str,
        values: &[T],
        slot: impl FnOnce(&mut Rules) -> &mut Table<T, N>,
    ) -> Self {
        match Table::new(values) {
            Some(table) => *slot(&mut self.rules) = table,
            None => return self.fail(RulesError::new(field, Problem::Length(N))),
        }
        self
    }

    fn move_entries(mut self, right: i16, up: i16) -> Self {
        let add = |from: i8, by: i16| (i16::from(from) + by).clamp(-100, 100) as i8;
        let moved = |(x, y)| (add(x, right), add(y, up));
        for shapes in &mut self.rules.pieces {
            shapes.entries = shapes.entries.map(moved);
        }
        self.rules.top_out_cell = self.rules.top_out_cell.map(moved);
        self
    }

    pub(crate) fn fail(mut self, error: RulesError) -> Self {
        self.error.get_or_insert(error);
        self
    }
}
