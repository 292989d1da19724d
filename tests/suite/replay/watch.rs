//! `watch`, in all three games.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{LEFT, RIGHT, Terminal};

use crate::helpers::games::quit_keys;
use crate::helpers::history::{kept_count, listed};
use crate::helpers::reviews::marked;
use crate::helpers::samples::{GREED, SAMPLES, SNAKE};

const HOME: &str = "\x1b[1~";
const END: &str = "\x1b[4~";
/// Runs into the fence in each of three lives, at ticks 73, 146 and 219.
const THREE_DEATHS: &str =
    "recording snake4 1\nseed 1\nlevel 5\nmoves 50. n 23. 50. n 23. 50. n 23.\n";

fn watch(home: &Home, game: &str, text: &str, options: &str) -> Terminal {
    home.write("game", text);
    let mut terminal =
        Terminal::start(home.command(&format!("{game}-replay watch game {options}")));
    terminal.wait_for("q quit");
    terminal
}

#[track_caller]
fn assert_shows(terminal: &Terminal, parts: &[&str]) {
    let text = terminal.text();
    assert!(
        parts.iter().all(|part| text.contains(part)),
        "{parts:?}\n{text}"
    );
}

#[test]
fn watching_steps_both_ways_jumps_and_saves_nothing() {
    for ((game, text), steps) in SAMPLES.into_iter().zip([5, 48, 16]) {
        let home = Home::default();
        home.write("game", text);
        let mut terminal = Terminal::start(home.command(&format!("{game}-replay watch - <game")));
        terminal.wait_for(&format!("{steps}/{steps}"));
        let end = terminal.picture();
        terminal.press(format!("{HOME}{RIGHT}{RIGHT}"));
        let second = terminal.picture();
        assert!(
            terminal.text().contains("paused")
                && terminal.text().contains(&format!("2/{steps}"))
                && second != end
        );
        terminal.process.assert_idle();
        terminal.press(format!("{RIGHT}{RIGHT}{LEFT}{LEFT}"));
        assert_eq!(terminal.picture(), second);
        terminal.press(END);
        assert_eq!(terminal.picture(), end);
        terminal.send("++ ");
        terminal.wait_for("end x4");
        terminal.send("q");
        assert_eq!(
            (
                terminal.finish(),
                std::fs::read_dir(home.path("")).unwrap().count()
            ),
            (0, 1)
        );
    }
}

#[test]
fn caps_lock_and_the_keypads_plus_and_minus_work() {
    // tmux sends what xterm does, though its terminfo entry does not list those keys.
    for name in ["tmux", "xterm"] {
        let home = Home::default();
        home.write("game", GREED);
        let line = format!("TERM={name} greed-replay watch game --from-move 2");
        let mut terminal = Terminal::start(home.command(&line));
        terminal.wait_for("paused x1  2/5");
        for (key, status) in [
            ("L", "x1  3/5"),
            ("H", "x1  2/5"),
            ("\x1bOk", "x2"),
            ("\x1bOm", "x1"),
        ] {
            terminal.press(key);
            assert_shows(&terminal, &[&format!("paused {status}")]);
        }
    }
}

#[test]
fn a_snake_that_would_flash_asks_first() {
    let home = Home::default();
    home.write("game", format!("{SNAKE}evade 1\n"));
    for (answer, shows) in [("\n", false), ("y\nq", true)] {
        let mut terminal = Terminal::start(home.command("snake-replay watch game"));
        terminal.wait_for("photosensitive epilepsy");
        terminal.send(answer);
        assert_eq!(terminal.finish(), 0);
        assert_eq!(
            String::from_utf8_lossy(&terminal.output).contains("X:39/79"),
            shows
        );
    }
}

#[test]
fn from_move_starts_paused_there_and_the_bar_says_what_space_does() {
    for (game, text) in SAMPLES {
        let home = Home::default();
        let terminal = watch(&home, game, text, "--from-move 2");
        assert_shows(&terminal, &["paused", " 2/", "space play", "q quit"]);
        assert!(!terminal.text().contains("space pause"));
        home.command(&format!("{game}-replay watch game --from-move 99"))
            .run()
            .expect(1, "has only");
    }
}

#[test]
fn a_question_mark_lists_every_key_until_the_next() {
    for (game, text) in SAMPLES {
        let mut terminal = watch(&Home::default(), game, text, "--from-move 2");
        let before = terminal.picture();
        terminal.press("?");
        let own_key = if game == "greed" {
            "possible moves"
        } else {
            "previous death"
        };
        assert_shows(
            &terminal,
            &[
                "pause or play",
                "one step",
                "PgUp",
                "Home",
                "speed",
                "retry from here",
                own_key,
            ],
        );
        terminal.press(RIGHT);
        assert_eq!(terminal.picture(), before);
    }
}

#[test]
fn greed_marks_the_last_move_and_offers_its_hints() {
    let mut terminal = watch(&Home::default(), "greed", GREED, "--from-move 3");
    assert_eq!(marked(&terminal), "o----@");
    assert_shows(&terminal, &["  east 5  "]);
    terminal.press("m");
    assert!(marked(&terminal).contains(|character: char| character.is_ascii_digit()));
    terminal.press("m");
    assert_eq!(marked(&terminal), "o----@");
}

#[test]
fn the_solvers_line_starts_where_the_solver_took_over() {
    let home = Home::default();
    home.write("mine", GREED);
    let line = home.output("greed-replay solve mine --from-move 4 --effort 2000");
    assert_shows(&watch(&home, "greed", &line, ""), &["paused x1  4/"]);
}

