//! The recipes in `docs/running-a-site.md`, taken from the page and run as root and as cron would.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;

use harness::machine::{ADA, GREED_SITE, SNAKE4_SITE, with_machine, with_originals};
use harness::process::{Finished, Run, shell};
use harness::programs::score_file;

use crate::helpers::site::{CRONS_PATH, GUIDE, Site, blocks_in, from_cron, lines_in, recipe};

const SNAPSHOTS: &str = "/var/backups/games";
/// The snapshot that the guide restores.
const EXAMPLE_SNAPSHOT: &str = "/var/backups/games/2026-01-31-030000";
const TABLES: [(&str, &str); 2] = [("greed", GREED_SITE), ("snake4", SNAKE4_SITE)];
const PUBLISHED: [(&str, &str); 2] = [
    ("motd", "/etc/motd"),
    ("snake4.json", "/var/www/html/snake4.json"),
];

impl Site {
    fn listings(self) -> [String; 2] {
        TABLES.map(|(game, _)| self.run(&format!("gamescores list {game}")).cleanly())
    }

    /// Takes a snapshot, and gives it the name that the guide's examples use.
    fn take_example_snapshot(self) {
        assert_eq!(self.follow("d=/var/backups"), "");
        let [name] = &names_in(SNAPSHOTS)[..] else {
            panic!("there should be one snapshot")
        };
        let shape = |name: &str| name.replace(char::is_numeric, "0");
        let path = format!("{SNAPSHOTS}/{name}");
        assert_eq!(shape(&path), shape(EXAMPLE_SNAPSHOT));
        fs::rename(path, EXAMPLE_SNAPSHOT).unwrap();
    }
}

fn names_in(folder: &str) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn tables() -> [Vec<u8>; 2] {
    TABLES.map(|(_, path)| fs::read(path).unwrap())
}

/// Runs `test` on each kind of site. greed's table has games on two boards.
fn on_sites(test: impl Fn(Site) + Sync) {
    let files = [
        (GREED_SITE, score_file("later-order.hs")),
        (SNAKE4_SITE, score_file("clean.score")),
        ("/var/other/greed.hs", score_file("greed-three.hs")),
        ("/var/other/snake4.score", score_file("other.score")),
    ];
    for site in Site::ALL {
        with_machine(|| {
            site.set_up();
            for (path, contents) in &files {
                fs::write(path, contents).unwrap();
            }
            test(site);
        });
    }
}

/// Follows the section "Restoring a snapshot".
fn restore(site: Site) {
    let report = site.run(recipe("gamescores check")).stdout;
    for (_, remedy) in report
        .lines()
        .filter_map(|line| line.split_once("To mend: "))
    {
        site.run(remedy).cleanly();
    }
    for (game, _) in TABLES {
        site.follow(&format!("merge {game} /var/backups"));
    }
}

/// Fills every place in both tables with a cheat's scores.
fn cheat(site: Site) {
    let record = |_| {
        let mut record = b"eve".to_vec();
        record.resize(48, 0);
        record.extend(1700i32.to_ne_bytes());
        record.resize(56, 0);
        record
    };
    fs::write("/var/eve.hs", (0..10).flat_map(record).collect::<Vec<_>>()).unwrap();
    fs::write("/var/eve.score", "eve,Eve,999999,5,2020-01-01 00:00:00\n").unwrap();
    site.run("gamescores merge greed /var/eve.hs && gamescores merge snake4 /var/eve.score")
        .cleanly();
}

#[test]
fn every_recipe_runs_and_loses_no_honest_entry() {
    let blocks = GUIDE.matches("```").count() / 2;
    assert_eq!(
        blocks,
        GUIDE.matches("```sh\n").count() + GUIDE.matches("```crontab\n").count()
    );
    on_sites(|site| {
        let honest = site.listings();
        site.take_example_snapshot();
        cheat(site);
        fs::write(format!("{}/.snake4scores", ADA.home()), "").unwrap();

        // The club has tests of its own, because its members run some of its lines.
        let blocks = blocks_in("sh").filter(|block| !block.contains("club"));
        for line in blocks.flat_map(str::lines) {
            let finished = site.run(line);
            if line.contains("GREED_SCOREFILE") {
                finished.expect(1, "GREED_SCOREFILE");
            } else {
                assert_eq!(
                    (finished.status, &*finished.stderr),
                    (0, ""),
                    "{site:?}: {line}"
                );
            }
            // The guide says to restore after removing a cheat.
            if line.contains("--user eve") {
                site.follow("merge greed /var/backups");
            }
        }
        for job in &lines_in("crontab")[1..] {
            assert_eq!(site.run(job.splitn(6, ' ').last().unwrap()).cleanly(), "");
        }

        for (before, after) in honest.iter().zip(site.listings()) {
            assert!(!after.contains("eve"), "{after}");
            for line in before.lines() {
                let without_rank = line.get(5..).unwrap_or_default();
                assert!(after.contains(without_rank), "{line} is not in\n{after}");
            }
        }
    });
}

