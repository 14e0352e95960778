//! One frame, copied out of the app, so that the app is not borrowed while the frame is drawn.

use anyhow::Result;
use sdl2::render::{Canvas, RenderTarget};
use tetris_app::settings::WindowSettings;
use tetris_app::view::{BoardView, View};
use tetris_core::Game;

use crate::effects::Effects;
use crate::paint::Painter;

struct Board {
    game: Game,
    caption: String,
    figures: Vec<(&'static str, String)>,
    status: Vec<(&'static str, String)>,
    callout: Vec<String>,
}

pub struct Picture {
    boards: Vec<Board>,
    /// The parts of the view that borrow nothing.
    rest: View<'static>,
    effects: Effects,
    settings: WindowSettings,
}

impl Picture {
    pub(crate) fn new(view: View, effects: Effects, settings: WindowSettings) -> Self {
        let View { boards, panel, hints, footnote, notice, progress } = view;
        let boards =
            boards.into_iter().map(|BoardView { game, caption, figures, status, callout }| Board {
                game: game.clone(),
                caption,
                figures,
                status,
                callout,
            });
        let rest = View { panel, hints, footnote, notice, progress, ..View::default() };
        Self { boards: boards.collect(), rest, effects, settings }
    }

    pub fn draw<T: RenderTarget, C>(
        self,
        painter: &mut Painter<'_, C>,
        canvas: &mut Canvas<T>,
    ) -> Result<()> {
        let boards = self.boards.iter().map(|board| BoardView {
            game: &board.game,
            caption: board.caption.clone(),
            figures: board.figures.clone(),
            status: board.status.clone(),
            callout: board.callout.clone(),
        });
        let view = View { boards: boards.collect(), ..self.rest };
        painter.paint(canvas, &view, &self.effects, self.settings)
    }
}
