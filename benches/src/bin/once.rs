//! Plays the random workload once on each engine, so that callgrind can count its instructions.
//! With the argument `solve` it asks the solver each of its questions instead.

use std::hint::black_box;

use benches::clears;
use benches::engines::{Direct, Engine, Peer, Timed};
use benches::workloads::{self, PIECES, play};

fn main() {
    if std::env::args().any(|argument| argument == "solve") { solving() } else { games() }
}

fn solving() {
    clears::use_one_thread();
    for (name, run) in clears::QUESTIONS {
        counted_work(&|| println!("{name}: {} found", run()));
    }
}

fn games() {
    let actions = workloads::random();
    for (name, play) in [
        (Peer::NAME, play::<Peer> as fn(&_) -> _),
        (Timed::NAME, play::<Timed>),
        (Direct::NAME, play::<Direct>),
    ] {
        counted_work(&|| _ = black_box(play(black_box(&actions))));
        println!("{name}: {PIECES} pieces");
    }
}

/// Callgrind finds this by name, and writes one profile for each call.
#[unsafe(no_mangle)]
#[inline(never)]
fn counted_work(job: &dyn Fn()) {
    job();
    // This keeps the call from being compiled as a tail call, which callgrind would not see return.
    black_box(());
}
