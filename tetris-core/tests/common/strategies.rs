//! Random games, under the presets and under random valid rules, and things to do to them.

use std::fmt;
use std::rc::Rc;

use proptest::collection::vec;
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use tetris_core::rules::{
    BlockOut, Buttons, GravityTimer, HardDrop, LevelUp, Locking, Preset, Randomizer, RuleChange,
    RulesBuilder, SoftDrop,
};
use tetris_core::{
    Action, Event, Game, Handling, Input, Mode, Piece, Rules, Setup, Stack, Tile, Turn,
};

pub fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

type Offset = (i8, i8);

/// States, an entry's offset from the middle of the top, and kicks.
fn shapes() -> impl Strategy<Value = (Vec<[Offset; 4]>, Offset, Vec<Vec<Offset>>)> {
    let cells: Vec<Offset> = (-1..=2).flat_map(|x| (-2..=1).map(move |y| (x, y))).collect();
    let state = (subsequence(cells, 4), prop_oneof![4 => Just(0), 1 => -2..=2i8]).prop_map(
        |(cells, lift)| std::array::from_fn(|index| (cells[index].0, cells[index].1 + lift)),
    );
    let states = (select(&[1, 2, 4][..]), vec(state, 4))
        .prop_map(|(count, states)| states[..count].to_vec());
    (states, (-1..=0i8, -4..=-3i8), vec(vec((-4..=4i8, -4..=4i8), 0..=7), 12))
}

fn geometry() -> impl Strategy<Value = RulesBuilder> {
    let size = (4..=16u8, 6..=28u8, 0..=20u8);
    let turns = subsequence(vec![Turn::Cw, Turn::Ccw, Turn::Half], 0..=3);
    (
        select(Preset::ALL),
        size,
        turns,
        vec(proptest::option::weighted(0.4, (shapes(), any::<bool>())), 7),
    )
        .prop_map(|(base, (width, visible, hidden), turns, pieces)| {
            let mut rules = base
                .rules()
                .to_builder()
                .last_level(0)
                .width(width)
                .visible_height(visible)
                .height(visible + hidden)
                .turns(&turns);
            for (piece, custom) in Piece::ALL.into_iter().zip(pieces) {
                let Some(((states, (x, y), kicks), kicks_only)) = custom else { continue };
                if !kicks_only && piece != Piece::T {
                    rules = rules
                        .states(piece, &states)
                        .entries(piece, &[(width as i8 / 2 + x, visible as i8 + y)]);
                }
                for (index, kicks) in kicks.iter().enumerate() {
                    rules = rules.kicks(
                        piece,
                        [Turn::Cw, Turn::Ccw, Turn::Half][index % 3],
                        index as u8 / 3,
                        kicks,
                    );
                }
            }
            rules
        })
}

fn custom_rules() -> BoxedStrategy<Rules> {
    let period = prop_oneof![0..3000u32, 0..1_000_000u32];
    let falling = (
        vec(period, 1..4),
        select(&[GravityTimer::Game, GravityTimer::Piece][..]),
        select(&[Locking::Gravity, Locking::Delay][..]),
        (1..600u16, 0..20u8),
        select(&[SoftDrop::Step, SoftDrop::Freeze, SoftDrop::Move][..]),
        select(&[HardDrop::Off, HardDrop::Lock, HardDrop::Freeze, HardDrop::Sonic][..]),
        (vec(prop_oneof![Just(0), 0..300u16], 1..4), 0..50u16, 1..5u8),
    );
    let buttons =
        (select(&[Buttons::Immediate, Buttons::Sampled][..]), 1..10u8, 0..20u8, 0..100u16);
    let dealing = (
        select(
            &[Randomizer::Uniform, Randomizer::Bag, Randomizer::Reroll, Randomizer::History][..],
        ),
        0..=8u8,
    );
    (geometry(), falling, buttons, dealing, any::<[bool; 7]>())
        .prop_filter_map("invalid", |(rules, falling, buttons, dealing, flags)| {
            let (gravity, timer, locking, (delay, resets), soft, hard, (entry, clear, alignment)) =
                falling;
            let rules = rules
                .gravity(&gravity)
                .gravity_timer(timer)
                .locking(locking)
                .lock_delay(delay)
                .lock_resets(resets);
            let rules = rules
                .soft_drop(soft)
                .hard_drop(hard)
                .entry_delay(&entry)
                .clear_delay(clear)
                .clear_alignment(alignment);
            let rules = rules
                .buttons(buttons.0)
                .repeat_interval(buttons.1)
                .repeat_delay(buttons.1 + buttons.2)
                .start_wait(buttons.3);
            let rules = rules
                .randomizer(dealing.0)
                .previews(dealing.1)
                .level_up(LevelUp::Lines)
                .lines_per_level(1);
            let rules = rules
                .hold(flags[0])
                .entry_drop(flags[1])
                .t_spins(flags[2])
                .lock_out(flags[3])
                .top_row_out(flags[4]);
            rules
                .hidden_cells_vanish(flags[5])
                .block_out(if flags[6] { BlockOut::Entry } else { BlockOut::Lock })
                .build()
                .ok()
        })
        .boxed()
}

