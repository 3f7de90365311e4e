//! Shows on the terminal how far a long step is, in one line that is wiped afterwards.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A step that ends sooner shows nothing, so that a short run does not flicker.
const DELAY: Duration = Duration::from_millis(300);

/// Runs `step`, which reports from any thread how many things are done and how many there are.
pub(crate) fn show<T>(label: &'static str, step: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T) -> T {
    let style = ProgressStyle::with_template("{msg} {pos} of {len}").ok();
    let Some(style) = style.filter(|_| io::stderr().is_terminal()) else { return step(&|_, _| ()) };
    let line = ProgressBar::hidden().with_style(style).with_message(label);
    let result = step(&|done, all| {
        if line.elapsed() >= DELAY && line.is_hidden() {
            line.set_draw_target(ProgressDrawTarget::stderr());
        }
        line.set_length(all as u64);
        line.set_position(done as u64);
    });
    line.finish_and_clear();
    result
}
