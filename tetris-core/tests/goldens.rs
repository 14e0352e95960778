//! Events, checksums and paths that the first release gave. The values here may never change.
//!
//! This file uses only that release's API and its own random numbers, so that no new preset, action
//! or option changes what it plays. Kinds of event that came later are skipped.

use tetris_core::bot::Bot;
use tetris_core::rules::{
    BlockOut, Buttons, GravityTimer, HardDrop, LevelUp, Locking, Multiplier, Randomizer, SoftDrop,
};
use tetris_core::{
    Action, Event, EventKind, Game, Handling, Input, Match, Mode, Piece, Player, Rules, Setup,
    Stack, Tile, Turn,
};

const PRESETS: [Rules; 4] = [Rules::classic(), Rules::swing(), Rules::guideline(), Rules::nes()];

/// Knuth's MMIX generator.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) % limit
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize].clone()
    }

    fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    fn rules(&mut self) -> Rules {
        let rules = (self.pick(&PRESETS).to_builder())
            .width(self.pick(&[6, 7, 10, 16]))
            .turns(&[Turn::Cw, Turn::Ccw, Turn::Half][..self.pick(&[1, 2, 3])])
            .kicks(Piece::T, Turn::Half, self.pick(&[0, 1, 2, 3]), &[(0, 1), (1, -1)])
            .randomizer(self.pick(&[Randomizer::Uniform, Randomizer::Bag, Randomizer::Reroll]))
            .previews(self.pick(&[0, 1, 8]))
            .hold(self.flip())
            .gravity(&[self.pick(&[0, 700, 2500, 40_000]), self.pick(&[300, 9000])])
            .gravity_timer(self.pick(&[GravityTimer::Game, GravityTimer::Piece]))
            .entry_drop(self.flip())
            .locking(self.pick(&[Locking::Gravity, Locking::Delay]))
            .lock_delay(self.pick(&[1, 9, 200]))
            .lock_resets(self.pick(&[0, 2, 15]))
            .soft_drop(self.pick(&[SoftDrop::Step, SoftDrop::Freeze, SoftDrop::Move]))
            .hard_drop(self.pick(&[HardDrop::Off, HardDrop::Lock, HardDrop::Freeze]))
            .entry_delay(&[self.pick(&[0, 7]), self.pick(&[0, 3])])
            .clear_delay(self.pick(&[0, 11]))
            .buttons(self.pick(&[Buttons::Immediate, Buttons::Sampled]))
            .start_wait(self.pick(&[0, 40]))
            .level_up(self.pick(&[LevelUp::Never, LevelUp::Lines, LevelUp::HeadStart]))
            .lines_per_level(1)
            .t_spins(self.flip())
            .multiplier(self.pick(&[
                Multiplier::Off,
                Multiplier::LevelBefore,
                Multiplier::LevelAfterPlusOne,
            ]))
            .block_out(self.pick(&[BlockOut::Entry, BlockOut::Lock]))
            .hidden_cells_vanish(self.flip());
        rules.build().unwrap()
    }

    /// A game on a ragged board, some of whose rows lack only their middle.
    fn game(&mut self, rules: Rules) -> Game {
        let mut stack = Stack::new(rules.width(), rules.height()).unwrap();
        let middle = rules.width() / 2;
        for y in 0..self.below(15) as i32 {
            let is_ragged = self.flip();
            for x in 0..rules.width() {
                let is_filled =
                    if is_ragged { self.flip() } else { x != middle && x != middle - 1 };
                stack.set(x, y, is_filled.then_some(Tile::GARBAGE));
            }
        }
        let handling = Handling::new()
            .with_repeat_delay(self.pick(&[0, 20, 167]))
            .with_repeat_interval(self.pick(&[0, 5, 33]));
        let handling = self.pick(&[
            handling,
            handling.with_instant_soft_drop(),
            handling.with_soft_drop_factor(0),
        ]);
        let (lowest, highest) = rules.start_levels().into_inner();
        let setup = Setup::new(rules, self.below(1000)).level(self.pick(&[lowest, highest]));
        let mode = self.pick(&[Mode::Endless, Mode::Endless, Mode::sprint(3), Mode::ultra(3)]);
        setup.mode(mode).handling(handling).stack(stack).start().unwrap()
    }

    fn input(&mut self) -> Input {
        let action = self.pick(&Action::ALL[..8]);
        match self.below(30) {
            0 => Input::garbage(self.below(3) as u32, self.below(5) as u8),
            1..3 => Input::Step,
            3..12 => Input::act(action),
            12..19 => Input::press(action),
            _ => Input::release(action),
        }
    }

    fn ticks(&mut self) -> u64 {
        let most = self.pick(&[1, 1, 4, 30, 600]);
        self.below(most)
    }
}

/// The FNV-1a hash of all that it is shown.
struct Digest(u64);

