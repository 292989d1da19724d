//! Pasted text is dropped: it neither plays, nor ends a game, nor reaches the shell.

use std::thread::sleep;
use std::time::Duration;

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{PASTE_END, PASTE_START, RIGHT, Terminal, UP};

use crate::helpers::games::{GAMES, Game, from_a_shell, quit_keys};
use crate::helpers::samples::SAMPLES;

/// It would quit each of the programs, and the shell would then make a file.
const HARMFUL: &str = "qy\ntouch pasted\n";

/// Waits for the prompt, and checks that the shell has run nothing that was pasted.
fn leave_the_shell(mut shell: Terminal, home: &Home) {
    shell.wait_until("the shell's modes", Terminal::is_restored);
    shell.send("exit 7\n");
    assert_eq!(shell.finish(), 7);
    assert!(!home.path("pasted").exists());
}

/// Checks that a paste neither ends `game` nor keeps the next key from working.
fn paste_move_and_quit(game: &Game, mut shell: Terminal, home: &Home) {
    shell.paste(HARMFUL);
    shell.send(UP);
    game.wait_for_the_move(&mut shell);
    shell.send(quit_keys(game.name()));
    leave_the_shell(shell, home);
}

#[test]
fn a_paste_is_dropped_before_and_after_ctrl_z() {
    for game in GAMES {
        let home = Home::default();
        let mut shell = from_a_shell(&home, game.line);
        shell.paste(HARMFUL);
        shell.send(game.start);
        shell.wait_for(game.on_board);
        shell.send("\x1a");
        shell.wait_for("Stopped");
        assert!(!shell.screen().bracketed_paste());
        shell.send("fg\n");
        game.go_on(&mut shell);
        paste_move_and_quit(&game, shell, &home);
    }
}

#[test]
fn a_paste_is_dropped_in_watch_and_in_a_retry() {
    for (game, text) in SAMPLES {
        let home = Home::default();
        home.write("game", text);
        let mut shell = from_a_shell(&home, &format!("{game}-replay watch game --from-move 2"));
        shell.wait_for(" 2/");
        shell.paste(HARMFUL);
        shell.send("r");
        shell.wait_for("Retry from");
        shell.paste(HARMFUL);
        shell.send(quit_keys(game));
        shell.wait_for(" 2/");
        shell.paste(HARMFUL);
        shell.send("l");
        shell.wait_for(" 3/");
        shell.send("q");
        leave_the_shell(shell, &home);
    }
}

#[test]
fn a_long_paste_changes_nothing_and_the_next_key_counts() {
    let text = format!("the quick brown fox, {RIGHT} 123 \x1b é\r").repeat(2000);
    for game in [&GAMES[0], &GAMES[2]] {
        let home = Home::default();
        let mut terminal = game.open(&home, "");
        let before = terminal.picture();
        terminal.paste(&text);
        assert_eq!(terminal.picture(), before);
        terminal.send(format!("{PASTE_START}q{PASTE_END}{UP}"));
        game.wait_for_the_move(&mut terminal);
    }
}

/// Ctrl-C empties the terminal's input, at times just after the game has been told that there is some.
#[test]
fn ctrl_c_just_after_a_long_paste_is_seen_at_once() {
    for _ in 0..20 {
        let mut terminal = GAMES[2].open(&Home::default(), "");
        terminal.send(format!(
            "{PASTE_START}{}{PASTE_END}\x03",
            HARMFUL.repeat(2000)
        ));
        assert_eq!(terminal.wait(), 1);
    }
}

#[test]
fn a_slow_paste_outlasts_escdelay_and_the_snake_waits_for_its_end() {
    let home = Home::default();
    let mut shell = from_a_shell(&home, "ESCDELAY=200 WAIT=5 WALLS=0 snake");
    shell.send(format!("{RIGHT}{PASTE_START}"));
    for _ in 0..7 {
        sleep(Duration::from_millis(500));
        shell.send(HARMFUL);
    }
    shell.send(PASTE_END);
    shell.wait_for("OUCH!");
    leave_the_shell(shell, &home);
}

#[test]
fn a_paste_with_no_end_locks_the_keyboard_neither_in_silence_nor_under_steady_typing() {
    let home = Home::default();
    let mut terminal = GAMES[0].open(&home, "ESCDELAY=600000");
    terminal.send(format!("{PASTE_START}qy"));
    let moved = (0..200).any(|_| {
        sleep(Duration::from_millis(100));
        terminal.press("l");
        terminal.text().contains("Score: 5")
    });
    assert!(moved);

    let mut terminal = GAMES[2].open(&home, "");
    terminal.press(format!("{UP}{PASTE_START}q"));
    terminal.process.assert_idle();
    // A late end mark is not a key, which would move the snake.
    terminal.press(format!("{PASTE_END}{UP}"));
    assert!(terminal.text().contains("Y:9/23"), "{}", terminal.text());
}

#[test]
fn a_paste_is_dropped_on_ansi_terminals_whose_entries_do_not_mention_it() {
    for name in [
        "screen-256color",
        "foot+base",
        "rxvt-unicode",
        "linux",
        "vt100",
    ] {
        for game in GAMES {
            let home = Home::default();
            let mut shell = Terminal::start(home.command(&format!("TERM={name} PS1=ready sh -i")));
            shell.wait_for("ready");
            shell.send(format!("{}\n", game.line));
            shell.wait_until(name, |terminal| terminal.screen().bracketed_paste());
            shell.press(game.start);
            paste_move_and_quit(&game, shell, &home);
        }
    }
}

#[test]
fn the_mode_is_left_alone_if_the_terminal_does_not_speak_ansi_or_the_keys_are_piped() {
    let home = Home::default();
    let mut vt52 = Terminal::start(home.command("TERM=vt52 GREED_SEED=1 greed"));
    vt52.send("lqy");
    assert_eq!(vt52.wait(), 0);
    let on_a_vt52 = String::from_utf8_lossy(&vt52.output);
    assert!(on_a_vt52.contains("0.29%") && !on_a_vt52.contains("?2004"));
    let mut terminal = Terminal::start(home.command("GREED_SEED=1 sh -c 'printf l | greed'"));
    assert_eq!(terminal.finish(), 0);
    assert!(terminal.text().contains("0.29%"), "{}", terminal.text());
    let into_a_pipe = home.command("greed").run().cleanly();
    for output in [&String::from_utf8_lossy(&terminal.output), &*into_a_pipe] {
        assert!(!output.contains("?2004"));
    }
}
