//! One player's board, with hold and figures at its left and the previews at its right.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use tetris_app::view::BoardView;
use tetris_core::{Action, Cells, Game, Piece, Tile};

use super::theme::{Theme, frame, put, put_centred};

const PIECE_WIDTH: i32 = 8;
const ITEMS: [&str; 7] = ["A ", "B ", "C ", "D ", "E ", "F ", "H "];

/// How a board is laid out.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Whether a cell is half a character, for boards too large for two characters a cell.
    pub small_cells: bool,
    /// Whether there is room at the left for whole words.
    pub roomy: bool,
}

impl Layout {
    fn well(self, game: &Game) -> (i32, i32) {
        let (columns, rows) = (game.rules().width(), game.rules().visible_height());
        if self.small_cells { (columns, (rows + 1) / 2) } else { (2 * columns, rows) }
    }

    pub fn left_width(self) -> i32 {
        if self.roomy { 20 } else { PIECE_WIDTH + 1 }
    }

    pub fn size(self, game: &Game) -> (i32, i32) {
        let (width, height) = self.well(game);
        (self.left_width() + width + 2 + i32::from(self.roomy) + PIECE_WIDTH, (height + 2).max(22))
    }
}

#[derive(Clone, Copy)]
enum Content {
    Empty,
    Solid(Tile),
    Ghost(Tile),
    /// Part of a piece that is drawn lower than it is.
    Lowered(Tile),
}

/// How many rows lower than it is the piece in play is drawn. The screen has room for only one row
/// above the well, so under rules whose pieces enter higher, a new piece would not be seen.
fn lowering(view: &BoardView) -> i32 {
    let Some(cells) = view.game.active().map(|piece| piece.cells()) else { return 0 };
    let too_high = cells.bottom() + cells.height() - 1 - view.game.rules().visible_height();
    if view.entry_rows() > 1 { too_high.max(0) } else { 0 }
}

fn content(game: &Game, lowering: i32, x: i32, y: i32) -> Content {
    let covers = |cells: Cells| cells.contains(x, y);
    match (game.active(), game.stack().tile(x, y)) {
        (Some(active), _) if lowering == 0 && covers(active.cells()) => {
            Content::Solid(active.piece().into())
        }
        (_, Some(tile)) => Content::Solid(tile),
        (Some(active), _) if active.cells().contains(x, y + lowering) => {
            Content::Lowered(active.piece().into())
        }
        (Some(active), _) if game.ghost().is_some_and(covers) => {
            Content::Ghost(active.piece().into())
        }
        _ => Content::Empty,
    }
}

pub fn draw(
    buffer: &mut Buffer,
    (x, y): (i32, i32),
    view: &BoardView,
    layout: Layout,
    theme: Theme,
) {
    let (game, well) = (view.game, layout.well(view.game));
    let left = x + layout.left_width();
    frame(buffer, left, y, well, theme.quiet());
    if layout.small_cells {
        draw_small_cells(buffer, (left + 1, y + well.1), game, theme);
    } else {
        draw_cells(buffer, (left + 1, y + well.1), view, theme);
    }
    draw_garbage(buffer, (left - 1, y + well.1), game, layout, theme);

    let mut label = format!(" {} ", view.caption);
    let mut row = draw_figures(
        buffer,
        (if layout.roomy { left - PIECE_WIDTH - 4 } else { x }, y),
        view,
        theme,
    );
    if layout.roomy {
        for line in &view.callout {
            row += 1;
            put(
                buffer,
                (left - 2 - line.len() as i32).min(left - PIECE_WIDTH - 4),
                row,
                line,
                theme.accent(),
            );
        }
    } else if !view.callout.is_empty() {
        label = format!(" {} ", view.callout.join(", "));
    }
    let style = if layout.roomy || view.callout.is_empty() { Style::new() } else { theme.accent() };
    // The status ends level with the well's floor, and the previews have the rows above it.
    let right = left + well.0 + 2 + i32::from(layout.roomy);
    let room = layout.size(game).1 - 2 * view.status.len() as i32;
    draw_previews(buffer, (right, y), room, game, theme);
    draw_labelled(buffer, (right, y + room - 1), &view.status, theme);
    put_centred(buffer, left + 1 + well.0 / 2, y + well.1 + 1, &label, style);
}

/// A bar up the side of the well: solid for garbage that has arrived, and dotted above that for
/// garbage that is on its way.
fn draw_garbage(
    buffer: &mut Buffer,
    (x, floor): (i32, i32),
    game: &Game,
    layout: Layout,
    theme: Theme,
) {
    let height = |rows: u32| {
        rows.div_ceil(1 + u32::from(layout.small_cells)).min(layout.well(game).1 as u32) as i32
    };
    let arrived = height(game.waiting_garbage() - game.travelling_garbage());
    for row in 0..height(game.waiting_garbage()) {
        let (text, style) =
            if row < arrived { ("▐", theme.alarm()) } else { ("┊", theme.warning()) };
        put(buffer, x, floor - row, text, style);
    }
}

