//! What the benchmarks share: their inputs, and a way of timing that a busy machine cannot tilt.

use std::{
    fs::{self, File},
    hint::black_box,
    io::Read,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

const SAMPLES: usize = 41;

/// The names of the ConversionReviews in `testdata/bench`, without their direction.
pub const REVIEWS: [&str; 4] = ["machine-1", "machine-1000", "kubeadmcontrolplane-20", "clusterclass-20"];

/// One of the [`REVIEWS`], such as `machine-1-down`.
pub fn review(name: &str) -> Result<Vec<u8>> {
    gunzip(&format!("bench/{name}.json.gz"))
}

/// The name and the text of each review, in both directions, whose name contains `filter`.
pub fn reviews(filter: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let names = REVIEWS.iter().flat_map(|input| [format!("{input}-down"), format!("{input}-up")]);
    names.filter(|name| name.contains(filter)).map(|name| review(&name).map(|text| (name, text))).collect()
}

/// The content of a gzipped file in `testdata`.
pub fn gunzip(name: &str) -> Result<Vec<u8>> {
    let mut content = Vec::new();
    flate2::read::GzDecoder::new(File::open(testdata().join(name))?).read_to_end(&mut content)?;
    Ok(content)
}

/// A file in `testdata/samples`.
pub fn sample(name: &str) -> Result<String> {
    Ok(fs::read_to_string(testdata().join("samples").join(name))?)
}

fn testdata() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata")
}

/// The median time of two pieces of work on so many bytes. They take turns, so that other load slows both alike.
pub fn side_by_side<A, B>(bytes: usize, first: impl Fn() -> A, second: impl Fn() -> B) -> [Duration; 2] {
    let rounds = (1_000_000 / bytes).max(1);
    let samples = (0..SAMPLES).map(|_| (time(rounds, &first), time(rounds, &second)));
    <[Vec<_>; 2]>::from(samples.unzip()).map(|times| percentile(times, 50))
}

/// The time that so many of a hundred do not exceed.
pub fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort_unstable();
    times.get(times.len() * percent / 100).copied().unwrap_or_default()
}

/// A size that Linux tells of a process, such as `VmRSS` for its resident memory and `VmHWM` for the peak of that.
pub fn megabytes_of(process: u32, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
    Ok(kibibytes.with_context(|| format!("the status has no {field}"))?.parse::<f64>()? * 1024.0 / 1e6)
}

fn time<T>(rounds: usize, work: impl Fn() -> T) -> Duration {
    let start = Instant::now();
    (0..rounds).for_each(|_| drop(black_box(work())));
    start.elapsed().div_f64(rounds as f64)
}
