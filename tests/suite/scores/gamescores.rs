//! `gamescores`, the administrator's tool.

use std::fs;
use std::ops::Range;

use harness::home::Home;
use harness::machine::{
    ADA, GREED_SITE, LONG_NAMED, ROOT, SNAKE4_SITE, User, with_machine, with_originals,
};
use harness::process::{Process, Run, shell};
use harness::programs::score_file;
use serde_json::{Value, json};

use crate::helpers::tables::{on_machines, rows_of};

fn home_with(files: &[(&str, &str)]) -> Home {
    let home = Home::default();
    for (name, source) in files {
        home.write(name, score_file(source));
    }
    home
}

fn as_json(home: &Home, game: &str) -> Value {
    let listed = home
        .command(&format!("gamescores list {game} --json --file table"))
        .succeed();
    serde_json::from_str(&listed).unwrap()
}

#[test]
fn list_prints_what_the_game_does_and_ignores_its_variable() {
    for (game, lister, source) in [
        ("greed", "greed -s", "greed-full.hs"),
        ("snake4", "snake4scores", "full.score"),
    ] {
        let home = home_with(&[("table", source)]);
        let variable = format!("{}_SCOREFILE=table", game.to_uppercase());
        assert_eq!(
            home.output(&format!("gamescores list {game} -f table")),
            home.output(&format!("{variable} {lister}"))
        );
        home.command(&format!("{variable} gamescores list {game}"))
            .run()
            .expect(1, "games-under-test");
    }
}

#[test]
fn json_is_valid_whatever_a_name_holds() {
    let home = home_with(&[("table", "later-order.hs")]);
    let wanted = json!({"rank": 1, "user": "ada", "score": 100, "percentage": 50.0, "time": 1700000000, "width": 20, "height": 10, "largest_digit": 5});
    assert_eq!(as_json(&home, "greed")[0], wanted);
    home.write(
        "table",
        b"1\nj\xf8rn\\,a \"b\"\x1b\x9b zo\xc3\xab,5,2,2020-01-01 00:00:00\n",
    );
    let wanted = json!([{"rank": 1, "user": "jørn\\", "real_name": "a \"b\"?? zoë", "score": 5, "level": 2, "date": "2020-01-01 00:00:00"}]);
    assert_eq!(as_json(&home, "snake4"), wanted);
    home.output("gamescores remove snake4 -f table --user 'jørn\\'");
    assert_eq!(as_json(&home, "snake4"), json!([]));
}

#[test]
fn remove_prints_what_it_removed_and_a_dry_run_writes_nothing() {
    let home = home_with(&[("table", "later-32-bit.hs")]);
    let dry_run = home.output("gamescores remove greed -f table --rank 1 --dry-run");
    assert_eq!(home.read("table"), score_file("later-32-bit.hs"));
    let done = home.output("gamescores remove greed -f table --user ada");
    assert_eq!(
        done,
        "Removed 1 entry:\n  1. 2023-11-14T22:13:20    900 51.78% ada\n"
    );
    assert_eq!(dry_run, done.replace("Removed", "Would remove"));
    assert_eq!(
        home.read("table")[..56],
        score_file("later-32-bit.hs")[56..112]
    );
    for (arguments, complaint) in [
        ("table -u ada", "no entry of user"),
        ("table -r 2", "no rank 2"),
        ("typo -r 1", "No such file"),
    ] {
        home.command(&format!("gamescores remove greed -f {arguments}"))
            .run()
            .expect(1, complaint);
    }
    assert!(!home.path("typo").exists());
}

#[test]
fn merging_any_layout_twice_changes_nothing() {
    for source in [
        "greed-version-3.hs",
        "greed-32-bit.hs",
        "greed-full.hs",
        "later-32-bit.hs",
    ] {
        let home = home_with(&[("source", source)]);
        assert!(
            home.output("gamescores merge greed source -f table -n")
                .starts_with("Would enter")
        );
        assert!(!home.path("table").exists());
        home.output("gamescores merge greed - -f table <source");
        assert_eq!(
            home.output("gamescores list greed -f table"),
            home.output("gamescores list greed -f source")
        );
        let merged = home.read("table");
        assert_eq!(
            home.output("gamescores merge greed source table -f table"),
            "Entered no entries.\n"
        );
        assert_eq!(home.read("table"), merged);
    }
}

