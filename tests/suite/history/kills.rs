//! A game that is killed is kept, and counts once.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::{Duration, Instant};

use harness::eventually;
use harness::home::Home;
use harness::machine::{ADA, with_machine, with_private_mounts};
use harness::process::{Process, Run, latin1, shell};
use harness::terminal::{LEFT, RIGHT, Terminal, UP};

use crate::helpers::games::{GAMES, from_a_shell};
use crate::helpers::history::*;
use crate::helpers::samples::GREED;
use crate::helpers::tables::{greed_scores, rows_of, saved_game};

fn kill(mut terminal: Terminal) {
    terminal.process.signal(libc::SIGKILL);
    assert_eq!(terminal.wait(), 128 + libc::SIGKILL);
}

/// A game of greed on seed 22 whose running copy has all of `keys`.
pub fn greed_after(home: &Home, keys: &str) -> Terminal {
    let mut terminal = Terminal::start(home.command("GREED_SEED=22 greed"));
    terminal.wait_for("Score: 0");
    press_and_wait_for_the_copy(&mut terminal, home, keys);
    terminal
}

pub fn press_and_wait_for_the_copy(terminal: &mut Terminal, home: &Home, keys: &str) {
    terminal.press(keys);
    let has_them = |copy: &String| moves_in(copy).ends_with(keys);
    eventually(|| running_copies(home, "greed").into_iter().find(has_them)).unwrap();
}

fn nothing_is_hidden(home: &Home, name: &str) -> bool {
    hidden_files(home.path(&format!("{FOLDER}/{name}"))).is_empty()
}

#[test]
fn a_killed_game_is_listed_checked_and_resumed_and_so_is_its_continuation() {
    for game in GAMES {
        let (home, name) = (Home::default(), game.name());
        let mut terminal = game.open(&home, "");
        terminal.send(UP);
        game.wait_for_the_move(&mut terminal);
        terminal.send(if name == "snake4" { "p" } else { "" });
        terminal.process.assert_idle();
        kill(terminal);

        let first = listed(&home, name)["games"].clone();
        assert_eq!(first[0]["ending"], "signal");
        assert!(first[1].is_null() && nothing_is_hidden(&home, name));
        home.output(&format!("{name}-replay check {}", first[0]["file"]));
        let before = moves_in(&home.output(&format!("{name}-replay show")));

        let mut terminal = Terminal::start(home.command(&format!("{name}-replay resume")));
        game.wait_for_the_move(&mut terminal);
        // Turning back would end the game of snake, and so take its running copy away.
        terminal.send([LEFT, if name == "snake" { "" } else { RIGHT }].concat());
        eventually(|| running_copies(&home, name).pop()).unwrap();
        kill(terminal);

        home.output(&format!("{name}-replay check 1 2"));
        assert_eq!(listed(&home, name)["games"][1]["id"], first[0]["id"]);
        let after = moves_in(&home.output(&format!("{name}-replay show")));
        // snake4 goes back to the death, from before its second snake lay still.
        assert!(after.starts_with(before.trim_end_matches('.')) && after != before);
        assert_eq!(latest_games(&|line| home.command(line), name).len(), 1);
    }
}

#[test]
fn whenever_a_game_is_killed_what_is_kept_is_true_and_at_most_two_seconds_short() {
    let line = Home::default().output("greed-replay solve --seed 22 --effort 1000");
    let solution = moves_in(&line);
    // The keys, and the letters that a recording has for them. Both snakes go round in a small circle.
    let games = [
        ("greed", "GREED_SEED=22 greed", "", &*solution, &*solution),
        ("snake4", "SNAKE4_SEED=1 snake4", "1", "khjl", "nwse"),
        ("snake", "WAIT=-1 CANNIBAL=1 snake", "", "ADBC", "nwse"),
    ];
    let play_and_kill = |(name, line, start, keys, letters): (&str, &str, &str, &str, &str),
                         milliseconds| {
        let home = Home::default();
        let mut terminal = Terminal::start(home.command(line));
        terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
        terminal.press(start);
        let (mut times, end) = (
            Vec::new(),
            Instant::now() + Duration::from_millis(milliseconds),
        );
        for key in keys.chars().cycle().take_while(|_| Instant::now() < end) {
            terminal.press(format!(
                "{}{key}",
                if name == "snake" { "\x1bO" } else { "" }
            ));
            times.push(Instant::now());
            std::thread::sleep(Duration::from_millis(200));
        }
        let due = times
            .iter()
            .filter(|time| time.elapsed() > Duration::from_secs(2))
            .count();
        kill(terminal);
        if kept_count(&home, name) == 0 && due == 0 {
            return;
        }
        assert!(kept_count(&home, name) == 1 && nothing_is_hidden(&home, name));
        home.output(&format!("{name}-replay check"));
        let kept = moves_in(&home.output(&format!("{name}-replay show"))).replace('.', "");
        assert!(
            kept.len() >= due,
            "{name}: {kept} has fewer than {due} moves"
        );
        assert!(letters.repeat(99).starts_with(&kept), "{name}: {kept}");
    };
    std::thread::scope(|scope| {
        for game in games {
            for milliseconds in [100, 700, 1300, 2100, 2500, 2900, 3300, 3900, 4700] {
                scope.spawn(move || play_and_kill(game, milliseconds));
            }
        }
    });
}

