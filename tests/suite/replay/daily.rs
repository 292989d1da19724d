//! The daily game, on a clock that the tests set.

use std::fs;
use std::process::Command;

use harness::eventually;
use harness::home::Home;
use harness::process::Run;
use harness::programs;
use harness::terminal::{DOWN, LEFT, RIGHT, Terminal, UP};
use serde_json::{Value, json};

use crate::helpers::history::{
    FOLDER, latest_games, listed_by, moves_in, put_in_history, running_copies, sync,
};
use crate::helpers::samples::{NAMES, whole_game};

const HOUR: u32 = 3600;
const DAY: u32 = 24 * HOUR;
/// The start of 2026-12-30 in UTC.
const FIRST_DAY: u32 = 1_798_588_800;
const DATES: [&str; 4] = ["2026-12-30", "2026-12-31", "2027-01-01", "2027-01-02"];
/// At any moment, one of these has another date than UTC.
const ZONES: [&str; 2] = ["AAA-14", "AAA+12"];

/// A player with a home, a time zone and a clock.
struct Player {
    home: Home,
    zone: &'static str,
}

impl Player {
    fn new(zone: &'static str) -> Self {
        let home = Home::default();
        let player = Self { home, zone };
        player.set_clock(FIRST_DAY + 12 * HOUR);
        player
    }

    /// Programs that are running see the new time too.
    fn set_clock(&self, seconds: u32) {
        self.home.write("next", seconds.to_string());
        fs::rename(self.home.path("next"), self.home.path("clock")).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let (preload, zone) = (programs::folder().join("libpreload.so"), self.zone);
        self.home.command(&format!(
            "LD_PRELOAD={} TIME_FILE=clock TZ={zone} SNAKE4_UI=terminal {line}",
            preload.display()
        ))
    }

    fn play(&self, line: &str, keys: &str) -> String {
        self.command(line).run_with_input(keys).cleanly()
    }

    fn output(&self, line: &str) -> String {
        self.command(line).run().cleanly()
    }

    fn score_of(&self, game: &str) -> i64 {
        let printed = self.output(&format!("greed-replay check {game}"));
        printed.trim().parse().unwrap()
    }

    /// Starts greed with this `line`, and leaves it running with its moves on disk.
    fn leave_running(&self, line: &str) -> Terminal {
        let mut terminal = Terminal::start(self.command(line));
        terminal.wait_for("Score: ");
        terminal.press("hjkl");
        terminal.process.settle();
        terminal.wait_until("the running copy", |_| {
            !running_copies(&self.home, "greed").is_empty()
        });
        terminal
    }

    fn status(&self, game: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{game}-replay daily --json"))).unwrap()
    }
}

/// The snake grows on its way round, and then runs into itself.
fn snake_bites_itself() -> String {
    [&RIGHT.repeat(6), UP, LEFT, DOWN].concat()
}

/// Plays snake4 until it is back on its title screen.
fn lose_three_snakes(terminal: &mut Terminal) {
    for next in ["Lives:2", "Lives:1", "Gameover"] {
        terminal.send("k");
        terminal.wait_until(next, |terminal| {
            terminal.text().replace(' ', "").contains(next)
        });
    }
    terminal.settle();
}

