//! A game that is resumed stays one game, with lasting ids, one row in each list and table, and a personal best.

mod files;

use std::fs;
use std::process::Command;

use harness::home::Home;
use harness::machine::{ADA, GREED_SITE, ROOT, SNAKE4_SITE, with_machine};
use harness::process::{Run, latin1, shell};
use harness::programs;
use harness::terminal::{DOWN, LEFT, RIGHT, Terminal};
use serde_json::Value;

use crate::kept::{FOLDER, listed};
use crate::replays::{SAMPLES, home_with};
use crate::resuming::{NAMES, NEW_MOVES, kept_count, resume};
use crate::subjects::{rows_of, saved_game};

/// Makes a command that runs as one player, in their home.
type AsPlayer<'a> = &'a dyn Fn(&str) -> Command;

fn json(player: AsPlayer, name: &str) -> Value {
    serde_json::from_str(
        &player(&format!("{name}-replay --json --all"))
            .run()
            .cleanly(),
    )
    .unwrap()
}

fn id_of(entry: &Value) -> &str {
    entry["id"].as_str().unwrap()
}

/// The lines under the heading of the latest games, as a terminal of 80 columns shows them.
fn latest_games(player: AsPlayer, name: &str) -> Vec<String> {
    let mut terminal = Terminal::start(player(&format!("{name}-replay")));
    assert_eq!(terminal.finish(), 0);
    let lines = terminal.closing_lines().into_iter();
    // snake's long settings go on in a line of their own.
    lines
        .skip_while(|line| line != "Latest games")
        .skip(2)
        .filter(|line| !line.starts_with(&" ".repeat(20)))
        .collect()
}

/// Presses `keys` again and again, one at a time, so that none is left to be echoed among the closing lines.
fn press_until_the_end(terminal: &mut Terminal, keys: &str, key_length: usize) {
    for key in keys.as_bytes().chunks(key_length).cycle().take(20_000) {
        terminal.press(key);
        if !terminal.screen().application_cursor() {
            return;
        }
    }
    panic!("the game does not end");
}

/// Plays a fair game in three parts, and loses the link after the first two. Returns the closing lines.
fn play_with_two_hang_ups(player: AsPlayer, name: &str) -> Vec<String> {
    // This passes over every cell of a small field, and so over the bug.
    let sweep = (RIGHT.repeat(7) + DOWN).repeat(8);
    let start = "LINES=10 COLUMNS=10 WAIT=-1 CANNIBAL=1 SIZE=2 GROW=1 MAXSIZE=40 snake";
    for part in 0..3 {
        let line = match (part, name) {
            (0, "snake") => start.to_owned(),
            (0, _) => name.to_owned(),
            _ => format!("{name}-replay resume"),
        };
        let mut terminal = Terminal::start(player(&line));
        terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
        match (name, part) {
            ("greed", 2) => press_until_the_end(&mut terminal, "hjklyubn", 1),
            // From any position that a new game reaches in two moves, one of these is legal.
            ("greed", _) => terminal.press(["hl", "jkhl"][part]),
            ("snake", 2) => press_until_the_end(&mut terminal, &sweep, DOWN.len()),
            ("snake", _) => terminal.press(&sweep),
            _ => {
                terminal.send(if part == 0 { "5k" } else { " k" });
                let shown = ["Lives:2", "Lives:1", "qtoquit.Runsnake4toplayagain"][part];
                terminal.wait_until(shown, |terminal| {
                    terminal.text().replace(' ', "").contains(shown)
                });
            }
        }
        if part < 2 {
            terminal.hang_up().finish();
            continue;
        }
        if name == "snake4" {
            terminal.press("5k");
            assert!(
                terminal.text().contains("Game over"),
                "the replay program starts no new game"
            );
            terminal.send("q");
        }
        assert_eq!(terminal.wait(), 0);
        return terminal.closing_lines();
    }
    unreachable!()
}

