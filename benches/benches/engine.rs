//! The engine's primitives and whole games, with the peer beside them where it has the same.

use std::hint::black_box;

use benches::engines::{Direct, Engine, Peer, Timed};
use benches::workloads::{self, PIECES};
use criterion::measurement::WallTime;
use criterion::{
    BatchSize, BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main,
};
use tetris_core::{Action, Game, Rules, Stack, Turn};

/// Times one action of a new game.
fn action<E: Engine>(group: &mut BenchmarkGroup<WallTime>, action: Action) {
    group.bench_function(E::NAME, |bencher| {
        bencher.iter_batched_ref(
            || E::new(1),
            |engine| engine.act(black_box(action)),
            BatchSize::NumIterations(64),
        );
    });
}

fn primitives(criterion: &mut Criterion) {
    for (name, which) in
        [("input", Action::Left), ("turn", Action::RotateCw), ("hard drop", Action::HardDrop)]
    {
        let mut group = criterion.benchmark_group(name);
        action::<Direct>(&mut group, which);
        action::<Timed>(&mut group, which);
        action::<Peer>(&mut group, which);
    }
    let mut game = Game::new(Rules::guideline(), 1);
    criterion.bench_function("step", |bencher| {
        bencher.iter_batched_ref(
            || game.clone(),
            |game| game.step(|_| {}),
            BatchSize::NumIterations(64),
        );
    });
    criterion.bench_function("rotate", |bencher| {
        bencher.iter(|| black_box(&mut game).rotate(Turn::Cw, |_| {}))
    });

    let stack: Stack =
        "GG..GGG..G\nGGGGGGGGGG\nGGGG.GGGGG\nGGGGGGGGGG\nG.GGGGGGGG".parse().expect("a board");
    criterion.bench_function("destroy lines", |bencher| {
        bencher.iter(|| { *black_box(stack.board()) }.destroy_lines())
    });

    let (mut group, peer) = (criterion.benchmark_group("clone"), Peer::new(1));
    group.bench_function("game", |bencher| {
        bencher.iter(|| _ = black_box(&black_box(&game).clone()))
    });
    group.bench_function(Peer::NAME, |bencher| {
        bencher.iter(|| _ = black_box(&black_box(&peer.0).try_clone()))
    });
}

fn whole_games<E: Engine>(criterion: &mut Criterion) {
    for (name, inputs) in [
        ("random games", workloads::random as fn() -> _),
        ("skilled games", workloads::skilled::<E>),
    ] {
        let (mut group, inputs) =
            (criterion.benchmark_group(name), std::cell::LazyCell::new(inputs));
        group.throughput(Throughput::Elements(PIECES)).sample_size(20);
        group.bench_function(E::NAME, |bencher| {
            let inputs: &[Action] = &inputs;
            bencher.iter(|| workloads::play::<E>(inputs));
        });
    }
}

criterion_group!(
    benches,
    primitives,
    whole_games::<Direct>,
    whole_games::<Timed>,
    whole_games::<Peer>
);
criterion_main!(benches);
