//! What kustomize loads for one kustomization, or for the configuration of one of its built-in plugins.
//!
//! kustomize has no switch that keeps it off the network: it fetches a URL in any field that names a file. So every
//! such field is listed here, and a kustomization is only built if all of them are plain relative paths.

use std::{fmt, path::Path};

use capikit_yaml::Node;

use crate::manifest::Manifest;

/// The fields of a kustomization that name files or directories. Lists on the way are entered.
const OF_KUSTOMIZATION: &[(&[&str], Role)] = &[
    (&["resources"], Role::Resource),
    (&["bases"], Role::Resource),
    (&["components"], Role::Resource),
    (&["generators"], Role::Plugin),
    (&["transformers"], Role::Plugin),
    (&["validators"], Role::Plugin),
    (&["crds"], Role::File),
    (&["configurations"], Role::File),
    (&["openapi", "path"], Role::File),
    (&["patches", "path"], Role::File),
    (&["patchesJson6902", "path"], Role::File),
    (&["patchesStrategicMerge"], Role::Patch),
    (&["replacements", "path"], Role::File),
    (&["configMapGenerator", "files"], Role::KeyedFile),
    (&["configMapGenerator", "envs"], Role::File),
    (&["configMapGenerator", "env"], Role::File),
    (&["secretGenerator", "files"], Role::KeyedFile),
    (&["secretGenerator", "envs"], Role::File),
    (&["secretGenerator", "env"], Role::File),
];

/// The same for the configurations of all built-in plugins.
const OF_PLUGIN: &[(&[&str], Role)] = &[
    (&["path"], Role::File),
    (&["paths"], Role::Patch),
    (&["targetFilePath"], Role::File),
    (&["replacements", "path"], Role::File),
    (&["files"], Role::KeyedFile),
    (&["envs"], Role::File),
    (&["env"], Role::File),
];

/// What a field may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A file, or the directory of another kustomization.
    Resource,
    /// Configurations of plugins: their text, their file, or the directory of a kustomization that yields them.
    Plugin,
    File,
    /// A file, or the text of a patch.
    Patch,
    /// `FILE` or `KEY=FILE`.
    KeyedFile,
}

/// A relative path that kustomize loads.
pub(super) struct Load {
    pub(super) path: String,
    pub(super) role: Role,
}

/// What keeps a kustomization from being handed to kustomize. It holds no text of the file, since a URL may have a
/// password in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Remote,
    /// kustomize would read the file itself, and not its scratch copy.
    AbsolutePath,
    Helm,
    Plugin,
    /// What such configurations load is only known once they are built.
    EditedPlugin,
    Unreadable,
    #[cfg(not(unix))]
    Link,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Remote => "a remote base or a URL",
            Self::AbsolutePath => "a path that starts at the root of the file system",
            Self::Helm => "a Helm chart",
            Self::Plugin => "a plugin",
            Self::EditedPlugin => "generators or transformers that another kustomization edits",
            Self::Unreadable => "a file that cannot be read",
            #[cfg(not(unix))]
            Self::Link => "a symbolic link",
        })
    }
}

/// The loads of a kustomization, and its first obstacle.
#[derive(Default)]
pub(super) struct Loads {
    pub(super) pending: Vec<Load>,
    pub(super) obstacle: Option<Obstacle>,
}

impl Loads {
    pub(super) fn refuse(&mut self, obstacle: Obstacle) {
        self.obstacle.get_or_insert(obstacle);
    }

    pub(super) fn add_kustomization(&mut self, kustomization: &Manifest) {
        for node in kustomization.objects().map(|object| object.node) {
            if ["helmCharts", "helmChartInflationGenerator"].iter().any(|key| !values_at(node, &[key]).is_empty()) {
                self.refuse(Obstacle::Helm);
            }
            self.add_fields(node, OF_KUSTOMIZATION);
        }
    }

    pub(super) fn add_plugins(&mut self, configurations: &Manifest) {
        for object in configurations.objects() {
            match (object.api_version(), object.kind()) {
                (_, Some("HelmChartInflationGenerator")) => self.refuse(Obstacle::Helm),
                (Some("builtin"), _) => self.add_fields(object.node, OF_PLUGIN),
                _ => self.refuse(Obstacle::Plugin),
            }
        }
    }

    fn add_fields(&mut self, node: &Node, fields: &[(&[&str], Role)]) {
        for (keys, role) in fields {
            values_at(node, keys).into_iter().filter_map(Node::as_str).for_each(|text| self.add(text, *role));
        }
    }