#[test]
fn after_two_hang_ups_there_is_one_game_one_row_and_a_personal_best() {
    for name in NAMES {
        let home = Home::default();
        let player = &|line: &str| home.command(line);
        let closing = play_with_two_hang_ups(player, name);
        let list = json(player, name);
        let (last, score) = (&list["games"][0], &list["games"][0]["score"]);
        assert!(
            ["over", "won"].contains(&last["ending"].as_str().unwrap())
                && kept_count(&home, name) == 3,
            "{list}"
        );
        assert_eq!(list["bests"], serde_json::json!([last]));
        assert_eq!(
            closing.last().unwrap(),
            &format!("{score} is your personal best.")
        );
        assert!(closing.iter().all(|line| line.len() < 80), "{closing:?}");
        assert_eq!(
            home.output(&format!("{name}-replay show best")),
            home.output(&format!("{name}-replay show {}", id_of(last)))
        );

        let [row] = &latest_games(player, name)[..] else {
            panic!("one game is expected")
        };
        let words: Vec<&str> = row.split_whitespace().collect();
        assert_eq!((words[0], words[3]), (id_of(last), &*score.to_string()));
        assert!(
            words.contains(&&*last["seed"].to_string()) && !row.contains('('),
            "{row}"
        );
        match name {
            "greed" => {
                let table = home.output("greed -s");
                assert!(
                    table.lines().count() == 1 && table.contains(&format!(" {score} ")),
                    "{table}"
                );
            }
            "snake4" => assert_eq!(saved_game(&home).0, *score),
            _ => {}
        }
    }
}

#[test]
fn a_sites_table_takes_only_the_unbroken_part_and_the_closing_lines_say_so() {
    with_machine(|| {
        for (name, site, listing) in [
            ("greed", GREED_SITE, "greed -s"),
            ("snake4", SNAKE4_SITE, "snake4scores"),
        ] {
            let player = &|line: &str| ADA.command(line);
            let closing = play_with_two_hang_ups(player, name);
            let list = json(player, name);
            let [last, first] = [0, 2].map(|index| &list["games"][index]["score"]);
            assert_eq!(
                closing[closing.len() - 3..],
                [
                    format!(
                        "{last} went to your personal table, which the ranks shown here include."
                    ),
                    "A site-wide table takes only the first, unbroken part of a game.".to_owned(),
                    format!("{last} is your personal best."),
                ]
            );
            let personal = format!("{}/.{name}scores", ADA.home());
            for (file, score) in [(site, first), (&personal, last)] {
                let table = ROOT.output(&format!(
                    "{}_SCOREFILE={file} {listing}",
                    name.to_uppercase()
                ));
                assert!(
                    rows_of("ada", &table) == 1 && table.contains(&format!(" {score} ")),
                    "{table}"
                );
            }
        }
    });
}

#[test]
fn ten_resumes_of_one_game_take_one_row_of_a_full_table() {
    let home = Home::default();
    for seed in 1..=10 {
        home.command(&format!("GREED_SEED={seed} greed"))
            .run_with_input("h")
            .cleanly();
    }
    let honest = home.output("greed -s");
    let line = fs::read_to_string(programs::recordings().join("kept/greed.txt")).unwrap();
    let seed = line
        .lines()
        .find_map(|line| line.strip_prefix("seed "))
        .unwrap();
    let moves: String = line
        .lines()
        .filter_map(|line| line.strip_prefix("moves "))
        .collect();
    home.command(&format!("GREED_SEED={seed} greed"))
        .run_with_input(&moves[..10])
        .cleanly();
    for step in 10..20 {
        resume(&home, "greed", "", &format!("{}qy", &moves[step..=step]));
    }
    let without_ranks = |table: &str| {
        table
            .lines()
            .map(|line| line[6..].to_owned())
            .collect::<Vec<_>>()
    };
    let table = without_ranks(&home.output("greed -s"));
    assert!(table[0].contains(&format!(" {} ", home.output("greed-replay check").trim())));
    assert_eq!(table[1..], without_ranks(&honest)[..9]);
}

