//! The time from the bytes of a ConversionReview to those of its answer, as a multiple of one scan of the request.

use std::{
    fs::File,
    hint::black_box,
    io::Read,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use capikit::{scheme::Scheme, webhook::ConversionHandler};
use serde::de::IgnoredAny;

const INPUTS: [&str; 4] = ["machine-1", "machine-1000", "kubeadmcontrolplane-20", "clusterclass-20"];
const SAMPLES: usize = 41;

fn main() -> Result<()> {
    let handler = ConversionHandler::new(Scheme::cluster_api());
    println!("{:<28} {:>9} {:>10} {:>6} {:>7}", "input", "bytes", "time", "scans", "target");
    for input in INPUTS {
        for (direction, target) in [("down", 9), ("up", 6)] {
            let name = format!("{input}-{direction}");
            let request = load(&name)?;
            let answer: serde_json::Value = serde_json::from_slice(&handler.handle(&request)?)?;
            ensure!(answer["response"]["result"]["status"] == "Success", "{name}: {}", answer["response"]["result"]);

            // The two take turns, so that a busy machine slows both alike.
            let rounds = (1_000_000 / request.len()).max(1);
            let (mut scans, mut conversions) = (Vec::new(), Vec::new());
            for _ in 0..SAMPLES {
                scans.push(time(rounds, || serde_json::from_slice::<IgnoredAny>(black_box(&request))));
                conversions.push(time(rounds, || handler.handle(black_box(&request))));
            }
            let (scan, conversion) = (median(scans), median(conversions));
            let scans = conversion.div_duration_f64(scan);
            println!("{name:<28} {:>9} {conversion:>10.1?} {scans:>6.1} {target:>7}", request.len());
        }
    }
    Ok(())
}

fn load(name: &str) -> Result<Vec<u8>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../testdata/bench/{name}.json.gz"));
    let mut request = Vec::new();
    flate2::read::GzDecoder::new(File::open(path)?).read_to_end(&mut request)?;
    Ok(request)
}

fn time<T>(rounds: usize, work: impl Fn() -> T) -> Duration {
    let start = Instant::now();
    (0..rounds).for_each(|_| drop(black_box(work())));
    start.elapsed().div_f64(rounds as f64)
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}
