//! Lays out one frame.

use tetris_core::Player;

use super::animation::Animations;
use super::board::{self, ROWS};
use super::image::Subject;
use super::scrolling::Scrolling;
use super::{
    Brush, Canvas, Effects, Image, Picture, Rect, Targets, footer, panel, rect, results, sides,
};
use crate::theme::Background;
use crate::view::{BoardView, Panel, View};

/// The least size of the window in a menu's units. The widest list needs the width.
const MENU: (i32, i32) = (27, 26);
/// The same for a finger, for which long lists scroll and wide ones shrink.
const TOUCH_MENU: (i32, i32) = (21, 21);
/// In units: the width of the results, and the least that they can do with.
const RESULTS: (i32, i32) = (10, 8);
/// In units: the width of an opponent's well with its margins, where it is drawn small.
const SMALL_OPPONENT: i32 = 5;

/// What lasts from one frame of a canvas to the next.
#[derive(Default)]
pub struct Painter {
    /// The size, the boards' unit and the background of the images that the canvas has kept.
    cached_for: Option<((i32, i32), i32, Background)>,
    scrolling: Scrolling,
}

impl Painter {
    /// Paints the whole canvas, and returns what can be clicked on it.
    pub fn paint(&mut self, canvas: &mut dyn Canvas, picture: Picture) -> Targets {
        let Picture { view, settings, theme, effects, mouse, is_for_touch } = picture;
        let size @ (width, height) = canvas.size();
        let least = if is_for_touch { TOUCH_MENU } else { MENU };
        let menu_unit = (width / least.0).min(height / least.1).max(4);
        let footer = footer::height(height, menu_unit, &view);
        let stage = rect(0, 0, width, height - footer);
        let width_of = |board: &BoardView| board::width_in_units(&board.game);
        let unit_for =
            |across: i32| (width / across.max(1)).min((stage.h - stage.h / 160) / ROWS).max(4);
        let (mut shown, mut across) = (&view.boards[..], view.boards.iter().map(width_of).sum());
        // On a phone, an opponent of the same size would leave the player's own cells too small.
        if let [own, _] = shown
            && is_for_touch
            && unit_for(width_of(own) + SMALL_OPPONENT) > unit_for(across) * 5 / 4
        {
            (shown, across) = (&shown[..1], width_of(own) + SMALL_OPPONENT);
        }
        let unit = unit_for(across);
        let look = (size, unit, theme.background);
        if self.cached_for.replace(look) != Some(look) {
            canvas.clear_cache();
        }
        let subject = Subject::Background(theme.background);
        canvas.image((0, 0), Image { size: (width as u32, height as u32), subject });

        let targets = Targets { size, places: Vec::new() };
        let mut brush = Brush { canvas, settings, theme: &theme, level: 0, unit, mouse, targets };
        let central = view.panel.as_ref().filter(|_| view.boards.is_empty() || !view.has_results());
        let boards = stage.centred(across * unit, ROWS * unit);
        let boards = Rect { y: boards.y - unit / 12, ..boards };
        let margin = draw_boards(&mut brush, boards, shown, &view, &effects);

        brush.unit = menu_unit;
        if let Some(panel) = central {
            let tallest = if is_for_touch { height } else { 24 * menu_unit };
            let mut room = stage.centred(width - menu_unit, (stage.h - menu_unit).min(tallest));
            if let Some(demo) = &view.demo {
                room = draw_demo(&mut brush, room, demo);
            }
            panel::draw(&mut brush, room, panel, &mut self.scrolling, is_for_touch);
        }
        footer::draw(&mut brush, rect(0, stage.h, width, footer), &view, margin);
        brush.targets
    }
}

