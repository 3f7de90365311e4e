//! The v1beta2 types beside those of cluster-api-rs: `cargo run --release`, and `cargo run --release -- check`.

use std::{env, hint::black_box, process::Command, time::Instant};

use anyhow::{Result, ensure};
use capikit_benches::{gunzip, side_by_side};
use cluster_api_rs as peer;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

macro_rules! compare {
    ($objects:expr, $($ours:ident: $theirs:ty,)*) => {
        $(compare::<capikit_v1beta2::$ours, $theirs>(stringify!($ours), $objects)?;)*
    };
}

fn main() -> Result<()> {
    if env::args().any(|argument| argument == "check") {
        println!("crate             kinds  alone  for each kind  with dependencies  for each kind");
        return check("capikit-v1beta2", 17).and_then(|()| check("cluster-api-rs", 12));
    }
    let cases = gunzip("conversion.jsonl.gz")?;
    let inputs =
        serde_json::Deserializer::from_slice(&cases).into_iter::<Value>().map(|case| Ok(case?["input"].take()));
    let mut objects = inputs.collect::<Result<Vec<_>>>()?;
    objects.retain(|object| object["apiVersion"].as_str().is_some_and(|version| version.ends_with("/v1beta2")));

    println!("kind                      objects  our time as a share of theirs: decode  encode");
    compare!(&objects,
        Cluster: peer::capi_cluster::Cluster,
        ClusterClass: peer::capi_clusterclass::ClusterClass,
        ClusterResourceSet: peer::capi_clusterresourceset::ClusterResourceSet,
        ClusterResourceSetBinding: peer::capi_clusterresourcesetbinding::ClusterResourceSetBinding,
        ExtensionConfig: peer::capi_extensionconfig::ExtensionConfig,
        IPAddress: peer::capi_ipaddress::IpAddress,
        IPAddressClaim: peer::capi_ipaddressclaim::IpAddressClaim,
        Machine: peer::capi_machine::Machine,
        MachineDeployment: peer::capi_machinedeployment::MachineDeployment,
        MachineHealthCheck: peer::capi_machinehealthcheck::MachineHealthCheck,
        MachinePool: peer::capi_machinepool::MachinePool,
        MachineSet: peer::capi_machineset::MachineSet,
    );
    Ok(())
}

/// Both go through serde_json, as they do in kube, on the recorded objects that both can read.
fn compare<Ours: Serialize + DeserializeOwned, Theirs: Serialize + DeserializeOwned>(
    kind: &str,
    objects: &[Value],
) -> Result<()> {
    let texts = objects.iter().filter(|object| object["kind"] == kind).map(Value::to_string);
    let texts: Vec<_> = texts.filter(|text| serde_json::from_str::<Theirs>(text).is_ok()).collect();
    ensure!(!texts.is_empty(), "cluster-api-rs reads no {kind}");

    let bytes = texts.iter().map(String::len).sum();
    let (ours, theirs) = (decode::<Ours>(&texts)?, decode::<Theirs>(&texts)?);
    let times = [
        side_by_side(bytes, || decode::<Ours>(&texts), || decode::<Theirs>(&texts)),
        side_by_side(bytes, || encode(&ours), || encode(&theirs)),
    ];
    let [decoding, encoding] = times.map(|[ours, theirs]| ours.div_duration_f64(theirs));
    println!("{kind:<25} {:>7} {decoding:>38.2} {encoding:>7.2}", texts.len());
    Ok(())
}

fn decode<T: DeserializeOwned>(texts: &[String]) -> serde_json::Result<Vec<T>> {
    black_box(texts).iter().map(|text| serde_json::from_str(text)).collect()
}

fn encode<T: Serialize>(objects: &[T]) -> serde_json::Result<Vec<Vec<u8>>> {
    black_box(objects).iter().map(serde_json::to_vec).collect()
}

/// Times `cargo check` in an empty target directory, and again with only the crate itself cleaned.
fn check(package: &str, kinds: u32) -> Result<()> {
    let target = tempfile::tempdir()?;
    let cargo = |command| {
        let (start, mut cargo) = (Instant::now(), Command::new(env!("CARGO")));
        cargo.args([command, "--quiet", "--package", package]).current_dir(env!("CARGO_MANIFEST_DIR"));
        ensure!(
            cargo.env("CARGO_TARGET_DIR", target.path()).env("CARGO_INCREMENTAL", "0").status()?.success(),
            "cargo {command} failed"
        );
        Ok(start.elapsed())
    };
    let (all, _, alone) = (cargo("check")?, cargo("clean")?, cargo("check")?);
    println!("{package:<17} {kinds:>5} {alone:>6.1?} {:>14.2?} {all:>18.1?} {:>14.2?}", alone / kinds, all / kinds);
    Ok(())
}
