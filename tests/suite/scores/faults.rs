//! Faults during a save. The table must stay whole, and a score that is not saved must be reported.
//! These tests use personal and named files, so they do not need root.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use harness::home::Home;
use harness::process::{Process, Run};
use harness::programs::score_file;
use harness::terminal::Terminal;

use crate::helpers::games::GAMES;
use crate::helpers::tables::{Subject, in_homes};

fn start_in_a_terminal(game: &Subject, home: &Home, wrapper: &str) -> Terminal {
    let mut terminal = Terminal::start(home.command(&format!("{wrapper} {}", game.play)));
    terminal.wait_until("a screen", |terminal| terminal.screen().alternate_screen());
    terminal
}

#[test]
fn a_damaged_named_file_is_refused_before_a_new_or_resumed_game() {
    in_homes(|game, home| {
        // A hang-up leaves a game to resume.
        let seeded = if game.name == "greed" {
            &GAMES[0]
        } else {
            &GAMES[1]
        };
        let mut terminal = seeded.open(home, "");
        terminal.press("\x1bOA");
        seeded.wait_for_the_move(&mut terminal);
        terminal.hang_up().finish();

        // greed can list the second file, but would not overwrite it.
        for damaged in [
            game.damaged.clone(),
            [&game.table, &b"some junk\n"[..]].concat(),
        ] {
            home.write("named", &damaged);
            let variable = format!("{}_SCOREFILE=named", game.prefix);
            let advice = format!(
                "gamescores repair {} --file \"${}_SCOREFILE\"",
                game.name, game.prefix
            );
            let resume = format!("SNAKE4_UI=terminal {}-replay resume", game.name);
            for program in [game.play, &resume] {
                let refused = home
                    .command(&format!("{variable} {program}"))
                    .run_with_input(game.keys);
                // Opening the screen would have written escape sequences.
                assert!(
                    refused.status != 0
                        && !refused.stdout.contains('\x1b')
                        && refused.stderr.contains(&advice),
                    "{program}: {refused:?}"
                );
            }
            assert_eq!(home.read("named"), damaged);

            home.output(&format!("{variable} sh -c '{advice}'"));
            game.play_in(home, &variable).cleanly();
        }
    });
}

#[test]
fn a_named_file_that_is_damaged_during_the_game_is_left_alone() {
    in_homes(|game, home| {
        let mut terminal =
            start_in_a_terminal(game, home, &format!("{}_SCOREFILE=named", game.prefix));
        home.write("named", &game.damaged);
        terminal.send(format!("{}qyq", game.keys));
        assert_eq!(terminal.finish(), game.failure);
        assert!(terminal.closing_lines().concat().contains("was not saved"));
        assert_eq!(home.read("named"), game.damaged);
    });
}

#[test]
fn a_damaged_personal_file_is_kept_and_its_good_entries_are_carried_over() {
    in_homes(|game, home| {
        let with_stray_line = [&game.table[..], b"a stray line\n"].concat();
        let with_damage_inside = match game.name {
            "greed" => [&[0; 56], &game.table[..504]].concat(),
            _ => [b"2\noops", &game.table[1..]].concat(),
        };
        for (damaged, suffix) in [
            (with_stray_line, ".damaged"),
            (with_damage_inside, ".damaged.1"),
        ] {
            home.write(game.personal, &damaged);
            game.play_in(home, "").expect(0, suffix);
            assert_eq!(home.read(&format!("{}{suffix}", game.personal)), damaged);
            assert!(game.has_new_row(home), "{}", home.output(game.list));
        }

        home.write(game.personal, score_file("noise"));
        game.play_in(home, "").expect(0, ".damaged.2");
        let listed = home.output(&format!(
            "gamescores list {} -j -f {}",
            game.name, game.personal
        ));
        assert_eq!(listed.matches("\"rank\"").count(), 1);
    });
}

