//! Score files, privilege and `gamescores`.

mod club;
mod faults;
mod gamescores;
mod privilege;
mod site_faults;
mod site_guide;
mod unusual_files;
