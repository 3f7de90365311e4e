//! `cargo xtask features`.

mod older_kube;

use std::fs;

use anyhow::Result;

use crate::{
    outside::{Outside, quoted},
    packages::{self, FACADE, Package},
    root,
};

/// Check that each feature builds alone, and that each supported major version of kube works
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Check only the older major versions of kube
    #[arg(long)]
    older_kube: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (outside, packages) = (Outside::open()?, packages::published(&root())?);
        if !self.older_kube {
            check_each_feature(&outside, &packages)?;
        }
        older_kube::check(&outside, packages::named(&packages, FACADE)?)
    }
}

fn check_each_feature(outside: &Outside, packages: &[Package]) -> Result<()> {
    let facade = packages::named(packages, FACADE)?;

    // Inside the workspace, the facade's own dev-dependencies would turn on every feature.
    let dependency = format!("path = {}, default-features = false", quoted(facade.folder()?));
    let user = outside.user("features", packages, &dependency, "fn main() {}\n")?;
    fs::copy(root().join("Cargo.lock"), user.join("Cargo.lock"))?;

    let alone = facade.features.keys().filter(|feature| *feature != "default");
    let alone = alone.map(|feature| format!("k8s-openapi/earliest,{FACADE}/{feature}"));
    let all = format!("k8s-openapi/latest,{FACADE}/full,{FACADE}/testenv,{FACADE}/testing");
    let ends = ["k8s-openapi/earliest".to_owned(), all];
    for features in alone.chain(ends) {
        eprintln!("Checking {features}");
        crate::run(&mut outside.cargo(&user, ["check", "--quiet", "--features", &features]))?;
    }
    eprintln!("Each feature builds alone on the oldest Kubernetes version, and all together on the newest.");
    Ok(())
}
