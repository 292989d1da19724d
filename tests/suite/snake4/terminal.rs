//! Tests of snake4's terminal front end: its views, colours, keys and ways of ending.

use std::thread::sleep;
use std::time::Duration;

use harness::home::Home;
use harness::process::Run;
use harness::programs;
use harness::terminal::{DOWN, LEFT, RIGHT, Terminal, UP};

use crate::helpers::tables::saved_game;

/// Text that appears only on the title screen.
const TITLE: &str = "to play";
/// With seed 1 at level 5, the tick at which the first lemon begins to blink.
const FIRST_BLINK: usize = 469;

/// A terminal size and a setting for each view: half blocks, wide with a panel, wide with a status
/// row, scrolling, and ASCII.
const VIEWS: [(u16, u16, &str); 8] = [
    (80, 24, ""),
    (80, 23, ""),
    (100, 30, ""),
    (150, 50, ""),
    (122, 46, ""),
    (80, 24, "SNAKE4_VIEW=wide"),
    (40, 16, ""),
    (80, 24, "SNAKE4_VIEW=ascii"),
];

/// Runs the command `line` with seed 1, and waits for the title screen.
fn start(home: &Home, line: &str, columns: u16, rows: u16) -> Terminal {
    let mut terminal = Terminal::start_sized(
        home.command(&format!("SNAKE4_SEED=1 {line}")),
        columns,
        rows,
    );
    terminal.wait_for(TITLE);
    terminal
}

fn wait_for_lives(terminal: &mut Terminal, lives: u8) {
    let wanted = format!("Lives:{lives}");
    terminal.wait_until(&wanted, |terminal| {
        terminal.text().replace(' ', "").contains(&wanted)
    });
}

