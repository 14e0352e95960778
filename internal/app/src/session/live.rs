//! A game in play: its clock, its buttons and its bot.

use std::time::Duration;

use anyhow::{Result, anyhow};
use tetris_core::{Action, Clock, Handling, Input, Player};

use super::bot_driver::BotDriver;
use super::event_sink::EventSink;
use super::hint_request::HintRequest;
use super::sandbox::Undone;
use crate::keys::Key;
use crate::play::Play;
use crate::store::Store;
use crate::store::ranking::ranked_preset;
use crate::summary::{Best, Splits, Stats, board_view, game_name};
use crate::view::{BoardView, Row};

pub(crate) struct Session {
    pub(crate) play: Play,
    pub(crate) events: EventSink,
    /// Whether it could go on the leaderboard. It then keeps the handling that it began with.
    pub(crate) is_ranked: bool,
    best: Option<Best>,
    splits: Splits,
    clock: Clock,
    /// Each button that is pressed, and the key that presses it.
    held: Vec<(Key, Player, Action)>,
    /// The keys that were held when play was paused, until it goes on.
    pub(super) interrupted: Vec<Key>,
    bot: Option<BotDriver>,
    pub(crate) hint: HintRequest,
    pub(super) undone: Option<Undone>,
}

impl Session {
    pub(crate) fn new(play: Play, store: &Store, tbp: Option<&str>) -> Result<Self> {
        let preset = ranked_preset(&play.replays()[0], play.save().is_unranked()).ok();
        // A leaderboard that cannot be read is reported when the game ends.
        let best = preset.and_then(|preset| {
            let entry = store.scores().ok()?.list(preset, play.game().mode()).next()?.1.clone();
            Some(Best::new(store, entry, play.game()))
        });
        let mut session = Self {
            bot: BotDriver::new(&store.platform, &play, tbp)?,
            clock: Clock::new(play.game().rules().tick_rate()),
            events: EventSink::new(&play),
            is_ranked: preset.is_some(),
            best,
            splits: Splits::default(),
            play,
            held: Vec::new(),
            interrupted: Vec::new(),
            hint: HintRequest::default(),
            undone: None,
        };
        // A bot that was saved in mid-move lets go too, and plans again from where its piece is.
        session.release_buttons(session.play.players());
        session.follow();
        Ok(session)
    }

    pub(crate) fn tap(&mut self, player: Player, action: Action) {
        self.apply(player, Input::act(action));
    }

    pub(crate) fn press(&mut self, key: Key, player: Player, action: Action) {
        if !self.held.iter().any(|held| held.0 == key) {
            self.held.push((key, player, action));
            self.apply(player, Input::press(action));
        }
    }

    /// Presses the buttons of keys that are already down.
    pub(crate) fn press_held(&mut self, keys: Vec<(Key, Player, Action)>) {
        let interrupted = std::mem::take(&mut self.interrupted);
        for (key, player, action) in keys {
            // See `Stats::note_input` for what this release means.
            if interrupted.contains(&key) && !self.play.game_of(player).is_held(action) {
                self.apply(player, Input::release(action));
            }
            self.press(key, player, action);
        }
    }

    /// Counts the time for which a key has been down towards its repeat, if it holds the shift that
    /// its player pressed last.
    pub(crate) fn charge(&mut self, key: Key, time: Duration) {
        let is_shift =
            |held: &&(Key, Player, Action)| matches!(held.2, Action::Left | Action::Right);
        for &player in self.play.people() {
            let last = self.held.iter().filter(is_shift).rfind(|held| held.1 == player);
            if last.is_some_and(|held| held.0 == key) {
                let ticks = self.play.game().rules().tick_rate().ticks(time);
                self.apply(player, Input::charge(ticks.try_into().unwrap_or(u32::MAX)));
            }
        }
    }

    /// Whether a player's piece locked by timer less than `length` ago.
    pub(crate) fn has_just_locked(&self, player: Player, length: Duration) -> bool {
        self.events.sides[player.index()].guard.is_up(self.play.game_of(player), length)
    }

