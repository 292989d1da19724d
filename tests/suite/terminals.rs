//! Terminal names, locales and keyboard protocols as they are found today.