/// Runs south into the fence three times, which scores 150 points each time plus any fruit on the way.
/// The text `on_the_board` must be visible in each life.
fn play_three_lives(line: &str, columns: u16, rows: u16, on_the_board: &str) {
    let home = Home::default();
    let mut terminal = start(&home, line, columns, rows);
    terminal.send("5");
    for lives in [3, 2, 1] {
        wait_for_lives(&mut terminal, lives);
        terminal.wait_for(on_the_board);
        terminal.send(DOWN);
    }

    terminal.wait_for("->  1.");
    let (score, level) = saved_game(&home);
    assert!(score >= 450 && level == 5);
    terminal.wait_for(&format!("Game over: {score} points"));
    terminal.send("\x1b");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn three_lives_on_the_wide_board() {
    play_three_lives("snake4", 122, 48, &"▒".repeat(122));
}

#[test]
fn three_lives_in_half_blocks() {
    play_three_lives("snake4", 80, 24, &"▀".repeat(59));
}

#[test]
fn three_lives_in_the_scrolling_view_without_utf8() {
    play_three_lives("LC_ALL=C snake4", 40, 16, "::[]@@");
}

#[test]
fn three_lives_in_a_build_without_x11() {
    let program = programs::snake4_without_x11();
    play_three_lives(program.to_str().unwrap(), 80, 24, "slim-pill");
    Home::default()
        .command(&format!("SNAKE4_UI=x11 {}", program.display()))
        .run()
        .expect(1, "built without X11");
}

#[test]
fn the_view_follows_a_resize_and_a_death_shows_a_splat() {
    let home = Home::default();
    let mut terminal = start(&home, "snake4", 80, 24);
    terminal.send("5");
    terminal.wait_for(&"▀".repeat(59));
    terminal.resize(130, 50);
    terminal.wait_for(&"▒".repeat(122));
    terminal.resize(50, 18);
    terminal.wait_for("Lv:5");
    assert!(
        !terminal.text().contains("▒▒▒▒"),
        "the fence is out of view"
    );
    terminal.send(UP);
    terminal.wait_for("▒▒▒▒**▒▒▒▒");
}

#[test]
fn the_title_and_a_pause_use_no_cpu_and_a_pause_shows_a_banner() {
    let home = Home::default();
    let mut terminal = start(&home, "snake4", 80, 24);
    terminal.process.assert_idle();
    terminal.send("1p");
    terminal.wait_for("PAUSED");
    terminal.process.assert_idle();
    terminal.send(" ");
    terminal.wait_until("the banner to go", |terminal| {
        !terminal.text().contains("PAUSED")
    });
}

#[test]
fn only_changed_cells_are_sent() {
    let home = Home::default();
    let mut terminal = start(&home, "snake4", 130, 50);
    terminal.send("5");
    wait_for_lives(&mut terminal, 3);
    terminal.settle();
    terminal.output.clear();
    terminal.send(DOWN);
    terminal.wait_for("**");
    // The snake made 23 moves. Redrawing the board would send 2867 cells for each.
    assert!(
        terminal.output.len() < 23 * 400,
        "{}",
        terminal.output.len()
    );
}

#[test]
fn a_held_key_does_not_delay_the_next_turn() {
    let home = Home::default();
    let mut terminal = start(&home, "LC_ALL=C snake4", 122, 48);
    terminal.send(format!("1{RIGHT}"));
    terminal.wait_until("a move", |terminal| {
        terminal.text().contains("@@") && !terminal.text().contains(&format!("##{:58}::", ""))
    });
    terminal.send([UP, &LEFT.repeat(9), DOWN].concat());
    // Had the repeats been queued, the snake would have gone on west.
    terminal.wait_for("**");
    let splat = terminal
        .text()
        .lines()
        .find(|line| line.contains("**"))
        .unwrap()
        .find("**")
        .unwrap()
        / 2;
    assert!(splat >= 30, "{splat}");
}

#[test]
fn fruit_blinks_before_it_rots() {
    let home = Home::default();
    // Look at the first lemon on each tick, starting just before it blinks.
    let shown: Vec<bool> = (0..20)
        .map(|later| {
            home.write(
                "game",
                format!(
                    "recording snake4 1\nseed 1\nlevel 5\nmoves {}.",
                    FIRST_BLINK - 1 + later
                ),
            );
            let line = format!(
                "snake4-replay resume game --from-move {}",
                FIRST_BLINK - 1 + later
            );
            let mut terminal = Terminal::start_sized(home.command(&line), 122, 48);
            terminal.wait_for("PAUSED");
            terminal.screen().cell(2, 2 * 16).unwrap().contents() == "<"
        })
        .collect();
    assert_eq!(
        shown,
        [&[true][..], &[false; 5], &[true; 10], &[false; 4]].concat()
    );
}

#[test]
fn at_80x23_and_200x45_the_whole_field_shows_and_so_does_a_death_below_it() {
    for (columns, rows, edge) in [(80, 23, "▁".repeat(59)), (200, 45, "▁".repeat(118))] {
        let home = Home::default();
        let mut terminal = start(&home, "snake4", columns, rows);
        assert!(!terminal.text().contains("whole board"));
        terminal.send("5");
        terminal.wait_for(&edge);
        assert!(terminal.text().contains("strawberry"));
        terminal.send(DOWN);
        terminal.wait_until("a splat on the last row", |terminal| {
            terminal.text().lines().last().unwrap().contains('*')
        });
    }
}

#[test]
fn the_splat_has_a_shape_of_its_own_in_every_view_and_is_cleared_for_the_next_life() {
    for (columns, rows, setting) in VIEWS {
        let home = Home::default();
        let mut terminal = start(&home, &format!("{setting} snake4"), columns, rows);
        // The legend shows every hazard.
        assert!(!terminal.text().contains('*'));
        terminal.send("5k");
        terminal.wait_until("a splat", |terminal| terminal.text().contains('*'));
        wait_for_lives(&mut terminal, 2);
        terminal.settle();
        assert!(!terminal.text().contains(['*', '|']), "{}", terminal.text());
    }
}

/// The foreground and background of every character on the screen that is not a space, and the
/// background of every space.
fn colours_in_use(terminal: &Terminal) -> Vec<vt100::Color> {
    let (rows, columns) = terminal.screen().size();
    let mut colours = Vec::new();
    for row in 0..rows.get() {
        for column in 0..columns.get() {
            let cell = terminal.screen().cell(row, column).unwrap();
            colours.push(cell.bgcolor());
            if cell.inverse() || !cell.contents().trim().is_empty() {
                colours.push(cell.fgcolor());
            }
        }
    }
    colours
}

#[test]
fn a_themes_colours_and_fixed_ones_are_never_mixed() {
    // base16 themes redefine colours 16 to 21 as well.
    for (name, allowed) in [("xterm-256color", 22..=255), ("tmux", 0..=7)] {
        for (columns, rows, setting) in VIEWS {
            let check = |terminal: &mut Terminal, text: &str| {
                terminal.wait_for(text);
                for colour in colours_in_use(terminal) {
                    assert!(
                        matches!(colour, vt100::Color::Idx(number) if allowed.contains(&number)),
                        "{colour:?} with TERM={name} {setting}:\n{}",
                        terminal.text()
                    );
                }
            };
            let home = Home::default();
            let settings = format!("TERM={name} {setting}");
            check(
                &mut start(&home, &format!("{settings} snake4"), columns, rows),
                TITLE,
            );

            // By now there are fruit, mushrooms and skulls. The snake then dies on the fence.
            home.write(
                "game",
                "recording snake4 1\nseed 1\nlevel 5\nmoves 900.n23.",
            );
            let replay = |command| {
                let line = format!("{settings} snake4-replay {command} game");
                Terminal::start_sized(home.command(&line), columns, rows)
            };
            let mut watching = replay("watch --from-move 923");
            check(&mut watching, "*");
            watching.send("?");
            check(&mut watching, "previous death");
            let mut resumed = replay("resume");
            check(&mut resumed, "PAUSED");
            resumed.resize(columns + 3, rows + 1);
            resumed.settle();
            check(&mut resumed, "PAUSED");
        }
    }
}

#[test]
fn with_eight_colours_the_score_and_the_lemon_are_plain_text_which_any_theme_shows() {
    for (setting, lemon) in [("", '₁'), ("SNAKE4_VIEW=wide", '<')] {
        let home = Home::default();
        let mut terminal = start(&home, &format!("{setting} snake4"), 150, 24);
        terminal.send("1p");
        terminal.wait_for("PAUSED");
        let rows = terminal.picture().rows;
        for (label, character) in [("lemon", lemon), ("Score:", ':')] {
            let (text, styles) = rows.iter().find(|(text, _)| text.contains(label)).unwrap();
            let cells: Vec<_> = text.chars().zip(styles.chars()).collect();
            assert!(cells.contains(&(character, 'w')), "{text}\n{styles}");
        }
    }
}

#[test]
fn watching_shows_the_death_the_step_the_way_out_and_the_keys_in_every_view() {
    for (columns, rows, setting) in VIEWS {
        let home = Home::default();
        home.write("game", "recording snake4 1\nseed 1\nlevel 5\nmoves n24.");
        let line = format!("{setting} snake4-replay watch --from-move 22 game");
        let mut terminal = Terminal::start_sized(home.command(&line), columns, rows);
        terminal.wait_for("q quit");
        terminal.send(RIGHT);
        terminal.wait_for("hit the fence");
        let dead = terminal.picture();
        terminal.send("?");
        terminal.wait_for("previous death");
        for text in [
            "Score:",
            "23/24",
            "hit the fence",
            "q quit",
            "retry from here",
        ] {
            assert!(
                terminal.text().contains(text),
                "{text}:\n{}",
                terminal.text()
            );
        }
        terminal.press("?");
        assert_eq!(terminal.picture(), dead);
        terminal.press(LEFT);
        let text = terminal.text();
        assert!(
            !text.contains("fence") && text.matches("q quit").count() == 1,
            "{text}"
        );
    }
}

#[test]
fn the_pause_of_a_resumed_game_says_so_and_leaves_the_head_in_sight() {
    for (columns, rows) in [(40, 16), (80, 24), (122, 46)] {
        let home = Home::default();
        home.write("game", "recording snake4 1\nseed 1\nlevel 5\nmoves n5.");
        let command = home.command("SNAKE4_VIEW=ascii snake4-replay resume game");
        let mut terminal = Terminal::start_sized(command, columns, rows);
        for text in ["PAUSED  an arrow starts", "@@"] {
            terminal.wait_for(text);
        }
        assert_eq!(terminal.text().contains("Resuming "), columns >= 80);
        terminal.send("p");
        terminal.wait_until("the figures", |terminal| {
            terminal.text().contains("Score:") && !terminal.text().contains("PAUSED")
        });
    }
}

#[test]
fn tapping_the_key_that_killed_a_snake_starts_the_next() {
    let home = Home::default();
    let mut terminal = start(&home, "snake4", 80, 24);
    terminal.send("5");
    // The game needs about five seconds, so the limit is for a loaded machine.
    for _ in 0..180 {
        terminal.send(DOWN);
        sleep(Duration::from_millis(333));
        terminal.pump(Duration::ZERO);
        if terminal.text().contains("Game over") {
            return;
        }
    }
    panic!("the taps did not use up three lives:\n{}", terminal.text());
}

#[test]
fn a_utf8_locale_that_is_not_installed_still_shows_the_whole_board() {
    for setting in ["LC_ALL=xx_XX.UTF-8", "LC_ALL= LC_CTYPE=UTF-8"] {
        let home = Home::default();
        let mut terminal = start(&home, &format!("{setting} snake4"), 80, 24);
        assert!(!terminal.text().contains("whole board"));
        terminal.send("5");
        terminal.wait_for(&"▀".repeat(59));
    }
}

#[test]
fn the_title_names_what_keeps_the_whole_board_from_showing() {
    for (setting, cause) in [
        ("LC_ALL=C", "a UTF-8 locale"),
        ("TERM=vt100", "colour"),
        ("TERM=linux", "SNAKE4_VIEW=blocks"),
    ] {
        let home = Home::default();
        let text = start(&home, &format!("{setting} snake4"), 80, 24).text();
        assert!(
            text.contains(&format!("use {cause}, or else a 122x46")),
            "{text}"
        );
    }
}

#[test]
fn a_scrolling_view_names_the_size_needed_and_points_to_food() {
    let home = Home::default();
    let mut terminal = start(&home, "snake4", 60, 20);
    assert!(
        terminal
            .text()
            .contains("80x23 would show the whole board.")
    );
    terminal.send("5");
    // The first lemon, which is far to the north.
    terminal.wait_for("↑1");
}

#[test]
fn each_view_uses_only_characters_that_its_terminal_can_draw() {
    for (settings, beyond_ascii) in [("TERM=linux", "▒─│┌┐└┘←→↑↓"), ("SNAKE4_VIEW=ascii", "")]
    {
        for (columns, rows) in [(80, 25), (200, 45)] {
            let home = Home::default();
            let mut terminal = start(&home, &format!("{settings} snake4"), columns, rows);
            terminal.send("5k");
            wait_for_lives(&mut terminal, 2);
            let drawn = String::from_utf8(terminal.output.clone()).unwrap();
            assert_eq!(
                drawn.replace(
                    |drawn: char| drawn.is_ascii() || beyond_ascii.contains(drawn),
                    ""
                ),
                "",
                "{settings}"
            );
        }
    }
    Home::default()
        .command("SNAKE4_VIEW=tall snake4")
        .run()
        .expect(99, "SNAKE4_VIEW must be");
}

#[test]
fn every_way_of_quitting_records_the_game() {
    for (key, signal) in [
        ("q", 0),
        ("\x1b", 0),
        ("\x03", 0),
        ("\x1c", 0),
        ("", libc::SIGTERM),
        ("", libc::SIGHUP),
    ] {
        let home = Home::default();
        let mut terminal = start(&home, "snake4", 80, 24);
        terminal.press("\x1bOs");
        wait_for_lives(&mut terminal, 3);
        terminal.send(key);
        terminal.process.signal(signal);
        assert_eq!(terminal.finish(), 0);
        assert_eq!(saved_game(&home), (0, 3), "{key:?} {signal}");
    }
}

#[test]
fn quitting_from_the_title_records_nothing_and_unknown_keys_do_not_quit() {
    let home = Home::default();
    let mut terminal = start(&home, "snake4", 80, 24);
    terminal.press("\x1b[1;5C\x1b[15~\x1bx");
    terminal.pump(Duration::from_millis(300));
    assert!(terminal.text().contains(TITLE) && terminal.process.status().is_none());
    terminal.send("q");
    assert!(terminal.finish() == 0 && !home.path(".snake4scores").exists());
}

#[test]
fn a_failed_save_is_shown_and_repeated_at_the_end() {
    let home = Home::default();
    std::fs::create_dir(home.path("gone")).unwrap();
    let mut terminal = start(&home, "SNAKE4_SCOREFILE=gone/table snake4", 80, 24);
    std::fs::remove_dir(home.path("gone")).unwrap();
    terminal.send("5");
    for lives in [3, 2, 1] {
        wait_for_lives(&mut terminal, lives);
        terminal.send(DOWN);
    }
    terminal.wait_for("was not saved");
    let score: String = terminal
        .text()
        .split("Game over: ")
        .nth(1)
        .unwrap()
        .chars()
        .take_while(char::is_ascii_digit)
        .collect();
    terminal.send("5");
    terminal.wait_for(&format!("High:{score:>11}"));
    terminal.send("q");
    assert_eq!(terminal.finish(), 99);
    assert!(terminal.closing_lines()[0].starts_with(&format!(
        "your score of {score} was not saved: unable to open `gone/table'"
    )));
}

#[test]
fn the_front_end_follows_the_display_and_snake4_ui() {
    let home = Home::default();
    let fallen_back = start(&home, "DISPLAY=unix/:9999 snake4", 80, 24);
    assert!(
        fallen_back
            .text()
            .contains("Can't open display unix/:9999; playing in the terminal.")
    );
    start(
        &home,
        "SNAKE4_UI=terminal snake4 -display unix/:9999",
        80,
        24,
    );
    for line in [
        "snake4 -display unix/:9999",
        "SNAKE4_UI=x11 DISPLAY=unix/:9999 snake4",
        "DISPLAY=unix/:9999 snake4 </dev/null",
    ] {
        let mut terminal = Terminal::start(home.command(line));
        assert_eq!(
            (terminal.finish(), terminal.closing_lines()),
            (1, vec!["Error: Can't open display: unix/:9999".to_owned()])
        );
    }
    home.command("SNAKE4_UI=gtk snake4")
        .run()
        .expect(99, "SNAKE4_UI must be");
}

#[test]
fn every_view_names_the_replay_program_and_says_how_to_start_each_snake() {
    // The panel has it on two rows.
    const PROMPT: &str = "Up, Down or";
    for (columns, rows, setting) in VIEWS {
        let (home, line) = (Home::default(), format!("SNAKE4_SEED=1 {setting} snake4"));
        let mut terminal = Terminal::start_sized(home.command(&line), columns, rows);
        terminal.wait_for("snake4-replay");
        terminal.send("5");
        for lives in ["Lives:3", "Lives:2"] {
            terminal.wait_for(PROMPT);
            terminal.wait_for("starts");
            assert!(
                terminal.text().replace(' ', "").contains(lives),
                "{}",
                terminal.text()
            );
            terminal.send("k");
            terminal.wait_until("the prompt to go", |terminal| {
                !terminal.text().contains(PROMPT) && !terminal.text().contains("starts")
            });
        }
    }
}

#[test]
fn a_resumed_snake_that_lies_still_is_started_by_the_arrows_that_its_prompt_names() {
    for (arrow, starts) in [(UP, true), (DOWN, true), (RIGHT, true), (LEFT, false)] {
        let home = Home::default();
        home.write("game", "recording snake4 1\nseed 1\nlevel 5\nmoves 5.");
        let command = home.command("SNAKE4_VIEW=ascii snake4-replay resume game");
        let mut terminal = Terminal::start_sized(command, 40, 16);
        terminal.wait_for("PAUSED  Up, Down or Right starts");
        terminal.send(arrow);
        // A snake that has started runs into the fence, and the next one gets the prompt again.
        let lives = if starts { "Lives:2" } else { "Lives:3" };
        terminal.wait_for(lives);
        sleep(Duration::from_millis(200));
        terminal.wait_until("the prompt", |terminal| {
            terminal.text().contains(lives) && terminal.text().contains("Up, Down or Right starts")
        });
    }
}
