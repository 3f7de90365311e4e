//! One line on the terminal that shows how far a long step is.

use std::{
    io::{self, IsTerminal, Write},
    sync::Mutex,
    time::{Duration, Instant},
};

/// A step that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const INTERVAL: Duration = Duration::from_millis(100);

struct Line {
    due: Instant,
    width: usize,
}

/// Runs `step`, which reports how many things are done and how many there are, and wipes the line after it.
pub(crate) fn show<T>(label: &str, step: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T) -> T {
    if !io::stderr().is_terminal() {
        return step(&|_, _| ());
    }
    let line = Mutex::new(Line { due: Instant::now() + DELAY, width: 0 });
    let result = step(&|done, all| {
        // No worker waits for another to draw.
        if let Ok(mut line) = line.try_lock()
            && line.due <= Instant::now()
        {
            let text = format!("{label} {done} of {all}");
            *line = Line { due: Instant::now() + INTERVAL, width: line.width.max(text.len()) };
            let _ = write!(io::stderr(), "\r{text:0$}", line.width);
        }
    });
    if let Ok(Line { width: width @ 1.., .. }) = line.into_inner() {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
    result
}
