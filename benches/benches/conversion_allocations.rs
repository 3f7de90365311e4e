//! What conversion allocates. Counting replaces the allocator with a slower one, so nothing is timed in this program.

use anyhow::Result;
use capikit_benches::reviews;
use capikit_conversion_webhook::{ConversionHandler, with_workers};
use capikit_scheme::Scheme;

fn main() -> Result<()> {
    // Only the allocations of this thread are counted.
    let handler = with_workers(ConversionHandler::new(Scheme::cluster_api()), 0);
    println!("input                        allocations      bytes  for each byte");
    for (name, request) in reviews("")? {
        let mut answer = Ok(Vec::new());
        let counted = allocation_counter::measure(|| answer = handler.handle(&request));
        answer?;
        let share = counted.bytes_total as f64 / request.len() as f64;
        println!("{name:<28} {:>11} {:>10} {share:>14.1}", counted.count_total, counted.bytes_total);
    }
    Ok(())
}
