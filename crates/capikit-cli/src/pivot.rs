//! `capikit pivot`: reads a dump of a management cluster, and prints which objects move to another one, in what order,
//! and which stay behind.

use std::fmt::Display;

use anyhow::Result;
use capikit_manifest::{
    files::Glob,
    pivot::{Move, ObjectId, Pivot, Plan, Problem, Selector},
};
use capikit_meta::Severity;
use capikit_scheme::Scheme;
use serde_json::{Value, json};

use crate::{
    Outcome,
    io::{self, Input, Reading, ReportFormat},
};

const EXAMPLES: &str = "\
Examples:
  capikit pivot dump.yaml
  capikit pivot --namespace fleet --exclude scope=bootstrap -o json dump.yaml crds.yaml";

/// Plan what moves to another management cluster, and in what order
///
/// The rules are those of `clusterctl move`, and the input is a dump of the source cluster. An object with the
/// annotation `capikit/exclude-from-pivot` stays behind.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The one namespace to move [default: all]
    #[arg(short, long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    namespace: Option<String>,
    /// Leave behind what this label selector picks; can be repeated
    #[arg(long, value_name = "SELECTOR")]
    exclude: Vec<Selector>,
    /// Leave out the files and directories that match, as in .gitignore; can be repeated
    #[arg(long, value_name = "GLOB")]
    exclude_path: Vec<Glob>,
    /// A list for each stage, or one object on each line
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: ReportFormat,
    /// YAML or JSON files, directories, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<Input>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        // An object of any kind may have to move, so every broken file matters.
        let reading = Reading { excluded: self.exclude_path };
        let Some(manifests) = reading.manifests(&self.inputs, |_| true)? else { return Ok(Outcome::Refused) };
        io::warn_of_overlooked(&manifests, &Scheme::cluster_api());
        let print_problems = |severity: Severity, problems: &[Problem]| {
            for problem in problems {
                io::print_stderr(format_args!(
                    "{}:{}: {severity}: {problem}",
                    Input::of(&manifests[problem.file]),
                    problem.position
                ));
            }
        };

        let pivot = self.exclude.into_iter().fold(Pivot::default(), Pivot::exclude);
        let pivot = self.namespace.into_iter().fold(pivot, Pivot::namespace);
        let Ok(plan) = pivot.plan(&manifests).map_err(|refusal| print_problems(Severity::Error, &refusal.problems))
        else {
            return Ok(Outcome::Refused);
        };
        if plan.stages.is_empty() {
            io::print_stderr(
                "error: nothing moves: no Cluster, class, resource set or object with a move label is selected",
            );
            return Ok(Outcome::Refused);
        }
        print_problems(Severity::Warning, &plan.warnings);
        for selector in &plan.unused_selectors {
            io::print_stderr(format_args!("warning: --exclude {selector} picks no object"));
        }
        io::print(match self.output {
            ReportFormat::Text => text(&plan),
            ReportFormat::Json => json_lines(&plan),
        })?;
        Ok(Outcome::Done)
    }
}

fn text(plan: &Plan<'_>) -> String {
    let row =
        |action: &str, id: &ObjectId, reason: &dyn Display| format!("  {action}  {:44}  {reason}", id.to_string());
    let mut lines = Vec::new();
    for (number, stage) in (1..).zip(&plan.stages) {
        lines.push(format!("Stage {number}"));
        lines.extend(stage.iter().map(|moving| row(action(moving), &moving.id, &moving.reason)));
    }
    lines.extend((!plan.staying.is_empty()).then(|| "Staying behind".to_owned()));
    lines.extend(plan.staying.iter().map(|staying| row("stay", &staying.id, &staying.reason)));

    let (moving, staying) = (plan.stages.iter().flatten(), plan.staying.len());
    let copies = moving.clone().filter(|moving| moving.is_copy).count();
    lines.push(format!("{} to move, {copies} to copy, {staying} staying behind", moving.count() - copies));
    lines.iter().map(|line| io::escaped(line) + "\n").collect()
}

fn json_lines(plan: &Plan<'_>) -> String {
    let stages = (1..).zip(&plan.stages).flat_map(|(number, stage)| stage.iter().map(move |moving| (number, moving)));
    let moving =
        stages.map(|(number, moving)| json_line(action(moving), Some(number), &moving.id, json!(moving.reason)));
    let staying = plan.staying.iter().map(|staying| json_line("stay", None, &staying.id, json!(staying.reason)));
    moving.chain(staying).collect()
}

fn action(moving: &Move<'_>) -> &'static str {
    if moving.is_copy { "copy" } else { "move" }
}

fn json_line(action: &str, stage: Option<usize>, id: &ObjectId, reason: Value) -> String {
    io::json_line(json!({"action": action, "stage": stage, "object": id, "reason": reason}))
}
