//! Fixed workloads whose instructions `scripts/instructions` counts.
//!
//! With no argument it lists their names. With a name it runs that one, and prints a number that
//! sums up what happened. The same program is built against older revisions, so it uses only
//! the API of the last release.

mod search;
mod stepping;

use std::hint::black_box;
use std::process::ExitCode;

use tetris_core::Rules;

/// A workload that has been prepared. Only running it is counted.
type Job = Box<dyn FnOnce() -> u64>;

/// A name, and how to prepare the workload from some rules.
type Workload = (&'static str, fn(Rules) -> Job, fn() -> Rules);

const WORKLOADS: &[Workload] = &[
    ("direct/classic", stepping::direct, Rules::classic),
    ("direct/swing", stepping::direct, Rules::swing),
    ("direct/guideline", stepping::direct, Rules::guideline),
    ("direct/nes", stepping::direct, Rules::nes),
    ("timed/classic", stepping::timed, Rules::classic),
    ("timed/swing", stepping::timed, Rules::swing),
    ("timed/guideline", stepping::timed, Rules::guideline),
    ("timed/nes", stepping::timed, Rules::nes),
    ("timed/arcade", stepping::timed, Rules::arcade),
    ("timed/league", stepping::timed, Rules::league),
    ("replay/guideline", stepping::replay, Rules::guideline),
    ("taps/guideline", stepping::taps, Rules::guideline),
    ("taps/skilled", stepping::skilled_taps, Rules::guideline),
    ("perft/empty", search::perft_empty, Rules::guideline),
    ("perft/tall", search::perft_tall, Rules::guideline),
    ("placements/guideline", search::placements, Rules::guideline),
    ("placements/nes", search::placements, Rules::nes),
    ("pace/guideline-14", |rules| search::paced(rules, 14), Rules::guideline),
    ("pace/nes-18", |rules| search::paced(rules, 18), Rules::nes),
    ("pace/arcade-500", |rules| search::paced(rules, 500), Rules::arcade),
    ("strong/guideline", search::strong_bot, Rules::guideline),
    ("solve/guideline", search::solve, Rules::guideline),
];

fn main() -> ExitCode {
    let Some(wanted) = std::env::args().nth(1) else {
        WORKLOADS.iter().for_each(|(name, ..)| println!("{name}"));
        return ExitCode::SUCCESS;
    };
    let Some((_, prepare, rules)) = WORKLOADS.iter().find(|(name, ..)| *name == wanted) else {
        eprintln!("there is no workload `{wanted}`; run with no argument to list them");
        return ExitCode::FAILURE;
    };
    // Hiding the rules keeps the compiler from building an engine for one preset.
    println!("{}", counted_work(black_box(prepare(black_box(rules())))));
    ExitCode::SUCCESS
}

/// Callgrind counts only inside this function, which it finds by name.
#[unsafe(no_mangle)]
#[inline(never)]
fn counted_work(job: Job) -> u64 {
    black_box(job())
}
