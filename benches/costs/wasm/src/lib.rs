//! What a page would call: play alone, or with a feature, the list of placements or a bot too.

use tetris_core::rules::Preset;
use tetris_core::{Action, Game};

/// `keys` has three bits for each action. Everything comes from the caller, so nothing is optimised away.
#[unsafe(no_mangle)]
pub extern "C" fn play(preset: usize, seed: u64, keys: u64) -> u64 {
    let (mut game, mut total) = (Game::new(Preset::ALL[preset].rules(), seed), 0);
    for action in (0..21).map(|index| Action::ALL[(keys >> (3 * index) & 7) as usize]) {
        game.input(action, |event| total += event.tick());
        game.press(action, |event| total += event.tick());
        game.advance(keys % 500, |event| total += event.tick());
        game.release(action, |event| total += event.tick());

        #[cfg(feature = "placements")]
        for placement in &game.position().placements(game.rules()) {
            total += placement.cells().left() as u64 + placement.spin() as u64;
        }
        #[cfg(feature = "bot")]
        if let Some(placement) =
            tetris_core::bot::Bot::attacker().choose(game.rules(), &game.position())
        {
            game.play(placement, |event| total += event.tick()).expect("it was listed");
        }
    }
    total ^ game.checksum()
}
