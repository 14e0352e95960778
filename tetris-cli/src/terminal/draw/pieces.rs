//! Hold, the previews and the piece counts, as lines for a side column.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tetris_app::view::{BoardView, Value};
use tetris_core::{Cells, Piece};

use super::layout::CellSize;
use super::lettering::half_blocks;
use super::text::{cut, figure};
use super::theme::Theme;

/// Draws the pieces that stand beside one board.
#[derive(Clone, Copy)]
pub struct Pieces<'a> {
    pub view: &'a BoardView,
    pub cell_size: CellSize,
    pub theme: Theme,
}

impl Pieces<'_> {
    /// Every picture has the rows of the tallest, so that nothing moves as the pieces change.
    pub fn picture_height(self) -> i32 {
        let height = |piece| self.view.game.rules().states(piece)[0].height();
        let tallest = Piece::ALL.map(height).into_iter().max().unwrap_or(0);
        if self.cell_size == CellSize::Half { (tallest + 1) / 2 } else { tallest }
    }

    pub fn hold(self) -> Vec<Line<'static>> {
        let mut lines = vec![Line::styled("Hold", self.theme.quiet())];
        if let Some(piece) = self.view.game.hold().filter(|_| !self.view.is_hidden) {
            lines.extend(self.picture(piece, self.view.game.rules().states(piece)[0]));
        }
        lines
    }

    /// The rows for the label, so many pictures with a blank row between, and the others' letters.
    pub fn previews_height(self, pictures: usize) -> i32 {
        let count = self.view.game.rules().previews();
        pictures.min(count) as i32 * (self.picture_height() + 1) + i32::from(pictures < count)
    }

    /// Previews that do not fit as pictures are given as letters.
    pub fn previews(self, width: i32, height: i32) -> Vec<Line<'static>> {
        let mut lines = vec![Line::styled("Next", self.theme.quiet())];
        if self.view.is_hidden {
            return lines;
        }
        let mut previews = self.view.previews().into_iter();
        let fits = |&pictures: &usize| self.previews_height(pictures) <= height;
        let pictures = (1..=previews.len()).rev().find(fits).unwrap_or(0);
        for (index, piece) in (0..).zip(previews.by_ref().take(pictures)) {
            lines.resize(1 + index * (self.picture_height() as usize + 1), Line::default());
            lines.extend(self.picture(piece.piece(), piece.cells()));
        }
        lines.resize((pictures * (self.picture_height() as usize + 1)).max(1), Line::default());
        // The letters have a blank row above them only if there is room.
        lines.extend((pictures > 0 && lines.len() as i32 + 2 < height).then(Line::default));
        let letters: String = previews.map(|piece| piece.piece().letter()).collect();
        lines.push(Line::styled(cut(&letters, width), Style::new().bold()));
        lines
    }

    pub fn counts(self, counts: [u64; 7], width: i32) -> Vec<Line<'static>> {
        let line = |(piece, count): (Piece, u64)| {
            let letter = Span::styled(piece.letter().to_string(), Style::new().bold());
            let count = Span::raw(format!("{:>3}", figure(&Value::Count(count), width - 3)));
            Line::from(vec![Span::styled("▌", self.theme.tile(piece)), letter, " ".into(), count])
        };
        let label = Line::styled("Pieces", self.theme.quiet());
        [label].into_iter().chain(Piece::ALL.into_iter().zip(counts).map(line)).collect()
    }

    fn picture(self, piece: Piece, cells: Cells) -> Vec<Line<'static>> {
        let top = cells.bottom() + cells.height() - 1;
        let text = |x, y| match self.cell_size {
            CellSize::Full if cells.contains(x, y) => "██",
            CellSize::Full => "  ",
            CellSize::Half => half_blocks(cells.contains(x, y), cells.contains(x, y - 1)),
        };
        let line = |y| {
            let row: String = (0..cells.width()).map(|x| text(cells.left() + x, y)).collect();
            Line::styled(row, self.theme.tile(piece))
        };
        let step = if self.cell_size == CellSize::Half { 2 } else { 1 };
        (cells.bottom()..=top).rev().step_by(step).map(line).collect()
    }
}
