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
    terminal.send("3\n4\n\n8\njunk\n\n1\n\n");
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
fn play_warns_plays_a_mode_and_offers_another() {
    let home = Home::default();
    let mut terminal = Terminal::start(home.command("SIZE=7 MAXSIZE=50 snake-play"));
    terminal.wait_for("Choose the colours?");
    terminal.send("n\n17\n");
    terminal.wait_for("There is no mode \"17\"");
    assert!(terminal.text().contains("photosensitive epilepsy"));
    terminal.send("0\n");
    terminal.wait_for("S:7/1617");
    terminal.press(RIGHT.repeat(3));
    terminal.send("q");
    terminal.wait_for("Play another mode?");
    assert!(terminal.is_restored());

    terminal.resize(60, 20);
    terminal.send("y\n8\n");
    terminal.wait_for("X:29/59 Y:9/19 S:7/50");
    assert!(
        !terminal.text().contains('o') && terminal.screen().hide_cursor(),
        "{}",
        terminal.text()
    );
    terminal.send("q");
    terminal.wait_for("Play another mode?");
    terminal.send("n\n");
    assert_eq!(terminal.finish(), 0);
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