#[test]
fn three_days_make_a_streak_and_friends_in_two_time_zones_get_the_same_lines() {
    let reports = ZONES.map(|zone| {
        let (player, mut scores, mut reports) = (Player::new(zone), Vec::new(), Vec::new());
        for (day, (time, wait)) in [
            (DAY - 1, "0 h 1 min"),
            (DAY, "24 h 0 min"),
            (2 * DAY + 7 * HOUR + 30, "17 h 0 min"),
        ]
        .into_iter()
        .enumerate()
        {
            player.set_clock(FIRST_DAY + time);
            let (date, best) = (DATES[day], scores.iter().max());
            assert_eq!(
                player.status("greed"),
                json!({"date": date, "id": null, "score": null, "finished": false, "streak": day, "longest_streak": day, "best": best})
            );
            let first_call = player.play("greed-replay daily", &whole_game("yuhjklbn"));
            let status = player.status("greed");
            let (id, score) = (status["id"].as_str().unwrap(), status["score"].as_i64().unwrap());
            scores.push(score);
            let best = *scores.iter().max().unwrap();
            assert_eq!(
                status,
                json!({"date": date, "id": id, "score": score, "finished": true, "streak": day + 1, "longest_streak": day + 1, "best": best})
            );

            // A later call plays nothing, whatever keys it is given.
            let report = player.play("greed-replay daily", &whole_game("nblkjhuy"));
            assert!(first_call.ends_with(&report), "{first_call}");
            let lines: Vec<&str> = report.lines().collect();
            let streak = ["1 day", "2 days", "3 days"][day];
            let share = score as f64 / 17.38;
            assert_eq!(lines[0], format!("greed {date}: {score} ({share:.2}%), {streak} in a row"));
            assert!(lines[1].contains(&best.to_string()), "{report}");
            assert_eq!(lines[2], format!("The next game is in {wait}."));
            assert!(lines[3].ends_with(&format!(": greed-replay watch {id} --review")));
            assert_eq!(player.output("greed-replay check daily --seed daily"), format!("{score}\n"));
            reports.push(report);
        }
        assert_eq!(listed_by(&|line| player.command(line), "greed")["games"].as_array().unwrap().len(), scores.len());
        let streak_on = |day| {
            player.set_clock(FIRST_DAY + day * DAY);
            player.status("greed")["streak"].clone()
        };
        assert_eq!([3, 4].map(streak_on), [3, 0]);
        reports
    });
    assert_eq!(reports[0], reports[1]);
}

#[test]
fn a_game_that_runs_past_midnight_keeps_its_day_even_if_it_is_killed() {
    for (zone, line, is_killed) in [
        (ZONES[0], "greed-replay daily", false),
        (ZONES[1], "GREED_SEED=daily greed", true),
    ] {
        let player = Player::new(zone);
        player.set_clock(FIRST_DAY + DAY - 60);
        let mut terminal = Terminal::start(player.command(line));
        terminal.wait_for("Score: 0");
        player.set_clock(FIRST_DAY + DAY + 60);
        terminal.press("hjkl");
        if is_killed {
            terminal.wait_until("the running copy", |_| {
                !running_copies(&player.home, "greed").is_empty()
            });
            terminal.process.signal(libc::SIGKILL);
            terminal.wait();
        } else {
            terminal.send("qy");
            assert_eq!(terminal.finish(), 0);
            let last = terminal.closing_lines().pop().unwrap();
            assert!(
                last.starts_with("The game of 2026-12-30 is unfinished")
                    && last.contains(" resume "),
                "{last}"
            );
        }
        let status = player.status("greed");
        assert_eq!(
            (&status["id"], &status["streak"]),
            (&Value::Null, &json!(1))
        );

        let output = player.play("greed-replay resume", &whole_game("yuhjklbn"));
        assert!(output.contains("\ngreed 2026-12-30: ") && output.contains(", 1 day in a row\n"));
        assert!(
            output.contains("To play today's game: greed-replay daily\n"),
            "{output}"
        );
        // The continuation alone is enough to show the day.
        let list = listed_by(&|line| player.command(line), "greed");
        fs::remove_file(list["games"][1]["file"].as_str().unwrap()).unwrap();
        let output = player.play("greed-replay daily", &whole_game("yuhjklbn"));
        assert!(output.contains("\ngreed 2026-12-31: ") && output.contains(", 2 days in a row\n"));
    }
}

