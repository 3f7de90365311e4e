//! `capikit plan`: reads Clusters and their ClusterClasses, and prints the steps that upgrade each Cluster to a
//! Kubernetes version.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use anyhow::{Result, anyhow};
use capikit_manifest::Object;
use capikit_meta::{FieldPath, Kind, KubernetesVersion};
use capikit_scheme::Scheme;
use capikit_v1beta2::{Cluster, ClusterClass};
use capikit_validate::{
    Lookup, Objects, Related,
    upgrade::{self, Part, Step},
};
use serde_json::json;

use crate::{
    Outcome,
    io::{self, Input, Reading, ReportFormat},
};

const EXAMPLES: &str = "\
Examples:
  capikit plan --to v1.34.1 cluster.yaml class.yaml
  kubectl get clusters,clusterclasses -o yaml | capikit plan --to v1.34.1 -o json -";

/// Plan the upgrade of each Cluster that has a managed topology
///
/// The plan has the fewest worker rollouts that the skew policy allows, and leaves pinned workers alone. The versions
/// on the way come from the Cluster's class, if that is among the files and lists them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The Kubernetes version to reach
    #[arg(long, value_name = "VERSION", value_parser = KubernetesVersion::parse_tolerant)]
    to: KubernetesVersion,
    /// A timeline, or one step on each line
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: ReportFormat,
    #[command(flatten)]
    reading: Reading,
    /// YAML or JSON files, directories, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<Input>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let scheme = Scheme::cluster_api();
        let Some(manifests) = self.reading.manifests(&self.inputs, |broken| broken.matters_to(&scheme))? else {
            return Ok(Outcome::Refused);
        };
        let objects = || manifests.iter().flat_map(|file| file.objects().map(move |object| (file, object)));
        io::warn_of_overlooked(&manifests, &scheme);
        let classes = objects().filter(|(_, object)| object.kind() == Some(ClusterClass::DEFINITION.kind));
        let mut classes =
            Classes { written: classes.map(|(_, class)| class.to_value()).collect(), decoded: HashMap::new() };

        let is_cluster = |object: &Object<'_>| {
            let kind =
                object.api_version().zip(object.kind()).and_then(|(api_version, kind)| scheme.kind(api_version, kind));
            kind.is_some_and(|kind| *kind.hub() == Cluster::DEFINITION)
        };
        let (mut result, mut outcome) = (String::new(), None);
        for (file, object) in objects().filter(|(_, object)| is_cluster(object)) {
            let place = format!("{}:{}", Input::of(file), object.position(&FieldPath::from_iter(["spec", "topology"])));
            let warn = |message: &str| io::print_stderr(format_args!("{place}: warning: {object}: {message}"));
            match self.steps(object, &scheme, &mut classes, warn) {
                Ok(None) => warn("skipped, because it has no topology"),
                Ok(Some(steps)) => {
                    outcome.get_or_insert(Outcome::Done);
                    result += &match self.output {
                        ReportFormat::Text => timeline(object, &steps, &self.to),
                        ReportFormat::Json => steps.iter().map(|step| json_line(object, step)).collect(),
                    };
                }
                Err(error) => {
                    outcome = Some(Outcome::Refused);
                    io::print_stderr(format_args!("{place}: error: {object}: {error}"));
                }
            }
        }
        match outcome {
            Some(Outcome::Done) => io::print(result)?,
            Some(_) => {}
            None => io::print_stderr("error: the input has no Cluster with a topology"),
        }
        Ok(outcome.unwrap_or(Outcome::Refused))
    }

    /// The upgrade steps of one Cluster, whose ClusterClass is looked up in `classes`. `None` if it has no topology.
    fn steps(
        &self,
        object: Object<'_>,
        scheme: &Scheme,
        classes: &mut Classes,
        warn: impl Fn(&str),
    ) -> Result<Option<Vec<Step>>> {
        let cluster: Cluster = scheme.read(&object.to_json())?;
        let Some(class) = cluster.spec.topology.as_ref().map(|topology| &topology.class_ref) else { return Ok(None) };
        let namespace = class.namespace.as_deref().or(object.namespace()).unwrap_or("default");
        let read = classes.get(namespace, &class.name, scheme)?;
        if read.is_none() {
            warn(&format!("its class {} is not among the files, so only the minors on the way are known", class.name));
        }
        Ok(Some(upgrade::plan(&cluster, read, &self.to)?.steps))
    }
}

/// The ClusterClasses among the files. Each is decoded once, however many Clusters it has.
struct Classes {
    written: Objects,
    decoded: HashMap<*const Related, ClusterClass>,
}

impl Classes {
    fn get(&mut self, namespace: &str, name: &str, scheme: &Scheme) -> Result<Option<&ClusterClass>> {
        let definition = ClusterClass::DEFINITION;
        let Some(found) = self.written.get(definition.group(), definition.kind, namespace, name) else {
            return Ok(None);
        };
        let read = || scheme.read(&found.json().to_string()).map_err(|error| anyhow!("its class {name}: {error}"));
        Ok(Some(match self.decoded.entry(Arc::as_ptr(&found)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(read()?),
        }))
    }
}

fn json_line(cluster: Object<'_>, step: &Step) -> String {
    let mut line = json!(step);
    (line["cluster"], line["namespace"]) = (json!(cluster.name()), json!(cluster.namespace()));
    io::json_line(line)
}

/// One row for each step, with a bar over the minors that it crosses. Workers that roll together share a number.
fn timeline(cluster: Object<'_>, steps: &[Step], target: &KubernetesVersion) -> String {
    const CELL: usize = 4;
    let cluster = io::escaped(&cluster.to_string());
    let Some(first) = steps.first() else { return format!("{cluster} is at {target} already.\n\n") };
    let label = |step: &Step| {
        if step.kind == Part::ControlPlane {
            "control plane".to_owned()
        } else {
            io::escaped(&format!("{} {}", step.kind, step.name))
        }
    };
    let column = |stop: &upgrade::Stop| {
        usize::try_from(stop.minor().minor - first.from.minor().minor).unwrap_or_default() * CELL
    };
    let label_width = steps.iter().map(|step| label(step).chars().count()).max().unwrap_or_default();
    let bar_width = steps.iter().map(|step| column(&step.to)).max().unwrap_or_default() + 1;

    let mut text = format!("{cluster}: {} to {target}\n", first.from);
    let stages = steps.chunk_by(|a, b| a.kind != Part::ControlPlane && b.kind != Part::ControlPlane);
    for (number, step) in (1..).zip(stages).flat_map(|(number, stage)| stage.iter().map(move |step| (number, step))) {
        let (start, end) = (column(&step.from), column(&step.to));
        let bar = format!("{}{}>", " ".repeat(start), "=".repeat(end - start));
        text += &format!("{number:>3}  {:label_width$}  {bar:bar_width$}  {} to {}\n", label(step), step.from, step.to);
    }
    text + "\n"
}
