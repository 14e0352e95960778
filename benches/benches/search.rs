//! Move generation and the bots.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tetris_app::opponent::Style;
use tetris_core::{Game, Rules};

fn perfts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    for perft in benches::positions::perfts() {
        group.sample_size(10).throughput(Throughput::Elements(perft.run()));
        group.bench_function(perft.name, |bencher| bencher.iter(|| perft.run()));
    }
}

fn placements(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("list and play");
    for (name, rules) in [("guideline", Rules::guideline()), ("league", Rules::league())] {
        let positions = benches::positions::from_bot_games(&rules);
        let run = || benches::positions::list_and_play(&rules, &positions);
        group.throughput(Throughput::Elements(run()));
        group.bench_function(name, |bencher| bencher.iter(run));
    }
}

fn bots(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bot");
    group.throughput(Throughput::Elements(1));
    for style in [Style::Survive, Style::Attack, Style::Strong] {
        let mut game = Game::new(Rules::guideline(), 1);
        group.bench_function(format!("{style:?}"), |bencher| {
            bencher.iter(|| game.play(style.choose(&game).expect("it survives"), |_| {}));
        });
    }
}

criterion_group!(benches, perfts, placements, bots);
criterion_main!(benches);
