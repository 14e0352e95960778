//! The modes as people name them.

use tetris_core::Mode;

/// Each has its usual goal.
pub const MODES: [Mode; 6] =
    [Mode::Endless, Mode::SPRINT, Mode::ULTRA, Mode::MARATHON, Mode::DIG, Mode::Zen];

/// The mode with this name in any letter case, with its usual goal.
pub fn from_name(name: &str) -> Option<Mode> {
    MODES.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name))
}

/// The same kind of mode with another goal, or `None` if it is a kind that has no goal.
pub fn with_goal(mode: Mode, lines: u32) -> Option<Mode> {
    match mode {
        Mode::Sprint { .. } => Some(Mode::sprint(lines)),
        Mode::Marathon { .. } => Some(Mode::marathon(lines)),
        Mode::Dig { .. } => Some(Mode::dig(lines)),
        _ => None,
    }
}
