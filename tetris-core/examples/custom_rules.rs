//! A variant made from a preset: a narrow well, half turns, a reshaped piece and its own points.

use tetris_core::rules::Randomizer;
use tetris_core::{Action, Game, Piece, Rules, Turn};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::guideline()
        .to_builder()
        .width(6)
        .randomizer(Randomizer::Uniform)
        .turns(&[Turn::Cw, Turn::Ccw, Turn::Half])
        .kicks(Piece::T, Turn::Half, 0, &[(0, 1)])
        .states(Piece::O, &[[(-1, 0), (1, 0), (-1, 1), (1, 1)]])
        .points([0, 1, 4, 9, 16])
        .build()?;

    let mut game = Game::new(rules.clone(), 3);
    for action in [Action::HardDrop, Action::Rotate180, Action::HardDrop, Action::HardDrop] {
        game.input(action, |_event| {});
    }
    print!("{}", game.stack());

    // Rules that would not work are refused, by the name of the field at fault.
    if let Err(error) = rules.to_builder().previews(20).build() {
        println!("{error}");
    }
    Ok(())
}
