//! `stats`, and `daily` as the value of a seed variable.

use harness::home::Home;
use harness::process::Run;
use harness::terminal::Terminal;
use serde_json::{Value, json};

use crate::helpers::history::{home_with, listed};
use crate::helpers::samples::{GREED, IDLED_OUT, NEW_MOVES, SAMPLES, whole_game};

fn stats(home: &Home, game: &str) -> Value {
    serde_json::from_str(&home.output(&format!("GAMES_HISTORY=. {game}-replay stats --json")))
        .unwrap()
}

/// Finished games of greed on a small board, on different seeds, with the scores that they claim.
fn finished_games(count: usize) -> Vec<(String, i64)> {
    let home = Home::default();
    let play = |seed| {
        let line = format!("GREED_SEED={seed} GREED_BOARD=12x12 greed");
        home.command(&line)
            .run_with_input(&"yuhjklbn".repeat(99))
            .cleanly();
        let text = home.output("greed-replay show");
        let lines = text.lines().filter(|line| !line.starts_with("played"));
        let score = home.output("greed-replay check").trim().parse().unwrap();
        (Vec::from_iter(lines).join("\n"), score)
    };
    (1..=count).map(play).collect()
}

#[test]
fn each_game_counts_once_without_retries_solutions_repeated_seeds_or_false_scores() {
    let (games, scores): (Vec<String>, Vec<i64>) = finished_games(15).into_iter().unzip();
    let with_origin = |index: usize, origin| games[index].replace("seeded", origin);
    // The second game is played in two parts, by an early release.
    let first_move = &games[1].split_once("moves ").unwrap().1[..1];
    let mut files = vec![
        format!("seed 2\nboard 12x12\norigin fair\nending quit\nmoves {first_move}"),
        games[0].clone(),
        with_origin(1, "resumed").replace("# round", "#"),
        games[0].clone(),
        games[1].clone(),
        with_origin(12, "resumed") + "\n# practice",
        with_origin(13, "solved"),
        games[14].replace("\nscore ", "\nscore 95"),
    ];
    files.extend((2..12).map(|index| with_origin(index, "fair")));
    let home = home_with("greed", &files);
    let output = home.command("GAMES_HISTORY=. greed-replay stats -j").run();
    output.expect(0, "it claims a score of 95");
    let scores = &scores[..12];
    let mean = |scores: &[i64]| scores.iter().sum::<i64>() as f64 / scores.len() as f64;
    assert_eq!(
        serde_json::from_str::<Value>(&output.stdout).unwrap(),
        json!([{
            "category": "board 12x12:6", "games": 12, "unfinished": 0, "best": scores.iter().max(),
            "mean": mean(scores), "recent_mean": mean(&scores[2..]), "scores": scores,
        }])
    );
    let text = home
        .command("GAMES_HISTORY=. greed-replay stats")
        .run()
        .stdout;
    assert!(
        text.contains(&format!(
            "mean of the latest ten {:.1}\n",
            mean(&scores[2..])
        )),
        "{text}"
    );
}

#[test]
fn unfinished_games_are_counted_apart_and_can_only_be_the_best() {
    let quit = format!("{GREED}origin fair\nending quit\nscore 27");
    let home = home_with("greed", &[quit.clone(), quit]);
    assert_eq!(
        stats(&home, "greed"),
        json!([{"category": "board 79x22:9", "games": 0, "unfinished": 2, "best": 27, "mean": null, "recent_mean": null, "scores": []}])
    );
    let play = home
        .command("GAMES_HISTORY=. GREED_SEED=1 greed")
        .run_with_input(&whole_game("yuhjklbn"));
    play.cleanly();
    let score: i64 = home
        .output("GAMES_HISTORY=. greed-replay check")
        .trim()
        .parse()
        .unwrap();
    assert_eq!(stats(&home, "greed")[0]["mean"], score as f64);
    assert_eq!(
        home.output("GAMES_HISTORY=. greed-replay stats"),
        format!("Games on the standard board: 1 finished, 2 unfinished\n  best {score}\n")
    );
    // The rules have ended this game, but its last snake never moved.
    let home = home_with("snake4", &[IDLED_OUT.to_owned()]);
    assert_eq!(stats(&home, "snake4")[0]["unfinished"], 1);
}

