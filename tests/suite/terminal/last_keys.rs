//! The keys that are still being pressed as the rules end a game do not reach the shell.

use std::thread::sleep;
use std::time::Duration;

use harness::eventually;
use harness::home::Home;
use harness::terminal::{Terminal, UP};

use crate::helpers::games::{GAMES, from_a_shell, quit_keys};

/// A command line, keys that end its game at once, and a part of the result that it prints.
const SHORT_GAMES: [(&str, &str, &str); 2] = [
    (
        "GREED_SEED=1 GREED_BOARD=2x2 greed",
        "hjklyubnhjklyubnhjklyubn",
        "You scored",
    ),
    ("SNAKE_SEED=1 WAIT=1 WALLS=0 snake", UP, "OUCH!"),
];

/// The line that the command after the game reads.
fn left_for_the_shell(mut shell: Terminal, home: &Home) -> String {
    shell.wait_until("the shell's modes", Terminal::is_restored);
    shell.send("\n");
    shell.wait_for("finished");
    String::from_utf8(home.read("left")).unwrap()
}

fn start(home: &Home, line: &str) -> Terminal {
    from_a_shell(home, &format!("{line}; head -n 1 > left; echo finish''ed"))
}

#[test]
fn the_result_is_printed_and_then_keys_are_dropped_unseen_until_a_silence() {
    for (line, keys, result) in SHORT_GAMES {
        let home = Home::default();
        let mut shell = start(&home, line);
        shell.send(keys);
        shell.wait_until(result, |shell| shell.text().contains(result));
        for _ in 0..20 {
            shell.send(UP);
            sleep(Duration::from_millis(30));
        }
        shell.wait_until("the shell's modes", Terminal::is_restored);
        assert!(!shell.text().contains("^["), "{}", shell.text());
        shell.send("later");
        assert_eq!(left_for_the_shell(shell, &home), "later\n");
    }
}

#[test]
fn keys_that_never_stop_cannot_keep_the_game_from_ending() {
    for (line, keys, _) in SHORT_GAMES {
        let home = Home::default();
        let mut terminal = Terminal::start(home.command(line));
        terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
        terminal.send(keys);
        eventually(|| {
            terminal.send(UP);
            terminal.pump(Duration::ZERO);
            terminal.process.status()
        })
        .expect("the game should end");
        assert_eq!(terminal.finish(), 0);
    }
}

#[test]
fn a_signal_or_ctrl_z_while_keys_are_dropped_restores_the_terminal() {
    for (line, keys, result) in SHORT_GAMES {
        for key in ["\x03", "\x1a"] {
            let home = Home::default();
            let mut shell = from_a_shell(&home, line);
            shell.send(keys);
            shell.wait_until(result, |shell| shell.text().contains(result));
            shell.send(key);
            shell.wait_until("the shell's modes", Terminal::is_restored);
            shell.send("fg; echo finish''ed\n");
            shell.wait_for("finished");
            assert!(shell.is_restored() && shell.text().contains(result));
        }
    }
}

#[test]
fn after_q_nothing_is_dropped() {
    for game in GAMES {
        let home = Home::default();
        let mut shell = start(&home, game.line);
        shell.send(format!(
            "{}{}typed ahead",
            game.start,
            quit_keys(game.name())
        ));
        assert_eq!(
            left_for_the_shell(shell, &home).replace('\n', ""),
            "typed ahead"
        );
    }
}
