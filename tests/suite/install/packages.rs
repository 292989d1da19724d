//! Builds the source archive and the packages, and installs them in a throw-away copy of this system.
//! These tests are slow, so only `make test-packages` runs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

use harness::home::Home;
use harness::machine::with_private_mounts;
use harness::process::{Run, shell};
use harness::programs::{self, workspace};
use harness::terminal::Terminal;
use harness::xserver::{LARGE, XServer};

use crate::helpers::source_tree::PACKAGES;

/// The last commit of the release before this one.
const PREVIOUS_RELEASE: &str = "0a39427";
const COMPARE_TABLES: &str =
    "cmp /var/games/greed/greed.hs /in/greed-full.hs; cmp /var/games/snake4.score /in/full.score";
const FILL_TABLES: &str = "cat /in/greed-full.hs > /var/games/greed/greed.hs; cat /in/full.score > /var/games/snake4.score";
const PRINT_MODES: &str = "stat -c '%U:%G %a' $(which greed snake4 snake4scores) /var/games/greed/greed.hs /var/games/snake4.score";
const RIGHT_MODES: &str =
    "root:games 2755\nroot:games 2755\nroot:games 2755\nroot:games 664\nroot:games 664\n";
/// `su -` gives root this `PATH`, which has no games folder.
const CHECK_AS_ROOT: &str = "PATH=/usr/sbin:/usr/bin:/sbin:/bin gamescores check";
const AS_A_USER: &str =
    "setpriv --reuid=61001 --regid=61001 --clear-groups env TERM=tmux HOME=/nonexistent";

/// Runs `script` as if typed in a fresh shell, without the variables that Cargo, rustup and make have set.
fn as_typed(script: &str) -> Command {
    const SET_BY_TOOLS: [&str; 6] = [
        "CARGO",
        "RUSTUP_HOME",
        "RUSTUP_TOOLCHAIN",
        "MAKE",
        "MFLAGS",
        "LD_LIBRARY_PATH",
    ];
    let mut command = shell(script);
    let home = std::env::home_dir().unwrap();
    for (name, value) in std::env::vars_os() {
        let name = name.to_string_lossy();
        let is_set_by_tools = SET_BY_TOOLS.iter().any(|prefix| name.starts_with(prefix));
        // rustup sets these two to their defaults. Any other value is the user's own, and must stay.
        let is_users_choice = matches!(&*name, "CARGO_HOME" | "RUSTUP_HOME")
            && Path::new(&value).parent() != Some(&home);
        if is_set_by_tools && !is_users_choice {
            command.env_remove(&*name);
        }
    }
    // The packages need a maintainer whose address lintian accepts, and git may have none configured.
    command.envs([
        ("DEBFULLNAME", "Package Test"),
        ("DEBEMAIL", "package-test@example.org"),
    ]);
    command
}

/// Builds the archive and the packages on first use, and returns their folder.
fn dist() -> PathBuf {
    static BUILT: Once = Once::new();
    BUILT.call_once(|| {
        for command in ["make deb", "make rpm"] {
            let log = as_typed(command).current_dir(workspace()).succeed();
            assert!(
                log.contains("test result: ok"),
                "{command} should run the unit tests"
            );
        }
    });
    workspace().join("target/dist")
}

fn archive() -> PathBuf {
    dist().join(format!("unix-games-{}.tar.gz", env!("CARGO_PKG_VERSION")))
}

/// Like [`in_scratch_root_with`], where the older packages are Debian's own.
fn in_scratch_root(test: impl FnOnce(&dyn Fn(&str) -> String) + Send) {
    if let Some(originals) = programs::originals_or_skip() {
        in_scratch_root_with(&originals, test);
    }
}

