//! A game or a match under way, with its replays and the rest of its supplied queue.

use anyhow::Result;
use tetris_core::replay::{RecordedGame, RecordedMatch, Replay};
use tetris_core::{
    Action, Event, Game, Input, InputError, Match, Mode, Pace, Piece, Placement, Player,
};
use tetris_formats::replay::ReplayFile;
use tetris_formats::save::{Arena, Opponent, Save, Series, Speed};

use super::steps::is_edit;

/// The core ends any game when its count of ticks runs out, which only a game with no gravity lives to
/// see. So waiting stops at this tick, and the ticks after it are kept for delays that are under way.
const LAST_IDLE_TICK: u64 = u64::MAX - (1 << 40);

/// A game or a match under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play(pub(super) Save);

impl From<Save> for Play {
    fn from(save: Save) -> Self {
        let mut play = Self(save);
        // Another program may have played on without supplying the queue.
        play.top_up();
        play
    }
}

/// It shows whether the play has changed since it was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    /// How many pieces people have locked since the recording began.
    pub(crate) locks: u64,
    undos: u64,
    edits: usize,
    checksums: [u64; 2],
}

impl Fingerprint {
    /// Whether both had the same locks and edits.
    pub(crate) fn has_same_locks(self, other: Self) -> bool {
        (self.locks, self.undos, self.edits) == (other.locks, other.undos, other.edits)
    }
}

impl Play {
    pub(super) fn new(game: Game, opponent: Option<Opponent>) -> Self {
        let arena = match opponent {
            Some(opponent) => {
                Arena::Versus { games: RecordedMatch::between(game.clone(), game).into(), opponent }
            }
            None => Arena::Solo(RecordedGame::new(game).into()),
        };
        Self(Save::new(arena))
    }

    /// Everything that its save holds.
    pub fn save(&self) -> &Save {
        &self.0
    }

    /// Plays on from a point in a replay, with the pieces that it was supplied later. It is never ranked.
    pub(crate) fn practice(game: Game, queue: Option<Vec<Piece>>) -> Self {
        let mut play = Self::new(game, None);
        (play.0.practice, play.0.queue) = (true, queue);
        play.top_up();
        play
    }

    /// Drops the replays, so that memory stays flat. It cannot be saved or undone afterwards.
    pub fn stop_recording(&mut self) {
        match &mut self.0.arena {
            Arena::Solo(solo) => **solo = RecordedGame::unrecorded(solo.game().clone()),
            Arena::Versus { games, .. } => {
                **games = RecordedMatch::unrecorded(games.versus().clone())
            }
        }
    }

    /// The first player's game.
    pub fn game(&self) -> &Game {
        self.game_of(Player::One)
    }

    /// With no opponent, both players have the one game.
    pub fn game_of(&self, player: Player) -> &Game {
        self.0.game(player)
    }

    /// A player's game as the recording began, or as it is now if there is no recording.
    pub(super) fn start_of(&self, player: Player) -> &Game {
        let start = match &self.0.arena {
            Arena::Solo(solo) => solo.start(),
            Arena::Versus { games, .. } => games.start(player),
        };
        start.unwrap_or(self.game_of(player))
    }