#[test]
fn merge_takes_one_users_entries_and_warns_of_boards_that_it_cannot_store() {
    let home = home_with(&[("snake4", "clean.score"), ("greed", "later-order.hs")]);
    let entered = home.output("gamescores merge snake4 snake4 -f table --user robert");
    assert!(
        entered.starts_with("Entered 1 entry:\n  1. robert "),
        "{entered}"
    );
    home.write("plain", score_file("greed-three.hs"));
    let merged = home.command("gamescores merge greed greed -f plain").run();
    merged.expect(0, "leaving out 1 game: this table can store only");
    assert_eq!(
        (rows_of("bo", &merged.stdout), home.read("plain").len()),
        (1, 560)
    );
}

#[test]
fn a_table_gains_boards_only_if_it_is_empty_and_needs_them_or_is_being_restored() {
    let (three, empty) = (score_file("greed-three.hs"), vec![0; 560]);
    for (table, arguments, warning, entries, length) in [
        (&vec![], "boards", "4.2 cannot read", 2, 640),
        (&empty, "three boards", "4.2 cannot read", 5, 640),
        (&empty, "boards --user bo", "", 1, 560),
        (&empty, "standard", "", 10, 560),
        (&empty, "standard --restore", "", 10, 640),
        (&three, "boards --restore", "", 5, 640),
        (&three, "three --restore", "", 3, 560),
    ] {
        let home = home_with(&[
            ("three", "greed-three.hs"),
            ("boards", "later-order.hs"),
            ("standard", "greed-board-sizes.hs"),
        ]);
        home.write("table", table);
        let line = format!("gamescores merge greed -f table {arguments}");
        let merged = home.command(&line).run();
        merged.expect(0, warning);
        assert_eq!(merged.stderr.lines().count(), warning.lines().count());
        let count = as_json(&home, "greed").as_array().unwrap().len();
        assert_eq!(
            (count, home.read("table").len()),
            (entries, length),
            "{line}"
        );
    }
}

#[test]
fn one_damaged_source_stops_the_whole_merge() {
    let home = home_with(&[("good", "clean.score"), ("bad", "appended-typo.score")]);
    home.command("gamescores merge snake4 good bad -f table")
        .run()
        .expect(1, "`bad' is damaged: line 4");
    home.write("noise", score_file("not-a-table.hs"));
    home.command("gamescores merge greed noise -f table")
        .run()
        .expect(1, "no greed table");
    assert!(!home.path("table").exists());
}

#[test]
fn merging_both_ways_gives_a_tie_to_the_earlier_game() {
    let home = home_with(&[("a", "tie-a.hs"), ("b", "tie-b.hs")]);
    assert_eq!(
        home.output("gamescores merge greed a -f b"),
        "Entered no entries.\n"
    );
    assert_eq!(
        home.output("gamescores merge greed b -f a"),
        "Entered 1 entry:\n 10. 2020-09-13T12:26:40    500 28.77% bo\n"
    );
    assert_eq!(home.read("a"), home.read("b"));

    // snake4's table is full, and the tie is for its last place.
    let full: String = (1..200)
        .map(|user| format!("u{user},U,{},1,2020-01-01 00:00:00\n", 900 - user))
        .collect();
    let later = format!("200\n{full}ada,Ada,5,1,2021-01-01 00:00:00\n");
    let earlier = format!("200\n{full}bo,Bo,5,1,2019-01-01 00:00:00\n");
    home.write("a", &later);
    home.write("b", &earlier);
    home.output("SNAKE4_SCOREFILE=a snake4 -M b");
    assert_eq!(
        home.read("a"),
        later.as_bytes(),
        "-M keeps the original's rule"
    );
    home.output("gamescores merge snake4 a -f b");
    home.output("gamescores merge snake4 b -f a");
    assert_eq!([home.read("a"), home.read("b")], [earlier.as_bytes(); 2]);
}

#[test]
fn merge_reports_a_new_entry_that_is_listed_like_the_one_it_replaces() {
    let home = Home::default();
    // A listing shows only the first 25 bytes of a real name.
    let entry = |end| format!("ada,{}{end},5,1,2020-01-01 00:00:00\n", "A".repeat(25));
    home.write("table", entry('y'));
    home.write("other", entry('x'));
    assert!(
        home.output("gamescores merge snake4 other -f table")
            .starts_with("Entered 1 entry")
    );
}