/// Runs `test` with a function that runs scripts in a throw-away overlay of this system. There,
/// `/in` holds sample score files and our packages, and `/in/older` the packages in the folder `older`.
fn in_scratch_root_with(older: &Path, test: impl FnOnce(&dyn Fn(&str) -> String) + Send) {
    let (dist, scratch) = (dist(), tempfile::tempdir().unwrap());
    with_private_mounts(|| {
        shell(
            r#"mount -t tmpfs scratch "$SCRATCH"; cd "$SCRATCH"; mkdir upper work root
               mount -t overlay -o lowerdir=/,upperdir=upper,workdir=work scratch root
               mount --bind /dev root/dev; mount --bind /proc root/proc
               mkdir -p root/in/older; cp "$OLDER"/*.deb root/in/older
               cp "$DIST"/*.deb "$DIST"/*.rpm "$DIST"/unix-games_* "$RECORDINGS"/score-files/* root/in
               chroot root sh -ec 'dpkg --purge greed snake4 snake-ioccc gamescores; rm -rf /var/games'"#,
        )
        .envs([
            ("SCRATCH", scratch.path()),
            ("DIST", &dist),
            ("OLDER", older),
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
    // Debian 12's lintian is older than `Static-Built-Using`.
    shell("lintian --fail-on error,warning --suppress-tags unknown-field ./*.deb ./*.dsc")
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
        run(&format!("dpkg --install /in/older/*.deb; {FILL_TABLES}"));
        let listings = run("greed -s; snake4scores");
        for _ in ["upgrade", "reinstall"] {
            run(&format!(
                "dpkg --install --refuse-downgrade /in/*.deb; {COMPARE_TABLES}; snake4 -V | grep clone"
            ));
            assert_eq!(
                (run(PRINT_MODES), run("greed -s; snake4scores")),
                (RIGHT_MODES.to_owned(), listings.clone())
            );
            assert_eq!(run("ls /var/games"), "greed\nsnake4.score\n");
        }
        run(&format!(
            "dpkg --remove greed snake4 snake-ioccc gamescores; {COMPARE_TABLES}; dpkg --install /in/*.deb; {COMPARE_TABLES}"
        ));
        let printed = run("dpkg --purge greed snake4 snake-ioccc gamescores");
        let (before_the_offer, _) = printed.split_once("a copy is in").unwrap();
        assert!(before_the_offer.contains("A purge deletes"), "{printed}");
        assert_eq!(run("find /var -path '/var/games/*'"), "");
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn upgrading_from_the_previous_release_keeps_the_tables_and_the_recordings() {
    let previous = Home::default();
    as_typed(
        r#"git -C "$SOURCE" archive "$COMMIT" | tar --extract
           DEB_BUILD_OPTIONS="noopt nocheck" make deb"#,
    )
    .env("SOURCE", workspace())
    .env("COMMIT", PREVIOUS_RELEASE)
    .current_dir(previous.path(""))
    .succeed();
    in_scratch_root_with(&previous.path("target/dist"), |run| {
        let as_player = format!("{AS_A_USER} HOME=/player SNAKE4_UI=terminal");
        run(&format!(
            "dpkg --install /in/older/*.deb; install -d -o 61001 /player
             echo hjkl | {as_player} greed; echo 1k | {as_player} snake4
             printf '\\033OAq' | {as_player} snake-ioccc"
        ));
        let kept = format!(
            "cksum /var/games/greed/* /var/games/snake4*; greed -s; snake4scores
             for game in greed snake4 snake; do {as_player} $game-replay show; done"
        );
        let before = run(&kept);
        assert!(before.contains("61001") && before.contains("recording snake 1"));

        // apt leaves a package alone unless its version is higher.
        let printed = run("apt-get install --yes /in/*.deb");
        assert!(printed.contains("4 upgraded"), "{printed}");
        assert_eq!((run(&kept), &*run(PRINT_MODES)), (before, RIGHT_MODES));
        let version = env!("CARGO_PKG_VERSION");
        assert!(run("snake4 -V").contains(&format!("(Rust clone {version})")));
        run(CHECK_AS_ROOT);
        run(&format!("echo qy | {as_player} greed-replay resume"));
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn going_back_to_debians_packages_leaves_a_dated_copy_of_snake4s_table() {
    for way_back in [
        "",
        "dpkg --remove greed snake4;",
        "cd /var/games; mv snake4.score /shared; ln -s /shared snake4.score;",
    ] {
        in_scratch_root(|run| {
            run(&format!("dpkg --install /in/*.deb; {FILL_TABLES}"));
            let open_in_a_game = run("stat -c %i /var/games/snake4.score");
            let printed = run(&format!("{way_back} dpkg --install /in/older/*.deb 2>&1"));
            let copy = run("ls /var/games/snake4.score?*");
            let shape = copy.replace("snake4", "").replace(char::is_numeric, "0");
            assert_eq!(shape, "/var/games/.score.saved-0000-00-00-000000\n");
            assert!(
                printed.contains(&format!("a copy is in {copy}")),
                "{printed}"
            );
            run(&format!("cmp /in/full.score {copy}"));
            assert!(!way_back.is_empty() || run(&format!("stat -c %i {copy}")) == open_in_a_game);
            run(
                "cmp /in/greed-full.hs /var/games/greed/greed.hs; ! cmp /in/full.score /var/games/snake4.score",
            );

            let commands: Vec<_> = printed
                .lines()
                .filter_map(|line| Some(line.split_once("run: ")?.1))
                .collect();
            let [with_gamescores, with_the_original] = commands[..] else {
                panic!("two commands should be offered: {printed}");
            };
            let server = XServer::start(LARGE);
            let on_a_display = format!("DISPLAY={} {with_the_original}", server.display);
            run("cp /var/games/snake4.score /debians-table");
            for command in [with_gamescores, &on_a_display] {
                run(&format!(
                    "cat /debians-table > /var/games/snake4.score; {command}"
                ));
                // Debian's table comes with one entry, by sverrehu. It pushes the last entry out of a full table.
                assert_eq!(
                    run("grep -v ^sverrehu, /var/games/snake4.score"),
                    run("head -n -1 /in/full.score")
                );
            }
        });
    }
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn an_aborted_or_half_done_upgrade_keeps_snake4s_table() {
    in_scratch_root(|run| {
        run(&format!("dpkg --install /in/older/*.deb; {FILL_TABLES}"));
        // Another package owns one of our files, so unpacking fails after preinst has run.
        run("mkdir -p /rival/DEBIAN /rival/usr/share/icons/hicolor/scalable/apps; cd /rival
             touch usr/share/icons/hicolor/scalable/apps/snake4.svg
             printf 'Package: rival\nVersion: 1\nArchitecture: all\nMaintainer: -\nDescription: -\n' > DEBIAN/control
             dpkg-deb --build . /rival.deb; dpkg --install /rival.deb");
        run(&format!(
            "if dpkg --install /in/snake4_*.deb; then exit 1; fi; {COMPARE_TABLES}; test -L /usr/games/snake4scores"
        ));
        assert_eq!(run("ls /var/games"), "greed\nsnake4.score\n");

        run(&format!(
            "dpkg --purge rival; dpkg --unpack /in/snake4_*.deb; dpkg --unpack /in/snake4_*.deb; dpkg --remove snake4; {COMPARE_TABLES}"
        ));
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn the_packaged_games_work_for_an_ordinary_user() {
    in_scratch_root(|run| {
        run("dpkg --install /in/*.deb");
        assert_eq!(run(PRINT_MODES), RIGHT_MODES);
        run(CHECK_AS_ROOT);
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
        run(CHECK_AS_ROOT);
        run(
            "rpm --query --list snake4 | grep -x /usr/share/metainfo/unix_games.clones.snake4.metainfo.xml",
        );
        assert_eq!(
            (run(PRINT_MODES), run("which greed")),
            (RIGHT_MODES.to_owned(), "/usr/bin/greed\n".to_owned())
        );
        assert_eq!(
            run("find /usr/bin/snake?* -perm /6000"),
            "/usr/bin/snake4\n/usr/bin/snake4scores\n"
        );
        run(&format!(
            "echo hl | {AS_A_USER} greed; grep 61001 /var/games/greed/greed.hs"
        ));
        run(&format!(
            "{FILL_TABLES}; rpm --reinstall --nodeps /in/*.rpm; {COMPARE_TABLES}"
        ));
        run(
            "rpm --erase greed snake4 snake-ioccc gamescores; cd /var/games
             cmp greed/greed.hs.rpmsave /in/greed-full.hs; cmp snake4.score.rpmsave /in/full.score",
        );
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn the_archive_and_the_debs_build_with_no_network_and_to_the_same_bytes_elsewhere() {
    // The folder may still have the archives of earlier releases.
    const PRINT_SUMS: &str = concat!(
        "cd target/dist; sha256sum unix-games-",
        env!("CARGO_PKG_VERSION"),
        ".tar.gz *.deb debug/*.deb"
    );
    let scratch = Home::default();
    let folder = scratch.path("another folder");
    fs::create_dir(&folder).unwrap();
    fs::create_dir(scratch.path(".cargo")).unwrap();
    // The packages must not change when the user has Rust flags in Cargo's configuration or environment.
    scratch.write(
        ".cargo/config.toml",
        "build.rustflags = '-g'\ntarget.'cfg(unix)'.rustflags = '-g'",
    );
    as_typed(
        r#"tar --extract --file "$ARCHIVE" --strip-components=1
           CARGO_HOME="$PWD/empty" DEB_BUILD_OPTIONS=nocheck unshare --net make deb"#,
    )
    .env("ARCHIVE", archive())
    .envs([("RUSTFLAGS", ""), ("CARGO_ENCODED_RUSTFLAGS", "-g")])
    .current_dir(&folder)
    .succeed();
    let sums = |tree: &Path| shell(PRINT_SUMS).current_dir(tree).succeed();
    assert_eq!(sums(&folder), sums(workspace()));
    assert_eq!(sums(&folder).lines().count(), 1 + 2 * PACKAGES.len());
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn each_package_has_its_notices_its_symbols_and_its_list_of_crates() {
    for package in PACKAGES {
        let ask = |script| {
            shell(script)
                .env("P", package)
                .current_dir(dist())
                .succeed()
        };
        assert!(ask("dpkg-deb --contents ${P}_*.deb").contains("THIRD-PARTY-NOTICES"));
        assert!(ask("dpkg-deb --contents debug/$P-dbgsym_*.deb").contains(".debug"));
        assert!(
            ask("dpkg-deb --field ${P}_*.deb Static-Built-Using").contains(", rust-libc (= 0.2.")
        );
        let about = ask("rpm --query --package --list --provides $P-[0-9]*.rpm");
        assert!(
            about.contains("THIRD-PARTY-NOTICES") && about.contains("bundled(crate(libc)) = 0.2."),
            "{about}"
        );
    }
    shell("dpkg --compare-versions $(dpkg-deb --field greed_*.deb Version) gt 4.5-3; rpm -qlp debug/*.rpm | grep greed.*debug; ls source/*.src.rpm")
        .current_dir(dist())
        .succeed();
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn the_source_package_builds_and_obeys_noopt_nostrip_and_nocheck() {
    let scratch = Home::default();
    let log = as_typed(
        r#"dpkg-source --extract "$DIST"/*.dsc source; cd source
           DEB_BUILD_OPTIONS="noopt nostrip nocheck" dpkg-buildpackage --build=binary --no-sign --no-check-builddeps 2>&1
           dpkg-deb --extract ../greed_*.deb ../greed; ls ..; readelf --sections ../greed/usr/games/greed"#,
    )
    .env("DIST", dist())
    .current_dir(scratch.path(""))
    .succeed();
    assert!(
        log.contains(".debug_info") && !log.contains("dbgsym") && !log.contains("test result"),
        "{log}"
    );
    // An optimised build would have inlined this function.
    assert!(
        scratch
            .output("nm --demangle greed/usr/games/greed")
            .contains("greed::game::Game::score")
    );
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn the_autopkgtest_passes_and_reconfiguring_mends_the_tables() {
    in_scratch_root(|run| {
        run("dpkg --install /in/*.deb; dpkg-source --extract /in/*.dsc /source");
        assert!(run("autopkgtest --no-built-binaries /source -- null 2>&1").contains("PASS"));
        run(
            "cd /var/games; chown 61001:0 greed/greed.hs snake4.score; chmod 600 greed/greed.hs snake4.score",
        );
        assert_eq!(
            run(&format!("dpkg-reconfigure greed snake4; {PRINT_MODES}")),
            RIGHT_MODES
        );
    });
}

#[test]
#[ignore = "slow; make test-packages runs it"]
fn cargo_install_from_git_gives_every_program() {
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
        .args(PACKAGES)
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
        "requires a subcommand",
        "No games",
        "No games",
        "No games",
    ];
    for (program, first_screen) in programs::ALL.iter().zip(first_screens) {
        Terminal::start(home.command(&format!("bin/{program}"))).wait_for(first_screen);
    }
}
