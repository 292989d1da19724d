//! Tests of the rules that recorded games rarely reach.

use common::direction::Direction::{self, East, North, South, West};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fruit::Fruit;
use super::mushroom::Mushroom;
use super::*;

const NEVER: Tick = 1 << 30;
const MUSHROOM: Content = Content::Mushroom(Mushroom {
    appeared: 0,
    vanishes: NEVER,
});
const PEAR: Content = Content::Fruit(Fruit {
    kind: FruitKind::Pear,
    blinks_from: NEVER,
});

fn at(x: usize, y: usize) -> Position {
    Position { x, y }
}

/// A game in which the snake, the pill and the headbanger all step on every tick.
fn game() -> Game {
    let mut game = Game::new(1, Level::new(5).unwrap());
    game.headbanger.visitor.period = 1;
    game.pill.visitor.period = 1;
    game
}

/// Queues each turn and runs one tick after it. Returns the final status.
fn steer(game: &mut Game, turns: &[Direction]) -> Status {
    let tick = |&turn| {
        game.queue_turn(turn);
        game.tick()
    };
    turns.iter().map(tick).last().unwrap()
}

fn put_headbanger(game: &mut Game, cell: Position) {
    game.headbanger.visitor.move_to(Some(cell), &mut game.field);
}

fn count(game: &Game, counts: impl Fn(Sight) -> bool) -> usize {
    Position::all()
        .filter(|&cell| counts(game.sight(cell)))
        .count()
}

#[test]
fn a_new_life_clears_its_cells_and_all_but_mushrooms_and_skulls() {
    let mut game = game();
    steer(&mut game, &[North; 4]);
    for (cell, content) in [
        (at(30, 23), MUSHROOM),
        (at(31, 23), Content::Skull),
        (at(5, 5), MUSHROOM),
        (at(6, 5), PEAR),
        (at(7, 5), Content::Skull),
        (at(32, 18), Content::Skull),
    ] {
        game.field.set(cell, content);
    }
    game.pill.visitor.move_to(Some(at(9, 9)), &mut game.field);
    put_headbanger(&mut game, at(50, 40));
    assert_eq!(game.tick(), Status::Dead);
    assert!(game.next_life());

    let things = Position::all().filter(|&cell| !cell.is_fence() && !game.field.is_free(cell));
    assert_eq!(
        things.collect::<Vec<_>>(),
        [at(5, 5), at(7, 5), at(30, 23), at(31, 23), at(32, 23)]
    );
    assert_eq!(game.field.count_perishables(|_| true), 1);
    assert_eq!((game.sight(at(30, 23)), game.lives), (Sight::Tail(East), 2));
}

#[test]
fn two_deaths_in_one_tick_give_one_bonus() {
    let mut game = game();
    game.field.set(at(33, 23), Content::Skull);
    put_headbanger(&mut game, at(34, 23));
    assert_eq!(steer(&mut game, &[East]), Status::Dead);
    assert_eq!(game.headbanger.visitor.position, Some(at(33, 23)));
    assert_eq!(
        (game.score, game.sight(at(33, 23))),
        (3 * 10 * 5, Sight::Splat)
    );
    assert_eq!(game.cause_of_death(), Some("ran into a skull"));
}

#[test]
fn each_death_has_its_cause_until_the_next_life() {
    type Hazard = fn(&mut Game);
    let cases: [(Hazard, &[Direction], &str); 6] = [
        (|_| {}, &[North; 23], "hit the fence"),
        (
            |game| game.snake.pending_growth = 9,
            &[North, West, South],
            "bit itself",
        ),
        (
            |game| game.field.set(at(33, 23), MUSHROOM),
            &[East],
            "ate a mushroom",
        ),
        (
            |game| game.field.set(at(33, 23), Content::Skull),
            &[East],
            "ran into a skull",
        ),
        (
            |game| put_headbanger(game, at(33, 23)),
            &[East],
            "hit the headbanger",
        ),
        (
            |game| put_headbanger(game, at(34, 23)),
            &[East],
            "hit by the headbanger",
        ),
    ];
    for (add_hazard, turns, cause) in cases {
        let mut game = game();
        add_hazard(&mut game);
        assert_eq!(game.cause_of_death(), None);
        steer(&mut game, turns);
        assert_eq!(game.cause_of_death(), Some(cause));
        game.next_life();
        assert_eq!(game.cause_of_death(), None);
    }
}