#[test]
fn the_other_games_table_is_refused_by_name() {
    for (game, owner, contents) in [
        ("greed", "snake4", score_file("clean.score")),
        ("greed", "snake4", score_file("full.score")),
        ("greed", "snake4", score_file("appended-typo.score")),
        ("greed", "snake4", b"0\n".to_vec()),
        ("snake4", "greed", score_file("greed-three.hs")),
        ("snake4", "greed", score_file("greed-version-3.hs")),
        ("snake4", "greed", score_file("greed-cut-short.hs")),
        ("snake4", "greed", score_file("later-order.hs")),
        ("snake4", "greed", vec![0; 560]),
    ] {
        let home = Home::default();
        home.write("table", &contents);
        home.write("empty", "");
        let complaint = format!("is a {owner} table, not a {game} table");
        for command in [
            "repair GAME -f table",
            "repair GAME -f table --dry-run",
            "list GAME -f table",
            "remove GAME -f table --rank 1",
            "merge GAME empty -f table",
            "merge GAME table -f new",
            "merge GAME - -f new <table",
        ] {
            let line = format!("gamescores {}", command.replace("GAME", game));
            home.command(&line).run().expect(1, &complaint);
        }
        let checked = home
            .command(&format!("gamescores check {game} -f table"))
            .run();
        assert!(
            checked.status == 1
                && checked.stdout.contains(&complaint)
                && !checked.stdout.contains("repair")
        );
        assert_eq!(home.read("table"), contents);
        assert!(!home.path("table.damaged").exists() && !home.path("new").exists());
    }
}

#[test]
fn check_moves_a_misplaced_tables_entries_to_their_own_game() {
    let snake4_table = score_file("clean.score");
    with_machine(|| {
        fs::write(GREED_SITE, &snake4_table).unwrap();
        let checked = ROOT.command("gamescores check greed").run();
        let (_, remedy) = checked.stdout.split_once("To mend: ").unwrap();
        ROOT.output(&format!("sh -c '{remedy}'"));
        ROOT.output("gamescores check");
        assert_eq!(fs::read(SNAKE4_SITE).unwrap(), snake4_table);
        assert_eq!(
            fs::read(format!("{GREED_SITE}.damaged")).unwrap(),
            snake4_table
        );
    });
}

#[test]
fn the_remedy_for_a_missing_table_spares_one_that_is_back() {
    on_machines(|game| {
        fs::remove_file(game.site).unwrap();
        let checked = ROOT.command("gamescores check").run();
        let mut lines = checked.stdout.lines();
        let remedy = lines.find_map(|line| line.strip_prefix("    To mend: "));
        fs::write(game.site, &game.table).unwrap();
        shell(remedy.unwrap()).succeed();
        assert!(game.site_is_unchanged());
    });
}

#[test]
fn check_finds_the_games_in_the_folder_beside_its_own() {
    with_machine(|| {
        shell("mkdir -p /var/opt/bin /var/opt/games; mv /var/bin/gamescores /var/opt/bin; mv /var/bin/greed /var/opt/games; chmod g-s /var/opt/games/greed").succeed();
        let checked = ROOT.command("/var/opt/bin/gamescores check greed").run();
        assert!(
            checked
                .stdout
                .contains("/var/opt/games/greed is not set-gid"),
            "{checked:?}"
        );
    });
}

#[test]
fn user_matches_a_login_that_was_too_long_to_store() {
    on_machines(|game| {
        let login = "n".repeat(32) + "-and-more";
        let passwd = fs::read_to_string("/etc/passwd").unwrap();
        fs::write("/etc/passwd", passwd.replace(&login[..32], &login)).unwrap();
        game.play_as(LONG_NAMED).cleanly();
        for (command, report) in [
            (
                format!("merge {} {} -f copy", game.name, game.site),
                "Entered 1 entry",
            ),
            (format!("remove {}", game.name), "Removed 1 entry"),
        ] {
            let output = ROOT.output(&format!("gamescores {command} --user {login}"));
            assert!(
                output.starts_with(report) && output.contains(&login[..32]),
                "{output}"
            );
        }
    });
}

#[test]
fn merge_reads_pipes_by_any_name() {
    for (game, source) in [("greed", "greed-full.hs"), ("snake4", "full.score")] {
        for script in [
            "cat source | MERGE /dev/stdin",
            "MERGE /dev/stdin <source",
            "MERGE <(sleep 0.1; cat source)",
            "cat source | MERGE /proc/self/fd/0",
            "mkfifo fifo; cat source >fifo & MERGE fifo",
        ] {
            let home = home_with(&[("source", source)]);
            let script = script.replace("MERGE", &format!("gamescores merge {game} -f table"));
            home.output(&format!("bash -c '{script}'"));
            let list = |file| home.output(&format!("gamescores list {game} -f {file}"));
            assert_eq!(list("table"), list("source"), "{script}");
        }
    }
}

