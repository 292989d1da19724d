//! The review inside `watch`, and the retries that return there.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{DOWN, LEFT, Terminal};
use serde_json::Value;

use crate::helpers::history::{FOLDER, kept_count, resume};
use crate::helpers::reviews::{
    coloured, home_with_lost_games, json, marked, moves_of, printed_commands, table_of,
};
use crate::helpers::samples::{NEW_MOVES, SAMPLES};

const EFFORT: &str = "--effort 2000000";
/// Each runs into the fence or the wall, and a retry with the key beside it ends by itself.
const CRASHES: [(&str, &str, &str); 2] = [
    (
        "snake4",
        "recording snake4 1\nseed 1\nlevel 5\nmoves 50. n 23. 50. n 23. 50. n 23.\n",
        "j",
    ),
    (
        "snake",
        "recording snake 1\nseed 1\nscreen 80x24\nwait 50\nwalls 0\nmoves 3e 12s",
        DOWN,
    ),
];

fn review(home: &Home, game: &str) -> Value {
    json(&home.output(&format!("greed-replay review {game} --json {EFFORT}")))
}

fn printed_lines(terminal: &Terminal) -> Vec<String> {
    terminal
        .text()
        .lines()
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_whole_loop_from_a_lost_game_to_a_better_score_works_twice() {
    let home = home_with_lost_games();
    let keys = moves_of(&String::from_utf8(home.read("131.txt")).unwrap());
    for lap in 0..2 {
        home.command("GREED_SEED=13 greed")
            .run_with_input(&keys)
            .cleanly();
        let worst = &review(&home, "1")["mistakes"][0];
        let (best, line) = (&worst["before"], worst["line"].as_str().unwrap());
        let loss = format!("Move 131 lost {}  ", best.as_u64().unwrap() - 636);
        let report = home.output(&format!("greed-replay review {EFFORT}"));
        let mut terminal = Terminal::start(home.command(&printed_commands(&report)[0]));
        terminal.wait_for(&loss);
        assert_eq!(coloured(&terminal)[..2], ["29played", "1better"]);
        assert!(terminal.text().contains("\nafter move 130  "));
        let mistake = terminal.picture();

        terminal.send("b");
        terminal.wait_for(&format!("Better line: {best}, was 633"));
        terminal.press("G");
        assert!(terminal.text().contains(&format!("Score: {best} ")));
        assert!(terminal.text().contains("  from after move 130"));
        terminal.press("x");
        assert_eq!(terminal.picture(), mistake);

        // From within the better line, too, a retry starts at the mistake.
        terminal.send("bGr");
        terminal.wait_for("Retry from after move 130 of ");
        terminal.send("jqy");
        terminal.wait_for(&format!("scored 628, was 633; best known {best}"));
        assert!(terminal.text().contains(&loss));
        terminal.send("r");
        terminal.wait_for("Again from after move 130.");
        terminal.send(line);
        terminal.wait_for("Hit any key");
        assert!(terminal.text().contains(&format!("{best}, was 633")));
        // A key too many does not step back from the mistake.
        terminal.send("hh");
        terminal.wait_for(&format!("scored {best}, was 633"));
        assert!(terminal.text().contains(&loss));
        terminal.send("q");
        assert_eq!(terminal.finish(), 0);
        assert_eq!(
            printed_lines(&terminal)[1..],
            [
                format!("Retry from after move 130: 628, was 633; best known {best}."),
                "A retry enters no table and sets no best.".to_owned(),
                format!("Retry from after move 130: {best}, was 633; best known {best}."),
            ]
        );
        assert_eq!(kept_count(&home, "greed"), 3 + 3 * lap);
        let stats = &json(&home.output("greed-replay stats -j"))[0];
        assert_eq!(
            ["games", "unfinished", "best"].map(|name| &stats[name]),
            [0, 1, 633]
        );
    }
}

#[test]
fn a_deliberate_key_returns_from_a_retry_at_once() {
    let home = Home::default();
    let game = home.output("greed-replay solve --seed 7 --board 6x5");
    home.write("game", &game);
    // If the `q` were discarded with the keys before it, `watch` would never end.
    for (pause, keys) in [(0, " q"), (0, "hh q"), (1500, "hq")] {
        let mut terminal = Terminal::start(home.command("greed-replay watch game --from-move 0"));
        terminal.wait_for("q quit");
        terminal.send(format!("r{}", moves_of(&game)));
        terminal.wait_for("Hit any key");
        std::thread::sleep(std::time::Duration::from_millis(pause));
        terminal.send(keys);
        assert_eq!(terminal.finish(), 0, "{keys:?}");
    }
}

#[test]
fn d_and_capital_d_visit_exactly_the_mistakes_that_review_lists() {
    let home = home_with_lost_games();
    for game in ["60.txt", "small.txt"] {
        let review = review(&home, game);
        let all = ["mistakes", "stretches"].map(|kind| review[kind].as_array().unwrap().clone());
        let mut losses = all.concat();
        losses.sort_by_key(|loss| loss["move"].as_u64());
        let table = table_of(&home.output(&format!("greed-replay review {game} {EFFORT}")));
        let line = format!("TERM=vt100 greed-replay watch {game} --from-move 0 {EFFORT}");
        let mut terminal = Terminal::start(home.command(&line));
        terminal.wait_for("d mistakes");
        let shows = |terminal: &mut Terminal, loss: &Value| {
            let number = |field| loss[field].as_u64().unwrap();
            let (_, lost) = table.iter().find(|row| row.0 == number("move")).unwrap();
            terminal.wait_for(&format!(" lost {}  ", lost.trim_start_matches("proven ")));
            let (text, left) = (terminal.text(), number("left_in_reach"));
            let board: String = text.lines().take(22).collect();
            let moves = match loss["last_move"].as_u64() {
                Some(last) => format!("Moves {}-{last} lost ", number("move")),
                None => format!("Move {} lost ", number("move")),
            };
            assert!(text.contains(&moves), "{text}");
            assert!(
                text.contains(&format!("  leaves {left} cells in reach")),
                "{text}"
            );
            // The better move is drawn over the cells that were cut off.
            let [marked, better] = ['#', 'o'].map(|mark| board.matches(mark).count());
            let cut_off = loss["cut_off"].as_array().unwrap().len();
            assert!((marked..=marked + better).contains(&cut_off), "{text}");
            assert!(board.contains('o'), "{text}");
            for label in ["x played", "o better", "# cut off"] {
                assert_eq!(text.contains(label), board.contains(&label[..1]), "{text}");
            }
        };
        for loss in &losses {
            terminal.send("d");
            shows(&mut terminal, loss);
        }
        terminal.press("d");
        let answer = if losses.len() > 1 {
            "no later mistake"
        } else {
            "the only mistake"
        };
        assert!(terminal.text().contains(answer), "{}", terminal.text());
        for loss in losses.iter().rev().skip(1) {
            terminal.send("D");
            shows(&mut terminal, loss);
        }
        terminal.process.assert_idle();
    }
}

#[test]
fn at_the_end_of_a_game_d_goes_to_the_last_mistake_and_an_only_one_is_called_so() {
    let home = home_with_lost_games();
    let line = "greed-replay watch 131.txt --from-move 132 --effort 500000";
    let mut terminal = Terminal::start(home.command(line));
    terminal.wait_for("d mistakes");
    terminal.send("d");
    terminal.wait_for("Move 131 lost ");
    for key in ["d", "D"] {
        terminal.press(key);
        assert!(terminal.text().contains("this is the only mistake"));
    }
}

#[test]
fn a_mistake_keeps_its_digits_with_colour_and_has_letters_without() {
    let home = home_with_lost_games();
    let start = |setting, options, awaited| {
        let line = format!("{setting} greed-replay watch 131.txt --from-move 130 {options}");
        let mut terminal = Terminal::start(home.command(&line));
        terminal.wait_for(awaited);
        terminal
    };
    let digits = |terminal: &Terminal| {
        let text = terminal.text();
        let board = text.lines().take(22).flat_map(str::chars);
        board.filter(char::is_ascii_digit).collect::<String>()
    };
    let (review, awaited) = ("--review --effort 500000", "Move 131 lost ");
    let in_colour = start("", review, awaited);
    let [played, better, cut_off] = coloured(&in_colour);
    assert_eq!([played, better], ["29played", "1better"]);
    let cut_off = cut_off.strip_suffix("cut off").unwrap().len();
    assert!(cut_off > 800, "{cut_off}");
    assert_eq!(digits(&in_colour), digits(&start("", "", "130/132")));
    assert!(in_colour.text().contains("  played better cut off"));

    for setting in ["NO_COLOR=1", "TERM=vt100"] {
        let plain = start(setting, review, awaited);
        assert_eq!(coloured(&plain), ["", "", ""]);
        assert_eq!(marked(&plain), "@xxox playedo better");
        // The legend has one more.
        assert_eq!(plain.text().matches('#').count(), cut_off + 1);
    }
}

#[test]
fn review_alone_opens_the_worst_mistake_even_with_no_spare_row_or_history() {
    let home = home_with_lost_games();
    let line = format!("GAMES_HISTORY=off greed-replay watch 38.txt --review {EFFORT}");
    let mut terminal = Terminal::start_sized(home.command(&line), 80, 23);
    terminal.wait_for("Move 38 lost about ");
    terminal.send("rhjklqy");
    terminal.wait_for(" against the file's 280");
    assert!(!home.path(".local").exists());
}

#[test]
fn keys_and_signals_are_obeyed_while_the_review_runs() {
    let home = home_with_lost_games();
    for (key, line) in [
        ("q", "60.txt --from-move 5"),
        ("\x03", "60.txt --from-move 5 --review"),
    ] {
        let line = format!("greed-replay watch {line} --effort 99999999999");
        let mut terminal = Terminal::start(home.command(&line));
        for (keys, text) in [
            ("", " 5/141"),
            ("d", "reviewing 0%"),
            ("bl", " 6/141  "),
            ("", "reviewing 0%"),
            ("h", " 5/141"),
            ("l", " 6/141"),
            ("?", "next mistake"),
        ] {
            terminal.send(keys);
            terminal.wait_until(text, |terminal| terminal.text().contains(text));
        }
        terminal.send(key);
        assert_eq!(terminal.finish(), 0);
    }
}

#[test]
fn a_review_that_ends_after_the_watcher_has_moved_on_says_so_and_stays_there() {
    let home = home_with_lost_games();
    let mut terminal =
        Terminal::start(home.command(&format!("greed-replay watch 60.txt --from-move 5 {EFFORT}")));
    terminal.wait_for(" 5/141");
    terminal.send("dl");
    terminal.wait_for("reviewed; press d");
    assert!(terminal.text().contains(" 6/141"));
}

#[test]
fn a_perfect_game_and_a_position_with_no_mistake_are_answered() {
    let home = Home::default();
    home.write(
        "perfect",
        home.output("greed-replay solve --seed 7 --board 6x5"),
    );
    let mut terminal = Terminal::start(home.command("greed-replay watch perfect --from-move 1"));
    for (key, answer) in [
        ("", "paused"),
        ("b", "press d to go to a mistake first"),
        ("d", "no mistake was found"),
    ] {
        terminal.send(key);
        terminal.wait_for(answer);
    }
}

#[test]
fn a_retry_from_the_shell_is_compared_with_the_best_of_any_earlier_review() {
    let home = home_with_lost_games();
    let retry = || resume(&home, "greed", "131.txt --from-move 130", "j");
    assert!(retry().contains("You scored 628 against the file's 633.\n"));
    let best = &review(&home, "131.txt")["possible"][130];
    home.output("greed-replay review 131.txt --effort 1");
    assert!(retry().contains(&format!(
        "You scored 628 against the file's 633; best known {best}.\n"
    )));
    for damaged in [&b"1\n2\n"[..], b"\xff", b""] {
        home.write(".local/state/unix-games/greed-reviews/fz1fkcgm", damaged);
        assert!(retry().contains("You scored 628 against the file's 633.\n"));
    }
}

#[test]
fn a_friends_file_is_a_challenge_in_every_game() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let home = Home::default();
        home.write("theirs", text);
        let score = |game| {
            json(&home.output(&format!("{name}-replay check -j {game}")))[0]["score"].clone()
        };
        for arguments in ["theirs --from-move 0", "theirs --from-move 1"] {
            let printed = resume(&home, name, arguments, keys);
            let result = format!(
                "You scored {} against the file's {}.\n",
                score("1"),
                score("theirs")
            );
            assert!(printed.contains(&result), "{printed}");
        }
    }
}