/// Some rules, with some topics of the options that came after the first release chosen at random.
fn later_rules(rules: BoxedStrategy<Rules>) -> impl Strategy<Value = Rules> {
    let topics =
        (maybe(dealing()), maybe(arcade_timing()), maybe(arcade_levels()), maybe(league_attack()));
    let rare = || proptest::bool::weighted(0.15);
    (rules, topics, any::<[bool; 4]>(), rare(), rare()).prop_map(
        |(rules, topics, flags, no_gravity, keeps_rows)| {
            let rules = rules
                .to_builder()
                .no_gravity(no_gravity)
                .keep_full_rows(keeps_rows)
                .centre_column_rule(flags[0]);
            let rules = rules.all_spins(flags[1]).strict_last_kick(flags[2]).clutch(flags[3]);
            let changes = [topics.0, topics.1, topics.2, topics.3].into_iter().flatten();
            changes.fold(rules, |rules, change| change.0(rules)).build().unwrap()
        },
    )
}

/// Sets some options.
#[derive(Clone)]
struct Change(Rc<dyn Fn(RulesBuilder) -> RulesBuilder>);

impl fmt::Debug for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a change")
    }
}

fn change<T: fmt::Debug + 'static>(
    values: impl Strategy<Value = T>,
    set: fn(RulesBuilder, &T) -> RulesBuilder,
) -> impl Strategy<Value = Change> {
    values.prop_map(move |values| Change(Rc::new(move |rules| set(rules, &values))))
}

fn dealing() -> impl Strategy<Value = Change> {
    let pieces = |most| vec(select(&Piece::ALL[..]), 1..=most);
    let values = (select(&[1, 1, 2, 255][..]), pieces(8), 1..7u8, pieces(7), any::<[bool; 2]>());
    change(values, |rules, (copies, history, draws, first, initial)| {
        let rules =
            rules.bag_copies(*copies).history(history).history_draws(*draws).history_first(first);
        rules.initial_turn(initial[0]).initial_hold(initial[1])
    })
}

fn arcade_timing() -> impl Strategy<Value = Change> {
    let speed = || prop_oneof![1..600u16, Just(u16::MAX)];
    let growth = select(&[[0, 0], [0, 900], [1, u16::MAX]][..]);
    let values = (any::<[bool; 4]>(), speed(), speed(), 0..3u16, [0..30u16, 0..5u16], growth);
    change(values, |mut rules, (flags, slow, fast, first_delay, window, growth)| {
        rules = if flags[0] { rules.buttons(Buttons::Charged) } else { rules };
        rules = if flags[1] { rules.locking(Locking::Step) } else { rules };
        rules = if flags[2] { rules.speeds(&[[0, *slow], [3, *fast]]) } else { rules };
        rules
            .entry_gravity(flags[3])
            .first_entry_delay(*first_delay)
            .charge_window(*window)
            .gravity_growth(*growth)
    })
}