#[test]
fn merge_warns_of_an_empty_pipe_and_refuses_an_endless_one() {
    let home = Home::default();
    home.command("gamescores merge snake4 - -f table --quiet")
        .run()
        .expect(0, "standard input is empty");
    home.command("gamescores merge greed - -f table </dev/zero")
        .run()
        .expect(1, "16 MiB");
}

#[test]
fn merge_does_not_wait_on_a_players_fifo() {
    with_machine(|| {
        ADA.output("mkfifo .snake4scores");
        let line = format!("gamescores merge snake4 {}/.snake4scores", ADA.home());
        ROOT.command(&line).run().expect(1, "not a regular file");
    });
}

#[test]
fn quiet_hides_reports_but_not_errors() {
    let home = home_with(&[("table", "appended-typo.score"), ("other", "other.score")]);
    let run = |command| {
        home.command(&format!("gamescores {command} -f table --quiet"))
            .run()
    };
    run("merge snake4 other").expect(1, "is damaged");
    for command in ["repair snake4", "merge snake4 other", "remove snake4 -r 1"] {
        let before = home.read("table");
        assert_eq!(run(command).cleanly(), "");
        assert_ne!(home.read("table"), before);
    }
    assert_eq!(run("check snake4").cleanly(), "");
}

#[test]
fn every_command_judges_a_damaged_table_alike_and_repair_keeps_its_good_entries() {
    let wiped = |source, range: Range<usize>, filler| {
        let mut table = score_file(source);
        table[range].fill(filler);
        table
    };
    let full = score_file("greed-full.hs");
    for (game, damaged, good_entries) in [
        ("greed", wiped("greed-full.hs", 0..56, 0), 9),
        ("greed", wiped("greed-full.hs", 224..280, 0), 9),
        ("greed", wiped("greed-three.hs", 104..108, 0xFF), 2),
        ("greed", wiped("later-32-bit.hs", 0..56, 0), 1),
        ("greed", [&full[..], b"\n"].concat(), 10),
        ("greed", full[..300].to_vec(), 5),
        ("greed", full[..280].to_vec(), 5),
        ("snake4", score_file("appended-typo.score"), 2),
        ("snake4", score_file("count-too-low.score"), 5),
    ] {
        let home = Home::default();
        home.write("table", &damaged);
        home.write("empty", "");
        let run = |command: &str| {
            let line = format!("gamescores {}", command.replace("GAME", game));
            home.command(&line).run()
        };
        let checked = run("check GAME -f table");
        assert_eq!(checked.status, 1);
        let (_, rest) = checked.stdout.split_once("is damaged: ").unwrap();
        let complaint = format!(
            "is damaged: {}; see gamescores repair",
            rest.lines().next().unwrap()
        );
        for command in [
            "list GAME -f table",
            "remove GAME -f table --rank 1",
            "remove GAME -f table --rank 1 --dry-run",
            "merge GAME empty -f table",
            "merge GAME table -f empty",
            "merge GAME - -f empty <table",
        ] {
            run(command).expect(1, &complaint);
        }
        let listed = run("list GAME -f table --json");
        listed.expect(1, &complaint);
        assert_eq!(listed.stdout.matches("\"rank\"").count(), good_entries);
        let preview = run("repair GAME -f table --dry-run").cleanly();
        assert!(preview.contains(&format!("Would keep {good_entries} entr")));
        assert!(home.read("table") == damaged && home.read("empty").is_empty());

        let report = run("repair GAME -f table").cleanly();
        assert!(report.contains(&format!("Kept {good_entries} entr")));
        assert_eq!(home.read("table.damaged"), damaged);
        assert_eq!(run("list GAME -f table --json").stdout, listed.stdout);
        run("check GAME -f table").cleanly();
        assert_eq!(
            run("repair GAME -f table").cleanly(),
            "Nothing to repair.\n"
        );
    }
}

#[test]
fn an_interrupted_save_is_no_damage_but_check_mentions_it() {
    let home = Home::default();
    let table = score_file("greed-three.hs");
    // This is the gap and the first byte of a recovery copy.
    home.write("table", [&table[..], &[0; 4096], b"\xFF"].concat());
    assert_eq!(as_json(&home, "greed").as_array().unwrap().len(), 3);
    home.output("gamescores merge greed table -f copy");
    let check = "gamescores check greed -f table --quiet";
    home.command(check)
        .run()
        .expect(0, "a save was interrupted");
    home.output("gamescores repair greed -f table");
    assert_eq!(
        (home.output(check), home.read("table")),
        (String::new(), home.read("copy"))
    );
}

