//! Reads the user's X resources from the places where libXt, which the original uses, looks for them.

use std::fs::File;
use std::io::Read;
use std::mem;
use std::path::{Path, PathBuf};

use common::process::environment::{locale, variable};
use common::process::home::home_folder;

use super::resources::CLASS;

/// The default for `$XFILESEARCHPATH`. It covers the X folders of Linux, the BSDs and XQuartz.
const SYSTEM_PATH: &str = "/etc/X11/%L/%T/%N:/etc/X11/%l/%T/%N:/etc/X11/%T/%N:/usr/share/X11/%T/%N:\
    /usr/local/lib/X11/%T/%N:/usr/X11R6/lib/X11/%T/%N:/usr/X11R7/lib/X11/%T/%N:/opt/X11/share/X11/%T/%N";
/// Only this many bytes of a file are read.
const LARGEST_FILE: u64 = 1 << 20;
/// Stops files that include each other.
const MOST_INCLUDES: usize = 100;

/// All the user's resources as one text, in which later lines override earlier ones.
///
/// `server` and `screen` are what `xrdb` has loaded for all screens and for this one.
pub fn load_all([server, screen]: [Option<Vec<u8>>; 2]) -> Vec<u8> {
    let home = home_folder();
    let in_home = |name: &str| Some(home.as_ref()?.join(name));
    let host_file = match variable("XENVIRONMENT") {
        Some(file) => Some(PathBuf::from(file)),
        None => in_home(&format!(
            ".Xdefaults-{}",
            gethostname::gethostname().display()
        )),
    };
    let load = |file: Option<PathBuf>| {
        let mut includes_left = MOST_INCLUDES;
        read(&file?, &mut includes_left)
    };
    let parts = [
        load(find(&system_search_path(), "app-defaults")),
        load(find(&user_search_path(home.as_deref()), "")),
        server.or_else(|| load(in_home(".Xdefaults"))),
        screen,
        load(host_file),
    ];
    parts.map(Option::unwrap_or_default).join(&b'\n')
}

fn text_variable(name: &str) -> Option<String> {
    variable(name).map(|value| value.to_string_lossy().into_owned())
}

fn system_search_path() -> String {
    match text_variable("XFILESEARCHPATH") {
        Some(path) => path.replace("%D", SYSTEM_PATH),
        None => SYSTEM_PATH.to_owned(),
    }
}

fn user_search_path(home: Option<&Path>) -> String {
    if let Some(path) = text_variable("XUSERFILESEARCHPATH") {
        return path;
    }
    let home = home.map(|home| home.to_string_lossy().into_owned());
    let mut path = String::new();
    for folder in [text_variable("XAPPLRESDIR"), home].into_iter().flatten() {
        let folder = folder.replace('%', "%%").replace(':', "%:");
        path += &format!("{folder}/%L/%N:{folder}/%l/%N:{folder}/%N:");
    }
    path
}

/// The first file in a search path that exists. `kind` replaces `%T`.
fn find(path: &str, kind: &str) -> Option<PathBuf> {
    expanded(path, kind, &locale())
        .into_iter()
        .find(|file| file.is_file())
}

/// Splits a search path into files, and makes the `%` substitutions of `XtResolvePathname`.
fn expanded(path: &str, kind: &str, language: &str) -> Vec<PathBuf> {
    let (mut files, mut file, mut characters) = (Vec::new(), String::new(), path.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => files.push(mem::take(&mut file).into()),
            '%' => match characters.next() {
                Some('N') => file += CLASS,
                Some('T') => file += kind,
                Some('L') => file += language,
                Some('l') => file.extend(language.split(['_', '.']).next()),
                Some(literal @ ('%' | ':')) => file.push(literal),
                _ => {}
            },
            _ => file.push(character),
        }
    }
    files.push(file.into());
    files
}

/// Reads a resource file, replacing each `#include` line with the file that it names.
/// A relative name starts from the including file's folder.
fn read(path: &Path, includes_left: &mut usize) -> Option<Vec<u8>> {
    // Opening a FIFO or a device could block.
    if !path.is_file() {
        return None;
    }
    let mut text = Vec::new();
    File::open(path)
        .ok()?
        .take(LARGEST_FILE)
        .read_to_end(&mut text)
        .ok()?;
    let expand = |line| {
        let Some(name) = included_by(line) else {
            return Some(line.to_vec());
        };
        *includes_left = includes_left.checked_sub(1)?;
        read(&path.parent()?.join(name), includes_left)
    };
    let lines: Vec<Vec<u8>> = text
        .split(|&byte| byte == b'\n')
        .filter_map(expand)
        .collect();
    Some(lines.join(&b'\n'))
}

/// The file name in a line `#include "name"`.
fn included_by(line: &[u8]) -> Option<&str> {
    let directive = str::from_utf8(line)
        .ok()?
        .trim()
        .strip_prefix('#')?
        .trim_start();
    directive.strip_prefix("include")?.split('"').nth(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_path_is_expanded_as_by_libxt() {
        let files = expanded(
            "/a/%L/%T/%N%C%S:/b%:100%%/%l/%N",
            "app-defaults",
            "nb_NO.UTF-8",
        );
        assert_eq!(
            files,
            ["/a/nb_NO.UTF-8/app-defaults/Snake4", "/b:100%/nb/Snake4"].map(PathBuf::from)
        );
    }
}
