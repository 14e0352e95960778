//! Bombs and cascading gravity, with points, levels and an ending of the game's own.
//!
//! Every third piece leaves a bomb in the stack. When a bomb's row is destroyed, the cells around it
//! go too. Loose cells then fall, which may fill more rows and set off more bombs. A bot plays.

use tetris_core::bot::Bot;
use tetris_core::replay::Replay;
use tetris_core::rules::LevelUp;
use tetris_core::{EventKind, Game, Input, InputError, Rules, Setup, Tile};

const BOMB: Tile = Tile::ITEMS[0];
const BOMBS_TO_WIN: u32 = 20;
/// Our number for the ending, which the engine gives back.
const WON: u32 = 1;

/// `A` is the bomb's letter. The covered holes are there for a cascade to fill.
const STACK: &str = "\
GAGGGGG..G
GGGG.GGGGG
GG.GGGGGAG
GGGGGG.GGG";

struct Bombs {
    game: Game,
    replay: Replay,
    /// Where bombs are about to go off: the column, and the row that took the place of theirs.
    lit: Vec<(i32, i32)>,
    exploded: u32,
    rows_by_cascade: u32,
}

impl Bombs {
    /// Records and applies an input. Returns how many rows it destroyed.
    fn apply(&mut self, input: Input) -> u32 {
        let mut rows = 0;
        let result = self.replay.apply(&mut self.game, input, |event| {
            if let EventKind::RowDestroyed { y, tiles, .. } = event.kind() {
                // Rows are reported from the lowest up, each where it was before any moved down.
                let bombs = tiles.iter().filter(|&(_, tile)| tile == BOMB);
                self.lit.extend(bombs.map(|(x, _)| (x, y - rows as i32)));
                rows += 1;
            }
        });
        // A blast may reach past a wall or the floor.
        assert!(matches!(result, Ok(()) | Err(InputError::OffBoard)), "{result:?}");
        rows
    }

    /// Empties the three cells that were above each lit bomb, and the three that were below it.
    fn explode(&mut self) {
        while let Some((x, y)) = self.lit.pop() {
            for column in x - 1..=x + 1 {
                self.apply(Input::set_tile(column, y, None));
                self.apply(Input::set_tile(column, y - 1, None));
            }
            self.exploded += 1;
            self.apply(Input::add_points(250));
            self.apply(Input::set_level(1 + self.exploded / 5));
        }
    }

    /// Drops loose cells one at a time, because any of them may fill a row, which goes at once.
    fn cascade(&mut self) {
        while let Some((x, y, tile)) = self.lowest_loose_cell() {
            self.apply(Input::set_tile(x, y, None));
            if self.apply(Input::set_tile(x, y - 1, Some(tile))) > 0 {
                // The engine gives no points for a row that an edit fills.
                self.apply(Input::add_points(500));
                self.rows_by_cascade += 1;
                self.explode();
            }
        }
    }

    fn lowest_loose_cell(&self) -> Option<(i32, i32, Tile)> {
        let board = self.game.board();
        (1..board.stack_height())
            .flat_map(|y| (0..board.width()).map(move |x| (x, y)))
            .filter(|&(x, y)| !board.is_filled(x, y - 1))
            .find_map(|(x, y)| Some((x, y, self.game.stack().tile(x, y)?)))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The clear delay keeps the next piece out of the way while the cells fall.
    let rules =
        Rules::guideline().to_builder().clear_delay(300).level_up(LevelUp::Never).build()?;
    let game = Setup::new(rules, 7).stack(STACK.parse()?).start()?;
    let replay = Replay::new(&game);
    let mut bombs = Bombs { game, replay, lit: Vec::new(), exploded: 0, rows_by_cascade: 0 };

    let bot = Bot::survivor();
    while let Some(placement) = bot.choose(bombs.game.rules(), &bombs.game.position()) {
        let rows: u32 = bombs.game.inputs_for(placement)?.map(|input| bombs.apply(input)).sum();
        if !bombs.lit.is_empty() {
            bombs.explode();
            bombs.cascade();
        } else if rows == 0 && bombs.game.pieces().is_multiple_of(3) {
            let (x, y) = placement.cells().to_array()[0];
            bombs.apply(Input::set_tile(x, y, Some(BOMB)));
        }
        if bombs.exploded >= BOMBS_TO_WIN {
            bombs.apply(Input::end(WON));
        }
        bombs.game.advance(bombs.game.ticks_until_entry().unwrap_or(0), |_event| {});
    }

    let Bombs { game, mut replay, exploded, rows_by_cascade, .. } = bombs;
    println!("{}bombs: {exploded}, rows filled by a cascade: {rows_by_cascade}", game.stack());
    println!("{} pieces, level {}, {} points", game.pieces(), game.level(), game.score());
    assert_eq!(game.ending(), Some(WON));
    assert!(rows_by_cascade > 0);

    // The replay holds the edits, so it plays with none of the code above.
    replay.finish(&game);
    assert_eq!(replay.verify()?, game);
    Ok(())
}
