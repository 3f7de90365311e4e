//! Defaults and validates the objects of several files together. Manifests come in, and out comes a verdict on each
//! object, or a file's text with its defaults filled in.

use capikit_meta::{FieldPath, Finding, Severity};
use capikit_validate::{Admission, Lookup, Objects, Validator};
use capikit_yaml::placeholder;

use crate::{
    format::Format,
    manifest::{Manifest, Object},
    parallel::{self, Workload},
};

/// The id of the warning that a placeholder stands for whole lines, which cannot be checked.
const PLACEHOLDER_RULE: &str = "manifest/placeholder";

/// Defaults and validates the objects of files. The rules for one object can look up all the others.
///
/// ```
/// use capikit::manifest::{Manifest, Validation};
/// use capikit::validate::Validator;
///
/// let set = "apiVersion: addons.cluster.x-k8s.io/v1beta1\nkind: ClusterResourceSet\nmetadata: {name: cni}\nspec:
///   clusterSelector: {matchLabels: {cni: calico}}";
/// let [old, new] = [set, &set.replace("calico", "cilium")].map(|text| Manifest::parse(text.as_bytes()).unwrap());
///
/// let files = [new];
/// let verdicts = Validation::new(&Validator::cluster_api()).old(&old).run(&files);
/// let finding = &verdicts[0][0].findings()[0];
/// assert_eq!(finding.rule, "clusterresourceset/selector-immutable");
/// assert_eq!(verdicts[0][0].object.position(&finding.path).line, 5);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Validation<'v> {
    validator: &'v Validator,
    old: Objects,
    existing: Objects,
}

/// The result of validating one object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The object in its file.
    pub object: Object<'a>,
    /// What a cluster would make of it; `None` if it is of a kind that there are no rules for.
    pub admission: Option<Admission>,
}

impl Verdict<'_> {
    /// The findings, in the order of the file.
    pub fn findings(&self) -> &[Finding] {
        self.admission.as_ref().map_or(&[], |admission| &admission.findings)
    }
}

impl<'v> Validation<'v> {
    /// Checks each object as its creation in an empty cluster.
    pub fn new(validator: &'v Validator) -> Self {
        Self { validator, old: Objects::default(), existing: Objects::default() }
    }

    /// Adds stored objects. An object with the group, kind, namespace and name of one is checked as its update.
    pub fn old(mut self, manifest: &Manifest) -> Self {
        let objects = Vec::from_iter(manifest.objects().map(|object| object.to_value()));
        self.old.extend(objects.iter().cloned());
        self.existing.extend(objects);
        self
    }

    /// Adds objects for rules to look up. They are not checked themselves.
    pub fn related(mut self, manifest: &Manifest) -> Self {
        self.existing.extend(manifest.objects().map(|object| object.to_value()));
        self
    }

    /// The verdict on each object of each file, using all cores.
    #[must_use]
    pub fn run<'a>(mut self, files: &'a [Manifest]) -> Vec<Vec<Verdict<'a>>> {
        let objects: Vec<_> = files.iter().flat_map(Manifest::objects).collect();
        self.existing.extend(objects.iter().map(Object::to_value));

        let judge = |&object: &Object<'a>| Verdict { object, admission: self.admit(object) };
        let mut verdicts = parallel::map(&objects, Workload::of(files), judge).into_iter();
        files.iter().map(|file| verdicts.by_ref().take(file.objects().count()).collect()).collect()
    }

    /// Validates an object as a create or an update. `None` if there are no rules for its kind.
    fn admit(&self, object: Object<'_>) -> Option<Admission> {
        let group = object.api_version()?.split('/').next()?;
        let old = object
            .name()
            .and_then(|name| self.old.get(group, object.kind()?, object.namespace().unwrap_or("default"), name));
        let mut admission =
            self.validator.admit(&object.to_value(), old.as_ref().map(|old| old.json()), &self.existing).ok()?;
        let line = object.document.placeholder_lines.first();
        admission.findings.extend(line.map(|line| {
            let (name, line) =
                (placeholder::label(line.of(object.manifest.text())), object.manifest.position(line.start()).line);
            let message = format!("{name} in line {line} stands for lines that are not checked; fill it in first");
            Finding::new(Severity::Warning, PLACEHOLDER_RULE, FieldPath::default(), message)
        }));
        admission.findings.sort_by_cached_key(|finding| object.position(&finding.path));
        Some(admission)
    }
}

impl Manifest {
    /// The file with the defaults from its verdicts filled in; `None` if an object is too broken to have them.
    ///
    /// From YAML to YAML, the comments and the layout stay.
    ///
    /// ```
    /// # use capikit::manifest::{Format, Manifest, Validation};
    /// let files = [Manifest::parse(b"apiVersion: addons.cluster.x-k8s.io/v1beta2\nkind: ClusterResourceSet\n")?];
    /// let verdicts = Validation::new(&capikit::validate::Validator::cluster_api()).run(&files);
    ///
    /// assert!(files[0].with_defaults(&verdicts[0], Format::Yaml).unwrap().contains("strategy: ApplyOnce"));
    /// # Ok::<(), capikit::manifest::SyntaxError>(())
    /// ```
    #[must_use]
    pub fn with_defaults(&self, verdicts: &[Verdict<'_>], format: Format) -> Option<String> {
        let mut admissions = verdicts.iter().map(|verdict| verdict.admission.as_ref());
        admissions.clone().flatten().all(|admission| admission.defaulted.is_some()).then(|| {
            let documents = self.stream.documents().iter().map(|document| {
                let change = |object: Object<'_>, _: &mut _| {
                    let defaulted = admissions.next()??.defaulted.as_ref()?;
                    (object.to_value() != *defaulted).then(|| object.node.changed_to(defaulted))
                };
                self.rewrite(document, Some(format), change).text
            });
            self.join(documents, Some(format))
        })
    }
}
