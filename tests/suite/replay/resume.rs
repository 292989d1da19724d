//! `resume`: continuing and retrying a game.

use std::fs;

use harness::home::Home;
use harness::process::{Run, latin1};
use harness::terminal::{DOWN, LEFT, Terminal, UP};

use crate::helpers::games::GAMES;
use crate::helpers::history::{
    FOLDER, home_with, kept_count, latest_games, listed, put_in_history, resume,
};
use crate::helpers::samples::{GREED, NEW_MOVES, SAMPLES};

fn has_a_table(home: &Home) -> bool {
    home.path(".greedscores").exists() || home.path(".snake4scores").exists()
}

#[test]
fn after_a_hang_up_resume_plays_on_and_is_kept_as_a_whole_game() {
    for (game, (name, on_screen, key, later)) in GAMES.iter().zip([
        ("greed", "Score: 3", LEFT, "Score:"),
        ("snake4", "PAUSED", DOWN, "Lives:1"),
        ("snake", "Y:10/23", UP, "Y:9/23"),
    ]) {
        let home = Home::default();
        let mut terminal = game.open(&home, "");
        terminal.send(UP);
        game.wait_for_the_move(&mut terminal);
        terminal.hang_up().finish();
        let before = home.output(&format!("{name}-replay check"));

        let mut terminal = Terminal::start(home.command(&format!("{name}-replay resume")));
        terminal.wait_for(on_screen);
        terminal.process.assert_idle();
        terminal.press(format!(" {}", if name == "snake" { "" } else { key }));
        terminal.wait_until(later, |terminal| {
            terminal.text().replace(' ', "").contains(later)
        });
        terminal.send("qy");
        assert_eq!(terminal.finish(), 0);
        let list = listed(&home, name);
        assert_eq!(
            (&list["games"][0]["origin"], &list["games"][1]["ending"]),
            (&"resumed".into(), &"hang-up".into())
        );
        assert_ne!(home.output(&format!("{name}-replay check")), before);
    }
}

#[test]
fn a_finished_game_cannot_be_resumed() {
    let text = "recording snake 1\nseed 1\nscreen 10x10\nwalls 0\nmoves 5e";
    Home::default()
        .command("snake-replay resume -")
        .run_with_input(text)
        .expect(1, "finished (wall)");
}

#[test]
fn resume_takes_the_newest_game_that_is_unfinished_and_not_yet_continued() {
    let recordings = [
        "seed 1\nmoves k\nending hang-up",
        "seed 22\nmoves yj\nending hang-up",
        "seed 22\nmoves yjl\nending quit\norigin resumed",
        "seed 22\nmoves yjlk\nending quit\norigin solved",
        "seed 1\nboard 2x2\nmoves huhn\nending over",
    ];
    let home = home_with("greed", &recordings.map(str::to_owned));
    let chosen = || {
        home.command("GAMES_HISTORY=. greed-replay resume")
            .run_with_input("")
    };
    assert!(chosen().cleanly().contains(" (2020-01-01 00:02, score "));

    // Once game 3 is finished, neither it nor the game that it came from is offered again.
    let finished = home.output("greed-replay solve greed/2.txt --from-move 3 --effort 100");
    home.write(
        "greed/5.txt",
        finished.replace("solved", "resumed") + "played 2020-01-01T00:05:00Z",
    );
    assert!(chosen().cleanly().contains(" (2020-01-01 00:00, score 3)"));
    fs::remove_file(home.path("greed/0.txt")).unwrap();
    chosen().expect(1, "every game is finished");
}

#[test]
fn with_no_new_move_nothing_is_saved() {
    for (name, text) in SAMPLES {
        let home = Home::default();
        home.write("game", text);
        for arguments in ["game", "game --from-move 2"] {
            let printed = resume(&home, name, arguments, "qy");
            assert!(printed.ends_with("No new move was made, so nothing was saved.\n"));
        }
        assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_file_from_outside_is_only_retried_until_it_is_copied_into_the_history() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let (home, text) = (Home::default(), format!("{text}origin fair"));
        home.write("game", &text);
        let printed = resume(&home, name, "game", keys);
        let advice = format!(
            "history folder first:\n  {}/{name}\n",
            home.path(FOLDER).display()
        );
        assert!(
            printed.starts_with("That file is not in your history") && printed.contains(&advice)
        );
        assert!(printed.contains(" against the file's ") && printed.ends_with("sets no best.\n"));
        assert!(!has_a_table(&home) && listed(&home, name)["bests"][0].is_null());

        put_in_history(&home, name, "copied", &text);
        let [first, second] = [(); 2].map(|()| resume(&home, name, "game", keys));
        // snake4's and snake's samples score nothing, and so set no best.
        assert_eq!(
            first.ends_with(" is your personal best on the standard board.\n"),
            name == "greed"
        );
        assert_eq!(has_a_table(&home), name != "snake");
        assert!(!first.contains("retry") && second.starts_with("That game went on as "));
        assert_eq!(latest_games(&|line| home.command(line), name).len(), 2);
    }
}

#[test]
fn a_retry_of_a_friends_file_belongs_to_none_of_the_players_games() {
    let (home, friend) = (Home::default(), Home::default());
    let play = |home: &Home, keys| {
        home.command("GREED_SEED=22 greed")
            .run_with_input(keys)
            .cleanly()
    };
    play(&home, "yj");
    // The friend goes on with the player's game, and then plays one of their own with the same moves.
    put_in_history(&friend, "greed", "0", home.output("greed-replay show"));
    resume(&friend, "greed", "", "l");
    play(&friend, "yjlk");
    for number in [1, 2] {
        home.write(
            "theirs",
            friend.output(&format!("greed-replay show {number}")),
        );
        resume(
            &home,
            "greed",
            "theirs --from-move 2",
            "l".repeat(number).as_str(),
        );
        resume(&home, "greed", "theirs", "kn");
    }
    let rows = latest_games(&|line| home.command(line), "greed");
    let own = rows.last().unwrap();
    assert!(
        own.contains(" 13 ") && own.ends_with("(seeded)"),
        "{rows:?}"
    );
    assert!(
        rows[..rows.len() - 1]
            .iter()
            .all(|row| row.contains("retry"))
    );
}

