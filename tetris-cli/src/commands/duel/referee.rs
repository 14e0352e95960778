//! One round of a duel.

use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result};
use tetris_app::opponent::Style;
use tetris_app::play::Play;
use tetris_core::{Event, EventKind, Input, Match, Placement, Player};

use super::contestant::Contestant;
use super::tally::Tally;

/// A round is drawn when each bot has had this many turns.
const LONGEST_ROUND: u32 = 1500;
const TURN: Duration = Duration::from_millis(200);

pub(super) fn play_round(
    mut play: Play,
    contestants: &mut [Contestant; 2],
    tally: &mut Tally,
) -> Result<()> {
    play.stop_recording();
    let turn = play.game().rules().tick_rate().ticks(TURN).max(1);
    for _ in 0..LONGEST_ROUND {
        let wait = Player::BOTH.map(|player| play.game_of(player).ticks_until_entry().unwrap_or(0));
        play.advance(wait[0].max(wait[1]), |player, event| note(tally, player, event));
        if play.is_over() {
            break;
        }
        for (player, chosen) in Player::BOTH.into_iter().zip(think(&play, contestants)) {
            // No round is lost to a misunderstanding: our own bot plays a piece for one that has no move.
            let chosen = chosen?.or_else(|| {
                let placement = Style::Attack.choose(play.game_of(player))?;
                tally.stand_ins[player.index()] += 1;
                Some(placement)
            });
            match chosen {
                Some(placement) => play
                    .place(player, placement, |player, event| note(tally, player, event))
                    .with_context(|| {
                        format!("bot {}'s move was refused", contestants[player.index()].side)
                    })?,
                None => play.offer(player, Input::Step, |player, event| note(tally, player, event)),
            }
        }
        play.advance(turn, |player, event| note(tally, player, event));
    }
    contestants.iter_mut().for_each(Contestant::pause);
    match play.versus().and_then(Match::outcome).and_then(|outcome| outcome.winner()) {
        Some(winner) => tally.wins[winner.index()] += 1,
        None => tally.draws += 1,
    }
    Ok(())
}

/// Both think at once. An outside bot cannot be made to wait without losing what it has worked out.
fn think(play: &Play, [a, b]: &mut [Contestant; 2]) -> [Result<Option<Placement>>; 2] {
    let [game_a, game_b] = Player::BOTH.map(|player| play.game_of(player));
    thread::scope(|scope| {
        let other = scope.spawn(|| b.choose(game_b));
        [a.choose(game_a), other.join().unwrap_or_else(|cause| panic::resume_unwind(cause))]
    })
}

fn note(tally: &mut Tally, player: Player, event: Event) {
    if let EventKind::Locked { lock, .. } = event.kind() {
        tally.pieces[player.index()] += 1;
        tally.attack[player.index()] += u64::from(lock.attack());
    }
}
