//! Faults in the site-wide table. It must stay whole, and the score must go to the personal file.

use std::fs;

use harness::machine::{ADA, GAMES_GROUP, NAMELESS, User};
use harness::process::{Process, Run, shell};

use crate::helpers::tables::{Subject, on_machines, rows_of};

/// Plays, and expects the score in the personal file and `reason` on standard error.
#[track_caller]
fn falls_back(game: &Subject, reason: &str) {
    game.play_as(ADA).expect(0, reason);
    assert_eq!(rows_of("ada", &game.listing(&game.personal_file(ADA))), 1);
}

#[test]
fn a_damaged_site_file_is_left_alone() {
    on_machines(|game| {
        fs::write(game.site, &game.damaged).unwrap();
        falls_back(game, "is damaged");
        assert_eq!(fs::read(game.site).unwrap(), game.damaged);
    });
}

#[test]
fn a_lock_held_for_ever_stops_neither_a_save_nor_a_listing() {
    on_machines(|game| {
        let wanted = game.listing(game.site);
        let _lock = game.lock(game.site);
        let lister = Process::start_piped(&mut NAMELESS.command(game.list), "");
        falls_back(game, "still locked after 5 seconds");
        let listed = lister.finish();
        listed.expect(0, "waiting for the lock");
        assert!(listed.stdout == wanted && game.site_is_unchanged());
    });
}

#[test]
fn a_site_file_replaced_during_the_game_does_not_swallow_the_score() {
    on_machines(|game| {
        let mut terminal = game.start_in_a_terminal(ADA, "");
        shell(&format!("cp -p {0} {0}.new; mv {0}.new {0}", game.site)).succeed();
        terminal.send(format!("{}qy", game.keys));
        assert_eq!(
            (
                terminal.finish(),
                rows_of("ada", &game.listing(&game.personal_file(ADA)))
            ),
            (0, 1)
        );
    });
}

#[test]
fn a_full_disk_leaves_the_table_as_it_was() {
    on_machines(|game| {
        shell(&format!(
            "cp {0} /var/table; mount -t tmpfs -o size=16k small /var/games; mkdir /var/games/greed
             install -g {GAMES_GROUP} -m 664 /var/table {0}; ! cat /dev/zero > /var/games/filler",
            game.site
        ))
        .succeed();
        falls_back(game, "No space left on device");
        assert!(game.site_is_unchanged());
    });
}

#[test]
fn a_site_path_that_is_a_folder_a_fifo_or_an_untrusted_link_is_not_used() {
    for (make, reason) in [
        ("mkdir -m 777", "not a regular"),
        ("mkfifo -m 666", "not a regular"),
        (
            "link() { ln -s /var/victim $1; chown -h 61001 $1; }; link",
            "symbolic link",
        ),
        (
            "link() { ln -s /var/victim $1; chmod 777 ${1%/*}; }; link",
            "symbolic link",
        ),
    ] {
        on_machines(|game| {
            shell(&format!(
                "install -g {GAMES_GROUP} -m 664 /dev/null /var/victim; rm {0}; {make} {0}",
                game.site
            ))
            .succeed();
            falls_back(game, reason);
            assert_eq!(fs::read("/var/victim").unwrap(), b"");
            ADA.command(game.list).run().expect(game.failure, reason);
        });
    }
}

#[test]
fn fifty_games_finishing_at_once_lose_nothing() {
    on_machines(|game| {
        // greed's table has only ten places.
        let users: Vec<_> = (62000..)
            .take(if game.name == "greed" { 10 } else { 50 })
            .map(User)
            .collect();
        fs::write(game.site, "").unwrap();
        let start = |user: &User| Process::start_piped(&mut user.command(game.play), game.keys);
        let played: Vec<_> = users
            .iter()
            .map(start)
            .collect::<Vec<_>>()
            .into_iter()
            .map(Process::finish)
            .collect();
        let listing = game.listing(game.site);
        for (&user, played) in users.iter().zip(played) {
            let rows = [&listing, &game.listing(&game.personal_file(user))]
                .map(|listing| rows_of(&user.0.to_string(), listing));
            // On a slow machine a game may give up waiting for the lock.
            let gave_up = played.stderr.contains("still locked");
            assert_eq!(
                (played.status, rows),
                (0, if gave_up { [0, 1] } else { [1, 0] })
            );
        }
    });
}