#[test]
fn a_part_that_has_been_continued_is_practice_and_belongs_to_its_game() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let home = Home::default();
        fs::create_dir_all(home.path(&format!("{FOLDER}/{name}"))).unwrap();
        home.write(&format!("{FOLDER}/{name}/first"), text);
        let first = id_of(&listed(&home, name)["games"][0]).to_owned();
        resume(&home, name, &first, keys);
        let second = id_of(&listed(&home, name)["games"][0]).to_owned();
        let tables =
            || [".greedscores", ".snake4scores"].map(|file| fs::read(home.path(file)).ok());
        let before = tables();
        let printed = resume(
            &home,
            name,
            &first.to_uppercase(),
            &keys.replace("hjkl", "hjklyubn"),
        );
        assert!(
            printed.starts_with(&format!("That game went on as {second}.\n"))
                && printed.contains("A retry is practice")
        );
        assert_eq!(
            (tables(), &listed(&home, name)["games"][0]["practice"]),
            (before, &true.into())
        );
        let rows = latest_games(&|line| home.command(line), name);
        assert!(
            rows.len() == 2 && rows[0].contains(&second) && rows[1].contains("1 retry, score "),
            "{rows:?}"
        );
    }
}

#[test]
fn of_two_continuations_at_once_only_one_counts() {
    for moves_first in [false, true] {
        let home = Home::default();
        home.command("GREED_SEED=22 greed")
            .run_with_input("yj")
            .cleanly();
        let id = id_of(&listed(&home, "greed")["games"][0]).to_owned();
        let mut early = Terminal::start(home.command("greed-replay resume"));
        early.wait_for("Resuming ");
        early.press(if moves_first { "l" } else { "" });
        let late = resume(&home, "greed", &id, "lkn");
        early.send("lqy");
        assert_eq!(early.finish(), 0);
        assert_eq!(late.starts_with("That game is still running"), moves_first);
        assert_eq!(
            latin1(&early.output).contains("continued somewhere else meanwhile"),
            !moves_first
        );
        assert_eq!(home.output("greed -s").lines().count(), 1);
        let rows = latest_games(&|line| home.command(line), "greed");
        assert!(rows.len() == 2 && rows[1].contains("1 retry"), "{rows:?}");
    }
}

#[test]
fn a_continuation_that_could_not_be_kept_is_practice_and_leaves_its_game_open() {
    with_machine(|| {
        let play = |line| ADA.command(line).run_with_input("hjkl");
        play("GREED_SEED=22 greed").cleanly();
        let table = || fs::read(format!("{}/.greedscores", ADA.home())).unwrap();
        let before = table();
        ADA.output(&format!("chmod 500 {FOLDER}/greed"));
        let finished = play("greed-replay resume");
        finished.expect(0, "the game was not kept");
        assert!(finished.stdout.starts_with("That game cannot go on yet") && table() == before);
        ADA.output(&format!("chmod 700 {FOLDER}/greed"));
        assert!(
            play("greed-replay resume")
                .cleanly()
                .contains("went to your personal table")
        );
    });
}

#[test]
fn games_on_one_seed_keep_their_own_continuations_and_retries() {
    let home = home_with(
        "greed",
        &[
            "seed 22\nmoves y".to_owned(),
            "seed 22\nmoves yj".to_owned(),
        ],
    );
    let player = &|line: &str| home.command(&format!("GAMES_HISTORY=. {line}"));
    let list = json(player, "greed");
    let [longer, shorter] = [0, 1].map(|index| id_of(&list["games"][index]));
    // Both of these begin with all the moves of the other game.
    for (option, keys) in [("--from-move 0", "yjl"), ("", "jlk")] {
        player(&format!("greed-replay resume {shorter} {option}"))
            .run_with_input(keys)
            .cleanly();
    }
    let rows = latest_games(player, "greed");
    assert!(
        rows.len() == 3 && rows[1].contains("1 retry") && rows[2].contains(longer),
        "{rows:?}"
    );
}