#[test]
fn an_earlier_part_and_a_resumed_retry_are_compared_with_the_whole_game() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yj")
        .cleanly();
    resume(&home, "greed", "", "lkn");
    for (game, keys) in [("2", "l"), ("1", "k")] {
        assert!(resume(&home, "greed", game, keys).contains(", was 27.\n"));
    }
}

#[test]
fn in_the_snakes_a_retry_of_the_last_death_returns_to_watch_twice() {
    for (name, text, key) in CRASHES {
        let home = Home::default();
        home.write("game", text);
        let mut terminal = Terminal::start(home.command(&format!("{name}-replay watch game")));
        terminal.wait_until("the game", |terminal| terminal.text().contains("q quit"));
        terminal.press("GD");
        let position = terminal.picture().rows[1..15].to_vec();
        for notice in ["Retry from", "Again from"] {
            terminal.send("r");
            terminal.wait_for(notice);
            terminal.send(key);
            terminal.wait_for("scored ");
            assert_eq!(terminal.picture().rows[1..15], position);
        }
        terminal.send("q");
        assert_eq!(terminal.finish(), 0);
        assert_eq!(terminal.text().matches(" against the file's ").count(), 2);
        assert_eq!(terminal.text().matches("enters no table").count(), 1);
        // Two equal retries that end in the same second have one id, so count the files.
        assert_eq!(
            home.output(&format!("ls {FOLDER}/{name}")).lines().count(),
            2
        );
    }
}

