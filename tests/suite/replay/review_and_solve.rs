//! `greed-replay solve` and `greed-replay review`.

use std::io::{PipeReader, Write};
use std::os::fd::AsFd;
use std::process::Stdio;
use std::time::Duration;

use harness::home::Home;
use harness::process::{Process, Run};
use harness::terminal::Terminal;
use harness::{eventually, programs};
use serde_json::Value;

use crate::helpers::reviews::{
    coloured, home_with_lost_games, json, moves_of, printed_commands, table_of,
};

fn checked_score(home: &Home, recording: &str) -> u64 {
    let score = home
        .command("greed-replay check -")
        .run_with_input(recording);
    score.cleanly().trim().parse().unwrap()
}

fn wait_for_cpu_time(process: &Process, milliseconds: u64) {
    let enough = Duration::from_millis(milliseconds);
    eventually(|| (process.cpu_time() > enough).then_some(())).unwrap();
}

/// Starts a command whose standard output is a pipe that is full. The reader keeps it open.
fn start_on_full_pipe(home: &Home, line: &str) -> (Process, PipeReader) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    while !common::process::output::would_block(writer.as_fd()) {
        writer.write_all(&[0; 4096]).unwrap();
    }
    let process = Process::start(home.command(line).stdin(Stdio::null()).stdout(writer));
    (process, reader)
}

#[test]
fn a_fixed_effort_gives_the_same_line_on_any_number_of_cores_and_it_checks() {
    let home = Home::default();
    let solve = "greed-replay solve --seed 7 --effort 200000";
    let line = home.output(solve);
    assert_eq!(home.output(&format!("taskset 1 {solve}")), line);
    let score = home
        .command("greed-replay check -")
        .run_with_input(&line)
        .cleanly();
    assert!(
        line.contains(&format!("# best found: {} (", score.trim()))
            && line.contains("origin solved")
    );
    assert!(
        home.output("greed-replay solve --seed 7 --board 5x5 --effort 2000000")
            .contains("# optimal: ")
    );
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn from_move_keeps_the_first_moves_and_a_terminal_gets_both_scores() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yjlkn")
        .cleanly();
    let mut terminal =
        Terminal::start(home.command("greed-replay solve --from-move 4 --seconds 600 >line"));
    terminal.wait_until("progress", |terminal| {
        terminal.text().contains("best so far")
    });
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);
    let own = home.output("greed-replay check");
    assert!(
        terminal
            .text()
            .contains(&format!("your score: {} (", own.trim())),
        "{}",
        terminal.text()
    );
    assert!(terminal.text().contains("; best found from move 4: "));
    assert!(
        home.output("greed-replay show line")
            .contains("\nmoves yjlk")
    );
    home.command("greed-replay resume line")
        .run()
        .expect(1, "finished");
    home.command("greed-replay solve --from-move 6")
        .run()
        .expect(1, "only 5 moves");
    for arguments in [
        "1 --seed 1",
        "--board 5x5",
        "--seconds 0",
        "--seconds nan",
        "--seconds 1 --effort 1",
    ] {
        home.command(&format!("greed-replay solve {arguments}"))
            .run()
            .expect(2, "--help");
    }
}

#[test]
fn the_set_gid_game_contains_none_of_the_solver() {
    let has_solver = |program| {
        let bytes = std::fs::read(programs::folder().join(program)).unwrap();
        bytes.windows(12).any(|part| part == b"greed_solver")
    };
    assert_eq!(["greed", "greed-replay"].map(has_solver), [false, true]);
}

#[test]
fn from_move_says_where_watching_starts_just_before_the_last_line() {
    let home = home_with_lost_games();
    let line = home.output("greed-replay solve 131.txt --from-move 131");
    assert!(
        line.ends_with("\n# watch from move 131\n# optimal from move 131: 636 (36.59%)\n"),
        "{line}"
    );
    let line = home.output("greed-replay solve 131.txt --from-move 0 --effort 1");
    assert!(!line.contains("watch from"));
}

#[test]
fn a_long_search_that_is_interrupted_early_has_a_good_line() {
    let home = Home::default();
    let solve = "greed-replay solve --seed 7 --seconds 100000";
    let process = Process::start_piped(&mut home.command(solve), "");
    wait_for_cpu_time(&process, 500);
    process.signal(libc::SIGINT);
    let score = checked_score(&home, &process.finish().cleanly());
    assert!(score > 1738 * 3 / 4, "{score}");
}

