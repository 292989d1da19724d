//! The options of a game. The original ignores its arguments, so they all come from the environment.

use common::error::Result;
use common::process::environment;

use crate::colours::Colours;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Options {
    pub settings: Settings,
    pub colours: Colours,
    pub seed: Option<u32>,
}

impl Options {
    pub fn from_environment() -> Result<Self> {
        Ok(Self {
            settings: Settings::from_environment()?,
            colours: Colours::from_environment()?,
            seed: environment::seed("SNAKE_SEED")?,
        })
    }
}