/// The options with which strace kills at each call that a game makes on a file from its first move on.
fn moments_to_kill(calls: &str) -> Vec<String> {
    let (mut counts, mut has_moved, mut moments) = (BTreeMap::new(), false, Vec::new());
    for (name, _) in calls.lines().filter_map(|line| line.split_once('(')) {
        let count = counts
            .entry(name)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        has_moved |= name.starts_with("clone");
        if has_moved {
            moments.push(format!("-e inject={name}:signal=KILL:when={count}"));
        }
    }
    // These reach the thread that writes the running copy.
    for (name, most) in [
        ("mkdir", 2),
        ("pwrite64", 2),
        ("fdatasync", 3),
        ("unlink", 1),
    ] {
        moments.extend(
            (1..=most).map(|count| format!("-f -e inject={name}:signal=KILL:when={count}")),
        );
    }
    moments
}

#[test]
fn a_kill_at_any_call_of_the_save_leaves_one_game_with_one_row_at_most() {
    if harness::lacks(&["strace"]) {
        return;
    }
    for (name, line, keys, more_keys) in [
        ("greed", "GREED_SEED=22 greed", "yj", "lkn"),
        (
            "snake4",
            "SNAKE4_SEED=1 SNAKE4_UI=terminal snake4",
            "5k",
            " j",
        ),
        ("snake", "WAIT=-1 snake", UP, LEFT),
    ] {
        let play = |injection: &str| {
            let home = Home::default();
            let traced =
                "clone,clone3,openat,write,pwrite64,fdatasync,ftruncate,rename,mkdir,unlink,close";
            let line = format!("strace -o calls -e trace={traced} {injection} env {line}");
            home.command(&line).run_with_input(keys);
            home
        };
        let rows = |home: &Home| match name {
            "greed" => home.output("greed -s").matches('%').count(),
            _ => home.output("snake4scores").matches(" 1. ").count(),
        };
        let mut outcomes = BTreeSet::new();
        for moment in moments_to_kill(&latin1(&play("").read("calls"))) {
            let home = play(&moment);
            let (games, rows_before) = (listed(&home, name)["games"].clone(), rows(&home));
            assert!(
                games[1].is_null() && running_copy_files(&home, name).is_empty(),
                "{moment}"
            );
            outcomes.insert((games[0]["ending"].as_str().map(str::to_owned), rows_before));
            if games[0].is_null() {
                assert_eq!(rows_before, 0, "{moment}");
                continue;
            }
            home.output(&format!("{name}-replay check"));
            assert!(!resume(&home, name, "", more_keys).contains("retry"));
            assert!(kept_count(&home, name) == 2 && rows(&home) <= 1, "{moment}");
            if name == "greed" && rows_before == 1 {
                assert_eq!(greed_scores(&home.output("greed -s")), [27], "{moment}");
            }
        }
        // Among the moments was one between the score and the recording.
        let rows = usize::from(name != "snake");
        for ending in ["signal", "hang-up"] {
            assert!(
                outcomes.contains(&(Some(ending.into()), rows)),
                "{name}: {outcomes:?}"
            );
        }
    }
}

#[test]
fn the_recording_and_its_name_are_on_disk_before_the_running_copy_is_deleted() {
    if harness::lacks(&["strace"]) {
        return;
    }
    let home = Home::default();
    let line = "strace -f -y -o calls -e trace=fdatasync,rename,unlink -e signal=none snake";
    home.command(line).run_with_input(RIGHT).cleanly();
    let calls = latin1(&home.read("calls"));
    let mut rest = &calls[..];
    for call in ["/.saving-", ".txt\"", "/snake>) = 0", "unlink("] {
        rest = rest
            .split_once(call)
            .unwrap_or_else(|| panic!("{call}: {calls}"))
            .1;
    }
}