#[test]
fn the_daily_is_the_first_standard_game_of_its_own_day_that_is_finished_or_else_the_highest() {
    let (player, keys) = (Player::new("UTC"), whole_game("yuhjklbn"));
    player.home.write("theirs.txt", "seed 20261230\n");
    for line in [
        "GREED_SEED=20261229 greed",
        "GREED_SEED=20261231 greed",
        "GREED_SEED=daily GREED_BOARD=30x10 greed",
        "greed-replay resume theirs.txt --from-move 0",
    ] {
        player.play(line, &keys);
        assert_eq!(player.status("greed")["streak"], 0, "{line}");
    }
    let solved = player.output("greed-replay solve --seed daily --effort 1");
    assert!(solved.contains("\nseed 20261230\n"), "{solved}");
    let no_daily = player.command("greed-replay watch daily").run();
    no_daily.expect(1, "you have no daily game yet");

    player.set_clock(FIRST_DAY + 13 * HOUR);
    player.play("GREED_SEED=20261230 greed", "hjkl");
    let first = player.status("greed");
    assert_eq!(
        (&first["finished"], &first["streak"]),
        (&json!(false), &json!(1))
    );
    player.set_clock(FIRST_DAY + 14 * HOUR);
    player.play("GREED_SEED=daily greed", "h");
    assert_eq!(player.status("greed"), first);

    // The daily is the one personal best, and the lower attempt is only a seeded game.
    let list = player.output("greed-replay");
    let dailies: Vec<&str> = list
        .lines()
        .filter(|line| line.contains("(daily)"))
        .collect();
    let id = first["id"].as_str().unwrap();
    assert!(
        dailies.len() == 2 && dailies.iter().all(|row| row.ends_with(id)),
        "{list}"
    );
    assert!(!list.contains("None yet"), "{list}");
    let rows = latest_games(&|line| player.command(line), "greed");
    assert!(
        rows[0].ends_with("(seeded)") && rows[1].ends_with("(daily)"),
        "{rows:?}"
    );
    assert_eq!(
        player.output("greed-replay show best"),
        player.output("greed-replay show daily")
    );

    assert!(
        player
            .output("greed-replay rank daily --seed daily")
            .ends_with(&format!("  daily  2026-12-30 13:00  {id}\n"))
    );

    let output = player.play("greed-replay daily", &keys);
    assert!(output.starts_with(&format!("Resuming {id} ")), "{output}");
    let finished = player.status("greed");
    assert_eq!(finished["finished"], true);

    // The other attempt ends with a higher score, but later.
    player.set_clock(FIRST_DAY + 15 * HOUR);
    let output = player.play("greed-replay resume", &whole_game("nblkjhuy"));
    assert!(output.ends_with("A game on a chosen seed sets no best.\n"));
    assert!(player.score_of("1") > finished["score"].as_i64().unwrap());
    assert_eq!(player.status("greed"), finished);
    player.set_clock(FIRST_DAY + DAY);
    assert_eq!(
        player.status("greed")["id"],
        Value::Null,
        "playing ahead makes no daily"
    );
}

#[test]
fn a_file_that_does_not_say_when_it_began_is_a_daily_if_it_ended_on_its_day() {
    let player = Player::new("UTC");
    fs::create_dir_all(player.home.path(&format!("{FOLDER}/greed"))).unwrap();
    for (seed, day) in [(20261228, 29), (20261229, 29), (20261230, 30)] {
        let text = format!("seed {seed}\nplayed 2026-12-{day}T01:00:00Z\nscore 0\n");
        player
            .home
            .write(&format!("{FOLDER}/greed/{seed}.txt"), text);
    }
    assert_eq!(player.status("greed")["streak"], 2);
}

#[test]
fn each_game_has_standard_settings_whatever_the_variables_and_needs_a_move() {
    let variables = "GREED_SEED=1 GREED_BOARD=9x9 SNAKE4_SEED=x SNAKE_SEED=2 WALLS=0 WAIT=x";
    let settings = [
        "board 79x22:9\n",
        "level 3\n",
        "screen 80x23\nwait 231\nwalls 1\n",
    ];
    for ((game, keys), settings) in NAMES.into_iter().zip(["hjkl", "k", UP]).zip(settings) {
        let (player, line) = (
            Player::new("UTC"),
            format!("{variables} {game}-replay daily"),
        );
        assert!(player.play(&line, "").ends_with("nothing was saved.\n"));
        assert_eq!(
            fs::read_dir(player.home.path("")).unwrap().count(),
            1,
            "only the clock"
        );

        let output = player.play(&line, keys);
        assert!(
            output.contains("Today's game is unfinished, at "),
            "{output}"
        );
        assert!(!output.contains("Game over"), "{output}");
        assert!(output.ends_with(&format!("To go on: {game}-replay daily\n")));
        let recording = player.output(&format!("{game}-replay show daily"));
        assert!(
            recording.contains(&format!("seed 20261230\n{settings}")),
            "{recording}"
        );
        assert!(player.play(&line, "").starts_with("Resuming "));

        let without_history = format!("GAMES_HISTORY=off {game}-replay daily");
        let refused = player.command(&without_history).run_with_input(keys);
        refused.expect(1, "today's game cannot start: GAMES_HISTORY is off");
        assert_eq!(refused.stdout, "");
    }
}

