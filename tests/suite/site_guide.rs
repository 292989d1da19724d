//! The recipes in `docs/running-a-site.md`, taken from the page and run.
