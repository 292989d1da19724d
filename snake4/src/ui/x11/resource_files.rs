//! Finds a user's resources where the X toolkit looks for them.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use common::environment::variable;

use super::resources::CLASS;

const SYSTEM_PATH: &str = "/etc/X11/%L/%T/%N:/etc/X11/%l/%T/%N:/etc/X11/%T/%N:/usr/share/X11/%T/%N:\
    /usr/local/lib/X11/%T/%N:/usr/X11R6/lib/X11/%T/%N:/usr/X11R7/lib/X11/%T/%N:/opt/X11/share/X11/%T/%N";
const LARGEST_FILE: u64 = 1 << 20;
const MOST_INCLUDES: usize = 100;

/// All of them as one text, the weakest first. The arguments are what `xrdb` has loaded.
pub fn load_all([server, screen]: [Option<Vec<u8>>; 2]) -> Vec<u8> {
    let text = |name: &str| variable(name).map(|value| value.to_string_lossy().into_owned());
    let home = variable("HOME").map(PathBuf::from);
    let in_home = |name: &str| Some(home.as_ref()?.join(name));
    let users_path = text("XUSERFILESEARCHPATH").unwrap_or_else(|| {
        let folders = [text("XAPPLRESDIR"), text("HOME")].into_iter().flatten();
        let places = |folder: String| {
            format!(
                "{0}/%L/%N:{0}/%l/%N:{0}/%N:",
                folder.replace('%', "%%").replace(':', "%:")
            )
        };
        folders.map(places).collect()
    });
    let system_path = text("XFILESEARCHPATH").map_or(SYSTEM_PATH.to_owned(), |path| {
        path.replace("%D", SYSTEM_PATH)
    });
    let language = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(text)
        .unwrap_or_default();
    let first_in = |path: &str, kind: &str| {
        expanded(path, kind, &language)
            .into_iter()
            .find(|file| file.is_file())
    };
    let for_host = || {
        in_home(&format!(
            ".Xdefaults-{}",
            gethostname::gethostname().display()
        ))
    };
    let load = |file: Option<PathBuf>| read(&file?, &mut { MOST_INCLUDES });
    let parts = [
        load(first_in(&system_path, "app-defaults")),
        load(first_in(&users_path, "")),
        server.or_else(|| load(in_home(".Xdefaults"))),
        screen,
        load(
            variable("XENVIRONMENT")
                .map(PathBuf::from)
                .or_else(for_host),
        ),
    ];
    parts
        .into_iter()
        .flatten()
        .collect::<Vec<Vec<u8>>>()
        .join(&b'\n')
}

/// The files in a search path, with the toolkit's `%` marks filled in.
fn expanded(path: &str, kind: &str, language: &str) -> Vec<PathBuf> {
    let (mut files, mut file, mut characters) = (Vec::new(), String::new(), path.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => files.push(std::mem::take(&mut file).into()),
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

/// With each `#include` replaced by its file, which is named from the folder of this one.
fn read(path: &Path, includes_left: &mut usize) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    File::open(path)
        .ok()?
        .take(LARGEST_FILE)
        .read_to_end(&mut text)
        .ok()?;
    let expand = |line: &[u8]| {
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
    fn a_search_path_is_filled_in_as_by_the_toolkit() {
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
