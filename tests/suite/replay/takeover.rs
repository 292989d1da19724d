//! `resume` takes over a game that is still running, or leaves it unharmed.

use std::fs;

use harness::eventually;
use harness::home::Home;
use harness::machine::{ADA, with_machine};
use harness::process::{Finished, Process, Run, latin1, shell};
use harness::terminal::{LEFT, Terminal, UP};

use crate::helpers::games::{GAMES, Game};
use crate::helpers::history::{
    FOLDER, kept_count, listed, moves_in, resume, running_copies, running_copy_files,
    with_small_disk,
};
use crate::helpers::samples::NAMES;

/// A game that has had a move, and whose player is gone without the terminal having noticed.
fn running(game: &Game, home: &Home, wrapper: &str) -> Terminal {
    let line = game.line.rsplit_once(' ').unwrap();
    let copies = || running_copies(home, line.1).len();
    let before = copies();
    let mut terminal = Terminal::start(home.command(&format!("{} {wrapper} {}", line.0, line.1)));
    terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
    terminal.press(game.start);
    terminal.send(UP);
    game.wait_for_the_move(&mut terminal);
    if line.1 == "snake4" {
        terminal.send("p");
        terminal.wait_for("PAUSED");
    }
    if wrapper != "GAMES_HISTORY=off" {
        // The running copy is written in the background.
        eventually(|| (copies() > before).then_some(())).unwrap();
    }
    terminal
}

fn question(old: &Terminal) -> String {
    format!("Take over process {} on /dev/pts/", old.process.0.id())
}

/// Asserts that `resume` gave up before its question, for this `cause`.
#[track_caller]
fn assert_refused(finished: &Finished, cause: &str) {
    finished.expect(1, cause);
    finished.expect(1, "keeps running");
    assert_eq!(finished.stdout, "");
}

#[track_caller]
fn assert_untouched(process: &mut Process) {
    process.settle();
    assert_eq!(process.status(), None);
}

#[test]
fn a_running_game_is_taken_over_even_if_it_is_stuck_stopped_or_ignores_hang_ups() {
    for (game, name) in GAMES.iter().zip(NAMES) {
        for trouble in ["none", "stuck", "stopped", "nohup"] {
            let home = Home::default();
            let wrapper = if trouble == "nohup" {
                "env --ignore-signal=HUP"
            } else {
                ""
            };
            let mut old = running(game, &home, wrapper);
            match trouble {
                "stuck" => old.clog(),
                "stopped" => old.process.signal(libc::SIGSTOP),
                _ => {}
            }
            let mut new = Terminal::start(home.command(&format!("{name}-replay resume")));
            new.wait_for(&question(&old));
            new.send("y\n");
            game.wait_for_the_move(&mut new);
            assert_eq!(old.wait(), 0);
            // The only running copy is the new process's.
            let [copy] = &running_copy_files(&home, name)[..] else {
                panic!("one running copy is expected")
            };
            assert!(
                copy.to_string_lossy()
                    .ends_with(&format!("-{}", new.process.0.id()))
            );
            assert_eq!(kept_count(&home, name), 1);
            let ending = if trouble == "nohup" {
                "signal"
            } else {
                "hang-up"
            };
            assert_eq!(listed(&home, name)["games"][0]["ending"], ending);
        }
    }
}

#[test]
fn the_answer_no_or_none_leaves_the_game_running() {
    for (game, name) in GAMES.iter().zip(NAMES) {
        let home = Home::default();
        let mut old = running(game, &home, "");
        for answer in ["n\n", "\n", ""] {
            let printed = resume(&home, name, "", answer);
            assert!(
                printed.contains(&question(&old))
                    && printed
                        .contains("Nothing was taken over.\nTo resume another game, give its id")
            );
        }
        assert_untouched(&mut old.process);
    }
}

