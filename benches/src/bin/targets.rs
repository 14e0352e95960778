//! Prints the figures of docs/performance.md. Rivals take turns, and each keeps its best time, so
//! that a noisy machine treats them alike. Name sections to run only those.

use std::hint::black_box;
use std::time::Instant;

use allocation_counter::measure;
use benches::engines::{Direct, Engine, Peer, Timed};
use benches::workloads::{self, PIECES, play};
use benches::{clears, positions, recordings};
use tetris_core::bot::{Bot, Evaluation};
use tetris_core::{Action, EventKind, Game, Position, Rules};

fn main() {
    let sections: [(&str, fn()); 7] = [
        ("play", games),
        ("clone", clones),
        ("perft", perfts),
        ("placements", placements),
        ("bot", bots),
        ("solve", solving),
        ("replay", replays),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run();
        }
    }
}

/// Each job's least time in seconds, over `rounds` turns.
fn race<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for index in (0..N).cycle().take(rounds * N) {
        let started = Instant::now();
        jobs[index]();
        best[index] = best[index].min(started.elapsed().as_secs_f64());
    }
    best
}

fn games() {
    let skilled = [
        workloads::skilled::<Peer>(),
        workloads::skilled::<Timed>(),
        workloads::skilled::<Direct>(),
    ];
    for (workload, inputs) in
        [("random", [(); 3].map(|()| workloads::random())), ("skilled", skilled)]
    {
        let runs = [play::<Peer>, play::<Timed>, play::<Direct>];
        let job = |index: usize| _ = black_box(runs[index](black_box(&inputs[index])));
        let times = race(25, [&|| job(0), &|| job(1), &|| job(2)]);
        for (index, name) in [Peer::NAME, Timed::NAME, Direct::NAME].into_iter().enumerate() {
            let (games, rows) = runs[index](&inputs[index]);
            println!(
                "{workload}, {name}: {:.2} million pieces/s, {:.1} x; {} allocations, {games} games, {rows} rows",
                PIECES as f64 / times[index] / 1e6,
                times[0] / times[index],
                measure(|| job(index)).count_total,
            );
        }
    }
}

fn clones() {
    const CLONES: usize = 100_000;
    let (mut ours, mut peer) = (Direct::new(0), Peer::new(0));
    for action in [Action::HardDrop; 5] {
        ours.act(action);
        peer.act(action);
    }
    let position = ours.0.position();
    let times = race(
        25,
        [
            &|| (0..CLONES).for_each(|_| _ = black_box(&black_box(&peer.0).try_clone())),
            &|| (0..CLONES).for_each(|_| _ = black_box(&black_box(&ours.0).clone())),
            &|| (0..CLONES).for_each(|_| _ = black_box(&{ *black_box(&position) })),
        ],
    );
    let [peer, game, copy] = times.map(|time| time * 1e9 / CLONES as f64);
    println!(
        "clone: {game:.0} ns for {} bytes, {:.1} x the peer's {peer:.0} ns",
        size_of::<Game>(),
        peer / game
    );
    println!("position: {copy:.1} ns for {} bytes", size_of::<Position>());
}

fn perfts() {
    for perft in positions::perfts() {
        let mut nodes = 0;
        let allocations = measure(|| nodes = perft.run()).count_total;
        let [time] = race(5, [&|| _ = black_box(perft.run())]);
        println!(
            "perft, {}: {nodes} nodes, {:.0} million/s, {allocations} allocations",
            perft.name,
            nodes as f64 / time / 1e6
        );
    }
}

fn placements() {
    for (name, rules) in [("guideline", Rules::guideline()), ("league", Rules::league())] {
        let positions = positions::from_bot_games(&rules);
        let on_copies = || positions::list_and_play(black_box(&rules), &positions);
        let by_play_each = || positions::list_and_play_each(black_box(&rules), &positions);
        let count = on_copies();
        let times = race(200, [&|| _ = on_copies(), &|| _ = by_play_each()]);
        let [copies, each] = times.map(|time| count as f64 / time / 1e6);
        println!(
            "list and play, {name}: {count} placements, {copies:.0} million/s on copies, {each:.0} by play_each, {} allocations",
            measure(|| _ = on_copies() + by_play_each()).count_total
        );
    }
}

fn bots() {
    (1..=5).for_each(|seed| bot("survivor", &Bot::survivor(), seed, 1_000_000));
    (1..=5).for_each(|seed| bot("attacker", &Bot::attacker(), seed, 10_000));
}

fn bot(name: &str, bot: &Bot<impl Evaluation>, seed: u64, pieces: u64) {
    let (mut game, mut attack, started) = (Game::new(Rules::guideline(), seed), 0, Instant::now());
    let allocations = measure(|| {
        while let Some(placement) =
            bot.choose(game.rules(), &game.position()).filter(|_| game.pieces() < pieces)
        {
            let played = game.play(placement, |event| {
                if let EventKind::Locked { lock, .. } = event.kind() {
                    attack += lock.attack();
                }
            });
            played.expect("it is listed");
        }
    });
    let played = game.pieces() as f64;
    println!(
        "{name}, seed {seed}: {played} of {pieces} pieces, {:.0} a second, {:.3} attack a piece, {} allocations",
        played / started.elapsed().as_secs_f64(),
        f64::from(attack) / played,
        allocations.count_total,
    );
}

fn solving() {
    clears::use_one_thread();
    for (name, run) in clears::QUESTIONS {
        let [time] = race(20, [&|| _ = black_box(run())]);
        println!("solve, {name}: {} found in {:.1} ms", run(), time * 1e3);
    }
    for (name, run) in clears::WORST {
        let (start, found) = (Instant::now(), run());
        println!("solve, {name}: {found} found in {:.1} s", start.elapsed().as_secs_f64());
    }
}

fn replays() {
    for hours in [1, 10] {
        let (file, mut pieces) = (recordings::replay_file(hours), 0);
        let memory = measure(|| pieces = recordings::verify(&file)).bytes_max;
        let [time] = race(10, [&|| _ = black_box(recordings::verify(&file))]);
        println!(
            "replay, {hours} h: {pieces} pieces, {} kB, verified in {:.1} ms and {} kB",
            file.len() / 1000,
            time * 1e3,
            memory / 1000
        );
    }
}
