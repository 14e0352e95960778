//! The replay viewer.

use std::time::Duration;

use anyhow::Result;
use tetris_core::replay::Playback;
use tetris_core::rules::{Preset, RuleChange};
use tetris_core::{Clock, Event, Game, Input, Player};
use tetris_formats::replay::ReplayFile;
use tetris_formats::text::printable;

use super::commands::{
    Choice, Command, accept, back, choice, either, left_right, letter, pad, step, up_down,
};
use super::context::Context;
use super::game_state::countdown;
use super::screen::{Next, Route, Screen};
use super::transfer::Download;
use super::viewer_review::ViewerReview;
use crate::keys::{Key, PadButton};
use crate::play::Play;
use crate::settings::Control;
use crate::summary::{Callout, Stats, board_view, game_name};
use crate::text::player_name;
use crate::view::{Figure, View, is_won};

/// The playback speeds, in quarters: 4 is real time.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const SEEK_TIME: Duration = Duration::from_secs(5);
const SEEK_PIECES: i64 = 15;
/// How long each piece of a game with no clock is shown.
const PIECE_TIME: Duration = Duration::from_millis(300);

/// One player's game.
struct Side {
    /// Whose it is, unless its game's name says enough.
    name: Option<String>,
    playback: Playback,
    callout: Callout,
    stats: Stats,
}

impl Side {
    /// Plays on by `ticks`, or else by a piece.
    fn play(&mut self, context: &mut Context, player: Player, ticks: Option<u64>) {
        let listen = |event: Event| {
            self.callout.note(event);
            if self.callout.is_notable(event) {
                context.events.push((player, event));
            }
        };
        match ticks {
            Some(ticks) => self.playback.advance(ticks, listen),
            None => _ = self.playback.next_piece(listen),
        }
    }
}

pub(super) struct Viewer {
    /// One, or else the imported games of a round. The first two are shown.
    recordings: Vec<ReplayFile>,
    round: Option<usize>,
    /// The first player's, and in a match the second's, which keeps time with it.
    sides: Vec<Side>,
    /// The first player's game as the replay ends.
    end: Game,
    /// Whether it is shown piece by piece, because it was played faster than anyone could watch.
    by_piece: bool,
    clock: Clock,
    since_piece: Duration,
    speed: usize,
    paused: bool,
    review: Reviewing,
}

enum Reviewing {
    No,
    /// It waits for the bot's weights, which a page fetches late.
    Wanted,
    /// With whether to go to the worst move when it is done. Once the player has sought, it does not.
    Yes(ViewerReview, bool),
}

impl Viewer {
    pub(super) fn new(recordings: Vec<ReplayFile>, round: Option<usize>) -> Result<Self> {
        let (start, end) = (recordings[0].replay.start(), recordings[0].verify()?);
        let (pieces, time) = (end.pieces() - start.pieces(), end.elapsed() - start.elapsed());
        let mut sides = Vec::new();
        for recording in recordings.iter().take(2) {
            let opponent = recording.rival.as_ref().map(|rival| rival.opponent);
            for (replay, player) in recording.replays().zip(Player::BOTH) {
                let imported = recording.source.as_ref().map(|source| {
                    // A small screen has no footnote.
                    let mark = if source.differences.is_empty() { "" } else { "differs: " };
                    player_name(&format!("{mark}{}", source.player))
                });
                sides.push(Side {
                    name: imported.or(opponent.map(|opponent| opponent.name_of(player))),
                    playback: Playback::new(replay.clone()),
                    callout: Callout::new(&end),
                    stats: Stats::of_recorded(recording, replay, player),
                });
            }
        }
        Ok(Self {
            by_piece: sides.len() == 1 && time.as_secs_f64() * 20.0 < pieces as f64,
            clock: Clock::new(end.rules().tick_rate()),
            sides,
            end,
            since_piece: Duration::ZERO,
            speed: 2,
            paused: false,
            review: Reviewing::No,
            recordings,
            round,
        })
    }

    /// Puts the next player first, at the same moment.
    fn next_player(&mut self) -> Result<()> {
        let recordings = [&self.recordings[1..], &self.recordings[..1]].concat();
        let now = self.sides.iter().map(|side| side.playback.game().tick()).max().unwrap_or(0);
        let review =
            if let Reviewing::No = self.review { Reviewing::No } else { Reviewing::Wanted };
        *self = Self {
            speed: self.speed,
            paused: self.paused,
            review,
            ..Self::new(recordings, self.round)?
        };
        self.sides.iter_mut().for_each(|side| side.playback.seek(now));
        Ok(())
    }