#[test]
fn the_headbanger_still_acts_after_a_death_and_the_body_no_longer_blocks_him() {
    let mut game = game();
    game.field.set(at(33, 23), MUSHROOM);
    put_headbanger(&mut game, at(31, 22));
    steer(&mut game, &[East]);
    assert_eq!(
        (game.headbanger.visitor.position, game.score),
        (Some(at(32, 23)), 150 + 2)
    );
}

#[test]
fn the_headbanger_does_not_follow_the_head_into_the_fence() {
    let mut game = game();
    steer(&mut game, &[North; 22]);
    put_headbanger(&mut game, at(33, 1));
    assert_eq!(game.tick(), Status::Dead);
    assert_eq!(
        (game.headbanger.visitor.position, game.score),
        (Some(at(32, 1)), 150 + 2)
    );
    game.next_life();
    assert_eq!(game.sight(at(32, 0)), Sight::Fence);
}

#[test]
fn ticks_after_a_death_on_the_fence_change_nothing() {
    let mut game = game();
    assert_eq!(steer(&mut game, &[North; 23]), Status::Dead);
    let before = (game.head(), game.score, game.now);
    assert_eq!(steer(&mut game, &[North; 5]), Status::Dead);
    assert_eq!((game.head(), game.score, game.now), before);
    assert_eq!(game.sight(at(99, 99)), Sight::Nothing);
}

#[test]
fn a_boxed_in_pill_stays_and_keeps_its_heading() {
    let mut game = game();
    game.pill.visitor.move_to(Some(at(1, 1)), &mut game.field);
    game.pill.heading = (-1, 1);
    game.field.set(at(2, 2), Content::Skull);
    game.tick();
    assert_eq!(
        (game.pill.visitor.position, game.pill.heading),
        (Some(at(1, 1)), (-1, 1))
    );
    game.field.set(at(2, 2), Content::Free);
    game.tick();
    assert_eq!(
        (game.pill.visitor.position, game.pill.heading),
        (Some(at(2, 2)), (1, 1))
    );
}

#[test]
fn a_pill_eaten_while_digesting_leaves_the_rest_to_digest() {
    let mut game = game();
    game.field.set(at(33, 23), PEAR);
    steer(&mut game, &[East; 6]);
    game.pill.visitor.move_to(Some(at(39, 23)), &mut game.field);
    let countdown = game.pill.visitor.countdown;
    game.tick();
    assert_eq!((game.length(), game.snake.pending_growth), (4, 3));
    assert_eq!(game.score, 5 * (15 + 100 + 10 * 5));
    assert_eq!(game.pill.visitor.countdown, countdown - 1);
}

#[test]
fn a_pill_never_cuts_below_three() {
    let mut game = game();
    game.pill.visitor.move_to(Some(at(33, 23)), &mut game.field);
    steer(&mut game, &[East]);
    assert_eq!((game.length(), game.score), (3, 500));
}

#[test]
fn fruit_stops_at_ten_and_mushrooms_at_thirty() {
    let mut game = game();
    for _ in 0..2000 {
        spawn::maybe_add_fruit(&mut game.field, &mut game.random, game.level, 0);
        spawn::maybe_add_mushroom(&mut game.field, &mut game.random, game.snake.head, 0);
    }
    assert_eq!(count(&game, |sight| matches!(sight, Sight::Fruit(..))), 10);
    assert_eq!(
        count(&game, |sight| matches!(sight, Sight::Mushroom(_))),
        30
    );
}

#[test]
fn on_a_full_board_nothing_appears_and_the_game_goes_on() {
    let mut game = game();
    for cell in Position::all() {
        if game.field.is_free(cell) {
            game.field.set(cell, Content::Skull);
        }
    }
    for _ in 0..1000 {
        assert_eq!(game.tick(), Status::Alive);
    }
    assert_eq!(
        count(&game, |sight| matches!(sight, Sight::Skull { .. })),
        59 * 45 - 3
    );
}

