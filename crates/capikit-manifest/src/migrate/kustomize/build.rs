//! Follows each kustomization to its resources and components, and takes its steps in the order that kustomize does.
//!
//! This is only as much of kustomize as decides which object a patch meets, and with what content.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    ptr,
};

use capikit_yaml::Node;

use super::{
    edits::{Editor, Place},
    field_specs::FieldSpecs,
    inline, merge, outcome,
    patch::{Patch, Source},
    replacement::Replacer,
    resource::{Context, Name, Resource},
};
use crate::{
    kustomization::{FILE_NAMES, is_kustomization},
    location::absolute,
    manifest::{Manifest, Object},
};

/// How deep kustomizations may include each other.
const MAX_DEPTH: usize = 64;
/// How many objects and kustomizations a run takes into builds. Bases that include each other twice multiply them.
const MAX_INCLUDED: usize = 1_000_000;

/// What a kustomization gives.
#[derive(Clone, Default)]
struct Build<'a> {
    resources: Vec<Resource<'a>>,
    /// Names the first source of further objects that cannot be followed.
    unseen: Option<String>,
    /// The ClusterClasses as they were after the list `patches`.
    patched_classes: Vec<Resource<'a>>,
}

/// All builds of a run, and what they show.
pub(super) struct Builds<'a> {
    pub(super) patches: Vec<Patch<'a>>,
    pub(super) editor: Editor<'a>,
    /// Each entry that names a base, a component or a configuration, with that. Inner ones come first.
    pub(super) inclusions: Vec<(Place<'a>, Object<'a>)>,
    context: Context<'a>,
    files: HashMap<PathBuf, &'a Manifest>,
    /// By the address of the kustomization.
    finished: HashMap<usize, Build<'a>>,
    /// The addresses of the kustomizations that are being built, and of all that ever were.
    open: Vec<usize>,
    visited: HashSet<usize>,
    included: usize,
    /// The index in `patches`, by the address of a file or of an inline text.
    patch_indexes: HashMap<usize, usize>,
    replacement_paths: HashMap<usize, Vec<String>>,
    field_specs: FieldSpecs<'a>,
}

impl<'a> Builds<'a> {
    /// Plays through the build of each kustomization among some files.
    pub(super) fn play(files: &'a [Manifest], context: Context<'a>) -> Self {
        let all = Vec::from_iter(files.iter().flat_map(Manifest::objects).filter(|object| is_kustomization(*object)));
        let by_path = files.iter().filter(|_| !all.is_empty()).filter_map(|file| Some((absolute(file.path()?), file)));
        let mut builds = Self {
            patches: Vec::new(),
            editor: Editor::default(),
            inclusions: Vec::new(),
            context,
            files: by_path.collect(),
            finished: HashMap::new(),
            open: Vec::new(),
            visited: HashSet::new(),
            included: 0,
            patch_indexes: HashMap::new(),
            replacement_paths: HashMap::new(),
            field_specs: FieldSpecs::default(),
        };
        let (components, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.kind() == Some("Component"));
        others.into_iter().for_each(|kustomization| _ = builds.build(kustomization));
        for component in components {
            if !builds.visited.contains(&component.address()) {
                let unseen = Some("a build that is not among the inputs".to_owned());
                builds.extend(&mut Build { unseen, ..Build::default() }, component);
            }
        }
        builds.field_specs.convert(context, &mut builds.editor);
        builds
    }