#[test]
fn time_spent_stopped_does_not_count() {
    let home = Home::default();
    let solve = "greed-replay solve --seed 7 --seconds 2";
    let process = Process::start_piped(&mut home.command(solve), "");
    wait_for_cpu_time(&process, 20);
    process.signal(libc::SIGSTOP);
    std::thread::sleep(Duration::from_millis(2500));
    let continued = std::time::Instant::now();
    process.signal(libc::SIGCONT);
    let score = checked_score(&home, &process.finish().cleanly());
    assert!(
        continued.elapsed() > Duration::from_millis(500) && score > 1000,
        "{score}"
    );
}

#[test]
fn a_hang_up_ends_the_search_unless_it_is_ignored() {
    let home = Home::default();
    let solve = "greed-replay solve --seed 7 --seconds 100000";
    for (line, signals) in [
        (solve.to_owned(), &[libc::SIGHUP][..]),
        (format!("nohup {solve}"), &[libc::SIGHUP, libc::SIGTERM]),
    ] {
        let process = Process::start_piped(&mut home.command(&line), "");
        for (count, &signal) in (1..).zip(signals) {
            wait_for_cpu_time(&process, 200 * count);
            process.signal(signal);
        }
        assert!(process.finish().cleanly().contains("# best found: "));
    }
}

#[test]
fn little_memory_or_no_threads_give_the_same_result() {
    let home = home_with_lost_games();
    for command in ["solve --seed 7", "review 38.txt --json"] {
        let expected = home.output(&format!("greed-replay {command} --effort 100000"));
        // No thread can be started with a stack that is larger than the address space.
        for limit in [
            "ulimit -v 262144",
            "export RUST_MIN_STACK=4611686018427387904",
        ] {
            let run =
                |option| home.output(&format!("sh -c '{limit}; greed-replay {command} {option}'"));
            assert_eq!(run("--effort 100000"), expected);
            assert!(run("--seconds 0.2").contains("score"));
        }
    }
}

#[test]
fn blocked_on_a_full_pipe_it_obeys_signals_and_fails() {
    let home = home_with_lost_games();
    for command in ["solve", "review"] {
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let line = format!("greed-replay {command} 38.txt --effort 1");
            let (process, _reader) = start_on_full_pipe(&home, &line);
            process.settle();
            process.signal(signal);
            assert_eq!(process.finish().status, 128 + signal);
        }
    }
    // Here the signal only ends the search, and the write blocks afterwards.
    let (process, _reader) =
        start_on_full_pipe(&home, "greed-replay solve 38.txt --seconds 100000");
    wait_for_cpu_time(&process, 200);
    process.signal(libc::SIGTERM);
    assert_eq!(process.finish().status, 1);
}

#[test]
fn a_review_blames_the_fatal_move_and_its_lines_score_as_it_says() {
    let home = home_with_lost_games();
    for (fatal, seed, score, after) in [(131, 13, 633, 636..=636), (38, 12, 280, 360..=380)] {
        let review = json(&home.output(&format!("greed-replay review {fatal}.txt --json")));
        let moves = moves_of(&String::from_utf8(home.read(&format!("{fatal}.txt"))).unwrap());
        let number = |value: &Value| value.as_u64().unwrap();
        let possible: Vec<_> = review["possible"]
            .as_array()
            .unwrap()
            .iter()
            .map(number)
            .collect();
        assert_eq!(
            (number(&review["score"]), possible.len()),
            (score, moves.len() + 1)
        );
        assert!(possible.is_sorted_by(|one, next| one >= next));

        let worst = &review["mistakes"][0];
        assert_eq!(worst["move"], fatal, "{review}");
        assert!(
            number(&worst["before"]) > 1100 && after.contains(&number(&worst["after"])),
            "{worst}"
        );
        assert!(fatal != 131 || worst["proven"] == true);
        for mistake in review["mistakes"].as_array().unwrap() {
            // Much longer reviews find only noise before the fatal move.
            assert!(number(&mistake["move"]) >= fatal, "{mistake}");
            let (kept, rest) = moves.split_at(number(&mistake["move"]) as usize - 1);
            let line = mistake["line"].as_str().unwrap();
            let better = format!("seed {seed}\nmoves {kept}{line}\n");
            assert_eq!(checked_score(&home, &better), number(&mistake["before"]));
            assert_eq!(mistake["played"], rest[..1]);
        }
    }
}