#[test]
fn recordings_that_name_each_other_in_a_circle_are_still_listed() {
    let texts = ["y", "yj"].map(|moves| format!("seed 22\norigin resumed\nmoves {moves}"));
    let list = |home: &Home| {
        json(
            &|line| home.command(&format!("GAMES_HISTORY=. {line}")),
            "greed",
        )
    };
    let ids = list(&home_with("greed", &texts));
    let home = home_with(
        "greed",
        &[0, 1].map(|index| {
            format!(
                "{}\n# from recording {}",
                texts[index],
                id_of(&ids["games"][index])
            )
        }),
    );
    let rows = latest_games(
        &|line| home.command(&format!("GAMES_HISTORY=. {line}")),
        "greed",
    );
    assert!(
        rows.len() == 1 && rows[0].contains(id_of(&ids["games"][0])),
        "{rows:?}"
    );
}

#[test]
fn resume_takes_a_dropped_game_before_a_newer_retry() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let home = home_with(name, &[text.to_owned()]);
        let resume = |arguments, keys| {
            let line =
                format!("GAMES_HISTORY=. SNAKE4_UI=terminal {name}-replay resume {arguments}");
            home.command(&line).run_with_input(keys).cleanly()
        };
        home.write("other", format!("{text}played 2021-01-01T00:00:00Z"));
        assert!(resume("other --from-move 2", keys).contains("A retry is practice"));
        for _ in 0..2 {
            assert!(resume("", "").contains(" (2020-01-01 00:00, score "));
        }
        fs::remove_file(home.path(&format!("{name}/0.txt"))).unwrap();
        assert!(resume("", "").contains("as practice"));
    }
}

#[test]
fn a_snake4_game_that_idled_out_goes_on_from_where_its_wait_began() {
    const START: &str = "recording snake4 1\nseed 4\nlevel 1\norigin fair\n";
    let home = Home::default();
    // The first snake runs north into the fence, and the second lies still.
    let idled = format!("{START}moves n 115. 3960.\n");
    let check = |text: &str| {
        home.command("snake4-replay check -")
            .run_with_input(text)
            .cleanly()
            .trim()
            .parse::<u32>()
            .unwrap()
    };
    let other = format!("{START}moves n 115. n 115.\n");
    let (at_death, after_idling, runner_up) = (
        check(&format!("{START}moves n 115.")),
        check(&idled),
        check(&other),
    );
    assert!(0 < at_death && at_death < runner_up && runner_up < after_idling);
    fs::create_dir_all(home.path(&format!("{FOLDER}/snake4"))).unwrap();
    for (day, text, claims) in [
        (1, other, format!("score {runner_up}")),
        (2, idled, format!("ending idle\nscore {after_idling}")),
    ] {
        home.write(
            &format!("{FOLDER}/snake4/{day}"),
            format!("{text}{claims}\nplayed 2020-01-0{day}T00:00:00Z"),
        );
    }
    let user = shell("id -un || true").succeed();
    home.write(
        ".snake4scores",
        format!(
            "1\n{},A,{after_idling},1,2020-01-02 00:00:00\n",
            user.trim()
        ),
    );

    let mut terminal = Terminal::start(home.command("snake4-replay resume"));
    terminal.wait_for("PAUSED");
    let shown = terminal.text().replace(' ', "");
    assert!(
        shown.contains("Lives:2") && shown.contains(&format!("Score:{at_death}")),
        "{shown}"
    );
    terminal.send(format!(" {LEFT}q"));
    assert_eq!(terminal.finish(), 0);
    assert!(
        home.output("snake4-replay show")
            .contains("moves n 115. p ")
    );
    assert_eq!(latest_games(&|line| home.command(line), "snake4").len(), 2);
    assert!(latin1(&terminal.output).contains(&format!(", from {at_death} before it idled.")));
    // The points for idling are gone, so the table and the list both go back to the other game.
    assert_eq!(
        terminal.closing_lines().last().unwrap(),
        &format!("Your personal best is {runner_up}.")
    );
    assert_eq!(
        (
            saved_game(&home).0,
            &listed(&home, "snake4")["bests"][0]["score"]
        ),
        (runner_up, &runner_up.into())
    );
}
