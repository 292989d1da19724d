//! The few facts that the standard library does not give.

use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// The group's name, or its number if it has none.
pub fn group_name(group: u32) -> String {
    // SAFETY: the result is null or an entry whose name is a C string, and there is no other thread.
    let name = unsafe {
        libc::getgrgid(group)
            .as_ref()
            .map(|entry| CStr::from_ptr(entry.gr_name))
    };
    name.map_or(group.to_string(), |name| {
        name.to_string_lossy().into_owned()
    })
}

/// The file system that a file is on.
#[derive(Default)]
pub struct Disk {
    pub ignores_set_gid: bool,
    pub is_read_only: bool,
    pub is_full: bool,
}

impl Disk {
    pub fn of(path: &Path) -> Self {
        let path = CString::new(path.as_os_str().as_bytes()).unwrap_or_default();
        // SAFETY: all zeros is a valid `statvfs`, and the call writes one.
        let about = unsafe {
            let mut about: libc::statvfs = std::mem::zeroed();
            (libc::statvfs(path.as_ptr(), &mut about) == 0).then_some(about)
        };
        about.map_or_else(Self::default, |about| Self {
            ignores_set_gid: about.f_flag & libc::ST_NOSUID != 0,
            is_read_only: about.f_flag & libc::ST_RDONLY != 0,
            is_full: about.f_blocks > 0 && about.f_bavail == 0,
        })
    }
}
