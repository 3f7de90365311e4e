//! The time from the bytes of a ConversionReview to those of its answer, as a multiple of one scan of the request.

use std::{env, hint::black_box};

use anyhow::{Result, ensure};
use capikit::{scheme::Scheme, webhook::ConversionHandler};
use capikit_benches::{REVIEWS, review, side_by_side};
use serde::de::IgnoredAny;

fn main() -> Result<()> {
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let inputs = REVIEWS.iter().flat_map(|input| [(format!("{input}-down"), 9), (format!("{input}-up"), 6)]);
    let chosen: Vec<_> = inputs.filter(|(name, _)| name.contains(&filter)).collect();
    ensure!(!chosen.is_empty(), "no input has `{filter}` in its name; there are {}", REVIEWS.join(", "));

    let handler = ConversionHandler::new(Scheme::cluster_api());
    println!("input                            bytes       time  scans  target  allocated  for each byte");
    for (name, target) in chosen {
        let (request, mut answer) = (review(&name)?, Ok(Vec::new()));
        let allocated = allocation_counter::measure(|| answer = handler.handle(&request)).bytes_total;
        let answer: serde_json::Value = serde_json::from_slice(&answer?)?;
        ensure!(answer["response"]["result"]["status"] == "Success", "{name}: {}", answer["response"]["result"]);

        let bytes = request.len();
        let scan = || serde_json::from_slice::<IgnoredAny>(black_box(&request));
        let mut times = Default::default();
        allocation_counter::opt_out(|| times = side_by_side(bytes, scan, || handler.handle(black_box(&request))));
        let [scan, time] = times;
        let (scans, share) = (time.div_duration_f64(scan), allocated as f64 / bytes as f64);
        println!("{name:<28} {bytes:>9} {time:>10.1?} {scans:>6.1} {target:>7} {allocated:>10} {share:>14.1}");
    }
    Ok(())
}
