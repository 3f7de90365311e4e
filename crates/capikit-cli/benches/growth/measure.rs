//! Times the binary from start to exit.

use std::{
    env,
    fs::File,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use capikit_benches::percentile;
use wait4::Wait4;

/// What a command takes. The times are medians.
pub(crate) struct Usage {
    pub(crate) time: Duration,
    /// Processor time, of all threads together.
    pub(crate) busy: Duration,
    /// The most resident memory of any run, in bytes.
    pub(crate) peak: u64,
}

impl Usage {
    pub(crate) fn cores(&self) -> f64 {
        self.busy.div_duration_f64(self.time)
    }
}

/// Runs a command in a directory again and again, until `duration` is over. A file after ` < ` is its standard input.
pub(crate) fn measure(command: &str, directory: &Path, duration: Duration) -> Result<Usage> {
    let binary = env::var_os("CAPIKIT").unwrap_or_else(|| env!("CARGO_BIN_EXE_capikit").into());
    let (arguments, stdin) = command.split_once(" < ").map_or((command, None), |(start, file)| (start, Some(file)));
    let (mut times, mut busy, mut peak) = (Vec::new(), Vec::new(), 0);
    while times.iter().sum::<Duration>() < duration {
        let mut capikit = Command::new(&binary);
        capikit.args(arguments.split(' ')).current_dir(directory).stdout(Stdio::null()).stderr(Stdio::null());
        if let Some(file) = stdin {
            capikit.stdin(File::open(directory.join(file))?);
        }
        let start = Instant::now();
        let used = capikit.spawn()?.wait4()?;
        times.push(start.elapsed());
        ensure!(used.status.success(), "`{command}` fails in {}", directory.display());
        busy.push(used.rusage.utime + used.rusage.stime);
        peak = peak.max(used.rusage.maxrss);
    }
    Ok(Usage { time: percentile(times, 50), busy: percentile(busy, 50), peak })
}
