//! The strong bot's goals away from versus.

use tetris_core::bot::Bot;
use tetris_core::rules::Preset;
use tetris_core::{Event, EventKind, Game, Lock, Mode, Pace, Piece, Placement, Rules, Setup};
use tetris_search::bot::{Budget, Goal, Search};

const GOALS: [Goal; 7] = [
    Goal::Attack,
    Goal::Score,
    Goal::Dig,
    Goal::Grade,
    Goal::Sprint,
    Goal::Survival,
    Goal::PerfectClears,
];

fn search(game: &Game, goal: Goal, pace: Option<Pace>, nodes: u64) -> Search {
    let mut search = Search::for_game(game, goal, pace);
    search.think(Budget::nodes(nodes));
    search
}

/// Plays until the game ends or has had `pieces`. Returns the locks.
fn play_by(
    game: &mut Game,
    pace: Option<Pace>,
    pieces: u64,
    choose: impl Fn(&Game) -> Option<Placement>,
) -> Vec<Lock> {
    let mut locks = Vec::new();
    let mut note = |event: Event| {
        if let EventKind::Locked { lock, .. } = event.kind() {
            locks.push(lock);
        }
    };
    while game.pieces() < pieces && game.check_game_over().is_none() {
        match (choose(game), pace) {
            (None, _) => game.advance(game.ticks_until_entry().unwrap_or(1), &mut note),
            (Some(placement), None) => game.play(placement, &mut note).unwrap(),
            (Some(placement), Some(pace)) => {
                let inputs = pace.inputs(game, placement).unwrap();
                let lock_tick = inputs.lock_tick();
                for (tick, input) in inputs {
                    game.advance(tick - game.tick(), &mut note);
                    if game.check_game_over().is_none() {
                        game.apply(input, &mut note).unwrap();
                    }
                }
                game.advance(lock_tick.saturating_sub(game.tick()), &mut note);
            }
        }
    }
    locks
}

fn play(game: &mut Game, goal: Goal, pace: Option<Pace>, pieces: u64, nodes: u64) -> Vec<Lock> {
    play_by(game, pace, pieces, |game| Some(search(game, goal, pace, nodes).plan()?.first()))
}

#[test]
fn the_goal_follows_the_rules_and_the_mode() {
    for (rules, mode, goal) in [
        (Rules::guideline(), Mode::Endless, Goal::Attack),
        (Rules::league(), Mode::Zen, Goal::Attack),
        (Rules::guideline(), Mode::ultra(120), Goal::Score),
        (Rules::guideline(), Mode::sprint(40), Goal::Sprint),
        (Rules::nes(), Mode::dig(18), Goal::Dig),
        (Rules::classic(), Mode::Endless, Goal::Score),
        (Rules::arcade(), Mode::Endless, Goal::Grade),
        (Rules::arcade(), Mode::Zen, Goal::Score),
    ] {
        assert_eq!(Goal::of(&Setup::new(rules, 1).mode(mode).start().unwrap()), goal, "{mode:?}");
    }
}

#[test]
fn it_survives_with_every_goal_under_every_preset() {
    let narrow = Rules::nes().to_builder().width(7).build().unwrap();
    for rules in Preset::ALL.iter().map(|preset| preset.rules()).chain([narrow]) {
        for (goal, pace) in GOALS.into_iter().zip([None, Pace::new(15)].into_iter().cycle()) {
            let mut game = Game::new(rules.clone(), 2);
            play(&mut game, goal, pace, 40, 1000);
            assert!(
                game.check_game_over().is_none() && game.lines() >= 4,
                "{goal:?}\n{}",
                game.stack()
            );
        }
    }
}

#[test]
fn on_the_nes_it_stacks_for_four_row_clears_at_a_players_pace() {
    let mut game = Setup::new(Rules::nes(), 1).level(18).start().unwrap();
    let locks = play(&mut game, Goal::Score, Pace::new(12), 200, 6000);
    let fours = locks.iter().filter(|lock| lock.lines() == 4).count() as u32;
    assert!(game.check_game_over().is_none() && 8 * fours > game.lines(), "{fours}");
}

#[test]
fn it_plays_on_when_few_rows_are_left_before_a_deadly_speed() {
    let mut game = Setup::new(Rules::nes(), 1).level(18).start().unwrap();
    game.apply(tetris_core::Input::add_lines(215), |_| {}).unwrap();
    play(&mut game, Goal::Score, Pace::new(12), 80, 4000);
    assert!(game.level() >= 29, "{}", game.lines());
}

