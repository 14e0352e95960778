//! Games to compare between platforms. As WebAssembly it links with no std and no allocator.

#![no_std]

use tetris_core::bot::Bot;
use tetris_core::rules::Preset;
use tetris_core::{Action, Game, Input, Match, Player};

/// The checksum of a match in which a bot meets a player who holds one button after another.
#[unsafe(no_mangle)]
pub extern "C" fn checksum(number: u32) -> u64 {
    let rules = Preset::ALL[number as usize % Preset::ALL.len()].rules();
    let mut game = Game::new(rules, u64::MAX / u64::from(number + 1));
    while let Some(placement) =
        Bot::survivor().choose(game.rules(), &game.position()).filter(|_| game.pieces() < 200)
    {
        _ = game.play(placement, |_| {});
        game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
    }
    let mut versus = Match::new(game);
    for (turn, &action) in (0..60).zip(Action::ALL.iter().cycle()) {
        let game = versus.game(Player::One);
        let inputs = Bot::attacker()
            .choose(game.rules(), &game.position())
            .and_then(|placement| game.inputs_for(placement).ok());
        inputs
            .into_iter()
            .flatten()
            .for_each(|input| _ = versus.apply(Player::One, input, |_, _| {}));
        _ = versus.apply(Player::Two, Input::press(action), |_, _| {});
        versus.advance(20 + turn * 3, |_, _| {});
        _ = versus.apply(Player::Two, Input::release(action), |_, _| {});
    }
    versus.checksum()
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
