//! The searches, each sent to the best backend and the smallest plane that can do it.

use super::backend::{Backend, Planes, Search};
use super::cornered::cornered;
use super::flood::{self, Found};
use super::places::Places;
use super::plane::Plane;
use super::task::Task;
use super::vectors::Baseline;
#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
use super::vectors::avx2::Avx2;
use crate::board::Board;
use crate::cells::Cells;
use crate::piece::Piece;
use crate::placement::active::{ActivePiece, LastMove};
use crate::rules::{Rules, SRS_PIECES, Turns};

/// Every place where the piece can come to rest, by outline, from the best search for these rules and this
/// processor. Since the choice is made in here, a caller's list is filled in place, and not copied.
#[inline(never)]
pub(in crate::placement) fn resting_places(
    rules: &Rules,
    board: &Board,
    start: Option<ActivePiece>,
) -> Places {
    let Some(start) = start else { return Places::None };
    best_search(rules, board, start)
}

#[inline]
fn best_search(rules: &Rules, board: &Board, start: ActivePiece) -> Places {
    let index = if turns_by_srs(rules, start.piece()) { start.piece().index() } else { ANY_PIECE };
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(avx2) = Avx2::detect() {
        static WITH_AVX2: [Function<Avx2>; 8] = functions();
        return WITH_AVX2[index](avx2, rules, board, start);
    }
    // A search for each piece is worth its build time only where it is the one that runs, and its size
    // only where nobody waits for a download. So of the baselines, only Arm's has them.
    static WITH_BASELINE: [Function<Baseline>; 8] = match cfg!(target_arch = "aarch64") {
        true => functions(),
        false => [|backend, rules, board, start| backend.run(rules, board, start, Resting); 8],
    };
    WITH_BASELINE[index](Baseline, rules, board, start)
}

#[inline]
fn turns_by_srs(rules: &Rules, piece: Piece) -> bool {
    rules.shapes(piece).survey.is_srs && rules.dealing.turns == Turns::QUARTERS
}

/// How many resting places a piece has on all of these boards together.
pub(in crate::placement) fn count_places(
    rules: &Rules,
    boards: &[Board],
    start: ActivePiece,
) -> u64 {
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    if let (Some(avx2), [first, ..]) = (Avx2::detect(), boards)
        // A second copy of a search is worth its build time only for the O, whose search is mostly its call.
        && start.piece() == Piece::O
        && turns_by_srs(rules, Piece::O)
    {
        return avx2.run(rules, first, start, SrsCount::<{ Piece::O as usize }>(boards));
    }
    count_one_by_one(rules, boards, start)
}

#[inline(never)]
fn count_one_by_one(rules: &Rules, boards: &[Board], start: ActivePiece) -> u64 {
    boards.iter().map(|board| best_search(rules, board, start).count() as u64).sum()
}

/// The best last move, for a spin, by which the piece can arrive on these cells.
pub(in crate::placement) fn best_last_move(
    rules: &Rules,
    board: &Board,
    start: ActivePiece,
    cells: Cells,
) -> LastMove {
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(avx2) = Avx2::detect() {
        return avx2.run(rules, board, start, Anywhere(Some(cells))).1;
    }
    Baseline.run(rules, board, start, Anywhere(Some(cells))).1
}

type Function<B> = fn(B, &Rules, &Board, ActivePiece) -> Places;

/// The index of the search that reads a piece's tables from the rules.
const ANY_PIECE: usize = 7;

/// One for each SRS piece, and then the one for any other piece.
const fn functions<B: Backend>() -> [Function<B>; 8] {
    [
        |backend, rules, board, start| backend.run(rules, board, start, SrsResting::<0>),
        |backend, rules, board, start| backend.run(rules, board, start, SrsResting::<1>),
        |backend, rules, board, start| backend.run(rules, board, start, SrsResting::<2>),
        |backend, rules, board, start| backend.run(rules, board, start, SrsResting::<3>),
        |backend, rules, board, start| backend.run(rules, board, start, SrsResting::<4>),
        |backend, rules, board, start| backend.run(rules, board, start, SrsResting::<5>),
        |backend, rules, board, start| backend.run(rules, board, start, SrsResting::<6>),
        |backend, rules, board, start| backend.run(rules, board, start, Resting),
    ]
}

/// For a piece that turns as in the Super Rotation System. Its cells and kicks are constants in the code.
#[derive(Clone, Copy)]
struct SrsResting<const PIECE: usize>;

impl<const PIECE: usize> Search for SrsResting<PIECE> {
    type Found = Places;

