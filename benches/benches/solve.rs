//! The perfect-clear solver, on one thread.

use benches::clears;
use criterion::{Criterion, criterion_group, criterion_main};

fn questions(criterion: &mut Criterion) {
    clears::use_one_thread();
    let mut group = criterion.benchmark_group("solve");
    for (name, run) in clears::QUESTIONS {
        group.sample_size(20).bench_function(name, |bencher| bencher.iter(run));
    }
}

criterion_group!(benches, questions);
criterion_main!(benches);
