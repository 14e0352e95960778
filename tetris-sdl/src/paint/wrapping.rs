//! Breaks text and hints into lines.

use super::brush::{Face, Paint};

/// Splits items into lines no wider than `room`.
pub fn flow<T>(mut items: &[T], room: i32, width: impl Fn(&T) -> i32) -> Vec<&[T]> {
    let mut lines = Vec::new();
    while !items.is_empty() {
        let mut used = 0;
        let fitting = items.iter().take_while(|item| {
            used += width(item);
            used <= room
        });
        let line;
        (line, items) = items.split_at(fitting.count().max(1));
        lines.push(line);
    }
    lines
}

/// Breaks after spaces and the slashes of a path. A single word may still be wider than `room`.
pub fn wrap(paint: &dyn Paint, text: &str, face: Face, room: i32) -> Vec<String> {
    if !text.is_empty() && paint.width(text, face) <= room {
        return vec![text.into()];
    }
    let words: Vec<_> = text.split_inclusive([' ', '/', '\\']).collect();
    let lines = flow(&words, room, |word| paint.width(word, face));
    lines.iter().map(|line| line.concat().trim_end().into()).collect()
}