#[test]
fn the_default_review_is_the_same_on_one_core_and_blames_a_move_that_it_cannot_prove() {
    let home = home_with_lost_games();
    let review = home.output("greed-replay review 60.txt");
    assert_eq!(
        home.command("taskset 1 greed-replay review 60.txt")
            .succeed(),
        review
    );
    let row = |number| {
        review
            .lines()
            .find(|line| line.starts_with(number))
            .unwrap()
    };
    assert!(review.contains("Move 60 lost the most: "), "{review}");
    assert!(row("     60 ").contains(" about 2"), "{review}");
    assert!(row("    136 ").contains(" proven 106 "), "{review}");
}

#[test]
fn a_review_ends_early_only_when_its_verdict_is_settled_and_no_effort_was_given() {
    let home = home_with_lost_games();
    let effort = |option| {
        json(&home.output(&format!("greed-replay review 131.txt -j {option}")))["effort"]
            .as_u64()
            .unwrap()
    };
    assert!(effort("") < 5_000_000);
    assert!(effort("--effort 6000000") >= 6_000_000);
}

#[test]
fn a_game_with_no_single_culprit_gets_stretches_each_with_a_better_first_move() {
    let home = home_with_lost_games();
    let text = home.output("greed-replay review small.txt --effort 3000000");
    let review = json(&home.output("greed-replay review small.txt --effort 3000000 --json"));
    assert!(
        text.contains("No single move was to blame: ")
            && text.contains("x played  o better  # cut off")
            && text.contains("Moves Played first   Better first"),
        "{text}"
    );
    let moves = moves_of(&String::from_utf8(home.read("small.txt")).unwrap());
    let stretches = review["stretches"].as_array().unwrap();
    assert_eq!(stretches.len(), 3);
    for stretch in stretches {
        let (first, last) = (stretch["move"].as_u64().unwrap(), &stretch["last_move"]);
        assert!(stretch["cut_off"].as_array().unwrap().len() > 10);
        let (kept, line) = (
            &moves[..first as usize - 1],
            stretch["line"].as_str().unwrap(),
        );
        let row = (text.lines().map(str::trim_start))
            .find(|row| row.starts_with(&format!("{first}-{last} ")));
        let keys = row.unwrap().split(['(', ')']).skip(1).step_by(2);
        assert!(keys.eq([&moves[kept.len()..][..1], &line[..1]]), "{text}");
        assert_eq!(
            stretch["before"],
            checked_score(&home, &format!("seed 1079\nmoves {kept}{line}\n"))
        );
    }
}

#[test]
fn games_with_the_same_beginning_get_rounded_losses_in_the_order_of_play_and_no_worst_stretch() {
    let home = home_with_lost_games();
    let moves = moves_of(&String::from_utf8(home.read("small.txt")).unwrap());
    let mut largest = Vec::new();
    for length in [221, 229, moves.len()] {
        home.write("game", format!("seed 1079\nmoves {}\n", &moves[..length]));
        let command = "greed-replay review game --effort 3000000";
        let (text, review) = (
            home.output(command),
            json(&home.output(&format!("{command} -j"))),
        );
        assert!(
            text.contains("the largest losses are too close to rank."),
            "{text}"
        );
        assert!(
            !text.contains("worst") && !text.contains("the most"),
            "{text}"
        );
        let table = table_of(&text);
        assert!(table.len() >= 3 && table.is_sorted(), "{text}");
        for stretch in review["stretches"].as_array().unwrap() {
            let number = |field| stretch[field].as_u64().unwrap();
            let nearest_fifty = (number("before") - number("after") + 25) / 50 * 50;
            let row = (number("move"), format!("about {nearest_fifty}"));
            assert!(table.contains(&row), "{row:?} in\n{text}");
        }
        largest.push(review["stretches"][0]["move"].clone());
    }
    // This is why they must not be ranked.
    assert!(
        largest.iter().any(|first| *first != largest[0]),
        "{largest:?}"
    );
}

#[test]
fn only_a_colour_terminal_gets_colour_and_only_there_the_marks_keep_their_digits() {
    let home = home_with_lost_games();
    let line = "greed-replay review 131.txt --effort 500000";
    let piped = home.output(line);
    assert!(!piped.contains('\x1b'));
    for (setting, has_colour) in [
        ("", true),
        ("NO_COLOR=", true),
        ("NO_COLOR=1", false),
        ("TERM=dumb", false),
        ("TERM=", false),
    ] {
        let mut terminal = Terminal::start(home.command(&format!("{setting} {line} 2>/dev/null")));
        assert_eq!(terminal.finish(), 0);
        let text = terminal.text();
        if has_colour {
            let [played, better, cut_off] = coloured(&terminal);
            assert_eq!([played, better], ["29played", "1better"]);
            let digits = cut_off.strip_suffix("cut off").unwrap();
            assert!(digits.len() > 50 && digits.bytes().all(|byte| byte.is_ascii_digit()));
            assert_eq!(text.trim_end().lines().count(), piped.lines().count());
            for (line, plain) in text.lines().zip(piped.lines()) {
                let plain =
                    plain.replace("x played  o better  # cut off", "played  better  cut off");
                let is_alike = |(ours, plain): (char, char)| {
                    ours == plain || (ours.is_ascii_digit() && "xo#".contains(plain))
                };
                assert_eq!(line.trim_end().len(), plain.len(), "{text}");
                assert!(line.chars().zip(plain.chars()).all(is_alike), "{text}");
            }
        } else {
            assert_eq!(text.trim_end(), piped.trim_end());
        }
        assert_eq!(terminal.output.contains(&0x1b), has_colour, "{setting}");
    }
}

