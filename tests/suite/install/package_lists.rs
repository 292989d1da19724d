//! The packages' lists of crates and files, and their build rules, checked without compiling anything.
//! `make check-packaging` runs these tests, because they need the packagers' tools.

use std::fs;

use harness::home::Home;
use harness::process::{Run, shell};
use harness::programs::workspace;
use tempfile::TempDir;

use crate::helpers::source_tree::{PACKAGES, built_tree};

fn read(file: &str) -> String {
    fs::read_to_string(workspace().join(file)).unwrap()
}

/// Runs `script` in `tree`, without the settings of the `make` that is running the tests.
fn run_in(tree: &TempDir, script: &str) -> String {
    let script =
        format!("unset MAKEFLAGS MAKELEVEL CARGO_TARGET_DIR; export CARGO=false; {script}");
    shell(&script).current_dir(tree.path()).succeed()
}

/// A tree that looks as a package's does after its build step, with the Debian files in place.
fn packagers_tree() -> TempDir {
    let tree = built_tree();
    fs::write(tree.path().join("CHANGELOG.md"), read("CHANGELOG.md")).unwrap();
    fs::write(tree.path().join("README.md"), read("README.md")).unwrap();
    run_in(
        &tree,
        r"echo /var/games > target/release/scoredir; cp -r packaging/debian debian
          printf 'unix-games (1) unstable; urgency=low\n\n  * Test.\n\n -- Test <test@example.org>  %s\n' \
              'Thu, 01 Jan 2026 00:00:00 +0000' > debian/changelog",
    );
    tree
}

#[test]
#[ignore = "make check-packaging runs it"]
fn the_rpm_spec_and_the_notices_name_the_crates_that_are_linked() {
    let (spec, notices) = (
        read("packaging/rpm/unix-games.spec"),
        read("packaging/THIRD-PARTY-NOTICES"),
    );
    for package in PACKAGES {
        let linked = shell(&format!("packaging/linked-crates {package}"))
            .current_dir(workspace())
            .succeed();
        let (_, section) = spec.split_once(&format!("# Crates of {package},")).unwrap();
        let bundled = (section.lines().take_while(|line| !line.is_empty()))
            .filter_map(|line| Some(line.split_once("bundled(crate(")?.1.replace(")) =", "")));
        // An RPM's version cannot have the metadata that follows a plus sign.
        let wanted = linked.lines().map(|line| line.split('+').next().unwrap());
        assert_eq!(
            Vec::from_iter(bundled),
            Vec::from_iter(wanted),
            "{package}: run make notices"
        );
        assert!(linked.contains("libc 0.2."));
        for line in linked.lines() {
            assert!(
                notices.contains(&format!("\n{line}\n")),
                "{line}: run make notices"
            );
        }
    }
}

#[test]
#[ignore = "make check-packaging runs it"]
fn the_archive_has_no_prebuilt_library_and_debians_copyright_names_each_complete_crate() {
    let scratch = Home::default();
    let files = shell(r#"packaging/make-dist "$ARCHIVE" >&2; tar -tf "$ARCHIVE""#)
        .env("ARCHIVE", scratch.path("source.tar.gz"))
        .current_dir(workspace())
        .succeed();
    let is_prebuilt = |file: &&str| {
        [".a", ".lib", ".dll", ".so", ".o", ".wasm", ".exe"]
            .iter()
            .any(|end| file.ends_with(end))
    };
    assert_eq!(files.lines().find(is_prebuilt), None);
    let copyright = read("packaging/debian/copyright");
    let complete = files
        .lines()
        .filter_map(|file| file.strip_suffix("/Cargo.toml.orig")?.split_once('/'));
    let unnamed: Vec<_> = complete
        .clone()
        .filter(|(_, folder)| !copyright.contains(&format!("Files: {folder}/*")))
        .collect();
    assert!(complete.count() > 30 && unnamed.is_empty(), "{unnamed:?}");
}

/// rpmbuild fails if a listed file is missing, or if an installed one is not listed.
#[test]
#[ignore = "make check-packaging runs it"]
fn the_rpm_spec_has_this_version_and_lists_exactly_what_is_installed() {
    let built = run_in(
        &packagers_tree(),
        r#"rpmbuild -bb --build-in-place --nodeps --without check packaging/rpm/unix-games.spec \
               --define "_topdir $PWD/rpm" --define "_dbpath $PWD/rpm/database" --define 'make_build true' \
               --define 'debug_package %nil' --define '_binary_payload w0.gzdio' >&2
           ls rpm/RPMS/*"#,
    );
    let version = format!("{}-1", env!("CARGO_PKG_VERSION"));
    assert_eq!(built.matches(&version).count(), PACKAGES.len(), "{built}");
}

#[test]
#[ignore = "make check-packaging runs it"]
fn the_debs_list_exactly_what_is_installed() {
    let programs = run_in(
        &packagers_tree(),
        "(debian/rules override_dh_auto_install; dh_install; dh_installdocs; dh_missing --fail-missing) >&2
         ls debian/greed/usr/games",
    );
    assert_eq!(programs, "greed\ngreed-replay\n");
}

#[test]
#[ignore = "make check-packaging runs it"]
fn debians_rules_give_rustc_each_flag_and_no_empty_argument() {
    let tree = packagers_tree();
    let remap = format!("--remap-path-prefix={}=.", tree.path().display());
    for (settings, flags) in [
        ("RUSTFLAGS= DEB_LDFLAGS_SET=", &[][..]),
        ("RUSTFLAGS=' ' DEB_LDFLAGS_SET=-s", &["-Clink-arg=-s"]),
        ("RUSTFLAGS='-g  -O' DEB_LDFLAGS_SET=", &["-g", "-O"]),
    ] {
        let show = r#"--eval 'show: ; @printf %s "$$CARGO_ENCODED_RUSTFLAGS"' show"#;
        let encoded = run_in(&tree, &format!("{settings} debian/rules {show}"));
        let wanted = [flags, &[&remap]].concat();
        assert_eq!(Vec::from_iter(encoded.split('\x1f')), wanted, "{settings}");
    }
}
