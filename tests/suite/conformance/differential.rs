//! Compares our greed and snake4 with Debian's, on generated games, command lines and score files.

use std::fs;
use std::time::Duration;

use common::random::{Generator, Lrand48};
use harness::machine::{ADA, GREED_SITE, NAMELESS, ROOT, SNAKE4_SITE, with_originals};
use harness::process::{Process, Run};
use harness::terminal::{DOWN, LEFT, Picture, RIGHT, Terminal, UP};
use harness::xserver::{LARGE, XServer};
use harness::{amount, eventually, report};

use crate::helpers::tables::{anonymous, rows_of};

/// Puts Debian's programs on the path in place of ours, so that both run under the same names.
const ORIGINAL: &str = "PATH=/var/bin/original:/usr/bin:/bin";

fn pick<'a>(random: &mut Lrand48, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

fn text(random: &mut Lrand48, alphabet: &[u8], lengths: std::ops::Range<usize>) -> Vec<u8> {
    (0..lengths.start + random.below(lengths.len()))
        .map(|_| alphabet[random.below(alphabet.len())])
        .collect()
}

/// Terminals whose output the emulator understands, and what their arrow keys send.
const TERMINALS: [(&str, [&str; 4]); 6] = [
    ("tmux", [UP, DOWN, LEFT, RIGHT]),
    ("screen-256color", [UP, DOWN, LEFT, RIGHT]),
    ("vt100", [UP, DOWN, LEFT, RIGHT]),
    ("linux", ["\x1b[A", "\x1b[B", "\x1b[D", "\x1b[C"]),
    ("nsterm", [UP, DOWN, LEFT, RIGHT]),
    ("rxvt", ["\x1b[A", "\x1b[B", "\x1b[D", "\x1b[C"]),
];

fn greed_key(random: &mut Lrand48, in_help: bool, (name, arrows): (&str, [&str; 4])) -> String {
    match random.below(100) {
        // An arrow that closes the help differs from the original on purpose.
        0..15 if !in_help => pick(random, &arrows).to_owned(),
        // A key that terminfo lists, and whose last byte would be a move.
        15..20 if !in_help && name == "nsterm" => "\x1bb".to_owned(),
        0..88 => String::from_utf8(text(random, b"hjklyubnHJKLYUBN12346789", 1..2)).unwrap(),
        _ => pick(
            random,
            &[
                "p", "P", "p", "?", "q", "Q", "\x03", "\x1c", "\x0c", "\x12", "5", " ", "x", "\r",
            ],
        )
        .to_owned(),
    }
}

/// Cuts out the help box, whose text and border differ from the original's.
fn without_help(mut picture: Picture) -> Picture {
    for (text, styles) in &mut picture.rows[1..19] {
        for layer in [text, styles] {
            *layer = layer
                .chars()
                .take(7)
                .chain(layer.chars().skip(72))
                .collect();
        }
    }
    picture
}

/// Plays one random game in both programs. Returns the number of screens compared, or `None` if
/// the original crashed.
fn play_both(number: u32) -> Option<usize> {
    let mut random = Lrand48::new(number);
    let letters = String::from_utf8(text(&mut random, b"rgybmcwRGYBMCW x", 0..10)).unwrap();
    let terminal @ (name, _) = TERMINALS[number as usize % TERMINALS.len()];
    // Without colour the original ignores `:p`.
    let flags: &[&str] = if name == "vt100" {
        &[""]
    } else {
        &["", ":", ":p", ":xp"]
    };
    let settings = format!(
        "TERM={name} ESCDELAY=20000 GREED_SEED={} GREEDOPTS='{letters}{}'",
        random.draw() * 2 + number % 2,
        pick(&mut random, flags)
    );
    // A crash can leave the original's lock behind.
    let _ = fs::remove_file("/tmp/Greed.lock");
    let table = fs::read(GREED_SITE).unwrap();
    fs::write("/var/ours", table).unwrap();
    let mut both = [
        format!("{ORIGINAL} LD_PRELOAD=/var/bin/libpreload.so"),
        "GREED_SCOREFILE=/var/ours".to_owned(),
    ]
    .map(|which| Terminal::start(ROOT.command(&format!("{which} {settings} greed"))));
    both.iter_mut()
        .for_each(|terminal| terminal.wait_until("curses", |terminal| !terminal.output.is_empty()));

    let mut keys = String::new();
    for screens in 0.. {
        both.iter_mut().for_each(Terminal::settle);
        let [original, ours] = &mut both;
        let context = format!("game {number}, {settings}, keys {keys:?}");
        if let Some(status) = original.process.status() {
            if status > 128 {
                return None;
            }
            let closing = |terminal: &mut Terminal| {
                (
                    terminal.wait(),
                    terminal
                        .closing_lines()
                        .iter()
                        // Without an alternate screen the original leaves its board, so only
                        // the rows of the score table are compared.
                        .filter(|line| line.contains(['T', 'N']))
                        .map(|line| anonymous(line))
                        .collect::<Vec<_>>(),
                )
            };
            assert_eq!(closing(ours), closing(original), "{context}");
            return Some(screens);
        }
        let in_help = ours.text().contains("Matthew Day");
        let [got, wanted] = [&ours, &original].map(|terminal| {
            if in_help {
                without_help(terminal.picture())
            } else {
                terminal.picture()
            }
        });
        if let Some(difference) = got.difference(&wanted) {
            panic!("{context}: {difference}");
        }
        let key = greed_key(&mut random, in_help, terminal);
        both.iter_mut()
            .for_each(|terminal| terminal.trickle(&key, Duration::ZERO));
        keys += &key;
    }
    unreachable!()
}