    /// Where it is, unless an imported game differs from its file, which matters more.
    fn footnote(&self, context: &Context) -> String {
        let mut sources =
            self.recordings.iter().take(2).filter_map(|recording| recording.source.as_ref());
        if let Some(source) = sources.find(|source| !source.differences.is_empty()) {
            let (name, first) = (player_name(&source.player), printable(&source.differences[0]));
            return format!("The game of {name} differs in {first}");
        }
        let (game, last) = (self.game(), self.end.pieces());
        match &self.review {
            Reviewing::No => {}
            Reviewing::Wanted => return "Loading the bot…".into(),
            Reviewing::Yes(review, _) => return review.footnote(game.pieces(), context.frontend),
        }
        match self.round.filter(|_| self.recordings.len() > 1) {
            Some(round) => format!("Round {round}, piece {} of {last}", game.pieces()),
            None => format!("Piece {} of {last}, seed {}", game.pieces(), game.seed()),
        }
    }

    fn review(&self) -> Option<&ViewerReview> {
        if let Reviewing::Yes(review, _) = &self.review { Some(review) } else { None }
    }

    fn keep_reviewing(&mut self, context: &mut Context) {
        let platform = &*context.store.platform;
        if matches!(self.review, Reviewing::Wanted) && platform.is_search_ready() {
            let review = ViewerReview::start(platform, &self.recordings[0], self.end.pieces());
            self.review = Reviewing::Yes(review, true);
        }
        if let Reviewing::Yes(review, leads) = &mut self.review
            && context.report(review.poll()) == Some(true)
            && let Some(worst) = review.worst().filter(|_| *leads && self.paused)
        {
            self.stop_at(worst);
        }
    }

    /// Pauses where this many pieces have locked.
    fn stop_at(&mut self, pieces: u64) {
        self.paused = true;
        self.sides[0].playback.seek_piece(pieces);
        self.settle_after_seeking();
    }

    fn seek_pieces(&mut self, by: i64) {
        let pieces = self.game().pieces().saturating_add_signed(by);
        self.sides[0].playback.seek_piece(pieces);
    }

    /// The first player's game at this point.
    fn game(&self) -> &Game {
        self.sides[0].playback.game()
    }

    fn is_finished(&self) -> bool {
        self.sides.iter().all(|side| side.playback.is_finished())
    }

    /// Brings the opponent to the moment that the first player has sought.
    fn settle_after_seeking(&mut self) {
        let start = |side: &Side| side.playback.replay().start().tick();
        let first = &self.sides[0];
        let played =
            if first.playback.is_finished() { u64::MAX } else { self.game().tick() - start(first) };
        for side in &mut self.sides[1..] {
            side.playback.seek(start(side).saturating_add(played));
        }
        self.sides.iter_mut().for_each(|side| side.callout.clear());
        if let Reviewing::Yes(_, leads) = &mut self.review {
            *leads = false;
        }
    }

    fn seek_by(&mut self, by: i64) {
        let game = self.game();
        if self.by_piece {
            self.seek_pieces(by * SEEK_PIECES);
        } else {
            let ticks = game.rules().tick_rate().ticks(SEEK_TIME) as i64;
            let tick = game.tick().saturating_add_signed(by * ticks);
            self.sides[0].playback.seek(tick);
        }
    }

    /// The game at this point, with any pieces that the replay goes on to supply.
    fn practice(&self, in_zen: bool) -> Result<Play> {
        let later =
            self.sides[0].playback.remaining_inputs().filter_map(|(_, input)| match input {
                Input::Supply { piece, .. } => Some(piece),
                _ => None,
            });
        let (mut game, queue) =
            (self.game().clone(), self.game().has_supplied_queue().then(|| later.collect()));
        if self.recordings[0].source.is_some() {
            game.apply(Input::set_rule(RuleChange::no_gravity(false)), |_| {})?;
        }
        Ok(Play::practice(if in_zen { game.into_zen() } else { game }, queue))
    }

    /// Where the replay starts, is now and ends, in ticks or else in pieces.
    fn places(&self) -> [u64; 3] {
        let games = [self.sides[0].playback.replay().start(), self.game(), &self.end];
        games.map(|game| if self.by_piece { game.pieces() } else { game.tick() })
    }

    /// How far along the bar a moment is.
    fn share(&self, pieces: u64, tick: u64) -> f32 {
        let ([start, _, end], now) = (self.places(), if self.by_piece { pieces } else { tick });
        if start == end { 1.0 } else { (now - start) as f32 / (end - start) as f32 }
    }

    fn is_playing(&self) -> bool {
        !self.paused && !self.is_finished()
    }
}

