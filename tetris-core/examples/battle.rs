//! Four bots, each sending garbage to the next one who is left, over a floor that keeps rising.
//!
//! A `Match` is for two. For more, keep a `Game` for each player and pass the attacks on yourself.

use tetris_core::bot::Bot;
use tetris_core::replay::RecordedGame;
use tetris_core::{Event, EventKind, Game, IllegalPlacement, Input, Rules};

const PLAYERS: usize = 4;
const TICKS_PER_ROUND: u64 = 500;
const ROUNDS_PER_RISE: u32 = 8;

struct Seat {
    recorded: RecordedGame,
    rows_sent: u32,
}

impl Seat {
    fn new(seed: u64) -> Self {
        Self { recorded: RecordedGame::new(Game::new(Rules::guideline(), seed)), rows_sent: 0 }
    }

    fn is_playing(&self) -> bool {
        self.recorded.game().check_game_over().is_none()
    }

    /// Places one piece and lets the round's time pass. Returns the rows of attack that were sent.
    fn play_round(&mut self) -> Result<u32, IllegalPlacement> {
        let mut attack = 0;
        // A piece can also lock as time passes, so `advance` gets the same closure.
        let mut on_event = |event: Event| {
            if let EventKind::AttackSent { rows, .. } = event.kind() {
                attack += rows;
            }
        };
        let game = self.recorded.game();
        if let Some(placement) = Bot::attacker().choose(game.rules(), &game.position()) {
            self.recorded.play(placement, &mut on_event)?;
        }
        self.recorded.advance(TICKS_PER_ROUND, on_event);
        self.rows_sent += attack;
        Ok(attack)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut seats = [11, 12, 13, 14].map(Seat::new);
    let mut holes = [3, 8, 0, 5, 9, 2, 6].into_iter().cycle();

    let mut round = 0;
    while seats.iter().filter(|seat| seat.is_playing()).count() > 1 {
        round += 1;
        // Everyone plays before any attack arrives, so that no seat gains from being first.
        let attacks = seats.iter_mut().map(Seat::play_round).collect::<Result<Vec<_>, _>>()?;
        for (from, rows) in attacks.into_iter().enumerate().filter(|&(_, rows)| rows > 0) {
            let mut others = (1..PLAYERS).map(|step| (from + step) % PLAYERS);
            if let Some((to, hole)) = others.find(|&to| seats[to].is_playing()).zip(holes.next()) {
                seats[to].recorded.apply(Input::attack(rows, hole), |_event| {})?;
            }
        }
        // An attack waits, and a clear can cancel it. The floor rises at once, and faster as time goes on.
        if round % ROUNDS_PER_RISE == 0 {
            let columns_4_and_5 = 1 << 4 | 1 << 5;
            let floor = Input::rise(1 + round / 50, columns_4_and_5);
            for seat in seats.iter_mut().filter(|seat| seat.is_playing()) {
                seat.recorded.apply(floor, |_event| {})?;
            }
        }
    }

    for (number, Seat { recorded, rows_sent }) in (1..).zip(&seats) {
        let game = recorded.game();
        let result = game.check_game_over().map_or("won".into(), |reason| reason.to_string());
        println!("player {number}: {} pieces, {rows_sent} rows sent, {result}", game.pieces());
        // Each replay holds the garbage that its player received, so it plays without the others.
        assert_eq!(&recorded.replay().ok_or("it was not recorded")?.verify()?, game);
    }
    assert!(seats.iter().any(|seat| seat.rows_sent > 0));
    Ok(())
}
