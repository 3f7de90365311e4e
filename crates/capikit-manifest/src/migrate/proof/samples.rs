//! Makes up Clusters for a class. Each has one worker of every class, and one choice on each axis.

use capikit_v1beta2::Cluster;
use k8s_openapi::Resource;
use serde_json::{Value, json};

use super::{
    choices::{self, Choice},
    usage::{BUILTIN, Usage, versions_around},
};

/// The Kubernetes version of a Cluster where nothing asks for another.
pub(super) const VERSION: &str = "v1.33.0";

/// The lists of workers, which have the same keys in a class and in a topology.
pub(super) const WORKER_LISTS: [&str; 2] = ["machineDeployments", "machinePools"];

/// The index of a choice for each axis.
pub(super) type Sample = Vec<usize>;

/// One thing in which the Clusters differ.
pub(super) struct Axis {
    subject: Subject,
    /// The first is the plainest, such as leaving a variable unset.
    pub(super) choices: Vec<Choice>,
    /// The index of the choice that is most likely to enable a patch.
    typical: usize,
}

enum Subject {
    Variable(String),
    /// A variable's override in all workers.
    Override(String),
    Version,
    Replicas,
}

pub(super) struct Samples {
    pub(super) axes: Vec<Axis>,
    /// The Cluster before any choice.
    blank: Value,
}

impl Samples {
    pub(super) fn new(class: &Value, usage: &Usage) -> Self {
        let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
        let mut topology = json!({"classRef": {"name": class["metadata"]["name"]}});
        for list in WORKER_LISTS {
            let classes = items(&class["spec"]["workers"][list]).into_iter().enumerate();
            let workers = classes.map(|(index, one)| json!({"class": one["class"], "name": format!("{index}")}));
            let workers = Vec::from_iter(workers);
            if !workers.is_empty() {
                topology["workers"][list] = workers.into();
            }
        }

        let (mut axes, mut overrides) = (Vec::new(), Vec::new());
        for variable in items(&class["spec"]["variables"]) {
            let (name, schema) =
                (variable["name"].as_str().unwrap_or_default(), &variable["schema"]["openAPIV3Schema"]);
            let values = choices::of(schema, &usage.literals(name));
            if topology.get("workers").is_some() {
                let choices = [Choice::unset()].into_iter().chain(values.iter().take(2).cloned()).collect();
                overrides.push(Axis { subject: Subject::Override(name.into()), choices, typical: 0 });
            }
            let can_be_unset = variable["required"] != true || schema.get("default").is_some() || values.is_empty();
            let typical = usize::from(can_be_unset && !values.is_empty());
            let choices = can_be_unset.then(Choice::unset).into_iter().chain(values).collect();
            axes.push(Axis { subject: Subject::Variable(name.into()), choices, typical });
        }
        let literals = usage.literals(BUILTIN);
        let versions = [VERSION.to_owned()].into_iter().chain(versions_around(&literals));
        axes.push(Axis { subject: Subject::Version, choices: versions.map(Choice::shown).collect(), typical: 0 });
        let counts: &[u8] = if usage.depends_on_builtin("replicas") { &[3, 1, 5] } else { &[3] };
        let choices = counts.iter().copied().map(Choice::shown).collect();
        axes.push(Axis { subject: Subject::Replicas, choices, typical: 0 });
        // Overrides come last, so that a fault is first found with the plainer cause.
        axes.extend(overrides);

        let network = json!({
            "serviceDomain": "cluster.local",
            "pods": {"cidrBlocks": ["192.168.0.0/16"]},
            "services": {"cidrBlocks": ["10.128.0.0/12"]},
        });
        let blank = json!({
            "apiVersion": Cluster::API_VERSION,
            "kind": Cluster::KIND,
            "metadata": {"name": "sample", "uid": "00000000-0000-0000-0000-000000000000"},
            "spec": {"clusterNetwork": network, "topology": topology},
        });
        Self { axes, blank }
    }

    /// The sample with the plainest choices.
    pub(super) fn plainest(&self) -> Sample {
        vec![0; self.axes.len()]
    }

    /// The sample in which each variable is a number of choices past its typical one.
    pub(super) fn typical(&self, offset: usize) -> Sample {
        let choose = |axis: &Axis| match axis.subject {
            Subject::Variable(_) if axis.typical + offset < axis.choices.len() => axis.typical + offset,
            _ => axis.typical,
        };
        self.axes.iter().map(choose).collect()
    }

    pub(super) fn cluster(&self, sample: &Sample) -> Value {
        let mut cluster = self.blank.clone();
        let topology = &mut cluster["spec"]["topology"];
        let (mut variables, mut overrides, mut replicas) = (Vec::new(), Vec::new(), &Value::Null);
        for (axis, index) in self.axes.iter().zip(sample) {
            let Some(value) = &axis.choices[*index].value else { continue };
            match &axis.subject {
                Subject::Variable(name) => variables.push(json!({"name": name, "value": value})),
                Subject::Override(name) => overrides.push(json!({"name": name, "value": value})),
                Subject::Version => topology["version"] = value.clone(),
                Subject::Replicas => replicas = value,
            }
        }
        if !variables.is_empty() {
            topology["variables"] = variables.into();
        }
        topology["controlPlane"]["replicas"] = replicas.clone();
        for list in WORKER_LISTS {
            let workers = topology.pointer_mut(&format!("/workers/{list}")).and_then(Value::as_array_mut);
            for worker in workers.into_iter().flatten() {
                worker["replicas"] = replicas.clone();
                if !overrides.is_empty() {
                    worker["variables"]["overrides"] = overrides.clone().into();
                }
            }
        }
        cluster
    }
}

impl Axis {
    /// Whether a note may name a choice. That there is no override goes without saying.
    pub(super) fn is_worth_naming(&self, index: usize) -> bool {
        index > 0 || !self.is_override()
    }

    pub(super) fn is_override(&self) -> bool {
        matches!(self.subject, Subject::Override(_))
    }

    /// A choice in words, such as `names = []`.
    pub(super) fn describe(&self, index: usize) -> String {
        let words = &self.choices[index].words;
        match &self.subject {
            Subject::Variable(name) => format!("{name}{words}"),
            Subject::Override(name) => format!("the override {name}{words}"),
            Subject::Version => format!("the Kubernetes version{words}"),
            Subject::Replicas => format!("replicas{words}"),
        }
    }
}