#[test]
fn a_running_game_is_left_alone_if_it_could_not_be_played_here() {
    for (game, name) in GAMES.iter().zip(NAMES) {
        let home = Home::default();
        let mut old = running(game, &home, "");
        let mut obstacles = vec![
            ("TERM=nonesuch".to_owned(), "a known terminal"),
            ("TERM=dumb".to_owned(), "can move the cursor"),
            ("LINES=12".to_owned(), "the terminal is too small"),
        ];
        match name {
            "snake" => obstacles.push(("SNAKE_COLOURS=nonsense".to_owned(), "SNAKE_COLOURS")),
            "snake4" => obstacles.extend([
                ("SNAKE4_SEED=x".to_owned(), "SNAKE4_SEED"),
                ("SNAKE4_UI=x11".to_owned(), "Can't open display"),
                (
                    "SNAKE4_UI= DISPLAY=unix/:59000".to_owned(),
                    "Can't open display",
                ),
            ]),
            _ => {}
        }
        if name != "snake" {
            let setting = format!("{}_SCOREFILE=/", name.to_uppercase());
            obstacles.push((setting, "is not a regular file"));
        }
        for (setting, cause) in obstacles {
            let line = format!("SNAKE4_UI=terminal {setting} {name}-replay resume");
            assert_refused(&home.command(&line).run_with_input("y\n"), cause);
        }
        assert_untouched(&mut old.process);
    }
}

#[test]
fn an_arrow_typed_before_the_answer_is_not_part_of_it() {
    let home = Home::default();
    let mut old = running(&GAMES[0], &home, "");
    let printed = resume(&home, "greed", "", &format!("{UP} Yes\n"));
    assert!(printed.contains("Resuming ") && old.wait() == 0);
}

#[test]
fn of_two_running_games_only_the_chosen_one_is_ended() {
    for (game, name) in GAMES.iter().zip(NAMES) {
        let home = Home::default();
        let mut games = [(); 2].map(|()| running(game, &home, ""));
        let printed = resume(&home, name, "", "n\ny\n");
        games.sort_by_key(|old| printed.find(&question(old)).unwrap());
        let [mut declined, mut accepted] = games;
        assert_eq!(accepted.wait(), 0);
        assert_untouched(&mut declined.process);
        assert_eq!(kept_count(&home, name), 1);
    }
}

#[test]
fn a_killed_games_running_copy_is_cleared_and_whoever_has_its_process_id_is_left_alone() {
    for (game, name) in GAMES.iter().zip(NAMES) {
        let home = Home::default();
        let mut killed = running(game, &home, "");
        killed.process.signal(libc::SIGKILL);
        killed.wait();
        // The id now belongs to another game of the same kind, which is not kept.
        let mut bystander = running(game, &home, "GAMES_HISTORY=off");
        let [stale] = &running_copy_files(&home, name)[..] else {
            panic!("one running copy is expected")
        };
        let (prefix, _) = stale.to_str().unwrap().rsplit_once('-').unwrap();
        fs::copy(stale, format!("{prefix}-{}", bystander.process.0.id())).unwrap();

        assert!(resume(&home, name, "", "").starts_with("Resuming "));
        assert_eq!(
            (
                kept_count(&home, name),
                running_copy_files(&home, name).len()
            ),
            (1, 0)
        );
        assert_untouched(&mut bystander.process);
    }
}

#[test]
fn the_size_that_counts_is_the_running_games_own_unless_its_replay_program_scrolls() {
    for (name, line, keys, (columns, rows)) in [
        ("greed", "GREED_BOARD=full greed", "hl", (80, 24)),
        ("snake", "WAIT=-1 snake", UP, (39, 16)),
    ] {
        let home = Home::default();
        let mut old = Terminal::start_sized(home.command(line), 100, 30);
        old.wait_until("curses", |terminal| terminal.screen().application_cursor());
        old.press(keys);
        eventually(|| running_copies(&home, name).pop()).unwrap();
        let resume = || home.command(&format!("{name}-replay resume"));
        let mut small = Terminal::start_sized(resume(), columns, rows);
        assert_eq!(small.finish(), 1);
        let complaint = format!("too small: it has {columns}x{rows}, and the game needs ");
        assert!(small.closing_lines()[0].contains(&complaint));
        assert_untouched(&mut old.process);

        // It may also shrink while the question waits.
        let mut shrinking = Terminal::start_sized(resume(), 100, 30);
        shrinking.wait_for(&question(&old));
        shrinking.resize(columns, rows);
        shrinking.send("y\n");
        assert_eq!(shrinking.finish(), 1);
        assert_untouched(&mut old.process);
    }
}

