//! greed on other boards, and its solver.

use harness::home::Home;
use harness::process::Run;
use harness::programs::score_file;
use harness::terminal::Terminal;

fn start(home: &Home, board: &str, columns: u16, rows: u16) -> Terminal {
    let line = format!("GREED_SEED=1 GREED_BOARD={board} greed");
    let mut terminal = Terminal::start_sized(home.command(&line), columns, rows);
    terminal.wait_for("Score: 0");
    terminal
}

#[test]
fn a_board_has_its_size_its_digits_and_its_status_two_rows_below() {
    let home = Home::default();
    for (board, width, height, largest) in [
        ("full", 119, 37, '9'),
        ("full:3", 119, 37, '3'),
        ("30x7", 30, 7, '4'),
        ("2x2", 2, 2, '1'),
    ] {
        let text = start(&home, board, 120, 40).text();
        let rows: Vec<_> = text.lines().map(str::trim_end).collect();
        assert!(
            rows[..height].iter().all(|row| row.len() == width) && rows[height].is_empty(),
            "{text}"
        );
        assert_eq!(
            rows[..height]
                .concat()
                .chars()
                .filter(char::is_ascii_digit)
                .max(),
            Some(largest)
        );
        assert!(
            rows[height + 1].starts_with("Score: 0  0.00%")
                && rows[height + 1].ends_with("for help.")
        );
    }
}

#[test]
fn on_a_tiny_board_the_status_and_the_help_stay_readable() {
    for (columns, rows, last_words) in [(80, 24, "Any key goes back."), (40, 7, "Eric S. Raymond")]
    {
        let home = Home::default();
        let mut terminal = start(&home, "4x3", columns, rows);
        let before = terminal.picture();
        terminal.press("?");
        assert!(
            terminal.text().contains(last_words)
                && terminal.text().contains("Eat as m")
                && !terminal.text().contains("for help")
        );
        terminal.press("x");
        assert_eq!(terminal.picture(), before);
        terminal.press("q");
        assert!(
            terminal.text().contains("Score: 0  0.00%") && terminal.text().contains("Really quit?")
        );
    }
}

#[test]
fn a_bad_board_is_refused_before_the_screen() {
    let refused = Home::default().command("GREED_BOARD=1000x9 greed").run();
    refused.expect(
        1,
        "GREED_BOARD must be full or WIDTHxHEIGHT, each from 2 to 999",
    );
    assert_eq!(refused.stdout, "");
}

#[test]
fn another_board_enters_only_a_table_that_has_boards() {
    for (source, enters) in [("greed-three.hs", false), ("later-order.hs", true)] {
        let home = Home::default();
        home.write(".greedscores", score_file(source));
        let printed = home
            .command("GREED_BOARD=20x10:1 greed")
            .run_with_input("hl")
            .cleanly();
        assert_eq!(home.read(".greedscores") != score_file(source), enters);
        assert!(
            printed.contains(if enters {
                "     1  0.50% "
            } else {
                "You scored 1 (0.50%) on 20x10:1"
            }),
            "{printed}"
        );
    }
}

#[test]
fn the_result_on_another_board_stands_out_alone() {
    let home = Home::default();
    home.write(".greedscores", score_file("greed-three.hs"));
    let mut terminal = start(&home, "20x10:1", 80, 24);
    terminal.send("hqy");
    assert_eq!(terminal.finish(), 0);
    let result = "You scored 1 (0.50%) on 20x10:1.";
    assert_eq!(
        terminal.closing_lines(),
        [result, "greed-replay lists your best on each board."]
    );
    let rows = terminal.picture().rows;
    assert!(
        rows.iter()
            .any(|(text, styles)| text.starts_with(result) && styles.starts_with("###"))
    );
}

#[test]
fn the_help_mentions_the_replay_program() {
    let home = Home::default();
    let mut terminal = start(&home, "79x22", 80, 24);
    terminal.press("?");
    assert!(terminal.text().contains("greed-replay"));
}