#[test]
fn snake4s_daily_is_finished_when_its_three_snakes_have_died() {
    let player = Player::new("UTC");
    let mut terminal = Terminal::start(player.command("snake4-replay daily"));
    terminal.wait_for("Today's game");
    lose_three_snakes(&mut terminal);
    assert!(!terminal.text().contains("daily game"));
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);
    let (lines, status) = (terminal.closing_lines(), player.status("snake4"));
    assert_eq!(
        lines[0],
        format!("snake4 2026-12-30: {}, 1 day in a row", status["score"])
    );
    assert!(lines[3].ends_with(&format!(
        "snake4-replay watch {}",
        status["id"].as_str().unwrap()
    )));
}

#[test]
fn snake4_mentions_the_daily_game_until_it_has_been_played() {
    let player = Player::new("UTC");
    let mut terminal = Terminal::start(player.command("SNAKE4_SEED=daily snake4"));
    terminal.wait_for("has a daily game");
    terminal.send("3");
    terminal.wait_for("Lives:");
    lose_three_snakes(&mut terminal);
    assert!(!terminal.text().contains("daily game"));
}

#[test]
fn the_longest_streak_outlasts_a_missed_day() {
    let (player, mut report) = (Player::new("UTC"), String::new());
    for day in [0, 1, 2, 3, 4, 5, 7] {
        player.set_clock(FIRST_DAY + day * DAY);
        report = player.play("greed-replay daily", &whole_game("yuhjklbn"));
    }
    assert!(
        report.contains(", 1 day in a row\n")
            && report.contains(" Your longest streak is 6 days.\n"),
        "{report}"
    );
    let status = player.status("greed");
    assert_eq!([&status["streak"], &status["longest_streak"]], [1, 6]);
    let stats = player.output("greed-replay stats");
    assert!(
        stats.ends_with("\nDaily games: 7\n  streak 1 day   longest streak 6 days\n"),
        "{stats}"
    );
}

#[test]
fn a_date_names_that_days_daily_and_its_seed_on_any_later_day() {
    let player = Player::new(ZONES[0]);
    let recordings = [0, 1].map(|day| {
        player.set_clock(FIRST_DAY + day * DAY);
        player.play("greed-replay daily", &whole_game("yuhjklbn"));
        player.output("greed-replay show")
    });
    player.set_clock(FIRST_DAY + 9 * DAY);
    for (date, recording) in DATES.into_iter().zip(&recordings) {
        for arguments in [date.to_owned(), format!("--seed {date}")] {
            assert_eq!(
                &player.output(&format!("greed-replay show {arguments}")),
                recording
            );
        }
    }
    let ranking = player.output("greed-replay rank --seed 2026-12-30 2026-12-30 2026-12-31");
    assert!(
        ranking.contains("  2026-12-30  2026-12-30 14:00  ")
            && ranking.ends_with("  2026-12-31: another seed (20261231, not 20261230)\n"),
        "{ranking}"
    );

    // A file with such a name is taken only if there is no daily, and a folder never.
    for name in ["2026-12-30", "2027-01-01"] {
        player.home.write(name, "seed 22\nmoves yj\n");
    }
    assert_eq!(player.output("greed-replay show 2026-12-30"), recordings[0]);
    assert_eq!(
        ["./2026-12-30", "2027-01-01"].map(|game| player.score_of(game)),
        [13, 13]
    );
    fs::create_dir(player.home.path("2027-01-02")).unwrap();
    for (arguments, status, message) in [
        (
            "2027-01-02",
            1,
            "there is no such game: you have no daily for 2027-01-02\n",
        ),
        (
            "2027-02-30",
            1,
            "2027-02-30: there is no such game or file\n",
        ),
        ("--seed 2027-02-30", 2, "or a date such as 2027-01-31"),
    ] {
        let line = format!("greed-replay show {arguments}");
        player.command(&line).run().expect(status, message);
    }
}

