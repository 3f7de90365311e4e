//! The time from the bytes of a ConversionReview to those of its answer, as a multiple of one scan of the request.

use std::{env, hint::black_box, thread};

use anyhow::{Result, ensure};
use capikit_benches::{REVIEWS, reviews, side_by_side};
use capikit_conversion_webhook::{ConversionHandler, with_workers};
use capikit_scheme::Scheme;
use serde::de::IgnoredAny;

/// Prints a table for one core and one for all, of the inputs whose name contains the program's argument.
pub(crate) fn time_conversion(allocator: &str) -> Result<()> {
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let inputs = reviews(&filter)?;
    ensure!(!inputs.is_empty(), "no input has `{filter}` in its name; there are {}", REVIEWS.join(", "));
    let handler = || ConversionHandler::new(Scheme::cluster_api());

    println!("One core, {allocator}");
    print_table(&with_workers(handler(), 0), &inputs)?;
    println!("\nAll {} cores, {allocator}", thread::available_parallelism()?);
    print_table(&handler(), &inputs)
}

fn print_table(handler: &ConversionHandler, inputs: &[(String, Vec<u8>)]) -> Result<()> {
    println!("input                            bytes       time  scans");
    for (name, request) in inputs {
        let answer: serde_json::Value = serde_json::from_slice(&handler.handle(request)?)?;
        ensure!(answer["response"]["result"]["status"] == "Success", "{name}: {}", answer["response"]["result"]);

        let bytes = request.len();
        let scan = || serde_json::from_slice::<IgnoredAny>(black_box(request));
        let [scan, time] = side_by_side(bytes, scan, || handler.handle(black_box(request)));
        println!("{name:<28} {bytes:>9} {time:>10.1?} {:>6.1}", time.div_duration_f64(scan));
    }
    Ok(())
}
