//! One frame, copied out of the app, so that the app is not borrowed while the frame is drawn.

use anyhow::Result;
use sdl2::rect::Point;
use sdl2::render::{Canvas, RenderTarget};
use tetris_app::settings::WindowSettings;
use tetris_app::view::{BoardView, Outline, View};
use tetris_core::Game;

use crate::effects::Effects;
use crate::paint::Painter;
use crate::targets::Targets;

/// A [`BoardView`] that owns its game.
struct Board {
    game: Game,
    caption: String,
    figures: Vec<(&'static str, String)>,
    status: Vec<(&'static str, String)>,
    live: Vec<(&'static str, String)>,
    piece_counts: Option<[u64; 7]>,
    callout: Vec<String>,
    advice: Vec<Outline>,
    shows_ghost: bool,
    is_hidden: bool,
}

impl Board {
    fn new(view: BoardView) -> Self {
        Self {
            game: view.game.clone(),
            caption: view.caption,
            figures: view.figures,
            status: view.status,
            live: view.live,
            piece_counts: view.piece_counts,
            callout: view.callout,
            advice: view.advice,
            shows_ghost: view.shows_ghost,
            is_hidden: view.is_hidden,
        }
    }

    fn view(&self) -> BoardView<'_> {
        BoardView {
            game: &self.game,
            caption: self.caption.clone(),
            figures: self.figures.clone(),
            status: self.status.clone(),
            live: self.live.clone(),
            piece_counts: self.piece_counts,
            callout: self.callout.clone(),
            advice: self.advice.clone(),
            shows_ghost: self.shows_ghost,
            is_hidden: self.is_hidden,
        }
    }
}

pub struct Picture {
    boards: Vec<Board>,
    /// The parts of the view that borrow nothing.
    rest: View<'static>,
    settings: WindowSettings,
    pub(crate) effects: Effects,
    /// The pixel that the mouse points at.
    pub(crate) mouse: Option<Point>,
}

impl Picture {
    /// A view with no effects and no mouse.
    pub fn new(view: View, settings: WindowSettings) -> Self {
        let View { boards, panel, second_panel, countdown, hints, footnote, notice, progress } =
            view;
        Self {
            boards: boards.into_iter().map(Board::new).collect(),
            rest: View {
                boards: Vec::new(),
                panel,
                second_panel,
                countdown,
                hints,
                footnote,
                notice,
                progress,
            },
            settings,
            effects: Effects::default(),
            mouse: None,
        }
    }

    /// Returns what can be clicked in it.
    pub fn draw<T: RenderTarget, C>(
        self,
        painter: &mut Painter<'_, C>,
        canvas: &mut Canvas<T>,
    ) -> Result<Targets> {
        let view = View { boards: self.boards.iter().map(Board::view).collect(), ..self.rest };
        painter.paint(canvas, &view, &self.effects, self.settings, self.mouse)
    }
}
