//! The options of a game. The original ignores its arguments, so they all come from the environment.

use common::error::Result;
use common::process::environment::{self, DAILY};

use crate::colours::Colours;
use crate::settings::Settings;

const SEED_VARIABLE: &str = "SNAKE_SEED";

#[derive(Clone, Copy)]
pub struct Options {
    pub settings: Settings,
    pub colours: Colours,
    pub seed: Option<u32>,
    /// Whether the seed was given as `daily`, which also chooses the daily game's screen.
    pub is_daily: bool,
}

impl Options {
    pub fn from_environment() -> Result<Self> {
        Ok(Self {
            settings: Settings::from_environment()?,
            colours: Colours::from_environment()?,
            seed: environment::seed(SEED_VARIABLE)?,
            is_daily: environment::variable(SEED_VARIABLE).is_some_and(|seed| seed == DAILY),
        })
    }
}
