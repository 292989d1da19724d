//! The source archive and the packages, really built and really installed. `make test-packages` runs these.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

use harness::home::Home;
use harness::machine::with_private_mounts;
use harness::process::{Run, shell};
use harness::programs::{self, workspace};
use harness::terminal::Terminal;

const TABLES: &str =
    "cmp /var/games/greed/greed.hs /in/greed-full.hs; cmp /var/games/snake4.score /in/full.score";
const FILL_TABLES: &str = "cat /in/greed-full.hs > /var/games/greed/greed.hs; cat /in/full.score > /var/games/snake4.score";
const MODES: &str =
    "stat -c '%U:%G %a' $(which greed snake4) /var/games/greed/greed.hs /var/games/snake4.score";
const RIGHT_MODES: &str = "root:games 2755\nroot:games 2755\nroot:games 664\nroot:games 664\n";
const AS_A_USER: &str =
    "setpriv --reuid=61001 --regid=61001 --clear-groups env TERM=tmux HOME=/nonexistent";

/// The folder with the archive and the packages.
fn dist() -> PathBuf {
    static BUILT: Once = Once::new();
    BUILT.call_once(|| {
        // lintian refuses an address that cannot take mail, and a checkout may have none.
        let identity = [
            ("DEBFULLNAME", "Package Test"),
            ("DEBEMAIL", "package-test@example.org"),
        ];
        Command::new("make")
            .args(["deb", "rpm"])
            .envs(identity)
            .current_dir(workspace())
            .succeed();
    });
    workspace().join("target/dist")
}

