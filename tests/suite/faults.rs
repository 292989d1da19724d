//! Whatever goes wrong round a save, the table stays whole and a score that is not saved is reported.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use harness::machine::{ADA, GAMES_GROUP, NAMELESS, ROOT, User};
use harness::process::{Process, Run, shell};

use crate::subjects::{Subject, on_machines, rows_of};

/// Plays, and expects the score in the personal file and `reason` on standard error.
#[track_caller]
fn falls_back(game: &Subject, reason: &str) {
    game.play_as(ADA).expect(0, reason);
    assert_eq!(rows_of("ada", &game.listing(&game.personal_file(ADA))), 1);
}

#[test]
fn a_damaged_site_file_is_left_alone() {
    on_machines(|game| {
        fs::write(game.site, &game.damaged).unwrap();
        falls_back(game, "is damaged");
        assert_eq!(fs::read(game.site).unwrap(), game.damaged);
    });
}

#[test]
fn a_damaged_personal_file_is_renamed_and_a_named_one_refused() {
    on_machines(|game| {
        fs::remove_file(game.site).unwrap();
        let personal = game.personal_file(ADA);
        for suffix in [".damaged", ".damaged.1"] {
            ADA.output(&format!("touch {personal}"));
            fs::write(&personal, &game.damaged).unwrap();
            game.play_under(ADA, &format!("{}_SCOREFILE={personal}", game.prefix))
                .expect(game.failure, "was not saved");
            falls_back(game, suffix);
            assert_eq!(
                fs::read(format!("{personal}{suffix}")).unwrap(),
                game.damaged
            );
        }
    });
}

#[test]
fn a_lock_held_for_ever_stops_neither_a_save_nor_a_listing() {
    on_machines(|game| {
        let wanted = game.listing(game.site);
        let _lock = game.lock(game.site);
        let lister = Process::start_piped(&mut NAMELESS.command(game.list), "");
        falls_back(game, "still locked after 5 seconds");
        let listed = lister.finish();
        listed.expect(0, "waiting for the lock");
        assert!(listed.stdout == wanted && game.site_is_unchanged());
    });
}

#[test]
fn a_save_waits_for_the_lock_and_says_so_on_the_screen() {
    on_machines(|game| {
        let lock = game.lock(game.site);
        let mut terminal = game.start_in_a_terminal(ADA, "");
        terminal.send(format!("{}qy", game.keys));
        terminal.wait_until("the notice", |terminal| {
            terminal.text().contains("waiting for the lock")
        });
        drop(lock);
        assert_eq!(
            (terminal.finish(), rows_of("ada", &game.listing(game.site))),
            (0, 1)
        );
    });
}

#[test]
fn a_site_file_replaced_during_the_game_does_not_swallow_the_score() {
    on_machines(|game| {
        let mut terminal = game.start_in_a_terminal(ADA, "");
        shell(&format!("cp -p {0} {0}.new; mv {0}.new {0}", game.site)).succeed();
        terminal.send(format!("{}qy", game.keys));
        assert_eq!(
            (
                terminal.finish(),
                rows_of("ada", &game.listing(&game.personal_file(ADA)))
            ),
            (0, 1)
        );
    });
}

#[test]
fn a_personal_file_renamed_during_the_wait_for_its_lock_is_not_written() {
    on_machines(|game| {
        fs::remove_file(game.site).unwrap();
        let personal = game.personal_file(ADA);
        ADA.output(&format!("touch {personal}"));
        let lock = game.lock(&personal);
        let mut terminal = game.start_in_a_terminal(ADA, "");
        terminal.send(format!("{}qy", game.keys));
        terminal.wait_until("the notice", |terminal| {
            terminal.text().contains("waiting for the lock")
        });
        fs::rename(&personal, "/var/moved").unwrap();
        drop(lock);
        assert_eq!(
            (terminal.finish(), rows_of("ada", &game.listing(&personal))),
            (0, 1)
        );
        assert_eq!(fs::read("/var/moved").unwrap(), b"");
    });
}

#[test]
fn a_full_disk_leaves_the_table_as_it_was() {
    on_machines(|game| {
        shell(&format!(
            "cp {0} /var/table; mount -t tmpfs -o size=16k small /var/games; mkdir /var/games/greed
             install -g {GAMES_GROUP} -m 664 /var/table {0}; ! cat /dev/zero > /var/games/filler",
            game.site
        ))
        .succeed();
        falls_back(game, "No space left on device");
        assert!(game.site_is_unchanged());
    });
}

