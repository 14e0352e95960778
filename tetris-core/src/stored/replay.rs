//! The form of a replay.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Hex, Version, possible, stored_as};
use crate::game::Game;
use crate::replay::log::{Cursor, Log};
use crate::replay::{Checkpoint, Replay};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayForm {
    version: Version,
    start: Game,
    inputs: String,
    /// Inputs so far, tick and checksum. The last is the end.
    checkpoints: Vec<(u64, u64, Hex)>,
}

stored_as!(Replay, ReplayForm);

impl ReplayForm {
    fn of(replay: &Replay) -> Self {
        let (text, mut end) = (replay.log.text(), Cursor::new(replay.start.tick()));
        while end.inputs < replay.end.inputs && end.read(text).is_some() {}
        let checkpoints = replay.finished_checkpoints().iter().chain([&replay.end]);
        Self {
            version: Version,
            start: replay.start.clone(),
            inputs: text[..end.byte].into(),
            checkpoints: checkpoints.map(|at| (at.inputs, at.tick, Hex(at.checksum))).collect(),
        }
    }

    fn restore(self) -> Result<Replay, String> {
        let log = Log::parse(self.start.tick(), self.inputs)
            .map_err(|byte| format!("the stored inputs make no sense from byte {byte}"))?;
        let checkpoints = self.checkpoints.into_iter();
        let mut checkpoints: Vec<_> = checkpoints
            .map(|(inputs, tick, Hex(checksum))| Checkpoint { inputs, tick, checksum })
            .collect();
        possible(checkpoints.is_sorted_by(|a, b| a.inputs < b.inputs), "order of checkpoints")?;
        let end = checkpoints.pop().ok_or("the stored replay has no checkpoint")?;
        possible(end.inputs == log.len(), "count of inputs")?;
        Ok(Replay { start: self.start, log, checkpoints, end })
    }
}
