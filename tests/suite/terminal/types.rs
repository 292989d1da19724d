//! Terminal names, locales and keyboard protocols as they are found today.

use std::process::Command;

use harness::home::Home;
use harness::process::Run;
use harness::programs;
use harness::terminal::{Terminal, UP};

use crate::helpers::games::{GAMES, quit_keys};

/// Stands for `xterm-ghostty` or `xterm-kitty`, which this machine may have installed.
const UNKNOWN_XTERM: &str = "xterm-nonesuch";

#[test]
fn an_unknown_xterm_is_treated_as_xterm_256color() {
    for line in [GAMES[0].line, GAMES[2].line, "snake-termcaps"] {
        let [got, wanted] = [UNKNOWN_XTERM, "xterm-256color"].map(|name| {
            let line = format!("TERM={name} {line}");
            let output = Home::default().command(&line).run_with_input(UP).cleanly();
            // What follows the end of curses includes the time of the game.
            output.split("\x1b[?1049l").next().unwrap().to_owned()
        });
        assert_eq!(got, wanted, "{line}");
    }
    for game in GAMES {
        let home = Home::default();
        let mut terminal = game.open(&home, &format!("TERM={UNKNOWN_XTERM}"));
        terminal.send(UP);
        game.wait_for_the_move(&mut terminal);
        terminal.send("qy");
        assert_eq!(terminal.finish(), 0, "{}", game.line);
    }
}

#[test]
fn any_other_unknown_terminal_gets_the_message_of_ncurses_and_a_remedy() {
    const REMEDY: &str = "Try TERM=xterm-256color";
    for (value, name) in [("nonesuch", "nonesuch"), ("", "unknown")] {
        for game in GAMES {
            let line = format!("TERM={value} SNAKE4_UI=terminal {}", game.line);
            let refused = Home::default().command(&line).run();
            let lines: Vec<_> = refused.stderr.lines().collect();
            assert_eq!((refused.status, &*refused.stdout), (1, ""), "{line}");
            assert_eq!(lines[0], format!("Error opening terminal: {name}."));
            assert!(lines.len() == 2 && lines[1].contains(REMEDY), "{lines:?}");
        }
    }
    for (program, status) in [("termcaps", 255), ("colours", 1), ("play", 1)] {
        let line = format!("TERM=nonesuch snake-{program}");
        Home::default().command(&line).run().expect(status, REMEDY);
    }
}

#[test]
fn a_utf8_locale_that_is_not_installed_still_gives_utf8() {
    for (locale, is_utf8) in [
        ("LC_ALL= LC_CTYPE=UTF-8", true),
        ("LC_ALL= LANG=xx_XX.UTF-8", true),
        ("LC_ALL=xx_XX.utf8@euro", true),
        ("LC_ALL=C LANG=xx_XX.UTF-8", false),
        ("LC_ALL= LC_CTYPE=xx_XX.ISO-8859-1 LANG=C.UTF-8", false),
    ] {
        let home = Home::default();
        let snake4 = GAMES[1].open(&home, locale);
        assert_eq!(!snake4.text().is_ascii(), is_utf8, "{locale}");
        let mut greed = GAMES[0].open(&home, locale);
        greed.press("?");
        assert_eq!(greed.text().contains('┌'), is_utf8, "{locale}");
    }
}

#[test]
fn an_arrow_works_with_caps_lock_or_num_lock_reported() {
    for (game, locks) in GAMES.iter().zip([65, 129, 193]) {
        let home = Home::default();
        let mut terminal = game.open(&home, "");
        terminal.send(format!("\x1b[1;{locks}A"));
        game.wait_for_the_move(&mut terminal);
    }
}

/// Starts a game on the Linux console, which has no alternate screen, and pauses it if it can be.
fn paused_on_the_console(game: usize, shell: &mut Terminal) {
    let game = &GAMES[game];
    shell.wait_for("ready");
    shell.send(format!("TERM=linux {}\n", game.line));
    shell.wait_until("curses", |terminal| terminal.text().lines().count() > 10);
    shell.press(game.start);
    shell.wait_for(game.on_board);
    shell.press("p");
}

#[test]
fn without_an_alternate_screen_nothing_of_a_game_stays_above_the_prompt() {
    let closing_words = ["No high scores", "Game over", "X:39/79"];
    for (game, closing_word) in closing_words.into_iter().enumerate() {
        let quit = quit_keys(GAMES[game].name());
        for (keys, last_word) in [(quit, closing_word), ("\x1a", "Stopped")] {
            let home = Home::default();
            let mut shell = Terminal::start(home.command("PS1=ready sh -i"));
            paused_on_the_console(game, &mut shell);
            shell.send(keys);
            shell.wait_until("the prompt", |terminal| {
                terminal.text().trim_end().ends_with("ready")
            });
            let text = shell.text();
            let mut lines = text.lines().filter(|line| !line.trim().is_empty());
            assert!(
                lines.all(|line| line == "ready" || line.contains(last_word)),
                "{text}"
            );
        }
    }
}

#[test]
fn a_game_that_never_drew_does_not_clear_the_terminal() {
    let home = Home::default();
    let line = "TERM=linux COLUMNS=5 sh -c 'echo; echo; echo earlier; snake'";
    let mut terminal = Terminal::start(home.command(line));
    assert_eq!(terminal.finish(), 1);
    let text = terminal.text();
    assert!(
        text.contains("earlier") && text.contains("too small"),
        "{text}"
    );
}

/// A light theme redefines the first 16 colours, and the other 240 stay as they are.
#[test]
fn greed_and_snake_draw_the_themes_colours_only_on_the_themes_colours() {
    for game in [&GAMES[0], &GAMES[2]] {
        let home = Home::default();
        let mut terminal = game.open(&home, "TERM=tmux-256color GREEDOPTS=rgybmcwWB:p");
        terminal.press(UP);
        for (row, column) in (0..24).flat_map(|row| (0..80).map(move |column| (row, column))) {
            let cell = terminal.screen().cell(row, column).unwrap();
            for colour in [cell.fgcolor(), cell.bgcolor()] {
                let is_themed = matches!(colour, vt100::Color::Default | vt100::Color::Idx(..16));
                assert!(is_themed, "{}: {colour:?} at {row}, {column}", game.line);
            }
        }
    }
}

/// The reentrant build of ncurses, as on openSUSE, has functions in place of variables such as
/// `COLORS` and `stdscr`. A program that uses one of those variables does not link there.
#[test]
fn no_program_imports_a_variable_from_curses() {
    if harness::lacks(&["readelf"]) {
        return;
    }
    let mut imports = Vec::new();
    for program in programs::ALL {
        let symbols = Command::new("readelf")
            .args(["--wide", "--dyn-syms"])
            .arg(programs::folder().join(program))
            .succeed();
        let from_curses = symbols.lines().filter(|line| line.contains("@NCURSES"));
        imports.extend(from_curses.map(|line| format!("{program}: {line}")));
    }
    if imports.is_empty() {
        return harness::skip("this ncurses has no symbol versions to recognise it by");
    }
    imports.retain(|line| !line.contains(" FUNC "));
    assert!(imports.is_empty(), "{imports:#?}");
}