#[test]
fn a_game_whose_recording_could_not_be_written_keeps_running_until_there_is_room() {
    for (game, name) in GAMES.iter().zip(NAMES) {
        let home = Home::default();
        with_small_disk(&home, "16k", |in_home| {
            let mut old = running(game, &home, "");
            in_home("! cat /dev/zero > .local/filler");
            let line = format!("SNAKE4_UI=terminal {name}-replay resume");
            assert_refused(&home.command(&line).run_with_input("y\n"), "No space left");
            assert_untouched(&mut old.process);
            in_home("rm .local/filler");
            assert!(resume(&home, name, "", "y\n").contains("Resuming ") && old.wait() == 0);
        });
    }
}

#[test]
fn a_long_game_needs_more_room_than_a_short_one() {
    let home = Home::default();
    with_small_disk(&home, "64k", |in_home| {
        in_home("head -c 40k /dev/zero > .local/filler");
        let mut old = running(&GAMES[2], &home, "CANNIBAL=1 GROW=0");
        old.press(format!("{LEFT}{UP}").repeat(3000));
        let has_every_move = |copy: &String| moves_in(copy).matches('w').count() == 3000;
        eventually(|| running_copies(&home, "snake").pop().filter(has_every_move)).unwrap();
        assert_refused(
            &home.command("snake-replay resume").run_with_input("y\n"),
            "No space left",
        );
        in_home("rm .local/filler");
        assert!(resume(&home, "snake", "", "y\n").contains("Resuming ") && old.wait() == 0);
        assert!(has_every_move(&home.output("snake-replay show")));
    });
}

#[test]
fn the_process_that_holds_the_lock_is_offered_whatever_id_the_running_copys_name_has() {
    let home = Home::default();
    let (mut old, mut bystander) = (
        running(&GAMES[0], &home, ""),
        running(&GAMES[0], &home, "GAMES_HISTORY=off"),
    );
    // A game that is still writing would notice the new name, and write another copy.
    old.process.settle();
    let copy = running_copy_files(&home, "greed").remove(0);
    let (prefix, _) = copy.to_str().unwrap().rsplit_once('-').unwrap();
    fs::rename(&copy, format!("{prefix}-{}", bystander.process.0.id())).unwrap();
    assert!(resume(&home, "greed", "", "y\n").contains(&question(&old)) && old.wait() == 0);
    assert_untouched(&mut bystander.process);
}

#[test]
fn a_game_on_another_machine_is_out_of_reach_and_its_running_copy_stays_even_without_a_lock() {
    let home = Home::default();
    let mut old = running(&GAMES[0], &home, "");
    old.process.settle();
    let copy = running_copy_files(&home, "greed").remove(0);
    let foreign = copy.with_file_name(format!(
        ".running-00000000-00000000-0-{}",
        old.process.0.id()
    ));
    fs::rename(&copy, &foreign).unwrap();
    let refused = home.command("greed-replay resume").run_with_input("y\n");
    refused.expect(1, "is still running out of reach");
    assert!(!refused.stderr.contains("no games are kept"));

    // An older game can still be resumed.
    home.write(
        &format!("{FOLDER}/greed/older"),
        crate::helpers::samples::GREED,
    );
    let other = home.command("greed-replay resume").run();
    other.expect(0, "is still running out of reach");
    assert!(other.stdout.starts_with("Resuming "));
    assert_untouched(&mut old.process);
    drop(old);
    resume(&home, "greed", "", "");
    assert!(foreign.exists());
}

/// Runs `test` if namespaces can be made here, and otherwise reports it as skipped.
fn with_namespaces(test: impl FnOnce()) {
    if shell("unshare --pid --uts --fork true").run().status == 0 {
        test();
    } else {
        harness::skip("PID and UTS namespaces need root");
    }
}

#[test]
fn a_game_is_taken_over_from_outside_its_pid_namespace_and_under_another_host_name() {
    with_namespaces(|| {
        for (game, name) in GAMES.iter().zip(NAMES) {
            for (inside, outside) in [
                ("unshare --pid --fork --kill-child", ""),
                ("", "unshare --uts sh rename"),
            ] {
                let home = Home::default();
                home.write(
                    "rename",
                    "echo elsewhere > /proc/sys/kernel/hostname && exec \"$@\"",
                );
                let mut old = running(game, &home, inside);
                let line = format!("SNAKE4_UI=terminal {outside} {name}-replay resume");
                assert!(
                    home.command(&line)
                        .run_with_input("y\n")
                        .cleanly()
                        .contains("Resuming ")
                );
                assert_eq!((old.wait(), kept_count(&home, name)), (0, 1));
            }
        }
    });
}

