//! Chooses between the site-wide, the personal and a named file.

use std::path::PathBuf;

use crate::Table;
use crate::lock::Access;
use crate::table_file::{Kind, TableFile};

/// Whether a score may enter the site-wide table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Fair,
    /// The player chose the seed, and a known game is no contest.
    Seeded,
}

impl Contest {
    pub fn with_seed(chosen: Option<u32>) -> Self {
        chosen.map_or(Self::Fair, |_| Self::Seeded)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    List,
    Save(Contest),
    /// With the user's own rights, or anyone could merge anything in.
    Merge,
}

pub struct Files<T> {
    site: TableFile<T>,
    site_without_group: TableFile<T>,
    personal: Option<TableFile<T>>,
    pub named: Option<TableFile<T>>,
}

impl<T: Table> Files<T> {
    pub fn new(site: TableFile<T>, home: Option<PathBuf>, named: Option<PathBuf>) -> Self {
        Self {
            site_without_group: TableFile::new(site.path().into(), Kind::Site),
            site,
            personal: home.map(|home| TableFile::new(home.join(T::PERSONAL_FILE), Kind::Personal)),
            named: named.map(TableFile::at),
        }
    }

    /// The files that serve `purpose`, the preferred one first.
    pub fn serving(&self, purpose: Purpose) -> impl Iterator<Item = &TableFile<T>> {
        let site = match purpose {
            _ if self.named.is_some() => None,
            Purpose::List => Some(&self.site),
            Purpose::Save(Contest::Fair) => Some(&self.site).filter(|_| self.site_is_for_us()),
            Purpose::Save(Contest::Seeded) => None,
            Purpose::Merge => Some(&self.site_without_group).filter(|site| {
                !site
                    .open(Access::Read)
                    .is_err_and(|error| error.is_missing_file())
            }),
        };
        site.into_iter()
            .chain(self.named.as_ref().or(self.personal.as_ref()))
    }

    /// A site with no table, or with one that this user never could write, is no failure to report.
    fn site_is_for_us(&self) -> bool {
        self.site.is_held_for_writing()
            || !self
                .site
                .open(Access::Write)
                .is_err_and(|error| error.is_missing_file() || error.is_forbidden())
    }
}