#[test]
fn of_the_games_on_one_seed_the_first_finished_counts_or_else_the_highest() {
    let home = Home::default();
    let play = |keys: &str| {
        let line = "GAMES_HISTORY=. GREED_SEED=22 greed";
        home.command(line).run_with_input(keys).cleanly();
        let score = home.output("GAMES_HISTORY=. greed-replay check");
        (
            score.trim().parse::<i64>().unwrap(),
            stats(&home, "greed")[0].clone(),
        )
    };
    for (keys, best) in [("yj", 13), ("yjlkn", 27), ("y", 27)] {
        let (_, counted) = play(keys);
        assert_eq!(
            (&counted["best"], &counted["unfinished"]),
            (&json!(best), &json!(1))
        );
    }
    let (first, counted) = play(&whole_game("yuhjklbn"));
    assert_eq!(
        (&counted["scores"], &counted["unfinished"]),
        (&json!([first]), &json!(0))
    );
    let (second, later) = play(&whole_game("nblkjhuy"));
    assert!(second != first && later == counted);
}

#[test]
fn on_a_terminal_only_a_personal_best_is_called_the_best() {
    for (seeded, word) in [("yjlkn\nscore 27", "highest 27"), ("y\nscore 4", "best 4")] {
        let texts = [
            format!("seed 22\nmoves {seeded}"),
            "seed 4\norigin fair\nmoves y\nscore 4".to_owned(),
        ];
        let home = home_with("greed", &texts);
        let mut terminal = Terminal::start(home.command("GAMES_HISTORY=. greed-replay stats"));
        assert_eq!(terminal.finish(), 0);
        assert_eq!(terminal.closing_lines()[1].trim(), word);
    }
}

#[test]
fn the_chart_shows_the_scores_in_order_on_a_scale_from_the_lowest_to_the_highest() {
    let games = Vec::from_iter(finished_games(3).into_iter().map(|(text, _)| text));
    assert_eq!(
        home_with("greed", &games).output("GAMES_HISTORY=. greed-replay stats"),
        "Games on a board of 12x12 with digits up to 6: 3 finished
  best 52   mean 43.3
    52 |    ##
       |    ##
       |    ## ..
       |    ## ##
       |    ## ##
    34 | .. ## ##
       +---------
        2020-01-01
"
    );
}

#[test]
fn any_history_of_any_game_fits_80_columns() {
    let settings = "wait -2000000000\nsize 9000000000000\nmaxsize 9000000000001\nevade 9000000000000\nshed 9000000000000\n";
    for (game, start) in [
        ("greed", String::new()),
        (
            "snake4",
            "recording snake4 1\nlevel 2\nmoves n 10.\n".to_owned(),
        ),
        (
            "snake",
            format!("recording snake 1\nscreen 80x24\n{settings}"),
        ),
    ] {
        let home = home_with(game, &[]);
        assert_eq!(stats(&home, game), json!([]));
        assert!(
            home.output(&format!("{game}-replay stats"))
                .starts_with("No games are kept in ")
        );
        for count in [2, 20, 30, 60, 61, 200] {
            for seed in 0..count {
                home.write(
                    &format!("{game}/{seed}"),
                    format!("{start}seed {seed}\nscore 0\nending over\n"),
                );
            }
            let text = home.output(&format!("GAMES_HISTORY=. {game}-replay stats"));
            assert!(text.lines().all(|line| line.len() < 80), "{text}");
            assert_eq!(text.contains("Each column is the mean of"), count > 60);
            assert_eq!(stats(&home, game)[0]["games"], count);
        }
    }
}

#[test]
fn daily_is_the_seed_of_the_date_in_utc_in_any_time_zone() {
    let today = || {
        Home::default()
            .output("date -u +%Y%m%d")
            .trim()
            .parse::<u64>()
            .unwrap()
    };
    for ((game, _), keys) in SAMPLES.into_iter().zip(NEW_MOVES) {
        let (home, variable) = (Home::default(), game.to_uppercase() + "_SEED");
        // At any moment, one of these has another date than UTC.
        for zone in ["AAA-14", "AAA+12"] {
            let before = today();
            let line = format!("TZ={zone} {variable}=daily SNAKE4_UI=terminal {game}");
            home.command(&line)
                .run_with_input(&format!("1{}", keys.trim()))
                .cleanly();
            let kept = &listed(&home, game)["games"][0];
            assert!(
                (before..=today()).contains(&kept["seed"].as_u64().unwrap()),
                "{kept}"
            );
            assert_eq!(kept["origin"], "seeded");
        }
        home.command(&format!("{variable}=weekly {game}"))
            .run()
            .expect(
                if game == "snake4" { 99 } else { 1 },
                "must be daily or a decimal number",
            );
    }
}
