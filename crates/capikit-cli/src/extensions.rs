//! The options that name running Runtime Extensions.

use std::{collections::BTreeSet, fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use capikit_hooks::Client;
use capikit_machinery::names::dns_subdomain;
use capikit_render::Extension;

use crate::{io, serve::positive_duration};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// Call a running extension over HTTPS where a patch names NAME, which is HANDLER.EXTENSIONCONFIG; can be repeated
    // A plain string, because clap would quote a value that it refuses, with any password in it.
    #[arg(long, value_name = "NAME=URL")]
    extension: Vec<String>,
    /// The authorities, as PEM, that may have signed the extensions' certificates [default: the system's]
    #[arg(long, value_name = "FILE", requires = "extension")]
    extension_ca: Option<PathBuf>,
    /// The time for one call to an extension, such as 500ms or 1m
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = positive_duration)]
    extension_timeout: Duration,
}

impl Args {
    /// Each extension, with the name by which patches refer to it.
    pub(crate) fn extensions(&self) -> Result<Vec<(&str, impl Extension + use<>)>> {
        let read =
            |file: &PathBuf| fs::read(file).map(io::as_utf8).with_context(|| format!("cannot read {}", file.display()));
        let ca_bundle = self.extension_ca.as_ref().map(read).transpose().context("cannot use --extension-ca")?;
        let mut names = BTreeSet::new();
        let extensions = self.extension.iter().map(|argument| {
            let is_name = |name: &str| name.contains('.') && dns_subdomain(name).is_ok();
            let (name, url) = argument.split_once('=').filter(|(name, _)| is_name(name)).context(
                "cannot use --extension: write HANDLER.EXTENSIONCONFIG=URL, with the name that the class's patch has",
            )?;
            ensure!(names.insert(name), "cannot use --extension {name}: it is given twice");
            let client =
                Client::https(url, ca_bundle.as_deref()).with_context(|| format!("cannot use --extension {name}"))?;
            Ok((name, client.timeout(self.extension_timeout).extension(name)))
        });
        extensions.collect()
    }
}