/// Returns the row after the last.
fn draw_figures(
    buffer: &mut Buffer,
    (x, mut y): (i32, i32),
    view: &BoardView,
    theme: Theme,
) -> i32 {
    let game = view.game;
    if game.rules().allows(Action::Hold) {
        put(buffer, x, y, "Hold", theme.quiet());
        let held = game.hold().map(|piece| (piece, game.rules().states(piece)[0]));
        held.inspect(|&(piece, cells)| draw_piece(buffer, (x, y + 1), piece, cells, theme));
        y += 2 + held.map_or(2, |(_, cells)| cells.height().max(2));
    }
    let garbage =
        (game.waiting_garbage() > 0).then(|| ("Garbage", game.waiting_garbage().to_string()));
    draw_labelled(buffer, (x, y), view.figures.iter().chain(&garbage), theme)
}

/// Draws each value under its label, and returns the row after the last.
fn draw_labelled<'a>(
    buffer: &mut Buffer,
    (x, mut y): (i32, i32),
    figures: impl IntoIterator<Item = &'a (&'static str, String)>,
    theme: Theme,
) -> i32 {
    for (label, value) in figures {
        put(buffer, x, y, label, theme.quiet());
        put(buffer, x, y + 1, value, Style::new().bold());
        y += 2;
    }
    y
}

/// Previews that do not fit as pictures are given as letters.
fn draw_previews(buffer: &mut Buffer, (x, y): (i32, i32), height: i32, game: &Game, theme: Theme) {
    let mut row = 1;
    let mut previews = game.next_pieces().peekable();
    if previews.len() > 0 {
        put(buffer, x, y, "Next", theme.quiet());
    }
    while let Some(piece) = previews.next_if(|piece| row + piece.cells().height() + 2 < height) {
        draw_piece(buffer, (x, y + row), piece.piece(), piece.cells(), theme);
        row += piece.cells().height().max(2) + 1;
    }
    put(
        buffer,
        x,
        y + row,
        &previews.map(|piece| piece.piece().letter()).collect::<String>(),
        Style::new().bold(),
    );
}

fn draw_piece(
    buffer: &mut Buffer,
    (left, top): (i32, i32),
    piece: Piece,
    cells: Cells,
    theme: Theme,
) {
    for (x, y) in cells {
        let at = (left + 2 * (x - cells.left()), top + cells.bottom() + cells.height() - 1 - y);
        put(buffer, at.0, at.1, "██", Style::new().fg(theme.colour(piece.into())));
    }
}

/// The first hidden row shows through the top of the frame, where pieces enter.
fn draw_cells(buffer: &mut Buffer, (left, floor): (i32, i32), view: &BoardView, theme: Theme) {
    let (game, lowering) = (view.game, lowering(view));
    let rows = game.rules().visible_height();
    for (x, y) in (0..=rows).flat_map(|y| (0..game.rules().width()).map(move |x| (x, y))) {
        let (text, style) = match content(game, lowering, x, y) {
            Content::Solid(Tile::GARBAGE) => ("▒▒", Style::new().fg(theme.colour(Tile::GARBAGE))),
            // An item shows its letter, so that it can be told apart with no colour too.
            Content::Solid(tile) if tile.item().is_some() => {
                (ITEMS[tile.item().unwrap_or(0)], Style::new().fg(theme.colour(tile)).reversed())
            }
            Content::Solid(tile) => ("██", Style::new().fg(theme.colour(tile))),
            Content::Ghost(tile) => ("[]", Style::new().fg(theme.colour(tile))),
            Content::Lowered(tile) => ("▓▓", Style::new().fg(theme.colour(tile))),
            Content::Empty if y < rows => (" .", theme.quiet().dim()),
            Content::Empty => continue,
        };
        put(buffer, left + 2 * x, floor - y, text, style);
    }
}

fn draw_small_cells(buffer: &mut Buffer, (left, floor): (i32, i32), game: &Game, theme: Theme) {
    let lines = (game.rules().visible_height() + 1) / 2;
    for (x, line) in (0..lines).flat_map(|line| (0..game.rules().width()).map(move |x| (x, line))) {
        let style = |tile| Style::new().fg(theme.colour(tile));
        let (text, style) = match (content(game, 0, x, 2 * line + 1), content(game, 0, x, 2 * line))
        {
            (Content::Solid(upper), Content::Solid(lower)) if theme.has_colour => {
                ("▀", style(upper).bg(theme.colour(lower)))
            }
            (Content::Solid(upper), Content::Solid(_)) => ("█", style(upper)),
            (Content::Solid(upper), _) => ("▀", style(upper)),
            (_, Content::Solid(lower)) => ("▄", style(lower)),
            (Content::Ghost(tile), Content::Ghost(_)) => (":", style(tile)),
            (Content::Ghost(tile), _) => ("˙", style(tile)),
            (_, Content::Ghost(tile)) => (".", style(tile)),
            _ => continue,
        };
        put(buffer, left + x, floor - line, text, style);
    }
}
