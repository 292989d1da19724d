//! `snake-replay` scrolls a field that is larger than the terminal.

use harness::home::Home;
use harness::terminal::{DOWN, LEFT, RIGHT, Terminal};

/// It goes through all four walls.
const LARGE: &str = "recording snake 1\nseed 1\nscreen 120x30\nwait -1\nmoves 70e 20s 30w 20n\n";

fn start(home: &Home, arguments: &str, columns: u16, rows: u16) -> Terminal {
    let line = format!("snake-replay {arguments}");
    let mut terminal = Terminal::start_sized(home.command(&line), columns, rows);
    terminal.wait_for("/119");
    terminal
}

/// Asserts that `small` shows a part of what `whole` shows, with the head. It may also point to the bug.
#[track_caller]
fn assert_is_part_of(small: &Terminal, whole: &Terminal) {
    let [(row, column), (head_row, head_column)] =
        [small, whole].map(|terminal| terminal.screen().cursor_position());
    let (part, all) = (small.picture().rows, whole.picture().rows);
    assert!("<>^v".contains(small.screen().cell(row, column).unwrap().contents()));
    assert_eq!(part[0].0.trim(), all[0].0.trim());
    let (above, left) = (
        usize::from(head_row - row),
        usize::from(head_column - column),
    );
    let mut bugs = 0;
    // The last row may have the bar.
    for (index, (text, styles)) in part.iter().enumerate().take(part.len() - 1).skip(1) {
        let wanted = all[above + index].0.chars().skip(left);
        for ((got, style), wanted) in text.chars().zip(styles.chars()).zip(wanted) {
            bugs += usize::from(got == '*');
            assert!(
                got == wanted || (got, style) == ('*', '#'),
                "{}",
                small.text()
            );
        }
    }
    assert_eq!(bugs, 1, "{}", small.text());
}

#[test]
fn watch_follows_the_head_and_shows_where_the_bug_is() {
    let home = Home::default();
    home.write("game", LARGE);
    let mut terminals = [(120, 31), (80, 24), (40, 16)]
        .map(|(columns, rows)| start(&home, "watch game --from-move 1", columns, rows));
    for _ in 1..140 {
        terminals
            .iter_mut()
            .for_each(|terminal| terminal.press(RIGHT));
        let [whole, others @ ..] = &terminals;
        others
            .iter()
            .for_each(|small| assert_is_part_of(small, whole));
    }
    terminals[2].resize(39, 16);
    terminals[2].wait_for("Need 40x16");
}

#[test]
fn resume_follows_the_head_and_keeps_the_games_own_field() {
    let homes = [(); 2].map(|()| Home::default());
    homes.iter().for_each(|home| home.write("game", LARGE));
    let mut whole = start(&homes[0], "resume game", 120, 31);
    let mut small = start(&homes[1], "resume game", 80, 24);
    for key in [LEFT; 90].into_iter().chain([DOWN; 20]) {
        whole.press(key);
        small.press(key);
        assert_is_part_of(&small, &whole);
    }
    small.send("q");
    assert_eq!(small.finish(), 0);
    let kept = homes[1].output("snake-replay show");
    assert!(kept.contains("screen 120x30\n") && kept.contains(" 20n 90w 20s\n"));
}

#[test]
fn a_resumed_snake_waits_for_a_key_when_less_or_more_of_the_field_is_shown() {
    let home = Home::default();
    home.write("game", LARGE.replace("wait -1", "wait 120\ncannibal 1"));
    let mut terminal = start(&home, "resume game", 80, 24);
    terminal.send(LEFT);
    terminal.wait_until("a move", |terminal| terminal.text().contains('<'));
    terminal.resize(80, 18);
    terminal.process.assert_idle();
}
