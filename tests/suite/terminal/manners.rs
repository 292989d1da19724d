//! How every game treats its terminal: signals, suspension, resizing and bad input.

use std::time::{Duration, Instant};

use common::random::{Generator, Lrand48};
use harness::home::Home;
use harness::process::Run;
use harness::terminal::Terminal;
use harness::{amount, programs};

use crate::helpers::games::{GAMES, from_a_shell};

#[test]
fn sigterm_and_sighup_end_a_game_and_restore_the_terminal() {
    for game in GAMES {
        for signal in [libc::SIGTERM, libc::SIGHUP] {
            let home = Home::default();
            let mut terminal = game.open(&home, "");
            assert!(!terminal.is_restored());
            terminal.process.signal(signal);
            assert_eq!(terminal.finish(), 0, "{}", game.line);
        }
    }
}

#[test]
fn a_panic_restores_the_terminal_before_its_message() {
    let home = Home::default();
    let mut terminal =
        Terminal::start(home.command(programs::folder().join("examples/panic").to_str().unwrap()));
    assert_ne!(terminal.finish(), 0);
    assert!(terminal.closing_lines().contains(&"on purpose".to_owned()));
}

#[test]
fn after_ctrl_z_and_fg_the_screen_is_back_and_an_arrow_works() {
    for game in GAMES {
        let home = Home::default();
        let mut shell = from_a_shell(&home, game.line);
        shell.send(game.start);
        shell.wait_for(game.on_board);
        shell.send("\x1a");
        shell.wait_for("Stopped");
        shell.wait_until("the shell's modes", Terminal::is_restored);
        shell.send("fg\n");
        game.go_on(&mut shell);
        shell.send("\x1b[A");
        game.wait_for_the_move(&mut shell);
        assert!(shell.screen().application_cursor());
    }
}

#[test]
fn a_shrunken_terminal_holds_the_game_until_it_grows() {
    for game in GAMES {
        let home = Home::default();
        let mut terminal = game.open(&home, "");
        terminal.resize(30, 12);
        terminal.wait_for(&format!("Need {}", game.needs));
        terminal.press("\x1b[B");
        terminal.process.assert_idle();
        terminal.resize(80, 24);
        game.go_on(&mut terminal);
        terminal.send("\x1b[A");
        game.wait_for_the_move(&mut terminal);

        terminal.resize(30, 12);
        terminal.wait_for("too small");
        terminal.send("q");
        assert_eq!(terminal.finish(), 0);
    }
}

#[test]
fn a_storm_of_resizes_down_to_one_cell_leaves_the_game_playable() {
    for game in GAMES {
        let (home, mut random) = (Home::default(), Lrand48::new(1));
        let mut terminal = game.open(&home, "");
        for round in 0..300 {
            let most = [1, 3, 150][round % 3];
            terminal.resize(
                1 + random.below(most) as u16,
                1 + random.below(most.min(60)) as u16,
            );
            if round % 4 == 0 {
                terminal.settle();
            }
        }
        terminal.resize(80, 24);
        game.go_on(&mut terminal);
        terminal.send("\x1b[A");
        game.wait_for_the_move(&mut terminal);
    }
}

#[test]
fn a_vt100_can_play_without_colour() {
    for game in GAMES {
        let home = Home::default();
        let mut terminal = game.open(&home, "TERM=vt100");
        terminal.send("\x1bOA");
        game.wait_for_the_move(&mut terminal);
        assert!(
            terminal
                .picture()
                .rows
                .iter()
                .all(|(_, styles)| styles.chars().all(|style| " #wW".contains(style)))
        );
        terminal.send("qy");
        assert_eq!(terminal.finish(), 0);
        assert!(!terminal.text().contains("$<"));
    }
}

#[test]
fn a_terminal_that_cannot_move_the_cursor_is_refused() {
    for game in GAMES {
        let home = Home::default();
        let mut terminal = Terminal::start(home.command(&format!("TERM=dumb {}", game.line)));
        assert_eq!(terminal.finish(), 1);
        let text = terminal.text();
        assert!(text.contains("can move the cursor"), "{text}");
    }
}

#[test]
fn a_bad_seed_gets_one_line_before_the_screen_and_an_empty_one_is_unset() {
    for game in GAMES {
        let (home, variable) = (Home::default(), game.seed_variable);
        let with_seed = |seed| {
            home.command(&format!(
                "SNAKE4_UI=terminal {}",
                game.line.replace("SEED=1", &format!("SEED={seed}"))
            ))
            .run()
        };
        let refused = with_seed("4294967296");
        assert!(
            refused.status != 0 && refused.stdout.is_empty(),
            "{refused:?}"
        );
        assert!(
            refused.stderr.contains(variable) && refused.stderr.lines().count() == 1,
            "{refused:?}"
        );
        with_seed("").cleanly();
    }
}

/// `SOAK_SECONDS` sets how long each game is tested.
#[test]
fn random_bytes_as_keys_do_no_harm() {
    // These keys are sent rarely, or they would end most games within a few hundred bytes.
    // Ctrl-S (0x13) is never sent, because it would stop the output for good.
    let is_rare = |byte: &u8| b"qQ\x03\x1c".contains(byte);
    let mut random = Lrand48::new(1);
    for line in ["greed", "snake4", "CANNIBAL=1 snake"] {
        let end = Instant::now() + Duration::from_secs(amount("SOAK_SECONDS", 2));
        while Instant::now() < end {
            let home = Home::default();
            let mut terminal = Terminal::start(home.command(line));
            terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
            while Instant::now() < end && terminal.process.status().is_none() {
                let keep_rare = random.below(20) == 0;
                let arrow = [0x1b, b'[', b'A' + random.below(4) as u8];
                let bytes = (0..200)
                    .map(|_| random.below(256) as u8)
                    .filter(|byte| *byte != 0x13 && (keep_rare || !is_rare(byte)));
                terminal.send(bytes.chain(arrow).collect::<Vec<u8>>());
                terminal.pump(Duration::from_millis(1));
            }
            if terminal.process.status().is_none() {
                terminal.process.signal(libc::SIGTERM);
            }
            // Keys such as Ctrl-C discard pending output, so only the modes can be checked.
            let status = terminal.wait();
            assert!(terminal.has_its_first_modes());
            assert!(
                status == 0 || (status == 1 && line.ends_with("snake")),
                "{line}: {status}\n{}",
                terminal.text()
            );
        }
    }
}