fn arcade_levels() -> impl Strategy<Value = Change> {
    change((any::<[bool; 2]>(), select(&[0, 31, 999][..])), |rules, (flags, last_level)| {
        let rules = if flags[0] { rules.level_up(LevelUp::Pieces) } else { rules };
        rules
            .level_points(flags[1])
            .last_level(*last_level)
            .grades(&[5, 50])
            .gates(&[[2, 0, 900], [30, 1, 9000]])
    })
}

fn league_attack() -> impl Strategy<Value = Change> {
    change(
        (any::<[bool; 3]>(), [0..3u8, 0..3, 0..3, 0..4, 0..3, 0..4], 0..400u16, 0..900u16),
        |rules, (flags, small, travel, growth)| {
            let rules = rules
                .attack([0, 1, 2, 3, 4])
                .multiplied_combos(flags[0])
                .perfect_is_difficult(flags[1]);
            let rules = rules
                .perfect_extra_attack(small[0])
                .garbage_clear_attack(small[1])
                .surge_chain(small[2])
                .surge_loss(small[5])
                .growing_back_to_back(flags[2]);
            rules
                .opener_locks(small[3])
                .garbage_cap(small[4])
                .garbage_travel(*travel)
                .attack_growth([0, *growth])
        },
    )
}

/// Most are valid.
pub fn rule_change() -> BoxedStrategy<RuleChange> {
    (0..30u8, any::<bool>(), 0..4usize, 0..40u8, prop_oneof![0..3000u32, 0..1_000_000u32])
        .prop_map(|(rule, flag, choice, small, large)| match rule {
            0..=2 => RuleChange::keep_full_rows(flag),
            3..=4 => RuleChange::no_gravity(flag),
            5..=6 => RuleChange::gravity(&[large, 700, 0][..choice]),
            7 => RuleChange::speeds(&[[0, large as u16], [3, 5000]][..choice.min(2)]),
            8 => RuleChange::gravity_growth([0, large as u16]),
            9 => RuleChange::gravity_timer(if flag {
                GravityTimer::Game
            } else {
                GravityTimer::Piece
            }),
            10 => {
                RuleChange::locking([Locking::Gravity, Locking::Delay, Locking::Step][choice % 3])
            }
            11 => RuleChange::lock_delay(u16::from(small) * if flag { 1 } else { 20 }),
            12 => RuleChange::lock_resets(small % 4),
            13 => RuleChange::soft_drop(
                [SoftDrop::Step, SoftDrop::Freeze, SoftDrop::Move][choice % 3],
            ),
            14 => RuleChange::hard_drop(
                [HardDrop::Off, HardDrop::Lock, HardDrop::Freeze, HardDrop::Sonic][choice],
            ),
            15 => RuleChange::entry_delay(&[small.into()]),
            16 => RuleChange::clear_delay(small.into()),
            17 => RuleChange::repeat_delay(small),
            18 => RuleChange::repeat_interval(small / 4),
            19 => RuleChange::hold(flag),
            20 => RuleChange::previews(small % 10),
            21 => RuleChange::turns(&[Turn::Half, Turn::Cw, Turn::Ccw][..choice]),
            22 => RuleChange::randomizer(
                [Randomizer::Uniform, Randomizer::Bag, Randomizer::Reroll, Randomizer::History]
                    [choice],
            ),
            23 => RuleChange::level_up(
                [LevelUp::Never, LevelUp::Lines, LevelUp::HeadStart, LevelUp::Pieces][choice],
            ),
            24 => RuleChange::points([large; 5]),
            25 => RuleChange::t_spins(flag),
            26 => RuleChange::hidden_cells_vanish(flag),
            27 => RuleChange::garbage_travel(small.into()),
            28 => RuleChange::initial_hold(flag),
            _ => RuleChange::entry_drop(flag),
        })
        .boxed()
}