#[test]
fn the_manuals_example_ranks_friends_dailies_the_next_morning() {
    let manual = include_str!("../../../man/greed-replay.6").replace("\\-", "-");
    let lines = manual
        .lines()
        .skip_while(|line| !line.contains("show daily >"));
    let example = Vec::from_iter(lines.take(2)).join("\n");
    let [friend, player] = ZONES.map(Player::new);
    friend.play("greed-replay daily", &whole_game("yuhjklbn"));
    player.play("greed-replay daily", &whole_game("nblkjhuy"));
    player
        .home
        .write("friend.txt", friend.output("greed-replay show daily"));
    player.set_clock(FIRST_DAY + DAY + 8 * HOUR);
    let ranking = player.command("sh -c \"$0\"").arg(example).run().cleanly();
    assert!(
        ranking.starts_with("Seed 20261230, ") && ranking.contains("\n   2 "),
        "{ranking}"
    );
}

#[test]
fn friends_get_the_same_snake_in_any_terminal_however_they_start_it() {
    let ids = [
        ("snake-replay daily", 80, 24),
        ("SNAKE_SEED=daily snake", 120, 40),
        ("SNAKE_SEED=daily snake", 50, 18),
    ]
    .map(|(line, columns, rows)| {
        let player = Player::new("UTC");
        let mut terminal = Terminal::start_sized(player.command(line), columns, rows);
        terminal.wait_for("/22");
        terminal.send(snake_bites_itself());
        assert_eq!(terminal.finish(), 0);
        let report = player.output("snake-replay daily");
        assert!(
            report.starts_with("snake 2026-12-30: 0, 1 day in a row\n"),
            "{report}"
        );
        assert_eq!(player.status("snake")["best"], 0);
        player.status("snake")["id"].clone()
    });
    assert!(ids.iter().all(|id| *id == ids[0]), "{ids:?}");
}

#[test]
fn a_daily_that_is_still_running_is_taken_over_and_not_begun_again() {
    let player = Player::new("UTC");
    let start = |line| {
        let mut terminal = Terminal::start(player.command(line));
        terminal.wait_for("Score: 0");
        terminal.press("hjkl");
        terminal
    };
    let (mut other_game, mut running) = (start("GREED_SEED=1 greed"), start("greed-replay daily"));
    running.wait_until("the running copies", |_| {
        running_copies(&player.home, "greed").len() == 2
    });
    let declined = player.play("greed-replay daily", "n\n");
    assert!(
        declined.ends_with("Nothing was taken over.\nToday's game goes on where it is running.\n"),
        "{declined}"
    );
    // The second round takes over a continuation.
    for _ in 0..2 {
        let mut terminal = Terminal::start(player.command("greed-replay daily"));
        terminal.wait_for("A game of greed is still running.");
        terminal.wait_for("[y/N]");
        terminal.send("y\n");
        terminal.wait_for("Score: ");
        assert!(terminal.text().contains("Resuming ") && !terminal.text().contains("retry"));
        running.wait();
        running = terminal;
    }
    assert_eq!(other_game.process.status(), None);
}

#[test]
fn a_friends_unfinished_daily_does_not_become_the_players_own() {
    let [friend, player] = ZONES.map(Player::new);
    friend.play("greed-replay daily", "hjkl");
    player
        .home
        .write("theirs.txt", friend.output("greed-replay show daily"));
    let output = player.play("greed-replay resume theirs.txt", &whole_game("yuhjklbn"));
    assert!(output.contains("as a retry"), "{output}");
    assert_eq!(player.status("greed")["streak"], 0);
    assert!(
        player
            .play("greed-replay daily", "")
            .starts_with("Today's game")
    );
}

#[test]
fn a_reported_daily_stands_when_an_attempt_that_began_earlier_ends() {
    let player = Player::new("UTC");
    let mut earlier = player.leave_running("greed-replay daily");
    let running = player.status("greed");
    assert!(
        running["streak"] == 1 && running["finished"] == false,
        "{running}"
    );
    assert_eq!(running["score"], player.score_of("daily"));
    player.set_clock(FIRST_DAY + 13 * HOUR);
    player.play("GREED_SEED=daily greed", &whole_game("yuhjklbn"));
    let reported = player.status("greed");
    assert_eq!(reported["finished"], true);
    player.set_clock(FIRST_DAY + 14 * HOUR);
    earlier.send("qy");
    assert_eq!(earlier.finish(), 0);
    assert_eq!(player.status("greed"), reported);
    player.play("greed-replay resume", &whole_game("nblkjhuy"));
    assert_eq!(player.status("greed"), reported);
}

