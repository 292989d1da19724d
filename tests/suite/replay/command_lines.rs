//! What the programs with subcommands have in common: their help, and where options may stand.

use harness::home::Home;
use harness::process::{Run, latin1};
use harness::programs;

const REPLAY_COMMANDS: [&str; 8] = [
    "list", "daily", "stats", "show", "check", "rank", "watch", "resume",
];

fn commands_of(program: &str) -> Vec<&'static str> {
    match program {
        "gamescores" => vec!["list", "check", "remove", "merge", "repair"],
        "greed-replay" => [&REPLAY_COMMANDS[..], &["review", "solve"]].concat(),
        _ if program.ends_with("-replay") => REPLAY_COMMANDS.to_vec(),
        _ => Vec::new(),
    }
}

#[test]
fn each_command_has_its_own_help_which_fits_80_columns() {
    let home = Home::default();
    for program in programs::ALL {
        for command in commands_of(program) {
            let summary = home.output(&format!("{program} -h"));
            assert!(summary.starts_with(&format!("Usage: {program} ")));
            assert!(summary.contains(&format!("\n  {command} ")), "{summary}");
            let help = home.output(&format!("{program} {command} --help"));
            assert!(
                help.starts_with(&format!("Usage: {program} {command}")),
                "{help}"
            );
            assert!(
                summary
                    .lines()
                    .chain(help.lines())
                    .all(|line| line.len() < 80),
                "{summary}{help}"
            );
            let version = home.output(&format!("{program} {command} -V"));
            assert_eq!(
                version,
                format!("{program} {}\n", env!("CARGO_PKG_VERSION"))
            );
        }
    }
}

#[test]
fn a_typo_gets_a_suggestion() {
    let home = Home::default();
    for (line, suggestion) in [
        ("snake-replay wtach", "'watch'"),
        ("snake4-replay resume --from-mve 3", "'--from-move'"),
        ("greed-replay reveiw", "'review'"),
        ("gamescores repair greed --dryrun", "'--dry-run'"),
    ] {
        home.command(line).run().expect(2, suggestion);
    }
}

#[test]
fn options_may_stand_anywhere_after_the_command_and_names_may_be_any_bytes() {
    let home = Home::default();
    home.output(r#"sh -c 'printf "seed 22\nmoves yj\n" >"$(printf "j\370rn")"'"#);
    home.write("table", "1\n-ada,Ada,90,2,2010-12-17 21:27:34\n");
    for (line, wanted) in [
        (
            "greed-replay check --json --seed 22 j*rn",
            r#""verdict": "ok""#,
        ),
        (
            "greed-replay check j*rn --board=79x22 -j",
            r#""verdict": "ok""#,
        ),
        ("greed-replay -aj", r#""games": []"#),
        (
            "gamescores remove -nf table --user -ada snake4",
            "Would remove 1 entry",
        ),
        (
            "gamescores remove -r1 snake4 --file=table -n",
            "Would remove 1 entry",
        ),
    ] {
        assert!(home.output(line).contains(wanted), "{line}");
    }
}

#[test]
fn only_the_programs_with_subcommands_link_clap() {
    for program in programs::ALL {
        let contents = latin1(&std::fs::read(programs::folder().join(program)).unwrap());
        assert_eq!(
            contents.contains("For more information, try"),
            !commands_of(program).is_empty(),
            "{program}"
        );
    }
}
