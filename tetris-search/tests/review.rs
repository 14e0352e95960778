//! Reviews of replays.

use tetris_core::bot::Bot;
use tetris_core::replay::{RecordedGame, Replay};
use tetris_core::rules::Preset;
use tetris_core::{
    Action, EventKind, Game, Input, Mode, Pace, Piece, Placement, Rules, Setup, Stack,
};
use tetris_search::bot::{Budget, Goal, Search};
use tetris_search::review::{Reviewer, Turns, Verdict};

fn record(game: Game, pieces: u64, choose: impl Fn(&Game) -> Placement) -> Replay {
    let mut recorded = RecordedGame::new(game);
    for _ in 0..pieces {
        recorded.advance(recorded.game().ticks_until_entry().unwrap_or(0), |_| {});
        for input in recorded.game().inputs_for(choose(recorded.game())).unwrap() {
            recorded.apply(input, |_| {}).unwrap();
        }
    }
    recorded.replay().unwrap()
}

fn verdicts(replay: &Replay) -> Vec<Verdict> {
    let reviewer = Reviewer::new(replay, Goal::of(replay.start()));
    Turns::of(replay).map(|turn| reviewer.judge(&turn)).collect()
}

#[test]
fn it_finds_a_planted_blunder_and_no_fault_with_the_bots_own_moves() {
    let (guideline, well) =
        (Rules::guideline(), "TTTTTTTTT.\n".repeat(4).parse::<Stack>().unwrap());
    for (rules, mode) in [
        (&guideline, Mode::Endless),
        (&guideline, Mode::sprint(40)),
        (&guideline, Mode::dig(20)),
        (&Rules::nes(), Mode::Endless),
    ] {
        let replay = record(
            Setup::new(rules.clone(), 1).stack(well.clone()).mode(mode).start().unwrap(),
            8,
            |game| {
                let position = game.position();
                let holes = |&placement: &Placement| {
                    let mut after = position;
                    after.play(rules, placement);
                    after.board().holes()
                };
                let mut search = Search::for_game(game, Goal::of(game), None);
                search.think(Budget::nodes(20_000));
                let blunder = position.placements(rules).iter().max_by_key(holes).unwrap();
                if game.pieces() == 0 { blunder } else { search.plan().unwrap().first() }
            },
        );
        let verdicts = verdicts(&replay);
        assert!(verdicts[0].is_mistake(), "{mode:?} {:?}", verdicts[0]);
        let losses = verdicts.iter().filter(|verdict| verdict.loss() > 0.0);
        assert_eq!((verdicts.len(), losses.count()), (8, 1), "{mode:?}");
    }
}

#[test]
fn every_lock_has_its_turn_whatever_keys_were_mashed() {
    for preset in Preset::ALL {
        let (mut recorded, mut locks) =
            (RecordedGame::new(Game::new(preset.rules(), 1)), Vec::new());
        let mut note = |kind| {
            locks.extend(if let EventKind::Locked { lock, .. } = kind { Some(lock) } else { None })
        };
        for step in 0..1500 {
            let luck = recorded.game().checksum() as usize / 7 + step;
            let action = Action::ALL[luck % Action::ALL.len()];
            let input =
                [Input::act, Input::press, Input::release, Input::release][luck >> 8 & 3](action);
            _ = recorded.apply(input, |event| note(event.kind()));
            recorded.advance((luck >> 16 & 31) as u64, |event| note(event.kind()));
        }
        let turns = Vec::from_iter(Turns::of(&recorded.replay().unwrap()));
        assert!(turns.len() == locks.len() && locks.len() > 3, "{preset:?} {}", locks.len());
        for (count, (turn, lock)) in (0..).zip(turns.iter().zip(locks)) {
            let (rules, mut position) = (turn.game().rules(), turn.game().position());
            assert_eq!(turn.game().pieces(), count);
            let piece = if turn.played().uses_hold() {
                turn.game().active_after_hold()
            } else {
                position.active()
            };
            assert_eq!(piece.map(|piece| piece.piece()), Some(lock.piece()), "{preset:?} {count}");
            let again = position.play(rules, turn.played());
            assert_eq!(
                (again.cells(), again.rows(), again.spin()),
                (lock.cells(), lock.rows(), lock.spin())
            );
        }
    }
}

#[test]
fn it_advises_only_what_the_players_pace_reaches() {
    // An I would clear four rows at the left wall, but the stack is too high for anyone to get it there.
    let stack = ".GGGGGGGGG\n".repeat(12).parse().unwrap();
    let setup =
        Setup::new(Rules::nes(), 1).level(19).stack(stack).first_pieces(&[Piece::O, Piece::I]);
    let mut recorded = RecordedGame::new(setup.start().unwrap());
    while recorded.game().pieces() < 2 {
        recorded.advance(1, |_| {});
    }
    let replay = recorded.replay().unwrap();
    let (reviewer, turn) =
        (Reviewer::new(&replay, Goal::Score), Turns::of(&replay).nth(1).unwrap());
    assert_eq!(reviewer.pace(), Pace::new(10));
    let best = reviewer.judge(&turn).best();
    assert!(
        Pace::new(10).unwrap().inputs(turn.game(), best).is_ok() && best.cells().bottom() >= 12
    );
}

#[test]
fn it_finds_the_pace_of_a_player_whose_moves_seldom_need_it() {
    for hz in [10, 12, 14, 20] {
        let (game, pace) = (Setup::new(Rules::nes(), 2).level(18).start().unwrap(), Pace::new(hz));
        let (mut recorded, paced) = (RecordedGame::new(game), pace.unwrap());
        for _ in 0..40 {
            recorded.advance(recorded.game().ticks_until_entry().unwrap_or(0), |_| {});
            let placement = Bot::survivor().choose_at(paced, recorded.game()).unwrap();
            for (tick, input) in paced.inputs(recorded.game(), placement).unwrap() {
                recorded.advance(tick - recorded.game().tick(), |_| {});
                recorded.apply(input, |_| {}).unwrap();
            }
        }
        assert_eq!(Reviewer::new(&recorded.replay().unwrap(), Goal::Score).pace(), pace);
    }
}
