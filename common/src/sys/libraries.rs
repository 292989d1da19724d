//! The C libraries that the programs are linked with, and their state.

/// A new C stream on standard output, which is never closed. `None` if that is not open for writing.
///
/// C's own `stdout` has a different name on each system, and old versions of ncurses do not accept
/// null in its place.
pub fn open_c_stdout() -> Option<*mut libc::FILE> {
    // SAFETY: the mode is a C string.
    let stream = unsafe { libc::fdopen(libc::STDOUT_FILENO, c"w".as_ptr()) };
    (!stream.is_null()).then_some(stream)
}

/// Whether the C library's current character encoding is UTF-8.
pub fn locale_is_utf8() -> bool {
    // SAFETY: `nl_langinfo` returns a C string, which is valid until the locale next changes.
    unsafe { std::ffi::CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8" }
}

/// Whether curses supports wide characters. Without them it splits UTF-8 characters into bytes.
///
/// On macOS the ncurses crate links the library under its narrow name. The system's own library is
/// wide despite that name, but another one might not be.
pub fn curses_is_wide() -> bool {
    !cfg!(target_vendor = "apple")
        // SAFETY: the name is a C string, and the result is only compared with null.
        || !unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"wadd_wch".as_ptr()) }.is_null()
}

// With the unwinder linked statically, no program has to load libgcc_s, which would take a tenth
// of its start-up time.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}
