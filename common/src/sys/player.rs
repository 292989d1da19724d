//! Who is playing. The names come from the passwd entry, because a player can set `$USER`.

use std::ffi::{CStr, c_char};

use nix::unistd::getuid;

/// A player's names, as bytes in whatever encoding the passwd file uses.
#[derive(Clone, Debug, Default)]
pub struct Player {
    /// The login name, or the user id in decimal if it has none.
    pub user: Vec<u8>,
    /// The passwd comment (GECOS) field up to its first comma. It may be empty.
    pub real_name: Vec<u8>,
}

impl Player {
    /// The player with this process's real user id.
    pub fn current() -> Self {
        let (mut user, mut real_name) = login_and_comment().unwrap_or_default();
        if user.is_empty() {
            user = getuid().to_string().into_bytes();
        }
        if let Some(comma) = real_name.iter().position(|byte| *byte == b',') {
            real_name.truncate(comma);
        }
        Self { user, real_name }
    }
}

/// Reads the real user's passwd entry. `nix::unistd::User` would mangle a login that is not UTF-8.
fn login_and_comment() -> Option<(Vec<u8>, Vec<u8>)> {
    const LARGEST_ENTRY: usize = 1 << 20;
    let mut buffer: Vec<c_char> = vec![0; 1024];
    loop {
        // SAFETY: all zeros is a valid `passwd`, the length is that of `buffer`, and the fields that
        // are read are null or point to C strings in `buffer`.
        unsafe {
            let mut entry: libc::passwd = std::mem::zeroed();
            let mut found = std::ptr::null_mut();
            let status = libc::getpwuid_r(
                getuid().as_raw(),
                &mut entry,
                buffer.as_mut_ptr(),
                buffer.len(),
                &mut found,
            );
            if status != libc::ERANGE || buffer.len() >= LARGEST_ENTRY {
                let bytes = |field: *mut c_char| {
                    if field.is_null() {
                        return Vec::new();
                    }
                    CStr::from_ptr(field).to_bytes().to_vec()
                };
                return (!found.is_null()).then(|| (bytes(entry.pw_name), bytes(entry.pw_gecos)));
            }
        }
        buffer.resize(buffer.len() * 4, 0);
    }
}