/// Some rules with stages, at levels that a short game may reach. Those that are not valid are left out.
fn staged_rules(rules: BoxedStrategy<Rules>) -> impl Strategy<Value = Rules> {
    (rules, vec((prop_oneof![0..4u16, 0..32u16], rule_change()), 1..8)).prop_map(
        |(rules, changes)| {
            let add = |rules: Rules, (level, change)| {
                rules.to_builder().stage(level, &[change]).build().unwrap_or(rules)
            };
            changes.into_iter().fold(rules, add)
        },
    )
}

// The public strategies are boxed, so that their deep types are not compiled again for every test.
pub fn rules() -> BoxedStrategy<Rules> {
    prop_oneof![
        select(Preset::ALL).prop_map(Preset::rules),
        Just(Rules::guideline()),
        custom_rules(),
        later_rules(custom_rules()),
        later_rules(select(Preset::ALL).prop_map(Preset::rules).boxed()),
        staged_rules(prop_oneof![Just(Rules::arcade()), later_rules(custom_rules())].boxed()),
    ]
    .boxed()
}

fn handling() -> impl Strategy<Value = Handling> {
    let millis = || prop_oneof![Just(0), 0..200u16];
    let later = (millis(), prop_oneof![Just(0), any::<u8>()], any::<bool>());
    (millis(), millis(), proptest::option::of(0..50u16), later).prop_map(
        |(delay, interval, factor, later)| {
            let handling = Handling::new().with_repeat_delay(delay).with_repeat_interval(interval);
            let handling = handling
                .with_cut_delay(later.0)
                .with_soft_drop_floor(later.1)
                .with_kept_charge(later.2);
            factor.map_or(handling.with_instant_soft_drop(), |factor| {
                handling.with_soft_drop_factor(factor)
            })
        },
    )
}

/// A new game on a ragged board. Some rows lack only their middle, so that stray drops clear them.
pub fn game() -> BoxedStrategy<Game> {
    let row =
        prop_oneof![any::<u16>(), any::<(u16, u16)>().prop_map(|(a, b)| a & b), Just(u16::MAX)];
    let rows = prop_oneof![3 => vec(row.clone(), 0..20), 1 => vec(row, 20..48)];
    let ends = vec![
        Mode::sprint(3),
        Mode::ultra(3),
        Mode::marathon(2),
        Mode::dig(3),
        Mode::DIG,
        Mode::Zen,
    ];
    let mode = prop_oneof![Just(Mode::Endless), select(ends)];
    (rules(), any::<u64>(), handling(), mode, rows, 0..30u32)
        .prop_map(|(rules, seed, handling, mode, rows, level)| {
            let mut stack = Stack::new(rules.width(), rules.height()).unwrap();
            for (y, row) in (0..rules.height()).zip(rows) {
                // Near the top the middle is left clear, so that pieces can enter beside a tall stack.
                let is_high = y >= rules.visible_height() - 4 && seed % 4 > 0;
                let row = if is_high {
                    row & !((0b11_1111u32 << (rules.width() / 2) >> 3) as u16)
                } else {
                    row
                };
                let gap =
                    |x| row == u16::MAX && (rules.width() / 2 - 1..=rules.width() / 2).contains(&x);
                (0..rules.width())
                    .filter(|&x| row >> x & 1 == 1 && !gap(x))
                    .for_each(|x| stack.set(x, y, Some(Tile::GARBAGE)));
            }
            let level = level.clamp(*rules.start_levels().start(), *rules.start_levels().end());
            let mut setup = Setup::new(rules.clone(), seed);
            if seed % 5 == 0 {
                setup = setup.queue(&Piece::ALL[..seed as usize % 7]).last_from_hold(seed % 2 == 0);
            } else if seed % 5 == 1 {
                setup = setup
                    .first_pieces(&[Piece::T])
                    .bag(&[Piece::I, Piece::I, Piece::S])
                    .combo(2)
                    .back_to_back(true);
            }
            if rules.at_level(level).hold() && seed % 3 == 0 {
                setup = setup.hold(Piece::T);
            }
            setup.level(level).mode(mode).handling(handling).stack(stack).start().unwrap()
        })
        .boxed()
}

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Apply(Input),
    Wait(u64),
}