impl Screen for Viewer {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let pause = if self.paused { "Play" } else { "Pause" };
        let is_reviewing = !matches!(self.review, Reviewing::No);
        let mut choices = vec![
            back("Back"),
            context.bound(
                pause,
                Command::Pause,
                Control::Pause,
                &[Key::Space, pad(PadButton::Start)],
            ),
            left_right("Seek"),
            step("Step a piece"),
            either("Start, end", Command::Jump, &[[Key::Home, Key::End]]),
            up_down(if is_reviewing { "Mistakes" } else { "Speed" }),
            accept(if is_reviewing { "Try again" } else { "Play from here" }),
            choice(
                "Zen from here",
                Command::Zen,
                context.unclaimed(letter('z')).chain([pad(PadButton::Y)]),
            ),
            context
                .review_choice(if is_reviewing { "End review" } else { "Review" }, PadButton::Back),
            context.quit_choice(),
        ];
        if is_reviewing {
            // Where not all hints fit, these two are wanted most.
            choices[1..7].rotate_right(2);
        }
        if self.recordings.len() > 1 {
            let keys = context.unclaimed(Key::Tab).chain([pad(PadButton::X)]);
            choices.insert(3, choice("Next player", Command::NextPlayer, keys).optional());
        }
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match command {
            Command::Back => return Next::Close,
            Command::Pause => self.paused = !self.paused,
            Command::Review if matches!(self.review, Reviewing::No) => {
                (self.review, self.paused) = (Reviewing::Wanted, true);
                self.keep_reviewing(context);
            }
            Command::Review => self.review = Reviewing::No,
            Command::Move(by) if !matches!(self.review, Reviewing::No) => {
                let pieces = self.game().pieces();
                if let Some(mistake) =
                    self.review().and_then(|review| review.next_mistake(pieces, by))
                {
                    self.stop_at(mistake);
                }
            }
            Command::Move(by) => {
                self.speed = self.speed.saturating_add_signed(-by).min(SPEEDS.len() - 1)
            }
            Command::Change(by) => self.seek_by(by as i64),
            Command::Jump(by) => {
                self.sides[0].playback.seek_piece(if by < 0 { 0 } else { u64::MAX })
            }
            Command::Step(by) => {
                self.paused = true;
                self.seek_pieces(by as i64);
            }
            Command::Accept | Command::Zen if self.game().check_game_over().is_some() => {
                context.say("The game is over at this point. Seek to an earlier one to play on.")
            }
            Command::Accept | Command::Zen => {
                self.paused = true;
                if self.review().is_some() {
                    // A move is tried again from its start.
                    self.stop_at(self.game().pieces());
                }
                let in_zen = command == Command::Zen;
                if let Some(play) = context.report(self.practice(in_zen)) {
                    // The pause is for getting ready. Nothing falls in zen, or in a race's countdown.
                    let paused = !in_zen && countdown(context, &play).is_none();
                    return Next::Open(Route::Game { play: play.into(), paused });
                }
            }
            Command::NextPlayer => _ = context.report(self.next_player()),
            _ => {}
        }
        if matches!(command, Command::Change(_) | Command::Jump(_) | Command::Step(_)) {
            self.settle_after_seeking();
        }
        Next::Stay
    }

    fn download(&self, _context: &Context) -> Option<Download<'_>> {
        Some(Download::Replay(&self.recordings[0], &self.end))
    }

    fn view(&self, context: &Context) -> View {
        let game = self.game();
        let state = match game.check_game_over() {
            Some(_) if is_won(game) => "Finished".into(),
            Some(_) => "Game over".into(),
            None if self.is_finished() => "End".into(),
            None if self.paused => "Paused".into(),
            None => format!("{} ×", SPEEDS[self.speed] as f32 / 4.0),
        };
        let board = |side: &Side| {
            let caption = side.name.clone().unwrap_or_else(|| game_name(game));
            board_view(side.playback.game(), caption, &side.callout, &side.stats)
        };
        let mut boards: Vec<_> = self.sides.iter().map(board).collect();
        boards[0].figures.push(Figure::text("Replay", state));
        let footnote = Some(self.footnote(context));
        if let Some(review) = self.review().filter(|_| self.paused) {
            review.show(&self.sides[0].playback, &mut boards[0]);
        }
        let losses =
            self.review().map(|review| review.losses(|one| self.share(one.pieces, one.tick)));
        let progress = Some(self.share(game.pieces(), game.tick()));
        View { boards, footnote, progress, losses, ..View::default() }
    }

    fn seek(&mut self, thousandths: u16) {
        let [start, _, end] = self.places();
        let place =
            start + (u128::from(end - start) * u128::from(thousandths.min(1000)) / 1000) as u64;
        match self.by_piece {
            true => self.sides[0].playback.seek_piece(place),
            false => self.sides[0].playback.seek(place),
        }
        self.settle_after_seeking();
    }

    fn resume(&mut self, context: &mut Context) {
        context.preset = Preset::of(self.sides[0].playback.replay().start().rules());
    }

    fn is_running(&self) -> bool {
        let is_waiting = matches!(self.review, Reviewing::Wanted);
        self.is_playing() || is_waiting || self.review().is_some_and(|review| !review.is_done())
    }

    fn advance(&mut self, context: &mut Context, elapsed: Duration) {
        self.keep_reviewing(context);
        if !self.is_playing() {
            return;
        }
        let elapsed = elapsed * SPEEDS[self.speed] / 4;
        if !self.by_piece {
            let ticks = self.clock.advance(elapsed);
            for (side, player) in self.sides.iter_mut().zip(Player::BOTH) {
                side.play(context, player, Some(ticks));
            }
            return;
        }
        self.since_piece += elapsed;
        while let Some(left) = self.since_piece.checked_sub(PIECE_TIME) {
            self.since_piece = left;
            self.sides[0].callout.clear();
            self.sides[0].play(context, Player::One, None);
        }
    }
}
