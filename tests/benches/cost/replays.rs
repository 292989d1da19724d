//! Checking, ranking, listing and saving kept games.

use std::fs;
use std::process::Stdio;

use common::direction::Direction;
use common::random::{Generator, Lrand48};
use replay::Replay;
use snake4::game::{Game, Level, Status};

use crate::{Whose, median, medians, ours_alone, program, time};

const TICKS_IN_AN_HOUR: usize = 120_000;
/// At level 1.
const TICKS_IN_A_STEP: usize = 5;
/// About as many as the game writes on one line.
const STEPS_IN_A_LINE: usize = 13;

pub fn measure() {
    let turns = survive(TICKS_IN_AN_HOUR / TICKS_IN_A_STEP);
    let recording = |ticks| {
        let step = |turn: &Direction| format!(" {} {TICKS_IN_A_STEP}.", turn.letter());
        let moves = turns[..ticks / TICKS_IN_A_STEP]
            .chunks(STEPS_IN_A_LINE)
            .map(|line| format!("moves{}\n", line.iter().map(step).collect::<String>()));
        format!(
            "recording snake4 1\nseed 1\nlevel 1\n{}",
            moves.collect::<String>()
        )
    };
    let snake = |laps| {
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
    // The bug moves on every step, and each step goes to another row of the largest screen.
    let longest =
        "recording snake 1\nseed 1\nscreen 1000x1000\ngrow 0\nevade 1\nmoves 100000000s\n";
    ours_alone(
        "checking 100,000,000 moves of snake (ms)",
        median(3, || check(("snake", &longest.to_owned()))),
    );

    let ten_minutes = recording(TICKS_IN_AN_HOUR / 6);
    let solved = program(Whose::Ours, "greed-replay")
        .args(["solve", "--seed", "1", "--effort", "100000"])
        .output();
    let greed = String::from_utf8(solved.unwrap().stdout).unwrap();
    for (game, what, text) in [
        (
            "greed",
            "nearly the whole board",
            greed.replace("origin solved", ""),
        ),
        ("snake4", "ten minutes", ten_minutes),
        ("snake", "2,840 moves", snake(40)),
    ] {
        let text = text + "\nplayed 2026-01-01T00:00:00Z\n";
        let files = Vec::from_iter((0..1000).map(|number| format!("/var/entry-{number}.txt")));
        files
            .iter()
            .for_each(|file| fs::write(file, &text).unwrap());
        let mut rank = program(Whose::Ours, &format!("{game}-replay"));
        let table = rank.arg("rank").args(&files).output().unwrap().stdout;
        assert!(table.starts_with(b"Seed 1,"));
        let name = format!("ranking 1,000 games of {game}, each of {what} (ms)");
        ours_alone(&name, median(5, || time(&mut rank)));
    }

    // A continuation here does not name its first part, as those of release 1.0.0 do not, which costs the most.
    let write_history = |folder: &str, count: usize, ticks: usize, has_continuations: bool| {
        fs::create_dir_all(format!("{folder}/snake4")).unwrap();
        let parts = [ticks, ticks + TICKS_IN_A_STEP].map(|ticks| {
            let text = recording(ticks);
            let score = Replay::<Game>::read(text.as_bytes()).unwrap().end.score();
            format!("{text}score {score}\nending quit\n")
        });
        for number in 0..count {
            let is_resumed = has_continuations && number % 3 == 2;
            let (part, origin) = (
                &parts[usize::from(is_resumed)],
                if is_resumed { "resumed" } else { "fair" },
            );
            let (day, second) = (1 + number / 86_400, number % 86_400);
            let time = format!(
                "{:02}:{:02}:{:02}",
                second / 3600,
                second / 60 % 60,
                second % 60
            );
            let text = format!("{part}played 2026-01-{day:02}T{time}Z\norigin {origin}\n");
            fs::write(format!("{folder}/snake4/{number}"), text).unwrap();
        }
    };
    let in_history = |folder: &str, arguments: &[&str]| {
        let settings = [("GAMES_HISTORY", folder), ("SNAKE4_UI", "terminal")];
        time(
            program(Whose::Ours, "snake4-replay")
                .envs(settings)
                .args(arguments)
                .stdin(Stdio::null()),
        )
    };
    write_history("/var/history", 10_000, TICKS_IN_AN_HOUR / 30, false);
    ours_alone(
        "listing 10,000 games of snake4 (ms)",
        median(11, || in_history("/var/history", &["--all"])),
    );
    ours_alone(
        "stats over 10,000 games of snake4 (ms)",
        median(11, || in_history("/var/history", &["stats"])),
    );
    // Each of the three snakes runs into the fence.
    let mut finished = recording(TICKS_IN_AN_HOUR / 30) + "ending over\nmoves ";
    let mut game = Replay::<Game>::read(finished.as_bytes()).unwrap().end;
    while game.lives() > 0 {
        game.queue_turn(Direction::North);
        let ticks = (1..).find(|_| game.tick() != Status::Alive).unwrap();
        finished += &format!("n {ticks}. ");
        game.next_life();
    }
    finished += "\n# the game was finished";
    fs::create_dir_all("/var/finished/snake4").unwrap();
    fs::write("/var/finished/snake4/oldest", recording(TICKS_IN_A_STEP)).unwrap();
    for number in 0..10_000 {
        let (hour, minute, second) = (number / 3600, number / 60 % 60, number % 60);
        let text = format!("{finished}\nplayed 2026-01-01T{hour:02}:{minute:02}:{second:02}Z\n");
        fs::write(format!("/var/finished/snake4/{number}"), text).unwrap();
    }
    ours_alone(
        "resuming the game before 10,000 finished ones of snake4 (ms)",
        median(5, || in_history("/var/finished", &["resume"])),
    );
    for (folder, count) in [("/var/few", 10_000), ("/var/many", 100_000)] {
        write_history(folder, count, 100, true);
    }
    let [few, many] = medians(5, ["/var/few", "/var/many"], |folder| {
        in_history(folder, &["resume"])
    });
    ours_alone("resuming among 100,000 short games on one seed (ms)", many);
    ours_alone("resuming among 100,000 games, over 10,000", many / few);

    fs::write("/var/keys", "1k").unwrap();
    let end_a_game = |history| {
        time(
            program(Whose::Ours, "snake4")
                .envs([
                    ("GAMES_HISTORY", history),
                    ("SNAKE4_UI", "terminal"),
                    ("SNAKE4_SCOREFILE", "/var/scores"),
                ])
                .stdin(fs::File::open("/var/keys").unwrap()),
        )
    };
    let [with_few, with_many] = medians(101, ["/var/new-history", "/var/history"], end_a_game);
    ours_alone(
        "a game with 10,000 kept, over one with a new folder",
        with_many / with_few,
    );
}

/// Finds turns that keep a short snake alive at level 1, while the board fills with skulls. It mostly
/// goes round in a ring, and backs up further each time that it fails at the same point.
fn survive(steps: usize) -> Vec<Direction> {
    const BETWEEN_COPIES: usize = 16;
    const RING: usize = 6;
    let (mut random, mut turns) = (Lrand48::new(1), Vec::new());
    let mut copies = vec![Game::new(1, Level::default())];
    let (mut furthest, mut failures) = (0, 0);
    while turns.len() < steps {
        let start = copies.last().unwrap().clone();
        let end = (0..BETWEEN_COPIES).try_fold(start, |game, _| {
            let lap_ago = turns.len().checked_sub(RING);
            let habit = lap_ago
                .filter(|_| random.below(10) > 0)
                .map(|step| turns[step]);
            let others = Direction::ALL
                .into_iter()
                .cycle()
                .skip(random.below(4))
                .take(4);
            let mut choices = habit.into_iter().chain(others);
            let (turn, next) = choices.find_map(|turn| Some((turn, after_step(&game, turn)?)))?;
            turns.push(turn);
            Some(next)
        });
        match end.filter(|game| game.length() <= RING + failures / 500) {
            Some(game) => copies.push(game),
            None => {
                failures += 1;
                assert!(failures < 3000, "no snake outlives step {furthest}");
                let kept = copies.len().saturating_sub(random.below(2 + failures / 20));
                copies.truncate(kept.max(1));
                turns.truncate((copies.len() - 1) * BETWEEN_COPIES);
            }
        }
        if turns.len() > furthest {
            (furthest, failures) = (turns.len(), 0);
        }
    }
    turns
}

/// `None` if the snake dies or lies still.
fn after_step(game: &Game, turn: Direction) -> Option<Game> {
    let mut next = game.clone();
    next.queue_turn(turn);
    let lives = (0..TICKS_IN_A_STEP).all(|_| next.tick() == Status::Alive);
    (lives && next.head() != game.head()).then_some(next)
}