#[test]
fn a_file_size_limit_anywhere_in_a_save_leaves_the_table_as_it_was() {
    on_machines(|game| {
        let length = game.table.len();
        let copy_starts = length + 4096;
        for limit in [
            0,
            1,
            length / 2,
            length,
            copy_starts,
            copy_starts + 1,
            copy_starts + 28,
            copy_starts + length,
        ] {
            let played = game.play_under(ADA, &format!("prlimit --fsize={limit}"));
            assert!(
                played.stderr.contains("File too large") && game.site_is_unchanged(),
                "{limit}: {played:?}"
            );
            // The personal table is shorter, and may fit.
            let saved = rows_of("ada", &game.listing(&game.personal_file(ADA))) > 0;
            played.expect(
                if saved { 0 } else { game.failure },
                if saved { "personal" } else { "your score of" },
            );
        }
    });
}

#[test]
fn a_kill_at_any_system_call_of_a_save_leaves_the_old_table_or_the_new() {
    if harness::lacks(&["strace"]) {
        return;
    }
    on_machines(|game| {
        let old = game.listing(game.site);
        let trace = |options: &str| {
            fs::write(game.site, &game.table).unwrap();
            game.play_under(ROOT, &format!("strace -u ada -o /var/trace {options}"))
                .status
        };
        assert_eq!(trace(""), 0);

        // Each call from the taking of the write lock on, and how many of its kind came before it.
        let calls = fs::read_to_string("/var/trace").unwrap();
        let mut counts = BTreeMap::new();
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
            let interrupted = fs::read(game.site).unwrap().len() > 4096;
            let survivor = game.listing(game.site);
            let saved = rows_of("ada", &survivor);
            assert!(
                survivor == old
                    || (saved == 1 && survivor.lines().count() == old.lines().count() + 1),
                "{survivor}"
            );
            outcomes.insert((killed, interrupted, saved));

            game.play_as(NAMELESS).cleanly();
            let next = game.listing(game.site);
            assert_eq!((rows_of("ada", &next), rows_of("61003", &next)), (saved, 1));
            assert!(
                fs::read(game.site).unwrap().len() <= 560,
                "a finished save leaves no copy"
            );
        }
        assert!(
            outcomes.is_superset(&[(true, false, 0), (true, true, 1), (true, false, 1)].into()),
            "{outcomes:?}"
        );
    });
}

#[test]
fn fifty_games_finishing_at_once_lose_nothing() {
    on_machines(|game| {
        fs::write(game.site, "").unwrap();
        let start = |number: u32| {
            Process::start_piped(&mut User(62000 + number).command(game.play), game.keys)
        };
        let printed: Vec<_> = (0..50)
            .map(start)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|game| game.finish().cleanly())
            .collect();
        let listing = game.listing(game.site);
        if game.name == "snake4" {
            return assert!(
                (62000..62050).all(|user| rows_of(&user.to_string(), &listing) == 1),
                "{listing}"
            );
        }
        // greed keeps ten, which must be the best ten of the scores that the screens last showed.
        let shown = |output: &String| {
            let mut screen = harness::terminal::emulator(80, 24);
            screen.process(output.split("\x1b[?1049l").next().unwrap().as_bytes());
            let eaten = screen
                .screen()
                .rows(0, 79)
                .take(22)
                .map(|row| 79 - row.matches(char::is_numeric).count());
            eaten.sum::<usize>() - 1
        };
        let mut scores: Vec<_> = printed.iter().map(shown).collect();
        scores.sort_by(|a, b| b.cmp(a));
        let kept: Vec<usize> = listing
            .lines()
            .map(|line| line[26..32].trim().parse().unwrap())
            .collect();
        assert_eq!(kept, scores[..10]);
    });
}