#[test]
fn a_snapshot_outlives_a_cheat_who_fills_the_table() {
    on_sites(|site| {
        let honest = tables();
        site.take_example_snapshot();
        cheat(site);
        assert_eq!(site.listings()[0].matches("eve").count(), 10);
        site.follow("d=/var/backups");
        assert_eq!(names_in(SNAPSHOTS).len(), 2);

        for (game, _) in TABLES {
            site.follow(&format!("remove {game} --user eve"));
            site.follow(&format!("merge {game} /var/backups"));
        }
        assert_eq!(tables(), honest);
    });
}

#[test]
fn a_snapshot_is_private_and_is_never_overwritten() {
    on_sites(|site| {
        // With the clock stopped, a second snapshot gets the name of the first.
        let at_a_fixed_time = format!(
            "date() {{ echo 2026-01-31-030000; }}; {}",
            recipe("d=/var/backups")
        );
        shell(&format!("chmod 660 {GREED_SITE}")).succeed();
        let honest = tables();
        site.run(&at_a_fixed_time).cleanly();
        cheat(site);
        site.run(&at_a_fixed_time).expect(1, "File exists");

        let copies = ["greed.hs", "snake4.score"].map(|name| format!("{EXAMPLE_SNAPSHOT}/{name}"));
        assert_eq!(
            copies.each_ref().map(|copy| fs::read(copy).unwrap()),
            honest
        );
        assert_eq!(fs::metadata(&copies[0]).unwrap().mode() & 0o777, 0o660);
        ADA.command(&format!("cat {}", copies[1]))
            .run()
            .expect(1, "Permission denied");
    });
}

#[test]
fn restoring_a_lost_table_brings_back_every_board() {
    on_sites(|site| {
        let honest = tables();
        site.take_example_snapshot();
        for loss in ["rm $T", "truncate -s 0 $T", "echo junk > $T"] {
            for (_, table) in TABLES {
                shell(loss).env("T", table).succeed();
            }
            restore(site);
            assert_eq!(tables(), honest, "{loss}");
            site.follow("gamescores check");
        }
    });
}

#[test]
fn restoring_keeps_newer_scores_even_in_a_damaged_table() {
    let mut newer = score_file("greed-full.hs");
    newer[..56].fill(0);
    newer[280..].fill(0);
    on_sites(|site| {
        let [old, _] = site.listings();
        site.take_example_snapshot();
        fs::write(GREED_SITE, &newer).unwrap();
        let new = site.run("gamescores list greed").stdout;
        restore(site);
        let [restored, _] = site.listings();
        let rows = |listing: &str| -> BTreeSet<_> {
            listing.lines().map(|line| line[5..].to_owned()).collect()
        };
        assert_eq!(
            (rows(&restored).len(), rows(&restored)),
            (6, rows(&(old + &new)))
        );
    });
}

#[test]
fn no_recipe_but_the_snapshot_touches_a_table_except_through_gamescores() {
    for line in lines_in("sh") {
        let local = line.replace("ssh -n other cat /var/games/", "");
        assert!(
            !local.contains("/var/games/") || line == recipe("d=/var/backups"),
            "{line}"
        );
    }
}

#[test]
fn a_personal_table_can_impersonate_nobody_but_can_claim_any_score() {
    on_sites(|site| {
        let personal =
            "ada,Ada,999999,5,2020-01-01 00:00:00\nzed,Zed,888888,5,2020-01-01 00:00:00\n";
        fs::write(format!("{}/.snake4scores", ADA.home()), personal).unwrap();
        let entered = site.follow("~ada");
        assert!(
            entered.starts_with("Entered 1 entry:\n  1. ada "),
            "{entered}"
        );
    });
}

