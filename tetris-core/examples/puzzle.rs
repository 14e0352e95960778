//! A puzzle: empty the board with an I, a J and the J in hold. The player goes wrong, takes the move
//! back, and gets a hint for the last piece.

use std::error::Error;

use tetris_core::replay::Replay;
use tetris_core::{Board, Cells, Game, Mode, Piece, Placement, Position, Rules, Setup};

const STACK: &str = "\
GGGGGG....
GGGGGG....
GGGGGG....";

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Setup::new(Rules::guideline(), 0)
        .mode(Mode::Zen) // No gravity, so the player may think.
        .stack(STACK.parse()?)
        .queue(&[Piece::I, Piece::J])
        .hold(Piece::J)
        .last_from_hold(true)
        .combo(2)
        .start()?;
    let mut replay = Replay::new(&game);

    play(&mut game, &mut replay, Piece::I, [(6, 0), (7, 0), (8, 0), (9, 0)])?;
    let before_the_mistake = game.clone();

    play(&mut game, &mut replay, Piece::J, [(7, 0), (8, 0), (9, 0), (7, 1)])?;
    assert_eq!(finishing_move(game.rules(), game.board(), Piece::J), None);
    println!("No J can finish that. Undo.\n");
    replay.undo(&mut game);
    assert_eq!(game, before_the_mistake);

    play(&mut game, &mut replay, Piece::J, [(6, 0), (7, 0), (8, 0), (6, 1)])?;

    // The queue has run out, so the held piece is in play.
    let hint = finishing_move(game.rules(), game.board(), Piece::J).ok_or("there is no hint")?;
    println!("Hint: {:?}", hint.cells());
    play(&mut game, &mut replay, Piece::J, hint.cells().to_array())?;
    assert_eq!(game.board().stack_height(), 0);
    println!("Solved, for {} points.", game.score());

    // The mistake is not in the replay.
    assert_eq!(replay.verify()?, game);
    assert_eq!(game.pieces(), 3);
    Ok(())
}

/// Puts the piece in play on these cells, by the keys that a player would press.
fn play(
    game: &mut Game,
    replay: &mut Replay,
    piece: Piece,
    cells: [(i32, i32); 4],
) -> Result<(), Box<dyn Error>> {
    let placement = Cells::new(cells)
        .and_then(|cells| Placement::new(game.rules(), piece, cells))
        .ok_or("the piece has no such shape")?;
    for input in game.inputs_for(placement)? {
        replay.apply(game, input, |_event| {})?;
    }
    println!("{}combo {}\n", game.stack(), game.combo());
    Ok(())
}

/// Where `piece` would leave the board empty. A position needs no game, so any board and piece will do.
fn finishing_move(rules: &Rules, board: &Board, piece: Piece) -> Option<Placement> {
    let mut position = Position::new(rules, board)?;
    position.supply(rules, piece);
    position.placements(rules).iter().find(|&placement| {
        let mut after = position;
        after.play(rules, placement).perfect_clear()
    })
}
