//! How fast a replay's player moved their pieces.

use tetris_core::replay::{Playback, Replay};
use tetris_core::{Event, EventKind, Pace};

use super::turns::Turns;

/// The usual tapping speeds, from that of a held key up.
const SPEEDS: [u32; 5] = [10, 12, 15, 20, 30];
/// A player's speed is judged by this many pieces at most, and may miss one in `LUCKY` of their moves.
const SAMPLE: usize = 1000;
const LUCKY: usize = 50;
/// A piece with fewer shifts than this says little about speed.
const FEWEST_SHIFTS: usize = 3;

/// The player's usual rate of shifts, or else the first faster speed that reaches nearly all of their moves.
///
/// The moves alone would make a player seem slow, since few need all of their speed. A stack that is safe for them
/// would then be judged as risky.
pub(super) fn pace_of(replay: &Replay) -> Option<Pace> {
    let [slowest, .., fastest] = SPEEDS;
    let usual = usual_hz(replay).map_or(slowest, |hz| hz.clamp(slowest, fastest));
    let faster = SPEEDS.into_iter().filter(|&hz| hz > usual);
    [usual].into_iter().chain(faster).filter_map(Pace::new).find(|&pace| reaches_most(pace, replay))
}

/// The median, over the pieces, of the shifts a second from a piece's first shift to its last.
fn usual_hz(replay: &Replay) -> Option<u32> {
    let (mut playback, mut rates) = (Playback::new(replay.clone()), Vec::new());
    let tick_rate = replay.start().rules().tick_rate();
    for _ in 0..SAMPLE {
        let mut ticks = Vec::new();
        let note = |event: Event| match event.kind() {
            EventKind::Shifted { .. } => ticks.push(event.tick()),
            EventKind::Held { .. } => ticks.clear(),
            _ => {}
        };
        if !playback.next_piece(note) {
            break;
        }
        if let [first, .., last] = ticks[..]
            && ticks.len() >= FEWEST_SHIFTS
        {
            let seconds = tick_rate.duration(last - first).as_secs_f64();
            // Shifts that take no time give the greatest number.
            rates.push(((ticks.len() - 1) as f64 / seconds).round() as u32);
        }
    }
    rates.sort_unstable();
    rates.get(rates.len() / 2).copied()
}

fn reaches_most(pace: Pace, replay: &Replay) -> bool {
    let (mut turns, mut missed) = (0, 0);
    for turn in Turns::of(replay).take(SAMPLE).filter(|turn| pace.is_hurried(turn.game())) {
        let (game, played) = (turn.game(), turn.played());
        let list =
            if played.uses_hold() { pace.hold_placements(game) } else { pace.placements(game) };
        turns += 1;
        missed += usize::from(!list.iter().any(|one| one.cells() == played.cells()));
    }
    missed <= turns / LUCKY
}
