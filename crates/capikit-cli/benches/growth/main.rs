//! Runs each command on several shapes of input, at one and at ten times the size, and marks what misses a target.
//!
//! `cargo bench --bench growth -- dump validate` runs the rows that have all these words. The variable `CAPIKIT` names
//! another binary to measure. The inputs stay in `target/tmp/growth`, for a profiler.

mod dump;
mod input;
mod measure;
mod shapes;

use std::{env, fs, path::Path, time::Duration};

use anyhow::Result;
use capikit_benches::sample;

use self::{input::Input, measure::measure, shapes::Shape};

const MEGABYTE: f64 = 1e6;
/// How many times as long ten times the input may take.
const MAX_GROWTH: f64 = 12.0;
const SMALL_FILE: &str = "small-file validate";

fn main() -> Result<()> {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with("--bench")));
    let is_wanted = |row: &str| words.iter().all(|word| row.contains(word));
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("growth");
    fs::create_dir_all(&root)?;

    println!("{:<42} {:>6} {:>9} {:>5} {:>6} {:>7} {:>5}", "", "MB in", "time", "cores", "growth", "peak MB", "limit");
    if is_wanted(SMALL_FILE) {
        fs::write(root.join("small.yaml"), sample("managed-cluster.yaml")?)?;
        let used = measure("validate small.yaml", &root, Duration::from_millis(500))?;
        let (time, cores, peak) = (used.time, used.cores(), used.peak as f64 / MEGABYTE);
        println!("{SMALL_FILE:<42} {:>6} {time:>9.1?} {cores:>5.1} {:>6} {peak:>7.0}", "", "");
    }
    let mut misses = 0;
    for shape in shapes::ALL {
        let commands = Vec::from_iter(shape.commands.iter().filter(|command| is_wanted(&label(shape, command))));
        if commands.is_empty() {
            continue;
        }
        let inputs = [Input::write(shape, shape.count / 10, &root)?, Input::write(shape, shape.count, &root)?];
        for command in commands {
            misses += usize::from(!compare(shape, command, &inputs)?);
        }
    }
    println!("{misses} rows miss a target");
    Ok(())
}

/// The name of a row: the shape, and the command without its files.
fn label(shape: &Shape, command: &str) -> String {
    let words = command.split(' ').filter(|word| !input::FILES.contains(word) && *word != "<");
    format!("{} {}", shape.name, Vec::from_iter(words).join(" "))
}

/// Prints the row of a command, and tells whether it meets its targets.
fn compare(shape: &Shape, command: &str, [small, large]: &[Input; 2]) -> Result<bool> {
    let base = measure(command, &small.directory, Duration::from_millis(400))?;
    let used = measure(command, &large.directory, Duration::from_secs(2))?;
    // Other load on the machine changes processor time less than it does the time on the clock.
    let growth = used.busy.div_duration_f64(base.busy);
    let [size, peak] = [large.bytes_read_by(command), used.peak].map(|bytes| bytes as f64 / MEGABYTE);
    let limit = command.starts_with("validate").then_some(10.0 * size + 50.0);

    let misses = [(growth > MAX_GROWTH, "  MISS: time"), (limit.is_some_and(|limit| peak > limit), "  MISS: memory")];
    let misses = String::from_iter(misses.iter().filter(|(is_missed, _)| *is_missed).map(|(_, mark)| *mark));
    let (label, time, cores) = (label(shape, command), used.time, used.cores());
    let limit = limit.map_or(String::new(), |limit| format!("{limit:.0}"));
    println!("{label:<42} {size:>6.1} {time:>9.1?} {cores:>5.1} {growth:>6.1} {peak:>7.0} {limit:>5}{misses}");
    Ok(misses.is_empty())
}
