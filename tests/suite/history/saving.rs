//! Every game is kept, whole, and at no cost to its score.

use std::fs;
use std::os::unix::fs::MetadataExt;

use harness::home::Home;
use harness::machine::{ADA, ROOT, with_machine, with_originals};
use harness::process::{Finished, Process, Run, shell};
use harness::terminal::{RIGHT, Terminal, UP};
use serde_json::Value;

use crate::helpers::games::GAMES;
use crate::helpers::history::{FOLDER, listed};
use crate::helpers::tables::{in_homes, on_machines, rows_of};

fn files_in(folder: impl AsRef<std::path::Path>) -> usize {
    fs::read_dir(folder).map_or(0, Iterator::count)
}

#[test]
fn a_game_with_resizes_and_any_ending_checks_to_the_score_that_was_shown() {
    for (game, name) in GAMES.iter().zip(["greed", "snake4", "snake"]) {
        for (signal, ending) in [
            (0, "quit"),
            (libc::SIGHUP, "hang-up"),
            (libc::SIGUSR1, "signal"),
        ] {
            let home = Home::default();
            let mut terminal = game.open(&home, "");
            terminal.resize(30, 12);
            terminal.wait_for("too small");
            terminal.resize(80, 24);
            game.go_on(&mut terminal);
            terminal.send(UP);
            game.wait_for_the_move(&mut terminal);
            terminal.send(if signal == 0 { "qy" } else { "" });
            terminal.process.signal(signal);
            terminal.finish();

            let wanted = match name {
                "greed" => "3\n".to_owned(),
                "snake4" => format!("{}\n", crate::helpers::tables::saved_game(&home).0),
                _ => format!("{}\n", terminal.closing_lines()[0]),
            };
            assert_eq!(home.output(&format!("{name}-replay check")), wanted);
            let kept = &listed(&home, name)["games"][0];
            assert_eq!(
                (&kept["ending"], &kept["origin"]),
                (&ending.into(), &"seeded".into())
            );
            assert_eq!(
                fs::metadata(home.path(FOLDER)).unwrap().mode() & 0o777,
                0o700
            );
        }
    }
}

#[test]
fn a_game_with_no_move_is_not_kept() {
    let home = Home::default();
    for (line, keys) in [
        ("greed", "p?"),
        ("SNAKE4_UI=terminal snake4", "1pp"),
        ("snake", "x "),
    ] {
        home.command(line).run_with_input(keys).cleanly();
    }
    assert!(!home.path(".local").exists());
}

#[test]
fn games_history_chooses_the_folder_and_a_game_that_cannot_be_kept_is_reported() {
    let home = Home::default();
    home.write("file", "");
    let play = |settings| {
        home.command(&format!("{settings} snake"))
            .run_with_input(RIGHT)
    };
    for settings in [
        "GAMES_HISTORY=off",
        "GAMES_HISTORY=OFF",
        "GAMES_HISTORY=No",
        "GAMES_HISTORY=false",
        "GAMES_HISTORY=0",
    ] {
        play(settings).cleanly();
    }
    assert_eq!(files_in(home.path("")), 1);
    for (settings, folder) in [
        ("GAMES_HISTORY=mine", "mine/snake"),
        ("XDG_STATE_HOME=$PWD/state", "state/unix-games/snake"),
    ] {
        play(settings).cleanly();
        assert_eq!(files_in(home.path(folder)), 1);
    }
    for (count, word) in (1..).zip(["on", "YES", "True", "1"]) {
        home.command(&format!("GAMES_HISTORY={word} snake"))
            .run_with_input(RIGHT)
            .cleanly();
        assert!(
            files_in(home.path(&format!("{FOLDER}/snake"))) == count && !home.path(word).exists()
        );
    }
    for (settings, cause) in [
        ("GAMES_HISTORY=file", " in file/snake: Not a directory"),
        (
            "XDG_STATE_HOME=$PWD/file",
            "/file/unix-games/snake: Not a directory",
        ),
        ("HOME=$PWD/gone", ": there is no home folder at /"),
    ] {
        assert_not_kept(&play(settings), cause);
    }
    assert!(!home.path("gone").exists());
}