    fn build(&mut self, kustomization: Object<'a>) -> Build<'a> {
        if let Some(build) = self.finished.get(&kustomization.address()) {
            return build.clone();
        }
        let mut build = Build::default();
        self.extend(&mut build, kustomization);
        let (root, editor) = (Place::root(kustomization), &mut self.editor);
        outcome::check_drift(&build.resources, &root, self.context, editor);
        outcome::fit_classes(&mut build.resources, &build.patched_classes, &root, self.context, editor);
        self.finished.insert(kustomization.address(), build.clone());
        build
    }

    /// Takes the steps of a kustomization or a component.
    fn extend(&mut self, build: &mut Build<'a>, kustomization: Object<'a>) {
        self.open.push(kustomization.address());
        self.visited.insert(kustomization.address());
        let root = Place::root(kustomization);
        match root.get("spec") {
            // The path of Flux's Kustomization starts at the root of a source, which may be another repository.
            Some(spec) => {
                build.unseen = Some("the path that Flux builds".to_owned());
                self.apply_patches(build, &spec, &["patches", "patchesStrategicMerge", "patchesJson6902"]);
            }
            None => {
                self.gather(build, &root);
                self.transform(build, &root);
            }
        }
        self.open.pop();
    }

    fn gather(&mut self, build: &mut Build<'a>, root: &Place<'a>) {
        let listed = ["resources", "bases"].into_iter().flat_map(|key| root.items_of(key)).map(|entry| (entry, false));
        for (entry, is_component) in listed.chain(root.items_of("components").into_iter().map(|entry| (entry, true))) {
            let (name, count) = (entry.node.as_str().unwrap_or_default(), build.resources.len());
            if self.included > MAX_INCLUDED || self.open.len() > MAX_DEPTH {
                self.editor.todo(&entry, "the builds are too large or too deep to follow; check this one by hand");
                build.unseen = Some("a base that was not followed".to_owned());
            } else if let Some(file) = self.file(root, name) {
                build.resources.extend(file.objects().map(Resource::new));
                build.resources.iter().skip(count).for_each(|resource| self.field_specs.add_kind_of(resource));
            } else if let Some(inner) = self.kustomization_in(root, name) {
                if is_component {
                    self.extend(build, inner);
                } else {
                    let Build { resources, unseen, .. } = self.build(inner);
                    build.resources.extend(resources);
                    build.unseen = build.unseen.take().or(unseen);
                }
                self.inclusions.push((entry, inner));
            } else {
                if is_component {
                    self.cannot_follow(build, &entry, "this component is not among the inputs");
                }
                // The name is not shown, because a URL may hold a token.
                build.unseen.get_or_insert_with(|| "a base that is remote or not among the inputs".to_owned());
            }
            self.included += 1 + build.resources.len().saturating_sub(count);
        }
        if ["helmCharts", "helmChartInflationGenerator", "generators"].iter().any(|key| !root.items_of(key).is_empty())
        {
            build.unseen.get_or_insert_with(|| "a chart or a generator".to_owned());
        }
    }

    fn transform(&mut self, build: &mut Build<'a>, root: &Place<'a>) {
        if let Some(schema) = root.get("openapi") {
            self.cannot_follow(build, &schema, "this schema decides how lists merge");
        }
        for entry in root.items_of("configurations") {
            for configuration in self.named_objects(build, root, &entry, entry.node.as_str()) {
                self.field_specs.add(configuration);
            }
        }
        self.apply_patches(build, root, &["patchesStrategicMerge", "patches"]);
        build.patched_classes = build.resources.iter().filter(|it| it.state.is_class()).cloned().collect();
        let text = |key| root.node.string(key).unwrap_or_default();
        rename(build, text("namePrefix"), text("nameSuffix"), text("namespace"));
        for labels in root.items_of("labels") {
            add_metadata(build, "labels", labels.node.get("pairs"));
            labels.get("fields").into_iter().for_each(|fields| self.field_specs.add(fields));
        }
        add_metadata(build, "labels", root.node.get("commonLabels"));
        add_metadata(build, "annotations", root.node.get("commonAnnotations"));
        self.apply_patches(build, root, &["patchesJson6902"]);
        self.apply_replacements(build, root, root);
        for entry in root.items_of("transformers") {
            for transformer in self.named_objects(build, root, &entry, entry.node.as_str()) {
                self.apply_transformer(build, root, &transformer);
            }
        }
        for variable in root.items_of("vars") {
            self.replacer(build.unseen.as_deref()).convert_variable(&variable, &build.resources);
        }
    }

    fn apply_transformer(&mut self, build: &mut Build<'a>, root: &Place<'a>, transformer: &Place<'a>) {
        let node = transformer.node;
        let text = |key| node.string(key).unwrap_or_default();
        match text("kind") {
            _ if text("apiVersion") != "builtin" => self.cannot_follow(build, transformer, "this plugin is not run"),
            "PatchTransformer" | "PatchJson6902Transformer" => self.apply_patch(build, root, transformer),
            "PatchStrategicMergeTransformer" => {
                let entries = transformer.items_of("paths").into_iter().chain(transformer.get("patches"));
                entries.for_each(|entry| self.apply_patch(build, root, &entry));
            }
            "ReplacementTransformer" => self.apply_replacements(build, root, transformer),
            kind => {
                let namespace = Name::of(node).namespace.filter(|_| kind == "NamespaceTransformer");
                rename(build, text("prefix"), text("suffix"), &namespace.unwrap_or_default());
                ["labels", "annotations"].into_iter().for_each(|key| add_metadata(build, key, node.get(key)));
                transformer.get("fieldSpecs").into_iter().for_each(|specs| self.field_specs.add(specs));
            }
        }
    }

    fn apply_patches(&mut self, build: &mut Build<'a>, holder: &Place<'a>, lists: &[&str]) {
        lists.iter().flat_map(|list| holder.items_of(list)).for_each(|entry| self.apply_patch(build, holder, &entry));
    }

    fn apply_patch(&mut self, build: &mut Build<'a>, root: &Place<'a>, entry: &Place<'a>) {
        let text = entry.get("patch").or(entry.get("jsonOp")).unwrap_or_else(|| entry.clone());
        let file = entry.node.string("path").or(entry.node.as_str()).and_then(|name| self.file(root, name));
        let address = file.map_or(text.address(), |file| ptr::from_ref(file).addr());
        if !self.patch_indexes.contains_key(&address) {
            let inline = || inline::read(&text).map(|parsed| Source::Inline(text.clone(), Box::new(parsed)));
            let Some(source) = file.map(Source::File).or_else(inline) else {
                return self.cannot_follow(build, entry, "this patch is not among the inputs, or cannot be read");
            };
            self.patch_indexes.insert(address, self.patches.len());
            self.patches.push(Patch::new(source));
        }
        let patch = &mut self.patches[self.patch_indexes[&address]];
        patch.apply(entry, &mut build.resources, build.unseen.as_deref(), self.context);
    }

    fn apply_replacements(&mut self, build: &mut Build<'a>, root: &Place<'a>, holder: &Place<'a>) {
        for entry in holder.items_of("replacements") {
            let written = match entry.node.string("path") {
                Some(name) => self.named_objects(build, root, &entry, Some(name)),
                None => vec![entry],
            };
            for replacement in
                written.into_iter().flat_map(|it| if it.node.is_list() { it.children() } else { vec![it] })
            {
                self.replacer(build.unseen.as_deref()).replace(&replacement, &mut build.resources);
            }
        }
    }

    fn replacer<'r>(&'r mut self, unseen: Option<&'r str>) -> Replacer<'r, 'a> {
        Replacer { context: self.context, editor: &mut self.editor, paths: &mut self.replacement_paths, unseen }
    }