#[test]
fn the_only_free_cell_is_found_unless_it_is_too_near() {
    let mut game = game();
    for cell in Position::all().filter(|&cell| cell != at(33, 23)) {
        game.field.set(cell, Content::Skull);
    }
    assert_eq!(
        game.field.random_free_cell(&mut game.random),
        Some(at(33, 23))
    );
    assert_eq!(
        game.field.far_free_cell(&mut game.random, game.snake.head),
        None
    );
}

#[test]
fn fruit_blinks_and_rots_on_time() {
    let fruit = Fruit {
        kind: FruitKind::Pear,
        blinks_from: 100,
    };
    let [hidden, shown] = [false, true].map(|shown| Ripeness::Blinking { shown });
    let seen = [99, 100, 104, 105, 114, 115].map(|now| fruit.ripeness(now));
    assert_eq!(
        seen,
        [Ripeness::Fresh, hidden, hidden, shown, shown, hidden]
    );
    assert_eq!(fruit.rots_at(), 195);
}

#[test]
fn a_mushroom_takes_ten_ticks_to_rise_and_to_sink() {
    let mushroom = Mushroom {
        appeared: 20,
        vanishes: 200,
    };
    let seen = [20, 29, 30, 189, 190, 199].map(|now| mushroom.growth(now));
    assert_eq!(
        seen,
        [
            Growth::Tip,
            Growth::Half,
            Growth::Full,
            Growth::Full,
            Growth::Half,
            Growth::Tip
        ]
    );
}

#[test]
fn the_queue_holds_ten_and_drops_a_turn_equal_to_its_oldest() {
    let mut turns = TurnQueue::default();
    for turn in [North, West, North].into_iter().chain([South; 20]) {
        turns.push(turn);
    }
    let taken: Vec<_> = std::iter::from_fn(|| turns.take()).collect();
    assert_eq!(taken, [&[North, West][..], &[South; 8]].concat());
}

#[test]
fn a_bend_joins_the_sides_where_its_neighbours_are() {
    let mut game = game();
    steer(&mut game, &[North]);
    let seen = [at(31, 23), at(32, 23), at(32, 22)].map(|cell| game.sight(cell));
    assert_eq!(
        seen,
        [
            Sight::Tail(East),
            Sight::Body(West, North),
            Sight::Head(North)
        ]
    );
}

#[test]
fn the_occupied_cells_are_all_but_the_free_ones_and_the_fence() {
    let mut seen = Vec::new();
    for seed in 1..=3 {
        let mut game = Game::new(seed, Level::new(5).unwrap());
        while game.tick() == Status::Alive || game.next_life() {
            if !game.now.is_multiple_of(50) {
                continue;
            }
            let is_taken = |cell| !matches!(game.field.get(cell), Content::Free | Content::Fence);
            let shown = Vec::from_iter(Position::all().filter(|&cell| is_taken(cell)));
            let mut occupied = Vec::from_iter(game.occupied_cells());
            occupied.sort_by_key(|cell| cell.index());
            assert_eq!(occupied, shown);
            seen.extend(shown.iter().map(|&cell| game.sight(cell)));
        }
    }
    for sight in [
        Sight::Skull { glowing: true },
        Sight::Pill,
        Sight::Headbanger(Swing::Midway),
    ] {
        assert!(seen.contains(&sight), "{sight:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_field_shows_the_whole_snake_and_no_more(
        seed: u32,
        turns in prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 300),
    ) {
        let mut game = Game::new(seed, Level::new(5).unwrap());
        game.snake.pending_growth = 20;
        for turn in turns {
            if steer(&mut game, &[turn]) == Status::Dead && !game.next_life() {
                break;
            }
            let shown = count(&game, |sight| matches!(sight, Sight::Head(_) | Sight::Body(..) | Sight::Tail(_)));
            prop_assert_eq!(shown, game.length());
        }
    }
}
