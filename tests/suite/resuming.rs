//! `resume`: continuing, retrying and taking over a game.