impl Move {
    pub fn make(self, game: &mut Game, on_event: impl FnMut(Event)) {
        match self {
            Self::Apply(input) => _ = game.apply(input, on_event),
            Self::Wait(ticks) => game.advance(ticks, on_event),
        }
    }
}

pub fn action() -> impl Strategy<Value = Action> {
    select(Action::ALL)
}

/// Most are valid. Many fill the middle columns, where they complete rows and meet the piece.
pub fn edit() -> impl Strategy<Value = Input> {
    let tile = select(vec![
        None,
        Some(Tile::GARBAGE),
        Some(Piece::T.into()),
        Some(Tile::ITEMS[0]),
        Some(Tile::ITEMS[6]),
    ]);
    let x = prop_oneof![3 => 4..6, 1 => -1..17];
    let y = prop_oneof![3 => 0..4, 2 => -1..26, 1 => any::<i32>()];
    let piece = || select(&Piece::ALL[..]);
    prop_oneof![
        30 => rule_change().prop_map(Input::set_rule),
        8 => vec((x.clone(), y.clone(), tile.clone()), 0..5).prop_map(Input::set_tiles),
        6 => (0..6, 1..7).prop_map(|(y, rows)| {
            Input::set_tiles((y..y + rows).flat_map(|y| (0..10).map(move |x| (x, y, Some(Tile::GARBAGE)))))
        }),
        6 => prop_oneof![9 => 0..12u32, 1 => any::<u32>()].prop_map(Input::add_lines),
        4 => piece().prop_map(Input::set_piece),
        4 => maybe(piece()).prop_map(Input::set_hold),
        4 => vec(piece(), 0..35).prop_map(|pieces| Input::set_next(&pieces)),
        4 => (0..4u32).prop_map(Input::cancel_garbage),
        8 => Just(Input::Revive),
        60 => (x, y, tile).prop_map(|(x, y, tile)| Input::set_tile(x, y, tile)),
        12 => (0..4u32, prop_oneof![Just(1 << 4), 0..1100u32]).prop_map(|(rows, holes)| Input::rise(rows, holes)),
        1 => any::<(u32, u8)>().prop_map(|(rows, holes)| Input::rise(rows, holes.into())),
        4 => prop_oneof![0..100u64, any::<u64>()].prop_map(Input::add_points),
        6 => prop_oneof![4 => 0..30u32, 1 => 0..1100u32, 1 => any::<u32>()].prop_map(Input::set_level),
        6 => handling().prop_map(Input::set_handling),
        1 => (0..3u32).prop_map(Input::end),
    ]
}

pub fn moves() -> BoxedStrategy<Vec<Move>> {
    let input = prop_oneof![
        12 => action().prop_map(Input::act),
        8 => action().prop_map(Input::press),
        12 => action().prop_map(Input::release),
        2 => Just(Input::Step),
        1 => (0..3u32, 0..17u8).prop_map(|(rows, hole)| Input::garbage(rows, hole)),
        1 => (0..3u32, 0..17u8).prop_map(|(rows, hole)| Input::attack(rows, hole)),
        2 => prop_oneof![0..40u32, 0..300u32, any::<u32>()].prop_map(Input::charge),
        7 => edit(),
    ];
    vec(
        prop_oneof![6 => input.prop_map(Move::Apply), 2 => (0..20u64).prop_map(Move::Wait), 1 => (0..900u64).prop_map(Move::Wait)],
        0..150,
    ).boxed()
}

/// The game after some of the moves, with no button held.
pub fn wander(mut game: Game, moves: &[Move]) -> Game {
    game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
    let unheld =
        moves.iter().take(12).filter(|each| !matches!(each, Move::Apply(Input::Press { .. })));
    unheld.for_each(|each| each.make(&mut game, |_| {}));
    game
}
