//! Lays a view out on the screen.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use tetris_app::view::{Hint, View};

use super::board::{self, Layout};
use super::panel;
use super::theme::{Theme, put, put_centred, width};

/// Every menu, and every preset's game or match, fits in this.
const SCREEN: (i32, i32) = (80, 24);
const HINTS_WIDTH: i32 = 26;
/// The rows under the boards.
const FOOTER: i32 = 2;

/// Draws the view, or the size that it needs. Returns whether it fitted.
pub fn view(buffer: &mut Buffer, view: &View, theme: Theme) -> bool {
    let screen = (i32::from(buffer.area.width), i32::from(buffer.area.height));
    let within = |size: (i32, i32), room: (i32, i32)| size.0 <= room.0 && size.1 <= room.1;
    let mut layout = Layout { small_cells: false, roomy: view.boards.len() < 2 };
    layout.small_cells =
        !within(needs(view, layout), (screen.0.max(SCREEN.0), screen.1.max(SCREEN.1)));
    let size = needs(view, layout);
    if !within(size, screen) {
        draw_size_needed(buffer, size, view);
        return false;
    }

    let (left, top) = ((screen.0 - size.0) / 2, (screen.1 - size.1) / 2);
    let (mut middle, footer) = (left + size.0 / 2, top + size.1 - FOOTER);
    let mut hints_at = None;
    for (index, board) in (0..).zip(&view.boards) {
        let board_width = layout.size(board.game).0;
        let x = match layout.roomy {
            true => left + (size.0 - board_width - HINTS_WIDTH) / 2,
            false => middle - 1 - board_width + index * (board_width + 2),
        };
        board::draw(buffer, (x, top), board, layout, theme);
        hints_at = layout.roomy.then_some(x + board_width + 3);
    }
    if let Some(x) = hints_at {
        draw_hints_beside(buffer, (x, top), &view.hints, theme);
        // Results stand over the well and the previews, clear of the figures; other panels over the well.
        let has_rows = view.panel.as_ref().is_some_and(|panel| !panel.rows.is_empty());
        middle = if has_rows {
            x - 18
        } else {
            (x - 12 + x - 3 - layout.size(view.boards[0].game).0 + layout.left_width()) / 2
        };
    } else {
        draw_hints_below(buffer, left + size.0 / 2, footer, view, theme);
    }
    if let Some(panel) = &view.panel {
        panel::draw(buffer, middle, top, size.1 - FOOTER, panel, theme);
    }
    if hints_at.is_some() {
        draw_footer(buffer, left + size.0 / 2, footer, view, theme);
    }
    if let Some(notice) = &view.notice {
        let lines = textwrap::wrap(&notice.text, size.0 as usize);
        let style = if notice.is_error { theme.alarm() } else { theme.accent() };
        for (y, line) in (footer + FOOTER - lines.len() as i32..).zip(lines) {
            put(buffer, left, y, &" ".repeat(size.0 as usize), style);
            put_centred(buffer, left + size.0 / 2, y, &line, style);
        }
    }
    true
}

fn needs(view: &View, layout: Layout) -> (i32, i32) {
    let Some((width, height)) = view.boards.first().map(|board| layout.size(board.game)) else {
        return SCREEN;
    };
    let width = if layout.roomy { width + HINTS_WIDTH } else { 2 * width + 2 };
    (width.max(SCREEN.0), (height + FOOTER).max(SCREEN.1))
}

fn draw_size_needed(buffer: &mut Buffer, (width, height): (i32, i32), view: &View) {
    let state = view.panel.as_ref().map_or("Paused", |panel| &panel.title);
    let text = format!("Needs {width}x{height}: the terminal is too small. {state}");
    for (y, line) in (0..).zip(textwrap::wrap(&text, usize::from(buffer.area.width).max(1))) {
        put(buffer, 0, y, &line, Style::new());
    }
}

fn draw_hints_beside(buffer: &mut Buffer, (x, top): (i32, i32), hints: &[Hint], theme: Theme) {
    let column = hints.iter().map(|hint| width(&hint.keys)).max().unwrap_or(0).min(12);
    for (y, hint) in (top..).zip(hints) {
        put(buffer, x, y, &hint.keys, Style::new().bold());
        put(buffer, x + column.max(width(&hint.keys)) + 1, y, &hint.label, theme.quiet());
    }
}

