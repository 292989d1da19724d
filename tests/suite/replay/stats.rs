//! `stats`, and the daily seed.

use harness::home::Home;
use harness::process::Run;
use serde_json::{Value, json};

use crate::helpers::history::{home_with, listed};
use crate::helpers::samples::{NEW_MOVES, SAMPLES};

fn stats(home: &Home, game: &str) -> Value {
    serde_json::from_str(&home.output(&format!("GAMES_HISTORY=. {game}-replay stats --json")))
        .unwrap()
}

/// A greed game that scores `score`, on a board of ones.
fn game_of(seed: usize, score: usize, more: &str) -> String {
    let moves =
        ["h", "l"].map(|key| format!("seed {seed}\nboard 999x2:1\nmoves {}\n", key.repeat(score)));
    let checks = |text: &String| {
        Home::default()
            .command("greed-replay check -")
            .run_with_input(text)
            .status
            == 0
    };
    format!(
        "{}score {score}\n{more}",
        moves.into_iter().find(checks).unwrap()
    )
}

#[test]
fn each_game_counts_once_without_retries_solutions_repeated_seeds_or_false_scores() {
    let mut games = vec![
        game_of(1, 5, "origin fair\nending quit"),
        game_of(2, 20, "origin seeded"),
        game_of(1, 10, "origin resumed"),
        game_of(2, 91, "origin seeded"),
        game_of(1, 92, "origin seeded"),
        game_of(2, 93, "origin resumed\n# practice"),
        game_of(3, 94, "origin solved"),
        game_of(4, 9, "origin fair").replace("score 9", "score 95"),
        "seed 2\nscore 0\norigin seeded".to_owned(),
    ];
    games.extend((30..40).map(|score| game_of(score, score, "origin fair")));
    let home = home_with("greed", &games);
    let output = home.command("GAMES_HISTORY=. greed-replay stats -j").run();
    output.expect(0, "it claims a score of 95");
    assert_eq!(
        serde_json::from_str::<Value>(&output.stdout).unwrap(),
        json!([
            {"category": "board 79x22:9", "games": 1, "best": 0, "mean": 0.0, "recent_mean": 0.0, "scores": [0]},
            {"category": "board 999x2:1", "games": 12, "best": 39, "mean": 31.25, "recent_mean": 34.5,
             "scores": [20, 10, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39]},
        ])
    );
}

#[test]
fn the_chart_shows_the_scores_in_order() {
    let games = [10, 25, 40].map(|score| game_of(score, score, "origin fair"));
    assert_eq!(
        home_with("greed", &games).output("GAMES_HISTORY=. greed-replay stats"),
        "board 999x2:1
  games 3   best 40   mean 25.0   mean of the latest ten 25.0
    40 |       ##
       |    .. ##
       |    ## ##
       | ## ## ##
     0 +---------
        2020-01-01
"
    );
}

#[test]
fn any_history_of_any_game_fits_80_columns() {
    let settings = "wait -2000000000\nsize 9000000000000\nmaxsize 9000000000001\nevade 9000000000000\nshed 9000000000000\n";
    for (game, start) in [
        ("greed", String::new()),
        ("snake4", "recording snake4 1\nlevel 2\n".to_owned()),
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
                    format!("{start}seed {seed}\nscore 0\n"),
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
