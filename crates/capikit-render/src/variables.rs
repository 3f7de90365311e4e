//! The variables that a patch sees for one template: the Cluster's, and over them those of the template's group.

mod builtin;
pub(crate) mod reference;

use std::{cell::OnceCell, collections::BTreeMap};

use capikit_go::template::Data;
use serde_json::{Map, Value};

use self::reference::{Reference, Unresolved};
use crate::{
    blueprint::Blueprint,
    class::Visible,
    json::{items, text},
    rendering::RenderedObject,
};

pub(crate) const BUILTIN: &str = "builtin";

/// The variables of one Cluster.
pub(crate) struct Variables<'a> {
    pub(crate) cluster: Level<'a>,
    /// One for each group of the blueprint.
    groups: Vec<Level<'a>>,
    /// What inline patches get.
    inline: &'a Visible,
    /// The Cluster's values and its part of `builtin` for Go templates, which all groups share.
    shared_data: OnceCell<(Vec<Data>, Data)>,
}

/// The variables of the Cluster, or the overrides of one group.
pub(crate) struct Level<'a> {
    values: BTreeMap<&'a str, &'a Value>,
    /// The field of `builtin` that this level provides, such as `cluster`.
    builtin_key: &'static str,
    builtin: Value,
    /// All that a Go template sees at this level.
    data: OnceCell<Data>,
}

impl<'a> Level<'a> {
    fn new(list: &'a Value, (builtin_key, builtin): (&'static str, Value)) -> Self {
        let values = items(list).iter().map(|variable| (text(&variable["name"]), &variable["value"])).collect();
        Self { values, builtin_key, builtin, data: OnceCell::new() }
    }

    fn visible(&self, visible: &Visible) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.values.iter().map(|(name, value)| (*name, *value)).filter(|(name, _)| visible.contains(name))
    }

    /// The name of the Cluster, or of the group's own object.
    pub(crate) fn object_name(&self) -> &str {
        text(&self.builtin["name"])
    }

    /// This level alone, as an extension gets it.
    pub(crate) fn to_json(&self, visible: &Visible) -> Map<String, Value> {
        let builtin = Value::from_iter([(self.builtin_key, self.builtin.clone())]);
        let values = self.visible(visible).map(|(name, value)| (name.to_owned(), value.clone()));
        values.chain([(BUILTIN.to_owned(), builtin)]).collect()
    }
}

impl<'a> Variables<'a> {
    /// `objects` are not yet patched.
    pub(crate) fn new(blueprint: &'a Blueprint, objects: &[RenderedObject]) -> Self {
        let (of_cluster, of_groups) = builtin::all(blueprint, objects);
        let groups = blueprint.groups.iter().zip(of_groups).map(|(group, builtin)| {
            let [block, _] = blueprint.blocks(group);
            Level::new(&block["variables"]["overrides"], builtin)
        });
        Self {
            cluster: Level::new(&blueprint.topology()["variables"], ("cluster", of_cluster)),
            groups: groups.collect(),
            inline: &blueprint.class.variables.inline,
            shared_data: OnceCell::new(),
        }
    }

    /// The level of a group; `None` for the infrastructure cluster, which is in no group.
    pub(crate) fn level(&self, group: Option<usize>) -> Option<&Level<'a>> {
        self.groups.get(group?)
    }

    /// The value of a `valueFrom.variable`.
    pub(crate) fn resolve(&self, group: Option<usize>, text: &str) -> Result<&Value, Unresolved> {
        let reference = Reference::parse(text)?;
        let mut levels = self.level(group).into_iter().chain([&self.cluster]);
        if reference.name == BUILTIN {
            let level = levels.find(|level| reference.first_key() == Some(level.builtin_key));
            reference.follow(1, level.map(|level| &level.builtin))
        } else {
            let value = levels.find_map(|level| level.values.get(reference.name).copied());
            reference.follow(0, value.filter(|_| self.inline.contains(reference.name)))
        }
    }

    /// What a Go template is run on.
    pub(crate) fn data(&self, group: Option<usize>) -> &Data {
        let (cluster, own) = (&self.cluster, self.level(group));
        own.unwrap_or(cluster).data.get_or_init(|| {
            let (values, builtin) = self.shared_data.get_or_init(|| {
                let values = cluster.visible(self.inline).map(|(_, value)| Data::from_json(value));
                (values.collect(), Data::from_json(&cluster.builtin))
            });
            let values = cluster.visible(self.inline).map(|(name, _)| name).zip(values.iter().cloned());
            let overrides = own.into_iter().flat_map(|level| level.visible(self.inline));
            let overrides = overrides.map(|(name, value)| (name, Data::from_json(value)));
            let own_builtin = own.map(|level| (level.builtin_key, Data::from_json(&level.builtin)));
            let builtin = Data::from_entries([(cluster.builtin_key, builtin.clone())].into_iter().chain(own_builtin));
            Data::from_entries(values.chain(overrides).chain([(BUILTIN, builtin)]))
        })
    }
}
