//! What players can do with a set-gid installation, and which file their scores go to.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use harness::machine::{ADA, GAMES_GROUP, LONG_NAMED, NAMELESS, ROOT, SNAKE4_SITE, with_machine};
use harness::process::{Run, shell};

use crate::helpers::tables::{on_machines, rows_of};

#[test]
fn a_score_lands_site_wide() {
    on_machines(|game| {
        game.play_under(ADA, "USER=eve LOGNAME=eve").cleanly();
        assert_eq!(rows_of("ada", &game.listing(game.site)), 1);
        assert_eq!(ADA.output(game.list), game.listing(game.site));
        assert!(!Path::new(&game.personal_file(ADA)).exists());
        let about = fs::metadata(game.site).unwrap();
        assert_eq!(
            (about.uid(), about.gid(), about.mode() & 0o7777),
            (0, GAMES_GROUP, 0o664)
        );
    });
}

#[test]
fn a_score_lands_in_a_folder_that_only_the_group_may_look_into() {
    on_machines(|game| {
        shell(&format!(
            "chgrp {GAMES_GROUP} /var/games; chmod 750 /var/games"
        ))
        .succeed();
        game.play_as(ADA).cleanly();
        assert_eq!(rows_of("ada", &game.listing(game.site)), 1);
    });
}

#[test]
fn during_play_every_group_id_is_the_users() {
    on_machines(|game| {
        let terminal =
            game.start_in_a_terminal(ROOT, "setpriv --reuid=61001 --regid=61001 --groups=4242");
        assert_eq!(terminal.process.fact("Gid"), ["61001"; 4].join("\t"));
        assert_eq!(
            terminal.process.fact("Groups"),
            "4242",
            "the user's own groups stay"
        );
    });
}

#[test]
fn a_player_cannot_see_the_files_that_their_game_holds_open() {
    on_machines(|game| {
        let terminal = game.start_in_a_terminal(ADA, "");
        let list = format!("ls -l /proc/{}/fd", terminal.process.0.id());
        assert!(ROOT.output(&list).contains(game.site));
        ADA.command(&list).run().expect(2, "Permission denied");
    });
}

#[test]
fn set_uid_root_is_refused() {
    on_machines(|game| {
        shell(&format!("chmod 4755 /var/bin/{}", game.name)).succeed();
        game.play_as(ADA).expect(game.failure, "set-uid root");
    });
}

#[test]
fn a_named_file_is_opened_with_the_users_own_rights() {
    on_machines(|game| {
        let refused = game.play_under(ADA, &format!("{}_SCOREFILE={}", game.prefix, game.site));
        refused.expect(game.failure, "Permission denied");
        assert!(refused.stdout.is_empty() && game.site_is_unchanged());
    });
}

#[test]
fn a_seeded_game_stays_personal() {
    on_machines(|game| {
        game.play_under(ADA, &format!("{}_SEED=1", game.prefix))
            .cleanly();
        assert!(game.site_is_unchanged());
        assert_eq!(rows_of("ada", &game.listing(&game.personal_file(ADA))), 1);
    });
}

#[test]
fn without_a_writable_site_file_the_score_is_personal_and_nothing_is_said() {
    for change in ["chmod 644", "rm"] {
        on_machines(|game| {
            shell(&format!("{change} {}", game.site)).succeed();
            game.play_as(ADA).cleanly();
            assert_eq!(rows_of("ada", &ADA.output(game.list)), 1);
            assert_eq!(
                fs::metadata(game.personal_file(ADA)).unwrap().mode() & 0o777,
                0o600
            );
            assert_eq!(
                fs::read(game.site).ok(),
                (change != "rm").then(|| game.table.clone())
            );
        });
    }
}

#[test]
fn a_listing_creates_nothing() {
    on_machines(|game| {
        fs::remove_file(game.site).unwrap();
        ADA.output(game.list);
        assert!(!Path::new(game.site).exists() && fs::read_dir(ADA.home()).unwrap().count() == 0);
    });
}

#[test]
fn a_listing_does_not_mind_a_home_that_it_cannot_look_into() {
    on_machines(|game| {
        shell("mkdir -m 700 /var/private").succeed();
        for home in ["/var/private", "/dev/null"] {
            assert_eq!(
                ADA.output(&format!("HOME={home} {}", game.list)),
                game.listing(game.site)
            );
        }
    });
}

