//! `capikit crd-size`: measures the CRDs in files, or those that capikit generates, and prints a report on each.

use std::collections::BTreeSet;

use anyhow::Result;
use capikit_scheme::{
    crd,
    size::{CrdSize, Error},
};
use serde_json::json;

use crate::{
    Outcome,
    crds::Selection,
    io::{self, Input, Reading, ReportFormat},
};

const EXAMPLES: &str = "\
Examples:
  capikit crd-size --kinds KubeadmControlPlane --versions all
  capikit crd-size --budget 250000 config/crd/bases/*.yaml
  kubectl get crds -o yaml | capikit crd-size -o json -";

/// Measure CustomResourceDefinitions against a cluster's limits, and show where their bytes go
///
/// Without a path, these are the CRDs that `capikit crds` generates with the same options.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Exit with 1 if a CRD has more bytes than this
    #[arg(long, value_name = "BYTES")]
    budget: Option<usize>,
    /// Tables, or one CRD on each line
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: ReportFormat,
    #[command(flatten)]
    reading: Reading,
    /// YAML or JSON files, directories, or `-` for standard input
    #[arg(value_name = "PATH", conflicts_with = "Selection")]
    inputs: Vec<Input>,
    #[command(flatten, next_help_heading = "Without a path")]
    selection: Selection,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let (sizes, mut outcome) =
            if self.inputs.is_empty() { (self.measure_generated()?, Outcome::Done) } else { self.measure_files()? };
        let form = match self.output {
            ReportFormat::Text => table,
            ReportFormat::Json => |size: &CrdSize| io::json_line(json!(size)),
        };
        io::print(sizes.iter().map(form).collect::<String>())?;

        for CrdSize { name, total, .. } in &sizes {
            if let Some(budget) = self.budget.filter(|&budget| total.bytes > budget) {
                let [bytes, excess, budget] =
                    [total.bytes, total.bytes - budget, budget].map(with_thousands_separators);
                io::print_stderr(format_args!(
                    "error: {name} has {bytes} bytes, {excess} above the budget of {budget}"
                ));
                outcome = Outcome::Refused;
            }
        }
        Ok(outcome)
    }

    /// Measures the CRDs that `capikit crds` would generate with the same options.
    fn measure_generated(&self) -> Result<Vec<CrdSize>> {
        self.selection.generate()?.crds.iter().map(|own| Ok(CrdSize::of(&crd::to_value(own))?)).collect()
    }

    /// Measures the CRDs in the input files. The outcome is `Refused` if a file or a CRD is malformed, or there is no
    /// CRD.
    fn measure_files(&self) -> Result<(Vec<CrdSize>, Outcome)> {
        let files = self.reading.files(&self.inputs, io::matters_to_crds)?;
        let (mut sizes, mut skipped) = (Vec::new(), Vec::new());
        let mut outcome = if files.broken.iter().any(io::matters_to_crds) { Outcome::Refused } else { Outcome::Done };
        for manifest in &files.manifests {
            let input = Input::of(manifest);
            for object in manifest.objects() {
                match CrdSize::of(&object.to_value()) {
                    Ok(size) => sizes.push(size),
                    Err(Error::OtherKind) => skipped.push(object.kind().unwrap_or("no kind").to_owned()),
                    Err(error) => {
                        let path = if let Error::Malformed { path, .. } = &error { path } else { &Default::default() };
                        io::print_stderr(format_args!("{input}:{}: error: {object}: {error}", object.position(path)));
                        outcome = Outcome::Refused;
                    }
                }
            }
        }
        if !skipped.is_empty() {
            let kinds = Vec::from_iter(BTreeSet::from_iter(skipped.iter().map(String::as_str))).join(", ");
            let plural = if skipped.len() == 1 { "" } else { "s" };
            io::print_stderr(format_args!("skipped {} object{plural} of other kinds ({kinds})", skipped.len()));
        }
        if sizes.is_empty() && outcome == Outcome::Done {
            io::print_stderr("error: the input has no CustomResourceDefinition");
            outcome = Outcome::Refused;
        }
        Ok((sizes, outcome))
    }
}

/// The text report on one CRD. In the section "Limits" a bar shows how much of the limit is used; in the other sections
/// it shows a share of the whole CRD.
fn table(size: &CrdSize) -> String {
    let share = |bytes: usize, label: String| row(bytes, size.total.bytes, &label);
    let limits = size.limits.iter().map(|usage| {
        let excess = format!(": TOO LARGE by {}", with_thousands_separators(usage.used.saturating_sub(usage.allowed)));
        let verdict = if usage.fits() { "" } else { &excess };
        row(
            usage.used,
            usage.allowed,
            &format!("{} allows {}{verdict}", usage.limit, with_thousands_separators(usage.allowed)),
        )
    });
    let content = [(size.total.descriptions, "descriptions"), (size.total.structure, "structure")];
    let versions = size.versions.iter().map(|version| {
        share(
            version.total.bytes,
            format!("{} ({} in descriptions)", version.name, with_thousands_separators(version.total.descriptions)),
        )
    });
    let largest = size.largest.iter().map(|subtree| share(subtree.total.bytes, subtree.place.to_string()));
    let repeats = size.repeats.iter().map(|repeat| {
        let first = repeat.examples.first().map(ToString::to_string).unwrap_or_default();
        share(
            repeat.saving,
            format!("{} copies of {}, like {first}", repeat.count, with_thousands_separators(repeat.bytes)),
        )
    });
    let sections: [(_, String); _] = [
        ("Limits", limits.collect()),
        ("Content", content.map(|(bytes, label)| share(bytes, label.into())).concat()),
        ("Versions", versions.collect()),
        ("Largest subtrees", largest.collect()),
        ("Repeated subtrees, by what a reference would save", repeats.collect()),
    ];
    let sections = sections.iter().filter(|(_, rows)| !rows.is_empty());
    let sections: String = sections.map(|(title, rows)| format!("  {title}\n{rows}")).collect();
    format!("{}: {} bytes\n{sections}\n", io::escaped(&size.name), with_thousands_separators(size.total.bytes))
}

/// One line of the report: the byte count, its share of `whole` as a bar and a percentage, and the label.
fn row(bytes: usize, whole: usize, label: &str) -> String {
    const WIDTH: usize = 20;
    let scaled = |full: usize| bytes.saturating_mul(full).saturating_add(whole / 2) / whole.max(1);
    let bar = "█".repeat(scaled(WIDTH).min(WIDTH));
    format!("  {:>11}  {bar:·<WIDTH$} {:>4}%  {}\n", with_thousands_separators(bytes), scaled(100), io::escaped(label))
}

/// A number with commas between its thousands.
fn with_thousands_separators(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_thousands_separators(number / 1000), number % 1000)
    }
}
