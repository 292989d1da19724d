//! The running copy survives sync tools and bad disks, and play does not feel it.

use std::fs;
use std::os::unix::fs::MetadataExt;

use harness::eventually;
use harness::home::Home;
use harness::process::{Run, shell};
use harness::terminal::{RIGHT, Terminal};

use super::kills::{greed_after, press_and_wait_for_the_copy};
use crate::helpers::history::*;
use crate::helpers::samples::GREED;
use crate::helpers::tables::greed_scores;

/// Copies the history and the personal table, as a sync tool does. It overwrites no file.
fn sync_with_table(from: &Home, to: &Home) {
    let [from, to] = [from, to].map(|home| home.path("").display().to_string());
    shell(&format!("cp -an '{from}.' '{to}' || true")).succeed();
}

/// The scores of all the recordings that are listed, the newest first.
fn scores(home: &Home) -> Vec<i64> {
    let list = listed(home, "greed");
    let games = list["games"].as_array().unwrap().iter();
    games.map(|game| game["score"].as_i64().unwrap()).collect()
}

#[test]
fn a_copy_that_was_taken_while_the_game_went_on_does_not_count_beside_it() {
    for is_killed in [false, true] {
        for is_listed_elsewhere in [false, true] {
            let (home, elsewhere) = (Home::default(), Home::default());
            let mut terminal = greed_after(&home, "yj");
            sync_with_table(&home, &elsewhere);
            let early =
                is_listed_elsewhere.then(|| listed(&elsewhere, "greed")["games"][0].clone());
            let copy = running_copy_files(&home, "greed").remove(0);
            let name = copy.file_name().unwrap().to_str().unwrap();
            for conflict in [
                format!("{name} (conflicted copy)"),
                format!(".sync-conflict-1{name}"),
                "copy.txt".into(),
            ] {
                fs::copy(&copy, copy.with_file_name(conflict)).unwrap();
            }
            sync_with_table(&elsewhere, &home);
            assert_eq!(scores(&home), [0; 0]);

            press_and_wait_for_the_copy(&mut terminal, &home, "lkn");
            terminal.process.signal(if is_killed {
                libc::SIGKILL
            } else {
                libc::SIGHUP
            });
            terminal.wait();
            assert_eq!(scores(&home), [27]);
            sync_with_table(&home, &elsewhere);
            for home in [&home, &elsewhere] {
                assert_eq!(scores(home), [27]);
                assert!(hidden_files(home.path(&format!("{FOLDER}/greed"))).is_empty());
            }
            // An id that has been shown lasts, but the game does not go on from there again.
            if let Some(id) = early.as_ref().map(id_of) {
                assert_eq!(home.output(&format!("greed-replay check {id}")), "13\n");
                assert!(resume(&home, "greed", id, "l").starts_with("That game went on as "));
            }
        }
    }
}

#[test]
fn a_copy_that_was_resumed_elsewhere_is_one_game_with_the_one_that_went_on() {
    for (keys_here, keys_elsewhere) in [("l", "lkn"), ("lkn", "l")] {
        let (home, elsewhere) = (Home::default(), Home::default());
        let mut terminal = greed_after(&home, "yj");
        sync_with_table(&home, &elsewhere);
        terminal.send(format!("{keys_here}qy"));
        assert_eq!(terminal.finish(), 0);
        resume(&elsewhere, "greed", "", keys_elsewhere);
        sync_with_table(&elsewhere, &home);
        let rows = latest_games(&|line| home.command(line), "greed");
        assert!(rows.len() == 1 && rows[0].contains(" 27 "), "{rows:?}");
        resume(&home, "greed", "", "hjklyubn");
        assert_eq!(greed_scores(&home.output("greed -s")).len(), 1);
    }
}

#[test]
fn two_killed_games_with_the_same_seed_and_beginning_are_two_games() {
    let home = Home::default();
    for keys in ["yj", "yjlkn"] {
        drop(greed_after(&home, keys));
    }
    assert_eq!(scores(&home), [27, 13]);
}

#[test]
fn a_killed_game_takes_no_fraction_of_a_second_from_a_file_that_is_dated_earlier() {
    let home = Home::default();
    drop(greed_after(&home, "yj"));
    let copy = running_copy_files(&home, "greed").remove(0);
    let second = fs::metadata(&copy).unwrap().mtime() - 60;
    home.output(&format!("touch -d @{second}.999 {}", copy.display()));
    let file = listed(&home, "greed")["games"][0]["file"].to_string();
    assert!(file.contains(".000000000_"), "{file}");
}

#[test]
fn a_running_copy_that_is_deleted_moved_or_put_back_as_it_was_is_written_anew() {
    for change in [
        "rm -r .local",
        "mv \"$1\" version",
        "cp early \"$1\"",
        "mv \"$1\" version; cp early \"$1\"",
    ] {
        let home = Home::default();
        let mut terminal = greed_after(&home, "yj");
        let copy = running_copy_files(&home, "greed").remove(0);
        fs::copy(&copy, home.path("early")).unwrap();
        press_and_wait_for_the_copy(&mut terminal, &home, "lk");
        home.output(&format!("sh -c '{change}' - {}", copy.display()));
        press_and_wait_for_the_copy(&mut terminal, &home, "n");
        drop(terminal);
        assert_eq!(scores(&home), [27]);
    }
}