/// Presses keys until greed is over.
fn play_to_the_end(terminal: &mut Terminal) {
    terminal.wait_for("Score: 0");
    for key in "hjklyubn".chars().cycle().take(20_000) {
        if terminal.text().contains("Hit any key..") {
            return;
        }
        terminal.press(key.to_string());
    }
    panic!("the game does not end");
}

#[test]
fn a_finished_game_is_saved_before_it_asks_for_its_last_key_even_on_a_site() {
    with_machine(|| {
        let mut terminal = Terminal::start(ADA.command("greed"));
        play_to_the_end(&mut terminal);
        let shown = terminal.text();
        kill(terminal);
        assert!(hidden_files(format!("{}/{FOLDER}/greed", ADA.home())).is_empty());
        let score: i64 = ADA
            .output("greed-replay check best")
            .trim()
            .parse()
            .unwrap();
        assert!(shown.contains(&format!("Score: {score} ")));
        assert_eq!(greed_scores(&ADA.output("greed -s")), [score]);
        assert!(ADA.output("greed-replay show").contains("\nending over\n"));
        let resumed = ADA.command("greed-replay resume").run();
        resumed.expect(1, "every game is finished");
    });
}

#[test]
fn a_finished_game_shows_that_its_save_waits_and_that_it_has_failed() {
    let home = Home::default();
    home.write(".greedscores", "");
    let table = fs::File::open(home.path(".greedscores")).unwrap();
    fs2::FileExt::lock_exclusive(&table).unwrap();
    let mut terminal = Terminal::start(home.command("GREED_SEED=22 greed"));
    terminal.wait_for("Score: 0");
    terminal.send("yjlknhbkhbjnkljnkuhjykhjnulbjuljyhl");
    terminal.wait_for("waiting for the lock");
    assert!(!terminal.text().contains("Hit any key.."));
    terminal.wait_for("Hit any key..");
    assert!(terminal.text().contains(" was not saved: "));
    terminal.send("q");
    assert_eq!(terminal.finish(), 1);
    assert!(
        terminal
            .closing_lines()
            .concat()
            .contains(" was not saved: ")
    );
    assert_eq!(kept_count(&home, "greed"), 1);
}

#[test]
fn snake4_is_saved_before_it_shows_its_last_death_and_only_once() {
    for is_killed in [true, false] {
        let home = Home::default();
        let mut terminal = Terminal::start(home.command("SNAKE4_SEED=1 snake4"));
        terminal.wait_for("to play");
        for (keys, next) in [("5k", "Lives:2"), ("k", "Lives:1"), ("k", "Score:450")] {
            terminal.send(keys);
            terminal.wait_until(next, |terminal| {
                terminal.text().replace(' ', "").contains(next)
            });
        }
        if is_killed {
            kill(terminal);
        } else {
            terminal.send("q");
            assert_eq!(terminal.finish(), 0);
        }
        assert!(saved_game(&home).0 == 450 && nothing_is_hidden(&home, "snake4"));
        assert!(
            home.output("snake4-replay show")
                .ends_with("# the game was finished\n")
        );
        assert_eq!(kept_count(&home, "snake4"), 1);
    }
}

#[test]
fn the_moves_just_before_ctrl_z_are_kept() {
    let home = Home::default();
    let mut shell = from_a_shell(&home, "GREED_SEED=22 greed");
    press_and_wait_for_the_copy(&mut shell, &home, "y");
    shell.send("jlkn");
    shell.wait_for("Score: 27");
    shell.send("\x1a");
    shell.wait_for("Stopped");
    shell.send("kill -9 %1; wait; echo gone$?\n");
    shell.wait_for("gone0");
    eventually(|| (kept_count(&home, "greed") == 1).then_some(())).unwrap();
    assert_eq!(home.output("greed-replay check"), "27\n");
}

