//! History folders that earlier releases have written open whole.

use std::fs;

use harness::home::Home;
use harness::machine::{ROOT, with_machine};
use harness::process::{Run, latin1, shell};
use harness::programs;
use serde_json::Value;

use crate::helpers::history::{id_of, latest_games};
use crate::helpers::samples::NAMES;
use crate::helpers::tables::greed_scores;

/// A home with a copy of one of the old history folders, as `history`.
fn home_with_old(name: &str) -> Home {
    let (home, old) = (
        Home::default(),
        programs::recordings().join("kept").join(name),
    );
    shell(&format!("cp -R '{}' history", old.display()))
        .current_dir(home.path(""))
        .succeed();
    home
}

#[test]
fn the_history_of_the_first_release_opens_whole_with_ids_that_never_change() {
    let home = home_with_old("history");
    let player = &|line: &str| home.command(&format!("GAMES_HISTORY=history {line}"));
    for (name, ids, best) in [
        (
            "greed",
            "hgx61k1k q3wy7bg7 e9exvds8 tb1pen50 rzxs5qbb nax803mp hnnczg49 pg09h82k",
            36,
        ),
        (
            "snake4",
            "dqde48f9 npqj77x5 p0rxkg3b yw1c5hk2 xgzd4p3e bzkccsfr y0a8rcfe azmj9y8k",
            300,
        ),
        (
            "snake",
            "j3j441gm m43qhnnq awk94gp7 spw7qngq x9e0g22n wcn2xhhc ca4x41r5 j72trse6",
            10,
        ),
    ] {
        // Those files are dated in the future on a machine whose clock is behind.
        let list: Value =
            serde_json::from_str(&player(&format!("{name}-replay -a -j")).run().stdout).unwrap();
        let (games, ids) = (
            list["games"].as_array().unwrap(),
            ids.split(' ').collect::<Vec<_>>(),
        );
        assert!(games.iter().map(id_of).eq(ids.iter().copied()), "{list}");
        assert!(
            games
                .iter()
                .map(|game| &game["practice"])
                .eq([false, false, true, true, true, false, false, false])
        );
        assert_eq!(
            (id_of(&list["bests"][0]), &list["bests"][0]["score"]),
            (ids[5], &best.into())
        );
        assert_eq!(
            player(&format!("{name}-replay check {}", ids.join(" ")))
                .run()
                .status,
            0
        );
        let rows = latest_games(player, name);
        assert!(
            rows.len() == 3
                && rows[0].contains(ids[0])
                && rows[1].contains(ids[5])
                && rows[2].contains("3 retries"),
            "{rows:?}"
        );
    }
}

#[test]
fn going_on_with_a_game_of_the_first_release_removes_all_the_rows_of_its_parts() {
    let home = home_with_old("history");
    let saved = shell("tar -cf - history")
        .current_dir(home.path(""))
        .output()
        .unwrap()
        .stdout;
    with_machine(|| {
        fs::write(format!("{}/history.tar", ROOT.home()), &saved).unwrap();
        ROOT.output("tar -xmf history.tar");
        let settings = "GAMES_HISTORY=history GREED_SCOREFILE=history/greed.hs";
        let scores = || greed_scores(&ROOT.output(&format!("{settings} greed -s")));
        assert_eq!(scores(), [36, 32, 27, 18, 18, 13]);
        let finished = ROOT
            .command(&format!("{settings} greed-replay resume nax803mp"))
            .run_with_input("hjklyubn");
        assert!(finished.stdout.contains("is your personal best") && scores()[0] > 36);
        assert_eq!(scores()[1..], [32, 27, 18]);
    });
}