    pub fn players(&self) -> &'static [Player] {
        &Player::BOTH[..1 + usize::from(self.opponent().is_some())]
    }

    /// The players who are not bots.
    pub(crate) fn people(&self) -> &'static [Player] {
        &Player::BOTH[..1 + usize::from(self.opponent() == Some(Opponent::Human))]
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint {
            locks: self.locks(self.people()),
            undos: self.0.undos,
            edits: self.edits(),
            checksums: Player::BOTH.map(|player| self.game_of(player).checksum()),
        }
    }

    /// Whether a person has locked a piece, or edited the game.
    pub(crate) fn has_begun(&self) -> bool {
        self.locks(self.people()) > 0 || self.edits() > 0
    }

    /// Whether anyone has locked a piece, a bot included. An edit counts as a lock.
    pub(crate) fn has_any_lock(&self) -> bool {
        self.locks(self.players()) > 0 || self.edits() > 0
    }

    /// Whether it is zen with no opponent, which has undo, hints and the editor.
    pub(crate) fn is_sandbox(&self) -> bool {
        self.game().mode() == Mode::Zen && self.opponent().is_none()
    }

    /// Whether an earlier round of its match has been played.
    pub(crate) fn is_later_round(&self) -> bool {
        self.0.series.rounds > 0
    }

    /// How the match stands, with this round counted once it is over.
    pub(crate) fn series(&self) -> Series {
        let outcome = self.versus().and_then(Match::outcome);
        outcome.map_or(self.0.series, |outcome| self.0.series.after(outcome.winner()))
    }

    /// How fast the opponent plays, if it is a bot.
    pub(crate) fn bot_speed(&self) -> Option<Speed> {
        match self.opponent()? {
            Opponent::Bot(strength) => Some(self.0.bot_speed.unwrap_or(strength.speed())),
            Opponent::Human => None,
        }
    }

    /// How many edits a zen game has had.
    fn edits(&self) -> usize {
        let count = |replay: Replay| replay.inputs().filter(|&(_, input)| is_edit(input)).count();
        if self.is_sandbox() { self.replays().pop().map_or(0, count) } else { 0 }
    }

    fn locks(&self, players: &[Player]) -> u64 {
        let locks =
            |&player| self.game_of(player).pieces().saturating_sub(self.start_of(player).pieces());
        players.iter().map(locks).fold(0, u64::saturating_add)
    }

    pub fn opponent(&self) -> Option<Opponent> {
        self.0.opponent()
    }

    pub fn versus(&self) -> Option<&Match> {
        match &self.0.arena {
            Arena::Solo(_) => None,
            Arena::Versus { games, .. } => Some(games.versus()),
        }
    }

    pub fn is_over(&self) -> bool {
        self.next_deadline().is_none()
    }

    /// Whether the clock or an opponent makes each second count.
    pub(crate) fn is_race(&self) -> bool {
        let mode = self.game().mode();
        self.opponent().is_some()
            || matches!(mode, Mode::Sprint { .. } | Mode::Ultra { .. } | Mode::Dig { .. })
    }

    pub fn apply(
        &mut self,
        player: Player,
        input: Input,
        mut on_event: impl FnMut(Player, Event),
    ) -> Result<(), InputError> {
        self.apply_once(player, input, &mut on_event)?;
        self.top_up();
        Ok(())
    }

    /// Applies what a player's key stands for. To be refused, as at a wall, is part of play.
    pub fn offer(&mut self, player: Player, input: Input, on_event: impl FnMut(Player, Event)) {
        _ = self.apply(player, input, on_event);
    }

    /// Plays one of the game's placements by ordinary inputs, which are recorded like any others. One that
    /// the game refuses changes nothing.
    pub fn place(
        &mut self,
        player: Player,
        placement: Placement,
        mut on_event: impl FnMut(Player, Event),
    ) -> Result<()> {
        for input in self.game_of(player).inputs_for(placement)? {
            self.apply(player, input, &mut on_event)?;
        }
        Ok(())
    }

    /// Plays one of a pace's placements, and lets time run until the piece locks.
    pub fn place_at(
        &mut self,
        player: Player,
        pace: Pace,
        placement: Placement,
        mut on_event: impl FnMut(Player, Event),
    ) -> Result<()> {
        let inputs = pace.inputs(self.game_of(player), placement)?;
        let lock_tick = inputs.lock_tick();
        for (tick, input) in inputs {
            self.advance(tick - self.game_of(player).tick(), &mut on_event);
            // A mode's time, or the other side of a match, may end it in the middle of the move.
            if self.is_over() || self.game_of(player).check_game_over().is_some() {
                return Ok(());
            }
            self.apply(player, input, &mut on_event)?;
        }
        self.advance(lock_tick - self.game_of(player).tick(), on_event);
        Ok(())
    }

    /// Releases every button that a player holds, except those in `kept`.
    pub fn release_all_but(
        &mut self,
        player: Player,
        kept: &[Action],
        mut on_event: impl FnMut(Player, Event),
    ) {
        for &action in Action::ALL {
            if self.game_of(player).is_held(action) && !kept.contains(&action) {
                self.offer(player, Input::release(action), &mut on_event);
            }
        }
    }

    pub fn advance(&mut self, mut ticks: u64, mut on_event: impl FnMut(Player, Event)) {
        while let Some(deadline) = self.next_deadline().filter(|_| ticks > 0) {
            // A long queue is topped up after each lock, however the time is sliced.
            let slice = if self.0.queue.is_some() { ticks.min(deadline) } else { ticks };
            let slice = slice.min(self.ticks_allowed(deadline));
            if slice == 0 {
                return;
            }
            match &mut self.0.arena {
                Arena::Solo(game) => game.advance(slice, |event| on_event(Player::One, event)),
                Arena::Versus { games, .. } => games.advance(slice, &mut on_event),
            }
            self.top_up();
            ticks -= slice;
        }
    }

    /// Each player's replay up to now, or none if nothing is recorded.
    pub fn replays(&self) -> Vec<Replay> {
        self.0.replays()
    }

    /// The game or the round so far. The play must be recording.
    pub fn replay_file(&self) -> ReplayFile {
        ReplayFile::of(&self.0).expect("the play is recording")
    }

    /// Puts a game with no opponent back to an earlier state. `supplies_cut` pieces of the queue were
    /// given to it after that state, and will be given again.
    pub(super) fn go_back_to(&mut self, recorded: RecordedGame, supplies_cut: usize) {
        self.0.arena = Arena::Solo(recorded.into());
        self.0.supplied[0] = self.0.supplied[0].saturating_sub(supplies_cut);
        self.0.undos = self.0.undos.saturating_add(1);
        self.top_up();
    }

    /// How many ticks may run in one go, if something next happens after `deadline` of them. See
    /// [`LAST_IDLE_TICK`].
    fn ticks_allowed(&self, deadline: u64) -> u64 {
        let tick = self.game().tick();
        match LAST_IDLE_TICK.saturating_sub(tick) {
            0 if deadline <= u64::from(u32::MAX) && deadline < u64::MAX - tick => deadline,
            left => left,
        }
    }

    fn next_deadline(&self) -> Option<u64> {
        match &self.0.arena {
            Arena::Solo(solo) => solo.game().next_deadline(),
            Arena::Versus { games, .. } => games.versus().next_deadline(),
        }
    }

    fn apply_once(
        &mut self,
        player: Player,
        input: Input,
        on_event: &mut dyn FnMut(Player, Event),
    ) -> Result<(), InputError> {
        match &mut self.0.arena {
            Arena::Solo(game) => game.apply(input, |event| on_event(player, event)),
            Arena::Versus { games, .. } => games.apply(player, input, on_event),
        }
    }

    pub(super) fn top_up(&mut self) {
        for &player in self.players() {
            while let Some(&piece) =
                self.0.queue.as_ref().and_then(|queue| queue.get(self.0.supplied[player.index()]))
                && self.game_of(player).supply_room() > 0
                && self.apply_once(player, Input::supply(piece), &mut |_, _| {}).is_ok()
            {
                self.0.supplied[player.index()] += 1;
            }
        }
    }
}
