//! What keeps a player from handing in the wrong game: `show --seed`, and the line that says what `show` wrote.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::Terminal;

use crate::helpers::history::{id_of, listed, put_in_history, resume, running_copies};
use crate::helpers::samples::{IDLED_OUT, SNAKE4, whole_game};

fn play(home: &Home, seed: u32, keys: &str) -> String {
    let line = format!("GREED_SEED={seed} greed");
    home.command(&line).run_with_input(keys).cleanly();
    home.output("greed-replay show")
}

#[test]
fn the_highest_game_on_the_seed_is_shown_and_never_a_retry_a_solution_or_another_seeds() {
    let home = Home::default();
    let show = || home.command("greed-replay show --seed 22").run();
    let fails = |retries: &str| {
        let finished = show();
        finished.expect(
            1,
            &format!("no game on seed 22{retries}; GREED_SEED=22 chooses it"),
        );
        assert_eq!(finished.stdout, "");
    };
    fails("");
    play(&home, 1, &whole_game("yuhjklbn"));
    let solved = home.output("greed-replay solve --seed 22 --effort 1000");
    put_in_history(&home, "greed", "solved.txt", &solved);
    home.write("solved", solved);
    resume(&home, "greed", "solved --from-move 40", "yuhjklbn");
    fails(", only retries");

    home.write("first", play(&home, 22, "y"));
    let higher = play(&home, 22, "yj");
    resume(&home, "greed", "--from-move 2", "lkn");
    assert_eq!(show().cleanly(), higher);
    // The first game goes on, and overtakes the others.
    resume(&home, "greed", "first", "jl");
    assert_eq!(show().cleanly(), home.output("greed-replay show"));

    put_in_history(
        &home,
        "greed",
        "false.txt",
        "seed 22\nmoves yjlkn\nscore 999",
    );
    let finished = show();
    finished.expect(
        0,
        "it claims a score of 999, but its moves give 27, so it is left out",
    );
    assert_eq!(finished.stdout, home.output("greed-replay show"));
    let both = home.command("greed-replay show 1 --seed 22").run();
    both.expect(2, "cannot be used with");
}

#[test]
fn a_game_that_is_still_running_is_shown_as_it_stands() {
    let home = Home::default();
    play(&home, 22, "y");
    let mut running = Terminal::start(home.command("GREED_SEED=22 greed"));
    running.wait_for("Score: 0");
    running.press("yjlkn");
    running.wait_until("its moves on disk", |_| {
        !running_copies(&home, "greed").is_empty()
            && home
                .output("greed-replay show --seed 22")
                .contains("\nscore 27\n")
    });
}

#[test]
fn a_game_has_the_score_of_its_last_part_even_if_that_is_lower() {
    let home = Home::default();
    put_in_history(&home, "snake4", "idled.txt", IDLED_OUT);
    let seed = listed(&home, "snake4")["games"][0]["seed"].clone();
    let score = |game| home.output(&format!("snake4-replay check {game}"));
    let idled: i64 = score("1").trim().parse().unwrap();
    resume(&home, "snake4", "", "k");
    assert!(score("1").trim().parse::<i64>().unwrap() < idled);
    assert_eq!(
        home.output(&format!("snake4-replay show --seed {seed}")),
        home.output("snake4-replay show")
    );
}

#[test]
fn a_redirected_show_says_on_the_terminal_what_it_wrote() {
    let home = Home::default();
    let on_terminal = |line: &str| {
        let mut terminal = Terminal::start_sized(home.command(&format!("sh -c '{line}'")), 120, 24);
        assert_eq!(terminal.finish(), 0);
        terminal.closing_lines()
    };
    play(&home, 22, "yj");
    resume(&home, "greed", "--from-move 1", "jl");
    let retry = id_of(&listed(&home, "greed")["games"][0]).to_owned();
    for redirection in ["> entry", "| cat > entry"] {
        let [line] = &on_terminal(&format!("greed-replay show {redirection}"))[..] else {
            panic!("there should be one line")
        };
        assert!(
            line.starts_with(&format!("greed-replay: wrote {retry} (a retry, "))
                && line.ends_with(", score 18) on seed 22"),
            "{line}"
        );
        assert_eq!(
            home.read("entry"),
            home.output("greed-replay show").as_bytes()
        );
    }
    assert!(!on_terminal("greed-replay show").concat().contains("wrote"));

    home.write("theirs", SNAKE4);
    let lines = on_terminal("snake4-replay show theirs > entry");
    assert!(lines[0].ends_with(" on seed 1, at level 5"), "{lines:?}");
}

#[test]
fn a_mistyped_name_is_no_such_game() {
    let home = Home::default();
    play(&home, 22, "y");
    for name in ["nax803mp", "nax803m", "2027-1-3", "folder/ada.txt"] {
        for command in ["show", "check", "watch", "resume", "review"] {
            let finished = home
                .command(&format!("greed-replay {command} {name}"))
                .run();
            finished.expect(
                1,
                &format!("greed-replay: {name}: there is no such game or file\n"),
            );
        }
    }
}
