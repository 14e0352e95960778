//! Sends events to the statistics, the callouts and the frontend.

use tetris_core::replay::Replay;
use tetris_core::{Event, Player};

use super::drop_guard::DropGuard;
use crate::play::Play;
use crate::summary::{Callout, Stats};

pub(super) struct Side {
    pub(super) callout: Callout,
    pub(super) stats: Stats,
    pub(super) guard: DropGuard,
}

pub(crate) struct EventSink {
    /// One for each player.
    pub(super) sides: Vec<Side>,

    pub(crate) for_frontend: Vec<(Player, Event)>,
}

impl EventSink {
    pub(super) fn new(play: &Play) -> Self {
        let people = play.people();
        let side = |(replay, player): (&Replay, Player)| Side {
            callout: Callout::new(replay.start()),
            stats: Stats::of(replay, people.contains(&player)),
            guard: DropGuard::default(),
        };
        Self {
            sides: play.replays().iter().zip(Player::BOTH).map(side).collect(),
            for_frontend: Vec::new(),
        }
    }

    /// Listens to the events of an input.
    pub(super) fn of_input(&mut self) -> impl FnMut(Player, Event) {
        |player, event| self.note(player, event, false)
    }

    /// Listens to the events of time passing.
    pub(super) fn of_time(&mut self) -> impl FnMut(Player, Event) {
        |player, event| self.note(player, event, true)
    }

    fn note(&mut self, player: Player, event: Event, by_time: bool) {
        let side = &mut self.sides[player.index()];
        side.callout.note(event);
        side.stats.note(event);
        side.guard.note(event, by_time);
        if side.callout.is_notable(event) {
            self.for_frontend.push((player, event));
        }
    }
}
