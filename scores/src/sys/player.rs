//! Who is playing, according to the passwd entry of the real user id. The environment could lie.

use std::ffi::{CStr, c_char};

#[derive(Clone, Debug, Default)]
pub struct Player {
    /// The login name, or the user id in decimal if it has none.
    pub user: Vec<u8>,
    /// The passwd comment up to its first comma; perhaps empty.
    pub real_name: Vec<u8>,
}

impl Player {
    pub fn current() -> Self {
        let Account {
            mut user, comment, ..
        } = Account::current().unwrap_or_default();
        if user.is_empty() {
            user = user_id().to_string().into_bytes();
        }
        Self {
            user,
            real_name: comment
                .into_iter()
                .take_while(|&byte| byte != b',')
                .collect(),
        }
    }
}

fn user_id() -> libc::uid_t {
    // SAFETY: takes nothing and cannot fail.
    unsafe { libc::getuid() }
}

#[derive(Default)]
struct Account {
    user: Vec<u8>,
    comment: Vec<u8>,
}

impl Account {
    fn current() -> Option<Self> {
        const LARGEST_ENTRY: usize = 1 << 20;
        let mut strings: Vec<c_char> = vec![0; 1024];
        loop {
            // SAFETY: all zeros is a valid `passwd`; the length is that of `strings`; and the fields
            // that are read are null or point to C strings in it.
            unsafe {
                let mut entry: libc::passwd = std::mem::zeroed();
                let mut found = std::ptr::null_mut();
                let status = libc::getpwuid_r(
                    user_id(),
                    &mut entry,
                    strings.as_mut_ptr(),
                    strings.len(),
                    &mut found,
                );
                if status != libc::ERANGE || strings.len() >= LARGEST_ENTRY {
                    let bytes = |field: *mut c_char| match field.is_null() {
                        true => Vec::new(),
                        false => CStr::from_ptr(field).to_bytes().to_vec(),
                    };
                    return (!found.is_null()).then(|| Self {
                        user: bytes(entry.pw_name),
                        comment: bytes(entry.pw_gecos),
                    });
                }
            }
            strings.resize(strings.len() * 4, 0);
        }
    }
}
