//! The review in the replay viewer. It is made beside the viewer, and shown as it comes.

use std::sync::mpsc::{self, Receiver};
use std::task::Poll;

use anyhow::{Result, ensure};
use tetris_core::replay::Playback;
use tetris_core::{Placement, Player};
use tetris_formats::replay::ReplayFile;
use tetris_search::review::{Turn, Turns};

use super::context::Frontend;
use crate::job::SearchJob;
use crate::platform::Platform;
use crate::review::{Review, ReviewedMove, mistakes};
use crate::view::{BoardView, Loss, Outline};

/// A loss of this many mistakes fills the graph.
const FULL_HEIGHT: f32 = 4.0;
/// A verdict stands under this many figures, in the place of the rest.
const FIGURES: usize = 3;

pub(super) struct ViewerReview {
    /// Those that have been judged, in order.
    moves: Vec<ReviewedMove>,
    total: u64,
    work: Option<(SearchJob<()>, Receiver<ReviewedMove>)>,
}

impl ViewerReview {
    /// Of the first player's `total` pieces. The work stops when this is dropped.
    pub(super) fn start(platform: &dyn Platform, recording: &ReplayFile, total: u64) -> Self {
        let (recording, (sender, receiver)) = (recording.clone(), mpsc::channel());
        let (mut turns, mut review) = (Turns::of(&recording.replay), None);
        let job = SearchJob::start(platform, move || {
            let review = review
                .get_or_insert_with(|| Review::new(&recording, &recording.replay, Player::One));
            match turns.next().map(|turn| sender.send(review.judge(&turn))) {
                Some(Ok(())) => Poll::Pending,
                _ => Poll::Ready(()),
            }
        });
        Self { moves: Vec::new(), total, work: Some((job, receiver)) }
    }

    pub(super) fn is_done(&self) -> bool {
        self.work.is_none()
    }

    /// Takes in the moves that have been judged. Returns whether the last has just come.
    pub(super) fn poll(&mut self) -> Result<bool> {
        let Some((job, receiver)) = &mut self.work else { return Ok(false) };
        let state = job.poll();
        self.moves.extend(receiver.try_iter());
        let Poll::Ready(result) = state else { return Ok(false) };
        self.work = None;
        ensure!(result.is_some(), "the review stopped at piece {}", self.moves.len() + 1);
        Ok(true)
    }

    /// How many pieces had locked before the worst mistake.
    pub(super) fn worst(&self) -> Option<u64> {
        mistakes(&self.moves).first().map(|worst| worst.pieces)
    }

    /// The same for the nearest mistake after `pieces` have locked, or before if `by` is negative.
    pub(super) fn next_mistake(&self, pieces: u64, by: isize) -> Option<u64> {
        let mut all = self.mistakes_in_order();
        if by < 0 { all.rfind(|&at| at < pieces) } else { all.find(|&at| at > pieces) }
    }

    fn mistakes_in_order(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.moves.iter().filter(|one| one.verdict.is_mistake()).map(|one| one.pieces)
    }

    /// `place` says how far along the replay's bar a move is.
    pub(super) fn losses(&self, place: impl Fn(&ReviewedMove) -> f32) -> Vec<Loss> {
        let loss = |one: &ReviewedMove| Loss {
            place: place(one),
            height: (one.verdict.severity() / FULL_HEIGHT).min(1.0),
            is_mistake: one.verdict.is_mistake(),
        };
        self.moves.iter().map(loss).collect()
    }

    /// Puts the board back to where the next piece entered, with the better move and then the player's.
    pub(super) fn show(&self, playback: &Playback, board: &mut BoardView) {
        let pieces = playback.game().pieces();
        let reviewed = self.moves.iter().find(|one| one.pieces == pieces);
        let Some((one, turn)) = reviewed.zip(Turn::at(playback)) else { return };
        let outline = |placement: Placement| Outline {
            piece: placement.piece(),
            cells: placement.cells().to_array(),
        };
        let (verdict, is_best) = (one.verdict, one.verdict.best() == one.played);
        let heading = match verdict.is_mistake() {
            true => "Mistake",
            false if is_best => "Best move",
            false => "Good enough",
        };
        let words = [
            Some(heading.into()),
            (verdict.loss() >= 0.05).then(|| format!("Loss {:.1}", verdict.loss())),
            (!is_best).then(|| one.advice()),
            (one.faults > 0).then(|| format!("Finesse +{}", one.faults)),
        ];
        board.figures.truncate(FIGURES);
        board.callout = words.into_iter().flatten().collect();
        board.advice = vec![outline(verdict.best())];
        board.advice.extend((!is_best).then(|| outline(one.played)));
        (board.game, board.shows_ghost) = (turn.game().clone(), false);
    }

    pub(super) fn footnote(&self, pieces: u64, frontend: Frontend) -> String {
        let look = if frontend == Frontend::Terminal { "lettered" } else { "faint" };
        let count = self.mistakes_in_order().count();
        let place = format!("piece {} of {}", (pieces + 1).min(self.total), self.total);
        match self.mistakes_in_order().position(|at| at == pieces) {
            _ if !self.is_done() => {
                format!("Reviewing piece {} of {}…", self.moves.len(), self.total)
            }
            Some(index) => format!(
                "Mistake {} of {count}, {place}. Yours is {look}, the better move marked",
                index + 1
            ),
            None if count == 0 => format!("No mistakes, {place}"),
            None => format!("Mistakes: {count}, {place}"),
        }
    }
}
