//! `capikit render`: reads manifests, and prints the objects that the topology controller makes of each Cluster.
//! Findings and explanations go to standard error.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use capikit_manifest::{DiagnosticFormat, Format, Render, RenderedCluster};
use capikit_validate::Validator;

use crate::{
    Outcome, extensions,
    inputs::Inputs,
    io::{self, Input, ManifestFormat},
};

const EXAMPLES: &str = "\
Examples:
  capikit render clusters/
  capikit render --with classes/ --crds crds/ cluster.yaml
  capikit render --cluster fleet/edge --explain clusters/ > /dev/null
  capikit render --extension patches.tuning=https://127.0.0.1:9443 --extension-ca ca.crt clusters/";

/// Print the objects that Cluster API makes of each Cluster and its ClusterClass
///
/// A random suffix is written xxxxx. The input is refused if the controller would get stuck, or if the API server would
/// refuse an object; such objects are still printed. Findings go to standard error.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The format of the result
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: ManifestFormat,
    /// Render only the Cluster with this NAME or NAMESPACE/NAME; can be repeated
    #[arg(long, value_name = "NAME")]
    cluster: Vec<String>,
    /// Tell on standard error which patches ran or were skipped, and what each changed
    #[arg(long)]
    explain: bool,
    /// Refuse the input if a result is incomplete, as for an external patch, or if nothing is rendered
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    extensions: extensions::Args,
    #[command(flatten)]
    inputs: Inputs,
    /// YAML or JSON files, directories, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    files: Vec<Input>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let validator = Validator::cluster_api();
        let extensions = self.extensions.extensions()?;
        // Even without values, the defaults of placeholders are filled in.
        let values = self.inputs.placeholders()?.unwrap_or_default();
        let (render, files) = self.inputs.read_for_render(&validator, &values, &self.files)?;
        let render = extensions.into_iter().fold(render, |render, (name, one)| render.extension(name, one));
        let render = self.cluster.iter().fold(render, Render::cluster).explain(self.explain).strict(self.strict);

        let (format, explains) = (Format::from(self.output), self.explain);
        let texts = |cluster: &RenderedCluster<'_>| (cluster.text(format), explains.then(|| cluster.explanation()));
        let mut written = Ok(ControlFlow::Continue(()));
        let report = render.run(&files, texts, |(objects, explanation)| {
            explanation.inspect(|text| io::print_styled_stderr(text));
            written = io::print_part(&objects);
            *written.as_ref().unwrap_or(&ControlFlow::Break(()))
        });
        let report = report.context("cannot use --cluster")?;
        let is_whole = written?.is_continue();

        report.broken.iter().for_each(io::print_stderr);
        io::print_styled_stderr(&DiagnosticFormat::ColouredText.render(&report.findings));
        if is_whole && report.broken.is_empty() {
            let by_strict = if report.is_refused && report.summary.failed == 0 { "; refused by --strict" } else { "" };
            io::print_stderr(format_args!("{}{by_strict}", report.summary));
        }
        Ok(if report.is_refused { Outcome::Refused } else { Outcome::Done })
    }
}
