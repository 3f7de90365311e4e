//! `cargo xtask features`.

use std::fs;

use anyhow::{Context, Result};

use crate::{
    outside::{Outside, quoted},
    packages::{self, FACADE},
    root,
};

pub(crate) fn run() -> Result<()> {
    let (outside, packages) = (Outside::open()?, packages::published(&root())?);
    let facade = packages::named(&packages, FACADE)?;
    let folder = facade.manifest_path.parent().context("the facade has no folder")?;

    // Inside the workspace, the facade's own dev-dependencies would turn on every feature.
    let dependency = format!("path = {}, default-features = false", quoted(folder));
    let user = outside.user("features", &packages, &dependency, "fn main() {}\n")?;
    fs::copy(root().join("Cargo.lock"), user.join("Cargo.lock"))?;

    let alone = facade.features.keys().filter(|feature| *feature != "default");
    let alone = alone.map(|feature| format!("k8s-openapi/earliest,{FACADE}/{feature}"));
    let ends = ["k8s-openapi/earliest".to_owned(), format!("k8s-openapi/latest,{FACADE}/full,{FACADE}/testing")];
    for features in alone.chain(ends) {
        eprintln!("Checking {features}");
        crate::run(&mut outside.cargo(&user, ["check", "--quiet", "--features", &features]))?;
    }
    eprintln!("Each feature builds alone on the oldest Kubernetes version, and all together on the newest.");
    Ok(())
}