/// Runs `test` with a function that runs scripts in a throw-away overlay of this system. In there
/// `/in` has score files, our packages, and Debian's under `debian`.
fn in_scratch_root(test: impl FnOnce(&dyn Fn(&str) -> String) + Send) {
    let Some(originals) = programs::originals_or_skip() else {
        return;
    };
    let (dist, scratch) = (dist(), tempfile::tempdir().unwrap());
    with_private_mounts(|| {
        shell(
            r#"mount -t tmpfs scratch "$SCRATCH"; cd "$SCRATCH"; mkdir upper work root
               mount -t overlay -o lowerdir=/,upperdir=upper,workdir=work scratch root
               mount --bind /dev root/dev; mount --bind /proc root/proc
               mkdir -p root/in/debian; cp "$ORIGINALS"/*.deb root/in/debian
               cp "$DIST"/*.deb "$DIST"/*.rpm "$RECORDINGS"/score-files/* root/in
               chroot root sh -ec 'dpkg --purge greed snake4 snake-ioccc; rm -rf /var/games'"#,
        )
        .envs([
            ("SCRATCH", scratch.path()),
            ("DIST", &dist),
            ("ORIGINALS", &originals),
            ("RECORDINGS", &programs::recordings()),
        ])
        .succeed();
        test(&|script| {
            let path = "/usr/sbin:/usr/bin:/sbin:/bin:/usr/games";
            let mut chroot = Command::new("chroot");
            chroot
                .arg(scratch.path().join("root"))
                .args(["sh", "-ec", script])
                .env_clear()
                .env("PATH", path)
                .succeed()
        });
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn lintian_has_no_error_or_warning() {
    shell("lintian --fail-on error,warning ./*.deb")
        .current_dir(dist())
        .succeed();
    let contents = shell("for package in ./*.deb; do dpkg-deb --contents $package; done")
        .current_dir(dist())
        .succeed();
    assert!(contents.contains("games/snake-ioccc\n") && !contents.contains("games/snake\n"));
    assert!(
        contents
            .lines()
            .filter(|line| line.contains("./var/"))
            .all(|line| line.starts_with('d')),
        "{contents}"
    );
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn upgrading_from_debians_packages_reinstalling_and_removing_keep_both_tables() {
    in_scratch_root(|run| {
        run(&format!("dpkg --install /in/debian/*.deb; {FILL_TABLES}"));
        let listings = run("greed -s; snake4scores");
        for _ in ["upgrade", "reinstall"] {
            run(&format!(
                "dpkg --install --refuse-downgrade /in/*.deb; {TABLES}; snake4 -V | grep clone"
            ));
            assert_eq!(
                (run(MODES), run("greed -s; snake4scores")),
                (RIGHT_MODES.to_owned(), listings.clone())
            );
            assert_eq!(run("ls /var/games"), "greed\nsnake4.score\n");
        }
        run(&format!(
            "dpkg --remove greed snake4 snake-ioccc; {TABLES}; dpkg --install /in/*.deb; {TABLES}"
        ));
        assert_eq!(
            run("dpkg --purge greed snake4 snake-ioccc >&2; find /var -path '/var/games/*'"),
            ""
        );
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn an_aborted_or_half_done_upgrade_keeps_snake4s_table() {
    in_scratch_root(|run| {
        run(&format!("dpkg --install /in/debian/*.deb; {FILL_TABLES}"));
        // Another package owns one of our files, so unpacking fails after preinst has run.
        run("mkdir -p /rival/DEBIAN /rival/usr/share/icons/hicolor/scalable/apps; cd /rival
             touch usr/share/icons/hicolor/scalable/apps/snake4.svg
             printf 'Package: rival\nVersion: 1\nArchitecture: all\nMaintainer: -\nDescription: -\n' > DEBIAN/control
             dpkg-deb --build . /rival.deb; dpkg --install /rival.deb");
        run(&format!(
            "if dpkg --install /in/snake4_*.deb; then exit 1; fi; {TABLES}; test -L /usr/games/snake4scores"
        ));
        assert_eq!(run("ls /var/games"), "greed\nsnake4.score\n");

        run(&format!(
            "dpkg --purge rival; dpkg --unpack /in/snake4_*.deb; dpkg --unpack /in/snake4_*.deb; dpkg --remove snake4; {TABLES}"
        ));
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn the_packaged_games_work_for_an_ordinary_user() {
    in_scratch_root(|run| {
        run("dpkg --install /in/*.deb");
        assert_eq!(run(MODES), RIGHT_MODES);
        run(&format!(
            "echo hl | {AS_A_USER} greed; echo 1 | {AS_A_USER} SNAKE4_UI=terminal snake4"
        ));
        run("grep 61001 /var/games/greed/greed.hs; grep 61001 /var/games/snake4.score");
        assert!(run(&format!("printf 'n\\n11\\n' | {AS_A_USER} snake-play")).contains("YOU WIN!"));
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn the_rpms_install_set_gid_and_keep_the_tables() {
    in_scratch_root(|run| {
        run("rpm --install --nodeps /in/*.rpm");
        assert_eq!(
            (run(MODES), run("which greed")),
            (RIGHT_MODES.to_owned(), "/usr/bin/greed\n".to_owned())
        );
        assert_eq!(
            run("find /usr/bin/snake?* -perm /6000"),
            "/usr/bin/snake4\n"
        );
        run(&format!(
            "echo hl | {AS_A_USER} greed; grep 61001 /var/games/greed/greed.hs"
        ));
        run(&format!(
            "{FILL_TABLES}; rpm --reinstall --nodeps /in/*.rpm; {TABLES}"
        ));
        run(
            "rpm --erase greed snake4 snake-ioccc; cd /var/games
             cmp greed/greed.hs.rpmsave /in/greed-full.hs; cmp snake4.score.rpmsave /in/full.score",
        );
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn the_archive_builds_with_no_network_and_takes_the_score_folder() {
    let scratch = Home::default();
    shell(
        r#"tar --extract --file "$ARCHIVE" --strip-components=1
           env -u CARGO_TARGET_DIR CARGO_HOME="$PWD/empty" unshare --user --map-root-user --net make scoredir="$PWD""#,
    )
    .env("ARCHIVE", dist().join(format!("unix-games-{}.tar.gz", env!("CARGO_PKG_VERSION"))))
    .current_dir(scratch.path(""))
    .succeed();
    scratch.write("snake4.score", programs::score_file("million.score"));
    assert!(
        scratch
            .output("target/release/snake4scores")
            .contains("1234567")
    );
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn cargo_install_from_git_gives_all_seven_programs() {
    let home = Home::default();
    Command::new(env!("CARGO"))
        .args([
            "install",
            "--locked",
            "--root",
            ".",
            "--target-dir",
            "build",
            "--git",
        ])
        .arg(format!("file://{}", workspace().display()))
        .args(["greed", "snake4", "snake-ioccc"])
        .env("GAMES_SCORE_DIR", programs::SCORE_FOLDER)
        .current_dir(home.path(""))
        .succeed();
    assert_eq!(
        fs::read_dir(home.path("bin")).unwrap().count(),
        programs::ALL.len()
    );
    let first_screens = [
        "Score: 0",
        "to play",
        "score lvl",
        "X:39/79",
        "No problems",
        "wall foreground",
        "colours?",
    ];
    for (program, first_screen) in programs::ALL.iter().zip(first_screens) {
        Terminal::start(home.command(&format!("bin/{program}"))).wait_for(first_screen);
    }
}

/// Only link-time optimisation makes it so with every linker, so the programs under test cannot show it.
#[test]
#[ignore = "slow; make test-packages runs it"]
fn snake4scores_links_neither_curses_nor_x() {
    let unpacked = Home::default();
    shell("dpkg-deb --extract snake4_*.deb \"$INTO\"")
        .env("INTO", unpacked.path(""))
        .current_dir(dist())
        .succeed();
    let libraries = |program| unpacked.output(&format!("ldd usr/games/{program}"));
    assert!(libraries("snake4").contains("curses"));
    assert!(
        ["curses", "tinfo", "libX", "xcb"]
            .iter()
            .all(|name| !libraries("snake4scores").contains(name))
    );
}
