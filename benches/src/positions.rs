//! Positions for the move generator.

use std::hint::black_box;

use tetris_core::bot::Bot;
use tetris_core::{Game, Piece, Position, Rules, Setup};

pub struct Perft {
    pub name: &'static str,
    pub rules: Rules,
    pub position: Position,
    pub pieces: Vec<Piece>,
}

impl Perft {
    fn new(name: &'static str, rules: &Rules, board: &str, queue: &str) -> Self {
        let rules = rules.to_builder().lock_out(false).build().expect("valid rules");
        let game = Setup::new(rules.clone(), 0).stack(board.parse().expect("a board")).start();
        let pieces = queue.chars().filter_map(Piece::from_letter).collect();
        Self { name, rules, position: game.expect("it fits").position(), pieces }
    }

    pub fn run(&self) -> u64 {
        tetris_core::perft(&self.rules, &self.position, &self.pieces)
    }
}

/// Boards from games between bots, under garbage.
const MID_GAME: [(&str, &str); 4] = [
    (
        "5 rows",
        "......##..
         ......##..
         #####.####
         ########.#
         #####.####",
    ),
    (
        "8 rows",
        "..#.......
         ..#..####.
         #########.
         .#########
         #####.####
         #########.
         ######.###
         .#########",
    ),
    (
        "11 rows",
        "#.##......
         #.###.###.
         #.###.####
         #.########
         #.########
         ########.#
         ######.###
         ######.###
         ########.#
         #######.##
         #.########",
    ),
    (
        "14 rows",
        ".........#
         .........#
         .......#.#
         ##.....#.#
         ###...####
         ######.###
         ##.#######
         ########.#
         ###.######
         #.########
         ####.#####
         #########.
         ##.#######
         #####.####",
    ),
];

pub fn perfts() -> Vec<Perft> {
    let guideline = Rules::guideline();
    let example = |text| tetris_formats::rules::parse(text).expect("the examples are valid");
    let four_wide = example(include_str!("../../tetris-core/examples/rules/four-wide.toml"));
    let wide = guideline.to_builder().width(16).build().expect("valid rules");
    let mid_game = MID_GAME.map(|(name, board)| Perft::new(name, &guideline, board, "SLTOJ"));
    let empty = [
        Perft::new("guideline", &guideline, "", "IOLJSZ"),
        Perft::new("league", &Rules::league(), "", "IOLJSZ"),
        Perft::new("16 wide", &wide, "", "IOLJS"),
        Perft::new("4 wide", &four_wide, "", "IOLJSZT"),
        Perft::new("nes", &Rules::nes(), "", "IOLJSZ"),
    ];
    mid_game.into_iter().chain(empty).collect()
}

/// The positions of ten games in which the attacker gets five rows of garbage for every eight pieces.
/// The boards are the same whatever the rules.
pub fn from_bot_games(rules: &Rules) -> Vec<Position> {
    let mut positions = Vec::new();
    for seed in 0..10 {
        let mut game = Game::new(Rules::guideline(), seed);
        while let Some(placement) = Bot::attacker().choose(game.rules(), &game.position())
            && let (Some(piece), pieces @ ..200) = (game.active(), game.pieces())
        {
            let setup = Setup::new(rules.clone(), 0).stack(game.stack().clone());
            let start = setup.first_pieces(&[piece.piece()]).start();
            positions.extend(start.ok().map(|game| game.position()));
            if pieces % 4 == 3 {
                let (rows, hole) = (2 + pieces / 4 % 2, (7 * pieces + 3 * seed) % 10);
                game.receive_garbage(rows as u32, hole as u8, |_| {}).expect("it is valid");
            }
            game.play(placement, |_| {}).expect("it is listed");
        }
    }
    positions
}

/// Lists every placement with its spin, and sees the position after each. Returns how many there are.
pub fn list_and_play_each(rules: &Rules, positions: &[Position]) -> u64 {
    let mut count = 0;
    for position in positions {
        position.play_each(rules, &position.placements(rules), |_, child, lock| {
            black_box((child, lock.attack()));
            count += 1;
        });
    }
    count
}

/// Lists every placement with its spin, and plays each on a copy. Returns how many there are.
pub fn list_and_play(rules: &Rules, positions: &[Position]) -> u64 {
    let mut count = 0;
    for position in positions {
        for placement in &position.placements(rules) {
            let mut child = *position;
            let attack = child.play(rules, placement).attack();
            black_box((&child, attack));
            count += 1;
        }
    }
    count
}
