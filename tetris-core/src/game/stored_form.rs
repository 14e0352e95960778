//! The stored form of a game, as plain data.
//!
//! All that version 1 has is frozen, the inner structs too. New state is a field in a `since` block
//! of `GameForm`, and a new variant goes at the end of its enum.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::action::Action;
use crate::forms::hex::Hex;
use crate::forms::versioned::{Version, versioned};
use crate::piece::Piece;
use crate::placement::GameOver;
use crate::rules::Rules;

versioned! {
    pub(crate) struct GameForm, up to version 3 {
        rules: Rules,
        mode: ModeForm,
        handling: HandlingForm,
        start_level: u8,
        tick: u64,
        score: u64,
        lines: u32,
        pieces: u64,
        combo: u32,
        back_to_back: bool,
        idle_locks: u16,
        board: Vec<String>,
        phase: PhaseForm,
        gravity: u64,
        hold: Option<Piece>,
        hold_used: bool,
        queue: QueueForm,
        /// Rows and hole, oldest first.
        garbage: Vec<(u8, u8)>,
        buttons: ButtonsForm,
    }
    since 2 {
        /// Given if it does not follow from the start level and the rows.
        level: Option<u32>,
        /// The caller's own reason for ending the game.
        ending: u32,
        /// What is left of a bag that is drawn one piece at a time.
        bag: Vec<Piece>,
        /// The history randomizer's recent pieces, oldest first.
        history: Vec<Piece>,
        last_from_hold: bool,
        /// A dig's garbage rows destroyed, words drawn for holes, and latest hole.
        dig: (u32, u64, u8),
        /// The start level divided by 256. `start_level` is one byte, and holds only the remainder.
        start_level_high: u8,
        /// The back-to-back chain's length less 1.
        chain_beyond_first: u16,
        combo_bonus: u16,
        opener_sent: u16,
        pushed_rows: u8,
        gates_passed: u8,
        /// For charged buttons: the direction held, the direction charged, and the charge.
        charge: (i8, i8, u16),
        /// A tick, and how many more each batch of garbage had to travel then.
        travel: (u64, Vec<u16>),
    }
    since 3 {
        /// What edits have added to a hash of the rules.
        rule_edits: Hex,
        more_handling: MoreHandling,
        /// The ticks that a held shift had left to wait when the other direction took over.
        kept_wait: u32,
    }
}

/// The cut delay, the soft drop's floor, and whether a charge is kept.
pub(crate) type MoreHandling = (u16, u8, bool);

impl GameForm {
    /// A form for the game's parts to fill in.
    pub(super) fn blank(rules: Rules) -> Self {
        Self {
            version: Version::NEWEST,
            rules,
            mode: ModeForm::Endless,
            handling: HandlingForm::default(),
            start_level: 0,
            tick: 0,
            score: 0,
            lines: 0,
            pieces: 0,
            combo: 0,
            back_to_back: false,
            idle_locks: 0,
            board: Vec::new(),
            phase: PhaseForm::Waiting(0),
            gravity: 0,
            hold: None,
            hold_used: false,
            queue: QueueForm::default(),
            garbage: Vec::new(),
            buttons: ButtonsForm::default(),
            level: None,
            ending: 0,
            bag: Vec::new(),
            history: Vec::new(),
            last_from_hold: false,
            dig: (0, 0, 0),
            start_level_high: 0,
            chain_beyond_first: 0,
            combo_bonus: 0,
            opener_sent: 0,
            pushed_rows: 0,
            gates_passed: 0,
            charge: (0, 0, 0),
            travel: (0, Vec::new()),
            rule_edits: Hex(0),
            more_handling: (0, 0, false),
            kept_wait: 0,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.phase, PhaseForm::Over(_))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ModeForm {
    Endless,
    Sprint(u32),
    Ultra(u32),
    // Since version 2.
    Marathon(u32),
    Dig(u32),
    Zen,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HandlingForm {
    pub(crate) repeat_delay: u16,
    pub(crate) repeat_interval: u16,
    pub(crate) soft_drop_factor: Option<u16>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PhaseForm {
    Falling(FallingForm),
    Frozen(FallingForm),
    Waiting(u32),
    Over(GameOver),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FallingForm {
    pub(crate) piece: Piece,
    pub(crate) state: u8,
    pub(crate) origin: (i8, i8),
    pub(crate) turned: bool,
    pub(crate) last_kick: bool,
    pub(crate) has_been_grounded: bool,
    pub(crate) lowest: i8,
    pub(crate) resets: u8,
    pub(crate) lock_timer: u16,
    pub(crate) stalled: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct QueueForm {
    pub(crate) seed: Hex,
    pub(crate) words_drawn: u64,
    pub(crate) last_drawn: Option<Piece>,
    pub(crate) supplied: bool,
    /// Each with the state that it enters in.
    pub(crate) pieces: Vec<(Piece, u8)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ButtonsForm {
    pub(crate) held: Vec<Action>,
    pub(crate) direction: i8,
    pub(crate) repeat_wait: u32,
    pub(crate) dropping: bool,
    pub(crate) drop_timer: u64,
    pub(crate) tapped: Vec<Action>,
    pub(crate) last_frame: Vec<Action>,
    pub(crate) repeat_counter: u8,
    pub(crate) push_counter: u8,
    pub(crate) pushes: u8,
    pub(crate) in_start_wait: bool,
}
