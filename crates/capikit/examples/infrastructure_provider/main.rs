//! A small infrastructure provider. Its DemoCluster keeps the v1beta2 contract, and stands for no real infrastructure.
//!
//! ```text
//! cargo run --example infrastructure_provider | kubectl apply -f -    # its CRD
//! cargo run --example infrastructure_provider -- KUBECONFIG
//! ```

mod provider;

use anyhow::Result;
use kube::{Config, config::Kubeconfig};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Some(kubeconfig) = std::env::args().nth(1) else {
        println!("{}", serde_json::to_string_pretty(&provider::crd())?);
        return Ok(());
    };
    let config = Config::from_custom_kubeconfig(Kubeconfig::read_from(kubeconfig)?, &Default::default()).await?;
    provider::run(config.try_into()?).await;
    Ok(())
}
