//! `snake-termcaps`, `snake-colours` and `snake-play`.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{RIGHT, Terminal};

const FINE: &str = "\
terminal supports cursor movement
terminal supports making cursor invisible
terminal supports bold
terminal supports colours

terminal rows  24 (21  playable)
terminal cols  80 (78  playable)

snake size:   997 (max size: 1617)
      bugs:   199 (max size: 323)

at least 32 columns recommended for snake size 997   (is 80)
at least 34 columns recommended for snake size 1617  (is 80)

No problems detected.
";

#[test]
fn termcaps_reports_a_fine_terminal() {
    assert_eq!(Home::default().output("snake-termcaps"), FINE);
}

#[test]
fn termcaps_follows_the_settings_and_counts_problems() {
    for (settings, status, wanted) in [
        (
            "MAXSIZE=45 SIZE=15 GROW=7",
            0,
            "snake size:    45 (max size: 1617)\n      bugs:     5 (max size: 229)",
        ),
        ("GROW=-1", 0, "      bugs:     6 (max size: 6)"),
        ("COLUMNS=20", 1, "\n1 problem detected (0 fatal).\n"),
        ("TERM=vt100", 2, "terminal does not support colours\n"),
        (
            "TERM=dumb LINES=24",
            255,
            "terminal does not support cursor movement (fatal)\n",
        ),
        (
            "TERM=dumb LINES=24",
            255,
            "\n4 problems detected (1 fatal).\n",
        ),
    ] {
        let checked = Home::default()
            .command(&format!("{settings} snake-termcaps"))
            .run();
        assert!(
            checked.status == status && checked.stdout.contains(wanted),
            "{settings}: {checked:?}"
        );
    }
    Home::default()
        .command("LINES=9 snake-termcaps")
        .run()
        .expect(255, "too small");
    Home::default()
        .command("TERM=nonesuch snake-termcaps")
        .run()
        .expect(255, "nonesuch");
}

#[test]
fn colours_asks_shows_the_variable_and_plays_with_the_callers_settings() {
    let home = Home::default();
    let mut terminal =
        Terminal::start(home.command("CANNIBAL=1 SIZE=15 MAXSIZE=45 WALLS=0 snake-colours"));
    terminal.wait_for("wall foreground [cyan]:");
    terminal.send("3\nBlue\n\n\n\n\n1\n\n");
    terminal.wait_for("S:15/45");
    assert_eq!(
        terminal.screen().cell(1, 0).unwrap().bgcolor(),
        vt100::Color::Idx(4)
    );
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);
    assert!(
        terminal.text().contains(
            "SNAKE_COLOURS=wall=yellow/blue,head=red/black,body=green/black,bug=red/black"
        )
    );
}

#[test]
fn colours_asks_again_after_an_unknown_colour() {
    let output = Home::default()
        .command("snake-colours")
        .run_with_input("pink\n8\nred\n\n\n\n\n\n\n\n")
        .cleanly();
    assert_eq!(output.matches("wall foreground [cyan]:").count(), 3);
    assert!(output.contains("There is no colour \"pink\"."), "{output}");
    assert!(output.contains("=wall=red/black,head=red/black,body=green/black,bug=white/black"));
}

#[test]
fn colours_warns_of_each_part_that_matches_its_background() {
    let output = Home::default()
        .command("snake-colours")
        .run_with_input("\n\n\n\n\ngreen\n0\n\n")
        .cleanly();
    assert_eq!(output.matches("Warning:").count(), 2, "{output}");
    assert!(output.contains("the body is green on green"));
    assert!(output.contains("the bug is black on black"));
}

#[test]
fn colours_waits_until_a_warning_about_the_last_part_has_been_read() {
    let mut terminal = Terminal::start(Home::default().command("snake-colours"));
    terminal.send("\n\n\n\n\n\nblack\n\n");
    terminal.wait_for("Press Enter to go on.");
    assert!(terminal.text().contains("the bug is black on black"));
    terminal.send("\n");
    terminal.wait_for("S:5/");
}

#[test]
fn the_companions_answer_help_and_version_whatever_the_settings() {
    let home = Home::default();
    for program in ["snake-termcaps", "snake-colours", "snake-play"] {
        let answer = |option| home.output(&format!("TERM=nonesuch WAIT=junk {program} {option}"));
        let version = format!("{program} {}\n", env!("CARGO_PKG_VERSION"));
        assert_eq!(["--version", "-V"].map(answer), [&*version; 2]);
        assert!(answer("--help").starts_with(&format!("Usage: {program} ")));
        assert_eq!(answer("-h"), answer("--help"));
        let to_a_full_disk = format!("sh -c '{program} --help >/dev/full'");
        home.command(&to_a_full_disk)
            .run()
            .expect(1, "cannot write");
    }
    assert_eq!(home.output("snake-termcaps --other"), FINE);
    assert!(home.output("snake --help").contains("S:5/997"));
}

