//! Recordings as people send them: wrapped, joined, quoted, fenced, greeted and signed.

use std::fs;

use harness::home::Home;
use harness::process::{Run, latin1};
use harness::programs;
use harness::terminal::Terminal;

use crate::helpers::history::resume;
use crate::helpers::samples::{GREED, SAMPLES};

/// Shell commands that change standard input as a sender or a mail program would.
const CHANGES: [&str; 30] = [
    "cat; echo Bob",
    "cat; echo ok",
    "cat; echo Lynn",
    "cat; echo Wes",
    "cat; echo 'by the way, see you'",
    "printf '`%s`' \"$(cat)\"",
    "cat; printf '\\nthanks :)\\nPlayed this on the train.\\n'",
    "printf 'hei\\n'; cat; printf 'takk\\n'",
    "fold -w 72",
    "fold -s -w 60",
    "fmt",
    "fmt -w 2500",
    "fmt -w 31",
    "fmt -w 1",
    "sed 's/^/> /'",
    "sed 's/^/>> /' | fold -w 72",
    "sed 's/^/> /' | fmt",
    "echo 'On Monday, Ada wrote:'; sed 's/^/> /'; echo; echo 'Well played!'",
    "echo '```text'; cat; echo '```'; echo 'Beat that'",
    "(echo '```'; cat; echo '```') | fmt",
    "printf 'Hi Bo,\\n\\nPlayed this on seed 5 today, what a score!\\n\\n'; cat",
    "cat; printf -- '-- \\nAda\\nscore 9 of 10\\n'",
    "(printf 'Hi Bo,\\nhere it is:\\n'; cat; printf -- '-- \\nAda\\n') | fmt",
    "printf 'Hi,\\r\\n\\r\\n'; fold -w 72 | sed 's/$/\\r/'; printf '\\r\\n-- \\r\\nAda'",
    "sed 's/^/    /'",
    "printf '```%s```' \"$(cat)\"",
    "printf 'Seed 22!\\nWatch the last few\\nmoves here\\n\\n'; cat",
    "cat; printf '\\nCheers,\\nAda\\n'",
    "cat; printf '\\nSent from my phone\\n'",
    "printf 'Hei, J\\370rn!\\n'; cat; printf -- '-- \\nZo\\353\\n'",
];

fn changed(home: &Home, change: &str, text: &str) -> Vec<u8> {
    home.write("change", change);
    let output = home.command("sh change").run_with_input(text).cleanly();
    // The harness reads output as Latin-1, with a character for each byte.
    output.chars().map(|byte| byte as u8).collect()
}

/// All that the list and `check` say about `text`. The id stands for its moves.
fn reading(home: &Home, name: &str, text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    fs::create_dir_all(home.path(name)).unwrap();
    home.write(&format!("{name}/game"), text);
    let [list, check] = ["list", "check"].map(|command| {
        home.command(&format!("GAMES_HISTORY=. {name}-replay {command} --json"))
            .run()
    });
    assert_eq!(check.status, 0, "{}\n{}", check.stderr, latin1(text));
    list.stdout + &check.stdout
}

#[test]
fn a_mailed_recording_is_the_same_recording() {
    let home = Home::default();
    let whole =
        |name| fs::read_to_string(programs::recordings().join(format!("kept/{name}.txt"))).unwrap();
    let mut recordings = Vec::from(SAMPLES.map(|(name, text)| (name, text.to_owned())));
    for (name, _) in SAMPLES {
        recordings.push((name, whole(name)));
        recordings.push((
            name,
            whole(name) + "# from recording abcd1234\n# practice\n",
        ));
        let continuation = whole(name)
            .replace("origin fair", "origin resumed")
            .replace("origin seeded", "origin resumed");
        recordings.push((
            name,
            continuation + "# from recording abcd1234\n# the seed was random\n",
        ));
    }
    home.write("game", GREED);
    for options in ["game", "game --from-move 3", "--seed 1 --board 3x3"] {
        recordings.push((
            "greed",
            home.output(&format!("greed-replay solve {options} --effort 3000")),
        ));
    }
    for (name, text) in recordings {
        let clean = reading(&home, name, &text);
        for change in CHANGES {
            // A recording with no header has no sure start once it is joined to a greeting.
            if text.starts_with("recording") || !change.contains("here it is") {
                assert_eq!(
                    reading(&home, name, changed(&home, change, &text)),
                    clean,
                    "{change}"
                );
            }
        }
    }
}

