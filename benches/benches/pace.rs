//! Paced placements, on the boards of a bot's own games.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use tetris_app::opponent::Style;
use tetris_core::{Game, Pace, Rules, Setup};

/// The game at each of 80 moments when the bot chooses, after its first 20 pieces.
fn moments(rules: Rules, level: u32, pace: Pace) -> Vec<Game> {
    // The level stays as it starts.
    let rules = rules.to_builder().lines_per_level(1000).build().expect("valid rules");
    let mut game = Setup::new(rules, 1).level(level).start().expect("a valid level");
    let mut moments = Vec::new();
    while game.pieces() < 100 {
        let Some(placement) = Style::Survive.choose_at(pace, &game) else {
            game.advance(game.ticks_until_entry().expect("it survives"), |_| {});
            continue;
        };
        moments.push(game.clone());
        let inputs = pace.inputs(&game, placement).expect("it is listed");
        let lock_tick = inputs.lock_tick();
        for (tick, input) in inputs {
            game.advance(tick - game.tick(), |_| {});
            game.apply(input, |_| {}).expect("it is accepted");
        }
        game.advance(lock_tick - game.tick(), |_| {});
    }
    moments.split_off(20)
}

fn lists(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pace");
    for (name, rules, level, hz) in [
        ("nes", Rules::nes(), 18, 12),
        ("arcade", Rules::arcade(), 500, 15),
        ("guideline", Rules::guideline(), 20, 12),
        ("guideline", Rules::guideline(), 15, 12),
        ("guideline", Rules::guideline(), 14, 12),
        ("guideline", Rules::guideline(), 13, 12),
        ("guideline", Rules::guideline(), 12, 12),
        ("guideline", Rules::guideline(), 1, 12),
    ] {
        let pace = Pace::new(hz).expect("a valid pace");
        let games = moments(rules, level, pace);
        let mut games = games.iter().cycle();
        group.bench_function(format!("{name} level {level} at {hz} Hz"), |bencher| {
            bencher.iter(|| {
                let list = pace.placements(games.next().expect("they cycle"));
                list.iter().for_each(|placement| _ = black_box(placement));
            });
        });
    }
}

criterion_group!(benches, lists);
criterion_main!(benches);
