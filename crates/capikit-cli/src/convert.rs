//! `capikit convert`: reads manifests and converts them to another API version.
//!
//! The result goes to standard output, replaces the files, or is shown as a diff. Errors, losses, warnings and a
//! summary go to standard error.

use anyhow::{Context, Result, ensure};
use capikit_manifest::{
    Format, Migration, ReferenceVersion, ReferenceVersions,
    files::{Changes, Kustomize},
};
use capikit_scheme::Scheme;

use crate::{
    Outcome,
    io::{self, Input, ManifestFormat, Reading},
    progress,
};

const EXAMPLES: &str = "\
Examples:
  capikit convert cluster.yaml > cluster-v1beta2.yaml
  capikit convert --diff clusters/
  capikit convert --in-place --deny-loss clusters/
  capikit convert --in-place --verify --strict clusters/
  capikit convert --to v1beta1 --crds infrastructure-components.yaml -o json machine.yaml
  kubectl get machines.v1beta1.cluster.x-k8s.io -o yaml | capikit convert -";

/// Convert manifests to another API version
///
/// Objects of other kinds pass through unchanged. Values that the target version has no place for are listed on
/// standard error. If any object cannot be converted, nothing is written.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The version to convert to
    #[arg(long, value_name = "VERSION", default_value = "v1beta2")]
    to: String,
    /// The format of the result on standard output
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml", conflicts_with_all = ["in_place", "check", "diff"])]
    output: ManifestFormat,
    /// Replace the files that change, all or none
    #[arg(long, conflicts_with_all = ["check", "diff"])]
    in_place: bool,
    /// Name the files that would change, and exit with 1 if there is one or if a patch is left
    #[arg(long)]
    check: bool,
    /// Print what would change, for `git apply` or `patch -p1`
    #[arg(long)]
    diff: bool,
    /// Refuse the input if a value would be lost
    #[arg(long)]
    deny_loss: bool,
    /// Build each kustomization before and after with kustomize or kubectl from the PATH, and compare
    #[arg(long)]
    verify: bool,
    /// Exit with 1 if there is something to do by hand; the result is written all the same
    #[arg(long)]
    strict: bool,
    /// Providers' CRDs, whose contract labels give references their versions on the way down
    #[arg(long, value_name = "PATH")]
    crds: Vec<Input>,
    /// The version of references to a group or a kind on the way down; it wins over --crds
    #[arg(long, value_name = "[KIND.]GROUP=VERSION")]
    ref_version: Vec<ReferenceVersion>,
    #[command(flatten)]
    reading: Reading,
    /// YAML or JSON files, directories, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<Input>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let scheme = Scheme::cluster_api();
        let versions = scheme.versions();
        ensure!(versions.contains(&&*self.to), "there is no version {}; choose from {}", self.to, versions.join(", "));
        ensure!(!self.in_place || !self.inputs.contains(&Input::Stdin), "--in-place cannot replace standard input");
        io::ensure_one_stdin(&[&self.crds, &self.inputs])?;
        let kustomize = self.verify.then(Kustomize::find).transpose().context("cannot use --verify")?;

        let Some(references) = self.references()? else { return Ok(Outcome::Refused) };
        let files = self.reading.files(&self.inputs, |broken| broken.matters_to(&scheme))?;
        let migration = Migration::new(&scheme, &self.to).resolver(&references);
        let migration = self.format().map_or(migration, |format| migration.format(format));
        let mut changes = progress::show("converting", |progress| files.convert(&migration.progress(progress)))
            .deny_loss(self.deny_loss);
        if let Some(kustomize) = &kustomize {
            changes =
                progress::show("verifying", |progress| changes.verify_with_progress(&migration, kustomize, progress))
                    .context("cannot use --verify")?;
        }
        changes.grouped_notes().iter().for_each(io::print_stderr);

        let summary = changes.summary();
        if changes.is_refused() {
            let cause = if summary.errors == 0 { " by --deny-loss" } else { "" };
            io::print_stderr(format_args!("refused{cause}, nothing written: {summary}"));
            return Ok(Outcome::Refused);
        }
        let is_unfinished = self.strict && summary.todos > 0 || self.check && summary.patches_left > 0;
        let outcome = match self.write_results(&changes).unwrap_or_else(Outcome::failed) {
            Outcome::Done if is_unfinished => Outcome::Refused,
            outcome => outcome,
        };
        let verb = match outcome {
            Outcome::Failed => "failed to write",
            _ if self.check || self.diff => "would convert",
            _ => "converted",
        };
        io::print_stderr(format_args!("{verb} {summary}"));
        Ok(outcome)
    }

    /// The format for standard output, where all files go as one stream. `None` with `--in-place`, `--check` or
    /// `--diff`, where each file keeps its own format.
    fn format(&self) -> Option<Format> {
        (!self.in_place && !self.check && !self.diff).then(|| self.output.into())
    }

    /// The API versions to give to references, from `--ref-version` and `--crds`. `None` if a file of CRDs does not
    /// parse, which has then been reported.
    fn references(&self) -> Result<Option<ReferenceVersions>> {
        let told = self.ref_version.iter().cloned().fold(ReferenceVersions::default(), ReferenceVersions::with);
        if self.crds.is_empty() {
            return Ok(Some(told));
        }
        let crds = self.reading.manifests(&self.crds, io::matters_to_crds)?;
        crds.map(|crds| told.crds(&crds)).transpose().context("cannot use --crds")
    }

    /// Prints, writes, diffs or lists the converted files, as the flags ask.
    fn write_results(&self, changes: &Changes<'_>) -> Result<Outcome> {
        if let Some(format) = self.format() {
            let texts = changes.conversions().filter_map(|(_, conversion)| conversion.text.as_deref());
            io::print_with(|stdout| format.write_all(texts, stdout))?;
        }
        if self.in_place {
            progress::show("writing", |progress| changes.write_with_progress(progress))?;
        }
        if self.diff {
            io::print_with(|stdout| changes.diff(stdout))?;
        }
        let mut outcome = Outcome::Done;
        if self.check {
            for manifest in changes.changed() {
                io::print_stderr(format_args!("{}: would change", Input::of(manifest)));
                outcome = Outcome::Refused;
            }
        }
        Ok(outcome)
    }
}
