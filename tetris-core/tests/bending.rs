//! Set positions, what a renderer reads, and the rules for entry and dealing.

use crate::common::{act, drop_after, land, setup, start, ticks_of, wait};
use tetris_core::bot::{Bot, Evaluation, Survival};
use tetris_core::rules::Randomizer;
use tetris_core::{Action, EventKind, Game, GameOver, Piece, Position, Rules, Setup, SetupError};

/// The first pieces of a game, which a bot keeps going.
fn dealt(mut game: Game, count: usize) -> Vec<Piece> {
    let evaluation: Box<dyn Evaluation> = Box::new(Survival::default());
    let bot = Bot::new(&*evaluation);
    let next = |_| {
        let piece = game.active().unwrap().piece();
        game.play(bot.choose(game.rules(), &game.position()).unwrap(), |_| {}).unwrap();
        piece
    };
    (0..count).map(next).collect()
}

fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}

#[test]
fn a_game_starts_with_a_hold_a_combo_and_back_to_back() {
    let well = ["GGGGG.GGGG"; 5].join("/");
    let mut game = setup(Rules::guideline(), &well, "OO")
        .hold(Piece::I)
        .combo(2)
        .back_to_back(true)
        .start()
        .unwrap();
    let lock = drop_after(&mut game, &[Action::Hold, Action::RotateCw]);
    assert_eq!((lock.lines(), lock.combo(), lock.back_to_back(), game.combo()), (4, 2, true, 3));
    assert_eq!(Setup::new(Rules::nes(), 0).hold(Piece::I).start(), Err(SetupError::NoHold));
}

#[test]
fn the_last_piece_may_come_from_hold_in_a_game_and_in_a_search() {
    for last_from_hold in [false, true] {
        let mut game =
            setup(Rules::guideline(), "", "IO").last_from_hold(last_from_hold).start().unwrap();
        let mut position = game.position();
        let placement = position.hold_placements(game.rules()).iter().next().unwrap();
        position.play(game.rules(), placement);
        game.play(placement, |_| {}).unwrap();
        assert_eq!(game.active().map(|piece| piece.piece()), last_from_hold.then_some(Piece::I));
        assert_eq!(position.active(), game.active());
        act(&mut game, &[Action::HardDrop]);
        assert_eq!(game.check_game_over(), Some(GameOver::QueueEmpty));
    }
}

#[test]
fn a_game_starts_part_of_the_way_through_a_bag() {
    let game = Setup::new(Rules::guideline(), 1)
        .first_pieces(&[Piece::T, Piece::T])
        .bag(&[Piece::S, Piece::Z])
        .start()
        .unwrap();
    let mut pieces = dealt(game, 11);
    pieces[2..4].sort();
    pieces[4..].sort();
    assert_eq!(letters(&pieces), "TTSZIJLOSTZ");
}

#[test]
fn a_larger_bag_holds_each_piece_as_often_and_a_search_counts_it() {
    let rules = Rules::guideline().to_builder().bag_copies(2).build().unwrap();
    let game = Game::new(rules.clone(), 42);
    let pieces = dealt(game.clone(), 70);
    assert_eq!(letters(&pieces[..14]), "ILJOOSTLTZIJSZ");
    for bag in pieces.chunks(14) {
        assert!(
            Piece::ALL.iter().all(|piece| bag.iter().filter(|dealt| *dealt == piece).count() == 2)
        );
    }
    let mut position = game.position();
    for (index, &next) in pieces.iter().enumerate().take(9).skip(6) {
        let left = pieces[index..14].iter().filter(|&&piece| piece == Piece::T).count() as u32;
        assert_eq!(position.left_in_bag(Piece::T), Some(left));
        position.supply(&rules, next);
    }
}

#[test]
fn a_history_makes_recent_pieces_rare_and_never_starts_with_an_awkward_one() {
    let rules = Rules::guideline().to_builder().randomizer(Randomizer::History).build().unwrap();
    assert!((0..200).all(|seed| {
        "IJLT".contains(Game::new(rules.clone(), seed).active().unwrap().piece().letter())
    }));
    let pieces = dealt(Game::new(rules, 42), 3000);
    assert_eq!(letters(&pieces[..14]), "ILJOSTIJOOTISZ");
    // All four draws must hit a history of about four: a little under (4/7)⁴, or 10.7%.
    let recent = pieces.windows(5).filter(|run| run[..4].contains(&run[4])).count();
    assert!((220..330).contains(&recent), "{recent}");
}

#[test]
fn held_buttons_turn_and_hold_a_piece_as_it_enters() {
    let plain = Rules::guideline().to_builder().entry_delay(&[10]);
    for (rules, expected) in [
        (plain.clone(), (Piece::T, 0, None)),
        (plain.initial_turn(true).initial_hold(true), (Piece::L, 1, Some(Piece::T))),
    ] {
        let mut game = start(rules.build().unwrap(), "", "OTL");
        act(&mut game, &[Action::HardDrop]);
        [Action::RotateCw, Action::Hold].into_iter().for_each(|action| game.press(action, |_| {}));
        wait(&mut game, 10);
        let piece = game.active().unwrap();
        assert_eq!((piece.piece(), piece.state(), game.hold()), expected);
    }
}

#[test]
fn a_renderer_sees_the_fall_the_landing_and_the_lock_delay() {
    let mut game = start(Rules::guideline(), "", "OO");
    game.press(Action::Left, |_| {});
    wait(&mut game, 1400);
    assert_eq!((game.fall_progress().unwrap().of(100), game.lock_progress().is_none()), (40, true));
    let events = wait(&mut game, 17_700);
    assert_eq!(ticks_of(&events, |kind| matches!(kind, EventKind::Landed { .. })), [19_000]);
    assert_eq!((game.lock_progress().unwrap().of(100), game.fall_progress().is_none()), (20, true));
    act(&mut game, &[Action::Right]);
    assert_eq!((game.lock_progress().unwrap().of(100), game.resets_left()), (0, 14));
}

#[test]
fn a_key_ignores_the_score_and_nothing_else() {
    let mut game = start(Rules::guideline(), "GG........", "OT");
    let (rules, plain) = (game.rules().clone(), game.position());
    game.apply(tetris_core::Input::add_points(9), |_| {}).unwrap();
    assert_eq!(game.position().key(), plain.key());

    let mut built = Position::new(&rules, game.board()).unwrap();
    [Piece::O, Piece::T].into_iter().for_each(|piece| _ = built.supply(&rules, piece));
    assert_eq!(built, plain);
    land(&mut game);
    let others = [
        game.position(),
        start(rules, "G.G.......", "OT").position(),
        plain.with_hold(Some(Piece::I)),
        plain.with_combo(1),
        plain.with_back_to_back(true),
        plain.with_waiting_garbage(1),
        plain.with_bag(&[Piece::I]),
    ];
    assert!(others.iter().all(|other| other.key() != plain.key()));
}

#[test]
fn fingerprints_never_change() {
    assert_eq!(
        [Rules::classic(), Rules::guideline(), Rules::nes()].map(|rules| rules.fingerprint()),
        [2401172056788860891, 3340206421220140306, 5184939463242255904]
    );
}