#[test]
fn with_too_little_memory_for_the_largest_board_both_commands_refuse_and_neither_aborts() {
    let home = Home::default();
    home.write("huge", "seed 1\nboard 999x999\n");
    for command in ["solve", "review"] {
        let run = |limit| {
            home.command(&format!(
                "sh -c 'ulimit -v {limit}; greed-replay {command} huge --effort 9999'"
            ))
            .run()
        };
        run(60_000).expect(1, "not enough memory");
        for limit in [90_000, 100_000, 110_000] {
            assert!(run(limit).status <= 1, "{command} {limit}");
        }
        run(150_000).cleanly();
    }
}

#[test]
fn on_a_huge_board_the_move_that_trapped_the_player_is_still_found() {
    let home = Home::default();
    let line = "LINES=300 COLUMNS=400 GREED_SEED=4 GREED_BOARD=400x200 greed";
    home.command(line)
        .run_with_input(&"lljjhhkknbuy".repeat(300))
        .cleanly();
    let worst = &json(&home.output("greed-replay review --json"))["mistakes"][0];
    assert!(
        worst["proven"] == true && worst["before"].as_u64() > Some(5000),
        "{worst}"
    );
}

#[test]
fn a_review_fits_the_screen_and_marks_both_moves() {
    let home = home_with_lost_games();
    let review = home.output("greed-replay review 131.txt --effort 1000000");
    assert!(review.is_ascii() && review.lines().count() < 24, "{review}");
    assert!(review.lines().all(|line| line.len() < 80), "{review}");
    for part in [
        "Move 131 lost the most: ",
        "exactly 636 after",
        "@xx#",
        "x played  o better  # cut off",
        "Cells left in reach: 7\n",
        "131 east (l)",
        "proven 5",
        "d/D mistakes, b better line, x back, r retry",
    ] {
        assert!(review.contains(part), "{part} in\n{review}");
    }
    assert_eq!(
        printed_commands(&review),
        ["greed-replay watch 131.txt --from-move 130 --review --effort 1000000"]
    );
}

#[test]
fn the_printed_commands_fit_the_screen_and_work_when_pasted() {
    let home = home_with_lost_games();
    let recording = home.read("131.txt");
    let keys = moves_of(std::str::from_utf8(&recording).unwrap());
    home.command("GREED_SEED=13 greed")
        .run_with_input(&keys)
        .cleanly();
    let names = ["it's a $game", "-dash", "two\nlines"];
    names.iter().for_each(|name| home.write(name, &recording));

    for game in [""].into_iter().chain(names) {
        let mut command = home.command("greed-replay review --effort 500000 -- ${GAME:+\"$GAME\"}");
        let review = command.env("GAME", game).run().cleanly();
        assert!(review.lines().count() < 24, "{review}");
        let commands = printed_commands(&review);
        assert_eq!(commands.len(), 1, "{review}");
        assert!(review.lines().all(|line| line.len() < 80), "{review}");
        Terminal::start(home.command(&commands[0])).wait_for("Move 131 lost ");
    }
    let piped = home
        .command("greed-replay review - --effort 500000")
        .run_with_input(std::str::from_utf8(&recording).unwrap());
    assert!(piped.cleanly().contains("save the game as FILE"));
}

