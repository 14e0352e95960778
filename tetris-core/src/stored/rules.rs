//! The form of rules, which is also the rules file.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize};

use super::names::{AnyCase, PieceKey, any_case};
use super::{Version, stored_as};
use crate::piece::{Piece, Turn};
use crate::rules::{
    BlockOut, Buttons, GravityTimer, HardDrop, LevelUp, Locking, Multiplier, Preset, Randomizer,
    Rules, RulesBuilder, RulesError, SoftDrop,
};

const MISSING: &str = "is missing; give it, or name a preset as `base`";

type Offset = (i8, i8);

/// Declares the form from its plain keys, which have the names of a `Rules` field and its setter.
macro_rules! form {
    ($($(#[$attribute:meta])* $key:ident: $type:ty,)*) => {
        /// Every key is needed, unless there is a `base` to take the rest from.
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct RulesForm {
            #[serde(default)]
            version: Version,
            #[serde(default, deserialize_with = "any_case")]
            base: Option<Preset>,
            $($(#[$attribute])* $key: Option<$type>,)*
            tick_rate: Option<(u32, u32)>,
            turns: Option<Vec<AnyCase<Turn>>>,
            gravity: Option<Vec<u32>>,
            entry_delay: Option<Vec<u16>>,
            combo_attack: Option<Vec<u8>>,
            top_out_cell: Option<Vec<i8>>,
            #[serde(default)]
            pieces: BTreeMap<PieceKey, PieceForm>,
        }

        impl RulesForm {
            fn of(rules: &Rules) -> Self {
                Self {
                    version: Version,
                    base: None,
                    $($key: Some(rules.$key),)*
                    tick_rate: Some((rules.tick_rate.ticks, rules.tick_rate.seconds)),
                    turns: Some(Turn::ALL.into_iter().filter(|&turn| rules.allows_turn(turn)).map(AnyCase).collect()),
                    gravity: Some(rules.gravity.as_slice().into()),
                    entry_delay: Some(rules.entry_delay.as_slice().into()),
                    combo_attack: Some(rules.combo_attack.as_slice().into()),
                    top_out_cell: Some(rules.top_out_cell.into_iter().flat_map(<[i8; 2]>::from).collect()),
                    pieces: Piece::ALL.map(|piece| (PieceKey(piece), PieceForm::of(rules, piece))).into(),
                }
            }

            fn apply_plain_keys(&self, mut builder: RulesBuilder) -> RulesBuilder {
                $(builder = self.key(builder, stringify!($key), self.$key, RulesBuilder::$key);)*
                builder
            }
        }
    };
}

form! {
    width: u8,
    height: u8,
    visible_height: u8,
    #[serde(default, deserialize_with = "any_case")]
    randomizer: Randomizer,
    previews: u8,
    hold: bool,
    #[serde(default, deserialize_with = "any_case")]
    gravity_timer: GravityTimer,
    entry_drop: bool,
    #[serde(default, deserialize_with = "any_case")]
    locking: Locking,
    lock_delay: u16,
    lock_resets: u8,
    #[serde(default, deserialize_with = "any_case")]
    soft_drop: SoftDrop,
    #[serde(default, deserialize_with = "any_case")]
    hard_drop: HardDrop,
    clear_delay: u16,
    clear_alignment: u8,
    #[serde(default, deserialize_with = "any_case")]
    buttons: Buttons,
    repeat_delay: u8,
    repeat_interval: u8,
    start_wait: u16,
    lowest_level: u8,
    highest_start_level: u8,
    #[serde(default, deserialize_with = "any_case")]
    level_up: LevelUp,
    lines_per_level: u16,
    t_spins: bool,
    #[serde(default, deserialize_with = "any_case")]
    multiplier: Multiplier,
    points: [u32; 5],
    mini_points: [u32; 4],
    spin_points: [u32; 4],
    perfect_points: [u32; 4],
    back_to_back_perfect_points: u32,
    back_to_back_percent: u16,
    combo_points: u16,
    soft_drop_points: u16,
    hard_drop_points: u16,
    push_points: u16,
    attack: [u8; 5],
    mini_attack: [u8; 4],
    spin_attack: [u8; 4],
    back_to_back_attack: u8,
    perfect_attack: u8,
    #[serde(default, deserialize_with = "any_case")]
    block_out: BlockOut,
    lock_out: bool,
    top_row_out: bool,
    hidden_cells_vanish: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceForm {
    states: Option<Vec<[Offset; 4]>>,
    entries: Option<Vec<Offset>>,
    // A list for each state that the turn starts from.
    kicks_cw: Option<Vec<Vec<Offset>>>,
    kicks_ccw: Option<Vec<Vec<Offset>>>,
    kicks_half: Option<Vec<Vec<Offset>>>,
}

impl RulesForm {
    fn restore(self) -> Result<Rules, RulesError> {
        self.into_builder().build()
    }

    fn into_builder(mut self) -> RulesBuilder {
        // The size comes first, because it moves the base's entries and top-out cell.
        let mut builder =
            self.apply_plain_keys(self.base.unwrap_or(Preset::Classic).rules().to_builder());
        builder = self.key(builder, "tick_rate", self.tick_rate, |to, (ticks, seconds)| {
            to.tick_rate(ticks, seconds)
        });
        builder = self.key(builder, "turns", self.turns.as_deref(), |to, turns| {
            to.turns(&turns.iter().map(|turn| turn.0).collect::<Vec<_>>())
        });
        builder = self.key(builder, "gravity", self.gravity.as_deref(), RulesBuilder::gravity);
        builder = self.key(
            builder,
            "entry_delay",
            self.entry_delay.as_deref(),
            RulesBuilder::entry_delay,
        );
        builder = self.key(
            builder,
            "combo_attack",
            self.combo_attack.as_deref(),
            RulesBuilder::combo_attack,
        );
        builder =
            self.key(
                builder,
                "top_out_cell",
                self.top_out_cell.as_deref(),
                |to, cell| match *cell {
                    [] => to.top_out_cell(None),
                    [x, y] => to.top_out_cell(Some((x, y))),
                    _ => to.fail(RulesError::because(
                        "top_out_cell",
                        "must be [x, y], or [] for none",
                    )),
                },
            );
        for piece in Piece::ALL {
            builder = self.pieces.remove(&PieceKey(piece)).unwrap_or_default().apply(
                builder,
                piece,
                self.base.is_some(),
            );
        }
        builder
    }

    fn key<T>(
        &self,
        builder: RulesBuilder,
        key: &'static str,
        value: Option<T>,
        set: impl FnOnce(RulesBuilder, T) -> RulesBuilder,
    ) -> RulesBuilder {
        match value {
            Some(value) => set(builder, value),
            None if self.base.is_some() => builder,
            None => builder.fail(RulesError::because(key, MISSING)),
        }
    }
}

impl PieceForm {
    fn of(rules: &Rules, piece: Piece) -> Self {
        let shapes = rules.shapes(piece);
        let [kicks_cw, kicks_ccw, kicks_half] = shapes.kicks.map(|table| {
            let used = table.iter().rposition(|kicks| kicks.len() > 0).map_or(0, |last| last + 1);
            Some(table[..used].iter().map(|kicks| kicks.iter().collect()).collect())
        });
        let states = rules
            .states(piece)
            .iter()
            .map(|cells| cells.to_array().map(|(x, y)| (x as i8, y as i8)));
        let entries = Some(shapes.entries.as_slice().into());
        Self { states: Some(states.collect()), entries, kicks_cw, kicks_ccw, kicks_half }
    }

    fn apply(self, mut builder: RulesBuilder, piece: Piece, has_base: bool) -> RulesBuilder {
        for (key, given) in [("states", self.states.is_some()), ("entries", self.entries.is_some())]
        {
            if !given && !has_base {
                builder = builder.fail(RulesError::of_piece(piece, key, MISSING));
            }
        }
        if let Some(states) = self.states {
            builder = builder.states(piece, &states);
        }
        if let Some(entries) = self.entries {
            builder = builder.entries(piece, &entries);
        }
        for (turn, lists) in
            Turn::ALL.into_iter().zip([self.kicks_cw, self.kicks_ccw, self.kicks_half])
        {
            let Some(lists) = lists else { continue };
            // A fifth list is passed on, for the builder to refuse.
            for state in 0..lists.len().clamp(4, 5) {
                builder = builder.kicks(
                    piece,
                    turn,
                    state as u8,
                    lists.get(state).map_or(&[], Vec::as_slice),
                );
            }
        }
        builder
    }
}

stored_as!(Rules, RulesForm);

/// Reads the same form as [`Rules`], and leaves a typed [`RulesError`] for `build` to return.
impl<'de> Deserialize<'de> for RulesBuilder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RulesForm::deserialize(deserializer).map(RulesForm::into_builder)
    }
}
