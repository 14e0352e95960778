//! What the tables with hold and a bag share: dealing pieces, and finding rivals by a search.

use fastrand::Rng;
use tetris_core::{Board, Piece, Position, Rules};

use crate::bot::judge::Judge;
use crate::bot::line::Line;
use crate::bot::node::Node;
use crate::bot::search::Search;

const RIVALS: usize = 4;
/// The piece in play and five previews.
const KNOWN: usize = 6;

/// A search that goes on from `width` lines of each length. Returns its best line, and some rivals.
pub(super) fn search_for_rivals(
    judge: Judge,
    rules: &Rules,
    root: Node,
    width: usize,
    random: &mut Rng,
) -> (Option<Line>, Vec<(Line, Node)>) {
    let mut search = Search::judged_by(judge, rules, root);
    let depth = KNOWN - usize::from(root.position.hold().is_none());
    // Half of the rivals come from the ends of lines, since those decide a search.
    let rivals_depth = if random.bool() { depth } else { random.usize(1..depth) };
    let mut rivals = Vec::new();
    for length in 0..=depth {
        if length == rivals_depth {
            rivals = pick_lines(search.clone(), length, random);
        }
        _ = length < depth && (0..width).all(|_| search.expand(length));
    }
    (search.winning_line().or_else(|| search.take_best(depth).map(|(line, _)| line)), rivals)
}

/// The best waiting line of this length, and others from ever further down.
fn pick_lines(mut search: Search, length: usize, random: &mut Rng) -> Vec<(Line, Node)> {
    let gaps: [usize; RIVALS] = [0, random.usize(..3), random.usize(..10), random.usize(..40)];
    let mut lines = std::iter::from_fn(|| search.take_best(length));
    gaps.into_iter().map_while(|gap| lines.nth(gap)).collect()
}

/// An empty board, with the first piece of a bag in play.
pub(super) fn first_position(rules: &Rules, random: &mut Rng) -> Position {
    let board = Board::new(rules.width(), rules.height()).ok();
    let position = board.and_then(|board| Position::new(rules, &board));
    let mut position = position.expect("the board is the rules' own").with_bag(&Piece::ALL);
    position.supply(rules, Piece::ALL[random.usize(..7)]);
    position
}

/// Draws from the bag until the previews are full.
pub(super) fn deal(rules: &Rules, position: &mut Position, random: &mut Rng) {
    while position.next_pieces().len() + 1 < KNOWN && position.check_game_over().is_none() {
        let piece = Piece::ALL[random.usize(..7)];
        if position.left_in_bag(piece) != Some(0) {
            position.supply(rules, piece);
        }
    }
}

/// A position's mirror image plays almost alike, so it serves as a second example. Returns the board, and
/// what each piece becomes.
pub(super) fn mirrored(board: &Board, is_mirrored: bool) -> (Board, impl Fn(Piece) -> Piece) {
    let mut image = *board;
    for y in (0..board.stack_height()).filter(|_| is_mirrored) {
        (0..board.width()).for_each(|x| image.set(x, y, board.is_filled(board.width() - 1 - x, y)));
    }
    let name = move |piece| match (is_mirrored, piece) {
        (true, Piece::J) => Piece::L,
        (true, Piece::L) => Piece::J,
        (true, Piece::S) => Piece::Z,
        (true, Piece::Z) => Piece::S,
        _ => piece,
    };
    (image, name)
}