#[test]
fn the_history_of_the_release_that_added_ids_is_listed_as_that_release_listed_it() {
    let home = home_with_old("history-with-ids");
    let player = &|line: &str| home.command(&format!("GAMES_HISTORY=history {line}"));
    for (name, games) in NAMES.into_iter().zip([2, 3, 2]) {
        let list = player(&format!("{name}-replay --all")).run().stdout;
        assert_eq!(
            list,
            latin1(&home.read(&format!("history/{name}-list.txt")))
        );
        let ids = list
            .lines()
            .skip(6)
            .map(|line| line.rsplit(' ').next().unwrap());
        let checked = player(&format!(
            "{name}-replay check {}",
            Vec::from_iter(ids).join(" ")
        ))
        .run();
        assert_eq!(checked.status, 0);
        let rows = latest_games(player, name);
        assert!(
            rows.len() == games + 1 && rows[games].contains("4 retries"),
            "{rows:?}"
        );
    }
}

#[test]
fn the_history_of_release_1_1_0_opens_whole_with_its_dailies_and_its_killed_games() {
    let home = home_with_old("history-1.1.0");
    let preload = programs::folder().join("libpreload.so");
    let run = |line: &str, keys| {
        // It is the evening of its last day.
        let settings = "FIXED_TIME=1798660000 GAMES_HISTORY=history GREED_SCOREFILE=history/greed.hs SNAKE4_UI=terminal";
        let line = format!("LD_PRELOAD={} {settings} {line}", preload.display());
        home.command(&line).run_with_input(keys).cleanly()
    };
    for (name, daily) in NAMES.into_iter().zip([
        "greed 2026-12-30: 52 (2.99%), 2 days in a row\n",
        "snake4 2026-12-30: 270, 1 day in a row\n",
        "snake 2026-12-30: 0, 1 day in a row\n",
    ]) {
        // The personal bests differ, now that a daily can be one.
        let latest = |list: &str| list.split_once("Latest games\n").unwrap().1.to_owned();
        let list = latest(&run(&format!("{name}-replay --all"), ""));
        assert_eq!(
            list,
            latest(&latin1(&home.read(&format!("history/{name}-list.txt"))))
        );
        let ids = Vec::from_iter(list.lines().skip(1).flat_map(|row| row.rsplit(' ').next()));
        run(&format!("{name}-replay check {}", ids.join(" ")), "");
        assert!(run(&format!("{name}-replay daily"), "").starts_with(daily));
        let resumed = run(&format!("{name}-replay resume"), "");
        assert!(
            resumed.starts_with(&format!("Resuming {} ", ids[0])) && !resumed.contains("retry")
        );
    }
    assert_eq!(run("greed-replay check best", ""), "52\n");
    // The killed game's first part has the row of 27.
    assert_eq!(greed_scores(&run("greed -s", "")), [142, 52, 41, 27]);
    run("greed-replay resume", "hjklyubn");
    let scores = greed_scores(&run("greed -s", ""));
    assert!(scores.len() == 4 && !scores.contains(&27), "{scores:?}");
    // That release did not record that this game had been abandoned.
    let stats: Value = serde_json::from_str(&run("snake4-replay stats --json", "")).unwrap();
    assert!(
        stats[2]["best"] == 528 && stats[2]["unfinished"] == 1,
        "{stats}"
    );
}

#[test]
fn a_continuation_of_an_old_game_says_how_that_began_and_outlasts_its_other_files() {
    let home = home_with_old("history-with-ids");
    let run = |line: &str, keys| {
        home.command(&format!("GAMES_HISTORY=history {line}"))
            .run_with_input(keys)
            .stdout
    };
    assert!(
        run("greed-replay resume e8mdagp7", "hjklyubn")
            .ends_with(" is your personal best on the standard board.\n")
    );
    let best = run("greed-replay show best", "");
    assert!(
        best.ends_with(
            "# from recording pcdnb3k8\n# from recording e8mdagp7\n# the seed was random\n"
        ),
        "{best}"
    );
    home.output("sh -c 'rm history/greed/*'");
    home.write("history/greed/best", &best);
    assert_eq!(run("greed-replay show best", ""), best);
}
