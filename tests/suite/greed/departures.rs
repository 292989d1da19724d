//! greed's departures, and what its recordings leave out.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{RIGHT, Terminal};

/// From this seed, a move to the right scores 5.
fn start(home: &Home, line: &str) -> Terminal {
    let mut terminal = Terminal::start(home.command(&format!("GREED_SEED=1 {line}")));
    terminal.wait_for("Score: 0");
    terminal
}

fn has_saved_five(home: &Home) -> bool {
    home.output("greed -s").contains("      5  0.29% ")
}

fn standout_cells(terminal: &Terminal) -> usize {
    terminal
        .picture()
        .rows
        .iter()
        .map(|(_, styles)| styles.matches('#').count())
        .sum()
}

#[test]
fn sighup_saves_and_lists_but_sigterm_only_saves() {
    for (signal, lines) in [(libc::SIGHUP, 1), (libc::SIGTERM, 0)] {
        let home = Home::default();
        let mut terminal = start(&home, "greed");
        terminal.press("l");
        terminal.process.signal(signal);
        assert_eq!(
            (terminal.finish(), terminal.closing_lines().len()),
            (0, lines)
        );
        assert!(has_saved_five(&home));
    }
}

#[test]
fn piped_keys_play_and_their_end_saves_the_score() {
    let home = Home::default();
    home.write("keys", "l");
    let mut terminal = Terminal::start(home.command("GREED_SEED=1 greed <keys"));
    assert_eq!(terminal.finish(), 0);
    assert!(has_saved_five(&home) && terminal.closing_lines()[0].contains("0.29%"));
}

#[test]
fn the_new_row_alone_is_in_standout() {
    let home = Home::default();
    home.write(
        ".greedscores",
        harness::programs::score_file("greed-three.hs"),
    );
    let mut terminal = start(&home, "greed");
    terminal.send("lqy");
    terminal.finish();
    let marked: Vec<_> = terminal
        .picture()
        .rows
        .into_iter()
        .filter(|(_, styles)| styles.contains('#'))
        .collect();
    assert!(
        marked.len() == 1 && marked[0].0.starts_with("4 "),
        "{marked:?}"
    );
}

#[test]
fn p_starts_highlighted_as_an_option_and_without_colour() {
    let home = Home::default();
    let mut plain = start(&home, "greed -x");
    assert_eq!(standout_cells(&plain), 1);
    plain.press("p");
    assert!(standout_cells(&plain) > 1);
    for line in ["greed -p", "TERM=vt100 GREEDOPTS=:p greed"] {
        assert_eq!(
            standout_cells(&start(&home, line)),
            standout_cells(&plain),
            "{line}"
        );
    }
}

#[test]
fn greedopts_of_100_kb_count_as_their_first_nine_letters() {
    let home = Home::default();
    let long = start(
        &home,
        &format!("GREEDOPTS={}:p greed", "rGb".repeat(34_000)),
    );
    assert_eq!(
        long.picture(),
        start(&home, "GREEDOPTS=rGbrGbrGb:p greed").picture()
    );
}

#[test]
fn help_is_boxed_credits_the_authors_and_swallows_an_arrow() {
    let home = Home::default();
    let mut terminal = start(&home, "greed");
    let before = terminal.picture();
    terminal.press("?");
    let corner = |row, column| {
        terminal
            .screen()
            .cell(row, column)
            .unwrap()
            .contents()
            .to_owned()
    };
    assert_eq!([corner(1, 7), corner(18, 71)], ["┌", "┘"]);
    assert!(terminal.text().contains("Matthew Day and Eric S. Raymond"));
    terminal.press(RIGHT);
    assert_eq!(terminal.picture(), before);
}

#[test]
fn unknown_keys_make_no_move_and_waiting_costs_nothing() {
    for name in ["tmux", "vt100"] {
        let home = Home::default();
        let mut terminal = start(&home, &format!("TERM={name} greed"));
        let before = terminal.picture();
        terminal.press(b"\x1b[1;5C\x1b[1;3A\x1b[18~\x1bOP\x1b[2~\x1bOu\xff\xc3\xa9\xe8");
        assert_eq!(terminal.picture(), before);
        terminal.process.assert_idle();
        terminal.press("l");
        assert!(terminal.text().contains("Score: 5"));
    }
}

#[test]
fn ctrl_l_and_ctrl_r_send_the_whole_screen() {
    let home = Home::default();
    let mut terminal = start(&home, "greed");
    for key in ["\x0c", "\x12"] {
        terminal.output.clear();
        terminal.press(key);
        assert!(terminal.output.len() > 22 * 79);
    }
}

#[test]
fn a_terminal_too_small_at_the_start_shows_the_size_and_79_columns_are_enough() {
    let home = Home::default();
    let mut terminal = Terminal::start_sized(home.command("GREED_SEED=1 greed"), 78, 24);
    terminal.wait_for("Need 79x23");
    terminal.resize(79, 24);
    terminal.wait_for("Score: 0");
    let roomy = start(&home, "greed").text();
    assert!(
        terminal
            .text()
            .lines()
            .map(str::trim_end)
            .eq(roomy.lines().map(str::trim_end))
    );
}

#[test]
fn a_file_of_another_build_keeps_its_scores_through_a_save() {
    for (file, length) in [
        ("greed-version-3.hs", 560),
        ("greed-32-bit.hs", 560),
        ("greed-board-sizes.hs", 640),
    ] {
        let home = Home::default();
        let mut table = harness::programs::score_file(file);
        // Makes room in the last record.
        let last_record = table.len() / 10 * 9;
        table[last_record..].fill(0);
        home.write(".greedscores", table);
        let before = home.output("greed -s");
        home.command("GREED_SEED=1 greed")
            .run_with_input("l")
            .cleanly();
        assert!(
            home.output("greed -s").starts_with(&before) && has_saved_five(&home),
            "{file}"
        );
        assert_eq!(home.read(".greedscores").len(), length);
    }
}
