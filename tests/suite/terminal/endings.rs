//! A signal ends a game and saves its score, whatever state the terminal is in.

use std::time::Duration;

use harness::eventually;
use harness::home::Home;
use harness::process::Process;
use harness::terminal::{RIGHT, Terminal};

use crate::helpers::games::GAMES;
use crate::helpers::tables::saved_game;

const CTRL_S: &str = "\x13";

fn greed_has_saved_five(home: &Home) -> bool {
    home.output("greed -s").contains(" 5  0.29% ")
}

fn wait_until_stuck_in_a_write(process: &Process) {
    let call = format!("{} ", libc::SYS_write);
    let path = format!("/proc/{}/syscall", process.0.id());
    eventually(|| {
        std::fs::read_to_string(&path)
            .unwrap()
            .starts_with(&call)
            .then_some(())
    })
    .expect("the output should block");
}

#[test]
fn every_signal_that_would_kill_acts_as_sigterm() {
    for signal in [
        libc::SIGUSR1,
        libc::SIGUSR2,
        libc::SIGALRM,
        libc::SIGXCPU,
        libc::SIGVTALRM,
        libc::SIGPWR,
        libc::SIGRTMAX(),
    ] {
        let home = Home::default();
        for game in GAMES {
            let mut terminal = game.open(&home, "");
            terminal.press("l");
            terminal.process.signal(signal);
            assert_eq!(terminal.finish(), 0, "{} {signal}", game.line);
        }
        assert!(greed_has_saved_five(&home) && saved_game(&home).1 == 5);
    }
}

#[test]
fn after_ctrl_s_a_signal_still_saves_ends_and_restores_the_terminal() {
    for signal in [libc::SIGTERM, libc::SIGHUP] {
        let home = Home::default();
        for game in GAMES {
            let mut terminal = game.open(&home, "");
            terminal.send(format!("{CTRL_S}{RIGHT}"));
            wait_until_stuck_in_a_write(&terminal.process);
            terminal.process.signal(signal);
            assert_eq!(terminal.finish(), 0, "{}", game.line);
        }
        assert!(greed_has_saved_five(&home) && saved_game(&home).1 == 5);
    }
}

/// Each game is sent SIGTERM after `fill_link` has made a move and filled the output buffer.
fn assert_saves_and_ends_on_a_full_link(fill_link: impl Fn(&mut Terminal)) {
    let home = Home::default();
    for game in GAMES {
        let mut terminal = game.open(&home, "");
        fill_link(&mut terminal);
        terminal.process.signal(libc::SIGTERM);
        let status = eventually(|| terminal.process.status());
        assert_eq!(status, Some(0), "{}", game.line);
        assert!(terminal.has_its_first_modes(), "{}", game.line);
    }
    assert!(greed_has_saved_five(&home) && saved_game(&home).1 == 5);
}

#[test]
fn when_nobody_reads_the_output_a_signal_still_saves_and_ends() {
    assert_saves_and_ends_on_a_full_link(|terminal| {
        terminal.press("l");
        // These repaints are far more than the terminal's buffer holds, and nobody reads them.
        terminal.type_blind("\x0c".repeat(1000));
        wait_until_stuck_in_a_write(&terminal.process);
    });
}

#[test]
fn output_that_blocks_only_as_a_game_closes_does_not_delay_its_end() {
    assert_saves_and_ends_on_a_full_link(|terminal| {
        // `p` pauses snake4, so that no game draws again before it closes.
        terminal.press("lp");
        terminal.clog();
    });
}

#[test]
fn a_game_that_ends_after_ctrl_s_is_saved_before_the_screen_is_closed() {
    let home = Home::default();
    let mut greed = GAMES[0].open(&home, "");
    greed.press("lq");
    greed.send(format!("{CTRL_S}y"));
    let mut snake4 = GAMES[1].open(&home, "");
    snake4.press("p");
    snake4.send(format!("{CTRL_S}q"));
    for terminal in [&greed, &snake4] {
        wait_until_stuck_in_a_write(&terminal.process);
    }
    assert!(greed_has_saved_five(&home) && saved_game(&home).1 == 5);
}

#[test]
fn killing_a_game_that_is_suspended_or_in_the_background_saves_its_score() {
    for before in ["", "bg; sleep 0.3; jobs; "] {
        let home = Home::default();
        let mut shell = Terminal::start(home.command("PS1=ready bash --norc -i"));
        shell.wait_for("ready");
        shell.send("GREED_SEED=1 greed\n");
        shell.wait_for("Score: 0");
        shell.send("l");
        shell.wait_for("Score: 5");
        shell.send("\x1a");
        shell.wait_for("Stopped");
        shell.output.clear();
        shell.send(format!("{before}kill %1\n"));
        shell.wait_until("the score", |_| greed_has_saved_five(&home));
        shell.pump(Duration::from_millis(100));
        let drew = String::from_utf8_lossy(&shell.output).contains("Score:");
        assert!(!drew, "the game drew while the shell had the terminal");
    }
}
