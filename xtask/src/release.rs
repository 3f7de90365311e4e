//! `cargo xtask release`.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{
    commit, output,
    outside::{self, Outside, quoted},
    packages::{self, CLI, FACADE, Package},
    root,
};

/// A place from which a user gets capikit.
struct Source {
    name: &'static str,
    /// The entries of a dependency on the facade.
    dependency: String,
    /// What tells `cargo install` where the command is.
    install: Vec<String>,
    /// Options for each call of Cargo.
    config: Vec<String>,
}

pub(crate) fn run() -> Result<()> {
    let (outside, packages) = (Outside::open()?, packages::published(&root())?);
    let git = git(&commit("HEAD")?);
    package(&outside, &packages)?;
    for source in [unpacked(&outside, &packages)?, git] {
        depend(&outside, &packages, &source)?;
        install(&outside, &packages, &source)?;
        eprintln!("From {}: a new crate converts a Cluster, and the installed command works.", source.name);
    }
    Ok(())
}

fn package(outside: &Outside, packages: &[Package]) -> Result<()> {
    // Cargo builds each package against the others through a registry of its own, whose folder is named `-HASH`. It
    // never unpacks or builds a version from there again, so a second run would check the code of the first.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = fs::read_dir(home.context("cannot find Cargo's home")?.join("registry/src"));
    for registry in registries.into_iter().flatten().flatten() {
        if registry.file_name().to_string_lossy().starts_with('-') {
            packages.iter().try_for_each(|package| outside::remove(&registry.path().join(package.stem())))?;
        }
    }
    outside.forget(&root(), packages)?;
    crate::run(&mut outside.cargo(&root(), ["package", "--workspace", "--locked"]))
}

/// The packages, which stand in for those of crates.io.
fn unpacked(outside: &Outside, packages: &[Package]) -> Result<Source> {
    let (folder, mut config) = (outside.empty("packages")?, Vec::new());
    for package in packages {
        outside::unpack(&outside.target().join(format!("package/{}.crate", package.stem())), &folder)?;
        if package.name != CLI {
            let path = quoted(&folder.join(package.stem()));
            config.push(format!("--config=patch.crates-io.{}.path={path}", package.name));
        }
    }
    let cli = folder.join(packages::named(packages, CLI)?.stem());
    Ok(Source {
        name: "packages",
        dependency: format!("version = \"{}\"", packages::named(packages, FACADE)?.version),
        install: vec![format!("--path={}", cli.display())],
        config,
    })
}

fn git(commit: &str) -> Source {
    let url = format!("file://{}", root().display());
    Source {
        name: "git",
        dependency: format!("git = {}, rev = \"{commit}\"", quoted(url.as_ref())),
        install: vec![format!("--git={url}"), format!("--rev={commit}"), CLI.into()],
        config: Vec::new(),
    }
}

fn depend(outside: &Outside, packages: &[Package], source: &Source) -> Result<()> {
    let name = format!("user-of-{}", source.name);
    let user = outside.user(&name, packages, &source.dependency, include_str!("release/user.rs"))?;
    let mut run = outside.cargo(&user, ["run", "--features", "k8s-openapi/latest"]);
    expect(run.args(&source.config), "classRef.name is quick-start")
}

fn install(outside: &Outside, packages: &[Package], source: &Source) -> Result<()> {
    let prefix = outside.empty(&format!("installed-from-{}", source.name))?;
    let mut install = outside.cargo(&prefix, ["install", "--debug", "--root"]);
    crate::run(install.arg(&prefix).args(&source.install).args(&source.config))?;

    let cluster = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nspec: {topology: {class: quick-start}}\n";
    fs::write(prefix.join("cluster.yaml"), cluster)?;
    let version = format!("capikit {}\n", packages::named(packages, CLI)?.version);
    for (arguments, expected) in [
        (&["--version"][..], &*version),
        (&["completions", "bash"], "complete -F _capikit"),
        (&["convert", "--output", "json", "cluster.yaml"], r#""classRef":{"name":"quick-start"}"#),
    ] {
        expect(Command::new(prefix.join("bin/capikit")).args(arguments).current_dir(&prefix), expected)?;
    }
    Ok(())
}

fn expect(command: &mut Command, expected: &str) -> Result<()> {
    let printed = output(command)?;
    ensure!(printed.contains(expected), "expected {expected:?} from `{}`, and got:\n{printed}", crate::line(command));
    Ok(())
}
