//! Checks that a project on an older major version of kube can use capikit, by the steps in docs/releasing.md.

use std::path::Path;

use anyhow::{Context, Result};

use crate::{
    output,
    outside::Outside,
    packages::{FACADE, Package},
    run,
};

/// Each older major version of kube, with the version of k8s-openapi that it depends on.
const OLDER: [(&str, &str); 2] = [("3", "0.27"), ("4", "0.28")];

/// The kube-core that Cargo picks for capikit when no lockfile says otherwise.
const NEWEST_KUBE_CORE: &str = "kube-core@5";

/// The features of the facade that depend on the newest kube.
const NEED_NEWEST_KUBE: [&str; 5] = ["server", "runtime", "hooks", "testenv", "full"];

pub(super) fn check(outside: &Outside, facade: &Package) -> Result<()> {
    let features = facade.features.keys().map(String::as_str).filter(|feature| !NEED_NEWEST_KUBE.contains(feature));
    let features = Vec::from_iter(features).join(",");

    for (kube, k8s_openapi) in OLDER {
        eprintln!("Checking kube {kube}");
        let dependencies = format!(
            r#"garde = {{ version = "0.23", features = ["derive"] }}
k8s-openapi = {{ version = "{k8s_openapi}", features = ["earliest"] }}
kube = {{ version = "{kube}", default-features = false, features = ["client"] }}
"#
        );
        let user = outside.program(&format!("user-of-kube-{kube}"), &dependencies, include_str!("user.rs"))?;

        run(&mut outside.cargo(&user, ["generate-lockfile", "--quiet"]))?;
        let mut add = outside.cargo(&user, ["add", "--quiet", FACADE, "--features", &features, "--path"]);
        run(add.arg(facade.folder()?))?;
        expect_one_version(outside, &user).context("after adding capikit to an existing lockfile")?;

        run(&mut outside.cargo(&user, ["generate-lockfile", "--quiet"]))?;
        run(&mut outside.cargo(&user, ["update", "--quiet", NEWEST_KUBE_CORE]))?;
        expect_one_version(outside, &user).context("after correcting a new lockfile")?;

        run(&mut outside.cargo(&user, ["check", "--quiet", "--locked"]))?;
    }
    eprintln!("Each older kube shares its k8s-openapi with capikit, and works with capikit's kinds.");
    Ok(())
}

/// Fails unless a crate depends on exactly one k8s-openapi and one kube-core.
fn expect_one_version(outside: &Outside, user: &Path) -> Result<()> {
    for name in ["k8s-openapi", "kube-core"] {
        // Cargo refuses a bare name that matches several versions, and lists them.
        output(&mut outside.cargo(user, ["tree", "--quiet", "--invert", name]))
            .with_context(|| format!("expected exactly one version of {name}"))?;
    }
    Ok(())
}
