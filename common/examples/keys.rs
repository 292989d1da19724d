//! Reads keys as the games do, until the end of input, and lists them on standard error.

use common::input::{Event, Input};
use common::output;
use common::screen::{Cursor, Screen};
use common::signals::Signals;

fn main() -> Result<(), String> {
    let mut signals = Signals::catch()?;
    let mut screen = Screen::open(&mut signals, Cursor::Visible)?;
    let inputs: Vec<String> = std::iter::repeat_with(|| screen.next_input(None))
        .take_while(|input| !matches!(input, Input::Event(Event::EndOfInput | Event::Signal(_))))
        .map(|input| format!("{input:?}"))
        .collect();
    drop(screen);
    output::warn(inputs.join("\n"));
    Ok(())
}