/// An opponent who is not among the `full_size` boards is drawn small. Returns the width that is left of
/// the first well and its garbage.
fn draw_boards(
    brush: &mut Brush,
    room: Rect,
    full_size: &[BoardView],
    view: &View,
    effects: &Effects,
) -> Option<i32> {
    // The well never shrinks to make room for outer columns.
    let spare = if view.boards.len() == 1 { room.x } else { 0 };
    let is_covered = view.panel.is_some() && !view.has_results();
    let (mut left, panels) = (room.x, [&view.panel, &view.second_panel]);
    let mut margin = None;
    for ((board, player), panel) in full_size.iter().zip(Player::BOTH).zip(panels) {
        let slot = Rect { x: left, w: board::width_in_units(&board.game) * brush.unit, ..room };
        let animations: Vec<_> = effects.of(player).collect();
        let mut well = board::place(brush.unit, slot, board);
        brush.level = board.game.level();
        match panel.as_ref().filter(|_| view.has_results()) {
            Some(panel) => {
                well.area = draw_results(brush, slot, spare, well.area, (board, player), panel)
            }
            None => {
                let middle = board::beside(brush.unit, slot, well.area);
                sides::draw(brush, middle, board, spare >= sides::OUTER * brush.unit);
            }
        }
        board::draw(brush, well, board, &animations, is_covered);
        if let Some(seconds) = view.countdown.filter(|_| view.panel.is_none()) {
            board::draw_countdown(brush, well.area, seconds);
        }
        margin.get_or_insert(well.area.x - brush.units(0.6));
        left = slot.right();
    }
    if let Some(opponent) = view.boards.get(full_size.len()) {
        let slot = Rect { x: left, w: room.right() - left, ..room };
        draw_small(brush, slot, opponent, &Vec::from_iter(effects.of(Player::Two)), is_covered);
    }
    margin
}

/// An opponent's name and well, level with the top of the player's.
fn draw_small(
    brush: &mut Brush,
    slot: Rect,
    board: &BoardView,
    animations: &Animations,
    is_dimmed: bool,
) {
    let (unit, columns) = (brush.unit, board::width_in_units(&board.game) - 2 * sides::SIDE);
    let column = board::beside(unit, slot, Rect { w: slot.w - brush.units(0.3), ..slot });
    sides::draw_caption(brush, column, &board.caption);
    (brush.unit, brush.level) = ((column.w / (columns + 1)).max(1), board.game.level());
    board::draw(brush, board::place(brush.unit, column, board), board, animations, is_dimmed);
    brush.unit = unit;
}

/// The results take the place of the previews. Unless there is `spare` width beside the slot, they
/// take that of the figures too, and the well steps aside. Returns where the well stands.
fn draw_results(
    brush: &mut Brush,
    slot: Rect,
    spare: i32,
    well: Rect,
    (board, player): (&BoardView, Player),
    panel: &Panel,
) -> Rect {
    let (unit, gap, middle) = (brush.unit, brush.units(0.8), board::beside(brush.unit, slot, well));
    let free = slot.right() + spare - well.right() - gap - unit / 2;
    if free >= RESULTS.1 * unit {
        sides::draw_left(brush, middle, board);
        let card = Rect { x: well.right() + gap, w: free.min(RESULTS.0 * unit), ..middle };
        results::draw(brush, card, panel);
        return well;
    }
    let (width, left) = (RESULTS.0 * unit, slot.x + brush.units(0.6));
    // In a match the two results stand together, between the wells.
    let (well_x, card_x) = match player {
        Player::One => (left, left + well.w + gap),
        _ => (left + width + gap, left),
    };
    let card = Rect { x: card_x, w: width, ..middle };
    sides::draw_caption(brush, card, &board.caption);
    results::draw(brush, card, panel);
    Rect { x: well_x, ..well }
}

/// The bot's game stands beside the menu, or in a narrow window dimly behind it. Returns the menu's room.
fn draw_demo(brush: &mut Brush, room: Rect, demo: &BoardView) -> Rect {
    let (menu_unit, columns) = (brush.unit, board::width_in_units(&demo.game) - 2 * sides::SIDE);
    let (menu, gap) = (panel::menu_width(brush), brush.unit);
    let fitting = ((room.w - menu - gap) / columns).min(room.h / ROWS);
    let is_beside = fitting >= menu_unit / 2;
    brush.unit = if is_beside { fitting } else { (room.w / columns).min(room.h / ROWS).max(1) };
    let (width, height) = (columns * brush.unit, ROWS * brush.unit);
    let gap = ((room.w - menu - width) / 3).clamp(gap, 2 * gap);
    let both = room.centred(if is_beside { menu + gap + width } else { width }, height);
    let slot = Rect { x: both.right() - width, w: width, ..both };
    brush.level = demo.game.level();
    board::draw(brush, board::place(brush.unit, slot, demo), demo, &[], !is_beside);
    brush.unit = menu_unit;
    if is_beside { Rect { x: both.x, w: menu, ..room } } else { room }
}