#[test]
fn sandboxes_with_the_same_process_ids_leave_each_others_games_and_running_copies_alone() {
    const SANDBOX: &str = "unshare --pid --fork --kill-child";
    with_namespaces(|| {
        for (game, name) in GAMES.iter().zip(NAMES) {
            let home = Home::default();
            let mut games = [(); 2].map(|()| running(game, &home, SANDBOX));
            let refused = home
                .command(&format!(
                    "SNAKE4_UI=terminal {SANDBOX} {name}-replay resume"
                ))
                .run_with_input("y\n");
            assert_eq!(
                (
                    refused.status,
                    refused.stderr.matches("out of reach").count()
                ),
                (1, 2)
            );
            assert_eq!(running_copy_files(&home, name).len(), 2);
            games
                .iter_mut()
                .for_each(|old| assert_untouched(&mut old.process));
        }
    });
}

#[test]
fn a_game_that_ends_during_the_question_is_resumed_without_a_signal() {
    let home = Home::default();
    let mut old = running(&GAMES[0], &home, "");
    let mut new = Terminal::start(home.command("greed-replay resume"));
    new.wait_for(&question(&old));
    old.send("qy");
    assert_eq!(old.finish(), 0);
    new.send("y\n");
    new.wait_for("Score: 3");
    assert!(latin1(&new.output).contains("Resuming "));
}

#[test]
fn a_set_gid_game_can_be_taken_over_by_its_player() {
    with_machine(|| {
        let mut old = Terminal::start(ADA.command("greed"));
        old.wait_for("Score: 0");
        old.press("hl");
        old.process.settle();
        let printed = ADA
            .command("greed-replay resume")
            .run_with_input("y\n")
            .cleanly();
        assert!(printed.contains("Resuming ") && old.wait() == 0);
        assert!(ADA.output("greed -s").ends_with("% ada\n"));
    });
}

#[test]
fn a_continuation_that_has_had_no_move_yet_is_taken_over_too() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yj")
        .cleanly();
    let mut old = Terminal::start(home.command("greed-replay resume"));
    old.wait_for("Score: 13");
    let printed = resume(&home, "greed", "", "y\nlkn");
    assert!(printed.contains(&question(&old)) && home.output("greed -s").contains(" 27 "));
    assert_eq!((old.wait(), kept_count(&home, "greed")), (0, 2));
}

/// FreeBSD and OpenBSD refuse SIGCONT for a process that started set-gid.
#[test]
fn a_game_is_taken_over_even_if_it_may_not_be_sent_sigcont() {
    if harness::lacks(&["strace"]) {
        return;
    }
    for (game, name) in GAMES.iter().zip(NAMES) {
        let home = Home::default();
        let mut old = running(game, &home, "env --ignore-signal=HUP");
        let refusing = "strace -o calls -e trace=kill -e inject=kill:error=EPERM:when=2+2";
        let line = format!("SNAKE4_UI=terminal {refusing} {name}-replay resume");
        let printed = home.command(&line).run_with_input("y\n").cleanly();
        assert!(printed.contains("Resuming ") && old.wait() == 0);
        let calls = latin1(&home.read("calls"));
        let mut sigconts = calls.lines().filter(|call| call.contains("SIGCONT"));
        assert!(sigconts.next().unwrap().contains("EPERM"), "{calls}");
    }
}

#[test]
fn a_snake_from_a_larger_terminal_is_taken_over() {
    let home = Home::default();
    let mut old = Terminal::start_sized(home.command("WAIT=-1 snake"), 120, 30);
    old.wait_for("X:59/119");
    old.press(UP);
    eventually(|| running_copies(&home, "snake").pop()).unwrap();
    let mut new = Terminal::start(home.command("snake-replay resume"));
    new.wait_for(&question(&old));
    new.send("y\n");
    new.wait_for("X:59/119 Y:13/29");
}
