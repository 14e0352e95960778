//! Reading and verifying long replays.

use benches::recordings;
use criterion::{Criterion, criterion_group, criterion_main};

fn replays(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("verify a replay");
    for hours in [1, 10] {
        let file = recordings::replay_file(hours);
        group.sample_size(20).bench_function(format!("{hours} h"), |bencher| {
            bencher.iter(|| recordings::verify(&file))
        });
    }
}

criterion_group!(benches, replays);
criterion_main!(benches);
