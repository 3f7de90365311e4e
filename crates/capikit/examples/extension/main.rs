//! A Runtime Extension that tunes the kubelets of a class's Clusters, and holds an upgrade until there is a backup.
//!
//! ```text
//! cargo run --example extension -- tls.crt tls.key [ADDRESS]
//! ```
//!
//! `class.yaml` has a class that uses it, and docs/extensions.md walks through both.

mod tuning;

use anyhow::{Result, bail};
use capikit::webhook::server::Server;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (certificate, key, address) = match &Vec::from_iter(std::env::args().skip(1))[..] {
        [certificate, key] => (certificate.clone(), key.clone(), Server::DEFAULT_ADDRESS),
        [certificate, key, address] => (certificate.clone(), key.clone(), address.parse()?),
        _ => bail!("usage: extension CERTIFICATE KEY [ADDRESS]"),
    };
    Ok(Server::without_conversion(certificate, key).endpoints(tuning::handlers()?).listen(address).run().await?)
}
