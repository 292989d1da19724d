//! `resume`: continuing, retrying and taking over a game.

use std::fs;
use std::path::PathBuf;

use harness::home::Home;
use harness::machine::{ADA, with_machine};
use harness::process::{Process, Run, latin1};
use harness::terminal::{DOWN, LEFT, Terminal, UP};

use crate::games::{GAMES, Game};
use crate::kept::listed;
use crate::replays::{GREED, SAMPLES, home_with};

const NAMES: [&str; 3] = ["greed", "snake4", "snake"];
/// For each game, keys that make a new move in its sample recording.
const NEW_MOVES: [&str; 3] = ["hjkl", " h", UP];

fn kept_count(home: &Home, name: &str) -> usize {
    listed(home, name)["games"].as_array().unwrap().len()
}

fn has_a_table(home: &Home) -> bool {
    home.path(".greedscores").exists() || home.path(".snake4scores").exists()
}

/// Resumes with `keys` on standard input, and returns what was printed.
fn resume(home: &Home, name: &str, arguments: &str, keys: &str) -> String {
    let line = format!("SNAKE4_UI=terminal {name}-replay resume {arguments}");
    home.command(&line).run_with_input(keys).cleanly()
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
    assert!(
        chosen()
            .cleanly()
            .starts_with("Resuming game 3 (2020-01-01 00:02, score ")
    );

    // Once game 3 is finished, neither it nor the game that it came from is offered again.
    let finished = home.output("greed-replay solve greed/2.txt --from-move 3 --effort 100");
    home.write(
        "greed/5.txt",
        finished.replace("solved", "resumed") + "played 2020-01-01T00:05:00Z",
    );
    assert!(
        chosen()
            .cleanly()
            .starts_with("Resuming game 6 (2020-01-01 00:00, score 3)")
    );
    fs::remove_file(home.path("greed/0.txt")).unwrap();
    chosen().expect(1, "every game is finished or continued");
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
fn the_last_line_says_where_the_score_went_and_why() {
    with_machine(|| {
        for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
            fs::write(format!("{}/game", ADA.home()), text).unwrap();
            let line = format!("SNAKE4_UI=terminal {name}-replay resume game");
            let printed = ADA.command(&line).run_with_input(keys).cleanly();
            // The standout of a table's last row ends after its newline.
            let last_line = printed
                .lines()
                .last()
                .unwrap()
                .trim_start_matches("\x1b[27m");
            let place = "went to your personal table.";
            assert!(last_line.contains("resumed game sets no best") && last_line.len() <= 80);
            assert_eq!(last_line.ends_with(place), name != "snake", "{last_line}");
            assert_eq!(last_line.contains("or site score, so"), name != "snake");
        }
        assert_eq!(ADA.output("greed -s"), "No high scores.\n");
        assert!(
            ADA.output("GREED_SCOREFILE=.greedscores greed -s")
                .ends_with("% ada\n")
        );
    });
}

#[test]
fn a_named_score_file_is_called_by_its_variable_and_refused_first_if_it_is_damaged() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES).take(2) {
        let (home, variable) = (Home::default(), name.to_uppercase() + "_SCOREFILE");
        home.write("game", text);
        let line = format!("{variable}=table SNAKE4_UI=terminal {name}-replay resume game");
        let printed = home.command(&line).run_with_input(keys).cleanly();
        assert!(printed.contains(&format!("for ${variable} only.\n")));
        assert!(printed.ends_with(&format!("went to ${variable}.\n")));
        assert!(!printed.contains("personal") && !has_a_table(&home));

        home.write("table", "this is no table\n".repeat(9));
        let refused = home.command(&line).run_with_input(keys);
        refused.expect(1, "gamescores repair");
        assert_eq!(refused.stdout, "");
    }
}

#[test]
fn a_resumed_snake_says_that_it_is_paused_and_how_to_go_on() {
    let home = Home::default();
    home.write("game", crate::replays::SNAKE);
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
    home.write("game", "seed 1\nboard 79x23");
    let mut terminal = Terminal::start(home.command("greed-replay resume game"));
    terminal.wait_for("Resuming the game (score 0)");
    assert!(latin1(&terminal.output).contains("which cannot set a best"));
}

