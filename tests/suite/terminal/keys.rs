//! Every key is decoded correctly, on any terminal and over a slow connection.

use std::collections::BTreeMap;
use std::fs::File;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use harness::home::Home;
use harness::process::{Run, shell};
use harness::terminal::{DOWN, RIGHT, Terminal, UP};
use harness::{eventually, programs};

use crate::helpers::games::GAMES;
use crate::helpers::tables::saved_game;

const LAG: Duration = Duration::from_millis(150);

#[test]
fn an_arrow_that_arrives_in_pieces_is_one_arrow() {
    for game in GAMES {
        let home = Home::default();
        let mut terminal = game.open(&home, "ESCDELAY=20000");
        terminal.trickle(UP, LAG);
        game.wait_for_the_move(&mut terminal);
    }
    let home = Home::default();
    let mut terminal = GAMES[0].open(&home, "");
    terminal.trickle("\x1b", LAG);
    terminal.send("OA");
    GAMES[0].wait_for_the_move(&mut terminal);
}

#[test]
fn the_snakes_keep_ticking_while_a_sequence_is_unfinished() {
    for (line, keys, later) in [
        ("snake4", format!("5{DOWN}\x1b"), "Lives:2"),
        ("WAIT=5 WALLS=0 snake", format!("{RIGHT}\x1bO"), "OUCH!"),
    ] {
        let home = Home::default();
        let mut terminal = Terminal::start(home.command(&format!("ESCDELAY=600000 {line}")));
        terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
        terminal.send(keys);
        terminal.wait_until(later, |terminal| {
            terminal.text().replace(' ', "").contains(later)
        });
    }
}

#[test]
fn reports_from_the_terminal_are_not_taken_for_keys() {
    let long_attributes = format!("\x1b[?64{}c", ";21".repeat(40));
    for game in [&GAMES[0], &GAMES[2]] {
        let home = Home::default();
        let mut terminal = game.open(&home, "TERM=screen");
        terminal.press(RIGHT);
        let before = terminal.picture();
        terminal.press("\x1b[M hq\x1b]11;rgb:1b1b/2b2b/3b3b\x1b\\\x1bP>|tmux 3.3a\x1b\\\x1b[I");
        terminal.press(&long_attributes);
        assert_eq!(terminal.picture(), before);
    }
}

#[test]
fn a_reply_with_no_end_does_not_swallow_steady_typing() {
    let home = Home::default();
    let mut terminal = GAMES[0].open(&home, "");
    terminal.send("\x1b]11;rgb");
    let moved = (0..100).any(|_| {
        sleep(Duration::from_millis(200));
        terminal.press("l");
        terminal.text().contains("Score: 5")
    });
    assert!(moved);
}

#[test]
fn greeds_keypad_moves_with_num_lock_on_or_off() {
    let home = Home::default();
    for (name, key, digit) in [
        ("putty", "\x1bOq", "1"),
        ("vt100", "\x1bOv", "6"),
        ("tmux", "\x1bOy", "9"),
        ("tmux", "\x1b[1~", "7"),
        ("tmux", "\x1b[5~", "9"),
        ("screen", "\x1bOF", "1"),
        ("linux", "\x1b[6~", "3"),
    ] {
        let [got, wanted] = [key, digit].map(|key| {
            let line = format!("TERM={name} GREED_SEED=11 GREED_SCOREFILE=new greed");
            home.write("new", "");
            home.command(&line).run_with_input(key).cleanly();
            home.output("GREED_SCOREFILE=new greed -s")[25..].to_owned()
        });
        assert_eq!(got, wanted, "{name} {key:?}");
    }
}

#[test]
fn snake4s_keypad_steers() {
    for (one, other) in [("8", "2"), ("\x1bOx", "\x1bOr")] {
        let home = Home::default();
        let mut terminal = GAMES[1].open(&home, "");
        for (key, lives) in [(one, "Lives:2"), (other, "Lives:1")] {
            terminal.send(key);
            terminal.wait_until(lives, |terminal| {
                terminal.text().replace(' ', "").contains(lives)
            });
        }
    }
}

