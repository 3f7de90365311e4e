//! Times the binary, for the benchmarks of commands.

use std::{
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use capikit_benches::percentile;
use wait4::Wait4;

const MEGABYTE: f64 = 1e6;

/// The columns that [`measure`] prints.
pub(crate) const HEADING: &str = "command        input                            MB in       time  cores  peak MB";

/// Prints the median time of some runs, how many cores they kept busy, and the most memory that any took.
pub(crate) fn measure(command: &str, input: &str, path: &Path, bytes: usize, runs: usize) -> Result<()> {
    let (mut times, mut busy, mut peak) = (Vec::new(), Duration::ZERO, 0);
    for _ in 0..runs {
        let start = Instant::now();
        let mut capikit = Command::new(env!("CARGO_BIN_EXE_capikit"));
        let used =
            capikit.args(command.split(' ')).arg(path).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        times.push(start.elapsed());
        ensure!(used.status.success(), "{command} refused {input}");
        (busy, peak) = (busy + used.rusage.utime + used.rusage.stime, used.rusage.maxrss.max(peak));
    }
    let (cores, time) = (busy.div_duration_f64(times.iter().sum()), percentile(times, 50));
    let [size, peak] = [bytes as f64, peak as f64].map(|bytes| bytes / MEGABYTE);
    println!("{command:<14} {input:<30} {size:>7.1} {time:>10.1?} {cores:>6.1} {peak:>8.0}");
    Ok(())
}
