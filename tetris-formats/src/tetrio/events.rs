//! A game's keys and incoming garbage, as its file lists them.

use tetris_core::Action;

use super::json::Json;
use crate::error::{Error, ensure};

pub(super) const FRAMES_AN_HOUR: u32 = 60 * 60 * 60;
const LAST_FRAME: u32 = 5 * FRAMES_AN_HOUR;
const MOST_ATTACKS: usize = 10_000;

#[derive(Clone, Copy)]
pub(super) enum Event {
    /// A key that is *hoisted* went down before the game began.
    Key {
        action: Action,
        is_down: bool,
        is_hoisted: bool,
        subframe: f64,
    },
    /// `seen` is the last of this player's batches that the sender had seen.
    Attack {
        id: BatchId,
        rows: u32,
        seen: u32,
    },
    Confirm {
        id: BatchId,
    },
    End,
}

/// The sender, and the sender's number for the batch.
pub(super) type BatchId = [u32; 2];

#[derive(Default)]
pub(super) struct Events {
    /// Each with its frame.
    pub(super) list: Vec<(u32, Event)>,
    pub(super) last_frame: u32,
    /// The rows of the board at the end, which only a league game stores.
    pub(super) last_board: Option<Vec<String>>,
}

impl Events {
    pub(super) fn read(list: Json) -> Result<Self, Error> {
        let (mut events, mut has_end, mut attacks) = (Self::default(), false, 0);
        list.each_item(&mut |_, event| {
            let [frame, kind, data] = event.get(["frame", "type", "data"])?;
            let frame = frame.count(LAST_FRAME)?;
            let event = match kind.text {
                "\"keydown\"" | "\"keyup\"" => key(data, kind.text == "\"keydown\"")?,
                "\"ige\"" => garbage(data)?,
                "\"end\"" => {
                    (has_end, events.last_board) = (true, board(data)?);
                    Some(Event::End)
                }
                _ => None,
            };
            attacks +=
                usize::from(matches!(event, Some(Event::Attack { .. } | Event::Confirm { .. })));
            events.last_frame = events.last_frame.max(frame);
            events.list.extend(event.map(|event| (frame, event)));
            ensure(
                attacks <= MOST_ATTACKS,
                format_args!("it has more than the limit of {MOST_ATTACKS} events of garbage"),
            )
        })?;
        ensure(has_end, "it is cut short: it has no `end` event").map(|()| events)
    }
}

fn key(data: Json, is_down: bool) -> Result<Option<Event>, Error> {
    let [key, subframe, hoisted] = data.get(["key", "subframe", "hoisted"])?;
    let action = match key.text.trim_matches('"') {
        "moveLeft" => Action::Left,
        "moveRight" => Action::Right,
        "softDrop" => Action::SoftDrop,
        "hardDrop" => Action::HardDrop,
        "rotateCW" => Action::RotateCw,
        "rotateCCW" => Action::RotateCcw,
        "rotate180" => Action::Rotate180,
        "hold" => Action::Hold,
        _ => return Ok(None),
    };
    let (is_hoisted, subframe) = (hoisted.flag()?, subframe.number_or(0.0, 1)?);
    Ok(Some(Event::Key { action, is_down, is_hoisted, subframe }))
}

fn garbage(data: Json) -> Result<Option<Event>, Error> {
    let [kind, data] = data.get(["type", "data"])?;
    let is_attack = kind.text == "\"interaction\"";
    if !is_attack && kind.text != "\"interaction_confirm\"" {
        return Ok(None);
    }
    let [kind, rows, sender, number, seen] =
        data.get(["type", "amt", "gameid", "iid", "ackiid"])?;
    if kind.text != "\"garbage\"" {
        return Ok(None);
    }
    let id = [sender.count(u32::MAX)?, number.count(u32::MAX)?];
    Ok(Some(match is_attack {
        true => Event::Attack { id, rows: rows.count(10_000)?, seen: seen.count(u32::MAX)? },
        false => Event::Confirm { id },
    }))
}

/// From the highest row that has a cell, in the letters of a `Stack`.
fn board(data: Json) -> Result<Option<Vec<String>>, Error> {
    let game = if data.is_null() { data } else { data.get(["game"])?[0] };
    if game.is_null() {
        return Ok(None);
    }
    let ([board], mut rows) = (game.get(["board"])?, Vec::new());
    board.each_item(&mut |_, cells| {
        let mut row = String::new();
        cells.each_item(&mut |_, cell| {
            let letter = cell.text.trim_matches('"').chars().next().filter(|_| !cell.is_null());
            row.push(letter.map_or('.', |letter| letter.to_ascii_uppercase()));
            Ok(())
        })?;
        if !rows.is_empty() || row.contains(|letter| letter != '.') {
            rows.push(row);
        }
        if rows.len() > 40 { Err(board.is_not("at most 40 rows")) } else { Ok(()) }
    })?;
    Ok(Some(rows))
}
