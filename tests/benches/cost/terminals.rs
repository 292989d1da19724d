//! Measures the games in a terminal.

use std::fs::{self, File};
use std::io::Read;
use std::time::{Duration, Instant};

use common::random::{Generator, Lrand48};
use harness::process::{Process, Run};
use harness::system;
use harness::terminal::{DOWN, RIGHT, Terminal};

use crate::{
    Whose, compare, mean_tick, medians, medians_of, milliseconds, ours_alone, print_pair, program,
    time,
};

const MOST_MOVES: usize = 400;

pub fn measure() {
    compare("greed: first screen (ms)", 301, greeds_first_screen);
    compare("greed: bytes sent per move", 1, greeds_bytes_per_move);
    let lines = ["79x22", "400x200"].map(solved_lines);
    let standard = |pause| greeds_moves([&lines[0]; 2], "79x22", (80, 24), pause);
    print_pair(
        "greed: writes for a move",
        standard(Duration::ZERO).map(|cost| cost.writes),
    );
    compare_cpu("greed: CPU for a move (µs)", || standard(Duration::ZERO));
    compare_cpu("greed: CPU for a move after 2 ms of rest (µs)", || {
        standard(Duration::from_millis(2))
    });
    // Here each move pays for a write and a sync of the running copy.
    let few_moves = [lines[0][0][..20].to_owned()];
    let slowly = greeds_moves([&few_moves; 2], "79x22", (80, 24), Duration::from_secs(1));
    print_pair(
        "greed: CPU for a move after 1 s of rest (µs)",
        slowly.map(|cost| cost.microseconds),
    );
    // The original has only the standard board. It gets the same large terminal, because curses is
    // slower on a larger screen.
    compare_cpu("greed: CPU for a move, ours on 400x200 (µs)", || {
        greeds_moves(
            [&lines[0], &lines[1]],
            "400x200",
            (401, 203),
            Duration::ZERO,
        )
    });

    ours_alone("snake: writes for a step", snakes_writes());
    for (rows, steps_per_row) in [("full", 167), ("all different", 166)] {
        let [small, large] = medians(7, [900, 25_000], |size| snakes_moves(size, steps_per_row));
        ours_alone(
            &format!("snake: a move at size 25000, over one at 900; rows {rows}"),
            large / small,
        );
    }
    ours_alone(
        "snake4 at 80x24: writes for a step",
        snake4s_writes((80, 24), 1),
    );
    ours_alone(
        "snake4 at 122x48: writes for a step",
        snake4s_writes((122, 48), 2),
    );
    ours_alone("snake4 in a terminal: mean tick (ms)", snake4s_tick());

    let waiting = ["greed", "snake4", "snake"].map(|name| {
        let mut command = program(Whose::Ours, name);
        command.env("WAIT", "0");
        let mut terminal = Terminal::start(command);
        terminal.settle();
        let before = terminal.process.cpu_time();
        std::thread::sleep(Duration::from_secs(2));
        (terminal.process.cpu_time() - before).as_secs_f64() / 2.0 * 100.0
    });
    ours_alone(
        "the busiest game while waiting for a key: CPU (%)",
        waiting.into_iter().fold(0.0, f64::max),
    );
}

/// The time until the first screen is complete. No emulator reads it, as that would add its own time.
fn greeds_first_screen(whose: Whose) -> f64 {
    let (mut master, slave) = system::open_pty();
    system::set_size(&master, 24, 80);
    let mut command = program(whose, "greed");
    command.stdin(slave.try_clone().unwrap()).stdout(slave);
    let (start, mut output) = (Instant::now(), Vec::new());
    let _game = Process::start(&mut command);
    while !output[output.len().saturating_sub(60)..]
        .windows(9)
        .any(|part| part == b"for help.")
    {
        assert!(system::is_readable(&master, Duration::from_secs(5)));
        // This returns an error once all the output so far has been read.
        let _ = master.read_to_end(&mut output);
    }
    milliseconds(start.elapsed())
}

fn greeds_bytes_per_move(whose: Whose) -> f64 {
    let (mut bytes, mut moves) = (0, 0);
    for seed in 1..=10 {
        let mut command = program(whose, "greed");
        command
            .env("GREED_SEED", seed.to_string())
            .env("LD_PRELOAD", "/var/bin/libpreload.so");
        let (mut terminal, mut random) = (Terminal::start(command), Lrand48::new(seed));
        terminal.wait_for("for help.");
        for _ in 0..30 {
            terminal.output.clear();
            terminal.press([b"hjklyubn"[random.below(8)]]);
            if terminal.text().contains("for help.") {
                (bytes, moves) = (bytes + terminal.output.len(), moves + 1);
            }
        }
    }
    bytes as f64 / f64::from(moves)
}

/// For each of five seeds, up to `MOST_MOVES` legal moves.
fn solved_lines(board: &str) -> Vec<String> {
    let line = |seed: u32| {
        let arguments = [
            "solve",
            "--effort=100000",
            "--board",
            board,
            "--seed",
            &seed.to_string(),
        ];
        let recording = program(Whose::Ours, "greed-replay")
            .args(arguments)
            .succeed();
        let mut moves: String = recording
            .lines()
            .filter_map(|line| line.strip_prefix("moves "))
            .collect();
        moves.truncate((moves.len() - 1).min(MOST_MOVES));
        moves
    };
    (1..=5).map(line).collect()
}

/// The cost of some moves.
#[derive(Clone, Copy, Default)]
struct Cost {
    microseconds: f64,
    writes: f64,
}

