//! `list`, and the numbers that it gives the recordings.

use harness::process::{Run, latin1};
use harness::terminal::Terminal;
use serde_json::Value;

use crate::helpers::history::home_with;
use crate::helpers::samples::{GREED, SAMPLES};

#[test]
fn a_file_that_changes_which_game_is_the_newest_is_named() {
    for (game, text) in SAMPLES {
        let in_the_future = format!("{text}played 2999-01-01T00:00:00Z\n");
        for (odd_file, warning) in [
            ("", "it is empty"),
            (&in_the_future, "it is dated in the future"),
        ] {
            let home = home_with(game, &[text.to_owned()]);
            home.write(&format!("{game}/odd"), odd_file);
            for command in ["show", "check", "check 1 1", "list"] {
                let finished = home
                    .command(&format!("GAMES_HISTORY=. {game}-replay {command}"))
                    .run();
                finished.expect(0, &format!("{game}/odd: {warning}"));
                assert_eq!(finished.stderr.lines().count(), 1);
            }
        }
    }
}

#[test]
fn the_list_fits_a_terminal_with_its_ids_and_seeds_and_keeps_its_columns_in_a_pipe() {
    let snake = |rest| {
        format!(
            "recording snake 1\nseed 4294967295\nscreen 80x24\norigin fair\nending quit\nscore 0\n{rest}"
        )
    };
    let long = "wait 50\ncannibal 1\nsize 150\nmaxsize 250\ngrow -10\nevade 200\nshed 50";
    let home = home_with("snake", &["", "wait 100\nwalls 0", long].map(snake));
    let piped = home.output("GAMES_HISTORY=. snake-replay");
    let lines: Vec<&str> = piped.lines().collect();
    assert!(
        lines.len() == 8 && lines[1].contains("None yet"),
        "a score of 0 is no best:\n{piped}"
    );
    assert!(
        lines[4].starts_with("   #  date               score        seed  ending   game ")
            && lines[4].ends_with("  id")
    );
    assert!(
        lines[6]
            .starts_with("   2  2020-01-01 00:01       0  4294967295  quit     WAIT=100 WALLS=0 ")
    );
    let ids: Vec<&str> = lines[5..]
        .iter()
        .map(|line| line.rsplit(' ').next().unwrap())
        .collect();
    for (columns, option) in [40, 60, 80, 200]
        .into_iter()
        .flat_map(|columns| [(columns, ""), (columns, "--all")])
    {
        let command = home.command(&format!("GAMES_HISTORY=. snake-replay {option}"));
        let mut terminal = Terminal::start_sized(command, columns, 40);
        assert_eq!(terminal.finish(), 0);
        let output = latin1(&terminal.output);
        assert!(
            output.lines().all(|line| line.len() <= columns.into()),
            "{output}"
        );
        let words: Vec<&str> = output.split_whitespace().collect();
        for word in ["Strict", "WAIT=50", "MAXSIZE=250", "SHED=50"]
            .iter()
            .chain(&ids)
        {
            assert!(words.contains(word), "{output}");
        }
        assert_eq!(output.matches(" 4294967295").count(), 3, "{output}");
    }
}

#[test]
fn greeds_list_has_the_percentage_and_on_a_terminal_names_only_an_unusual_board() {
    let home = home_with(
        "greed",
        &[
            "seed 4294967295\nboard 30x10\nscore 0\nending quit".to_owned(),
            format!("{GREED}score 27\norigin resumed\nending hang-up"),
        ],
    );
    let list: Value =
        serde_json::from_str(&home.output("GAMES_HISTORY=. greed-replay -j")).unwrap();
    assert_eq!(list["games"][0]["percentage"], 1.55);
    let [new, old] = [0, 1].map(|index| list["games"][index]["id"].as_str().unwrap());
    let row = format!(
        "   1  2020-01-01 00:01      27          22  hang-up  board 79x22:9 (resumed)   1.55%  {new}\n"
    );
    assert!(home.output("GAMES_HISTORY=. greed-replay").contains(&row));
    let mut terminal = Terminal::start(home.command("GAMES_HISTORY=. greed-replay"));
    assert_eq!(terminal.finish(), 0);
    assert_eq!(
        terminal.closing_lines()[4..6],
        [
            format!("{new}  2020-01-01 00:01    27  1.55%          22  hang-up  (resumed)"),
            format!("{old}  2020-01-01 00:00     0  0.00%  4294967295  quit     30x10:5 (seeded)"),
        ]
    );
}