#[test]
fn a_tilde_that_the_shell_has_not_expanded_is_the_home_folder() {
    let home = Home::default();
    fs::create_dir(home.path("home")).unwrap();
    let settings = "HOME=$PWD/home GAMES_HISTORY='~/games' GREED_SCOREFILE='~/greed' SNAKE4_SCOREFILE='~/snake4'";
    for (line, keys, name) in [
        ("greed", "hl", "greed"),
        ("SNAKE4_UI=terminal snake4", "1k", "snake4"),
    ] {
        home.command(&format!("{settings} {line}"))
            .run_with_input(keys)
            .cleanly();
        assert_eq!(files_in(home.path(&format!("home/games/{name}"))), 1);
        let table = home.output(&format!(
            "{settings} gamescores list {name} --json --file '~/{name}'"
        ));
        assert!(table.contains("\"rank\"") && home.path(&format!("home/{name}")).exists());
    }
    let mut homeless = home.command("HOME=$PWD/gone GAMES_HISTORY='~/games' snake");
    assert_not_kept(&homeless.run_with_input(RIGHT), "there is no home folder");
    assert_eq!(files_in(home.path("")), 1);
}

#[track_caller]
fn assert_not_kept(finished: &Finished, cause: &str) {
    for part in ["the game was not kept", cause, "GAMES_HISTORY=off stops"] {
        finished.expect(0, part);
    }
    assert_eq!(finished.stderr.lines().count(), 1);
}

#[test]
fn each_board_has_a_best_and_a_seeded_game_sets_none() {
    let home = Home::default();
    for settings in [
        "",
        "",
        "",
        "GREED_BOARD=30x10",
        "GREED_BOARD=9x9 GREED_SEED=1",
    ] {
        home.command(&format!("{settings} greed"))
            .run_with_input("hlhl")
            .cleanly();
    }
    let list = listed(&home, "greed");
    let [bests, games] = ["bests", "games"].map(|part| list[part].as_array().unwrap());
    assert!(
        bests
            .iter()
            .map(|best| &best["category"])
            .eq(["board 30x10:5", "board 79x22:9"])
    );
    assert_eq!(
        bests[1]["score"].as_i64(),
        games[2..]
            .iter()
            .filter_map(|game| game["score"].as_i64())
            .max()
    );
    let highest = bests
        .iter()
        .filter_map(|best| best["score"].as_i64())
        .max()
        .unwrap();
    assert_eq!(
        home.output("greed-replay check best"),
        format!("{highest}\n")
    );
    let text = home.output("greed-replay");
    assert!(
        text.starts_with("Personal bests\n") && text.contains("board 9x9:5 (seeded) "),
        "{text}"
    );
}

