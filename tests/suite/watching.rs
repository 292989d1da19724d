//! `watch`, in all three games.
