//! What counts: a resumed game stays one game, with one row in each list and table, and loses no score.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use harness::eventually;
use harness::home::Home;
use harness::machine::{ADA, GREED_SITE, ROOT, SNAKE4_SITE, with_machine};
use harness::process::{Process, Run, latin1, shell};
use harness::programs;
use harness::terminal::{DOWN, LEFT, RIGHT, Terminal};

use crate::helpers::games::GAMES;
use crate::helpers::history::{
    AsPlayer, FOLDER, home_with, id_of, kept_count, latest_games, listed, listed_by,
    put_in_history, resume, running_copy_files, sync,
};
use crate::helpers::samples::{IDLED_OUT, NAMES, NEW_MOVES, SAMPLES};
use crate::helpers::tables::{greed_scores, rows_of, saved_game};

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
            // On any board, each pair of keys makes exactly one move, and two such moves cannot end the game.
            ("greed", _) => terminal.press(["hl", "jk"][part]),
            ("snake", 2) => press_until_the_end(&mut terminal, &sweep, DOWN.len()),
            ("snake", _) => terminal.press(&sweep),
            _ => {
                terminal.send(if part == 0 { "5k" } else { " k" });
                let shown = ["Lives:2", "Lives:1", "Runsnake4toplayagain"][part];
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
        let list = listed_by(player, name);
        let (last, score) = (&list["games"][0], &list["games"][0]["score"]);
        assert!(
            ["over", "won"].contains(&last["ending"].as_str().unwrap())
                && kept_count(&home, name) == 3,
            "{list}"
        );
        assert_eq!(list["bests"], serde_json::json!([last]));
        let category = match name {
            "greed" => "on the standard board",
            "snake4" => "at level 5",
            _ => "with WAIT=-1 CANNIBAL=1 SIZE=2 MAXSIZE=40 GROW=1",
        };
        assert_eq!(
            closing.last().unwrap(),
            &format!("{score} is your personal best {category}.")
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

const SITE_NOTE: &str = "Your personal table (seeded and resumed games stay off the site's):";

#[test]
fn a_seeded_games_rank_is_told_from_the_sites_only_where_there_is_a_site() {
    let has_note = |command| {
        let mut terminal = Terminal::start(command);
        terminal.wait_for("Score: 0");
        terminal.send("hqy");
        assert_eq!(terminal.finish(), 0);
        terminal.closing_lines()[0] == SITE_NOTE
    };
    with_machine(|| {
        let lines = [
            "GREED_SEED=22 greed",
            "greed",
            "GREED_SEED=22 GREED_SCOREFILE=own greed",
        ];
        assert_eq!(
            lines.map(|line| has_note(ADA.command(line))),
            [true, false, false]
        );
        let piped = ADA.command(lines[0]).run_with_input("hjkl").cleanly();
        assert!(!piped.contains("personal"));
        let mut snake4 = Terminal::start(ADA.command(GAMES[1].line));
        snake4.wait_for("to play");
        snake4.send("5k");
        GAMES[1].wait_for_the_move(&mut snake4);
        snake4.send("q");
        assert_eq!(snake4.finish(), 0);
        assert_eq!(
            snake4.closing_lines()[0],
            "Unfinished game: 150 points, rank 1, but not in the site's table."
        );
        fs::remove_file(GREED_SITE).unwrap();
        assert!(!has_note(ADA.command(lines[0])));
    });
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
            let list = listed_by(player, name);
            let [last, first] = [0, 2].map(|index| &list["games"][index]["score"]);
            if name == "greed" {
                assert_eq!(
                    [&closing[0], &closing[2]],
                    [
                        SITE_NOTE,
                        &format!("{last} is your personal best on the standard board.")
                    ]
                );
                assert_eq!(closing.len(), 3);
            } else {
                assert_eq!(
                    closing,
                    [format!("{last} is your personal best at level 5.")]
                );
            }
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
fn a_part_that_has_been_continued_is_a_retry_and_belongs_to_its_game() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let home = Home::default();
        put_in_history(&home, name, "first", text);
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
                && printed.contains("A retry enters no table")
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
fn of_two_resumes_at_once_the_second_is_a_retry_from_its_start() {
    for (first_keys, score) in [("", 18), ("l", 19)] {
        let home = Home::default();
        play_greed(&home, "yj");
        let id = newest_id(&home);
        let mut early = Terminal::start(home.command("greed-replay resume"));
        early.wait_for("Score: 13");
        early.press(first_keys);
        let late = resume(&home, "greed", &id, "lkn");
        assert!(late.starts_with("That game is still running") && late.contains("as a retry"));
        early.send("lqy");
        assert_eq!(early.finish(), 0);
        assert_eq!(greed_table(&home), [score]);
        let rows = latest_games(&|line| home.command(line), "greed");
        assert!(rows.len() == 2 && rows[1].contains("1 retry"), "{rows:?}");
    }
}

#[test]
fn of_several_resumes_that_start_at_the_same_moment_exactly_one_continues() {
    for _ in 0..10 {
        let home = Home::default();
        play_greed(&home, "y");
        let line = format!("greed-replay resume {}", newest_id(&home));
        let started =
            ["j", "jlk", "jl"].map(|keys| Process::start_piped(&mut home.command(&line), keys));
        let printed = started.map(|process| process.finish().cleanly());
        let retries = printed.iter().filter(|text| text.contains("as a retry"));
        assert_eq!((retries.count(), greed_table(&home).len()), (2, 1));
    }
}

#[test]
fn a_list_at_the_moment_of_a_resume_does_not_undo_its_claim() {
    if harness::lacks(&["strace"]) {
        return;
    }
    let home = Home::default();
    play_greed(&home, "y");
    let id = newest_id(&home);
    // This holds the running copy at each stage of being made, while the list looks for killed games.
    let slowly =
        "strace -D -o calls -e trace=fcntl,pwrite64 -e inject=fcntl,pwrite64:delay_enter=100ms";
    let mut first = Terminal::start(home.command(&format!("{slowly} greed-replay resume {id}")));
    let mut names = BTreeSet::new();
    eventually(|| {
        names.extend(running_copy_files(&home, "greed"));
        home.output("greed-replay");
        first.pump(Duration::ZERO);
        first.text().contains("Score: 4").then_some(())
    })
    .unwrap();
    assert!(names.iter().all(|path| path.exists()), "{names:?}");
    assert!(resume(&home, "greed", &id, "j").starts_with("That game is still running"));
}

#[test]
fn a_game_never_takes_the_row_of_another_with_the_same_score_and_nearly_the_same_time() {
    // The seeds differ in the last case, where the two would otherwise be one recording.
    for (other_time, other_seed) in [(997, 22), (1003, 22), (1000, 4)] {
        let home = Home::default();
        play_greed_at(&home, 1000, "GREED_SEED=22 greed", "y");
        let id = newest_id(&home);
        play_greed_at(
            &home,
            other_time,
            &format!("GREED_SEED={other_seed} greed"),
            "y",
        );
        assert_eq!(greed_table(&home), [4, 4]);
        resume(&home, "greed", &id, "j");
        assert_eq!(greed_table(&home), [13, 4]);
        resume(&home, "greed", "", "l");
        assert_eq!(greed_table(&home), [18, 4]);
        // Nothing now shows that the first part's row has been replaced.
        for score in [13, 18] {
            fs::remove_file(file_with_score(&home, score)).unwrap();
        }
        resume(&home, "greed", &id, "j");
        assert_eq!(greed_table(&home), [18, 13, 4]);
    }
}

#[test]
fn a_continuation_that_could_not_be_kept_is_a_retry_and_leaves_its_game_open() {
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
        let printed = play("greed-replay resume").cleanly();
        assert!(!printed.contains("retry") && table() != before, "{printed}");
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
    let list = listed_by(player, "greed");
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
        listed_by(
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
        assert!(resume("other --from-move 2", keys).contains("A retry enters no table"));
        for _ in 0..2 {
            assert!(resume("", "").contains(" (2020-01-01 00:00, score "));
        }
        fs::remove_file(home.path(&format!("{name}/0.txt"))).unwrap();
        assert!(resume("", "").contains("as a retry"));
    }
}

#[test]
fn a_snake4_game_that_idled_out_goes_on_from_its_last_death_and_keeps_its_row_and_its_best() {
    let home = Home::default();
    put_in_history(
        &home,
        "snake4",
        "idle",
        format!("{IDLED_OUT}played 2020-01-02T00:00:00Z"),
    );
    let user = shell("id -un || true").succeed();
    for score in [90, 186] {
        home.write(
            "row",
            format!("{},A,{score},1,2020-01-02 00:00:00\n", user.trim()),
        );
        home.output("snake4 -M row");
    }
    let table = home.read(".snake4scores");

    let mut terminal = Terminal::start(home.command("snake4-replay resume"));
    terminal.wait_for("PAUSED");
    let shown = terminal.text().replace(' ', "");
    assert!(
        shown.contains("Lives:2") && shown.contains("Score:30"),
        "{shown}"
    );
    terminal.send(format!(" {LEFT}q"));
    assert_eq!(terminal.finish(), 0);
    assert!(
        home.output("snake4-replay show")
            .contains("moves n 115. p ")
    );
    assert!(latin1(&terminal.output).contains(", from 30 before it idled."));
    assert_eq!(
        terminal.closing_lines().last().unwrap(),
        "You scored 30. Your personal best at level 1 is 186."
    );
    assert_eq!(home.read(".snake4scores"), table);
    assert_eq!(home.output("snake4-replay check best"), "186\n");
    let rows = latest_games(&|line| home.command(line), "snake4");
    assert!(rows.len() == 1 && rows[0].contains(" 30 "), "{rows:?}");
}

/// Plays greed on a seed that it takes for a random one, with its clock at `time`, and then hangs up.
fn play_greed_at(home: &Home, time: u32, line: &str, keys: &str) -> String {
    let preload = programs::folder().join("libpreload.so");
    let line = format!(
        "LD_PRELOAD={} FIXED_RANDOM=22 FIXED_TIME={time} {line}",
        preload.display()
    );
    let finished = home.command(&line).run_with_input(keys);
    assert_eq!(finished.status, 0, "{}", finished.stderr);
    finished.stdout
}

fn play_greed(home: &Home, keys: &str) {
    play_greed_at(home, 1_700_000_000, "greed", keys);
}

fn newest_id(home: &Home) -> String {
    id_of(&listed(home, "greed")["games"][0]).to_owned()
}

fn file_with_score(home: &Home, score: i64) -> PathBuf {
    let list = listed(home, "greed");
    let mut games = list["games"].as_array().unwrap().iter();
    games.find(|game| game["score"] == score).unwrap()["file"]
        .as_str()
        .unwrap()
        .into()
}

fn greed_table(home: &Home) -> Vec<i64> {
    greed_scores(&home.output("greed -s"))
}

/// Asserts that there is one game, without retries, whose last part has `score` and is the best.
#[track_caller]
fn assert_one_game_and_best(home: &Home, score: i64) {
    let (best, rows) = (
        &listed(home, "greed")["bests"][0],
        latest_games(&|line| home.command(line), "greed"),
    );
    assert_eq!(best["score"], score);
    assert!(
        rows.len() == 1 && rows[0].starts_with(id_of(best)) && !rows[0].contains('('),
        "{rows:?}"
    );
}

#[test]
fn of_two_machines_continuations_the_higher_counts_whichever_came_first() {
    for times in [
        [1_700_001_000, 1_700_002_000],
        [1_700_002_000, 1_700_001_000],
    ] {
        let (one, other) = (Home::default(), Home::default());
        play_greed(&one, "yj");
        sync(&one, &other);
        play_greed_at(&one, times[0], "greed-replay resume", "l");
        play_greed_at(&other, times[1], "greed-replay resume", "lkn");
        sync(&one, &other);
        sync(&other, &one);
        for home in [&one, &other] {
            assert_one_game_and_best(home, 27);
        }

        // The lower one can still go on, but it takes the game's row only with a higher score.
        let lower = file_with_score(&other, 18).display().to_string();
        assert!(
            resume(&other, "greed", &lower, "k")
                .ends_with("Your personal best on the standard board is 27.\n")
        );
        assert_eq!(greed_table(&other), [27]);
        resume(&one, "greed", "", "h");
        assert!(matches!(greed_table(&one)[..], [score] if score > 27));
    }
}

#[test]
fn a_best_needs_no_file_but_its_own() {
    let (home, new_home) = (Home::default(), Home::default());
    play_greed(&home, "yj");
    resume(&home, "greed", "", "lkn");
    fs::remove_file(file_with_score(&home, 13)).unwrap();
    put_in_history(
        &new_home,
        "greed",
        "best.txt",
        home.output("greed-replay show best"),
    );
    for home in [&home, &new_home] {
        assert_one_game_and_best(home, 27);
        assert!(
            resume(home, "greed", "", "h")
                .ends_with(" is your personal best on the standard board.\n")
        );
        assert!(matches!(greed_table(home)[..], [score] if score > 27));
    }
}

#[test]
fn a_game_stays_one_when_the_clock_is_set_back_and_its_middle_is_deleted() {
    let home = Home::default();
    play_greed(&home, "yj");
    play_greed_at(&home, 1_600_000_000, "greed-replay resume", "l");
    play_greed_at(&home, 1_500_000_000, "greed-replay resume", "kn");
    fs::remove_file(file_with_score(&home, 18)).unwrap();
    assert_one_game_and_best(&home, 27);
    assert!(resume(&home, "greed", "", "").contains("score 27)."));
    assert_eq!(greed_table(&home), [27]);
}

#[test]
fn a_game_that_was_played_with_the_clock_ahead_is_the_latest_only_while_there_is_no_other() {
    let (home, now) = (Home::default(), 1_700_000_000);
    let latest = || {
        let shown = play_greed_at(&home, now, "greed-replay show", "");
        let resumed = play_greed_at(&home, now, "greed-replay resume", "");
        (
            shown.contains("\nscore 13\n"),
            resumed.contains("score 13)."),
        )
    };
    play_greed_at(&home, now + 86_400, "greed", "yjl");
    assert_eq!(play_greed_at(&home, now, "greed-replay check", ""), "18\n");
    assert_eq!(latest(), (false, false));
    play_greed_at(&home, now, "greed", "yj");
    assert_eq!(latest(), (true, true));
}

#[test]
fn a_file_that_is_resumed_where_nothing_can_be_kept_is_a_retry_each_time() {
    for (settings, cause) in [
        ("GAMES_HISTORY=off", "GAMES_HISTORY is off"),
        ("GAMES_HISTORY=game/folder", "Not a directory"),
        (
            "HOME=$PWD/gone GREED_SCOREFILE=.greedscores",
            "there is no home folder",
        ),
    ] {
        let home = Home::default();
        play_greed(&home, "yj");
        home.write("game", home.output("greed-replay show"));
        for keys in ["l", "lk", "lkn"] {
            let resumed = home
                .command(&format!("{settings} greed-replay resume game"))
                .run_with_input(keys)
                .stdout;
            let reason = resumed.lines().next().unwrap();
            assert!(
                reason.starts_with("That game cannot go on") && reason.contains(cause),
                "{reason}"
            );
        }
        assert_eq!(greed_table(&home), [13]);
    }
}

#[test]
fn a_continuation_says_why_it_sets_no_best() {
    for (origin, reason) in [
        ("seeded", "on a chosen seed"),
        ("resumed", "whose first part is missing"),
    ] {
        let home = Home::default();
        put_in_history(
            &home,
            "greed",
            "game",
            format!("seed 22\norigin {origin}\nmoves yj"),
        );
        for keys in ["l", "k"] {
            assert!(
                resume(&home, "greed", "", keys)
                    .ends_with(&format!(". A game {reason} sets no best.\n"))
            );
        }
    }
}

#[test]
fn a_snake4_game_whose_last_snake_never_moved_goes_on_from_the_last_death_of_one_that_did() {
    let home = Home::default();
    // The headbanger ends the first game, and the second is quit after he has taken one life.
    for (moves, ending, start, lives) in [
        ("n 4908.", "over", "n 23. p ", 2),
        ("n 3000.", "quit", "n 23. p ", 2),
        ("n 23. s 23. 9.", "hang-up", "n 23. s 23. p ", 1),
        ("w 30.", "quit", "p ", 3),
    ] {
        let text = format!("recording snake4 1\nseed 5\nlevel 5\nending {ending}\nmoves {moves}");
        let _ = fs::remove_dir_all(home.path(".local"));
        put_in_history(&home, "snake4", "game", text);
        home.output("snake4-replay check");
        let mut terminal = Terminal::start(home.command("snake4-replay resume"));
        terminal.wait_for("PAUSED");
        let shown = terminal.text().replace(' ', "");
        let score = 150 * (3 - lives);
        assert!(
            shown.contains(&format!("Lives:{lives}")),
            "{moves}: {shown}"
        );
        assert!(
            shown.contains(&format!("Score:{score}")),
            "{moves}: {shown}"
        );
        terminal.send("kq");
        assert_eq!(terminal.finish(), 0);
        let continued = home.output("snake4-replay show");
        assert!(
            continued.contains(&format!("\nmoves {start}")),
            "{continued}"
        );
        assert_eq!(latest_games(&|line| home.command(line), "snake4").len(), 1);
    }

    home.write(
        "lost",
        "recording snake4 1\nseed 5\nlevel 5\nmoves n 23. n 23. n 23.",
    );
    let refused = home.command("snake4-replay resume lost").run();
    refused.expect(1, "is finished (over)");
}