#[test]
fn a_signal_during_a_retry_keeps_it_and_does_not_return_to_watch() {
    for ((name, text), keys) in SAMPLES.into_iter().zip([LEFT, "k", DOWN]) {
        for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGINT] {
            // greed asks whether to quit.
            if (name, signal) == ("greed", libc::SIGINT) {
                continue;
            }
            let home = Home::default();
            home.write("game", text);
            let mut terminal =
                Terminal::start(home.command(&format!("{name}-replay watch game --from-move 0")));
            terminal.wait_for("q quit");
            terminal.send("r");
            terminal.wait_for("Retry from");
            terminal.press(keys);
            terminal.process.signal(signal);
            terminal.finish();
            assert_eq!(kept_count(&home, name), 1, "{name} {signal}");
        }
    }
}

#[test]
fn a_resumed_snake4_shows_its_whole_board_and_explains_the_score_of_a_retry() {
    let (_, text, key) = CRASHES[0];
    for (columns, rows) in [(80, 24), (150, 50), (60, 20)] {
        let home = Home::default();
        home.write("game", text);
        let start = |command| {
            Terminal::start_sized(
                home.command(&format!("snake4-replay {command} game --from-move 200")),
                columns,
                rows,
            )
        };
        let (mut watching, mut resumed) = (start("watch"), start("resume"));
        watching.wait_for("q quit");
        resumed.wait_for("an arrow starts");
        assert_eq!(marked(&resumed), marked(&watching));
        resumed.send("h");
        resumed.send(key);
        resumed.wait_for(" against the file's 450. A retry");
    }
}