/// `GREED_GAMES` sets the number of games. Each uses the next terminal in the list, and each key
/// arrives one byte at a time.
#[test]
fn greed_shows_the_same_screens() {
    with_originals(|| {
        let games = amount("GREED_GAMES", 12) as usize;
        let compared: Vec<_> = (0..games as u32).filter_map(play_both).collect();
        let (screens, crashes) = (compared.iter().sum::<usize>(), games - compared.len());
        report(&format!(
            "greed: {} games and {screens} screens alike; the original crashed in {crashes} more",
            compared.len()
        ));
        assert!(compared.len() > crashes);
    });
}

#[test]
fn greed_lists_generated_tables_alike() {
    with_originals(|| {
        let mut random = Lrand48::new(1);
        for _ in 0..40 {
            let mut table: Vec<_> = (0..560).map(|_| random.below(256) as u8).collect();
            let (mut score, used) = (1738, random.below(11));
            for (row, record) in table.chunks_mut(56).enumerate() {
                score = if row < used {
                    1 + random.below(score as usize).max(score as usize * 3 / 4) as i32
                } else {
                    0
                };
                let name = [text(&mut random, b"abc xyz-%\xe6\xf8", 0..32), vec![0]].concat();
                record[..name.len()].copy_from_slice(&name);
                record[40..48].copy_from_slice(&(i64::from(random.draw()) * 2).to_ne_bytes());
                record[48..52].copy_from_slice(&score.to_ne_bytes());
            }
            fs::write(GREED_SITE, &table).unwrap();
            let zone = pick(
                &mut random,
                &["UTC", "CET-1CEST,M3.5.0,M10.5.0/3", "XXX+9:30"],
            );
            assert_eq!(
                ROOT.output(&format!("TZ={zone} greed -s")),
                ROOT.output(&format!("TZ={zone} {ORIGINAL} greed -s"))
            );
        }
    });
}

#[test]
fn greed_handles_generated_command_lines_alike() {
    with_originals(|| {
        let mut random = Lrand48::new(1);
        for _ in 0..60 {
            let word = |_| {
                format!(
                    "'{}'",
                    String::from_utf8(text(&mut Lrand48::new(random.draw()), b"---spx", 0..4))
                        .unwrap()
                )
            };
            let line = format!(
                "TERM=nonesuch greed {}",
                (0..2).map(word).collect::<Vec<_>>()[..1 + usize::from(random.below(5) == 0)]
                    .join(" ")
            );
            // A command line that would start a game fails at once on the unknown terminal. Only
            // ours then adds a line of advice.
            let mut ours = ROOT.command(&line).run();
            if let Some(advice) = ours.stderr.find("greed: TERM must be") {
                ours.stderr.truncate(advice);
            }
            assert_eq!(
                ours,
                ROOT.command(&format!("{ORIGINAL} {line}")).run(),
                "{line}"
            );
        }
    });
}

#[test]
fn each_greed_lists_and_extends_what_the_other_wrote() {
    with_originals(|| {
        for round in 1..=6 {
            match round % 2 {
                0 => ROOT
                    .command(&format!("{ORIGINAL} greed"))
                    .run_with_input("hlqy"),
                _ => ADA.command("greed").run_with_input("hlqy"),
            };
            let listing = ADA.output("greed -s");
            assert_eq!(
                (listing.lines().count(), &listing),
                (round, &ROOT.output(&format!("{ORIGINAL} greed -s")))
            );
        }
    });
}

