//! Cases of snake4's command line and score file that the recordings do not cover.

use harness::home::Home;
use harness::process::{Process, Run};
use harness::programs;

#[test]
fn twenty_merges_at_once_lose_nothing() {
    let home = Home::default();
    let merge = |number: usize| {
        let entries: String = (0..5)
            .map(|each| format!("u{number}-{each},U,{number},1,2020-01-01 00:00:00\n"))
            .collect();
        home.write(&number.to_string(), entries);
        Process::start_piped(
            &mut home.command(&format!("SNAKE4_SCOREFILE=table snake4 -M {number}")),
            "",
        )
    };
    for merge in (0..20).map(merge).collect::<Vec<_>>() {
        assert_eq!(merge.finish().status, 0);
    }
    assert!(home.read("table").starts_with(b"100\nu19-0,"));
}

#[test]
fn under_the_name_snake4scores_it_lists_and_ignores_arguments() {
    let home = Home::default();
    home.write(".snake4scores", programs::score_file("small.score"));
    for name in ["snake4scores", "snake4score"] {
        std::os::unix::fs::symlink(programs::folder().join("snake4"), home.path(name)).unwrap();
        assert_eq!(
            home.output(&format!("./{name} -z")),
            home.output("snake4 -H")
        );
    }
}

#[test]
fn the_version_names_the_original_and_the_clone() {
    let wanted = format!(
        "snake4 1.0.14, by Sverre H. Huseby (Rust clone {})\n",
        env!("CARGO_PKG_VERSION")
    );
    assert_eq!(Home::default().output("snake4 --v"), wanted);
}

#[test]
fn a_merge_never_repairs_a_damaged_personal_file() {
    let home = Home::default();
    home.write(".snake4scores", programs::score_file("bad-line.score"));
    home.write("other", programs::score_file("other.score"));
    home.command("snake4 -M other").run().expect(99, "line 4");
    assert_eq!(
        home.read(".snake4scores"),
        programs::score_file("bad-line.score")
    );
}
