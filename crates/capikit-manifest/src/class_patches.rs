//! Reads the patches of a ClusterClass as it is written: where their parts stand, and what their Go templates use.

use capikit_meta::FieldPath;
use capikit_yaml::Node;

/// The one builtin variable that Cluster API has dropped, together with v1beta2.
const IP_FAMILY: &str = "builtin.cluster.network.ipFamily";

/// What to say of a patch that reads [`IP_FAMILY`].
pub(crate) const IP_FAMILY_IS_GONE: &str = "builtin.cluster.network.ipFamily has had no value since Cluster API v1.11; \
    look for a colon in builtin.cluster.network.pods, or add a variable";

/// The items of `spec.patches`.
pub(crate) fn patches(class: &Node) -> impl Iterator<Item = (FieldPath, &Node)> {
    class.get("spec").into_iter().flat_map(|spec| items(&FieldPath::from_iter(["spec"]), spec, "patches"))
}

/// The items of the list under a key of the node at `path`, each with its own path.
pub(crate) fn items<'n>(path: &FieldPath, node: &'n Node, key: &str) -> Vec<(FieldPath, &'n Node)> {
    node.items_of(key).iter().enumerate().map(|(index, item)| (path.join(key).join(index), item)).collect()
}

/// The way in which a patch reads variables.
#[derive(Clone, Copy)]
pub(crate) enum Reader<'n> {
    /// The Go template of `enabledIf`.
    Condition(&'n str),
    /// The Go template of a `valueFrom`.
    Template(&'n str),
    /// The name in a `valueFrom`.
    Variable(&'n str),
}

/// Each place at which the patches of a class read variables.
pub(crate) fn readers(class: &Node) -> Vec<(FieldPath, Reader<'_>)> {
    let mut found = Vec::new();
    for (path, patch) in patches(class) {
        found.extend(patch.string("enabledIf").map(|text| (path.join("enabledIf"), Reader::Condition(text))));
        let definitions = items(&path, patch, "definitions").into_iter();
        for (path, operation) in definitions.flat_map(|(path, definition)| items(&path, definition, "jsonPatches")) {
            let Some(source) = operation.get("valueFrom") else { continue };
            let at = |key| path.join_all(["valueFrom", key]);
            found.extend(source.string("template").map(|text| (at("template"), Reader::Template(text))));
            found.extend(source.string("variable").map(|name| (at("variable"), Reader::Variable(name))));
        }
    }
    found
}

impl<'n> Reader<'n> {
    /// What stands between each `{{` and `}}`, apart from comments; for a variable, its name.
    pub(crate) fn actions(self) -> Vec<&'n str> {
        match self {
            Self::Variable(name) => vec![name],
            Self::Condition(text) | Self::Template(text) => {
                let actions = text.split("{{").skip(1).filter_map(|rest| rest.split("}}").next());
                actions.filter(|action| !action.trim_start_matches(['-', ' ']).starts_with("/*")).collect()
            }
        }
    }

    /// Whether it reads [`IP_FAMILY`]: by its whole name, or in steps, as with `with`, `index` or a `$variable`.
    pub(crate) fn reads_ip_family(self) -> bool {
        let is_in_name = |c: char| c.is_alphanumeric() || "._".contains(c);
        let words = self.actions().into_iter().flat_map(|action| action.split(|c| !is_in_name(c)));
        let names = Vec::from_iter(words.map(|word| word.trim_start_matches('.')));
        let is_parent = |name: &&str| IP_FAMILY.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
        let is_last_step = |name: &&str| name.rsplit('.').next() == IP_FAMILY.rsplit('.').next();
        names.contains(&IP_FAMILY) || names.iter().any(is_parent) && names.iter().any(is_last_step)
    }
}
