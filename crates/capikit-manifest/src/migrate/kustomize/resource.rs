//! An object on its way through a build, and what it is at the target version.

use std::{cell::OnceCell, cmp::Reverse, collections::HashSet, fmt, mem, rc::Rc};

use capikit_meta::Kind;
use capikit_v1beta2::ClusterClass;
use capikit_yaml::Node;

use super::difference;
use crate::{
    manifest::{MAX_SHOWN, Object},
    migrate::{
        class,
        converter::{Converter, is_convertible},
        inputs::InputIndex,
        legacy_version::LegacyVersion,
        object,
        settings::{ObjectContext, Settings},
        slots,
    },
    note::FieldNote,
};

/// What is needed to convert an object.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) settings: &'a Settings<'a>,
    pub(super) inputs: &'a InputIndex<'a>,
}

impl<'a> Context<'a> {
    /// The converter for an object of a convertible kind, which may be at the target version already.
    pub(super) fn converter(self, object: &Node) -> Option<Converter<'a>> {
        let (api_version, kind) = object.string("apiVersion").zip(object.string("kind"))?;
        self.settings.scheme.kind(api_version, kind).filter(|kind| is_convertible(kind))?;
        Converter::new(api_version, kind, self.settings)?.ok()
    }

    /// The converter for an object that conversion changes.
    pub(super) fn changing(self, object: &Node) -> Option<Converter<'a>> {
        self.converter(object).filter(Converter::changes_version)
    }

    /// The converters to the target version from each other version that `is_wanted` takes, by group, version and kind.
    /// Of one kind, the version that is nearest to the hub comes first.
    pub(super) fn converters(self, is_wanted: impl Fn(&str, &str, &str) -> bool) -> Vec<Converter<'a>> {
        let kinds = self.settings.scheme.kinds().iter().filter(|kind| is_convertible(kind));
        let versions = kinds.flat_map(|kind| kind.versions()).map(|version| version.definition());
        let mut wanted = Vec::from_iter(versions.filter(|it| is_wanted(it.group(), it.version(), it.kind)));
        wanted.sort_by_key(|it| (it.kind, Reverse(it.version())));
        let converters =
            wanted.into_iter().filter_map(|it| Converter::new(it.api_version, it.kind, self.settings)?.ok());
        converters.filter(Converter::changes_version).collect()
    }
}

/// The content of an object between two steps of a build.
pub(super) struct State<'a> {
    pub(super) node: Node,
    /// The object in its file.
    origin: Object<'a>,
    converted: OnceCell<Result<Converted, FieldNote>>,
}

/// A [`State`] at the target version. It has no slots, because its values come from several files.
pub(super) struct Converted {
    pub(super) node: Node,
    pub(super) notes: Vec<FieldNote>,
}

impl<'a> State<'a> {
    /// The same object with other content.
    pub(super) fn with(&self, node: Node) -> Rc<Self> {
        Rc::new(Self { node, origin: self.origin, converted: OnceCell::new() })
    }

    /// What the converted build must have at this point. An object of another's kind stays as it is.
    pub(super) fn converted(&self, context: Context<'_>) -> Result<&Converted, String> {
        let converted = self.converted.get_or_init(|| self.convert(context));
        converted.as_ref().map_err(|error| format!("{} cannot be converted here ({})", self.origin, error.message))
    }

    pub(super) fn convert(&self, context: Context<'_>) -> Result<Converted, FieldNote> {
        let (mut node, mut notes) = (self.node.clone(), Vec::new());
        if self.is_class() && context.converter(&node).is_some() {
            let translated =
                class::translate(Object { node: &self.node, ..self.origin }, context.settings, context.inputs);
            (node, notes) = (translated.class, translated.notes);
        }
        if let Some(converter) = context.changing(&node) {
            let converted = object::convert(&converter, &node, ObjectContext::default())?;
            node = converted.node;
            notes.extend(converted.notes);
        }
        slots::forget(&mut node);
        Ok(Converted { node, notes })
    }

    pub(super) fn is_legacy(&self) -> bool {
        LegacyVersion::of(self.origin).is_some()
    }

    pub(super) fn is_class(&self) -> bool {
        self.node.string("kind") == Some(ClusterClass::DEFINITION.kind)
    }
}