impl Cost {
    fn so_far(process: &Process) -> Self {
        Self {
            microseconds: process.cpu_time().as_secs_f64() * 1e6,
            writes: process.writes() as f64,
        }
    }
}

fn compare_cpu(name: &str, mut measure: impl FnMut() -> [Cost; 2]) {
    let pairs = (0..9).map(|_| measure().map(|cost| cost.microseconds));
    print_pair(name, medians_of(pairs.collect()));
}

/// The mean cost of a move in the original and in ours, each of which plays its own `lines`.
///
/// The two take turns of 20 moves, because the machine's speed drifts within seconds. Each key is sent
/// `pause` after the previous move is drawn. A pause lets the caches go cold, as in real play.
fn greeds_moves(
    lines: [&[String]; 2],
    board: &str,
    (columns, rows): (u16, u16),
    pause: Duration,
) -> [Cost; 2] {
    const TURN: usize = 20;
    let mut totals = [(Cost::default(), 0.0); 2];
    for game in 0..lines[0].len() {
        let mut terminals = [Whose::Original, Whose::Ours].map(|whose| {
            let mut command = program(whose, "greed");
            command.envs([
                ("GREED_BOARD", board),
                ("GREED_SEED", &format!("{}", game + 1)),
                ("LD_PRELOAD", "/var/bin/libpreload.so"),
            ]);
            let mut terminal = Terminal::start_sized(command, columns, rows);
            terminal.wait_for("for help.");
            terminal
        });
        let keys = lines.map(|lines| lines[game].as_bytes());
        for turn in 0..MOST_MOVES.div_ceil(TURN) {
            for ((terminal, keys), (total, moves)) in
                terminals.iter_mut().zip(keys).zip(&mut totals)
            {
                // The original sometimes crashes at the board's edge.
                let (Some(keys), None) = (keys.chunks(TURN).nth(turn), terminal.process.status())
                else {
                    continue;
                };
                let before = Cost::so_far(&terminal.process);
                terminal.trickle(keys, pause);
                if terminal.process.status().is_none() {
                    let after = Cost::so_far(&terminal.process);
                    total.microseconds += after.microseconds - before.microseconds;
                    total.writes += after.writes - before.writes;
                    *moves += keys.len() as f64;
                }
            }
        }
    }
    totals.map(|(total, moves)| Cost {
        microseconds: total.microseconds / moves,
        writes: total.writes / moves,
    })
}

/// The mean over 400 steps down a staircase, which wraps round the screen.
fn snakes_writes() -> f64 {
    const STEPS: usize = 400;
    let mut command = program(Whose::Ours, "snake");
    command.envs([("SNAKE_SEED", "1"), ("WAIT", "-1"), ("CANNIBAL", "1")]);
    let mut terminal = Terminal::start(command);
    terminal.wait_for("X:39/79");
    let before = terminal.process.writes();
    for key in [RIGHT, DOWN].iter().cycle().take(STEPS) {
        terminal.press(key);
    }
    (terminal.process.writes() - before) as f64 / STEPS as f64
}

/// The mean over a snake's first 25 steps east at level 1, at the given size. It includes the frames
/// between two steps, in which something else has changed.
fn snake4s_writes((columns, rows): (u16, u16), columns_per_cell: u16) -> f64 {
    const STEPS: u16 = 25;
    let mut command = program(Whose::Ours, "snake4");
    command.envs([("SNAKE4_SEED", "1"), ("TERM", "tmux-256color")]);
    let mut terminal = Terminal::start_sized(command, columns, rows);
    terminal.wait_for("to play");
    terminal.send(format!("1{RIGHT}"));
    // The cursor rests on the head.
    let [first, last] = [34, 34 + STEPS].map(|x| {
        terminal.wait_until("the snake", |terminal| {
            terminal.screen().cursor_position().1 == x * columns_per_cell
        });
        terminal.settle();
        terminal.process.writes()
    });
    (last - first) as f64 / f64::from(STEPS)
}

/// The time for 50,000 moves of a snake that has reached its full length, sweeping a 170x170 screen.
/// With one step too few, it leaves a gap at a different place in each row, so no two rows match.
fn snakes_moves(size: u32, steps_per_row: usize) -> f64 {
    let run = |rows| {
        fs::write(
            "/var/keys",
            (RIGHT.repeat(steps_per_row) + DOWN).repeat(rows),
        )
        .unwrap();
        let settings = [
            ("LINES", "170"),
            ("COLUMNS", "170"),
            ("WAIT", "-1"),
            ("MAXSIZE", "-1"),
            ("GROW", "0"),
            ("CANNIBAL", "1"),
        ];
        time(
            program(Whose::Ours, "snake")
                .envs(settings)
                .env("SIZE", size.to_string())
                .stdin(File::open("/var/keys").unwrap()),
        )
    };
    run(160 + 300) - run(160)
}

fn snake4s_tick() -> f64 {
    let mut command = program(Whose::Ours, "snake4");
    command.envs([("SNAKE4_SEED", "1"), ("LANG", "C"), ("TERM", "tmux")]);
    let mut terminal = Terminal::start_sized(command, 122, 48);
    terminal.wait_for("to play");
    terminal.send(format!("1{RIGHT}"));
    terminal.wait_for("Lives");
    mean_tick(|column| {
        terminal.pump(Duration::ZERO);
        terminal
            .screen()
            .cell(23, 2 * column as u16)
            .unwrap()
            .contents()
            == "@"
    })
}
