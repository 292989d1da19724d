//! The scripts that prepare a build, on other systems as faked by a `PATH` full of one-line programs.

use std::process::Command;

use harness::process::{Finished, Run, shell};
use harness::programs::workspace;
use tempfile::TempDir;

/// A system whose only programs are a few POSIX tools and the fakes that a test adds.
struct FakeSystem(TempDir);

impl FakeSystem {
    /// A system that `uname` calls `name`. It has Rust and a C compiler, and its user is not root.
    fn named(name: &str) -> Self {
        let bin = TempDir::new().unwrap();
        shell(
            "for tool in sh sed awk cut tr grep dirname env; do ln -s $(command -v $tool) .; done",
        )
        .current_dir(&bin)
        .succeed();
        Self(bin)
            .with("uname", &format!("echo {name}"))
            .with("id", "echo 1000")
            .with("rustc", "echo rustc 1.95.0")
            .with("cargo", "")
            .with("cc", "")
    }

    /// Adds or replaces a program, which runs one line of shell.
    fn with(self, program: &str, line: &str) -> Self {
        // A child writes the file: another test's fork could inherit our descriptor and keep the file busy.
        shell(r#"printf '#!/bin/sh\n%s\n' "$1" > "$0"; chmod +x "$0""#)
            .args([program, line])
            .current_dir(&self.0)
            .succeed();
        self
    }

    /// Adds a package manager, which says so on standard output if it is ever run.
    fn with_manager(self, manager: &str) -> Self {
        self.with(manager, &format!(r#"echo "ran {manager} $*""#))
    }

    fn script(&self, name: &str) -> Command {
        let mut command = Command::new(workspace().join("packaging").join(name));
        command.env_clear().env("PATH", self.0.path());
        command
    }

    fn install_tools(&self, purpose: &str) -> Finished {
        self.script("install-tools").arg(purpose).run()
    }
}

/// Asserts that the script installed nothing, and failed after printing `command` for the user to run.
#[track_caller]
fn assert_asks_for(finished: Finished, command: &str) {
    finished.expect(1, &format!("\n    {command}\n"));
    assert_eq!(finished.stdout, "");
}

#[test]
fn rust_versions_are_compared_as_numbers() {
    let with_rust = |version| {
        FakeSystem::named("Linux")
            .with_manager("apt-get")
            .with("rustc", &format!("echo rustc {version}"))
            .install_tools("rust")
    };
    for version in ["1.88.0", "1.95.0", "1.100.0-nightly", "2.0.0"] {
        with_rust(version).cleanly();
    }
    for version in ["1.9.0", "1.63.0"] {
        with_rust(version).expect(1, "rustc-web cargo-web");
    }
    FakeSystem::named("Linux")
        .with("rustc", "")
        .install_tools("rust")
        .expect(1, "Rust 1.88 or later is needed, with Cargo (found: none)");
}

#[test]
fn each_system_is_given_its_own_commands() {
    #[rustfmt::skip]
    let systems = [
        ("Linux", "apk", "apk add", "pkgconf ncurses-dev", "rust cargo"),
        ("Linux", "pacman", "pacman -S --needed", "pkgconf ncurses", "rust"),
        ("Linux", "zypper", "zypper install", "pkg-config ncurses-devel", "rust cargo"),
        ("Linux", "dnf", "dnf install -y", "pkgconf-pkg-config ncurses-devel", "rust cargo"),
        ("Linux", "brew", "brew install", "pkgconf ncurses", "rust"),
        ("FreeBSD", "pkg", "pkg install", "pkgconf ncurses", "rust"),
        ("NetBSD", "pkgin", "pkgin install", "pkgconf ncurses", "rust"),
        ("NetBSD", "pkg_add", "pkg_add", "pkgconf ncurses", "rust"),
    ];
    for (name, manager, install, curses, rust) in systems {
        let typed = |packages| match manager {
            "brew" => format!("{install} {packages}"),
            _ => format!("su - root -c '{install} {packages}'"),
        };
        // This compiler finds no <ncurses.h>.
        let system = FakeSystem::named(name)
            .with_manager(manager)
            .with("cc", "exit 1");
        assert_asks_for(system.install_tools("build"), &typed(curses));
        let system = system.with("rustc", "echo rustc 1.63.0");
        assert_asks_for(system.install_tools("build"), &typed(rust));
    }
}

#[test]
fn opensuses_apt_get_wrapper_is_passed_over_but_debians_apt_get_is_not() {
    let opensuse = FakeSystem::named("Linux")
        .with_manager("apt-get")
        .with_manager("zypper");
    opensuse.install_tools("build").expect(1, "zypper install");
    let debian = opensuse.with("dpkg", "");
    debian.install_tools("build").expect(1, "apt-get install");
}

#[test]
fn root_is_reached_through_sudo_or_else_doas() {
    let system = FakeSystem::named("OpenBSD")
        .with_manager("pkg_add")
        .with("rustc", "")
        .with("doas", "");
    assert_asks_for(system.install_tools("rust"), "doas sh -c 'pkg_add rust'");
    let system = system.with("sudo", "");
    assert_asks_for(system.install_tools("rust"), "sudo sh -c 'pkg_add rust'");
    let system = system.with("id", "echo 0");
    assert_asks_for(system.install_tools("rust"), "pkg_add rust");
}

#[test]
fn a_system_with_its_own_ncurses_needs_no_pkg_config() {
    for name in ["Darwin", "FreeBSD", "OpenBSD"] {
        FakeSystem::named(name).install_tools("build").cleanly();
    }
    let mac = FakeSystem::named("Darwin").with("cc", "exit 1");
    assert_asks_for(mac.install_tools("build"), "xcode-select --install");
}

#[test]
fn a_static_toolchain_needs_the_static_ncurses() {
    let alpine = FakeSystem::named("Linux")
        .with_manager("apk")
        .with("id", "echo 0")
        .with("pkg-config", "");
    alpine.install_tools("build").cleanly();

    let alpine = alpine.with(
        "rustc",
        r#"case $* in --version) echo rustc 1.95.0;; *-crt-static) ;; *) echo 'target_feature="crt-static"';; esac"#,
    );
    assert_asks_for(alpine.install_tools("build"), "apk add ncurses-static");
    alpine
        .script("install-tools")
        .arg("build")
        .env("RUSTFLAGS", "-Ctarget-feature=-crt-static")
        .run()
        .cleanly();

    // This compiler answers -print-file-name with a file that exists.
    alpine
        .with("cc", "echo $0")
        .install_tools("build")
        .cleanly();
}

#[test]
fn apt_installs_what_is_missing_unless_told_only_to_print_it() {
    let debian = FakeSystem::named("Linux")
        .with_manager("apt-get")
        .with("doas", r#"[ "$1" = -n ] || exec "$@""#);
    let packages = "install -y --no-install-recommends pkg-config libncurses-dev";
    let installed = debian.install_tools("build").cleanly();
    assert!(installed.contains(&format!("ran apt-get {packages}\n")));

    let with_setting = |purpose, value| {
        let mut command = debian.script("install-tools");
        command.arg(purpose).env("INSTALL_TOOLS", value).run()
    };
    assert_asks_for(
        with_setting("build", "no"),
        &format!("doas sh -c 'apt-get update && apt-get {packages}'"),
    );
    with_setting("build", "never").expect(2, "INSTALL_TOOLS must be yes or no");
}

#[test]
fn told_only_to_print_it_lists_everything_and_leaves_the_rust_toolchain_alone() {
    let system = FakeSystem::named("Linux")
        .with_manager("apk")
        .with_manager("rustup")
        .with("id", "echo 0")
        .with("cargo", r#"[ "$1" != install ] || echo ran cargo; exit 1"#);
    let mut command = system.script("install-tools");
    command.args(["lint", "notices"]).env("INSTALL_TOOLS", "no");
    for wanted in [
        "rustup component add rustfmt clippy",
        "cargo install --locked --features cli cargo-about@0.9.3",
        "apk add shellcheck mandoc desktop-file-utils appstream jq",
    ] {
        assert_asks_for(command.run(), wanted);
    }
}

#[test]
fn netbsd_links_pkgsrcs_ncurses_with_a_run_path() {
    let variables = |system: &FakeSystem| {
        let mut command = system.script("with-ncurses");
        command
            .args(["sh", "-c", "env | grep -e ^NCURSES -e ^RUSTFLAGS"])
            .env("RUSTFLAGS", "-g");
        let mut lines: Vec<_> = command.run().cleanly().lines().map(String::from).collect();
        lines.sort();
        lines
    };
    assert_eq!(variables(&FakeSystem::named("Linux")), ["RUSTFLAGS=-g"]);

    let netbsd = FakeSystem::named("NetBSD");
    netbsd
        .script("with-ncurses")
        .arg("env")
        .run()
        .expect(1, "ncurses from pkgsrc is needed");
    let netbsd = netbsd.with(
        "pkg-config",
        "case $* in '--cflags ncurses') echo '-DX  -I/usr/pkg/include/ncurses ';; *' ncurses') echo /usr/pkg/lib;; esac",
    );
    assert_eq!(
        variables(&netbsd),
        [
            "NCURSES_RS_CFLAGS=-DX -I/usr/pkg/include/ncurses",
            "NCURSES_RS_RUSTC_FLAGS=-L native=/usr/pkg/lib",
            "NCURSES_RS_RUSTC_LINK_LIB=ncurses",
            "RUSTFLAGS=-g -Clink-arg=-Wl,-rpath,/usr/pkg/lib",
        ]
    );
    for (given, kept) in [("", ""), ("-g", "-g\x1f")] {
        let mut command = netbsd.script("with-ncurses");
        command
            .args(["sh", "-c", "echo $CARGO_ENCODED_RUSTFLAGS"])
            .env("CARGO_ENCODED_RUSTFLAGS", given);
        let wanted = format!("{kept}-Clink-arg=-Wl,-rpath,/usr/pkg/lib\n");
        assert_eq!(command.run().cleanly(), wanted);
    }
}