impl Digest {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, value: impl std::fmt::Debug) {
        for byte in format!("{value:?};").bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn add_event(&mut self, event: Event) {
        match event.kind() {
            EventKind::Entered { piece, .. } => {
                self.add(("entered", piece.piece(), piece.state(), piece.cells().to_array()))
            }
            EventKind::Shifted { columns, .. } => self.add(("shifted", columns)),
            EventKind::Turned { turn, kick, .. } => self.add(("turned", turn, kick)),
            EventKind::Fell { rows, .. } => self.add(("fell", rows)),
            EventKind::SoftDropped { rows, .. } => self.add(("soft", rows)),
            EventKind::HardDropped { cells, rows, .. } => {
                self.add(("hard", cells.to_array(), rows))
            }
            EventKind::Frozen => self.add("frozen"),
            EventKind::Held { piece, .. } => self.add(("held", piece)),
            EventKind::Locked { lock, score, .. } => {
                self.add((
                    "locked",
                    lock.piece(),
                    lock.state(),
                    lock.cells().to_array(),
                    lock.spin(),
                    score,
                ));
                self.add((lock.rows().iter().collect::<Vec<_>>(), lock.points(), lock.attack()));
                self.add((lock.combo(), lock.back_to_back(), lock.perfect_clear()));
            }
            EventKind::LevelReached { level, .. } => self.add(("level", level)),
            EventKind::GarbageReceived { rows, hole, .. } => self.add(("received", rows, hole)),
            EventKind::GarbageCancelled { rows, .. } => self.add(("cancelled", rows)),
            EventKind::GarbageRose { rows, hole, .. } => self.add(("rose", rows, hole)),
            EventKind::AttackSent { rows, .. } => self.add(("sent", rows)),
            EventKind::GameOver { reason, .. } => self.add(("over", reason)),
            _ => return,
        }
        self.add(event.tick());
    }
}

/// Digests of the events and of the checksums of `games` games of random input.
fn random_play(games: u64, mut rules: impl FnMut(&mut Dice) -> Rules) -> [u64; 2] {
    let (mut dice, mut events, mut checksums) = (Dice(1), Digest::new(), Digest::new());
    for _ in 0..games {
        let rules = rules(&mut dice);
        let mut game = dice.game(rules);
        for _ in 0..200 {
            _ = game.apply(dice.input(), |event| events.add_event(event));
            game.advance(dice.ticks(), |event| events.add_event(event));
            checksums.add(game.checksum());
        }
    }
    [events.0, checksums.0]
}

#[test]
fn each_preset_gives_its_golden_events_and_checksums() {
    assert_eq!(
        PRESETS.map(|rules| random_play(60, |_| rules.clone())),
        [
            [7686836740027066513, 18290416268318881650],
            [9906404001456650356, 4774567108185062721],
            [10210541090562374803, 9381030394192997865],
            [16367331519449977506, 9424321025639641730]
        ]
    );
}

#[test]
fn custom_rules_give_their_golden_events_and_checksums() {
    assert_eq!(random_play(1000, Dice::rules), [13814287555522653453, 10007404144173691739]);
}

#[test]
fn a_match_between_bots_gives_its_golden_events_and_checksum() {
    let (mut versus, mut events) = (Match::new(Game::new(Rules::guideline(), 7)), Digest::new());
    // The first placement of the best worth is chosen, so this also pins the order of the list.
    let bots = [Bot::attacker().with_lookahead(1, 4), Bot::attacker().with_lookahead(0, 1)];
    while versus.outcome().is_none() && versus.game(Player::One).pieces() < 300 {
        for (player, bot) in Player::BOTH.into_iter().zip(&bots) {
            let game = versus.game(player).clone();
            let placement = bot.choose(game.rules(), &game.position());
            for input in
                placement.into_iter().flat_map(|placement| game.inputs_for(placement).unwrap())
            {
                _ = versus.apply(player, input, |_, event| events.add_event(event));
            }
        }
        versus.advance(100, |_, event| events.add_event(event));
    }
    assert_eq!(
        (versus.game(Player::One).pieces(), events.0, versus.checksum()),
        (110, 12583138355298993261, 14782522147804451698)
    );
}

#[test]
fn placements_have_their_golden_spins_and_paths() {
    let (mut dice, mut digest) = (Dice(2), Digest::new());
    for _ in 0..400 {
        let rules = if dice.flip() { dice.rules() } else { Rules::guideline() };
        let mut position = dice.game(rules.clone()).position();
        position.forget_pieces();
        position.supply(&rules, if dice.flip() { Piece::T } else { dice.pick(&Piece::ALL) });
        let mut placements: Vec<_> = position.placements(&rules).iter().collect();
        placements.sort_by_key(|placement| placement.cells().to_array());
        for placement in placements {
            let mut path = position.path(&rules, placement).unwrap().to_vec();
            // The digest has one more soft drop where the last does nothing.
            if !rules.allows(Action::HardDrop) && rules.soft_drop() == SoftDrop::Move {
                path.push(Action::SoftDrop);
            }
            digest.add((placement.cells().to_array(), placement.spin(), path));
        }
    }
    assert_eq!(digest.0, 742782162275527958);
}
