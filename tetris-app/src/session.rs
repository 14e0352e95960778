//! A game being played by people: its clock, its buttons and its bot.

use std::time::Duration;

use anyhow::{Result, anyhow};
use tetris_core::{Action, Clock, Event, Input, Mode, Player};

use crate::keys::Key;
use crate::opponent::tbp::OutsideBot;
use crate::opponent::{Opponent, Strength};
use crate::play::Play;
use crate::summary::{Callout, board_view, game_name};
use crate::view::BoardView;

pub(crate) struct Session {
    pub(crate) play: Play,
    pub(crate) events: Vec<(Player, Event)>,
    clock: Clock,
    /// Each button that is pressed, and the key that presses it.
    held: Vec<(Key, Player, Action)>,
    callouts: [Callout; 2],
    outside_bot: Option<OutsideBot>,
    /// Whether it is time for the outside bot to move, and it has not answered yet.
    move_is_due: bool,
}

impl Session {
    pub(crate) fn new(play: Play, tbp: Option<&str>) -> Result<Self> {
        let command = tbp.filter(|_| matches!(play.opponent(), Some(Opponent::Bot(_))));
        let mut session = Self {
            outside_bot: command
                .map(|command| OutsideBot::start(command, play.game()))
                .transpose()?,
            clock: Clock::new(play.game().rules().tick_rate()),
            callouts: Player::BOTH.map(|player| Callout::new(play.game_of(player))),
            play,
            events: Vec::new(),
            held: Vec::new(),
            move_is_due: false,
        };
        session.release_buttons();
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

    /// A button stays down while any of its keys does.
    pub(crate) fn release(&mut self, key: Key) {
        let Some(index) = self.held.iter().position(|held| held.0 == key) else { return };
        let (_, player, action) = self.held.remove(index);
        if !self.held.iter().any(|held| (held.1, held.2) == (player, action)) {
            self.apply(player, Input::release(action));
        }
    }

    /// Lets go of everything, for a pause.
    pub(crate) fn rest(&mut self) {
        self.release_buttons();
        self.outside_bot.iter_mut().for_each(OutsideBot::pause);
    }

    /// Whether the player is offered a key that takes a piece back.
    pub(crate) fn offers_undo(&self) -> bool {
        self.play.game().mode() == Mode::Zen && self.play.opponent().is_none()
    }

    /// Takes back a piece. No button is held afterwards.
    pub(crate) fn undo(&mut self) -> Result<()> {
        self.play.undo()?;
        self.callouts.iter_mut().for_each(Callout::clear);
        self.release_buttons();
        Ok(())
    }

    pub(crate) fn dismiss_outside_bot(&mut self) {
        self.outside_bot = None;
    }

    /// Lets real time pass. If an outside bot fails, it is ended and the built-in one takes over.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> Result<()> {
        let mut ticks = self.clock.advance(elapsed);
        if let Some(Opponent::Bot(strength)) = self.play.opponent() {
            loop {
                let to_beat = strength.ticks_to_beat(self.play.game());
                if to_beat > ticks || self.play.is_over() {
                    break;
                }
                self.run(to_beat);
                ticks -= to_beat;
                self.beat(strength);
            }
        }
        self.run(ticks);
        let polled = self.poll_outside_bot().inspect_err(|_| self.dismiss_outside_bot());
        polled.map_err(|error| anyhow!("{error:#}; the built-in bot takes over"))
    }

    pub(crate) fn player_name(&self, player: Player) -> String {
        match (self.play.opponent(), player) {
            (None, _) => game_name(self.play.game()),
            (Some(Opponent::Human), _) => format!("Player {}", player.index() + 1),
            (_, Player::One) => "You".into(),
            (Some(Opponent::Bot(_)), _) if self.outside_bot.is_some() => "Bot".into(),
            (Some(Opponent::Bot(strength)), _) => format!("Bot ({})", strength.name()),
        }
    }

    pub(crate) fn boards(&self) -> Vec<BoardView<'_>> {
        let board = |&player| {
            board_view(
                self.play.game_of(player),
                self.player_name(player),
                &self.callouts[player.index()],
            )
        };
        self.play.players().iter().map(board).collect()
    }

    fn release_buttons(&mut self) {
        self.held.clear();
        for &player in self.play.players() {
            self.play.release_all_but(player, &[], listener(&mut self.callouts, &mut self.events));
        }
    }

    fn beat(&mut self, strength: Strength) {
        if self.outside_bot.is_some() {
            self.move_is_due = true;
        } else if let Some(placement) = strength.style().choose(self.play.game_of(Player::Two)) {
            self.play.place(Player::Two, placement, listener(&mut self.callouts, &mut self.events));
        }
    }

    fn poll_outside_bot(&mut self) -> Result<()> {
        let game = self.play.game_of(Player::Two);
        let Some(bot) = self.outside_bot.as_mut().filter(|_| game.active().is_some()) else {
            return Ok(());
        };
        bot.observe(game);
        if self.move_is_due
            && let Some(placement) = bot.poll(game, Duration::ZERO)?
        {
            self.move_is_due = false;
            self.play.place(Player::Two, placement, listener(&mut self.callouts, &mut self.events));
        }
        Ok(())
    }

    fn run(&mut self, ticks: u64) {
        self.play.advance(ticks, listener(&mut self.callouts, &mut self.events));
    }

    fn apply(&mut self, player: Player, input: Input) {
        self.play.apply(player, input, listener(&mut self.callouts, &mut self.events));
    }
}

fn listener(
    callouts: &mut [Callout; 2],
    events: &mut Vec<(Player, Event)>,
) -> impl FnMut(Player, Event) {
    |player, event| {
        callouts[player.index()].note(event);
        if callouts[player.index()].is_news(event) {
            events.push((player, event));
        }
    }
}