/// The hints flow over the footer's rows; the footnote has any row that is left.
fn draw_hints_below(buffer: &mut Buffer, middle: i32, top: i32, view: &View, theme: Theme) {
    let hint_width = |hint: &Hint| width(&hint.keys) + 1 + width(&hint.label) + 2;
    let (mut hints, mut y) = (&view.hints[..], top);
    while !hints.is_empty() {
        let widths = hints.iter().scan(0, |total, hint| {
            *total += hint_width(hint);
            Some(*total)
        });
        let (line, rest) =
            hints.split_at(widths.take_while(|&total| total <= SCREEN.0 + 2).count().max(1));
        let mut x = middle - (line.iter().map(hint_width).sum::<i32>() - 2) / 2;
        for hint in line {
            put(buffer, x, y, &hint.keys, Style::new().bold());
            put(buffer, x + width(&hint.keys) + 1, y, &hint.label, theme.quiet());
            x += hint_width(hint);
        }
        (hints, y) = (rest, y + 1);
    }
    if let Some(footnote) = &view.footnote {
        put_centred(buffer, middle, y, footnote, theme.quiet());
    }
}

fn draw_footer(buffer: &mut Buffer, middle: i32, top: i32, view: &View, theme: Theme) {
    const BAR: usize = 60;
    if let Some(progress) = view.progress {
        let done = ((progress * BAR as f32) as usize).min(BAR);
        put_centred(
            buffer,
            middle,
            top,
            &("━".repeat(done) + &"╌".repeat(BAR - done)),
            theme.accent(),
        );
    }
    if let Some(footnote) = &view.footnote {
        put_centred(buffer, middle, top + 1, footnote, theme.quiet());
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use tetris_app::keys::{Key, Stroke};
    use tetris_app::options::{GameOptions, PlayOptions};
    use tetris_app::store::Store;
    use tetris_app::view::BoardView;
    use tetris_app::{App, Frontend};
    use tetris_core::rules::Preset;
    use tetris_core::{Game, Input, Mode, Piece, Setup, Tile};

    use super::*;

    fn lines(app: &App) -> Vec<String> {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        assert!(view(&mut buffer, &app.view(), Theme::from_environment()));
        let text = |row: &[ratatui::buffer::Cell]| row.iter().map(|cell| cell.symbol()).collect();
        buffer.content.chunks(80).map(text).collect()
    }

    fn screen_after(preset: Preset, change: impl FnOnce(&mut Game)) -> String {
        let mut game = Setup::new(preset.rules(), 1).queue(&[Piece::T]).start().unwrap();
        change(&mut game);
        let board = BoardView {
            game: &game,
            caption: String::new(),
            figures: Vec::new(),
            status: Vec::new(),
            callout: Vec::new(),
        };
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        let shown = View { boards: vec![board], ..View::default() };
        assert!(view(&mut buffer, &shown, Theme::from_environment()));
        buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn a_piece_that_enters_above_the_screen_is_shown_shaded() {
        let shaded = |preset| screen_after(preset, |_| {}).matches("▓▓").count();
        assert_eq!((shaded(Preset::League), shaded(Preset::Guideline)), (4, 0));
    }

    #[test]
    fn garbage_on_its_way_is_drawn_unlike_garbage_that_has_arrived() {
        let screen = screen_after(Preset::League, |game| {
            game.apply(Input::garbage(2, 0), |_| {});
            game.apply(Input::attack(3, 0), |_| {});
        });
        assert_eq!((screen.matches('▐').count(), screen.matches('┊').count()), (2, 3));
    }

    #[test]
    fn an_item_shows_its_letter() {
        let item = Input::set_tile(0, 0, Some(Tile::ITEMS[6]));
        assert!(screen_after(Preset::Nes, |game| game.apply(item, |_| {})).contains("│H  ."));
    }

    #[test]
    fn the_results_leave_the_figures_and_the_hints_whole() {
        for preset in [Preset::Classic, Preset::Guideline] {
            for mode in [Mode::Endless, Mode::SPRINT, Mode::ULTRA] {
                let folder = tempfile::tempdir().unwrap();
                let game = GameOptions {
                    preset: Some(preset),
                    mode: Some(mode),
                    seed: Some(u64::MAX),
                    ..GameOptions::default()
                };
                let options = PlayOptions { game, ..PlayOptions::default() };
                let mut app =
                    App::new(Frontend::Terminal, Store::at(folder.path().into()), &options)
                        .unwrap();
                while app.is_running() {
                    app.key(Key::Space, Stroke::Tap);
                }
                let (lines, view) = (lines(&app), app.view());
                let screen = lines.join("\n");
                for (label, value) in &view.boards[0].figures {
                    let is_shown = |pair: &[String]| {
                        pair[0].trim().starts_with(&format!("{label} "))
                            && pair[1].trim().starts_with(&format!("{value} "))
                    };
                    assert!(lines.windows(2).any(is_shown), "{label}\n{screen}");
                }
                assert!(view.hints.iter().all(|hint| screen.contains(&hint.label)), "{screen}");
            }
        }
    }
}