#[test]
fn no_recording_is_deleted_however_many_there_are_and_whatever_their_dates() {
    if harness::lacks(&["strace"]) {
        return;
    }
    let home = Home::default();
    let play = || {
        let line = "GAMES_HISTORY=. strace -o calls -e trace=%file,getdents64 snake";
        home.command(line).run_with_input(RIGHT).cleanly();
        String::from_utf8(home.read("calls")).unwrap()
    };
    play();
    let calls_with_one_game = play().lines().count();
    let first = fs::read_dir(home.path("snake"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let name = first.file_name().into_string().unwrap();
    for year in (1000..2000).chain(3000..3100) {
        fs::copy(
            first.path(),
            home.path(&format!("snake/{year}{}", &name[4..])),
        )
        .unwrap();
    }
    let calls = play();
    assert_eq!(files_in(home.path("snake")), 1103);
    assert!(
        !calls.contains("getdents") && calls.lines().count() == calls_with_one_game,
        "{calls}"
    );
}

#[test]
fn root_keeps_its_games_in_its_own_home_even_with_a_users_environment() {
    for variable in ["", "XDG_STATE_HOME=$ADA/state", "GAMES_HISTORY=$ADA/games"] {
        with_machine(|| {
            let settings = format!("HOME=$ADA {variable}").replace("$ADA", &ADA.home());
            for (name, line, keys) in [
                ("greed", "greed", "hl"),
                ("snake4", "SNAKE4_UI=terminal snake4", "1k"),
                ("snake", "snake", RIGHT),
            ] {
                ROOT.command(&format!("{settings} {line}"))
                    .run_with_input(keys)
                    .cleanly();
                assert_eq!(files_in(format!("{}/{FOLDER}/{name}", ROOT.home())), 1);
                ROOT.output(&format!("{settings} {name}-replay check"));
            }
            assert_eq!(files_in(ADA.home()), 0);
        });
    }
}

#[test]
fn a_set_gid_game_writes_its_recording_as_the_user() {
    on_machines(|game| {
        ADA.command(game.play)
            .run_with_input(&format!("{}k", game.keys))
            .cleanly();
        let owners = shell("find .local -printf '%U:%G %y %m\\n' | sort -u")
            .current_dir(ADA.home())
            .succeed();
        assert_eq!(owners, "61001:61001 d 700\n61001:61001 f 600\n");
        assert!(
            !ADA.output(&format!("{}-replay show", game.name))
                .contains("ada")
        );
    });
}

#[test]
fn a_full_read_only_or_foreign_folder_is_reported_and_costs_no_score_and_no_older_game() {
    for (spoil, cause) in [
        ("! cat /dev/zero > filler", "No space left"),
        ("mount -o remount,ro .", "Read-only"),
        (
            "chown -R 0 .local; chmod -R a+rX .local",
            "Permission denied",
        ),
    ] {
        with_machine(|| {
            let in_home = |script: &str| shell(script).current_dir(ADA.home()).succeed();
            in_home("mount -t tmpfs -o size=32k,uid=61001 home .");
            let games = [
                ("greed", "greed", "hl"),
                ("snake4", "SNAKE4_UI=terminal snake4", "1k"),
                ("snake", "snake", RIGHT),
            ];
            for (_, line, keys) in games {
                ADA.command(line).run_with_input(keys).cleanly();
            }
            in_home(spoil);
            for (name, line, keys) in games {
                assert_not_kept(&ADA.command(line).run_with_input(keys), cause);
                assert_eq!(files_in(format!("{}/{FOLDER}/{name}", ADA.home())), 1);
                // The commands that now take the older game say which it is.
                let list: Value =
                    serde_json::from_str(&ADA.output(&format!("{name}-replay -j"))).unwrap();
                let [id, played] =
                    ["id", "played"].map(|field| list["games"][0][field].as_str().unwrap());
                let named = format!(
                    "{id} ({}, score {})",
                    played[..16].replace('T', " "),
                    list["games"][0]["score"]
                );
                let review = (name == "greed").then_some("review --effort 100");
                for command in ["watch", "resume", "resume --from-move 0"]
                    .into_iter()
                    .chain(review)
                {
                    let printed =
                        ADA.output(&format!("SNAKE4_UI=terminal {name}-replay {command}"));
                    assert!(printed.contains(&named), "{printed}");
                }
            }
            assert_eq!(rows_of("ada", &ADA.output("greed -s")), 2);
        });
    }
}

#[test]
fn twenty_games_ending_at_once_are_all_kept_whole() {
    in_homes(|game, home| {
        let start =
            |_| Process::start_piped(&mut home.command(game.play), &format!("{}k", game.keys));
        for process in (0..20).map(start).collect::<Vec<_>>() {
            assert_eq!(process.finish().status, 0);
        }
        assert_eq!(files_in(home.path(&format!("{FOLDER}/{}", game.name))), 20);
        let numbers: String = (1..=20).map(|number| format!(" {number}")).collect();
        assert_eq!(
            home.output(&format!("{}-replay check{numbers}", game.name))
                .lines()
                .count(),
            20
        );
    });
}

#[test]
fn a_kept_games_moves_give_the_same_score_in_debians_greed() {
    with_originals(|| {
        let mut compared = 0;
        for seed in 1..=5 {
            let keys: String = (0..900)
                .map(|index| char::from(b"hjklyubn"[index * index / (seed + 2) % 8]))
                .collect();
            ROOT.command(&format!("GREED_SEED={seed} greed"))
                .run_with_input(&keys)
                .cleanly();
            let recording = ROOT.output("greed-replay show");
            let moves: String = recording
                .lines()
                .filter_map(|line| line.strip_prefix("moves "))
                .collect();
            let _ = fs::remove_file("/tmp/Greed.lock");
            let line = format!(
                "GREED_SEED={seed} LD_PRELOAD=/var/bin/libpreload.so /var/bin/original/greed"
            );
            let mut original = Terminal::start(ROOT.command(&line));
            original.wait_for("Score: 0");
            original.press(moves);
            // The original sometimes crashes at the board's edge.
            if original.process.status().is_none() {
                let score = ROOT.output("greed-replay check");
                assert!(
                    original
                        .text()
                        .contains(&format!("Score: {} ", score.trim())),
                    "{recording}"
                );
                compared += 1;
            }
        }
        assert!(compared >= 3);
    });
}
