//! The searches, each sent to the best backend and the smallest plane that can do it.

#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
use super::avx2::Avx2;
use super::backend::{Backend, Planes, Portable, Search};
use super::flood;
use super::places::Places;
use super::plane::Plane;
use super::task::Task;
use crate::board::Board;
use crate::cells::Cells;
use crate::placement::active::{ActivePiece, LastMove};
use crate::rules::Rules;

/// Every place where the piece can come to rest, by outline.
#[inline(always)]
pub(in crate::placement) fn resting_places(
    rules: &Rules,
    board: &Board,
    start: ActivePiece,
) -> Places {
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(avx2) = Avx2::detect() {
        // A static, so that the searches are compiled here, and not again in each crate that uses them.
        static SEARCHES: srs::Searches<Avx2> = srs::Searches::new();
        return SEARCHES.for_piece(rules, start)(avx2, rules, board, start);
    }
    resting_places_portably(rules, board, start)
}

fn resting_places_portably(rules: &Rules, board: &Board, start: ActivePiece) -> Places {
    Portable.run(rules, board, start, Resting)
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
    Portable.run(rules, board, start, LastMoveTo(cells))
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
        if task.is_low() {
            flood::resting_places::<P::Low, false>(&task)
        } else {
            backend.run(rules, board, start, RestingOnTallStack)
        }
    }
}

/// It is a search of its own, so that low stacks do not pay for its large stack frame.
#[derive(Clone, Copy)]
struct RestingOnTallStack;

impl Search for RestingOnTallStack {
    type Found = Places;

    #[inline(always)]
    fn run<P: Planes>(
        self,
        _: impl Backend,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Places {
        let task = Task::under(rules, board, start);
        if const { P::Middle::ROWS < P::Tall::ROWS } && task.rows() <= P::Middle::ROWS {
            flood::resting_places::<P::Middle, false>(&task)
        } else {
            flood::resting_places::<P::Tall, false>(&task)
        }
    }
}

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
        let task = Task::under(rules, board, start);
        if task.rows() <= P::Low::ROWS {
            flood::best_last_move::<P::Low>(rules, &task, self.0)
        } else if const { P::Middle::ROWS < P::Tall::ROWS } && task.rows() <= P::Middle::ROWS {
            flood::best_last_move::<P::Middle>(rules, &task, self.0)
        } else {
            flood::best_last_move::<P::Tall>(rules, &task, self.0)
        }
    }
}

/// Faster searches for pieces that turn as in the Super Rotation System. On a low stack, their cells
/// and kicks are constants in the code.
#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
mod srs {
    use super::{
        ActivePiece, Backend, Board, Places, Planes, Resting, RestingOnTallStack, Rules, Search,
        Task, flood,
    };
    use crate::rules::{SRS_PIECES, Turns};

    type Function<B> = fn(B, &Rules, &Board, ActivePiece) -> Places;

    /// One for each piece, and then the one for any other piece.
    pub(super) struct Searches<B>([Function<B>; 8]);

    impl<B: Backend> Searches<B> {
        pub(super) const fn new() -> Self {
            Self([
                run::<B, 0>,
                run::<B, 1>,
                run::<B, 2>,
                run::<B, 3>,
                run::<B, 4>,
                run::<B, 5>,
                run::<B, 6>,
                |backend, rules, board, start| backend.run(rules, board, start, Resting),
            ])
        }

        #[inline(always)]
        pub(super) fn for_piece(&self, rules: &Rules, start: ActivePiece) -> Function<B> {
            let is_srs =
                rules.shapes(start.piece()).survey.is_srs && rules.dealing.turns == Turns::QUARTERS;
            self.0[if is_srs { start.piece().index() } else { 7 }]
        }
    }

    fn run<B: Backend, const PIECE: usize>(
        backend: B,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Places {
        backend.run(rules, board, start, SrsResting::<PIECE>)
    }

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
            if task.is_low() {
                flood::resting_places::<P::Low, true>(&task)
            } else {
                backend.run(rules, board, start, RestingOnTallStack)
            }
        }
    }
}
