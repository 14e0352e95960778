//! The replay viewer.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result};
use tetris_core::replay::{Playback, Replay};
use tetris_core::{Clock, Event, Game, Input, Player};

use super::commands::{Choice, Command, accept, back, either, left_right, letter, pad, up_down};
use super::context::Context;
use super::screen::{Next, Place, Screen};
use crate::keys::{Key, PadButton};
use crate::play::Play;
use crate::settings::Control;
use crate::store::replays::Recording;
use crate::summary::{Callout, board_view, game_name};
use crate::view::View;

/// The playback speeds, in quarters: 4 is real time.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const SEEK_TIME: Duration = Duration::from_secs(5);
const SEEK_PIECES: i64 = 15;
/// How long each piece of a game with no clock is shown.
const PIECE_TIME: Duration = Duration::from_millis(300);

pub(super) struct Viewer {
    playback: Playback,
    /// The game as the replay ends.
    end: Game,
    /// Whether it is shown piece by piece, because it was played faster than anyone could watch.
    by_piece: bool,
    clock: Clock,
    since_piece: Duration,
    speed: usize,
    paused: bool,
    callout: Callout,
}

impl Viewer {
    pub(super) fn open(path: &Path) -> Result<Self> {
        Self::new(Recording::read(path)?.replay).with_context(|| path.display().to_string())
    }

    pub(super) fn new(replay: Replay) -> Result<Self> {
        let (start, end) = (replay.start(), replay.verify()?);
        let (pieces, time) = (end.pieces() - start.pieces(), end.elapsed() - start.elapsed());
        Ok(Self {
            by_piece: time.as_secs_f64() * 20.0 < pieces as f64,
            clock: Clock::new(end.rules().tick_rate()),
            playback: Playback::new(replay),
            callout: Callout::new(&end),
            end,
            since_piece: Duration::ZERO,
            speed: 2,
            paused: false,
        })
    }

    fn seek_pieces(&mut self, by: i64) {
        self.playback.seek_piece(self.playback.game().pieces().saturating_add_signed(by));
    }

    fn seek(&mut self, by: i64) {
        let game = self.playback.game();
        if self.by_piece {
            self.seek_pieces(by * SEEK_PIECES);
        } else {
            let ticks = game.rules().tick_rate().ticks(SEEK_TIME) as i64;
            self.playback.seek(game.tick().saturating_add_signed(by * ticks));
        }
    }

    /// The game at this point, with any pieces that the replay goes on to supply.
    fn practice(&self) -> Play {
        let later = self.playback.remaining_inputs().filter_map(|(_, input)| match input {
            Input::Supply { piece, .. } => Some(piece),
            _ => None,
        });
        let game = self.playback.game();
        Play::practice(game.clone(), game.has_supplied_queue().then(|| later.collect()))
    }

    fn progress(&self) -> f32 {
        let measure = |game: &Game| if self.by_piece { game.pieces() } else { game.tick() };
        let start = measure(self.playback.replay().start());
        match measure(&self.end) - start {
            0 => 1.0,
            length => (measure(self.playback.game()) - start) as f32 / length as f32,
        }
    }
}

impl Screen for Viewer {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let pause = if self.paused { "Play" } else { "Pause" };
        vec![
            back("Back"),
            context.bound(
                pause,
                Command::Pause,
                Control::Pause,
                &[Key::Space, pad(PadButton::Start)],
            ),
            left_right("Seek"),
            either(
                "Step a piece",
                Command::Step,
                &[
                    [letter(','), letter('.')],
                    [pad(PadButton::LeftShoulder), pad(PadButton::RightShoulder)],
                ],
            ),
            either("Start, end", Command::Jump, &[[Key::Home, Key::End]]),
            up_down("Speed"),
            accept("Play from here"),
            context.quit_choice(),
        ]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match command {
            Command::Back => return Next::Close,
            Command::Pause => self.paused = !self.paused,
            Command::Move(by) => {
                self.speed = self.speed.saturating_add_signed(-by).min(SPEEDS.len() - 1)
            }
            Command::Change(by) => self.seek(by as i64),
            Command::Jump(by) => self.playback.seek_piece(if by < 0 { 0 } else { u64::MAX }),
            Command::Step(by) => {
                self.paused = true;
                self.seek_pieces(by as i64);
            }
            Command::Accept if self.playback.game().check_game_over().is_some() => {
                context.say("The game is over at this point. Seek to an earlier one to play on.")
            }
            Command::Accept => {
                self.paused = true;
                return Next::Open(Place::Game { play: self.practice().into(), paused: true });
            }
            _ => {}
        }
        if matches!(command, Command::Change(_) | Command::Jump(_) | Command::Step(_)) {
            self.callout.clear();
        }
        Next::Stay
    }

    fn view(&self, _context: &Context) -> View<'_> {
        let game = self.playback.game();
        let state = match game.check_game_over() {
            Some(_) => "Game over".into(),
            None if self.playback.is_finished() => "End".into(),
            None if self.paused => "Paused".into(),
            None => format!("{} ×", SPEEDS[self.speed] as f32 / 4.0),
        };
        let mut board = board_view(game, game_name(game), &self.callout);
        board.figures.push(("Replay", state));
        let footnote =
            Some(format!("Piece {} of {}, seed {}", game.pieces(), self.end.pieces(), game.seed()));
        View { boards: vec![board], footnote, progress: Some(self.progress()), ..View::default() }
    }

    fn is_running(&self) -> bool {
        !self.paused && !self.playback.is_finished()
    }

    fn advance(&mut self, context: &mut Context, elapsed: Duration) {
        if !self.is_running() {
            return;
        }
        let elapsed = elapsed * SPEEDS[self.speed] / 4;
        let mut listen = |callout: &mut Callout, event: Event| {
            callout.note(event);
            if callout.is_news(event) {
                context.events.push((Player::One, event));
            }
        };
        if !self.by_piece {
            return self
                .playback
                .advance(self.clock.advance(elapsed), |event| listen(&mut self.callout, event));
        }
        self.since_piece += elapsed;
        while let Some(left) = self.since_piece.checked_sub(PIECE_TIME) {
            self.since_piece = left;
            self.callout.clear();
            self.playback.next_piece(|event| listen(&mut self.callout, event));
        }
    }
}