#[test]
fn a_site_path_that_is_a_folder_a_fifo_or_anothers_link_is_not_used() {
    for (make, reason) in [
        ("mkdir -m 777", "not a regular"),
        ("mkfifo -m 666", "not a regular"),
        (
            "link() { ln -s /var/victim $1; chown -h 61001 $1; }; link",
            "symbolic link",
        ),
        (
            "link() { ln -s /var/victim $1; chmod 777 ${1%/*}; }; link",
            "symbolic link",
        ),
    ] {
        on_machines(|game| {
            shell(&format!(
                "install -g {GAMES_GROUP} -m 664 /dev/null /var/victim; rm {0}; {make} {0}",
                game.site
            ))
            .succeed();
            falls_back(game, reason);
            assert_eq!(fs::read("/var/victim").unwrap(), b"");
            ADA.command(game.list).run().expect(game.failure, reason);
        });
    }
}

#[test]
fn a_named_file_that_can_hold_no_scores_is_refused_before_the_game() {
    on_machines(|game| {
        ADA.output(
            "sh -c 'mkfifo fifo; mkdir folder; truncate -s 1G huge; truncate -s 16777217 large'",
        );
        for (file, reason) in [
            ("fifo", "regular"),
            ("folder", "regular"),
            ("/dev/zero", "regular"),
            ("huge", "16 MiB"),
            ("large", "16 MiB"),
        ] {
            for program in [game.play, game.list] {
                let refused = ADA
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
    on_machines(|game| {
        let mut contents = match game.name {
            "greed" => game.table.clone(),
            _ => (0..400_000)
                .flat_map(|number| {
                    format!("u{number},U,-{},1,2020-01-01 00:00:00\n", 400_000 - number)
                        .into_bytes()
                })
                .collect(),
        };
        contents.resize(16 << 20, if game.name == "greed" { 0 } else { b'\n' });
        fs::write(game.site, &contents).unwrap();
        assert_eq!(game.play_under(ADA, CAPS).status, 0);
        assert_eq!(rows_of("ada", &game.listing(game.site)), 1);

        contents.push(b'\n');
        fs::write(game.site, &contents).unwrap();
        ADA.command(&format!("{CAPS} {}", game.list))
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
        on_machines(|game| {
            let old = game.listing(game.site).lines().count();
            let played = ADA
                .command(&format!("{} {redirection}", game.play))
                .run_with_input(game.keys);
            assert!(played.status < 2, "{redirection}: {played:?}");
            // With no keys there is no score.
            let new = usize::from(!redirection.starts_with('<'));
            let listing = game.listing(game.site);
            assert_eq!(
                (rows_of("ada", &listing), listing.lines().count()),
                (new, old + new),
                "{redirection}"
            );
        });
    }
}

#[test]
fn a_listing_ends_quietly_on_a_closed_pipe_and_reports_a_full_disk() {
    on_machines(|game| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = ADA.command(game.list);
        Process::start(command.stdout(writer).stderr(std::process::Stdio::piped()))
            .finish()
            .cleanly();
        ADA.command(&format!("{} >/dev/full", game.list))
            .run()
            .expect(game.failure, "No space left on device");
    });
}

#[test]
fn arguments_and_variables_need_not_be_utf8() {
    const JUNK: &str = r#""$(printf 'j\370rn')""#;
    on_machines(|game| {
        let file = format!("{}_SCOREFILE={JUNK}", game.prefix);
        game.play_under(
            ADA,
            &format!("{file} GREEDOPTS={JUNK} LANG={JUNK} TZ={JUNK} {JUNK}={JUNK}"),
        )
        .cleanly();
        assert_eq!(
            rows_of("ada", &ADA.output(&format!("{file} {}", game.list))),
            1
        );
        game.play_under(ADA, &format!("{}_SEED={JUNK}", game.prefix))
            .expect(game.failure, "_SEED must be");
        let complaint = if game.name == "greed" {
            "Usage: greed"
        } else {
            "unrecognized option `--j\u{f8}rn'"
        };
        ADA.command(&format!("{} --{JUNK}", game.name))
            .run()
            .expect(game.failure, complaint);
    });
}

#[test]
fn a_hang_up_saves_the_score_even_with_sighup_ignored() {
    for wrapper in ["", "--ignore-signal=HUP"] {
        on_machines(|game| {
            let mut terminal = game.start_in_a_terminal(ADA, wrapper);
            terminal.press(game.keys);
            assert_eq!(terminal.hang_up().finish().status, 0);
            assert_eq!(rows_of("ada", &game.listing(game.site)), 1);
        });
    }
}
