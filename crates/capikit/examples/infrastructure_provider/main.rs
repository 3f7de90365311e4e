//! A complete infrastructure provider for an imaginary cloud, whose networks and servers are files in a directory.
//!
//! ```text
//! cargo run --example infrastructure_provider -- manifests https://127.0.0.1:9443 tls.crt | kubectl apply -f -
//! cargo run --example infrastructure_provider -- run KUBECONFIG 127.0.0.1:9443 tls.crt tls.key DIRECTORY
//! ```

mod provider;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match *Vec::from_iter(arguments.iter().map(String::as_str)) {
        ["manifests", url, certificate] => {
            let (crds, webhooks) = provider::manifests(url, std::fs::read(certificate)?)?;
            let mut items = Vec::from_iter(crds.iter().map(capikit::scheme::crd::to_value));
            items.extend([serde_json::to_value(webhooks.mutating)?, serde_json::to_value(webhooks.validating)?]);
            println!("{:#}", serde_json::json!({"apiVersion": "v1", "kind": "List", "items": items}));
            Ok(())
        }
        ["run", kubeconfig, address, certificate, key, cloud] => {
            provider::run(kubeconfig, address.parse()?, [certificate, key], cloud).await
        }
        _ => anyhow::bail!("usage: manifests URL CERTIFICATE, or run KUBECONFIG ADDRESS CERTIFICATE KEY DIRECTORY"),
    }
}
