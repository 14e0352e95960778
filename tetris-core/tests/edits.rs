//! Edits: what a game's own code may change while it runs.

use crate::common::{act, corner, drop_after, land, rows, start, wait};
use tetris_core::{
    Action, Event, EventKind, Game, GameOver, Handling, Input, InputError, Piece, Rules, Tile,
};

const BOMB: Option<Tile> = Some(Tile::ITEMS[0]);

fn edit(game: &mut Game, input: Input) -> Vec<Event> {
    let mut events = Vec::new();
    game.apply(input, |event| events.push(event)).unwrap();
    events
}

fn destroyed(events: &[Event]) -> Vec<(i32, String)> {
    let row = |event: &Event| match event.kind() {
        EventKind::RowDestroyed { y, tiles, .. } => Some((y, format!("{tiles:?}"))),
        _ => None,
    };
    events.iter().filter_map(row).collect()
}

#[test]
fn an_item_is_reported_when_its_row_is_destroyed() {
    let mut game = start(Rules::guideline(), "GGGG..GGGG/GGGG..GGGG", "OO");
    edit(&mut game, Input::set_tile(0, 1, BOMB));
    let events = act(&mut game, &[Action::HardDrop]);
    assert_eq!(destroyed(&events), [(0, "GGGGOOGGGG".into()), (1, "AGGGOOGGGG".into())]);
}

#[test]
fn a_row_that_an_edit_fills_goes_unscored_and_the_piece_falls_with_its_roof() {
    let mut game = start(Rules::guideline(), "GG......../........../........../GGGGGGGGG.", "OO");
    land(&mut game);
    act(&mut game, &[Action::Left; 4]);
    let score = game.score();
    assert_eq!(
        destroyed(&edit(&mut game, Input::set_tile(9, 0, BOMB))),
        [(0, "GGGGGGGGGA".into())]
    );
    assert_eq!((corner(&game), game.lines(), game.score()), ((0, 0), 0, score));
}

#[test]
fn an_edit_that_is_not_valid_says_why() {
    let mut game = start(Rules::guideline(), "", "OO");
    let (x, y) = corner(&game);
    for (input, error) in [
        (Input::set_tile(x, y, BOMB), InputError::UnderPiece),
        (Input::set_tile(0, 40, BOMB), InputError::OffBoard),
        (Input::rise(1, 0), InputError::Holes),
        (Input::rise(1, 1 << 10), InputError::Holes),
        (Input::set_level(0), InputError::Level),
    ] {
        assert_eq!(game.check_edit(input), Err(error));
    }
    edit(&mut game, Input::end(7));
    assert_eq!((game.check_game_over(), game.ending()), (Some(GameOver::Ended), Some(7)));
    assert_eq!(game.check_edit(Input::add_points(1)), Err(InputError::GameOver));
}

#[test]
fn any_input_that_is_refused_says_why() {
    let refusal = |game: &Game, input| game.clone().apply(input, |_| {}).unwrap_err();
    let (dealt, supply) = (Game::new(Rules::nes(), 1), Input::supply(Piece::T));
    assert_eq!(refusal(&dealt, supply), InputError::DealsOwnPieces);
    assert_eq!(refusal(&dealt, Input::act(Action::HardDrop)), InputError::NotInRules);
    assert_eq!(refusal(&dealt, Input::press(Action::Hold)), InputError::NotInRules);
    for garbage in [Input::garbage(1, 10), Input::attack(1, 10)] {
        assert!(matches!(refusal(&dealt, garbage), InputError::Hole { hole: 10, last: 9, .. }));
    }

    let waiting = Game::new(Rules::arcade(), 1);
    assert_eq!(refusal(&waiting, Input::Step), InputError::NoPiece);
    assert_eq!(refusal(&waiting, Input::act(Action::Left)), InputError::NoPiece);

    let mut game = start(Rules::guideline(), "", &"O".repeat(64));
    game.supply(Piece::O).unwrap();
    assert_eq!(refusal(&game, supply), InputError::QueueFull);
    game.input(Action::Hold, |_| {});
    land(&mut game);
    assert_eq!(refusal(&game, Input::act(Action::Hold)), InputError::HoldUsed);
    assert_eq!(refusal(&game, Input::act(Action::SoftDrop)), InputError::Blocked);
    edit(&mut game, Input::end(0));
    for input in [supply, Input::garbage(1, 0), Input::press(Action::Left), Input::Step] {
        assert_eq!(refusal(&game, input), InputError::GameOver);
    }
}

#[test]
fn rising_rows_lift_the_piece_only_if_they_must() {
    let mut game = start(Rules::guideline(), "", "OO");
    land(&mut game);
    edit(&mut game, Input::rise(1, 0b11_0000));
    assert_eq!((corner(&game), rows(&game)), ((4, 0), "GGGG..GGGG".into()));
    edit(&mut game, Input::rise(2, 1));
    assert_eq!(corner(&game), (4, 2));
    edit(&mut game, Input::rise(38, 1));
    assert_eq!(game.check_game_over(), Some(GameOver::GarbageOut));
}

#[test]
fn a_frozen_piece_thaws_when_its_floor_is_taken_away() {
    let mut game = start(Rules::swing(), "....G.....", "OO");
    act(&mut game, &[Action::HardDrop]);
    edit(&mut game, Input::set_tile(4, 0, None));
    assert!(game.input(Action::Left, |_| {}));
}

#[test]
fn a_level_that_was_set_rises_only_when_the_rows_pass_it() {
    let rules = Rules::guideline().to_builder().width(4).lines_per_level(2).build().unwrap();
    let mut game = start(rules, "", "IIIIIIII");
    edit(&mut game, Input::set_level(3));
    let levels = [(); 7].map(|()| (drop_after(&mut game, &[]), game.level()).1);
    assert_eq!(levels, [3, 3, 3, 3, 3, 4, 4]);

    let mut fast = start(Rules::guideline(), "", "O");
    edit(&mut fast, Input::set_level(20));
    wait(&mut fast, 10);
    assert_eq!(corner(&fast), (4, 0));
}

#[test]
fn new_handling_acts_on_a_button_that_is_already_held() {
    let mut game = start(Rules::guideline(), "", "O");
    game.press(Action::Left, |_| {});
    edit(
        &mut game,
        Input::set_handling(Handling::new().with_repeat_delay(0).with_repeat_interval(0)),
    );
    assert_eq!(corner(&game).0, 0);
}

#[test]
fn an_attack_of_any_size_needs_no_cast() {
    let mut game = start(Rules::guideline(), "", "O");
    edit(&mut game, Input::attack(1000, 3));
    assert_eq!(game.waiting_garbage(), 255);
}