#[test]
fn a_tug_of_war_without_bugs_is_won_after_as_many_moves_as_the_manual_says() {
    for (moves, is_won) in [(1549, false), (1550, true)] {
        let output = Home::default()
            .command("SNAKE_SEED=1 WAIT=-1 EVADE=0 CANNIBAL=1 snake-play")
            .run_with_input(&format!("n\n4\n{}", RIGHT.repeat(moves)))
            .cleanly();
        assert_eq!(output.contains("YOU WIN!"), is_won);
    }
}

#[test]
fn a_terminal_with_problems_gets_the_question_whether_to_go_on() {
    let goes_on = |answer| {
        Home::default()
            .command("TERM=vt100 snake-colours")
            .run_with_input(answer)
            .cleanly()
            .contains("wall")
    };
    assert_eq!(["y\n", "n\n", "\n"].map(goes_on), [true, false, false]);
}

#[test]
fn play_warns_plays_a_mode_and_offers_it_again_or_another() {
    let home = Home::default();
    let mut terminal = Terminal::start(home.command("SIZE=7 MAXSIZE=50 snake-play"));
    terminal.wait_for("Choose the colours?");
    let opening = terminal.closing_lines();
    assert!(
        opening.len() == 2 && opening[0].starts_with("snake-replay "),
        "{opening:?}"
    );
    terminal.send("n\n17\n");
    terminal.wait_for("There is no mode \"17\"");
    assert!(terminal.text().contains("photosensitive epilepsy"));
    terminal.send("0\n");
    terminal.wait_for("S:7/1617");
    terminal.press(RIGHT.repeat(3));
    terminal.send("q");
    terminal.wait_for("Play Sketchpad again?");
    assert!(terminal.is_restored());
    terminal.send("y\n");
    terminal.wait_for("X:39/79 Y:11/23 S:7/1617");
    terminal.send("q");
    terminal.wait_until("the question", |terminal| {
        terminal.text().matches("Play Sketchpad again?").count() == 2
    });

    terminal.resize(60, 20);
    terminal.send("m\n8\n");
    terminal.wait_for("X:29/59 Y:9/19 S:7/50");
    assert!(
        !terminal.text().contains('o') && terminal.screen().hide_cursor(),
        "{}",
        terminal.text()
    );
    terminal.send("q");
    terminal.wait_for("Play Plain again?");
    terminal.send("n\n");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn play_shows_its_report_only_for_a_problem_and_its_hint_only_on_a_terminal() {
    let opening = |line| Home::default().command(line).run().cleanly();
    assert_eq!(opening("snake-play"), "\nChoose the colours? [y/N] \n");
    assert!(opening("TERM=vt100 snake-play").contains("terminal does not support colours"));
    assert!(opening("snake-colours").contains("No problems detected."));
}

#[test]
fn every_mode_starts_with_its_sizes() {
    let sizes = [
        "5/1617", "400/1617", "5/20", "9/10", "150/250", "100/250", "5/997", "5/997", "5/997",
        "5/997", "5/997", "997/997", "5/997", "5/997", "5/10", "400/1617", "400/1617",
    ];
    for (mode, size) in sizes.iter().enumerate() {
        let played = Home::default()
            .command("snake-play")
            .run_with_input(&format!("n\n{mode}\n"))
            .cleanly();
        assert!(
            played.contains(&format!("X:39/79 Y:11/23 S:{size} B:0\n")),
            "mode {mode}"
        );
    }
}

#[test]
fn the_end_of_input_at_any_prompt_leaves_cleanly() {
    for (program, input) in [
        ("colours", ""),
        ("colours", "1\n2"),
        ("play", ""),
        ("play", "y\n1\n"),
        ("play", "n\n"),
        ("play", "n\n11\n"),
    ] {
        let home = Home::default();
        assert!(
            home.command(&format!("snake-{program}"))
                .run_with_input(input)
                .cleanly()
                .ends_with(" \n")
        );
    }
}

#[test]
fn ctrl_c_at_a_prompt_leaves() {
    let home = Home::default();
    let mut terminal = Terminal::start(home.command("snake-play"));
    terminal.wait_for("Choose the colours?");
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 1);
}