impl Converted {
    /// The notes that an earlier state did not have. Numbers are ignored, since a step can shift the items of a list.
    pub(super) fn notes_since<'n>(&'n self, earlier: &Self) -> impl Iterator<Item = &'n FieldNote> + use<'n> {
        let gist = |note: &FieldNote| note.message.replace(|c: char| c.is_ascii_digit(), "");
        let known: HashSet<_> = earlier.notes.iter().map(gist).collect();
        self.notes.iter().filter(move |note| !known.contains(&gist(note)))
    }
}

/// What an object is called at some point of a build.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Name {
    pub(super) name: String,
    pub(super) namespace: Option<String>,
}

impl Name {
    pub(super) fn of(object: &Node) -> Self {
        let field = |key| object.get("metadata")?.string(key).filter(|text| !text.is_empty()).map(str::to_owned);
        Self { name: field("name").unwrap_or_default(), namespace: field("namespace") }
    }

    pub(super) fn namespace_or_default(&self) -> &str {
        self.namespace.as_deref().unwrap_or("default")
    }
}

/// An object in a build.
#[derive(Clone)]
pub(super) struct Resource<'a> {
    pub(super) state: Rc<State<'a>>,
    /// What the converted build has instead of the conversion of `state`, after a replacement that works differently
    /// there, or after a class was fitted to a build's templates. The next patch makes up for it.
    pub(super) drift: Option<Rc<Node>>,
    /// Prefixes, suffixes and namespaces change only this, and leave `state` alone.
    pub(super) name: Name,
    /// The names that it had before, oldest first. Patches find it by those too.
    pub(super) earlier_names: Vec<Name>,
    /// The `apiVersion` that its targets name. It differs from that of `state` once a converted patch was met.
    pub(super) api_version: String,
}

impl<'a> Resource<'a> {
    pub(super) fn new(origin: Object<'a>) -> Self {
        let state = Rc::new(State { node: origin.node.clone(), origin, converted: OnceCell::new() });
        let api_version = origin.api_version().unwrap_or_default().to_owned();
        Self { state, drift: None, name: Name::of(origin.node), earlier_names: Vec::new(), api_version }
    }

    pub(super) fn kind(&self) -> &str {
        self.state.node.string("kind").unwrap_or_default()
    }

    pub(super) fn group_and_version(&self) -> (&str, &str) {
        self.api_version.split_once('/').unwrap_or(("", &self.api_version))
    }

    pub(super) fn original_name(&self) -> &Name {
        self.earlier_names.first().unwrap_or(&self.name)
    }

    pub(super) fn rename(&mut self, name: Name) {
        if name != self.name {
            self.earlier_names.push(mem::replace(&mut self.name, name));
        }
    }

    /// Gives it new content, and follows a change of its name or `apiVersion`.
    pub(super) fn set(&mut self, node: Node) {
        let (old, new) = (Name::of(&self.state.node), Name::of(&node));
        self.rename(Name {
            name: if old.name == new.name { self.name.name.clone() } else { new.name },
            namespace: if old.namespace == new.namespace { self.name.namespace.clone() } else { new.namespace },
        });
        if node.get("apiVersion") != self.state.node.get("apiVersion") {
            node.string("apiVersion").unwrap_or_default().clone_into(&mut self.api_version);
        }
        self.state = self.state.with(node);
    }

    /// Says where the drift differs from what the object should be, if it has one.
    pub(super) fn describe_drift(&self, context: Context<'_>) -> Option<String> {
        let drift = self.drift.as_ref()?;
        let operations = self.state.converted(context).map(|wanted| difference::between(drift, &wanted.node));
        let path = operations.iter().flatten().find_map(|operation| operation.string("path")).unwrap_or("/spec");
        Some(format!(
            "at {}, a replacement gives {self} a value of the wrong form, or flags in another order, which can \
             replace machines; set {path} in a patch instead",
            context.settings.version
        ))
    }

    /// Goes on at the target version, because the steps that follow are written for that.
    pub(super) fn catch_up(&mut self, context: Context<'_>) -> Result<(), String> {
        self.state = self.state.with(self.in_new_build(context)?);
        Ok(())
    }

    /// What the converted build has at this point.
    pub(super) fn in_new_build(&self, context: Context<'_>) -> Result<Node, String> {
        match &self.drift {
            Some(drift) => Ok(Node::clone(drift)),
            None => Ok(self.state.converted(context)?.node.clone()),
        }
    }
}

impl fmt::Display for Resource<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.MAX_SHOWN$} {:.MAX_SHOWN$}", self.kind(), self.name.name)
    }
}