    /// The documents of the file that an entry names, or the resources of the kustomization that it names.
    fn named_objects(
        &mut self,
        build: &Build<'a>,
        root: &Place<'a>,
        entry: &Place<'a>,
        name: Option<&str>,
    ) -> Vec<Place<'a>> {
        let only_lists_files = |inner: &Object<'_>| {
            inner.node.entries().iter().all(|entry| ["apiVersion", "kind", "resources"].contains(&entry.key.as_str()))
        };
        let listed = |name| {
            let inner = Place::root(self.kustomization_in(root, name).filter(only_lists_files)?);
            inner.node.items_of("resources").iter().map(|name| self.file(&inner, name.as_str()?)).collect()
        };
        let files: Option<Vec<_>> =
            name.and_then(|name| self.file(root, name).map(|file| vec![file]).or_else(|| listed(name)));
        if files.is_none() {
            self.cannot_follow(build, entry, "this is no file among the inputs");
        }
        let objects = Vec::from_iter(files.into_iter().flatten().flat_map(Manifest::objects));
        for object in &objects {
            self.editor.edit(*object);
            self.inclusions.push((entry.clone(), *object));
        }
        objects.into_iter().map(Place::root).collect()
    }

    /// Adds a to do for a step that cannot be played through, if the build has an object that changes.
    fn cannot_follow(&mut self, build: &Build<'a>, place: &Place<'a>, why: &str) {
        if build.resources.iter().any(|resource| self.context.changing(&resource.state.node).is_some()) {
            let version = self.context.settings.version;
            self.editor.todo(place, format_args!("{why}; check that it does the same to objects at {version}"));
        }
    }

    fn file(&self, from: &Place<'a>, name: impl AsRef<Path>) -> Option<&'a Manifest> {
        self.files.get(&absolute(&from.object.manifest.path()?.parent()?.join(name))).copied()
    }

    /// The kustomization of a directory, unless it includes itself.
    fn kustomization_in(&self, from: &Place<'a>, directory: &str) -> Option<Object<'a>> {
        let file = FILE_NAMES.iter().find_map(|name| self.file(from, Path::new(directory).join(name)))?;
        file.objects().next().filter(|kustomization| !self.open.contains(&kustomization.address()))
    }
}

fn rename(build: &mut Build<'_>, prefix: &str, suffix: &str, namespace: &str) {
    for resource in &mut build.resources {
        if !namespace.is_empty() {
            resource.rename(Name { namespace: Some(namespace.to_owned()), ..resource.name.clone() });
        }
        resource.rename(Name { name: format!("{prefix}{}", resource.name.name), ..resource.name.clone() });
        resource.rename(Name { name: format!("{}{suffix}", resource.name.name), ..resource.name.clone() });
    }
}

/// Adds labels or annotations, by which later targets may pick objects.
fn add_metadata(build: &mut Build<'_>, field: &str, pairs: Option<&Node>) {
    let Some(pairs) = pairs.filter(|pairs| pairs.is_map() && pairs.has_children()) else { return };
    let patch = Node::map([("metadata", Node::map([(field, pairs.clone())]))]);
    let patched = |node: &Node| merge::apply(node, &patch, merge::Options::default());
    for resource in &mut build.resources {
        resource.set(patched(&resource.state.node));
        resource.drift = resource.drift.as_deref().map(|drift| patched(drift).into());
    }
}
