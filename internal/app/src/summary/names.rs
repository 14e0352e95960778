//! What games and clears are called.

use tetris_core::{Game, Lock, Mode, Spin};

use crate::modes;
use crate::text::{capitalised, rules_name};

/// Such as "guideline sprint".
pub(crate) fn game_name(game: &Game) -> String {
    match game.mode() {
        Mode::Endless => rules_name(game).into(),
        mode => format!("{} {}", rules_name(game), modes::title(mode)),
    }
}

/// Such as "Double" or "S-spin mini single"; `None` for a plain lock.
pub(super) fn clear_name(lock: &Lock) -> Option<String> {
    let rows = ["", "single", "double", "triple", "tetris"][lock.lines() as usize];
    let spin = match lock.spin() {
        Spin::Full => format!("{}-spin", lock.piece()),
        Spin::Mini => format!("{}-spin mini", lock.piece()),
        _ => String::new(),
    };
    Some(capitalised(format!("{spin} {rows}").trim())).filter(|name| !name.is_empty())
}
