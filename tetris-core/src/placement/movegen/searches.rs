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

/// The best search for one piece under one set of rules, on this processor.
#[derive(Clone, Copy)]
pub(in crate::placement) enum Searcher {
    Baseline(Function<Baseline>),
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(Avx2, Function<Avx2>),
}

impl Searcher {
    #[inline]
    pub(in crate::placement) fn for_piece(rules: &Rules, piece: Piece) -> Self {
        let is_srs = rules.shapes(piece).survey.is_srs && rules.dealing.turns == Turns::QUARTERS;
        let index = if is_srs { piece.index() } else { 7 };
        // They are statics, so that they are compiled here, and not again in each crate that uses them.
        #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(avx2) = Avx2::detect() {
            static WITH_AVX2: [Function<Avx2>; 8] = functions();
            return Self::Avx2(avx2, WITH_AVX2[index]);
        }
        // A search for each piece is worth its build time only where it is the one that runs, and its size
        // only where nobody waits for a download. So of the baselines, only Arm's has them.
        static WITH_BASELINE: [Function<Baseline>; 8] = match cfg!(target_arch = "aarch64") {
            true => functions(),
            false => [|backend, rules, board, start| backend.run(rules, board, start, Resting); 8],
        };
        Self::Baseline(WITH_BASELINE[index])
    }

    /// Every place where the piece can come to rest, by outline.
    #[inline(always)]
    pub(in crate::placement) fn resting_places(
        self,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Places {
        match self {
            Self::Baseline(search) => search(Baseline, rules, board, start),
            #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2(avx2, search) => search(avx2, rules, board, start),
        }
    }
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
        return avx2.run(rules, board, start, LastMoveTo(cells));
    }
    Baseline.run(rules, board, start, LastMoveTo(cells))
}

type Function<B> = fn(B, &Rules, &Board, ActivePiece) -> Places;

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
        backend.run(rules, board, start, RestingAnywhere)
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
        backend.run(rules, board, start, RestingAnywhere)
    }
}

/// The search of the whole board. It is apart, so that the others do not pay for its large stack frame.
#[derive(Clone, Copy)]
struct RestingAnywhere;

impl Search for RestingAnywhere {
    type Found = Places;

    #[inline(always)]
    fn run<P: Planes>(
        self,
        _: impl Backend,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Places {
        let task = Task::under(rules, board, start).with_floor(0);
        let found = flood::resting_places::<P::Whole, false>(&task);
        places(rules, &task, start.piece(), &found.expect("nothing passes the board's own floor"))
    }
}

#[inline(always)]
fn places<P: Plane>(rules: &Rules, task: &Task<'_>, piece: Piece, found: &Found<P>) -> Places {
    Places::of(&found.resting, &cornered(rules, task, piece, &found.fits), task.floor)
}

/// It is seldom needed, so it always searches the whole board.
#[derive(Clone, Copy)]
struct LastMoveTo(Cells);

impl Search for LastMoveTo {
    type Found = LastMove;

    #[inline(always)]
    fn run<P: Planes>(
        self,
        _: impl Backend,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> LastMove {
        flood::best_last_move::<P::Whole>(
            rules,
            &Task::under(rules, board, start).with_floor(0),
            self.0,
        )
    }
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
            let own = Searcher::for_piece(rules, start.piece()).resting_places(rules, board, start);
            for other in [Baseline.run(rules, board, start, Resting), Portable.run(rules, board, start, Resting)] {
                prop_assert_eq!((listed(&other), other.count()), (listed(&own), own.count()));
            }
            for placement in &game.position().placements(rules) {
                let (search, own) = (LastMoveTo(placement.cells()), best_last_move(rules, board, start, placement.cells()));
                prop_assert_eq!([Baseline.run(rules, board, start, search), Portable.run(rules, board, start, search)], [own; 2]);
            }
        }
    }
}