#[test]
fn a_usage_error_names_its_cause_and_exits_with_2() {
    let home = Home::default();
    for (arguments, cause) in [
        ("", "requires a subcommand"),
        ("lsit greed", "a similar subcommand exists: 'list'"),
        ("list", "<GAME>"),
        ("check --file x", "<GAME>"),
        ("list snake", "possible values: greed, snake4"),
        ("list greed x", "unexpected argument 'x'"),
        ("list greed -n", "unexpected argument '-n'"),
        ("list greed -q", "unexpected argument '-q'"),
        ("remove greed", "<--user <USER>|--rank <N>>"),
        ("remove greed -u a -r 1", "cannot be used with"),
        ("remove greed --rank 0", "invalid value '0' for '--rank"),
        ("merge greed", "<FILE>..."),
        ("list greed \"$(printf -- '--a\\302\\233b')\"", "'--a?b'"),
    ] {
        let finished = home.command(&format!("gamescores {arguments}")).run();
        finished.expect(2, cause);
        assert!(finished.stderr.starts_with("gamescores: ") && finished.stderr.contains("--help"));
    }
}

#[test]
fn each_remedy_that_check_gives_works() {
    for (breakage, problem) in [
        ("rm $T", "is missing"),
        ("chgrp 0 $T", "has the group root"),
        ("chown 61001 $T", "is not root's"),
        ("chmod 644 $T", "mode 644"),
        ("chmod 666 $T", "anyone can forge"),
        ("chmod 700 /var/games", "cannot look into"),
        ("chmod g-s $P", "is not set-gid"),
        ("echo junk > $T", "is damaged"),
        ("chmod g+s /var/bin/gamescores", "gamescores is set-gid"),
        ("chmod g+s /var/bin/snake-play", "snake-play is set-gid"),
        ("chmod u+s /var/bin/greed-replay", "greed-replay is set-uid"),
    ] {
        on_machines(|game| {
            assert_eq!(
                ROOT.output("gamescores check")
                    .matches("will reach")
                    .count(),
                2
            );
            shell(breakage)
                .env("T", game.site)
                .env("P", format!("/var/bin/{}", game.name))
                .succeed();
            let checked = ROOT.command("gamescores check").run();
            assert!(
                checked.status == 1 && checked.stdout.contains(problem),
                "{checked:?}"
            );
            for remedy in checked
                .stdout
                .lines()
                .filter_map(|line| line.strip_prefix("    To mend: "))
            {
                ROOT.command(&format!("sh -c '{remedy}'")).succeed();
            }
            let again = ROOT.command("gamescores check").run();
            assert_eq!(again.status, 0, "{}", again.stdout);
            game.play_as(ADA).cleanly();
            assert_eq!(rows_of("ada", &game.listing(game.site)), 1, "{breakage}");
        });
    }
}

#[test]
fn check_warns_of_the_flag_that_keeps_scores_off_the_site() {
    on_machines(|game| {
        let check = format!("gamescores check {}", game.name);
        assert!(ADA.command(&check).run().cleanly().contains("will reach"));

        let with_flag = |line: &str| format!("setpriv --no-new-privs env {line}");
        ADA.command(&with_flag(game.play))
            .run_with_input(game.keys)
            .cleanly();
        assert_eq!(rows_of("ada", &game.listing(game.site)), 0);
        for user in [ADA, ROOT] {
            for line in [&check, &format!("{check} --quiet")] {
                let checked = user.command(&with_flag(line)).run();
                checked.expect(0, "the no-new-privileges flag is set");
                assert!(!checked.stdout.contains("will reach"), "{checked:?}");
            }
        }
    });
}

#[test]
fn a_player_cannot_change_the_table_even_if_the_tool_is_made_set_gid() {
    on_machines(|game| {
        shell("chgrp 60 /var/bin/gamescores; chmod 2755 /var/bin/gamescores").succeed();
        ADA.command(&format!("gamescores remove {} --rank 1", game.name))
            .run()
            .expect(1, "Permission denied");
        assert!(game.site_is_unchanged());
    });
}