#[test]
fn a_retry_is_kept_as_practice_and_enters_no_table_even_when_resumed() {
    for ((name, text), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let home = Home::default();
        home.write("game", text);
        for (arguments, kept) in [("game --from-move 2", 1), ("", 2), ("--from-move 0", 3)] {
            let printed = resume(&home, name, arguments, &keys.replace("hjkl", "hjklyubn"));
            assert!(
                printed.ends_with("it enters no table and sets no best.\n"),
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
    assert!(printed.cleanly().starts_with("Resuming game 2 "));
}

/// A game that has had a move, and whose player is gone without the terminal having noticed.
fn running(game: &Game, home: &Home, wrapper: &str) -> Terminal {
    let line = game.line.rsplit_once(' ').unwrap();
    let mut terminal = Terminal::start(home.command(&format!("{} {wrapper} {}", line.0, line.1)));
    terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
    terminal.press(game.start);
    terminal.send(UP);
    game.wait_for_the_move(&mut terminal);
    if line.1 == "snake4" {
        terminal.send("p");
        terminal.wait_for("PAUSED");
    }
    terminal
}

fn question(old: &Terminal) -> String {
    format!("Take over process {} on /dev/pts/", old.process.0.id())
}

fn markers(home: &Home, name: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.path(&format!(".local/state/unix-games/{name}"))).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.to_string_lossy().contains("/.running-"))
        .collect()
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
            assert_eq!(
                (kept_count(&home, name), markers(&home, name).len()),
                (1, 0)
            );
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
                printed.contains(&question(&old)) && printed.contains("Nothing was taken over")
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
        ];
        if name != "snake" {
            let setting = format!("{}_SCOREFILE=/", name.to_uppercase());
            obstacles.push((setting, "is not a regular file"));
        }
        for (setting, cause) in obstacles {
            home.command(&format!("{setting} {name}-replay resume"))
                .run_with_input("y\n")
                .expect(1, cause);
        }
        assert_untouched(&mut old.process);
    }
}

#[test]
fn an_arrow_typed_before_the_answer_is_not_part_of_it() {
    let home = Home::default();
    let mut old = running(&GAMES[0], &home, "");
    let printed = resume(&home, "greed", "", &format!("{UP} Yes\n"));
    assert!(printed.contains("Resuming the game (") && old.wait() == 0);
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
fn a_stale_marker_is_cleared_and_whoever_has_its_process_id_is_left_alone() {
    for (game, name) in GAMES.iter().zip(NAMES) {
        let home = Home::default();
        let mut killed = running(game, &home, "");
        killed.process.signal(libc::SIGKILL);
        killed.wait();
        // The id now belongs to another game of the same kind, which is not kept.
        let mut bystander = running(game, &home, "GAMES_HISTORY=off");
        let [stale] = &markers(&home, name)[..] else {
            panic!("one marker is expected")
        };
        let (prefix, _) = stale.to_str().unwrap().rsplit_once('-').unwrap();
        fs::copy(stale, format!("{prefix}-{}", bystander.process.0.id())).unwrap();

        let finished = home
            .command(&format!("{name}-replay resume"))
            .run_with_input("y\n");
        finished.expect(1, "no games are kept");
        assert_eq!((finished.stdout.len(), markers(&home, name).len()), (0, 0));
        assert_untouched(&mut bystander.process);
    }
}

#[test]
fn a_locked_marker_of_another_host_or_another_process_id_is_ignored() {
    let home = Home::default();
    let (mut old, mut bystander) = (
        running(&GAMES[0], &home, ""),
        running(&GAMES[0], &home, "GAMES_HISTORY=off"),
    );
    let mut marker = markers(&home, "greed").remove(0);
    let prefix = marker
        .to_str()
        .unwrap()
        .rsplit_once('-')
        .unwrap()
        .0
        .to_owned();
    for new_name in [
        marker.with_file_name(format!(".running-00000000-{}", old.process.0.id())),
        format!("{prefix}-{}", bystander.process.0.id()).into(),
    ] {
        fs::rename(&marker, &new_name).unwrap();
        marker = new_name;
        home.command("greed-replay resume")
            .run_with_input("y\n")
            .expect(1, "no games are kept");
        assert!(marker.exists());
    }
    assert_untouched(&mut old.process);
    assert_untouched(&mut bystander.process);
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
    assert!(latin1(&new.output).contains("Resuming the game ("));
}

#[test]
fn a_set_gid_game_can_be_taken_over_by_its_player() {
    with_machine(|| {
        let mut old = Terminal::start(ADA.command("greed"));
        old.wait_for("Score: 0");
        old.press("hl");
        let printed = ADA
            .command("greed-replay resume")
            .run_with_input("y\n")
            .cleanly();
        assert!(printed.contains("Resuming the game (") && old.wait() == 0);
        assert!(ADA.output("greed -s").ends_with("% ada\n"));
    });
}

#[test]
fn the_snakes_notice_stays_until_a_move_is_made() {
    let home = Home::default();
    home.write(
        "game",
        "recording snake 1\nseed 1\nscreen 80x24\nwait -1\nmoves 3e\n",
    );
    for step in [0, 2] {
        let line = format!("snake-replay resume game --from-move {step}");
        let mut terminal = Terminal::start(home.command(&line));
        terminal.wait_for("Practice from move");
        let before = terminal.picture();
        terminal.press("x");
        assert_eq!(terminal.picture(), before);
        terminal.press("\x1b[B");
        assert!(!terminal.text().contains("Practice"));
    }
}
