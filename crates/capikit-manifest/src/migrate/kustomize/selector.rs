//! The `target` of a patch, and the `source`, `select` and `reject` of a replacement: which objects they pick, and which
//! version they must name afterwards.

use std::{collections::BTreeMap, iter};

use capikit_go::regexp;
use capikit_yaml::Node;

use super::{
    edits::{Editor, Place},
    resource::{Context, Name, Resource},
};
use crate::{migrate::converter::Converter, pivot};

/// Whether a text is the one that a field of a selector asks for.
type Pattern<'a> = Box<dyn Fn(&str) -> bool + 'a>;

/// A selector, ready for matching.
pub(super) struct Selector<'a> {
    node: &'a Node,
    group: Pattern<'a>,
    version: Pattern<'a>,
    kind: Pattern<'a>,
    name: Pattern<'a>,
    namespace: Pattern<'a>,
}

impl<'a> Selector<'a> {
    /// The selector of a patch, whose fields are regular expressions.
    pub(super) fn of_patch(node: &'a Node) -> Self {
        Self::new(node, false)
    }

    /// The selector of a replacement, whose fields also match their very text, such as `${CLUSTER_NAME}`.
    pub(super) fn of_replacement(node: &'a Node) -> Self {
        Self::new(node, true)
    }

    fn new(node: &'a Node, matches_own_text: bool) -> Self {
        let pattern = |key| -> Pattern<'a> {
            match node.string(key).unwrap_or_default() {
                "" => Box::new(|_| true),
                wanted if !wanted.contains(is_special) => Box::new(move |text| text == wanted),
                wanted => {
                    let regex = regexp::compile(&format!("^(?:{wanted})$")).ok();
                    let is_match = move |text: &str| regex.as_ref().is_some_and(|regex| regex.is_match(text));
                    Box::new(move |text| matches_own_text && text == wanted || is_match(text))
                }
            }
        };
        let [group, version, kind, name, namespace] = ["group", "version", "kind", "name", "namespace"].map(pattern);
        Self { node, group, version, kind, name, namespace }
    }

    pub(super) fn matches(&self, resource: &Resource<'_>) -> bool {
        (self.version)(resource.group_and_version().1) && self.matches_at_any_version(resource)
    }

    /// Whether it will match an object only once that is converted.
    pub(super) fn awaits(&self, resource: &Resource<'_>, context: Context<'_>) -> bool {
        self.asks_for(context.settings.version)
            && !self.matches(resource)
            && self.matches_at_any_version(resource)
            && context.converter(&resource.state.node).is_some()
    }

    fn matches_at_any_version(&self, resource: &Resource<'_>) -> bool {
        let names = [resource.original_name(), &resource.name];
        (self.kind)(resource.kind())
            && (self.group)(resource.group_and_version().0)
            && names.iter().any(|name| (self.name)(&name.name))
            && names.iter().any(|name| (self.namespace)(name.namespace_or_default()))
            && self.matches_metadata("labelSelector", "labels", resource)
            && self.matches_metadata("annotationSelector", "annotations", resource)
    }

    fn matches_metadata(&self, key: &str, field: &str, resource: &Resource<'_>) -> bool {
        let Some(text) = self.node.string(key).filter(|text| !text.is_empty()) else { return true };
        let map = resource.state.node.get("metadata").and_then(|metadata| metadata.get(field));
        let entries = map.map_or(&[][..], Node::entries).iter();
        let values: BTreeMap<_, _> =
            entries.filter_map(|entry| Some((entry.key.to_string(), entry.node.as_str()?.to_owned()))).collect();
        text.parse::<pivot::Selector>().is_ok_and(|selector| selector.matches(&values))
    }

    /// Whether it names a version, and matches this one.
    pub(super) fn asks_for(&self, version: &str) -> bool {
        self.has("version") && (self.version)(version)
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.node.string(key).is_some_and(|text| !text.is_empty())
    }

    /// The converters for the objects that it could pick at another version than the target version.
    pub(super) fn converters<'c>(&self, context: Context<'c>) -> Vec<Converter<'c>> {
        context.converters(|group, version, kind| (self.group)(group) && (self.version)(version) && (self.kind)(kind))
    }

    /// What must become of its `version`. The error says why it would not pick the same objects afterwards.
    pub(super) fn new_version(&self, resources: &[Resource<'_>], context: Context<'_>) -> Result<NewVersion, String> {
        let target = context.settings.version;
        let is_ours = |resource: &&Resource<'_>| context.converter(&resource.state.node).is_some();
        let (picked, others): (Vec<_>, Vec<_>) = resources
            .iter()
            .filter(|resource| self.has("version") && self.matches_at_any_version(resource))
            .partition(|resource| self.matches(resource));
        let new = if (self.version)(target) || !picked.iter().any(is_ours) {
            NewVersion::Same
        } else if picked.iter().all(is_ours) {
            NewVersion::Target
        } else {
            NewVersion::Any
        };
        let joins = |other: &&Resource<'_>| match new {
            NewVersion::Same => is_ours(other) && (self.version)(target),
            NewVersion::Target => is_ours(other) || other.group_and_version().1 == target,
            NewVersion::Any => true,
        };
        if let Some(other) = others.iter().copied().find(joins) {
            let version = other.group_and_version().1;
            return Err(format!(
                "it passes over {other} at {version}, and would pick it at {target}; check that this is meant"
            ));
        }
        match others.iter().copied().find(is_ours) {
            Some(other) if picked.is_empty() && other.group_and_version().1 == target => {
                Err(format!("it names another version than {target}, and so misses {other}; rewrite it for {target}"))
            }
            _ => Ok(new),
        }
    }
}

