//! Converting every object of a file.

use std::fmt;

use capikit_meta::{
    FieldPath, Segment,
    convert::{Converted, Resolver, TargetVersion},
};
use capikit_scheme::{ConvertOptions, KindInfo, Scheme};

use crate::{
    Format, Manifest, Object, Position,
    read::json_tree,
    tree::{Entry, Node, Value},
    write,
};

/// The result of [`Migration::run`] for one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Conversion {
    /// The whole file at the target version; `None` if any note is an error.
    pub text: Option<String>,
    /// All errors, losses and warnings, in the order of the file.
    pub notes: Vec<Note>,
    /// How many objects changed.
    pub objects: usize,
    /// How many JSON patches of ClusterClasses now fit the new version.
    pub patches_translated: usize,
    /// How many have no safe translation. Each has a [`NoteKind::Todo`].
    pub patches_left: usize,
}

/// Something to know about one place in a file. It displays as one line that starts with the position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// Where the field is written.
    pub position: Position,
    /// The kind and name of the object.
    pub object: String,
    /// The field.
    pub path: FieldPath,
    /// The field again, and what is the matter with it.
    pub message: String,
}

/// How much a [`Note`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// The object cannot be converted.
    Error,
    /// The result lacks a value.
    Loss,
    /// Someone has to finish the change by hand.
    Todo,
    /// The result deserves a look.
    Warning,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            NoteKind::Error => "error",
            NoteKind::Loss => "lost",
            NoteKind::Todo => "to do",
            NoteKind::Warning => "warning",
        };
        write!(f, "{}: {kind}: {}: {}", self.position, self.object, self.message)
    }
}

/// Converts files to a version.
#[derive(Clone, Copy)]
#[must_use]
pub struct Migration<'a> {
    scheme: &'a Scheme,
    version: &'a str,
    resolver: &'a (dyn Resolver + Sync),
    format: Option<Format>,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a> Migration<'a> {
    /// Converts the objects that the scheme knows to a version such as `v1beta2`, and passes all others through.
    pub fn new(scheme: &'a Scheme, version: &'a str) -> Self {
        Self { scheme, version, resolver: &TargetVersion, format: None, progress: &|_, _| () }
    }

    /// Where references get their versions on the way down; [`TargetVersion`] by default.
    pub fn resolver(self, resolver: &'a (dyn Resolver + Sync)) -> Self {
        Self { resolver, ..self }
    }

    /// The format of the results. By default each file keeps its own.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// What to call, from any thread, with the number of documents that are done and of all.
    pub fn progress(self, progress: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// The result for each file.
    pub fn run(&self, files: &[Manifest]) -> Vec<Conversion> {
        let options = &ConvertOptions::default().resolver(self.resolver);
        let convert = |(index, file): (usize, &Manifest)| {
            let mut converter = Converter { scheme: self.scheme, version: self.version, options, notes: Vec::new() };
            let mut objects = 0;
            let text = file
                .rewrite(self.format.unwrap_or_default(), |object| converter.object(object).inspect(|_| objects += 1));
            let mut notes = converter.notes;
            notes.sort_by_key(|note| note.position);
            (self.progress)(index + 1, files.len());
            let text = notes.iter().all(|note| note.kind != NoteKind::Error).then_some(text);
            Conversion { text, notes, objects, patches_translated: 0, patches_left: 0 }
        };
        files.iter().enumerate().map(convert).collect()
    }
}

impl fmt::Debug for Migration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Migration")
            .field("version", &self.version)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

struct Converter<'a> {
    scheme: &'a Scheme,
    version: &'a str,
    options: &'a ConvertOptions<'a>,
    notes: Vec<Note>,
}

impl Converter<'_> {
    /// `None` for an object that stays as it is.
    fn object(&mut self, object: Object<'_>) -> Option<Node> {
        let node = object.node;
        let mut note = |kind, path: FieldPath, message| {
            self.notes.push(Note { kind, position: object.position(&path), object: object.to_string(), path, message });
        };
        // A kind with one version has nothing to convert to, so not even a fault in it may stop the file.
        let converts = |info: &KindInfo| info.versions().count() > 1;
        let is_ours = match (object.api_version(), object.kind(), &node.value) {
            (Some(api_version), Some(kind), _) => self.scheme.kind(api_version, kind).is_some_and(converts),
            // Half a header, or none on what cannot be an object, is a mistake that the scheme will name.
            (None, Some(kind), _) => self.scheme.kinds().iter().any(|info| info.name() == kind && converts(info)),
            (Some(api_version), None, _) => api_version.contains("cluster.x-k8s.io/"),
            (None, None, value) => !matches!(value, Value::Null | Value::Map(_) | Value::List(_)),
        };
        if !is_ours {
            // Providers have kinds in the other groups, but none in this one.
            if object.api_version().is_some_and(|api_version| api_version.starts_with("cluster.x-k8s.io/")) {
                let message = "kind: cluster.x-k8s.io has no such kind, so this passes through; is it misspelled?";
                note(NoteKind::Warning, FieldPath::from_iter(["kind"]), message.to_owned());
            }
            return None;
        }

        let mut mended = node.clone();
        quote_flags(&mut mended, &FieldPath::default(), &mut |path| {
            let message = format!("{path}: took this for a string, which the API server would not; put it in quotes");
            note(NoteKind::Warning, path, message);
        });
        let json = write::json(&mended);
        let converted = self.scheme.convert(&json, self.version, self.options);
        let Converted { object: new, report } =
            converted.map_err(|error| note(NoteKind::Error, error.path(), error.to_string())).ok()?;
        report.losses.iter().for_each(|loss| note(NoteKind::Loss, loss.path.clone(), loss.to_string()));
        report.warnings.iter().for_each(|warning| note(NoteKind::Warning, warning.path.clone(), warning.to_string()));
        let tree = (new != json).then(|| json_tree(&new))?;
        tree.map_err(|problem| note(NoteKind::Error, FieldPath::default(), problem.1)).ok()
    }
}

/// Makes strings of the numbers and booleans in a map of kubeadm flags, where nothing else can be meant.
fn quote_flags(node: &mut Node, path: &FieldPath, found: &mut dyn FnMut(FieldPath)) {
    let Value::Map(entries) = &mut node.value else { return };
    let is_flags =
        matches!(path.segments().last(), Some(Segment::Key(key)) if key == "extraArgs" || key == "kubeletExtraArgs");
    for Entry { key, node, .. } in entries {
        match &node.value {
            Value::Bool(_) | Value::Number(_) if is_flags => {
                node.value = Value::String(write::json(node));
                found(path.join(&**key));
            }
            Value::Map(_) if key != "metadata" => quote_flags(node, &path.join(&**key), found),
            _ => {}
        }
    }
}
