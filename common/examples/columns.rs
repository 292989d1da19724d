//! Prints the width of the terminal, as the listings see it.

use common::error::Result;
use common::process::output;

fn main() -> Result<()> {
    output::print(format!("{:?}\n", output::terminal_columns()))
}