/// What becomes of the `version` of a selector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NewVersion {
    Same,
    Target,
    /// It goes, because the selector also picks objects that keep their version.
    Any,
}

impl NewVersion {
    pub(super) fn write(self, selector: &Place<'_>, context: Context<'_>, editor: &mut Editor<'_>) {
        match self {
            Self::Target if editor.node(selector).get("version").is_some() => {
                editor.node(selector).set_string("version", context.settings.version);
            }
            Self::Any => _ = editor.node(selector).remove("version"),
            Self::Same | Self::Target => {}
        }
    }
}

/// Whether a merge patch without a target is for this object, at whichever version.
pub(super) fn is_named_by(resource: &Resource<'_>, patch: &Node) -> bool {
    let group = patch.string("apiVersion").and_then(|text| text.split_once('/')).map_or("", |(group, _)| group);
    if patch.string("kind") != Some(resource.kind()) || group != resource.group_and_version().0 {
        return false;
    }
    let wanted = Name::of(patch);
    let mut names = iter::once(&resource.name).chain(&resource.earlier_names);
    names.any(|name| name.name == wanted.name && name.namespace_or_default() == wanted.namespace_or_default())
}

/// A target that picks one object of a build. `None` if kustomize cannot tell it from another.
pub(super) fn target_for(resource: &Resource<'_>, all: &[Resource<'_>]) -> Option<Node> {
    let name = &resource.name.name;
    let is_alike = |other: &&Resource<'_>| {
        other.kind() == resource.kind() && (other.name.name == *name || other.original_name().name == *name)
    };
    let alike = Vec::from_iter(all.iter().filter(is_alike));
    let mut target = by_name(resource.kind(), name);
    if alike.len() > 1 {
        target.set_string("group", resource.group_and_version().0);
        target.set_string("namespace", &escape(resource.name.namespace_or_default()));
        let selector = Selector::of_patch(&target);
        if alike.iter().filter(|other| selector.matches(other)).count() > 1 {
            return None;
        }
    }
    Some(target)
}

/// The target for a kind and a name.
pub(super) fn by_name(kind: &str, name: &str) -> Node {
    Node::map([("kind", kind.into()), ("name", escape(name).as_str().into())])
}

/// Whether a character has a meaning in a regular expression. Braces have none in a name such as `${CLUSTER_NAME}`.
fn is_special(c: char) -> bool {
    r"\.+*?()|[]^$".contains(c)
}

fn escape(name: &str) -> String {
    name.chars().flat_map(|c| is_special(c).then_some('\\').into_iter().chain([c])).collect()
}