fn snake4_table(random: &mut Lrand48) -> Vec<u8> {
    // The original crashes on a count of 0.
    let (count, mut score) = (1 + random.below(60), 2_000_000);
    let mut table = format!("{count}\n").into_bytes();
    let first_user = random.below(40);
    for user in first_user..first_user + count {
        score = score * (6 + random.below(5)) / 10;
        table.extend(format!("{}{},", "u".repeat(1 + user % 12), user * 37 % 101).bytes());
        table.extend(text(random, b"Abc d.%\xe6\xf8", 1..40));
        table.extend(
            format!(
                ",{score},{},20{:02}-01-31 23:59:59\n",
                1 + random.below(5),
                random.below(99)
            )
            .bytes(),
        );
    }
    table
}

#[test]
fn snake4_handles_generated_command_lines_and_files_alike() {
    const WORDS: &str = "-h -H -M -M --help --h --hi --highscores --merge-highscores --m=/var/other -M/var/other /var/other /var/other \
        /var/none -Hz -zH -HM -x --bogus --bogus=1 --help=1 --hi= --m= - -- word -geom -title -t -iconic -i -rv +rv -r -b -s -sync \
        -xrm -name -fo -selectionTimeout";
    with_originals(|| {
        let (server, mut random) = (XServer::start(LARGE), Lrand48::new(1));
        let words: Vec<_> = WORDS.split_whitespace().collect();
        for round in 0..150 {
            let (table, other) = (snake4_table(&mut random), snake4_table(&mut random));
            fs::write("/var/other", other).unwrap();
            let arguments: Vec<_> = (0..1 + random.below(3))
                .map(|_| pick(&mut random, &words))
                .collect();
            // These would start a game, despite the two options at the end.
            if arguments.contains(&"--") {
                continue;
            }
            let line = match round % 5 {
                0 => "snake4scores".to_owned(),
                1 => "snake4 -M /var/other".to_owned(),
                _ => format!(
                    "DISPLAY={} snake4 {} -H -H",
                    server.display,
                    arguments.join(" ")
                ),
            };
            let [got, wanted] = ["", ORIGINAL].map(|which| {
                fs::write(SNAKE4_SITE, &table).unwrap();
                let mut finished = ROOT
                    .command(&format!("{which} DISPLAY={} {line}", server.display))
                    .run();
                // The original opens its window first, and so warns of a bad geometry.
                finished.stderr = finished
                    .stderr
                    .lines()
                    .filter(|line| !line.starts_with("Warning:"))
                    .collect();
                (finished, ROOT.output(&format!("{ORIGINAL} snake4scores")))
            });
            assert_eq!(got, wanted, "round {round}: {line}");
        }
    });
}

#[test]
fn the_original_snake4_lists_what_ours_saved() {
    with_originals(|| {
        // The original crashes on a user of more than 17 letters, whoever wrote the file.
        let long_real_name = format!("bo,{},7,1,2020-01-01 00:00:00", "R".repeat(200));
        fs::write(SNAKE4_SITE, long_real_name).unwrap();
        for user in [ADA, NAMELESS] {
            user.command("SNAKE4_UI=terminal snake4")
                .run_with_input("1")
                .cleanly();
        }
        let listing = ADA.output(&format!("{ORIGINAL} snake4scores"));
        assert_eq!((rows_of("ada", &listing), listing.lines().count()), (1, 6));
        assert_eq!(listing, ADA.output("snake4scores"));
    });
}

#[test]
fn our_lock_excludes_the_original_snake4() {
    with_originals(|| {
        let server = XServer::start(LARGE);
        for user in ["first", "second"] {
            fs::write(
                format!("/var/{user}"),
                format!("1\n{user},U,5,1,2020-01-01 00:00:00\n"),
            )
            .unwrap();
        }
        // Ours is delayed between reading and writing. Without the lock, an entry that the original
        // saved in that time would be lost.
        let slowed = "strace -o /dev/null -e inject=pwrite64:delay_enter=2000000:when=1 snake4 -M /var/first";
        let mut ours = Process::start_piped(&mut ROOT.command(slowed), "");
        let inode = format!(
            ":{} ",
            std::os::unix::fs::MetadataExt::ino(&fs::metadata(SNAKE4_SITE).unwrap())
        );
        let is_ours =
            |line: &str| line.contains("OFDLCK") && line.contains("WRITE") && line.contains(&inode);
        eventually(|| {
            fs::read_to_string("/proc/locks")
                .unwrap()
                .lines()
                .any(is_ours)
                .then_some(())
        })
        .unwrap();
        std::thread::sleep(Duration::from_millis(100));
        assert_eq!(ours.status(), None);

        ROOT.output(&format!(
            "{ORIGINAL} DISPLAY={} snake4 -M /var/second",
            server.display
        ));
        ours.finish().cleanly();
        let listing = ROOT.output("snake4scores");
        assert!(
            listing.contains("1. first") && listing.contains("2. second"),
            "{listing}"
        );
    });
}
