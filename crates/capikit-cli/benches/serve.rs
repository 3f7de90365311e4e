//! `serve` on loopback, with a few connections that each send the next review when the last is answered.

#[allow(dead_code, clippy::unwrap_used, reason = "it is the tests' harness, of which this needs a part")]
#[path = "../tests/cli/serve/harness.rs"]
mod harness;

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use capikit_benches::{megabytes_of, percentile, review};

use self::harness::{Served, Stream, finish};

const CONNECTIONS: usize = 4;
const STAGES: usize = 5;
const REVIEWS_PER_STAGE: usize = 20_000;

fn main() -> Result<()> {
    let (served, body) = (Served::start(&[]), String::from_utf8(review("machine-1-down")?)?);
    let request = format!("POST /convert HTTP/1.1\r\nhost: bench\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    let mut streams: Vec<_> = (0..CONNECTIONS).map(|_| served.client.connect()).collect();

    println!("reviews  a second     median       99th  resident MB");
    for stage in 1..=STAGES {
        let start = Instant::now();
        let times = thread::scope(|scope| {
            let clients: Vec<_> = streams.iter_mut().map(|stream| scope.spawn(|| load(stream, &request))).collect();
            clients
                .into_iter()
                .map(|client| client.join().map_err(|_| anyhow!("a client failed"))?)
                .collect::<Result<Vec<_>>>()
        })?
        .concat();
        let rate = REVIEWS_PER_STAGE as f64 / start.elapsed().as_secs_f64();
        let [median, slow] = [50, 99].map(|percent| percentile(times.clone(), percent));
        println!(
            "{:>7} {rate:>9.0} {median:>10.1?} {slow:>10.1?} {:>12.1}",
            stage * REVIEWS_PER_STAGE,
            megabytes_of(served.id(), "VmRSS")?
        );
    }
    Ok(())
}

fn load(stream: &mut Stream, request: &str) -> Result<Vec<Duration>> {
    let one = |_| {
        let start = Instant::now();
        let (status, answer) = finish(stream, request);
        ensure!(status == 200 && answer.contains(r#""status":"Success""#), "{status}: {answer}");
        Ok(start.elapsed())
    };
    (0..REVIEWS_PER_STAGE / CONNECTIONS).map(one).collect()
}