#[test]
fn holding_a_key_in_snake4_costs_one_life() {
    let home = Home::default();
    let mut terminal = GAMES[1].open(&home, "");
    let has_lost = |terminal: &Terminal| terminal.text().replace(' ', "").contains("Lives:2");
    let repeat_the_key = |terminal: &mut Terminal| {
        terminal.send(UP);
        sleep(Duration::from_millis(30));
        terminal.pump(Duration::ZERO);
    };
    let lost_a_life = eventually(|| {
        repeat_the_key(&mut terminal);
        has_lost(&terminal).then_some(())
    });
    assert!(lost_a_life.is_some(), "{}", terminal.text());
    for _ in 0..60 {
        repeat_the_key(&mut terminal);
    }
    assert!(has_lost(&terminal), "{}", terminal.text());
    terminal.send("q");
    assert_eq!((terminal.finish(), saved_game(&home)), (0, (150, 5)));
    assert_eq!(
        terminal.closing_lines(),
        [
            "Unfinished game: 150 points, rank 1.",
            "To go on with it: snake4-replay resume"
        ]
    );
}

#[test]
fn losing_the_focus_pauses_snake4() {
    let home = Home::default();
    let mut terminal = GAMES[1].open(&home, "");
    assert!(terminal.reports_focus());
    terminal.send("\x1b[O\x1b[I");
    terminal.wait_for("PAUSED");
}

#[test]
fn ctrl_l_repaints_and_in_snake_is_still_a_move() {
    for game in GAMES {
        let home = Home::default();
        let mut terminal = game.open(&home, "");
        terminal.output.clear();
        terminal.send("\x0c");
        terminal.wait_until("the whole screen again", |terminal| {
            let mut blank = harness::terminal::emulator(80, 24);
            blank.process(&terminal.output);
            blank.screen().contents().contains(game.on_board)
        });
    }
    let home = Home::default();
    let mut terminal = GAMES[2].open(&home, "");
    terminal.press(format!("{UP}\x0c"));
    assert!(terminal.text().contains("Y:9/23"));
}

#[test]
fn stray_keys_do_not_answer_snake_plays_question() {
    let home = Home::default();
    let mut terminal = Terminal::start(home.command("snake-play"));
    terminal.send("n\n9\n");
    terminal.wait_for("X:39/79");
    terminal.send(RIGHT.repeat(60) + "q x");
    terminal.wait_for("Play Strict again?");
    assert!(terminal.text().contains("OUCH!") && !terminal.text().contains("^["));
    terminal.send(format!("{RIGHT}m\n"));
    terminal.wait_until("the menu again", |terminal| {
        terminal.text().trim_end().ends_with("or q to leave):")
    });
}

/// The bytes of a string that `infocmp` has printed with escapes.
fn unescaped(text: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while !rest.is_empty() {
        let (byte, length) = match *rest {
            [b'^', ..] if bytes.last() == Some(&b'%') => (b'^', 1),
            [b'^', b'?', ..] => (0x7F, 2),
            [b'^', letter, ..] => (letter & 0x1F, 2),
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a & 3) << 6 | (b & 7) << 3 | c & 7, 4)
            }
            [b'\\', letter, ..] => {
                let place = b"Eenrtbfs0".iter().position(|&other| other == letter);
                (
                    place.map_or(letter, |place| b"\x1b\x1b\n\r\t\x08\x0c \0"[place]),
                    2,
                )
            }
            _ => (rest[0], 1),
        };
        bytes.push(if byte == 0x80 { 0 } else { byte });
        rest = &rest[length..];
    }
    bytes
}

/// Maps each distinct set of keys (their names and sequences) to one usable terminal that has it.
fn installed_keyboards() -> BTreeMap<Vec<(String, Vec<u8>)>, String> {
    let entries = shell("toe -a | cut -f1 | sort -u | while read -r name; do echo \"@$name\"; infocmp -x -1 \"$name\"; done").succeed();
    let keyboard = |entry: &str| {
        let key = |line: &str| {
            let (name, sequence) = line
                .strip_prefix("\tk")?
                .strip_suffix(',')?
                .split_once('=')?;
            (name != "mous" && !sequence.is_empty())
                .then(|| (format!("k{name}"), unescaped(sequence)))
        };
        let name = entry
            .lines()
            .next()
            .unwrap()
            .trim_matches(['@', ' '])
            .to_owned();
        (entry.lines().filter_map(key).collect(), name)
    };
    entries
        .split("\n@")
        .filter(|entry| {
            entry.contains("\tcup=") && !entry.contains("\tgn,") && !entry.contains("\thc,")
        })
        .map(keyboard)
        .collect()
}

