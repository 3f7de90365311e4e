//! Traces a field of a rendered object back to the places in the inputs that decided it.
//!
//! Rendering only notes which operations ran on an object. All else is worked out when someone asks.

mod copied;
mod variables;

use std::sync::Arc;

use capikit_meta::{FieldPath, Segment};
use capikit_validate::Related;

use crate::{
    blueprint::{Blueprint, Group},
    class::patch::{ClassPatch, Operation},
    json::{keys, path},
    objects::Form,
    patches::target::reaching,
    role::Role,
};

/// A place in one of the inputs: the Cluster, its class or a template.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// The input, as the very `Arc` that the caller or its lookup gave, so that its address can lead to a file.
    pub object: Arc<Related>,
    /// The field, at the API version in which the input is written. The input may lack it, if a default applies.
    pub path: FieldPath,
    /// The name of the patch, if the place is part of one.
    pub patch: Option<String>,
}

/// What a rendered object was made from.
#[derive(Clone)]
pub(crate) struct Provenance {
    blueprint: Arc<Blueprint>,
    /// Its index among the groups of the blueprint.
    pub(crate) group: Option<usize>,
    /// Its index among the templates of the blueprint.
    pub(crate) template: Option<usize>,
    /// What patches did to its template, in order.
    pub(crate) writes: Vec<Write>,
    /// The keys of the fields that the controller kept, whatever patches did.
    pub(crate) protected: Vec<Vec<&'static str>>,
    /// Whether the real object may differ, because a patch was left out or its template could not be converted.
    pub(crate) is_in_doubt: bool,
}

/// One change to a template. The numbers are indexes into the class.
#[derive(Clone)]
pub(crate) enum Write {
    Operation { patch: usize, definition: usize, operation: usize, inserted_at: Option<usize> },
    Extension { patch: usize, field: FieldPath },
}

/// How a write stands to a field.
enum Overlap {
    Apart,
    /// It changed a part of the field.
    Inside,
    /// It set the field, or something that holds the field. Nothing earlier matters.
    Covers,
}

impl Provenance {
    pub(crate) fn new(blueprint: &Arc<Blueprint>, group: Option<usize>, template: Option<usize>) -> Self {
        let is_in_doubt = template.is_some_and(|index| blueprint.templates[index].is_unconverted);
        Self { blueprint: blueprint.clone(), group, template, writes: Vec::new(), protected: Vec::new(), is_in_doubt }
    }

    pub(crate) fn group(&self) -> Option<&Group> {
        self.blueprint.groups.get(self.group?)
    }

    pub(crate) fn origins(&self, role: &Role, field: &FieldPath) -> Vec<Origin> {
        let (writes, in_template) = self.writes_to(role, field);
        let mut origins = Vec::new();
        for write in writes {
            let (patch, operation) = self.resolve(write);
            origins.push(self.place_of(write));
            origins.extend(self.variables_read_by(patch, operation));
        }
        origins.extend(in_template.into_iter().flat_map(|in_template| self.copied_from(role, field, in_template)));
        origins
    }

    /// The best place to mend a field: the first of its origins.
    pub(crate) fn blame(&self, role: &Role, field: &FieldPath) -> Origin {
        let (writes, in_template) = self.writes_to(role, field);
        let copied = || self.copied_from(role, field, in_template?).into_iter().next();
        let first = writes.first().map(|write| self.place_of(write)).or_else(copied);
        first.unwrap_or_else(|| self.blueprint.cluster.origin(path("spec.topology")))
    }

    /// The writes that decided a field, from the last to the first. And where the field was in the template before
    /// them, unless they have left nothing of that.
    fn writes_to(&self, role: &Role, field: &FieldPath) -> (Vec<&Write>, Option<FieldPath>) {
        let form = Form::of(role);
        let mut in_template = form.in_template(field).segments().to_vec();
        let mut writes = Vec::new();
        if self.patches_reach(form, field) {
            for write in self.writes.iter().rev() {
                match self.trace(write, &mut in_template) {
                    Overlap::Apart => {}
                    Overlap::Inside => writes.push(write),
                    Overlap::Covers => {
                        writes.push(write);
                        return (writes, None);
                    }
                }
            }
        }
        (writes, Some(in_template.into_iter().collect()))
    }

    /// The last inline operation whose path is that of a field, or leads into it.
    pub(crate) fn operation_within(&self, role: &Role, field: &FieldPath) -> Option<Origin> {
        let field = Form::of(role).in_template(field);
        self.writes.iter().rev().find_map(|write| {
            let tokens = &self.resolve(write).1?.pointer.tokens;
            let is_within = tokens.len() >= field.segments().len() && agree(tokens, field.segments());
            is_within.then(|| self.place_of(write))
        })
    }

    /// Whether what patches do to the template shows in a field of the object.
    fn patches_reach(&self, form: Form, field: &FieldPath) -> bool {
        let is_protected = |keys: &Vec<&str>| keys.len() <= field.segments().len() && agree(keys, field.segments());
        let is_copied = |(_, to): &(_, &str)| agree(&Vec::from_iter(keys(to)), field.segments());
        reaching(form).iter().any(is_copied) && !self.protected.iter().any(is_protected)
    }

    fn resolve(&self, write: &Write) -> (&ClassPatch, Option<&Operation>) {
        let patches = &self.blueprint.class.patches;
        match *write {
            Write::Extension { patch, .. } => (&patches[patch], None),
            Write::Operation { patch, definition, operation, .. } => {
                (&patches[patch], Some(&patches[patch].definitions[definition].operations[operation]))
            }
        }
    }

    /// Tells how a write stands to a field of the template, and changes `field` to where that was before the write.
    fn trace(&self, write: &Write, field: &mut [Segment]) -> Overlap {
        let by_depth = |written: usize, field: usize| if written > field { Overlap::Inside } else { Overlap::Covers };
        let tokens = self.resolve(write).1.map_or(&[][..], |operation| &operation.pointer.tokens);
        match (write, tokens.split_last()) {
            (Write::Extension { field: written, .. }, _) => {
                let is_apart = written.segments().iter().zip(&*field).any(|(written, asked)| written != asked);
                if is_apart { Overlap::Apart } else { by_depth(written.segments().len(), field.len()) }
            }
            (Write::Operation { inserted_at: Some(inserted), .. }, Some((_, list))) if agree(list, field) => {
                match field.get_mut(list.len()) {
                    None => Overlap::Inside,
                    Some(Segment::Index(index)) if index == inserted => Overlap::Covers,
                    Some(Segment::Index(index)) if *index > *inserted => {
                        *index -= 1;
                        Overlap::Apart
                    }
                    Some(_) => Overlap::Apart,
                }
            }
            _ if agree(tokens, field) => by_depth(tokens.len(), field.len()),
            _ => Overlap::Apart,
        }
    }

    fn place_of(&self, write: &Write) -> Origin {
        let (patch, operation) = self.resolve(write);
        let place = operation.map_or_else(|| patch.path.join("external"), |operation| operation.path.clone());
        patch.origin(&self.blueprint.class, place)
    }
}

/// Whether the tokens of a pointer and the segments of a path are the same, as far as both go.
fn agree(tokens: &[impl AsRef<str>], segments: &[Segment]) -> bool {
    tokens.iter().zip(segments).all(|(token, segment)| match segment {
        Segment::Key(key) => key == token.as_ref(),
        Segment::Index(index) => token.as_ref().parse() == Ok(*index),
    })
}