#[test]
fn a_user_with_no_passwd_entry_is_a_number() {
    on_machines(|game| {
        let finished = NAMELESS
            .command(&format!("-u HOME {}", game.play))
            .run_with_input(&format!("{}k", game.keys));
        finished.expect(0, "the game was not kept: there is no home folder");
        assert_eq!(rows_of("61003", &game.listing(game.site)), 1);
    });
}

#[test]
fn without_home_the_passwd_entry_gives_the_folder() {
    on_machines(|game| {
        fs::remove_file(game.site).unwrap();
        game.play_under(ADA, "-u HOME").cleanly();
        assert_eq!(rows_of("ada", &game.listing(&game.personal_file(ADA))), 1);
    });
}

#[test]
fn root_with_a_users_home_creates_nothing_there() {
    on_machines(|game| {
        fs::remove_file(game.site).unwrap();
        let roots_table = game.personal_file(ROOT);
        // The second is a home that does not exist yet, inside the user's.
        for home in [ADA.home(), format!("{}/new", ADA.home())] {
            game.play_under(ROOT, &format!("HOME={home}")).cleanly();
            assert_eq!(fs::read_dir(ADA.home()).unwrap().count(), 0);
            assert_eq!(rows_of("root", &game.listing(&roots_table)), 1);
            assert_eq!(
                ROOT.output(&format!("HOME={home} {}", game.list)),
                game.listing(&roots_table)
            );
            fs::remove_file(&roots_table).unwrap();
        }
        game.play_as(ADA).cleanly();
        assert_eq!(rows_of("ada", &game.listing(&game.personal_file(ADA))), 1);
    });
}

#[test]
fn with_nowhere_to_save_the_score_and_the_reason_are_given() {
    on_machines(|game| {
        fs::remove_file(game.site).unwrap();
        for (wrapper, reason) in [
            ("-u HOME", "no home folder"),
            ("HOME=/var/gone", "No such file"),
        ] {
            let played = game.play_under(NAMELESS, wrapper);
            played.expect(game.failure, "your score of ");
            played.expect(game.failure, reason);
        }
    });
}

#[test]
fn a_long_user_with_a_long_real_name_is_kept() {
    on_machines(|game| {
        game.play_as(LONG_NAMED).cleanly();
        assert_eq!(rows_of(&"n".repeat(32), &game.listing(game.site)), 1);
        let longest_line = fs::read(SNAKE4_SITE)
            .unwrap()
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::len)
            .max();
        assert_eq!(
            longest_line,
            Some(if game.name == "snake4" { 98 } else { 0 })
        );
    });
}

#[test]
fn only_someone_who_could_write_the_table_may_merge() {
    with_machine(|| {
        fs::write("/var/other", "1\neve,Eve,999,5,2020-01-01 00:00:00\n").unwrap();
        let refused = ADA.command("snake4 -M /var/other").run();
        assert_eq!(
            (refused.status, &*refused.stderr),
            (
                99,
                "scorefile merging only allowed for game owner or root\n"
            )
        );
        assert_eq!(fs::read(SNAKE4_SITE).unwrap(), b"");

        ROOT.output("snake4 -M /var/other");
        assert_eq!(
            fs::read(SNAKE4_SITE).unwrap(),
            fs::read("/var/other").unwrap()
        );

        fs::remove_file(SNAKE4_SITE).unwrap();
        assert_eq!(rows_of("eve", &ADA.output("snake4 -M /var/other")), 1);
        assert!(!Path::new(SNAKE4_SITE).exists());
    });
}

#[test]
fn a_merge_cannot_read_with_the_group() {
    with_machine(|| {
        shell(&format!(
            "install -g {GAMES_GROUP} -m 640 /dev/null /var/secret"
        ))
        .succeed();
        ADA.command("SNAKE4_SCOREFILE=mine snake4 -M /var/secret")
            .run()
            .expect(99, "Permission denied");
    });
}

#[test]
fn snake4_lists_both_files_as_one_table() {
    with_machine(|| {
        let date = "1,2020-01-01 00:00:00";
        fs::write(
            SNAKE4_SITE,
            format!("2\nbo,Bo,20,{date}\nada,Ada,10,{date}\n"),
        )
        .unwrap();
        fs::write(
            format!("{}/.snake4scores", ADA.home()),
            format!("1\nada,Ada,30,{date}\n"),
        )
        .unwrap();
        let listing = ADA.output("snake4 -H");
        assert!(
            listing.contains("1. ada") && listing.contains("2. bo") && !listing.contains("3. "),
            "{listing}"
        );
    });
}