    /// Gives the people this handling, unless the game is ranked.
    pub(crate) fn set_handling(&mut self, handling: Handling) {
        for &player in self.play.people() {
            if !self.is_ranked && self.play.game_of(player).handling() != handling {
                self.apply(player, Input::set_handling(handling));
            }
        }
    }

    pub(crate) fn stats(&self, player: Player) -> &Stats {
        &self.events.sides[player.index()].stats
    }

    /// A button stays down while any of its keys does.
    pub(crate) fn release(&mut self, key: Key) {
        let Some(index) = self.held.iter().position(|held| held.0 == key) else { return };
        let (_, player, action) = self.held.remove(index);
        if !self.held.iter().any(|held| (held.1, held.2) == (player, action)) {
            self.apply(player, Input::release(action));
        }
    }

    /// People let go of everything, for a pause. A bot keeps its move, and goes on with it afterwards.
    pub(crate) fn pause(&mut self) {
        self.interrupted.extend(self.held.iter().map(|held| held.0));
        self.release_buttons(self.play.people());
        self.bot.iter_mut().flat_map(|bot| &mut bot.outside_bot).for_each(|bot| bot.pause());
    }

    /// Whether the player is offered the keys that undo, edit and give a hint.
    pub(crate) fn offers_help(&self) -> bool {
        self.play.is_sandbox()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.undone.as_ref().is_some_and(|undone| undone.pieces == self.play.game().pieces())
    }

    /// For the results.
    pub(crate) fn split_rows(&self) -> Vec<Row> {
        self.splits.rows(self.play.game(), self.best.as_ref())
    }

    pub(crate) fn dismiss_outside_bot(&mut self) {
        self.bot.iter_mut().for_each(|bot| bot.outside_bot = None);
    }

    /// Lets real time pass. If an outside bot fails, it is ended and the built-in one takes over.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> Result<()> {
        let mut ticks = self.clock.advance(elapsed);
        while let Some(bot) = &mut self.bot
            && let Some(wait) = bot.act(&mut self.play, self.events.of_input())
            && wait <= ticks
        {
            self.run(wait);
            ticks -= wait;
        }
        self.run(ticks);
        let polled = self.bot.as_mut().map_or(Ok(()), |bot| bot.poll(&self.play));
        let polled = polled.inspect_err(|_| self.dismiss_outside_bot());
        polled.map_err(|error| anyhow!("{error:#}; the built-in bot takes over"))
    }

    pub(crate) fn boards(&self) -> Vec<BoardView> {
        let series = self.play.series();
        let board = |&player: &Player| {
            let (game, side) = (self.play.game_of(player), &self.events.sides[player.index()]);
            let mut board = board_view(game, self.caption(player), &side.callout, &side.stats);
            board.live.extend(self.best.iter().flat_map(|best| best.figures(game)));
            board.live.extend(self.splits.figure(game, self.best.as_ref()));
            self.hint.show(&mut board);
            if series.goal > 1 {
                board
                    .status
                    .push(("Wins", format!("{}/{}", series.wins[player.index()], series.goal)));
            }
            board
        };
        self.play.players().iter().map(board).collect()
    }

    fn caption(&self, player: Player) -> String {
        let is_outside_bot = self.bot.as_ref().is_some_and(|bot| bot.outside_bot.is_some());
        match self.play.opponent() {
            None => game_name(self.play.game()),
            Some(_) if player == Player::Two && is_outside_bot => "Bot".into(),
            Some(opponent) => opponent.name_of(player),
        }
    }

    pub(super) fn release_buttons(&mut self, players: &[Player]) {
        self.held.clear();
        for &player in players {
            self.play.release_all_but(player, &[], self.events.of_input());
        }
    }

    fn follow(&mut self) {
        self.best.iter_mut().for_each(|best| best.follow(self.play.game()));
        self.splits.follow(&self.play);
    }

    pub(super) fn run(&mut self, ticks: u64) {
        self.play.advance(ticks, self.events.of_time());
        self.follow();
    }

    pub(super) fn apply(&mut self, player: Player, input: Input) {
        self.events.sides[player.index()].stats.note_input(self.play.game_of(player), input);
        self.play.offer(player, input, self.events.of_input());
        self.follow();
    }
}
