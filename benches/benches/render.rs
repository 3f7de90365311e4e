//! The time to render one Cluster on one thread, over the recorded cases that give objects.

use std::{
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use capikit::{
    render::Renderer,
    validate::{CrdValidator, Objects, Related, Validator},
};
use capikit_benches::{gunzip, percentile};
use serde_json::Value;

const RUNS: usize = 11;

fn main() -> Result<()> {
    let validator = Validator::cluster_api();
    let cases = serde_json::Deserializer::from_slice(&gunzip("render.jsonl.gz")?)
        .into_iter()
        .collect::<Result<Vec<Value>, _>>()?;
    let cases = Vec::from_iter(cases.iter().filter(|case| case.get("rendered").is_some()));

    println!("{} cases                        median       90%   slowest", cases.len());
    for (label, validates) in [("not validated", false), ("validated", true)] {
        let renderer = || Renderer::new(&validator).validate_results(validates);
        let times = cases.iter().map(|case| measure(case, renderer())).collect::<Result<(Vec<_>, Vec<_>)>>()?;
        for (which, times) in [("first Cluster", times.0), ("later Cluster", times.1)] {
            let slowest = times.iter().max().copied().unwrap_or_default();
            let [median, most] = [50, 90].map(|percent| percentile(times.clone(), percent));
            println!("{:<29} {median:>9.1?} {most:>9.1?} {slowest:>9.1?}", format!("{which}, {label}"));
        }
    }
    Ok(())
}

/// The time for the first Cluster of a class, which prepares the class, and the median for the later ones.
fn measure(case: &Value, renderer: Renderer<'_>) -> Result<(Duration, Duration)> {
    let objects = case["objects"].as_array().context("a case has objects")?;
    let cluster = objects.iter().find(|object| object["kind"] == "Cluster").context("a case has a Cluster")?;
    let mut crds = CrdValidator::default();
    for crd in objects.iter().filter(|object| object["kind"] == "CustomResourceDefinition") {
        crds.add(crd.clone())?;
    }
    let (renderer, lookup) = (renderer.crds(crds), Objects::from_iter(objects.iter().cloned()));
    let once = || {
        // A Cluster caches its decoded form, so each run needs a new one.
        let cluster = Arc::new(Related::new(cluster.clone()));
        let start = Instant::now();
        ensure!(!black_box(renderer.render(&cluster, &lookup)).objects.is_empty(), "{} gave no objects", case["id"]);
        Ok(start.elapsed())
    };
    Ok((once()?, percentile((0..RUNS).map(|_| once()).collect::<Result<_>>()?, 50)))
}
