//! The options of the subcommands that check objects against each other, and the reading of their files.

use anyhow::{Context, Result};
use capikit_manifest::{Crds, Placeholders, Validation, files::Files};
use capikit_validate::Validator;

use crate::{
    io::{self, Input, Reading},
    placeholders,
};

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Objects that exist in the cluster, such as a Cluster's class; they are not checked themselves
    #[arg(long, value_name = "PATH")]
    with: Vec<Input>,
    /// CRDs for the objects of other kinds, besides those among the inputs
    #[arg(long, value_name = "PATH")]
    crds: Vec<Input>,
    #[command(flatten)]
    placeholders: placeholders::Args,
    #[command(flatten)]
    reading: Reading,
}

impl Inputs {
    /// The values for placeholders; `None` if no option gives any.
    pub(crate) fn placeholders(&self) -> Result<Option<Placeholders>> {
        self.placeholders.placeholders()
    }

    /// Reads `files`, and sets up their validation with the other inputs. The broken files of all inputs are listed with
    /// those of `files`, and are left for the caller to report.
    pub(crate) fn read<'v>(
        &self,
        validator: &'v Validator,
        values: Option<&Placeholders>,
        old: &[Input],
        files: &[Input],
    ) -> Result<(Validation<'v>, Files)> {
        io::ensure_one_stdin(&[old, &self.with, &self.crds, files])?;
        let read = |inputs| self.reading.files_with(inputs, values);
        let (old, with, mut files) = (read(old)?, read(&self.with)?, read(files)?);
        let crds = Crds::read(&self.crds, &self.reading.options()).context("cannot use --crds")?;

        let validation = old.manifests.iter().fold(Validation::new(validator).crds(crds), Validation::old);
        let validation = with.manifests.iter().fold(validation, Validation::related);
        files.broken.splice(..0, old.broken.into_iter().chain(with.broken));
        Ok((validation, files))
    }
}
