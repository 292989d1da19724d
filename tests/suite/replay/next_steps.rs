//! The last line of the list, which says what to try next.

use harness::home::Home;
use harness::process::Run;
use harness::programs;
use harness::terminal::Terminal;

use crate::helpers::history::{hidden_files, home_with, id_of, listed_by};
use crate::helpers::samples::{IDLED_OUT, NAMES, SAMPLES, whole_game};

fn last_line(home: &Home, program: &str) -> String {
    let line = format!("GAMES_HISTORY=. {program}");
    assert!(!home.output(&line).contains("-replay "), "a pipe gets none");
    let mut terminal = Terminal::start(home.command(&line));
    assert_eq!(terminal.finish(), 0);
    terminal.closing_lines().pop().unwrap()
}

#[test]
fn a_newcomer_is_sent_to_the_daily_game_unless_no_game_can_be_kept() {
    for game in NAMES {
        assert_eq!(
            last_line(&Home::default(), &format!("{game}-replay")),
            format!("To play today's game: {game}-replay daily")
        );
    }
    let line = last_line(&Home::default(), "GAMES_HISTORY=off greed-replay");
    assert_eq!(line, "No games are kept: GAMES_HISTORY is off.");
}

#[test]
fn an_unfinished_game_is_offered_if_it_is_the_latest() {
    for (game, text) in SAMPLES.into_iter().chain([("snake4", IDLED_OUT)]) {
        let line = last_line(
            &home_with(game, &[text.to_owned()]),
            &format!("{game}-replay"),
        );
        assert!(line.ends_with(&format!(": {game}-replay resume")), "{line}");
    }
}

#[test]
fn an_older_game_that_was_quit_or_is_still_running_does_not_hide_the_review() {
    let home = Home::default();
    let greed = |clock: &str| {
        let preload = programs::folder().join("libpreload.so");
        let settings = format!("LD_PRELOAD={} {clock}", preload.display());
        home.command(&format!("{settings} GAMES_HISTORY=. GREED_SEED=22 greed"))
    };
    let mut running = Terminal::start(greed("FIXED_TIME=1000000000"));
    running.wait_for("Score: 0");
    running.press("yj");
    running.wait_until("the running copy", |_| {
        let files = hidden_files(home.path("greed"));
        files
            .iter()
            .any(|path| path.to_string_lossy().contains("/.running-"))
    });
    assert!(last_line(&home, "greed-replay").ends_with(": greed-replay resume"));
    greed("FIXED_TIME=1000000100")
        .run_with_input("yjl")
        .cleanly();
    greed("").run_with_input(&whole_game("yuhjklbn")).cleanly();
    assert!(last_line(&home, "greed-replay").ends_with(" --review"));
}

#[test]
fn a_finished_game_of_greed_is_offered_for_review_until_it_has_had_one() {
    let home = Home::default();
    let in_history = |line: &str| home.command(&format!("GAMES_HISTORY=. {line}"));
    let game =
        in_history("GREED_SEED=1 GREED_BOARD=9x9 greed").run_with_input(&"yuhjklbn".repeat(99));
    game.cleanly();
    let id = id_of(&listed_by(&in_history, "greed")["games"][0]).to_owned();
    // An unfinished retry is no reason to resume, and is not the game to review.
    let retry = in_history("greed-replay resume --from-move 0").run_with_input("yuhjqy");
    assert!(retry.cleanly().contains("You scored "));
    let line = last_line(&home, "greed-replay");
    assert!(
        line.ends_with(&format!(": greed-replay watch {id} --review")),
        "{line}"
    );

    let review = in_history("greed-replay review --effort 1000")
        .run()
        .cleanly();
    assert!(
        review.lines().next().unwrap().contains(" (a retry, "),
        "{review}"
    );
    assert_eq!(last_line(&home, "greed-replay"), line);
    let review = in_history(&format!("greed-replay review {id} --effort 1000"))
        .run()
        .cleanly();
    assert!(!review.contains("(a retry"), "{review}");
    assert!(last_line(&home, "greed-replay").ends_with(": greed-replay daily"));
}

#[test]
fn a_program_that_was_started_by_a_relative_path_is_named_by_it() {
    let home = Home::default();
    std::os::unix::fs::symlink(programs::folder(), home.path("my build")).unwrap();
    let line = last_line(&home, "'my build/greed-replay'");
    assert!(line.ends_with(": 'my build/greed-replay' daily"), "{line}");
}
