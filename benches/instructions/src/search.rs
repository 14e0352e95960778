//! Move generation, as perft and a bot use it.

use tetris_core::{Game, Piece, Placement, Position, Rules, Setup, perft};

use crate::job::Job;

/// Fourteen rows: a ragged top, on garbage.
const TALL: &str = "
    ##........
    ##.....#..
    #...#..##.
    #..###.###
    ##.#######
    #######.##
    .#########
    ####.#####
    ########.#
    ##.#######
    ######.###
    #########.
    ###.######
    #.########";

pub fn perft_empty(rules: Rules) -> Job {
    perft_on(&rules, "", "IOLJS")
}

pub fn perft_tall(rules: Rules) -> Job {
    perft_on(&rules, TALL, "SLTO")
}

fn perft_on(rules: &Rules, board: &str, queue: &str) -> Job {
    let rules = rules.to_builder().lock_out(false).build().expect("valid rules");
    let game = Setup::new(rules.clone(), 0).stack(board.parse().expect("a board")).start();
    let position = game.expect("the board fits").position();
    let pieces: Vec<_> = queue.chars().filter_map(Piece::from_letter).collect();
    Box::new(move || perft(&rules, &position, &pieces))
}

/// A bot that lists each piece's placements, plays each on a copy of the position, and plays the
/// best in the game. Returns the sum of each game's score and rows.
pub fn placements(rules: Rules) -> Job {
    Box::new(move || {
        let tally = |game: &Game| game.score() + u64::from(game.lines());
        let (mut game, mut total) = (Game::new(rules.clone(), 0), 0);
        for _ in 0..2_000 {
            if let Some(placement) = best(&rules, &game.position()) {
                game.play(placement, |_| {}).expect("it was listed");
                game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
            } else {
                total += tally(&game);
                game = Game::new(rules.clone(), game.seed() + 1);
            }
        }
        total + tally(&game)
    })
}

/// The placement that covers the fewest gaps and lies lowest. It is cheap to work out, so that most
/// instructions are the engine's. Ties go by the cells, since the order of the list may change.
fn best(rules: &Rules, position: &Position) -> Option<Placement> {
    position.placements(rules).iter().min_by_key(|&placement| {
        let mut after = *position;
        after.play(rules, placement);
        let (board, cells) = (after.board(), placement.cells());
        let gaps: u32 = ((cells.bottom() - 1).max(0)..board.stack_height())
            .map(|y| (board.row(y + 1) & !board.row(y)).count_ones())
            .sum();
        let cost = 4 * gaps as i32 + 2 * cells.bottom() + cells.height();
        (cost, cells.to_array(), placement.spin())
    })
}
