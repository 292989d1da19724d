//! Checking and listing kept games.

use std::fs;

use common::direction::Direction;
use common::random::{Generator, Lrand48};
use snake4::game::{Game, Level, Status};

use crate::{Whose, median, medians, ours_alone, program, time};

const TICKS_IN_AN_HOUR: usize = 120_000;
/// The snake goes straight for this many ticks.
const STRETCH: usize = 10;

pub fn measure() {
    let stretches = survive(TICKS_IN_AN_HOUR / STRETCH);
    let recording = |ticks: usize| {
        let moves = stretches[..ticks / STRETCH]
            .iter()
            .map(|turn| format!("moves {} {STRETCH}.\n", turn.letter()));
        format!(
            "recording snake4 1\nseed 1\nlevel 1\n{}",
            moves.collect::<String>()
        )
    };
    let snake = |laps: usize| {
        format!(
            "recording snake 1\nseed 1\nscreen 80x24\ngrow 0\n{}",
            "moves 70e s\n".repeat(laps)
        )
    };
    let check = |(game, text): (&str, &String)| {
        fs::write("/var/recording", text).unwrap();
        time(program(Whose::Ours, &format!("{game}-replay")).args(["check", "/var/recording"]))
    };
    let [short, long] = [TICKS_IN_AN_HOUR / 10, TICKS_IN_AN_HOUR].map(recording);
    let [six_minutes, hour] = medians(31, [("snake4", &short), ("snake4", &long)], check);
    ours_alone("checking an hour of snake4 (ms)", hour);
    ours_alone(
        "checking an hour of snake4, over six minutes",
        hour / six_minutes,
    );
    let [short, long] = [1000, 10_000].map(snake);
    let [few, many] = medians(7, [("snake", &short), ("snake", &long)], check);
    ours_alone("checking 710,000 moves of snake, over 71,000", many / few);

    fs::create_dir_all("/var/history/snake4").unwrap();
    for number in 0..1000 {
        let facts = format!(
            "played 2026-01-01T00:{:02}:{:02}Z\norigin fair\nscore {number}\n",
            number / 60,
            number % 60
        );
        fs::write(
            format!("/var/history/snake4/{number}"),
            recording(TICKS_IN_AN_HOUR / 30) + &facts,
        )
        .unwrap();
    }
    let list = || {
        time(
            program(Whose::Ours, "snake4-replay")
                .env("GAMES_HISTORY", "/var/history")
                .arg("--all"),
        )
    };
    ours_alone("listing 1000 games of snake4 (ms)", median(31, list));
}

/// Turns at random at level 1, and backs up further each time that it dies at the same point.
fn survive(stretches: usize) -> Vec<Direction> {
    const BETWEEN_COPIES: usize = 8;
    let (mut random, mut turns) = (Lrand48::new(1), Vec::new());
    let mut copies = vec![Game::new(1, Level::new(1).unwrap())];
    let (mut furthest, mut failures) = (0, 0);
    while turns.len() < stretches {
        let mut game = copies.last().unwrap().clone();
        let tried: Vec<_> = (0..BETWEEN_COPIES)
            .map(|_| Direction::ALL[random.below(4)])
            .collect();
        let lives = tried.iter().all(|&turn| {
            game.queue_turn(turn);
            (0..STRETCH).all(|_| game.tick() == Status::Alive)
        });
        if lives {
            turns.extend(tried);
            copies.push(game);
        } else {
            failures += 1;
            if failures % 200 == 0 {
                copies.truncate(
                    copies
                        .len()
                        .saturating_sub(1 + random.below(failures / 200))
                        .max(1),
                );
                turns.truncate((copies.len() - 1) * BETWEEN_COPIES);
            }
        }
        if turns.len() > furthest {
            (furthest, failures) = (turns.len(), 0);
        }
    }
    turns
}
