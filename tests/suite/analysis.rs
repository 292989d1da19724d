//! `greed-replay solve` and `greed-replay review`.

use harness::home::Home;
use harness::process::Run;
use harness::programs;
use harness::terminal::Terminal;

#[test]
fn a_fixed_effort_gives_the_same_line_on_any_number_of_cores_and_it_checks() {
    let home = Home::default();
    let solve = "greed-replay solve --seed 7 --effort 200000";
    let line = home.output(solve);
    assert_eq!(home.output(&format!("taskset 1 {solve}")), line);
    let score = home
        .command("greed-replay check -")
        .run_with_input(&line)
        .cleanly();
    assert!(
        line.contains(&format!("# best found: {} (", score.trim()))
            && line.contains("origin solved")
    );
    assert!(
        home.output("greed-replay solve --seed 7 --board 5x5 --effort 2000000")
            .contains("# optimal: ")
    );
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn from_move_keeps_the_first_moves_and_a_terminal_gets_both_scores() {
    let home = Home::default();
    home.command("GREED_SEED=22 greed")
        .run_with_input("yjlkn")
        .cleanly();
    let mut terminal =
        Terminal::start(home.command("greed-replay solve --from-move 4 --seconds 600 >line"));
    terminal.wait_until("progress", |terminal| {
        terminal.text().contains("best so far")
    });
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);
    let own = home.output("greed-replay check");
    assert!(
        terminal
            .text()
            .contains(&format!("your score: {} (", own.trim())),
        "{}",
        terminal.text()
    );
    assert!(terminal.text().contains("; best found from move 4: "));
    assert!(
        home.output("greed-replay show line")
            .contains("\nmoves yjlk")
    );
    home.command("greed-replay resume line")
        .run()
        .expect(1, "finished");
    home.command("greed-replay solve --from-move 6")
        .run()
        .expect(1, "only 5 moves");
    for arguments in [
        "1 --seed 1",
        "--board 5x5",
        "--seconds 0",
        "--seconds nan",
        "--seconds 1 --effort 1",
    ] {
        home.command(&format!("greed-replay solve {arguments}"))
            .run()
            .expect(2, "--help");
    }
}

#[test]
fn the_set_gid_game_contains_none_of_the_solver() {
    let has_solver = |program| {
        let bytes = std::fs::read(programs::folder().join(program)).unwrap();
        bytes.windows(12).any(|part| part == b"greed_solver")
    };
    assert_eq!(["greed", "greed-replay"].map(has_solver), [false, true]);
}
