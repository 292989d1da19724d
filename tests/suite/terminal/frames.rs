//! How frames reach the terminal: in one write each, with no flicker, and with the cursor on the player.

use harness::home::Home;
use harness::terminal::{DOWN, LEFT, RIGHT, Terminal};

use crate::helpers::games::GAMES;
use crate::helpers::samples::{SAMPLES, SNAKE4};

/// How many writes `keys` cause.
fn writes_for(terminal: &mut Terminal, keys: &str) -> usize {
    let before = terminal.process.writes();
    terminal.press(keys);
    terminal.process.writes() - before
}

fn watch(home: &Home, game: &str, text: &str, (columns, rows): (u16, u16)) -> Terminal {
    home.write("game", text);
    let line = format!("TERM=tmux-256color {game}-replay watch game --from-move 2");
    let mut terminal = Terminal::start_sized(home.command(&line), columns, rows);
    terminal.wait_for("q quit");
    terminal
}

fn cell_at_the_cursor(terminal: &Terminal) -> &vt100::Cell {
    let (row, column) = terminal.screen().cursor_position();
    terminal.screen().cell(row, column).unwrap()
}

#[test]
fn a_move_is_one_write() {
    for name in ["tmux", "linux", "screen"] {
        for (line, keys) in [
            ("GREED_SEED=22 greed", ["y", "j", "l", "k", "n"]),
            (GAMES[2].line, [DOWN, RIGHT, RIGHT, DOWN, LEFT]),
        ] {
            let home = Home::default();
            let line = format!("TERM={name} {line}");
            let mut terminal = Terminal::start(home.command(&line));
            terminal.wait_for(":");
            assert_eq!(
                keys.map(|key| writes_for(&mut terminal, key)),
                [1; 5],
                "{line}"
            );
        }
    }
}

#[test]
fn a_step_in_watch_is_one_write() {
    for (game, text) in SAMPLES {
        let mut terminal = watch(&Home::default(), game, text, (80, 24));
        for key in [RIGHT, RIGHT, LEFT] {
            assert_eq!(writes_for(&mut terminal, key), 1, "{game}");
        }
    }
}

#[test]
fn the_start_enters_the_screen_once_and_keeps_the_users_palette() {
    for game in GAMES {
        let terminal = game.open(&Home::default(), "TERM=xterm-256color");
        let output = String::from_utf8_lossy(&terminal.output);
        let counts = ["\x1b[?1049h", "\x1b[2J", "\x1b[?1049l", "\x1b]104"]
            .map(|sequence| output.matches(sequence).count());
        assert_eq!(counts, [1, 1, 0, 0], "{}", game.line);
    }
}

/// `ansi` has neither an alternate screen nor a scrolling region, either of which moves the cursor home.
#[test]
fn the_first_screen_is_the_same_wherever_the_cursor_was() {
    for name in ["ansi", "linux", "vt100"] {
        let [at_the_top, further_down] = ["true", "seq 9"].map(|earlier| {
            let home = Home::default();
            let line = format!("TERM={name} GREED_SEED=1 sh -c '{earlier}; exec greed'");
            let mut terminal = Terminal::start(home.command(&line));
            terminal.wait_for("for help");
            terminal.picture()
        });
        assert_eq!(further_down.difference(&at_the_top), None, "{name}");
    }
}

#[test]
fn in_watch_the_hidden_cursor_rests_on_the_player() {
    for ((game, text), player) in [(SAMPLES[0], "@"), (SAMPLES[2], ">")] {
        let mut terminal = watch(&Home::default(), game, text, (80, 24));
        for keys in [RIGHT, LEFT, "?x"] {
            terminal.press(keys);
            assert!(terminal.screen().hide_cursor());
            assert_eq!(cell_at_the_cursor(&terminal).contents(), player);
        }
    }
}

#[test]
fn in_play_the_cursor_rests_on_the_snakes_head() {
    let home = Home::default();
    let mut snake = GAMES[2].open(&home, "");
    snake.press(DOWN);
    assert_eq!(cell_at_the_cursor(&snake).contents(), "v");
    let mut snake4 = GAMES[1].open(&home, "SNAKE4_VIEW=ascii");
    snake4.send(format!("{DOWN}p"));
    snake4.wait_for("PAUSED");
    assert_eq!(cell_at_the_cursor(&snake4).contents(), "@");
}

#[test]
fn in_every_view_of_snake4_the_cursor_follows_the_head() {
    // The head is white in half blocks, and yellow in the other views.
    for (size, colour) in [
        ((80, 24), 231),
        ((80, 23), 231),
        ((40, 16), 220),
        ((150, 50), 220),
    ] {
        let mut terminal = watch(&Home::default(), "snake4", SNAKE4, size);
        for _ in 0..46 {
            terminal.press(RIGHT);
            let cell = cell_at_the_cursor(&terminal);
            let colours = [cell.fgcolor(), cell.bgcolor()];
            assert!(colours.contains(&vt100::Color::Idx(colour)), "{size:?}");
        }
    }
}