#[test]
fn in_the_arcade_it_passes_the_first_gate() {
    let mut game = Game::new(Rules::arcade(), 1);
    let [level, score, ticks] = game.rules().gates()[0];
    while game.level() < level && game.check_game_over().is_none() {
        let pieces = game.pieces() + 1;
        play(&mut game, Goal::Grade, Pace::new(15), pieces, 2000);
    }
    assert!(game.level() >= level && game.score() >= score.into() && game.tick() <= ticks.into());
}

#[test]
fn between_pieces_it_chooses_only_a_move_that_needs_an_initial_turn() {
    let (mut game, pace) =
        (Setup::new(Rules::arcade(), 1).level(500).start().unwrap(), Pace::new(15));
    let early = std::cell::Cell::new(0);
    play_by(&mut game, pace, 150, |game| {
        let first = search(game, Goal::Grade, pace, 1000).plan()?.first();
        if let Some(ticks) = game.ticks_until_entry() {
            let mut entered = game.clone();
            entered.advance(ticks, |_| {});
            assert!(pace?.inputs(&entered, first).is_err());
            early.set(early.get() + 1);
        }
        Some(first)
    });
    assert!(early.get() > 0 && game.pieces() == 150);
}

#[test]
fn it_digs_with_about_two_pieces_for_a_row() {
    let mut game = Setup::new(Rules::guideline(), 1).mode(Mode::dig(40)).start().unwrap();
    play(&mut game, Goal::Dig, None, 88, 3000);
    assert_eq!(game.lines_left(), Some(0));
}

#[test]
fn it_ends_a_race_as_soon_as_it_can() {
    let stack = "GGGGGG....\nGGGGG.GGGG".parse().unwrap();
    let setup = Setup::new(Rules::guideline(), 1).stack(stack).mode(Mode::sprint(1));
    let mut game = setup.first_pieces(&[Piece::O, Piece::I]).start().unwrap();
    assert_eq!(play(&mut game, Goal::Sprint, None, 5, 1000).len(), 1);

    let mut game = Setup::new(Rules::guideline(), 1).mode(Mode::sprint(40)).start().unwrap();
    play(&mut game, Goal::Sprint, None, 102, 3000);
    assert_eq!(game.lines_left(), Some(0));
}

#[test]
fn it_makes_perfect_clears_in_a_row_and_finds_its_way_back_to_them() {
    let count = |locks: Vec<Lock>| locks.iter().filter(|lock| lock.perfect_clear()).count();
    let mut game = Game::new(Rules::guideline(), 1);
    assert!(count(play(&mut game, Goal::PerfectClears, None, 60, 20_000)) >= 5);

    let stack = "GG..GGGGGG\nGGGG..GGGG\n".repeat(4).parse().unwrap();
    let mut game = Setup::new(Rules::guideline(), 1).stack(stack).start().unwrap();
    assert!(count(play(&mut game, Goal::PerfectClears, None, 60, 20_000)) >= 1);
}

#[test]
fn it_sees_nothing_beyond_the_previews() {
    for (rules, pace) in [(Rules::guideline(), None), (Rules::nes(), Pace::new(12))] {
        for goal in GOALS {
            let plans = [Piece::I, Piece::S].map(|hidden| {
                let queue = [&Piece::ALL[..=rules.previews()], &[hidden; 8]].concat();
                let game = Setup::new(rules.clone(), hidden.index() as u64).queue(&queue).start();
                Vec::from_iter(search(&game.unwrap(), goal, pace, 2000).plans())
            });
            assert!(!plans[0].is_empty() && plans[0] == plans[1], "{goal:?}");
        }
    }
}

#[test]
fn the_cores_attacker_survives_where_nothing_attacks() {
    for rules in [Rules::classic(), Rules::nes()] {
        let mut game = Game::new(rules, 1);
        play_by(&mut game, None, 1500, |game| {
            Bot::attacker().choose(game.rules(), &game.position())
        });
        assert_eq!(game.check_game_over(), None);
    }
}

#[test]
fn the_cores_attacker_counts_no_kept_row_as_a_t_spins() {
    let rules = Rules::guideline().to_builder().keep_full_rows(true).build().unwrap();
    let stack = "GGGG......\nGGG...GGGG\nGGGG.GGGGG\nGGGGGGGGGG".parse().unwrap();
    let game = Setup::new(rules, 1).stack(stack).start().unwrap();
    assert!(Bot::attacker().choose(game.rules(), &game.position()).is_some());
}