/// Whether the key that sends `sequence` may be decoded as `input`. `names` are all the names
/// that terminfo has for that sequence.
fn is_right(input: &str, sequence: &[u8], names: &[&str]) -> bool {
    let meanings = [
        ("kcuu1", "North"),
        ("kcuf1", "East"),
        ("kcud1", "South"),
        ("kcub1", "West"),
        ("khome", "Corner('7')"),
        ("kpp", "Corner('9')"),
        ("kend", "Corner('1')"),
        ("knp", "Corner('3')"),
        ("kpADD", "Keypad('+')"),
        ("kpSUB", "Keypad('-')"),
        ("kxIN", "Focus(true)"),
        ("kxOUT", "Focus(false)"),
    ];
    match (
        meanings.iter().find(|(name, _)| names.contains(name)),
        sequence,
    ) {
        (Some((_, meaning)), _) => input.contains(meaning),
        _ if input.contains("Unknown") => true,
        (_, [0x1B, b'O', b'p'..=b'y']) => input.contains("Keypad"),
        (_, [byte]) => {
            byte.is_ascii_control() && input.contains(&format!("{:?}", char::from(*byte)))
        }
        _ => false,
    }
}

#[test]
fn every_key_of_every_installed_terminal_is_one_key_and_the_right_one() {
    // A separator after each key shows whether the key was read to its end, and no further.
    const SEPARATOR: u8 = 0xFE;
    const DECODED_SEPARATOR: &str = "Key(Unknown)";
    let (home, keyboards) = (Home::default(), installed_keyboards());
    assert!(
        keyboards.len() > 100,
        "the full terminfo database is needed"
    );
    let mut faults = Vec::new();
    for (keys, terminal) in &keyboards {
        let arrows: Vec<_> = keys
            .iter()
            .filter(|(name, _)| ["kcuu1", "kcuf1", "kcud1", "kcub1"].contains(&&**name))
            .collect();
        // A key that sends just Esc is decoded as Esc. A key whose sequence starts with an arrow's
        // cannot be told from the arrow, and curses cannot do so either.
        let is_hidden = |sequence: &[u8]| {
            sequence == b"\x1b"
                || arrows
                    .iter()
                    .any(|(_, arrow)| sequence.len() > arrow.len() && sequence.starts_with(arrow))
        };
        let tried: Vec<_> = keys
            .iter()
            .filter(|(_, sequence)| !is_hidden(sequence))
            .collect();
        // The arrows also come first, without separators, while only the usual keys are loaded.
        let first_keys: Vec<_> = (arrows.iter())
            .filter(|(_, sequence)| !is_hidden(sequence))
            .collect();
        let mut typed = Vec::new();
        for (_, sequence) in &first_keys {
            typed.extend(sequence);
        }
        for (_, sequence) in &tried {
            typed.extend(sequence.iter().chain([&SEPARATOR]));
        }
        home.write("keys", typed);
        let read = Command::new(programs::folder().join("examples/keys"))
            .env_clear()
            .envs([("TERM", &**terminal), ("NCURSES_NO_PADDING", "1")])
            .stdin(File::open(home.path("keys")).unwrap())
            .output()
            .unwrap();
        let read = String::from_utf8(read.stderr).unwrap();
        let mut inputs = read.lines();
        let first_count = first_keys.len();
        for (index, (name, sequence)) in first_keys.into_iter().copied().chain(tried).enumerate() {
            let names: Vec<_> = keys
                .iter()
                .filter(|key| key.1 == *sequence)
                .map(|key| &*key.0)
                .collect();
            let input = inputs.next().unwrap_or_default();
            let is_separated = index < first_count || inputs.next() == Some(DECODED_SEPARATOR);
            if !is_right(input, sequence, &names) || !is_separated {
                faults.push(format!(
                    "{terminal} {name} {}: {input}",
                    sequence.escape_ascii()
                ));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    let count: usize = keyboards.keys().map(Vec::len).sum();
    harness::report(&format!(
        "terminfo: {count} keys on {} different keyboards",
        keyboards.len()
    ));
}
