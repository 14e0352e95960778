//! Rollback versus on ggrs. A `Match` is the whole state, so saving is a clone.
//!
//! The sync test rolls back and replays every frame, and fails if a checksum ever differs.

use ggrs::{GgrsError, GgrsRequest, SessionBuilder};
use tetris_core::bot::Bot;
use tetris_core::{Action, EventKind, Game, Input, Match, Player, Rules};

const TICKS_A_FRAME: u64 = 16;

struct Config;

impl ggrs::Config for Config {
    /// A bit for each held button, in the order of `Action::ALL`.
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Match;
    type Address = ();
}

/// Returns how many rows of garbage rose.
fn run_frame(versus: &mut Match, buttons: [u8; 2]) -> u32 {
    let mut risen = 0;
    let mut count = |_player, event: tetris_core::Event| {
        if let EventKind::GarbageRose { rows, .. } = event.kind() {
            risen += rows;
        }
    };
    for (player, held) in Player::BOTH.into_iter().zip(buttons) {
        for (bit, &action) in (0..8).zip(Action::ALL) {
            // Pressing a held button, or releasing a free one, does nothing. One that the rules lack is refused.
            let input =
                if held >> bit & 1 == 1 { Input::press(action) } else { Input::release(action) };
            _ = versus.apply(player, input, &mut count);
        }
    }
    versus.advance(TICKS_A_FRAME, &mut count);
    risen
}

/// Stands in for a player: the next button of a bot's plan, on every `period`th frame.
fn buttons(game: &Game, frame: u32, period: u32) -> u8 {
    let (rules, position) = (game.rules(), game.position());
    let placement =
        frame.is_multiple_of(period).then(|| Bot::survivor().choose(rules, &position)).flatten();
    let path = placement.and_then(|placement| position.path(rules, placement).ok());
    path.and_then(|path| Action::ALL.iter().position(|&action| action == path[0]))
        .map_or(0, |bit| 1 << bit)
}

fn main() -> Result<(), GgrsError> {
    let mut session =
        SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    let (mut versus, mut risen) = (Match::new(Game::new(Rules::guideline(), 9)), 0);
    for frame in 0..3000 {
        for (player, period) in Player::BOTH.into_iter().zip([2, 3]) {
            session.add_local_input(player.index(), buttons(versus.game(player), frame, period))?;
        }
        let mut latest = 0;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(versus.clone()), Some(versus.checksum().into()))
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    versus = cell.load().expect("it was saved")
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    latest = run_frame(&mut versus, [inputs[0].0, inputs[1].0])
                }
            }
        }
        risen += latest;
    }
    assert!(risen > 0, "the test must cover garbage");
    println!(
        "3000 frames in sync, with {risen} rows of garbage; checksum {:016x}",
        versus.checksum()
    );
    Ok(())
}
