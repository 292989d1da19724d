//! The rights and limits of the process.

use std::io;

use crate::Error;

/// The real, effective and saved id.
type Ids = [u32; 3];

pub fn refuse_set_uid_root() -> Result<(), Error> {
    match ids(libc::getresuid).map_err(Error::KeptPrivilege)? {
        [real, 0, _] if real != 0 => Err(Error::SetUidRoot),
        _ => Ok(()),
    }
}

/// Makes every group and user id the real one, so that nothing later can get the others back.
pub fn drop_for_good() -> Result<(), Error> {
    keep_only_real(libc::getresgid, libc::setresgid)
        .and_then(|()| keep_only_real(libc::getresuid, libc::setresuid))
        .map_err(Error::KeptPrivilege)
}

/// Makes a write beyond `ulimit -f` an error to recover from, not the end of the process.
pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

type GetIds = unsafe extern "C" fn(*mut u32, *mut u32, *mut u32) -> libc::c_int;
type SetIds = unsafe extern "C" fn(u32, u32, u32) -> libc::c_int;

fn keep_only_real(get: GetIds, set: SetIds) -> io::Result<()> {
    let before @ [real, ..] = ids(get)?;
    if before == [real; 3] {
        return Ok(());
    }
    // SAFETY: `setresgid` and `setresuid` take plain numbers.
    check(unsafe { set(real, real, real) })?;
    match ids(get)? == [real; 3] {
        true => Ok(()),
        false => Err(io::Error::other("an id did not change")),
    }
}

fn ids(get: GetIds) -> io::Result<Ids> {
    let [mut real, mut effective, mut saved] = Ids::default();
    // SAFETY: `getresgid` and `getresuid` write one id through each pointer.
    check(unsafe { get(&mut real, &mut effective, &mut saved) })?;
    Ok([real, effective, saved])
}

/// Turns a C call's -1 into the error that `errno` names.
pub fn check(status: libc::c_int) -> io::Result<()> {
    if status == -1 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
