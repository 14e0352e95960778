//! Positions for the move generator.

use tetris_core::{Piece, Position, Rules, Setup};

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

const RAGGED: &str = "
    ##........
    ##.....#..
    #...#..##.
    #..##..##.
    #..##...#.
    ##.###..##
    ##.####.##
    #..####.##
    #.#####..#
    #.######.#
    ###.######
    ###.######
    #####.####
    .#########";

/// The first is the usual count, at depth 6.
pub fn perfts() -> Vec<Perft> {
    let guideline = Rules::guideline();
    let example = |text| tetris_app::rules_file::parse(text).expect("the examples are valid");
    let srs_plus = example(include_str!("../../tetris-core/examples/rules/srs-plus.toml"));
    let four_wide = example(include_str!("../../tetris-core/examples/rules/four-wide.toml"));
    let wide = guideline.to_builder().width(16).build().expect("valid rules");
    vec![
        Perft::new("guideline", &guideline, "", "IOLJSZ"),
        Perft::new("tall and ragged", &guideline, RAGGED, "IOLJS"),
        Perft::new("SRS+ with half turns", &srs_plus, "", "IOLJSZ"),
        Perft::new("16 wide", &wide, "", "IOLJS"),
        Perft::new("4 wide", &four_wide, "", "IOLJSZT"),
        Perft::new("nes", &Rules::nes(), "", "IOLJSZ"),
    ]
}
