//! The core's quick bots, and the strong one.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use tetris_core::Game;
use tetris_core::bot::Bot;
use tetris_search::bot::{Budget, Goal, Search};
use wasm_bindgen::prelude::*;

use crate::output::{float, int, list, placement};
use crate::slots::GAME;

thread_local! {
    /// The searches that thought last. `lib/cache.js` picks their places.
    static SEARCHES: RefCell<BTreeMap<usize, Search>> = const { RefCell::new(BTreeMap::new()) };
}

/// Puts the move, if there is one.
#[wasm_bindgen]
pub fn choose(attacks: bool, uses_hold: bool) {
    let game = GAME.with_borrow(Game::clone);
    let (rules, position) = (game.rules(), &game.position());
    let choice = match attacks {
        true => Bot::attacker().with_hold(uses_hold).choose(rules, position),
        false => Bot::survivor().with_hold(uses_hold).choose(rules, position),
    };
    choice.into_iter().for_each(placement);
}

#[wasm_bindgen]
pub fn open_search(place: usize, goal: Option<usize>) {
    use Goal::{Attack, Dig, Grade, PerfectClears, Score, Sprint, Survival};
    let game = GAME.with_borrow(Game::clone);
    let goal = goal.map(|goal| [Attack, Score, Dig, Grade, Sprint, Survival, PerfectClears][goal]);
    let search = Search::for_game(&game, goal.unwrap_or(Goal::of(&game)), None);
    SEARCHES.with_borrow_mut(|searches| searches.insert(place, search));
}

/// Thinks for milliseconds or nodes. Puts the nodes so far, whether it has finished, and the plans.
#[wasm_bindgen]
pub fn think(place: usize, amount: f64, is_time: bool) {
    SEARCHES.with_borrow_mut(|searches| {
        let search = searches.get_mut(&place).expect("it has been opened");
        search.think(match is_time {
            true => Budget::time(Duration::from_nanos((amount * 1e6) as u64)),
            false => Budget::nodes(amount as u64),
        });
        float(search.nodes() as f64);
        int(search.is_finished().into());
        list(search.plans(), |plan| {
            list(plan.moves().iter().copied(), placement);
            float(plan.value().into());
        });
    });
}