#[test]
fn snake4_jumps_to_just_before_each_death_and_names_it() {
    let mut terminal = watch(&Home::default(), "snake4", THREE_DEATHS, "--from-move 0");
    for (key, step) in [("d", 7), ("d", 80), ("d", 153), ("d", 153), ("D", 80)] {
        terminal.press(key);
        assert_shows(&terminal, &[&format!("{step}/219")]);
        assert!(!terminal.text().contains("fence"));
    }
    terminal.press(END);
    assert_shows(&terminal, &["hit the fence", "0:08/0:08", "q quit"]);
    assert_shows(&terminal, &["r retry", "d death"]);
    terminal.press("d");
    assert_shows(&terminal, &["153/219"]);
    terminal.press(format!("{END}r"));
    terminal.wait_for("Retry from after");
    assert_shows(&terminal, &["153 of"]);
}

#[test]
fn snake4_says_why_it_watched_or_resumed_in_the_terminal() {
    let home = Home::default();
    home.write("game", THREE_DEATHS);
    for (command, on_screen) in [("watch", "q quit"), ("resume", "PAUSED")] {
        let line = format!("DISPLAY=unix/:9999 snake4-replay {command} game --from-move 9");
        let mut terminal = Terminal::start(home.command(&line));
        terminal.wait_for(on_screen);
        terminal.send("q");
        assert_eq!(terminal.finish(), 0);
        assert_eq!(
            terminal.closing_lines()[0],
            "Can't open display unix/:9999; playing in the terminal."
        );
    }
}

#[test]
fn the_snakes_last_frame_shows_its_death_and_offers_a_retry_from_before_it() {
    for (moves, cause, (row, column)) in [
        ("walls 0\nmoves 12s", "hit the wall", (23, 39)),
        ("moves 9e s w n", "bit itself", (11, 47)),
    ] {
        let text = format!("recording snake 1\nseed 1\nscreen 80x24\n{moves}");
        let mut terminal = watch(&Home::default(), "snake", &text, "--from-move 0");
        terminal.press("d");
        assert_shows(&terminal, &["0:00/0:02"]);
        terminal.press(END);
        assert_shows(&terminal, &[cause, "r retry", "d death", "q quit"]);
        assert_eq!(terminal.screen().cell(row, column).unwrap().contents(), "X");
        // Two seconds are eight moves.
        terminal.press("r");
        terminal.wait_for("Retry from after move 4 of");
    }
}

#[test]
fn a_long_jump_still_obeys_keys_and_signals() {
    // On a narrow screen, drawing these moves takes many seconds.
    let text = "recording snake 1\nseed 1\nscreen 10x10\ngrow 0\nmoves 8000000e";
    for key in ["q", "\x03"] {
        let mut terminal = watch(&Home::default(), "snake", text, "--from-move 0");
        terminal.send(END);
        terminal.wait_until("the jump", |terminal| terminal.text().contains("seeking"));
        terminal.send(key);
        assert_eq!(terminal.finish(), 0);
        assert!(!String::from_utf8_lossy(&terminal.output).contains("restart"));
    }
}

#[test]
fn r_plays_on_from_the_position_shown() {
    for ((game, text), (on_screen, keys, moves)) in SAMPLES.into_iter().zip([
        ("Retry from after move 2", "l", "moves yjl\n"),
        ("PAUSED", " k", "moves 2. p "),
        (
            "Retry from after move 2",
            harness::terminal::DOWN,
            "moves 2e ",
        ),
    ]) {
        let home = Home::default();
        let mut terminal = watch(&home, game, text, "--from-move 2");
        terminal.send("r");
        terminal.wait_for(on_screen);
        terminal.press(keys);
        terminal.send(quit_keys(game));
        terminal.wait_for("scored ");
        terminal.send("q");
        assert_eq!(terminal.finish(), 0);
        assert!(home.output(&format!("{game}-replay show")).contains(moves));
        assert_eq!(listed(&home, game)["games"][0]["practice"], true);
    }
}

#[test]
fn snake_on_the_largest_screen_is_watched_and_resumed_within_100_mb_of_address_space() {
    let snake = "recording snake 1\nseed 1\nscreen 1000x1000\n";
    let long_snake = format!(
        "{snake}size 990000\nmaxsize -1\ngrow 1\ncannibal 1\n{}",
        "moves 997e s\n".repeat(1100)
    );
    for (text, steps) in [
        (format!("{snake}moves 400s\n"), 400),
        (long_snake, 998 * 1100),
    ] {
        let home = Home::default();
        home.write("game", text);
        let start = |command| {
            let line = format!("prlimit --as=102400000 snake-replay {command} game");
            Terminal::start(home.command(&line))
        };
        let mut watching = start("watch");
        watching.wait_for("q quit");
        for (key, step) in [(END, steps), (LEFT, steps - 1), (HOME, 0)] {
            watching.send(key);
            watching.wait_for(&format!(" {step}/{steps}"));
        }
        watching.send("q");
        assert_eq!(watching.finish(), 0);

        let mut resumed = start("resume");
        resumed.wait_for("Resuming");
        resumed.press(RIGHT);
        resumed.send(quit_keys("snake"));
        assert_eq!(resumed.finish(), 0);
        assert_eq!(kept_count(&home, "snake"), 1, "{}", resumed.text());
    }
}