#[test]
fn a_save_waits_for_the_lock_says_so_and_does_not_write_a_file_that_was_renamed_meanwhile() {
    for is_renamed in [false, true] {
        in_homes(|game, home| {
            let lock = game.lock(home.path(game.personal).to_str().unwrap());
            let mut terminal = start_in_a_terminal(game, home, "");
            terminal.send(format!("{}qy", game.keys));
            terminal.wait_until("the notice", |terminal| {
                terminal.text().contains("waiting for the lock")
            });
            if is_renamed {
                fs::rename(home.path(game.personal), home.path("moved")).unwrap();
                home.write(game.personal, &game.table);
            }
            drop(lock);
            assert!(terminal.finish() == 0 && game.has_new_row(home));
            assert!(!is_renamed || home.read("moved") == game.table);
        });
    }
}

#[test]
fn a_file_size_limit_anywhere_in_a_save_leaves_the_table_as_it_was() {
    in_homes(|game, home| {
        let length = game.table.len();
        let copy = length + 4096;
        for limit in [
            0,
            1,
            length / 2,
            length,
            copy,
            copy + 1,
            copy + 28,
            copy + length,
        ] {
            let played = game.play_in(home, &format!("prlimit --fsize={limit}"));
            played.expect(game.failure, "your score of");
            assert!(
                played.stderr.contains("File too large") && home.read(game.personal) == game.table,
                "{limit}"
            );
        }
    });
}

#[test]
fn a_kill_at_any_system_call_of_a_save_leaves_the_old_table_or_the_new() {
    if harness::lacks(&["strace"]) {
        return;
    }
    in_homes(|game, home| {
        let old = home.output(game.list);
        let trace = |options: &str| {
            home.write(game.personal, &game.table);
            game.play_in(
                home,
                &format!("GAMES_HISTORY=off strace -o trace {options}"),
            )
            .status
        };
        assert_eq!(trace(""), 0);

        // strace selects a call by its name and its number among the calls of that name.
        let (calls, mut counts) = (
            String::from_utf8(home.read("trace")).unwrap(),
            BTreeMap::new(),
        );
        let numbered = calls.lines().filter_map(|line| {
            let name = line.split_once('(')?.0;
            Some((
                line,
                name,
                *counts
                    .entry(name)
                    .and_modify(|count| *count += 1)
                    .or_insert(1),
            ))
        });
        let mut outcomes = BTreeSet::new();
        for (_, name, number) in
            numbered.skip_while(|(line, ..)| !line.contains("LOCK_EX") && !line.contains("F_WRLCK"))
        {
            let killed = trace(&format!("-e inject={name}:signal=KILL:when={number}")) != 0;
            let (survivor, saved) = (home.output(game.list), game.has_new_row(home));
            assert!(saved || survivor == old, "{survivor}");
            outcomes.insert((killed, home.read(game.personal).len() > 4096, saved));

            // Merge an entry that is new to the table, so that the next save has to write.
            home.write(
                "other",
                harness::programs::score_file(if game.name == "greed" {
                    "later-32-bit.hs"
                } else {
                    "clean.score"
                }),
            );
            home.output(&format!(
                "gamescores merge {} other --user ada --file {}",
                game.name, game.personal
            ));
            assert_eq!(
                home.output(game.list).lines().count(),
                survivor.lines().count() + 1
            );
            assert!(
                home.read(game.personal).len() <= 560,
                "a finished save leaves no copy"
            );
        }
        let wanted = [
            (true, false, false),
            (true, true, true),
            (true, false, true),
        ];
        assert!(outcomes.is_superset(&wanted.into()), "{outcomes:?}");
    });
}

