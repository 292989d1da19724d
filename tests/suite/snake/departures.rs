//! The IOCCC snake's departures, and what its recordings leave out.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{DOWN, RIGHT, Terminal};

use crate::helpers::games::from_a_shell;

fn start(home: &Home, settings: &str) -> Terminal {
    let mut terminal =
        Terminal::start(home.command(&format!("SNAKE_SEED=1 {settings} snake ignored -arguments")));
    terminal.wait_for("X:39/79");
    terminal
}

#[test]
fn on_a_positive_wait_it_moves_by_itself() {
    let home = Home::default();
    let mut terminal = start(&home, "WAIT=5 WALLS=0");
    terminal.send(RIGHT);
    assert_eq!(terminal.finish(), 0);
    assert_eq!(
        terminal.closing_lines(),
        ["OUCH!", "X:79/79 Y:11/23 S:5/997 B:0"]
    );
}

#[test]
fn before_the_first_key_and_in_a_pause_it_stands_still_at_no_cost() {
    let home = Home::default();
    let mut terminal = start(&home, "WAIT=0 CANNIBAL=1 GROW=0");
    terminal.process.assert_idle();
    terminal.press(format!("{RIGHT} "));
    let paused = terminal.picture();
    terminal.press("x");
    terminal.process.assert_idle();
    assert_eq!(terminal.picture(), paused);
    terminal.send(DOWN);
    terminal.wait_until("a move", |terminal| !terminal.text().contains("Y:11/"));
}

#[test]
fn sigint_and_sigquit_restore_the_terminal_and_exit_1() {
    for key in ["\x03", "\x1c"] {
        let home = Home::default();
        let mut terminal = start(&home, "");
        terminal.send(key);
        assert_eq!((terminal.finish(), terminal.closing_lines().len()), (1, 0));
    }
}

#[test]
fn a_resize_is_no_move_and_shed_skin_survives_it() {
    let home = Home::default();
    let mut terminal = start(&home, "WAIT=-1 SIZE=12 SHED=15 SHEDS=-5");
    terminal.press(RIGHT.repeat(25));
    let before = terminal.picture();
    for (columns, rows) in [(100, 30), (20, 8), (80, 24)] {
        terminal.resize(columns, rows);
        terminal.settle();
    }
    assert_eq!(terminal.picture(), before);
}

#[test]
fn an_unknown_key_is_one_move_in_the_same_direction() {
    let home = Home::default();
    let mut terminal = start(&home, "WAIT=-1");
    terminal.press(format!("{RIGHT}\x1b[1;5A"));
    assert!(terminal.text().starts_with("X:41/79 Y:11/23"));
}

#[test]
fn the_end_of_input_is_a_quit() {
    let played = Home::default()
        .command("SNAKE_SEED=1 WAIT=-1 snake")
        .run_with_input(RIGHT)
        .cleanly();
    assert!(played.ends_with("X:40/79 Y:11/23 S:5/997 B:0\n"));
}

#[test]
fn a_setting_with_no_number_is_refused_before_the_screen_and_an_empty_one_is_unset() {
    let home = Home::default();
    for (setting, name) in [
        ("WAIT=fast", "WAIT"),
        ("WALLS=yes", "WALLS"),
        ("SNAKE_COLOURS=wall=pink", "SNAKE_COLOURS"),
    ] {
        let refused = home.command(&format!("{setting} snake")).run();
        refused.expect(1, &format!("{name} must be"));
        assert!(refused.stdout.is_empty() && refused.stderr.lines().count() == 1);
    }
    assert!(
        start(&home, "SIZE= MAXSIZE= SNAKE_COLOURS=")
            .text()
            .contains("S:5/997")
    );
}

#[test]
fn snake_colours_changes_the_colours() {
    let home = Home::default();
    let terminal = start(&home, "SNAKE_COLOURS=wall=yellow/blue,head=magenta");
    let colours = |row, column| {
        terminal
            .screen()
            .cell(row, column)
            .map(|cell| (cell.fgcolor(), cell.bgcolor()))
            .unwrap()
    };
    use vt100::Color::Idx;
    assert_eq!(
        [colours(1, 0), colours(11, 39)],
        [(Idx(3), Idx(4)), (Idx(5), Idx(0))]
    );
}

#[test]
fn after_ctrl_z_or_a_terminal_that_was_too_small_it_waits_for_a_key() {
    for (is_suspended, key) in [(false, " "), (false, "x"), (true, RIGHT)] {
        let home = Home::default();
        let mut terminal = from_a_shell(&home, "SNAKE_SEED=1 WAIT=50 CANNIBAL=1 GROW=0 snake");
        terminal.send(RIGHT);
        terminal.wait_until("a move", |terminal| terminal.text().contains('>'));
        if is_suspended {
            terminal.send("\x1a");
            terminal.wait_for("Stopped");
            terminal.send("fg\n");
        } else {
            terminal.resize(80, 12);
            terminal.wait_for("too small");
            terminal.resize(80, 24);
        }
        terminal.wait_until("the field", |terminal| {
            terminal.text().contains('>') && terminal.screen().alternate_screen()
        });
        terminal.process.settle();
        terminal.settle();
        let held = terminal.picture();
        terminal.process.settle();
        terminal.settle();
        assert_eq!(terminal.picture(), held);
        terminal.send(key);
        terminal.wait_until("the way round", |terminal| terminal.text().contains("X:1"));
    }
}