    fn add(&mut self, text: &str, role: Role) {
        let path = if role == Role::KeyedFile { text.split_once('=').map_or(text, |(_, path)| path) } else { text };
        if is_remote(path, role) {
            return self.refuse(Obstacle::Remote);
        }
        let inline = || Manifest::parse(text.as_bytes()).ok().filter(|all| all.objects().any(|one| one.node.is_map()));
        match role {
            Role::Patch if inline().is_some() => {}
            Role::Plugin if let Some(configurations) = inline() => self.add_plugins(&configurations),
            // kustomize may make a configuration of text that does not parse here.
            Role::Plugin if text.contains(['\n', ':']) => self.refuse(Obstacle::Unreadable),
            _ if Path::new(path).has_root() => self.refuse(Obstacle::AbsolutePath),
            _ => self.pending.push(Load { path: path.to_owned(), role }),
        }
    }
}

/// The paths in a kustomization that does no more than gather resources; `None` for one that may edit them.
pub(super) fn only_resources(kustomization: &Manifest) -> Option<Loads> {
    let mut loads = Loads::default();
    for node in kustomization.objects().map(|object| object.node) {
        let is_plain = |key: &str| ["apiVersion", "kind", "metadata", "resources", "bases"].contains(&key);
        node.entries().iter().all(|entry| is_plain(&entry.key)).then_some(())?;
        loads.add_fields(node, &[(&["resources"], Role::Resource), (&["bases"], Role::Resource)]);
    }
    Some(loads)
}

/// The values under some keys, with each list replaced by its items.
fn values_at<'a>(root: &'a Node, keys: &[&str]) -> Vec<&'a Node> {
    // kustomize reads keys as Go's JSON decoder does, in any case. The detour also folds `ſ` and the Kelvin sign.
    let fold = |key: &str| key.to_uppercase().to_lowercase();
    keys.iter().map(|key| fold(key)).fold(vec![root], |nodes, key| {
        let entries = nodes.into_iter().flat_map(Node::entries).filter(|entry| fold(&entry.key) == key);
        let values = entries.map(|entry| &entry.node).filter(|value| !value.is_null());
        values.flat_map(|value| if value.is_list() { value.items() } else { std::slice::from_ref(value) }).collect()
    })
}

/// Whether kustomize may fetch a path with HTTP or, where it accepts a directory, clone it with Git.
fn is_remote(path: &str, role: Role) -> bool {
    let path = path.to_lowercase();
    let starts_with_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| path.starts_with(prefix));
    let has_user = path.split_once('@').is_some_and(|(user, _)| {
        user.starts_with(|c: char| c.is_ascii_alphabetic())
            && user.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    });
    let is_repository =
        has_user || starts_with_any(&["ssh://", "file://", "git::", "gh:", "github.com/", "github.com:"]);
    starts_with_any(&["http:", "https:"]) || matches!(role, Role::Resource | Role::Plugin) && is_repository
}

#[cfg(test)]
mod tests {
    use super::{Loads, Manifest, Obstacle};

    fn obstacle(kustomization: &str) -> Option<Obstacle> {
        let mut loads = Loads::default();
        loads.add_kustomization(&Manifest::parse(kustomization.as_bytes()).unwrap());
        loads.obstacle
    }

    #[test]
    fn each_spelling_of_a_repository_is_remote() {
        for base in
            ["HTTPS://a/b/c", "ssh://a/b/c", "file:///a", "git::a", "GitHub.com/a/b", "github.com:a/b", "u-1@a:b/c"]
        {
            assert_eq!(obstacle(&format!("resources: ['{base}']")), Some(Obstacle::Remote), "{base}");
        }
        for base in ["../base", "./u@a/b", "github.com.yaml", "https.yaml", "-x"] {
            assert_eq!(obstacle(&format!("resources: ['{base}']")), None, "{base}");
        }
    }

    #[test]
    fn a_url_is_found_in_any_field_that_loads() {
        for field in [
            "Reſources: [URL]",
            "components: [URL]",
            "crds: [URL]",
            "openapi: {path: URL}",
            "patches: [{PATH: URL}]",
            "patchesStrategicMerge: [URL]",
            "replacements: [{path: URL}]",
            "secretGenerator: [{files: [key=URL]}]",
            "configMapGenerator: [{env: URL}]",
            "transformers: ['{apiVersion: builtin, kind: PatchTransformer, path: URL}']",
        ] {
            assert_eq!(obstacle(&field.replace("URL", "http://127.0.0.1/a")), Some(Obstacle::Remote), "{field}");
        }
        assert_eq!(obstacle("patchesStrategicMerge: ['url: http://127.0.0.1/a']"), None);
    }

    #[test]
    fn helm_plugins_and_absolute_paths_are_obstacles() {
        assert_eq!(obstacle("helmCharts: [{name: a}]"), Some(Obstacle::Helm));
        assert_eq!(obstacle("generators: ['{apiVersion: a/v1, kind: B}']"), Some(Obstacle::Plugin));
        assert_eq!(obstacle("resources: [/a.yaml]"), Some(Obstacle::AbsolutePath));
    }
}