#[test]
fn a_named_file_that_can_hold_no_scores_is_refused_before_the_game() {
    in_homes(|game, home| {
        home.output(
            "sh -c 'mkfifo fifo; mkdir folder; truncate -s 1G huge; truncate -s 16777217 large'",
        );
        for (file, reason) in [
            ("fifo", "regular"),
            ("folder", "regular"),
            ("huge", "16 MiB"),
            ("large", "16 MiB"),
            ("/dev/zero", "regular"),
        ] {
            for program in [game.play, game.list] {
                let refused = home
                    .command(&format!("{}_SCOREFILE={file} {program}", game.prefix))
                    .run();
                refused.expect(game.failure, reason);
                assert!(
                    refused.stdout.is_empty() && refused.stderr.contains("_SCOREFILE"),
                    "{refused:?}"
                );
            }
        }
    });
}

#[test]
fn a_file_of_16_mib_is_read_and_saved_to_under_caps_and_one_byte_more_is_refused() {
    const CAPS: &str = "prlimit --cpu=20 --as=100000000";
    in_homes(|game, home| {
        let line = |number| {
            format!("u{number},U,-{},1,2020-01-01 00:00:00\n", 400_000 - number).into_bytes()
        };
        let (mut contents, padding) = match game.name {
            "greed" => (game.table.clone(), 0),
            _ => ((0..400_000).flat_map(line).collect(), b'\n'),
        };
        contents.resize(16 << 20, padding);
        home.write(game.personal, &contents);
        let before = home.command(game.list).run().stdout;
        assert_eq!(game.play_in(home, CAPS).status, 0);
        assert_ne!(home.output(game.list), before);

        contents.push(padding);
        home.write(game.personal, &contents);
        home.command(&format!("{CAPS} {}", game.list))
            .run()
            .expect(game.failure, "16 MiB");
    });
}

#[test]
fn closed_or_full_standard_streams_cost_no_score() {
    for redirection in [
        "<&-",
        ">&-",
        "2>&-",
        ">&- 2>&-",
        "<&- >&- 2>&-",
        ">/dev/full",
        "| true",
    ] {
        in_homes(|game, home| {
            let played = home
                .command(&format!("{} {redirection}", game.play))
                .run_with_input(game.keys);
            assert!(played.status < 2, "{redirection}: {played:?}");
            if redirection.starts_with('<') {
                // With no keys there is no score.
                assert_eq!(home.read(game.personal), game.table);
            } else {
                assert!(game.has_new_row(home), "{redirection}");
            }
        });
    }
}

#[test]
fn a_listing_ends_quietly_on_a_closed_pipe_and_reports_a_full_disk() {
    in_homes(|game, home| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Process::start(
            home.command(game.list)
                .stdout(writer)
                .stderr(std::process::Stdio::piped()),
        )
        .finish()
        .cleanly();
        home.command(&format!("{} >/dev/full", game.list))
            .run()
            .expect(game.failure, "No space left on device");
    });
}

#[test]
fn arguments_and_variables_need_not_be_utf8() {
    const JUNK: &str = r#""$(printf 'j\370rn')""#;
    in_homes(|game, home| {
        let file = format!("{}_SCOREFILE={JUNK}", game.prefix);
        let empty = home.output(&format!("{file} {}", game.list));
        game.play_in(
            home,
            &format!("{file} GREEDOPTS={JUNK} LANG={JUNK} TZ={JUNK} {JUNK}={JUNK}"),
        )
        .cleanly();
        assert_ne!(home.output(&format!("{file} {}", game.list)), empty);
        game.play_in(home, &format!("{}_SEED={JUNK}", game.prefix))
            .expect(game.failure, "_SEED must be");
        let complaint = if game.name == "greed" {
            "Usage: greed"
        } else {
            "unrecognized option `--j\u{f8}rn'"
        };
        home.command(&format!("{} --{JUNK}", game.name))
            .run()
            .expect(game.failure, complaint);
    });
}

#[test]
fn a_hang_up_saves_the_score_even_with_sighup_ignored() {
    for wrapper in ["", "--ignore-signal=HUP"] {
        in_homes(|game, home| {
            let mut terminal = start_in_a_terminal(game, home, wrapper);
            terminal.press(game.keys);
            assert!(terminal.hang_up().finish().status == 0 && game.has_new_row(home));
        });
    }
}