#[test]
fn a_full_disk_ends_no_game_and_the_copy_catches_up_when_there_is_room() {
    let home = Home::default();
    with_small_disk(&home, "16k", |in_home| {
        in_home("! cat /dev/zero > .local/filler");
        let mut terminal = Terminal::start(home.command("GREED_SEED=22 greed"));
        terminal.send("yj");
        terminal.wait_for("Score: 13");
        terminal.process.assert_idle();
        in_home("rm .local/filler");
        eventually(|| running_copies(&home, "greed").pop()).expect("it needs no further move");
        press_and_wait_for_the_copy(&mut terminal, &home, "l");

        // The copy's block has room for more moves, but there is no block for the recording.
        in_home("! cat /dev/zero > .local/filler");
        terminal.send("knqy");
        assert_eq!(terminal.finish(), 0);
        let said = terminal.closing_lines().concat();
        assert!(said.contains(" written during play stay there; "), "{said}");
        assert_eq!(scores(&home), [27]);
    });
}

/// Each call on the history folder takes far longer than the test waits for the snakes.
#[test]
fn the_snakes_keep_moving_while_the_home_folder_hangs() {
    if harness::lacks(&["strace"]) {
        return;
    }
    for (line, keys, later) in [
        ("SNAKE4_SEED=1 snake4", "5k", "Lives:2"),
        ("SNAKE_SEED=1 WAIT=20 WALLS=0 snake", RIGHT, "X:7"),
    ] {
        for call in ["mkdir", "pwrite64", "fdatasync"] {
            let home = Home::default();
            let hanging =
                format!("strace -f -D -o calls -e trace={call} -e inject={call}:delay_enter=40s");
            let mut terminal = Terminal::start(home.command(&format!("{hanging} env {line}")));
            terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
            terminal.send(keys);
            terminal.wait_until(later, |terminal| {
                terminal.text().replace(' ', "").contains(later)
            });
            eventually(|| {
                String::from_utf8(home.read("calls"))
                    .ok()
                    .filter(|calls| calls.contains(call))
            })
            .unwrap();
            // The tracer holds the thread, which cannot die before it.
            let tracer = terminal.process.fact("TracerPid").parse().unwrap();
            harness::system::send_signal(tracer, libc::SIGKILL);
        }
    }
}

#[test]
fn a_damaged_running_copy_is_reported_and_left_alone() {
    let home = Home::default();
    drop(greed_after(&home, "yj"));
    let copy = running_copy_files(&home, "greed").remove(0);
    let damaged = fs::read_to_string(&copy)
        .unwrap()
        .replace("seed 22", "seed x");
    fs::write(&copy, &damaged).unwrap();
    home.output("find . -type f -exec touch -d '2 days ago' {} +");
    home.command("greed-replay")
        .run()
        .expect(0, "seed must be a number");
    assert_eq!(fs::read_to_string(&copy).unwrap(), damaged);
}

#[test]
fn only_running_copies_and_old_temporary_files_are_ever_deleted() {
    let home = Home::default();
    let staying = [
        ("still.running-20261229-keep.txt", GREED),
        (".running-20261229-keep", GREED),
        ("my.running-20261229-notes.txt.md", ""),
        (".saving-for-later.txt", GREED),
    ];
    let leftovers = [".saving-0123abcd-1", ".saving-abcd1234-0123abcd-1"];
    for (name, text) in staying.into_iter().chain(leftovers.map(|name| (name, ""))) {
        put_in_history(&home, "greed", name, text);
    }
    put_in_history(&home, "greed-reviews", leftovers[0], "");
    home.output("find . -type f -exec touch -d '2 days ago' {} +");
    put_in_history(&home, "greed", ".saving-0123abcd-2", "");
    assert_eq!(home.output("greed-replay check"), "27\n");
    let exists = |name: &str| home.path(&format!("{FOLDER}/greed/{name}")).exists();
    assert!(staying.iter().all(|(name, _)| exists(name)) && exists(".saving-0123abcd-2"));
    assert_eq!(leftovers.map(exists), [false; 2]);
    home.output("greed-replay review --effort 100");
    assert!(hidden_files(home.path(&format!("{FOLDER}/greed-reviews"))).is_empty());
}

#[test]
fn the_copy_of_a_game_that_is_still_running_can_only_be_retried() {
    let home = Home::default();
    let mut running = greed_after(&home, "yj");
    let copy = running_copy_files(&home, "greed").remove(0);
    let printed = resume(&home, "greed", copy.to_str().unwrap(), "l");
    assert!(printed.starts_with("That game is still running") && printed.contains("as a retry"));
    running.send("lkqy");
    assert_eq!(running.finish(), 0);
    let rows = latest_games(&|line| home.command(line), "greed");
    assert!(rows.len() == 2 && rows[1].contains("1 retry"), "{rows:?}");
}

#[test]
fn a_copy_outranks_its_rounds_own_recording_if_that_has_been_cut_short() {
    let (home, elsewhere) = (Home::default(), Home::default());
    let mut terminal = greed_after(&home, "yjlkn");
    sync_with_table(&home, &elsewhere);
    terminal.send("qy");
    assert_eq!(terminal.finish(), 0);
    home.output("find . -name '*.txt' -exec truncate -s -4 {} +");
    sync_with_table(&elsewhere, &home);
    assert_eq!(latest_games(&|line| home.command(line), "greed").len(), 1);
    let resumed = home.command("greed-replay resume").run();
    assert!(resumed.stdout.contains(", score 27).\n"), "{resumed:?}");
}

#[test]
fn a_killed_game_does_not_take_the_row_of_another_with_the_same_score() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yj")
        .cleanly();
    drop(greed_after(&home, "yj"));
    resume(&home, "greed", "", "l");
    assert_eq!(greed_scores(&home.output("greed -s")), [18, 13]);
}
