//! The review in the replay viewer.

use std::time::Duration;

use tetris_app::{App, Frontend};

use crate::common::driving::{
    count_down, game, go_to, hints, keys, play_a_piece, started, top_out, wait,
};
use crate::common::store;

fn footnote(app: &App) -> String {
    app.view().footnote.unwrap_or_default()
}

fn wait_for_review(app: &mut App) {
    while footnote(app).starts_with("Reviewing") {
        app.advance(Duration::from_millis(1));
        std::thread::yield_now();
    }
}

/// Four good pieces, and then drops in the middle up to the top.
fn after_a_bad_sprint(store: &tetris_app::store::Store) -> App {
    let mut app = started(store, Frontend::Window, "--preset guideline --mode sprint --seed 1");
    count_down(&mut app);
    (0..4).for_each(|_| play_a_piece(&mut app));
    top_out(&mut app);
    wait(&mut app, 6);
    app
}

#[test]
fn the_results_lead_to_the_worst_move_which_can_be_tried_again() {
    let (_folder, store) = store();
    let mut app = after_a_bad_sprint(&store);
    let pieces = game(&app).pieces();
    keys(&mut app, "r");
    wait_for_review(&mut app);

    let view = app.view();
    let (board, losses) = (&view.boards[0], view.losses.as_ref().unwrap());
    assert!(footnote(&app).starts_with("Mistake "), "{}", footnote(&app));
    assert_eq!((losses.len() as u64, board.callout[0].as_str()), (pieces, "Mistake"));
    assert_eq!(board.figures.len(), 3, "the verdict needs the room of the rest");
    assert!(board.advice.len() == 2 && board.advice[0] != board.advice[1]);
    assert_eq!(losses[board.game.pieces() as usize].height, 1.0);

    keys(&mut app, "enter");
    count_down(&mut app);
    assert!(app.is_in_play());
    assert_eq!(game(&app).stack(), board.game.stack());
    assert_eq!(game(&app).active().unwrap().piece(), board.game.active().unwrap().piece());

    keys(&mut app, "p");
    assert!(app.buttons().iter().any(|button| button.label == "Back to replay"));
    keys(&mut app, "t");
    assert!(footnote(&app).starts_with("Mistake "), "{}", footnote(&app));
}

#[test]
fn up_and_down_visit_every_mistake_and_nothing_else() {
    let (_folder, store) = store();
    let mut app = after_a_bad_sprint(&store);
    keys(&mut app, "r");
    wait_for_review(&mut app);
    let losses = app.view().losses.unwrap();
    let mistakes =
        Vec::from_iter((0..).zip(losses).filter(|(_, loss)| loss.is_mistake).map(|(at, _)| at));
    assert!(mistakes.len() > 3 && mistakes[0] >= 4, "{mistakes:?}");

    keys(&mut app, "home");
    for &mistake in mistakes.iter().chain(mistakes.last()) {
        keys(&mut app, "down");
        assert_eq!(game(&app).pieces(), mistake);
    }
    keys(&mut app, "up");
    assert_eq!(game(&app).pieces(), mistakes[mistakes.len() - 2]);

    keys(&mut app, "r");
    assert!(app.view().losses.is_none() && hints(&app).iter().any(|hint| hint.contains("Speed")));
}

#[test]
fn the_list_of_replays_offers_a_review() {
    let (_folder, store) = store();
    let mut app = after_a_bad_sprint(&store);
    keys(&mut app, "t");
    go_to(&mut app, "Replays");
    keys(&mut app, "enter r");
    wait_for_review(&mut app);
    assert!(footnote(&app).starts_with("Mistake "), "{}", footnote(&app));
}
