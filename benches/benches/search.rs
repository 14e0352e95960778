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

fn bots(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bot");
    group.throughput(Throughput::Elements(1));
    for style in [Style::Survive, Style::Attack] {
        let mut game = Game::new(Rules::guideline(), 1);
        group.bench_function(format!("{style:?}"), |bencher| {
            bencher.iter(|| game.play(style.choose(&game).expect("it survives"), |_| {}));
        });
    }
}

criterion_group!(benches, perfts, bots);
criterion_main!(benches);