#[test]
fn a_game_for_the_sites_table_leaves_no_seed_or_move_and_resume_says_that_it_was_killed() {
    with_machine(|| {
        let folder = format!("{}/{FOLDER}/greed", ADA.home());
        let play_and_kill = |settings: &str| {
            let mut terminal = Terminal::start(ADA.command(&format!("{settings} greed")));
            terminal.wait_for("Score: 0");
            terminal.press("hl");
            terminal.process.assert_idle();
            let on_disk = shell("find . -type f -exec cat {} +")
                .current_dir(ADA.home())
                .succeed();
            kill(terminal);
            on_disk
        };
        let on_disk = play_and_kill("");
        let names = on_disk
            .split('\t')
            .skip(1)
            .map(|field| field.split('=').next().unwrap());
        assert!(names.eq(["since", "board", "round", "secret"]) && on_disk.lines().count() == 1);
        assert!(ADA.output("greed-replay").starts_with("No games"));
        let resumed = ADA.command("greed-replay resume").run();
        resumed.expect(1, " was killed; it could have entered the site's table");
        assert!(resumed.stderr.lines().count() == 1 && hidden_files(&folder).is_empty());

        // An older game is not opened in its place, until the player asks again.
        fs::write(
            format!("{folder}/old"),
            format!("{GREED}played 2020-01-01T00:00:00Z"),
        )
        .unwrap();
        play_and_kill("");
        let resumed = ADA.command("greed-replay resume").run();
        resumed.expect(1, "run `resume' again for the older game");
        assert!(resumed.stderr.contains(" was killed") && resumed.stdout.is_empty());
        assert!(ADA.output("greed-replay resume").starts_with("Resuming "));

        // None of these could enter the site's table.
        for (kept, settings) in
            (2..).zip(["GREED_SEED=1", "GREED_BOARD=30x10", "GREED_SCOREFILE=own"])
        {
            play_and_kill(settings);
            let list = listed_by(&|line| ADA.command(line), "greed");
            assert_eq!(list["games"].as_array().unwrap().len(), kept);
        }
        assert_eq!(rows_of("ada", &ADA.output("greed -s")), 0);
    });
}

#[test]
fn a_killed_game_is_resumed_under_another_host_name_after_a_reboot_and_on_another_machine() {
    const RENAME: &str = "echo other > /proc/sys/kernel/hostname";
    const REBOOT: &str = "echo 1 > boot; mount --bind boot /proc/sys/kernel/random/boot_id";
    const OTHER_ID: &str = "echo 2 > id; mount --bind id /etc/machine-id";
    if !fs::exists("/etc/machine-id").unwrap() {
        return harness::skip("this machine has no /etc/machine-id");
    }
    with_private_mounts(|| {
        // The last is another machine with the same host name.
        for changes in [
            &[RENAME][..],
            &[REBOOT],
            &[RENAME, REBOOT],
            &[OTHER_ID, REBOOT],
        ] {
            let home = Home::default();
            kill(greed_after(&home, "yj"));
            home.write("enter", format!("{}; exec \"$@\"", changes.join("; ")));
            let inside = |line: &str| {
                home.command(&format!(
                    "unshare --uts --mount --pid --fork sh -e enter {line}"
                ))
            };
            assert_eq!(inside("greed-replay check").run().cleanly(), "13\n");
            let printed = inside("greed-replay resume")
                .run_with_input("lkn")
                .cleanly();
            assert!(!printed.contains("retry") && home.output("greed -s").contains(" 27 "));
            assert_eq!(latest_games(&inside, "greed").len(), 1);

            // Another machine's game may still be running, so its running copy stays for a day.
            assert_eq!(nothing_is_hidden(&home, "greed"), changes.len() == 1);
            home.output("find . -name '.running-*' -exec touch -d '25 hours ago' {} +");
            assert!(listed_by(&inside, "greed")["games"][2].is_null());
            assert!(nothing_is_hidden(&home, "greed"));
        }
    });
}

#[test]
fn several_programs_that_find_a_killed_game_at_once_keep_it_once() {
    let home = Home::default();
    kill(greed_after(&home, "yj"));
    let start = |_| Process::start_piped(&mut home.command("greed-replay check"), "");
    for process in Vec::from_iter((0..12).map(start)) {
        assert_eq!(process.finish().cleanly(), "13\n");
    }
    let folder = home.path(&format!("{FOLDER}/greed"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_killed_game_on_a_full_or_read_only_disk_is_read_where_it_is_and_keeps_its_id() {
    for (spoil, mend) in [
        ("! cat /dev/zero > .local/filler", "rm .local/filler"),
        ("mount -o remount,ro .local", "mount -o remount,rw .local"),
    ] {
        let home = Home::default();
        with_small_disk(&home, "16k", |in_home| {
            kill(greed_after(&home, "yj"));
            in_home(spoil);
            let in_place = listed(&home, "greed")["games"][0].clone();
            let text = home.output("greed-replay show");
            assert!(!nothing_is_hidden(&home, "greed"));
            assert_eq!(
                home.output(&format!("greed-replay check {}", in_place["file"])),
                "13\n"
            );
            in_home(mend);
            assert_eq!(
                home.output(&format!("greed-replay show {}", id_of(&in_place))),
                text
            );
            assert!(nothing_is_hidden(&home, "greed"));
        });
    }
}
