//! Chooses among the site-wide file, the personal file and a file named by the environment.

use std::path::PathBuf;

use common::scope::Scope;

use crate::Table;
use crate::disk::lock::Access;
use crate::table_file::{Kind, TableFile};

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    List,
    Save(Scope),
    Merge,
}

/// Every file that a game might use.
pub struct Files<T> {
    /// Opened with the set-gid group's rights.
    site: TableFile<T>,
    /// The same path with only the user's rights. Merging uses it, or anyone could merge anything in.
    site_without_group: TableFile<T>,
    personal: Option<TableFile<T>>,
    pub named: Option<TableFile<T>>,
}

impl<T: Table> Files<T> {
    pub fn new(site: TableFile<T>, home: Option<PathBuf>, named: Option<PathBuf>) -> Self {
        let personal = |home: PathBuf| TableFile::new(home.join(T::PERSONAL_FILE), Kind::Personal);
        Self {
            site_without_group: TableFile::new(site.path().into(), Kind::Site),
            site,
            personal: home.map(personal),
            named: named.map(TableFile::at),
        }
    }

    /// The files to use for `purpose`, the preferred one first. A named file replaces all others.
    pub fn candidates(&self, purpose: Purpose) -> impl Iterator<Item = &TableFile<T>> {
        let site = match purpose {
            _ if self.named.is_some() => None,
            Purpose::List => Some(&self.site),
            Purpose::Save(Scope::SiteWide) if self.site_accepts_scores() => Some(&self.site),
            Purpose::Merge if self.site_exists() => Some(&self.site_without_group),
            Purpose::Save(_) | Purpose::Merge => None,
        };
        site.into_iter()
            .chain(self.named.as_ref().or(self.personal.as_ref()))
    }

    /// A missing or read-only site table is a normal setup, and is skipped without a message.
    /// After any other error the save is still attempted, so that the player is told why it failed.
    fn site_accepts_scores(&self) -> bool {
        if self.site.is_held_for_writing() {
            return true;
        }
        match self.site.open(Access::Write) {
            Ok(_) => true,
            Err(error) => !error.is_missing_file() && !error.is_forbidden(),
        }
    }

    pub fn site_exists(&self) -> bool {
        let opened = self.site_without_group.open(Access::Read);
        !matches!(opened, Err(error) if error.is_missing_file())
    }
}
