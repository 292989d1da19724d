//! `greed-replay`, `snake4-replay` and `snake-replay`.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{DOWN, LEFT, RIGHT, Terminal, UP};

use crate::games::GAMES;
use crate::kept::listed;

const HOME: &str = "\x1b[1~";
const END: &str = "\x1b[4~";
const GREED: &str = "seed 22\nmoves yjlkn\n";
pub const SNAKE4: &str = "recording snake4 1\nseed 1\nlevel 5\nmoves 30. n 5. w 9. p s\nmoves 4.\n";
const SNAKE: &str = "recording snake 1\nseed 1\nscreen 80x24\nmoves 12e 3n w\n";
const SAMPLES: [(&str, &str); 3] = [("greed", GREED), ("snake4", SNAKE4), ("snake", SNAKE)];

fn check(game: &str, text: &str) -> harness::process::Finished {
    Home::default()
        .command(&format!("{game}-replay check -"))
        .run_with_input(text)
}

#[test]
fn two_lines_are_a_greed_recording_and_give_what_the_game_gives() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yjlkn")
        .cleanly();
    assert_eq!(
        check("greed", GREED).cleanly().trim(),
        home.output("greed -s")[26..32].trim()
    );
    assert_eq!(
        check("snake", SNAKE).cleanly(),
        "X:50/79 Y:8/23 S:5/997 B:0\n"
    );
}

#[test]
fn the_way_that_it_was_typed_or_mailed_changes_nothing() {
    for (game, text) in SAMPLES {
        for twin in [
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
            format!("# mine\n\n{}", text.replace('\n', "  # so\n\n\t ")),
            text.to_uppercase().replace(' ', "\u{A0} "),
            text.replace("yjlkn", "y j\nmoves\nmoves lk n")
                .trim_end()
                .to_owned(),
        ] {
            assert_eq!(check(game, &twin), check(game, text), "{twin:?}");
        }
    }
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    for (game, text, complaint) in [
        (
            "greed",
            "seed 22\nmoves yjlkn\nmoves y",
            "line 3: move 6, `y', is impossible",
        ),
        ("greed", "seed 22\nmoves 2y", "line 2: \"2\" is no move"),
        (
            "greed",
            "seed -1",
            "line 1: seed must be a number from 0 to 4294967295",
        ),
        ("greed", "seed 1\nSeed 1", "line 2: seed is given twice"),
        ("greed", "seed 1\nboard 1000x9", "line 2: board must be"),
        ("greed", "moves y", "no seed line"),
        (
            "greed",
            "recording greed 2\nnovelty",
            "line 1: this recording is of version 2, which is newer",
        ),
        (
            "greed",
            SNAKE4,
            "line 1: this is a recording of snake4, not of greed",
        ),
        ("snake4", GREED, "line 1: a snake4 recording begins with"),
        (
            "snake4",
            "recording snake4 1\nseed 1\nlevel 1\nmoves 9999.",
            "line 4: move 3961, `.', comes after the end",
        ),
        (
            "snake4",
            "recording snake4 1\nmoves 99999999999999999999999.",
            "line 2: a recording may have at most 10000000 moves",
        ),
        (
            "snake",
            "recording snake 1\nscreen 9x24",
            "line 2: screen must be",
        ),
        (
            "snake",
            "recording snake 1\nmoves 3e 4",
            "line 2: the count 4 has no move",
        ),
    ] {
        check(game, text).expect(1, complaint);
    }
    Home::default()
        .command("greed-replay check /dev/zero")
        .run()
        .expect(1, "over 8 MiB");
}

#[test]
fn a_false_claim_fails_and_the_true_score_is_printed() {
    let true_score = check("greed", GREED).cleanly();
    for (claim, complaint) in [
        ("score 999", "line 3: it claims a score of 999"),
        ("ending over", "line 3: it claims the ending"),
    ] {
        let checked = check("greed", &format!("{GREED}{claim}"));
        checked.expect(1, complaint);
        assert_eq!(checked.stdout, true_score);
    }
}

#[test]
fn a_recordings_text_never_reaches_the_terminal_as_control_characters() {
    let home = Home::default();
    std::fs::create_dir(home.path("greed")).unwrap();
    home.write("greed/\x1b[2J", "\x1b]0;title\x07 1");
    home.write("comment", format!("{GREED}# \x1b[2J\u{9b}é\n"));
    let mut all = String::new();
    for command in ["show comment", "list", "check greed/*", "watch greed/*"] {
        let output = home
            .command(&format!("GAMES_HISTORY=. greed-replay {command}"))
            .output()
            .unwrap();
        all += &String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    }
    assert!(
        all.contains("# ?[2J?é") && all.matches("greed/?[2J: line 1").count() == 3,
        "{all}"
    );
    assert!(!all.replace('\n', "").contains(char::is_control));
}

#[test]
fn a_wrong_call_exits_with_2_and_a_missing_game_with_1() {
    let home = Home::default();
    for (game, _) in SAMPLES {
        for arguments in ["rewind", "list 1", "show 1 2", "check --all", "--bogus"] {
            home.command(&format!("{game}-replay {arguments}"))
                .run()
                .expect(2, "--help");
        }
        home.command(&format!("{game}-replay show"))
            .run()
            .expect(1, "no games are kept");
        assert!(
            home.output(&format!("{game}-replay --help"))
                .starts_with(&format!("Usage: {game}-replay"))
        );
    }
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
fn after_a_hang_up_resume_plays_on_and_is_kept_as_a_whole_game() {
    for (game, (name, on_screen, key, later)) in GAMES.iter().zip([
        ("greed", "Score: 3", LEFT, "Score:"),
        ("snake4", "PAUSED", DOWN, "Lives:1"),
        ("snake", "Y:10/23", UP, "Y:9/23"),
    ]) {
        let home = Home::default();
        let mut terminal = game.open(&home, "");
        terminal.send(UP);
        game.wait_for_the_move(&mut terminal);
        terminal.hang_up().finish();
        let before = home.output(&format!("{name}-replay check"));

        let mut terminal = Terminal::start(home.command(&format!("{name}-replay resume")));
        terminal.wait_for(on_screen);
        terminal.process.assert_idle();
        terminal.press(format!(" {}", if name == "snake" { "" } else { key }));
        terminal.wait_until(later, |terminal| {
            terminal.text().replace(' ', "").contains(later)
        });
        terminal.send("qy");
        assert_eq!(terminal.finish(), 0);
        let list = listed(&home, name);
        assert_eq!(
            (&list["games"][0]["origin"], &list["games"][1]["ending"]),
            (&"resumed".into(), &"hang-up".into())
        );
        assert_ne!(home.output(&format!("{name}-replay check")), before);
    }
}

#[test]
fn a_finished_game_cannot_be_resumed() {
    let text = "recording snake 1\nseed 1\nscreen 10x10\nwalls 0\nmoves 5e";
    Home::default()
        .command("snake-replay resume -")
        .run_with_input(text)
        .expect(1, "finished (wall)");
}
