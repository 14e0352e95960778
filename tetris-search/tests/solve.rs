//! The solver, against a plain search over placements.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_core::rules::Preset;
use tetris_core::{Board, Piece, Position, Rules, Setup, Stack, Tile};
use tetris_search::solve::{Pattern, SolveError, Solver};

/// Whether some placements of the queue clear `height` rows, by trying them all.
fn slow_solves(rules: &Rules, board: &Board, height: i32, queue: &[Piece], choices: usize) -> bool {
    height == 0
        || (0..choices.min(queue.len())).any(|choice| {
            let (mut position, mut rest) = (Position::new(rules, board).unwrap(), queue.to_vec());
            position.supply(rules, rest.remove(choice));
            position.placements(rules).iter().any(|placement| {
                let (cells, mut after) = (placement.cells(), position);
                let lines = after.play(rules, placement).lines() as i32;
                cells.bottom() + cells.height() <= height
                    && slow_solves(rules, after.board(), height - lines, &rest, choices)
            })
        })
}

/// A full block with up to four pieces' cells taken out, each beside or under an earlier one or at the top.
fn hollowed() -> impl Strategy<Value = (Stack, i32)> {
    (2..=5, 1..=4usize, prop::collection::vec(any::<usize>(), 16)).prop_map(
        |(height, pieces, choices)| {
            let mut empty = vec![((choices[0] % 10) as i32, height - 1)];
            for choice in &choices[1..4 * pieces] {
                let beside = empty
                    .iter()
                    .flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
                let is_new = |cell: &(i32, i32)| {
                    (0..10).contains(&cell.0)
                        && (0..height).contains(&cell.1)
                        && !empty.contains(cell)
                };
                let next: Vec<_> = beside.filter(is_new).collect();
                empty.push(next[choice % next.len()]);
            }
            let mut stack = Stack::new(10, 20).unwrap();
            let cells = (0..10).flat_map(|x| (0..height).map(move |y| (x, y)));
            cells
                .filter(|cell| !empty.contains(cell))
                .for_each(|(x, y)| stack.set(x, y, Some(Tile::GARBAGE)));
            (stack, height)
        },
    )
}

fn letters(queue: &[Piece]) -> String {
    queue.iter().map(|piece| piece.letter()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_solver_agrees_with_a_plain_search_and_its_solutions_play(
        (stack, height) in hollowed(),
        preset in prop::sample::select(&[Preset::Guideline, Preset::League, Preset::Nes, Preset::Arcade][..]),
        has_hold: bool,
        queues in prop::collection::vec(prop::collection::vec(prop::sample::select(&Piece::ALL[..]), 4..=5), 24),
    ) {
        let rules = preset.rules().to_builder().hold(has_hold).previews(1).build().unwrap();
        let solver = Solver::new(&rules, stack.board(), height).unwrap();
        let rows_left = height - { *stack.board() }.destroy_lines().len() as i32;
        let choices = 1 + usize::from(has_hold);
        let queues: BTreeSet<_> = queues.iter().map(|queue| &queue[..queue.len().min(solver.pieces() + choices - 1)]).collect();
        let mut failed = BTreeSet::new();
        for &queue in &queues {
            let solution = solver.first(queue).unwrap();
            prop_assert_eq!(solution.is_some(), slow_solves(&rules, stack.board(), rows_left, queue, choices), "{:?}", queue);
            let Some(solution) = solution else {
                failed.insert(queue.to_vec());
                continue;
            };
            let mut game = Setup::new(rules.clone(), 0).stack(stack.clone()).queue(queue).last_from_hold(has_hold).start().unwrap();
            for &(piece, cells) in solution.moves() {
                game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
                let position = game.position();
                let lists = [position.placements(&rules), position.hold_placements(&rules)];
                let placement = lists.iter().flatten().find(|found| (found.piece(), found.cells()) == (piece, cells));
                game.play(placement.unwrap(), |_| {}).unwrap();
            }
            prop_assert_eq!((game.board().stack_height(), game.lines() as i32), (0, rows_left));
        }

        let pattern: Pattern = Vec::from_iter(queues.iter().map(|queue| letters(queue))).join(";").parse().unwrap();
        let chance = solver.chance(&pattern, |_| {}).unwrap();
        prop_assert_eq!((chance.total(), chance.failed().collect::<BTreeSet<_>>()), (queues.len(), failed));
        prop_assert_eq!(solver.all(&pattern, |_| {}).unwrap().is_empty(), chance.example().is_none());
    }

    #[test]
    fn any_text_is_a_pattern_or_a_mistake_within_it(text in "[\\[\\]^*!pP0-9,; TSZIéx\n]{0,24}") {
        match text.parse::<Pattern>() {
            Ok(pattern) => prop_assert!((1..=10_000_000).contains(&pattern.count())),
            Err(error) => prop_assert!(error.position() < text.chars().count().max(1)),
        }
    }
}

fn guideline(rows: &str, height: i32) -> Result<Solver, SolveError> {
    Solver::new(
        &Rules::guideline(),
        rows.replace('/', "\n").parse::<Stack>().unwrap().board(),
        height,
    )
}

#[test]
fn the_usual_opener_has_its_known_chance_and_solutions_on_any_number_of_threads() {
    let solver = guideline("###.....##/###....###/###...####/###....###", 4).unwrap();
    let pattern = "I,*p4".parse().unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            (solver.chance(&pattern, |_| {}).unwrap(), solver.all(&pattern, |_| {}).unwrap())
        })
    });
    assert_eq!((one.0.solved(), one.0.total(), one.1.len()), (711, 840, 63));
    assert_eq!(one, three);
}

#[test]
fn a_pattern_reads_the_same_however_it_is_typed() {
    let plain = "T,[SZ]!,*p2;[^TI]".parse::<Pattern>().unwrap();
    for text in ["t[zs]p2*P2;[jlosz]", "\u{feff} T , [S, Z] ! * p 2 ;\r\n[ ^ i t ];\r\n"] {
        assert_eq!(text.parse().as_ref(), Ok(&plain));
    }
}

#[test]
fn a_mistake_in_a_pattern_has_its_place_and_cause() {
    for (text, position, cause) in [
        ("", 0, "no pieces"),
        ("T,X", 2, "'X' is not a piece"),
        ("Tp2", 1, "must follow a set"),
        ("*,[SZ", 2, "has no `]`"),
        ("[SZs]", 3, "twice"),
        ("T[]", 1, "set has no pieces"),
        ("[^IJLOSTZ]", 0, "set has no pieces"),
        ("*p0", 1, "from 1 to 7"),
        ("[SZ]p3", 4, "from 1 to 2"),
        ("*p99999999999999999999999", 1, "from 1 to 7"),
        ("*!,*!,*!", 3, "ten million"),
        ("*!,*p4;*!,*p4;*!,*p4", 17, "ten million"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert!(
            error.position() == position && error.to_string().contains(cause),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let cause = |rows, height| guideline(rows, height).unwrap_err().to_string();
    assert!(cause("#.........", 4).contains("39 empty cells"));
    assert!(cause("##########", 1).contains("0 empty cells"));
    assert!(cause("..........", 8).contains("80 empty cells"));
    assert!(cause("##......../##........", 1).contains("above the height"));
    assert!(cause("..........", 0).contains("from 1 to 16"));
    assert!(cause("....", 4).contains("4 wide"));
    let error = guideline("..........", 2).unwrap().first(&[Piece::O; 4]).unwrap_err();
    assert_eq!(error.to_string(), "the board takes 5 pieces, but a queue has only 4");
}