#[test]
fn the_commands_in_a_review_open_the_same_game_after_any_number_of_retries() {
    let home = Home::default();
    for seed in [22, 1] {
        home.command(&format!("GREED_SEED={seed} greed"))
            .run_with_input(&"hjklyubn".repeat(200))
            .cleanly();
    }
    let id = crate::helpers::history::listed(&home, "greed")["games"][1]["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let review = home.output("greed-replay review 2 --effort 200000");
    assert!(
        review.starts_with(&format!("Review of {id} (20")),
        "{review}"
    );
    assert!(review.lines().all(|line| line.len() < 80), "{review}");
    let commands: Vec<&str> = review
        .lines()
        .filter(|line| line.starts_with("  greed-replay "))
        .collect();
    assert!(
        commands.len() == 1 && commands.iter().all(|command| command.contains(&id)),
        "{review}"
    );
    for keys in ["hjkl", "lkjh"] {
        let printed = home
            .command(commands[0])
            .run_with_input(&format!("r{keys}"))
            .cleanly();
        assert!(
            printed.starts_with(&format!("Watching {id} (")),
            "{printed}"
        );
        assert!(home.output("greed-replay show").contains("\nseed 22\n"));
    }
    assert_eq!(
        json(&home.output(&format!("greed-replay review {id} --effort 1 --json")))["id"],
        id
    );
}

#[test]
fn quitting_is_no_mistake_and_a_perfect_game_has_none() {
    let home = Home::default();
    let perfect = home.output("greed-replay solve --seed 7 --board 6x5");
    home.write("perfect", &perfect);
    home.write(
        "quit",
        format!(
            "seed 7\nboard 6x5\nending quit\nmoves {}\n",
            &moves_of(&perfect)[..3]
        ),
    );
    let quit = String::from_utf8(home.read("quit")).unwrap();
    home.write("solved", format!("origin solved\n{quit}"));
    home.write("empty", "seed 7\nboard 6x5\n");
    for (game, message, command) in [
        (
            "perfect",
            "No single move was to blame",
            "resume perfect --from-move 0",
        ),
        ("quit", "stopping is not a mistake", "resume quit"),
        ("solved", "You stopped", "resume solved --from-move 3"),
        ("empty", "There are no moves to review", "resume empty"),
    ] {
        let text = home.output(&format!("greed-replay review {game}"));
        assert!(text.contains(message), "{text}");
        assert_eq!(printed_commands(&text), [format!("greed-replay {command}")]);
        let review = json(&home.output(&format!("greed-replay review {game} --json")));
        let possible = review["possible"].as_array().unwrap();
        assert_eq!(review["mistakes"], json("[]"));
        assert!(
            possible
                .iter()
                .all(|total| *total == checked_score(&home, &perfect))
        );
    }
}

#[test]
fn a_very_long_game_is_reviewed_without_blaming_a_move_that_was_never_checked() {
    let home = Home::default();
    let long = home.output("greed-replay solve --seed 7 --board 300x200:2 --effort 2000000");
    home.write("long", &long);
    let review = json(&home.output("greed-replay review long --json --effort 100000"));
    let moves = moves_of(&long).len();
    assert!(moves > 20_000, "{moves}");
    assert_eq!(review["possible"].as_array().unwrap().len(), moves + 1);
    assert_eq!(review["mistakes"], json("[]"));
    let text = home.output("greed-replay review long --effort 100000");
    assert!(text.contains("These figures are rough"), "{text}");
}

#[test]
fn a_rough_review_that_found_only_small_losses_does_not_clear_every_move() {
    let text = home_with_lost_games().output("greed-replay review 60.txt --effort 100000");
    assert!(text.contains("Position: after move 135"), "{text}");
    assert!(
        text.contains("The search ended before it could blame a move."),
        "{text}"
    );
}

#[test]
fn on_a_terminal_a_review_shows_progress_and_ctrl_c_prints_what_it_has() {
    let home = home_with_lost_games();
    let mut terminal =
        Terminal::start(home.command("greed-replay review 131.txt --seconds 100000"));
    terminal.wait_until("progress", |terminal| {
        terminal.text().contains("reviewing; 0% done")
    });
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);
    let text = terminal.text();
    assert!(
        text.starts_with("Review of fz1fkcgm (score 633)")
            && text.contains("Scored 633 ")
            && text.contains("was interrupted"),
        "{text}"
    );
}

#[test]
fn review_refuses_bad_arguments_and_games() {
    let home = home_with_lost_games();
    for (arguments, status, message) in [
        ("38.txt --seconds 1 --effort 1", 2, "cannot be used with"),
        ("38.txt --effort 0", 2, "invalid value '0' for '--effort"),
        ("38.txt --from-move 3", 2, "--from-move"),
        ("", 1, "no games are kept"),
        ("missing", 1, "missing: "),
        ("38.txt --effort 1 >/dev/full", 1, "cannot write"),
    ] {
        home.command(&format!("greed-replay review {arguments}"))
            .run()
            .expect(status, message);
    }
}
