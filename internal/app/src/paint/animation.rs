//! What each effect looks like. With reduced motion things only fade.

use tetris_core::{Cells, EventKind, Game, GameOver, Lock, Spin};

use super::palette::{self, faded, mix};
use super::{Brush, Colour, Rect, Well, rect};
use crate::view::is_won;

/// Events, oldest first, each with its progress from 0 to 1.
pub type Animations = [(EventKind, f32)];

/// Progress through the part of an animation between two points of the whole.
fn during(progress: f32, from: f32, to: f32) -> f32 {
    ((progress - from) / (to - from)).clamp(0.0, 1.0)
}

fn is_special(lock: &Lock) -> bool {
    lock.lines() == 4 || lock.perfect_clear() || (lock.lines() > 0 && lock.spin() != Spin::None)
}

/// How many pixels a hard drop has pushed the well down.
pub fn jolt(brush: &Brush, animations: &Animations) -> i32 {
    let is_drop = |kind: &EventKind| matches!(kind, EventKind::HardDropped { .. });
    let drops =
        animations.iter().filter(|(kind, _)| is_drop(kind) && !brush.settings.reduced_motion);
    let depth = drops.map(|(_, progress)| (1.0 - progress).powi(2));
    (depth.fold(0.0, f32::max) * brush.units(0.16) as f32) as i32
}

/// The rim glows for a special clear, a new level and garbage.
pub fn edge_colour(animations: &Animations) -> Colour {
    animations.iter().fold(palette::EDGE, |colour, &(kind, progress)| match kind {
        EventKind::Locked { lock, .. } if is_special(&lock) => mix(palette::GOLD, colour, progress),
        EventKind::LevelReached { .. } => mix(palette::ACCENT, colour, progress),
        EventKind::GarbageRose { .. } => mix(palette::ALARM, colour, progress),
        _ => colour,
    })
}

/// How many rows above its place a row is drawn: it is still falling after the latest lock's clear.
/// That is only between pieces, since a player steers by the stack.
pub fn row_lift(brush: &Brush, game: &Game, y: i32, animations: &Animations) -> f32 {
    let latest = animations.iter().rfind(|(kind, _)| matches!(kind, EventKind::Locked { .. }));
    match latest.filter(|_| game.active().is_none() && !brush.settings.reduced_motion) {
        Some(&(EventKind::Locked { lock, .. }, progress)) => {
            let before = lock.rows().iter().fold(y, |y, destroyed| y + i32::from(destroyed <= y));
            (before - y) as f32 * (1.0 - during(progress, 0.12, 0.32).powi(2))
        }
        _ => 0.0,
    }
}

fn rows_risen(kind: EventKind) -> i32 {
    match kind {
        EventKind::GarbageRose { rows, .. } => rows as i32,
        EventKind::RowsRose { rows, .. } => rows as i32,
        _ => 0,
    }
}

fn is_clear(kind: EventKind) -> bool {
    matches!(kind, EventKind::Locked { lock, .. } if lock.lines() > 0)
}

/// A lost game's stack turns grey from the floor up.
pub fn greyed_rows(game: &Game, animations: &Animations) -> i32 {
    // The stack of a puzzle keeps its colours, to show what went wrong.
    if matches!(game.check_game_over(), None | Some(GameOver::QueueEmpty)) || is_won(game) {
        return 0;
    }
    let ending = animations.iter().find(|(kind, _)| matches!(kind, EventKind::GameOver { .. }));
    (ending.map_or(1.0, |&(_, progress)| progress) * game.board().stack_height() as f32) as i32
}

pub fn draw(brush: &mut Brush, well: Well, animations: &Animations) {
    let moving = !brush.settings.reduced_motion;
    for (index, &(kind, progress)) in animations.iter().enumerate() {
        // A mark on cells rises with them, and goes once a clear may have moved them.
        let mut later = animations[index + 1..].iter().map(|&(kind, _)| kind);
        let risen: i32 = later.clone().map(rows_risen).sum();
        let has_moved = later.any(is_clear);
        let mut glow = |y: i32, area: Rect, colour| {
            if well.shows_row(y + risen) && !has_moved {
                brush
                    .fill(area.lowered(-risen * well.cell), faded(colour, 0.55 * (1.0 - progress)));
            }
        };
        match kind {
            EventKind::HardDropped { cells, rows, .. } if moving => {
                draw_trail(brush, well, cells.offset(0, risen), rows as i32, progress)
            }
            EventKind::Locked { lock, .. } if lock.lines() == 0 => {
                lock.cells().into_iter().for_each(|at| glow(at.1, well.cell(at), palette::WHITE))
            }
            EventKind::GarbageRose { .. } | EventKind::RowsRose { .. } => {
                (0..rows_risen(kind)).for_each(|y| glow(y, well.row(y), palette::ALARM))
            }
            EventKind::Locked { lock, .. } => draw_clear(brush, well, &lock, progress, moving),
            EventKind::LevelReached { level, .. } => {
                let rise = if moving { (progress * brush.unit as f32) as i32 } else { 0 };
                let at = (well.area.centre().0, well.area.y + well.area.h / 3 - rise);
                let colour = faded(palette::ACCENT, 1.0 - during(progress, 0.6, 1.0));
                brush.label(
                    at,
                    well.area.w,
                    &format!("Level {level}"),
                    brush.face(1.5, true),
                    colour,
                );
            }
            _ => {}
        }
    }
}

/// A streak above each column of the piece, brightest where it landed.
fn draw_trail(brush: &mut Brush, well: Well, cells: Cells, rows: i32, progress: f32) {
    const LONGEST: i32 = 7;
    let tops = cells.into_iter().filter(|&(x, y)| !cells.contains(x, y + 1));
    for (x, y) in tops {
        for above in (1..=rows.min(LONGEST)).filter(|above| well.shows_row(y + above)) {
            let opacity = 0.22 * (1.0 - progress) * (1.0 - (above - 1) as f32 / LONGEST as f32);
            brush.fill(well.cell((x, y + above)), faded(palette::WHITE, opacity));
        }
    }
}

/// The rows flash, faintly enough to show the cells that have fallen into them. A special clear is
/// gold, and throws sparks.
fn draw_clear(brush: &mut Brush, well: Well, lock: &Lock, progress: f32, moving: bool) {
    let colour = if is_special(lock) { palette::GOLD } else { palette::WHITE };
    let closed = during(progress, 0.0, 0.32);
    for y in lock.rows().iter() {
        let row = well.row(y);
        if closed < 1.0 {
            let height =
                if moving { (row.h as f32 * (1.0 - closed * closed)) as i32 } else { row.h };
            brush.fill(
                Rect::around(row.centre(), row.w, height),
                faded(colour, 0.5 * (1.0 - closed)),
            );
        }
        for x in (0..well.area.w / well.cell).filter(|_| moving && is_special(lock)) {
            let scatter = |salt: i32| {
                ((x * 37 + y * 91 + salt) * (x * 11 + y * 7 + 13) % 17) as f32 / 8.0 - 1.0
            };
            let across = 2.5 * scatter(0) * progress;
            let up = (3.5 + 2.0 * scatter(5)) * progress - 5.0 * progress * progress;
            let (from, size) = (well.cell((x, y)).centre(), well.cell / 4);
            let pixels = |cells: f32| (cells * well.cell as f32) as i32;
            let spark = rect(from.0 + pixels(across), from.1 - pixels(up), size, size);
            brush.fill(spark, faded(colour, 1.0 - progress));
        }
    }
}