#[test]
fn its_writes_survive_a_kill_or_an_error_at_any_step() {
    if harness::lacks(&["strace"]) {
        return;
    }
    let calls = ["pwrite64", "fdatasync", "ftruncate", "write"];
    for (command, source) in [
        ("remove snake4 -r 1", "clean.score"),
        ("merge snake4 other", "clean.score"),
        ("repair snake4", "appended-typo.score"),
    ] {
        let outcome = |wrapper| {
            let home = home_with(&[("table", source), ("other", "other.score")]);
            let status = home
                .command(&format!("{wrapper} gamescores {command} -f table"))
                .run()
                .status;
            let listed = home.command("gamescores list snake4 -f table").run();
            let is_repaired = command.starts_with("repair") && listed.status == 0;
            assert!(!is_repaired || home.read("table.damaged") == score_file(source));
            (status, (listed.status, listed.stdout))
        };
        let [(_, old), (_, new)] = ["true", ""].map(outcome);
        let mut wrappers: Vec<_> = [0, 50, 4200]
            .map(|limit| format!("prlimit --fsize={limit}"))
            .into();
        for (call, fault) in calls
            .iter()
            .flat_map(|call| [(call, "signal=KILL"), (call, "error=ENOSPC")])
        {
            wrappers.extend(
                (1..=3).map(|when| {
                    format!("strace -o /dev/null -e inject={call}:{fault}:when={when}")
                }),
            );
        }
        let outcomes: Vec<_> = wrappers.iter().map(|wrapper| outcome(wrapper)).collect();
        for (wrapper, (status, left)) in wrappers.iter().zip(&outcomes) {
            assert!(
                *left == new || (*status != 0 && *left == old),
                "{wrapper} {command}: {left:?}"
            );
        }
        assert!(outcomes.contains(&(137, old)) && outcomes.contains(&(137, new)));
    }
}

#[test]
fn twenty_at_once_among_finishing_games_lose_nothing() {
    with_machine(|| {
        let entry = |user| format!("{user},U,5,1,2020-01-01 00:00:00\n");
        fs::write(
            SNAKE4_SITE,
            (0..10)
                .map(|number| entry(format!("cheat{number}")))
                .collect::<String>(),
        )
        .unwrap();
        let start = |number: u32| {
            let game = User(62000 + number).command("SNAKE4_UI=terminal snake4");
            let merge = ROOT.command("gamescores merge snake4 -");
            let remove = ROOT.command(&format!("gamescores remove snake4 -u cheat{number}"));
            [
                (game, "1".to_owned()),
                (merge, entry(format!("new{number}"))),
                (remove, String::new()),
            ]
            .map(|(mut command, input)| Process::start_piped(&mut command, &input))
        };
        for process in (0..10).flat_map(start).collect::<Vec<_>>() {
            assert_eq!(process.finish().status, 0);
        }
        let listing = ROOT.output("snake4scores");
        assert_eq!(
            [". 620", ". new", "cheat"].map(|part| listing.matches(part).count()),
            [10, 10, 0]
        );
    });
}

#[test]
fn debians_programs_list_what_it_wrote() {
    let sources = ["greed-32-bit.hs", "spreadsheet.score"].map(score_file);
    with_originals(|| {
        for ((game, lister, site), source) in [
            ("greed", "greed -s", GREED_SITE),
            ("snake4", "snake4scores", SNAKE4_SITE),
        ]
        .into_iter()
        .zip(&sources)
        {
            fs::write("/var/source", source).unwrap();
            let agree = |command: &str| {
                ROOT.output(&format!("gamescores {command}"));
                let listing = ROOT.output(&format!("gamescores list {game}"));
                assert_eq!(ROOT.output(&format!("/var/bin/original/{lister}")), listing);
                assert!(listing.lines().count() > 3);
            };
            agree(&format!("merge {game} /var/source"));
            agree(&format!("remove {game} --rank 1"));
            shell(&format!("echo junk >> {site}")).succeed();
            agree(&format!("repair {game}"));
        }
    });
}

#[test]
fn repair_leaves_a_utf16_table_alone_but_empties_one_of_zeros() {
    let home = Home::default();
    let text = "\u{FEFF}1\r\nada,Ada,90,2,2010-12-17 21:27:34\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(home.path("table"), &utf16).unwrap();
    let repair = "gamescores repair snake4 -f table";
    home.command(repair).run().expect(1, "save it as UTF-8");
    assert_eq!(std::fs::read(home.path("table")).unwrap(), utf16);
    home.output(&format!("{repair} --force"));
    assert_eq!(home.read("table.damaged"), utf16);

    std::fs::write(home.path("table"), [0; 99]).unwrap();
    assert!(home.output(repair).ends_with("Kept no entries.\n"));
}