    #[inline(always)]
    fn run<P: Planes>(
        self,
        backend: impl Backend,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Places {
        let task = Task::new(const { &SRS_PIECES[PIECE] }, Turns::QUARTERS, board, start);
        if task.starts_in_window()
            && let Some(found) = flood::resting_places::<P::Window, true>(&task)
        {
            return places(rules, &task, Piece::ALL[PIECE], &found);
        }
        resting_anywhere(backend, rules, board, start)
    }
}

#[derive(Clone, Copy)]
struct Resting;

impl Search for Resting {
    type Found = Places;

    #[inline(always)]
    fn run<P: Planes>(
        self,
        backend: impl Backend,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Places {
        let task = Task::under(rules, board, start);
        if task.starts_in_window()
            && let Some(found) = flood::resting_places::<P::Window, false>(&task)
        {
            return places(rules, &task, start.piece(), &found);
        }
        resting_anywhere(backend, rules, board, start)
    }
}

/// [`count_one_by_one`] for an SRS piece, with no call and no list for a board of the usual kind.
#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
#[derive(Clone, Copy)]
struct SrsCount<'a, const PIECE: usize>(&'a [Board]);

#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
impl<const PIECE: usize> Search for SrsCount<'_, PIECE> {
    type Found = u64;

    #[inline(always)]
    fn run<P: Planes>(self, _: impl Backend, rules: &Rules, _: &Board, start: ActivePiece) -> u64 {
        let mut count = 0;
        for board in self.0 {
            if let Some(task) =
                Task::usual(const { &SRS_PIECES[PIECE] }, Turns::QUARTERS, board, start)
                && let Some(found) = flood::resting_places::<P::Window, true>(&task)
            {
                count += u64::from(P::Window::count(found.resting));
            } else {
                count += count_one_by_one(rules, core::slice::from_ref(board), start);
            }
        }
        count
    }
}

/// It is apart, so that the other searches do not pay for its large stack frame.
#[inline(never)]
fn resting_anywhere(
    backend: impl Backend,
    rules: &Rules,
    board: &Board,
    start: ActivePiece,
) -> Places {
    backend.run(rules, board, start, Anywhere(None)).0
}

/// The search of the whole board. It finds the resting places, or if it is given cells, the best last move to them.
/// Both are seldom needed, so they share their code.
#[derive(Clone, Copy)]
struct Anywhere(Option<Cells>);

impl Search for Anywhere {
    type Found = (Places, LastMove);

    #[inline(always)]
    fn run<P: Planes>(
        self,
        _: impl Backend,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Self::Found {
        let task = Task::under(rules, board, start).with_floor(0);
        let (found, reached) = flood::from_floor::<P::Whole>(&task, self.0.is_none());
        match self.0 {
            None => (places(rules, &task, start.piece(), &found), LastMove::Other),
            Some(cells) => {
                (Places::None, flood::best_last_move(rules, &task, &found.fits, &reached, cells))
            }
        }
    }
}

#[inline(always)]
fn places<P: Plane>(rules: &Rules, task: &Task<'_>, piece: Piece, found: &Found<P>) -> Places {
    Places::of(&found.resting, &cornered(rules, task, piece, &found.fits), task.floor)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::placement::movegen::vectors::Portable;
    use crate::strategies::{config, game, moves, wander};

    /// Each place, and whether it could be a spin.
    fn listed(places: &Places) -> Vec<(usize, u32, u32, bool)> {
        let (floor, resting, cornered) = places.words();
        let place = |(word, bit): (usize, u32)| {
            let (outline, rows) = Places::locate(word);
            let y = u32::from(floor) + rows + bit / 16;
            (resting[word] >> bit & 1 == 1).then_some((
                outline,
                bit % 16,
                y,
                cornered[word] >> bit & 1 == 1,
            ))
        };
        (0..resting.len())
            .flat_map(|word| (0..64).map(move |bit| (word, bit)))
            .filter_map(place)
            .collect()
    }

    proptest! {
        #![proptest_config(config())]

        /// The other tests hold this processor's own search to one that presses real buttons.
        #[test]
        fn every_kind_of_vector_finds_the_same(game in game(), moves in moves()) {
            let game = wander(game, &moves);
            let (rules, board, Some(start)) = (game.rules(), game.board(), game.active()) else { return Ok(()) };
            let own = resting_places(rules, board, Some(start));
            for other in [Baseline.run(rules, board, start, Resting), Portable.run(rules, board, start, Resting)] {
                prop_assert_eq!((listed(&other), other.count()), (listed(&own), own.count()));
            }
            prop_assert_eq!(count_places(rules, &[*board; 2], start), 2 * own.count() as u64);
            for placement in &game.position().placements(rules) {
                let (search, own) = (Anywhere(Some(placement.cells())), best_last_move(rules, board, start, placement.cells()));
                prop_assert_eq!([Baseline.run(rules, board, start, search).1, Portable.run(rules, board, start, search).1], [own; 2]);
            }
        }
    }
}
