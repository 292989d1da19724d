//! Building, installing and packaging.

mod builds;
mod desktop_entries;
mod make_install;
mod package_lists;
mod packages;
mod scripts;
