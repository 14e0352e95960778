//! Long replays, as files.

use tetris_app::opponent::Style;
use tetris_app::play::Recipe;
use tetris_core::{Handling, Input, Player, Rules};
use tetris_formats::replay::ReplayFile;

/// The file of a guideline game at three pieces a second, with a timed press and release for every
/// action. Gravity stays slow, so that the bot's plans survive the time between its keys.
pub fn replay_file(hours: u64) -> String {
    let rules = Rules::guideline().to_builder().gravity(&[1_000_000]).build().expect("valid rules");
    let mut play = Recipe { seed: Some(1), ..Recipe::new(rules) }
        .start(Handling::new(), 0)
        .expect("a plain game");
    for piece in 1..=hours * 3600 * 3 {
        let game = play.game();
        let placement = Style::Survive.choose(game).expect("the bot survives");
        let path = game.position().path(game.rules(), placement).expect("it is listed");
        let gap = (150 / path.len() as u64).min(20);
        for input in path.iter().flat_map(|&action| [Input::press(action), Input::release(action)])
        {
            play.advance(gap, |_, _| {});
            play.offer(Player::One, input, |_, _| {});
        }
        play.advance((piece * 1000 / 3).saturating_sub(play.game().tick()), |_, _| {});
    }
    ReplayFile::of(play.save()).and_then(|file| file.to_text()).expect("it can be stored")
}

/// Reads and verifies a file. Returns how many pieces it played.
pub fn verify(file: &str) -> u64 {
    let recording = ReplayFile::parse(file).expect("it is whole");
    recording.replay.verify().expect("it verifies").pieces()
}