#[test]
fn merging_from_another_machine_is_silent_unless_it_fails() {
    on_sites(|site| {
        let temporary_files = names_in("/tmp");
        for (game, table) in TABLES {
            let line = recipe(&format!("merge {game} \"$t\""));
            let before = fs::read(table).unwrap();

            fs::write("/var/link-drops", "").unwrap();
            site.run(line).expect(255, "closed by remote host");
            assert_eq!(fs::read(table).unwrap(), before);

            fs::remove_file("/var/link-drops").unwrap();
            assert_eq!(site.run(line).cleanly(), "");
            assert_ne!(fs::read(table).unwrap(), before);

            // The other machine's table is first new and empty, and then damaged.
            let remote = format!("/var/other/{}", table.rsplit('/').next().unwrap());
            fs::write(&remote, "").unwrap();
            assert_eq!(site.run(line).cleanly(), "");
            fs::write(&remote, "some other file\n").unwrap();
            site.run(line).expect(1, "is damaged");
        }
        assert_eq!(names_in("/tmp"), temporary_files);
    });
}

#[test]
fn the_message_of_the_day_and_the_web_page_are_for_all_to_read() {
    on_sites(|site| {
        site.follow("merge greed \"$t\"");
        let [motd, page] = PUBLISHED.map(|(part, path)| {
            assert_eq!(site.follow(part), "");
            ADA.output(&format!("cat {path}"))
        });
        let [greed, _] = site.listings();
        assert!(motd.lines().count() == 3 && greed.starts_with(&motd) && greed != motd);
        let page: serde_json::Value = serde_json::from_str(&page).unwrap();
        assert_eq!(page[0]["user"], "ada");
    });
}

#[test]
fn a_failure_leaves_the_old_message_of_the_day_and_web_page() {
    on_sites(|site| {
        let assert_kept = |run: &dyn Fn(&str) -> Finished, status, reason| {
            for (part, path) in PUBLISHED {
                run(recipe(part)).expect(status, reason);
                assert_eq!(fs::read_to_string(path).unwrap(), "Welcome\n");
            }
            assert_eq!(names_in("/etc"), ["group", "motd", "passwd"]);
            assert_eq!(names_in("/var/www/html"), ["snake4.json"]);
        };
        if site == Site::CronWithPathLine {
            assert_kept(&|line| from_cron(CRONS_PATH, line), 127, "not found");
        }
        assert_kept(
            &|line| site.run(&format!("ulimit -f 0; {line}")),
            1,
            "File too large",
        );
        shell(&format!(
            "echo some junk | tee {GREED_SITE} >> {SNAKE4_SITE}"
        ))
        .succeed();
        assert_kept(&|line| site.run(line), 1, "is damaged");
        shell(&format!("rm {GREED_SITE} {SNAKE4_SITE}")).succeed();
        assert_kept(&|line| site.run(line), 1, "No such file");
    });
}

#[test]
fn the_daily_check_reports_damage_until_it_is_repaired() {
    on_sites(|site| {
        let job = lines_in("crontab")[1].splitn(6, ' ').last().unwrap();
        let honest = site.listings();
        for (game, table) in TABLES {
            shell(&format!("echo some junk >> {table}")).succeed();
            let checked = site.run(job);
            assert_eq!(
                (checked.status, checked.stdout.lines().count()),
                (1, 3),
                "{checked:?}"
            );
            assert!(checked.stdout.contains(recipe(&format!("repair {game}"))));
            site.follow(&format!("repair {game}"));
            assert_eq!(site.run(job).cleanly(), "");
        }
        assert_eq!(site.listings(), honest);
    });
}

#[test]
fn the_guide_tells_our_greed_from_the_original() {
    with_originals(|| {
        let (site, line) = (Site::RootShell, recipe("GREED_SCOREFILE"));
        site.set_up();
        let ours = site.run(line);
        let message = ours.stderr.trim().strip_prefix("greed: ").unwrap();
        assert!(ours.status == 1 && GUIDE.contains(message), "{ours:?}");

        fs::copy("/var/bin/original/greed", "/usr/local/games/greed").unwrap();
        assert_eq!(site.run(line).cleanly(), "No high scores.\n");
    });
}