#[test]
fn a_reported_daily_stands_when_another_machines_unfinished_one_arrives() {
    for is_same_game in [false, true] {
        let [laptop, desktop] = ["UTC"; 2].map(Player::new);
        laptop.play("greed-replay daily", "hjkl");
        if is_same_game {
            sync(&laptop.home, &desktop.home);
        }
        // The laptop gets further than the desktop will, but does not finish.
        let solved = laptop.output("greed-replay solve daily --from-move 3 --effort 1000");
        laptop.play("greed-replay daily", &moves_in(&solved)[3..60]);
        desktop.set_clock(FIRST_DAY + 13 * HOUR);
        desktop.play("greed-replay daily", &whole_game("yuhjklbn"));
        let line = || {
            desktop
                .output("greed-replay daily")
                .lines()
                .next()
                .map(str::to_owned)
        };
        let reported = line();
        assert!(laptop.score_of("daily") > desktop.score_of("daily"));
        sync(&laptop.home, &desktop.home);
        assert_eq!(line(), reported);
    }
}

#[test]
fn a_higher_attempt_that_is_still_running_takes_no_best_from_the_list() {
    let player = Player::new("UTC");
    player.play("greed-replay daily", "h");
    let best = player.score_of("best");
    let _higher = player.leave_running("GREED_SEED=daily greed");
    eventually(|| (player.score_of("daily") > best).then_some(())).unwrap();
    assert_eq!(player.score_of("best"), best);
}

#[test]
fn a_daily_that_is_still_running_keeps_the_streak() {
    let player = Player::new("UTC");
    player.play("greed-replay daily", &whole_game("yuhjklbn"));
    player.set_clock(FIRST_DAY + DAY);
    let _yesterdays = player.leave_running("greed-replay daily");
    player.set_clock(FIRST_DAY + 2 * DAY);
    let output = player.play("greed-replay daily", &whole_game("yuhjklbn"));
    assert!(output.contains(", 3 days in a row\n"), "{output}");
}

#[test]
fn the_best_daily_is_the_highest_part_of_any() {
    let player = Player::new("UTC");
    let abandoned = "recording snake4 1\nseed 20261230\nlevel 3\nmoves n 68. 3000.\n";
    player.home.write("abandoned", abandoned);
    let score: i64 = player
        .output("snake4-replay check abandoned")
        .trim()
        .parse()
        .unwrap();
    let text = format!("{abandoned}score {score}\nending quit\nplayed 2026-12-30T01:00:00Z");
    put_in_history(&player.home, "snake4", "abandoned", text);
    player.play("snake4-replay daily", "k");
    let status = player.status("snake4");
    assert!(
        status["score"].as_i64().unwrap() < score && status["best"] == score,
        "{status}"
    );
}

#[test]
fn a_daily_can_be_the_personal_best_in_the_list_in_stats_and_in_a_closing_line() {
    let player = Player::new("UTC");
    player.play("greed-replay daily", &whole_game("yuhjklbn"));
    let best = player.score_of("daily");
    player.play("FIXED_RANDOM=22 greed", "yj");
    let closing = format!("You scored 18. Your personal best on the standard board is {best}.\n");
    assert!(player.play("greed-replay resume", "l").ends_with(&closing));
    assert_eq!(player.score_of("best"), best);
    assert_eq!(
        listed_by(&|line| player.command(line), "greed")["bests"][0]["score"],
        best
    );
    assert!(
        player
            .output("greed-replay stats")
            .contains(&format!("best {best}\n"))
    );
    let best_rows = || {
        player
            .output("greed-replay")
            .lines()
            .skip(2)
            .take_while(|row| !row.is_empty())
            .count()
    };
    assert_eq!(best_rows(), 1);

    // Once another game is higher, the best daily has a row of its own.
    let solved = player.output("greed-replay solve --from-move 3 --effort 1000");
    player.play("greed-replay resume", &moves_in(&solved)[3..]);
    assert!(player.score_of("best") > best && best_rows() == 2);
}

#[test]
fn a_daily_that_was_played_with_the_clock_ahead_is_not_the_latest() {
    let player = Player::new("UTC");
    for time in [FIRST_DAY + DAY, FIRST_DAY] {
        player.set_clock(time);
        player.command("greed-replay daily").run_with_input("hjkl");
    }
    let shown = player.command("greed-replay show daily").run();
    shown.expect(0, "it is dated in the future");
    assert!(shown.stdout.contains("\nseed 20261230\n"), "{shown:?}");
}
