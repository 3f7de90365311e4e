//! The options that give values to placeholders, which several subcommands share.

use std::{env, ffi::OsString, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use capikit_manifest::Placeholders;

use crate::io::Input;

#[derive(clap::Args)]
#[group(id = "placeholders")]
pub(crate) struct Args {
    /// Fill in the placeholder ${NAME} as clusterctl does; wins over --env-file and --env
    // clap would quote a value that it refuses, so the pairs are split later.
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<OsString>,
    /// Fill in placeholders from the NAME=VALUE lines of a file; wins over --env
    #[arg(long, value_name = "FILE")]
    env_file: Vec<PathBuf>,
    /// Fill in placeholders from the environment
    #[arg(long)]
    env: bool,
}

impl Args {
    /// The values of all options together; `None` if none of the options was given.
    pub(crate) fn placeholders(&self) -> Result<Option<Placeholders>> {
        let mut values = Placeholders::default();
        if self.env {
            // A variable that is not UTF-8 could not be part of a manifest, so it counts as unset.
            let as_text = |(name, value): (OsString, OsString)| name.into_string().ok().zip(value.into_string().ok());
            values.extend(env::vars_os().filter_map(as_text));
        }
        for path in &self.env_file {
            let input = Input::Path(path.clone());
            values.merge(Placeholders::from_env_file(&input.read()?).map_err(|error| anyhow!("{input}:{error}"))?);
        }
        for (number, pair) in (1..).zip(&self.set) {
            let pair = pair.to_str().and_then(|pair| pair.split_once('=')).filter(|(name, _)| is_name(name));
            let context = || format!("--set number {number} is not NAME=VALUE in UTF-8, with a name like CLUSTER_NAME");
            values.extend([pair.with_context(context)?]);
        }
        Ok((self.env || !self.env_file.is_empty() || !self.set.is_empty()).then_some(values))
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
