//! Score files as they are found in practice: old, damaged, linked or on unusual disks.

use std::fs;

use harness::home::Home;
use harness::machine::{ADA, GAMES_GROUP, NAMELESS, with_machine};
use harness::process::{Run, shell};
use harness::programs::score_file;

use crate::helpers::tables::{in_homes, on_machines, rows_of};

#[test]
fn later_greeds_tables_are_listed_and_keep_their_scores_through_a_save() {
    for (source, wanted) in [
        ("later-order.hs", ["100", "484", "5"]),
        ("later-32-bit.hs", ["900", "500", "5"]),
    ] {
        let home = Home::default();
        home.write(".greedscores", score_file(source));
        home.command("GREED_SEED=1 greed")
            .run_with_input("l")
            .cleanly();
        let listing = home.output("greed -s");
        assert!(
            listing.lines().map(|line| line[26..32].trim()).eq(wanted),
            "{listing}"
        );
        assert_eq!(home.read(".greedscores").len(), score_file(source).len());
    }
}

#[test]
fn some_other_file_is_never_overwritten() {
    let home = Home::default();
    home.write("notes", score_file("not-a-table.hs"));
    for arguments in ["", "-s"] {
        let line = format!("GREED_SCOREFILE=notes greed {arguments}");
        home.command(&line)
            .run_with_input("hl")
            .expect(1, "it is no greed table");
    }
    assert_eq!(home.read("notes"), score_file("not-a-table.hs"));
}

#[test]
fn leftover_text_and_spreadsheet_quoting_are_tolerated_but_a_typo_is_damage() {
    let home = Home::default();
    let list = |source| {
        home.write(".snake4scores", score_file(source));
        home.command("snake4scores").run()
    };
    assert_eq!(
        ["leftover.score", "spreadsheet.score"].map(list),
        ["clean.score"; 2].map(list)
    );
    list("appended-typo.score").expect(0, "line 4: the date");
    home.command("SNAKE4_SCOREFILE=.snake4scores SNAKE4_UI=terminal snake4")
        .run_with_input("1")
        .expect(99, "line 4");
    assert_eq!(
        home.read(".snake4scores"),
        score_file("appended-typo.score")
    );
}

#[test]
fn roots_link_to_shared_storage_is_followed() {
    on_machines(|game| {
        shell(&format!(
            "mkdir /var/shared; mv {0} /var/shared/table; ln -s /var/shared/table {0}",
            game.site
        ))
        .succeed();
        game.play_as(ADA).cleanly();
        assert_eq!(rows_of("ada", &game.listing("/var/shared/table")), 1);
        assert_eq!(
            NAMELESS.output(game.list),
            game.listing("/var/shared/table")
        );

        fs::remove_file("/var/shared/table").unwrap();
        NAMELESS
            .command(game.list)
            .run()
            .expect(game.failure, "link to a file that does not exist");
    });
}

#[test]
fn a_table_that_only_the_group_may_read_is_listed_or_else_an_error() {
    on_machines(|game| {
        shell(&format!("chmod 660 {}", game.site)).succeed();
        assert_eq!(ADA.output(game.list), game.listing(game.site));
        if game.name == "snake4" {
            shell(&format!("chmod 640 {}", game.site)).succeed();
            assert_eq!(ADA.output(game.list), game.listing(game.site));
            shell(&format!("chgrp {} {}", GAMES_GROUP + 1, game.site)).succeed();
            let refused = ADA.command(game.list).run();
            refused.expect(99, "Permission denied");
            assert_eq!(refused.stdout, "");
        }
    });
}

#[test]
fn a_disk_with_no_locks_or_no_sync_still_takes_the_score() {
    if harness::lacks(&["strace"]) {
        return;
    }
    for error in ["ENOLCK", "ENOSYS", "EINVAL", "EOPNOTSUPP"] {
        in_homes(|game, home| {
            let table = home.path(game.personal);
            let wrapper = format!(
                "strace -o trace -P {} -e inject=flock,fcntl,fsync,fdatasync:error={error}",
                table.display()
            );
            game.play_in(home, &wrapper).cleanly();
            assert!(game.has_new_row(home));
            assert!(
                String::from_utf8_lossy(&home.read("trace"))
                    .matches("INJECTED")
                    .count()
                    > 2
            );
        });
    }
}

#[test]
fn two_users_can_share_a_named_table() {
    let set_up = "touch /tmp/shared.hs && chmod 666 /tmp/shared.hs";
    let play = "GREED_SEED=2026 GREED_SCOREFILE=/tmp/shared.hs greed";
    with_machine(|| {
        for user in [ADA, NAMELESS] {
            // Setting up a second time must not empty the table.
            ADA.output(&format!("sh -c '{set_up}'"));
            user.command(play).run_with_input("hl").cleanly();
        }
        assert_eq!(ADA.output(&format!("{play} -s")).lines().count(), 2);
    });
}
