//! Terminals of unusual size or colour, and `LINES` and `COLUMNS`.

use harness::home::Home;
use harness::process::Run;
use harness::programs;
use harness::terminal::{Terminal, UP};

use crate::helpers::games::{GAMES, from_a_shell};

#[test]
fn in_23_rows_greed_has_its_status_under_the_board() {
    let home = Home::default();
    let roomy = GAMES[0].open(&home, "").picture().rows;
    let mut terminal = Terminal::start_sized(home.command(GAMES[0].line), 80, 23);
    terminal.wait_for("Score: 0");
    assert_eq!(
        terminal.picture().rows,
        [&roomy[..22], &roomy[23..]].concat()
    );
    terminal.press("q");
    assert_eq!(terminal.picture().cursor, Some((22, 53)));
}

#[test]
fn a_variable_that_makes_the_screen_too_small_is_named() {
    let home = Home::default();
    for (setting, line) in [
        ("LINES=20", "greed"),
        ("COLUMNS=30", "sh -c 'stty rows 0 cols 0; exec snake4'"),
    ] {
        Terminal::start(home.command(&format!("{setting} {line}")))
            .wait_for(&format!("{setting} is set"));
    }
}

#[test]
fn snake4_takes_the_size_that_the_terminal_reports_whatever_the_variables_say() {
    let home = Home::default();
    let [small, large, medium] = [(80, 24), (150, 50), (100, 30)].map(|(columns, rows)| {
        let mut terminal = Terminal::start_sized(home.command("snake4"), columns, rows);
        terminal.wait_for("to play");
        terminal.settle();
        terminal.picture()
    });
    for setting in [
        "LINES=50 COLUMNS=150",
        "LINES=24 COLUMNS=80",
        "LINES=5 COLUMNS=5",
        "LINES=2400 COLUMNS=8000",
        "LINES=9999999999 COLUMNS=9999999999",
    ] {
        let mut shell = from_a_shell(&home, &format!("{setting} snake4"));
        shell.wait_until(setting, |shell| shell.picture() == small);
        shell.resize(150, 50);
        shell.wait_until(setting, |shell| shell.picture() == large);
        shell.send("\x1a");
        shell.wait_for("Stopped");
        shell.resize(100, 30);
        shell.send("fg\n");
        shell.wait_until(setting, |shell| shell.picture() == medium);
    }
}

#[test]
fn an_enormous_lines_or_columns_is_refused_before_the_screen() {
    for program in ["greed", "SNAKE4_UI=terminal snake4", "snake", "snake-play"] {
        let refused = Home::default()
            .command(&format!("LINES=2400 COLUMNS=8000 {program}"))
            .run();
        refused.expect(1, "LINES must be at most 1000");
        assert_eq!(refused.stdout, "");
    }
}

#[test]
fn an_enormous_terminal_does_no_harm_at_the_start_or_later() {
    for game in GAMES {
        let home = Home::default();
        let mut terminal = game.open(&home, "");
        for (columns, rows) in [(80, 32768), (65535, 24), (80, 24)] {
            terminal.claim_size(columns, rows);
            terminal.settle();
        }
        terminal.send(UP);
        game.wait_for_the_move(&mut terminal);
    }
    // The entry for the Linux console has no size of its own to start from.
    for (name, rows, status, wanted) in [
        ("tmux", 40000, 0, "X:39/79 Y:499/999 S:5/997 B:0"),
        ("linux", 1200, 0, "X:39/79 Y:499/999 S:5/997 B:0"),
        ("linux", 40000, 1, "try setting LINES and COLUMNS"),
    ] {
        let home = Home::default();
        let line = format!("TERM={name} sh -c 'stty rows {rows}; snake </dev/null'");
        let mut terminal = Terminal::start(home.command(&line));
        assert_eq!(terminal.wait(), status, "{line}");
        assert!(terminal.text().contains(wanted), "{}", terminal.text());
    }
}

#[test]
fn lines_beyond_the_terminals_height_still_apply_after_a_resize() {
    let home = Home::default();
    let mut terminal = Terminal::start(home.command("LINES=25 WAIT=-1 snake"));
    terminal.wait_for("##");
    terminal.process.signal(libc::SIGWINCH);
    terminal.settle();
    terminal.send(format!("{UP}q"));
    assert_eq!(terminal.finish(), 0);
    assert_eq!(terminal.closing_lines(), ["X:39/79 Y:11/24 S:5/997 B:0"]);
}

#[test]
fn a_listings_width_is_columns_or_else_the_terminals_and_a_pipe_has_none() {
    let (home, example) = (Home::default(), programs::folder().join("examples/columns"));
    let line = |value| format!("COLUMNS={value} {}", example.display());
    for (value, wanted) in [("", "Some(57)"), ("0x20", "Some(32)"), ("wide", "Some(57)")] {
        let mut terminal = Terminal::start_sized(home.command(&line(value)), 57, 24);
        assert_eq!((terminal.finish(), terminal.text().trim()), (0, wanted));
    }
    assert_eq!(home.output(&line("100")), "None\n");
}

#[test]
fn on_a_direct_colour_terminal_no_colour_number_is_taken_for_rgb() {
    let home = Home::default();
    let terminal = GAMES[1].open(&home, "TERM=xterm-direct");
    let output = String::from_utf8_lossy(&terminal.output);
    assert!(
        output.contains("\x1b[32m") && !output.contains("8:2:"),
        "{output:?}"
    );
}