#[test]
fn a_comment_that_fmt_has_joined_to_the_header_hides_nothing() {
    let (home, text) = (
        Home::default(),
        "recording greed 1\nplayed 2020-01-01T00:00:00Z\nseed 22\nmoves yjlkn\n",
    );
    let joined = changed(&home, "(echo '# my best'; cat) | fmt", text);
    assert_eq!(
        reading(&home, "greed", &joined),
        reading(&home, "greed", text)
    );
}

#[test]
fn a_comment_that_has_swallowed_the_moves_is_named() {
    let home = Home::default();
    home.write(
        "game",
        changed(&home, "fmt", "seed 22\n# my game\nmoves yjlkn\n"),
    );
    let checked = home.command("greed-replay check game").run();
    checked.expect(0, "the comment in line 1 may have swallowed a line");
}

#[test]
fn a_typo_in_a_mailed_recording_is_an_error_that_names_its_line() {
    let home = Home::default();
    for (name, _) in SAMPLES {
        let text =
            fs::read_to_string(programs::recordings().join(format!("kept/{name}.txt"))).unwrap();
        let in_moves = text.find("\nmoves ").unwrap() + "\nmoves ".len() + 9;
        let typos = [
            ("sede", text.replace("\nseed", "\nsede")),
            ("moevs", text.replacen("\nmoves", "\nmoevs", 1)),
            ("4o4", text.replacen("\nseed ", "\nseed 4o4", 1)),
            ("%", format!("{}%{}", &text[..in_moves], &text[in_moves..])),
        ];
        for ((typo, text), change) in typos
            .iter()
            .flat_map(|typo| CHANGES.map(|change| (typo, change)))
        {
            let mailed = changed(&home, change, text);
            home.write("mailed", &mailed);
            let line = latin1(&mailed)
                .lines()
                .position(|line| line.contains(typo))
                .unwrap()
                + 1;
            let checked = home.command(&format!("{name}-replay check mailed")).run();
            assert!(
                checked.status == 1 && checked.stderr.contains(&format!("line {line}: ")),
                "{change}: line {line}: {}",
                checked.stderr
            );
        }
    }
}

#[test]
fn every_command_that_is_given_a_file_names_its_skipped_lines_once() {
    let home = Home::default();
    home.write("game", "Hi,\n\nseed 22\nmoves yj\n\nMovs lkn\nAda\n");
    for command in [
        "check",
        "show",
        "watch",
        "resume",
        "resume --from-move 0",
        "review --effort 100",
        "solve --effort 100",
    ] {
        let finished = home.command(&format!("greed-replay {command} game")).run();
        assert_eq!(
            (finished.status, finished.stderr.as_str()),
            (
                0,
                "greed-replay: game: skipped text that is not part of the recording: line 1, lines 6-7\n"
            )
        );
    }
}

#[test]
fn a_reply_between_quoted_moves_loses_none_of_them() {
    let text = "> seed 22\n> moves yj\n\nGood so far.\n\n> moves lkn\n";
    let checked = Home::default()
        .command("greed-replay check -")
        .run_with_input(text);
    checked.expect(0, "line 4");
    assert_eq!(checked.stdout, "27\n");
}

#[test]
fn a_retry_between_backticks_is_still_a_retry() {
    let home = Home::default();
    home.write("game", GREED);
    resume(&home, "greed", "game --from-move 1", "j");
    home.write(
        "quoted",
        format!("`{}`", home.output("greed-replay show").trim()),
    );
    assert!(resume(&home, "greed", "quoted", "l").contains("as a retry"));
    assert!(!home.path(".greedscores").exists());
}

#[test]
fn reading_a_terminal_says_to_paste_and_press_ctrl_d() {
    for (name, text) in SAMPLES {
        let home = Home::default();
        let mut terminal =
            Terminal::start(home.command(&format!("{name}-replay watch - --from-move 1")));
        terminal.wait_for("Paste the recording, and then press Ctrl-D");
        terminal.send(format!("{text}\x04"));
        terminal.wait_for("paused");
        terminal.send("q");
        assert!(terminal.finish() == 0 && latin1(&terminal.output).contains("Watching "));
    }
}
