//! Prints the width of the terminal, as the listings see it.

use common::output;

fn main() -> Result<(), String> {
    output::print(format!("{:?}\n", output::terminal_columns()))
}
