//! Move generation, as perft, the bots and the solver use it.

use tetris_core::bot::Bot;
use tetris_core::{Action, Game, Pace, Piece, Placement, Position, Rules, Setup, Stack, perft};
use tetris_search::bot::{Budget, Search};
use tetris_search::solve::Solver;

use crate::Job;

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

/// The placements at 12 Hz on the boards of a bot's game.
pub fn paced(rules: Rules, level: u32) -> Job {
    let (mut game, mut games) = (Game::new(Rules::guideline(), 1), Vec::new());
    for seed in 0..200 {
        let placement = Bot::survivor().choose(game.rules(), &game.position());
        game.play(placement.expect("it survives"), |_| {}).expect("it was listed");
        let setup = Setup::new(rules.clone(), seed).level(level).stack(game.stack().clone());
        let mut moment = setup.start().expect("the board fits");
        moment.advance(
            100 * u64::from(rules.start_wait() > 0) + moment.ticks_until_entry().unwrap_or(0),
            |_| {},
        );
        games.push(moment);
    }
    let pace = Pace::new(12).expect("a valid pace");
    Box::new(move || games.iter().map(|game| pace.placements(game).len() as u64).sum())
}

pub fn strong_bot(rules: Rules) -> Job {
    Box::new(move || {
        let mut game = Game::new(rules, 1);
        for _ in 0..30 {
            let mut search = Search::new(game.rules(), &game.position());
            search.think(Budget::nodes(2_000));
            game.play(search.plan().expect("there is room").first(), |_| {})
                .expect("it was listed");
        }
        game.score()
    })
}

/// A first perfect clear for the opening of each of 200 games.
pub fn solve(rules: Rules) -> Job {
    let opening = |seed| {
        let mut game =
            Game::new(rules.to_builder().previews(8).build().expect("valid rules"), seed);
        let mut queue = Vec::new();
        for _ in 0..3 {
            queue.push(game.active().expect("there is room").piece());
            game.input(Action::HardDrop, |_| {});
        }
        queue.extend(
            game.active().into_iter().chain(game.next_pieces()).take(8).map(|next| next.piece()),
        );
        queue
    };
    let queues: Vec<_> = (0..200).map(opening).collect();
    Box::new(move || {
        let empty: Stack = "..........".parse().expect("a board");
        let solver = Solver::new(&rules, empty.board(), 4).expect("pieces can fill it");
        queues.iter().filter_map(|queue| solver.first(queue).expect("it is long enough")).count()
            as u64
    })
}
