//! A stand-in for the source tree, in which `make` can be run.

use std::path::Path;
use std::process::Command;

use harness::process::{Run, shell};
use harness::programs::{self, SCORE_FOLDER, workspace};
use tempfile::TempDir;

/// The crates that have programs, each of which is also a Debian package and an RPM.
pub const PACKAGES: [&str; 4] = ["greed", "snake4", "snake-ioccc", "gamescores"];

/// A copy of the source tree that looks freshly built, with an empty `root` folder to install into.
pub fn built_tree() -> TempDir {
    let tree = TempDir::new().unwrap();
    shell(&format!(
        r#"cp -r Makefile Cargo.* LICENSE docs man packaging common scores greed snake4 snake-ioccc "$TREE"
           mkdir -p "$TREE/target/release"; cd "$BUILT"; cp {} "$TREE/target/release"
           cd "$TREE"; echo {SCORE_FOLDER} > target/release/scoredir; mkdir -m 777 root; chmod -R a+rX ."#,
        programs::ALL.join(" ")
    ))
    .current_dir(workspace())
    .envs([("TREE", tree.path()), ("BUILT", programs::folder())])
    .succeed();
    tree
}

/// A make command that installs under `root`, with a strict umask. It fails if it tries to run Cargo.
pub fn make(tree: &Path, arguments: &str) -> Command {
    let mut command = shell(&format!(
        "umask 077; make -s CARGO=false DESTDIR=root scoredir={SCORE_FOLDER} {arguments}"
    ));
    for name in [
        "MAKEFLAGS",
        "PREFIX",
        "CARGO_TARGET_DIR",
        "CARGO_BUILD_TARGET_DIR",
        "CARGO_BUILD_TARGET",
    ] {
        command.env_remove(name);
    }
    command.current_dir(tree);
    command
}