#[test]
fn the_historys_own_file_counts_whatever_a_copy_from_outside_says() {
    let home = Home::default();
    let text = format!("{GREED}origin resumed\n# from recording abcd1234\n# the seed was ");
    put_in_history(&home, "greed", "own", format!("{text}chosen"));
    home.write("edited", format!("{text}random").replace("# from", "#"));
    assert!(resume(&home, "greed", "edited", "hjkl").ends_with("chosen seed sets no best.\n"));
    assert!(
        home.output("greed-replay show")
            .contains("# from recording abcd1234\n")
    );
}

#[test]
fn a_named_score_file_takes_the_score_and_is_refused_first_if_it_is_damaged() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES).take(2) {
        let (home, variable) = (Home::default(), name.to_uppercase() + "_SCOREFILE");
        home.write("game", text);
        put_in_history(&home, name, "game", text);
        home.output(&format!("cp -R {FOLDER} spare"));
        let line = format!("{variable}=table SNAKE4_UI=terminal {name}-replay resume game");
        let printed = home.command(&line).run_with_input(keys).cleanly();
        assert!(!home.read("table").is_empty());
        assert!(!printed.contains("personal") && !has_a_table(&home));

        home.write("table", "this is no table\n".repeat(9));
        let refused = home
            .command(&format!("GAMES_HISTORY=spare {line}"))
            .run_with_input(keys);
        refused.expect(1, "gamescores repair");
        assert_eq!(refused.stdout, "");
        // A second `resume` is a retry, which writes no table.
        let retried = home.command(&line).run_with_input(keys);
        assert!(retried.status == 0 && retried.stdout.contains("as a retry"));
    }
}

#[test]
fn a_resumed_snake_says_that_it_is_paused_and_how_to_go_on() {
    let home = Home::default();
    home.write("game", crate::helpers::samples::SNAKE);
    let mut terminal = Terminal::start(home.command("snake-replay resume game"));
    terminal.wait_for("Paused: space or an arrow resumes.");
    terminal.send(" ");
    terminal.wait_until("the walls", |terminal| {
        terminal.text().matches(&"#".repeat(80)).count() == 2
    });
}

#[test]
fn greed_shows_its_notice_even_with_no_spare_row_and_promises_no_table_for_another_board() {
    let home = Home::default();
    put_in_history(&home, "greed", "game", "seed 1\nboard 79x23");
    let mut terminal = Terminal::start(home.command("greed-replay resume"));
    terminal.wait_for(" (score 0).");
    terminal.send("hlqy");
    assert_eq!(terminal.finish(), 0);
    assert!(!latin1(&terminal.output).contains("personal table"));
}

#[test]
fn a_retry_is_kept_and_enters_no_table_even_when_resumed() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let home = Home::default();
        home.write("game", text);
        // snake4's snake has begun to move by then.
        let first = format!("game --from-move {}", if name == "snake4" { 33 } else { 2 });
        for (arguments, kept) in [(&*first, 1), ("", 2), ("--from-move 0", 3)] {
            let printed = resume(&home, name, arguments, &keys.replace("hjkl", "hjklyubn"));
            assert!(
                printed.ends_with("A retry enters no table and sets no best.\n"),
                "{printed}"
            );
            assert_eq!(kept_count(&home, name), kept);
            home.output(&format!("{name}-replay check"));
        }
        assert!(
            home.output(&format!("{name}-replay"))
                .contains("(practice)")
                && !has_a_table(&home)
        );
    }
}

#[test]
fn a_finished_game_can_be_retried_from_any_position_but_its_last() {
    let home = Home::default();
    home.write(
        "game",
        "recording snake 1\nseed 1\nscreen 10x10\nwalls 0\nmoves 5e",
    );
    resume(&home, "snake", "game --from-move 4", UP);
    assert!(home.output("snake-replay show").contains("moves 4e n\n"));
    for (step, error) in [(5, "is over after 5 moves"), (6, "has only 5 moves")] {
        home.command(&format!("snake-replay resume game --from-move {step}"))
            .run()
            .expect(1, error);
    }
}

#[test]
fn a_retry_does_not_use_up_the_game_that_it_starts_from() {
    let retry = format!(
        "{GREED}moves hbkhbjnkljnkuhjykhjnulbjuljyhl\norigin resumed\nending over\n# practice"
    );
    let home = home_with("greed", &[GREED.to_owned(), retry]);
    let printed = home
        .command("GAMES_HISTORY=. greed-replay resume")
        .run_with_input("");
    assert!(printed.cleanly().contains(" (2020-01-01 00:00, score 27)."));
}

#[test]
fn the_snakes_notice_stays_until_a_move_is_made() {
    let home = Home::default();
    home.write(
        "game",
        "recording snake 1\nseed 1\nscreen 80x24\nwait -1\nmoves 3e\n",
    );
    for (step, position) in [(0, "the start"), (2, "after move 2")] {
        let line = format!("snake-replay resume game --from-move {step}");
        let mut terminal = Terminal::start(home.command(&line));
        terminal.wait_for(&format!("Retry from {position} of "));
        let before = terminal.picture();
        terminal.press("x");
        assert_eq!(terminal.picture(), before);
        terminal.press("\x1b[B");
        assert!(!terminal.text().contains("Retry from"));
    }
}
