//! Applies the patches of a build, and records what each did to which object.

use std::{rc::Rc, slice};

use capikit_yaml::Node;

use super::{
    edits::Place,
    fit::{self, Fit},
    merge, operations,
    resource::{Context, Resource, State},
    selector::{self, NewVersion, Selector},
};
use crate::{manifest::Manifest, migrate::converter::Converter};

/// How many parts of a patch may apply to one object. The object is copied and converted after each.
const MAX_PARTS: usize = 1000;

/// Where a patch is written.
pub(super) enum Source<'a> {
    File(&'a Manifest),
    /// A string, and what it reads as.
    Inline(Place<'a>, Box<Manifest>),
}

impl Source<'_> {
    pub(super) fn manifest(&self) -> &Manifest {
        match self {
            Self::File(file) => file,
            Self::Inline(_, parsed) => parsed,
        }
    }
}

/// The text of a patch, with all that the builds did with it.
pub(super) struct Patch<'a> {
    pub(super) source: Source<'a>,
    /// The operations of a JSON patch, or else the documents of a merge patch.
    pub(super) parts: Vec<Node>,
    pub(super) is_json: bool,
    pub(super) applications: Vec<Application<'a>>,
}

/// One time that a build came to a patch.
pub(super) struct Application<'a> {
    /// The list item or the transformer that names the patch.
    pub(super) entry: Place<'a>,
    pub(super) new_version: NewVersion,
    pub(super) uses: Vec<Use<'a>>,
    /// Why the patch may not do afterwards what it did here, whatever its new text.
    pub(super) fault: Option<String>,
}

/// What a patch did to one object.
pub(super) struct Use<'a> {
    pub(super) before: Resource<'a>,
    pub(super) steps: Vec<Step<'a>>,
    /// A target that picks just this object after the patch, if there is one.
    pub(super) target: Option<Node>,
}

/// What one part of a patch did to one object.
pub(super) struct Step<'a> {
    pub(super) part: usize,
    pub(super) before: Rc<State<'a>>,
    /// `None` if it deleted the object.
    pub(super) after: Option<Rc<State<'a>>>,
}

impl<'a> Patch<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let documents = Vec::from_iter(source.manifest().objects().map(|object| object.node));
        let (is_json, parts) = match documents[..] {
            [only] if only.is_list() => (true, only.items().to_vec()),
            _ => (false, documents.into_iter().cloned().collect()),
        };
        Self { source, parts, is_json, applications: Vec::new() }
    }

    /// Applies the patch to the objects of a build. `unseen` names what else the build has, if that cannot be followed.
    pub(super) fn apply(
        &mut self,
        entry: &Place<'a>,
        resources: &mut Vec<Resource<'a>>,
        unseen: Option<&str>,
        context: Context<'a>,
    ) {
        let selector = entry.node.get("target").filter(|target| target.is_map()).map(Selector::of_patch);
        let (new_version, mut fault) = match selector.as_ref().map(|selector| selector.new_version(resources, context))
        {
            Some(Err(fault)) => (NewVersion::Same, Some(fault)),
            Some(Ok(new_version)) => (new_version, None),
            None => (NewVersion::Same, None),
        };
        let (mut uses, mut is_found) = (Vec::new(), vec![false; self.parts.len()]);
        for (index, resource) in resources.iter_mut().enumerate() {
            let is_early = selector.as_ref().is_some_and(|selector| selector.awaits(resource, context));
            let parts: Vec<_> = match &selector {
                Some(_) if is_early && resource.catch_up(context).is_ok() => (0..self.parts.len()).collect(),
                Some(selector) => (0..self.parts.len()).filter(|_| selector.matches(resource)).collect(),
                None => (0..)
                    .zip(&self.parts)
                    .filter(|(_, part)| selector::is_named_by(resource, part))
                    .map(|(at, _)| at)
                    .collect(),
            };
            parts.iter().for_each(|part| is_found[*part] = true);
            match self.apply_parts(&parts, entry, resource, context) {
                Ok(found) => uses.extend(found.map(|found| (index, found))),
                Err(why) => fault = fault.or(Some(why)),
            }
        }
        for (index, found) in &mut uses {
            found.target = selector::target_for(&resources[*index], resources);
        }
        for (index, _) in uses.iter().rev().filter(|(_, found)| found.steps.iter().any(|step| step.after.is_none())) {
            resources.remove(*index);
        }

        let missed =
            Vec::from_iter(self.parts.iter().zip(is_found).filter(|(_, is_found)| !is_found).map(|(part, _)| part));
        let version = context.settings.version;
        let may_reach_unseen = match &selector {
            Some(selector) => {
                unseen.is_some() && (!missed.is_empty() || !selector.has("name")) && self.is_outdated(selector, context)
            }
            None => missed.iter().any(|part| self.is_json || context.changing(part).is_some()),
        };
        let fault = fault.or(may_reach_unseen.then(|| match unseen {
            Some(unseen) => {
                format!("it may apply to objects of {unseen}; make sure that it suits them when they are at {version}")
            }
            None => format!(
                "the object that it is for is not in this build; make sure that it suits that object at {version}"
            ),
        }));
        let uses = uses.into_iter().map(|(_, found)| found).collect();
        self.applications.push(Application { entry: entry.clone(), new_version, uses, fault });
    }

    /// Whether the patch or its target would have to change for some object that the target can pick.
    fn is_outdated(&self, selector: &Selector<'_>, context: Context<'_>) -> bool {
        let names_old_version = selector.has("version") && !selector.asks_for(context.settings.version);
        let is_outdated = |converter: &Converter<'_>| {
            names_old_version && (selector.has("kind") || selector.has("group"))
                || fit::of(&self.parts, converter) == Fit::Old
        };
        selector.converters(context).iter().any(is_outdated)
    }

    /// Applies some parts to one object. `None` if there is nothing to learn from that.
    fn apply_parts(
        &self,
        parts: &[usize],
        entry: &Place<'a>,
        resource: &mut Resource<'a>,
        context: Context<'a>,
    ) -> Result<Option<Use<'a>>, String> {
        if parts.is_empty() {
            return Ok(None);
        }
        if resource.state.is_legacy() {
            return Err(format!("{resource} has one of the oldest formats, whose patches are not translated"));
        }
        if parts.len() > MAX_PARTS {
            let fault = format!("it changes {resource} in more than {MAX_PARTS} steps; split it");
            return context.changing(&resource.state.node).map_or(Ok(None), |_| Err(fault));
        }
        let written = Vec::from_iter(parts.iter().map(|part| self.parts[*part].clone()));
        align_versions(&written, entry.node.get("target").is_some(), resource, context)?;
        let (before, mut steps) = (resource.clone(), Vec::new());
        for (&part, node) in parts.iter().zip(&written) {
            let state = resource.state.clone();
            if !self.is_json && merge::deletes(node) {
                steps.push(Step { part, before: state, after: None });
                break;
            }
            match self.apply_part(&state.node, slice::from_ref(node), entry) {
                Some(after) => resource.set(after),
                None => {
                    *resource = before;
                    let fault =
                        context.changing(&resource.state.node).map(|_| format!("it does not apply to {resource}"));
                    return fault.map_or(Ok(None), Err);
                }
            }
            steps.push(Step { part, before: state, after: Some(resource.state.clone()) });
        }
        resource.drift = None;
        Ok(Some(Use { before, steps, target: None }))
    }

    /// The object after some operations or documents in the style of this patch; `None` if they fail.
    pub(super) fn apply_part(&self, object: &Node, part: &[Node], entry: &Place<'_>) -> Option<Node> {
        if self.is_json {
            return operations::apply(object, part);
        }
        let options = merge::Options::of(entry.node);
        Some(part.iter().fold(object.clone(), |object, document| merge::apply(&object, document, options)))
    }
}

/// Deals with a patch and an object of which only one is converted, as a run that was cut short leaves them. An object
/// catches up with its patch. A patch cannot catch up, since the object that it was written for is gone.
fn align_versions(
    parts: &[Node],
    has_target: bool,
    resource: &mut Resource<'_>,
    context: Context<'_>,
) -> Result<(), String> {
    let Some(converter) = context.converter(&resource.state.node) else { return Ok(()) };
    let (version, definition) = (context.settings.version, converter.to.definition());
    let declared = parts.first().filter(|_| !has_target).and_then(|part| part.string("apiVersion"));
    let declares_new = declared.map(|declared| declared == definition.api_version);
    if converter.changes_version() {
        if declares_new.unwrap_or_else(|| fit::of(parts, &converter) == Fit::New) {
            resource.catch_up(context)?;
        }
        return Ok(());
    }
    let is_old = || {
        let others = context.converters(|group, _, kind| (group, kind) == (definition.group(), definition.kind));
        others.first().is_some_and(|other| fit::of(parts, other) == Fit::Old)
    };
    match declares_new.map_or_else(is_old, |declares_new| !declares_new) {
        true => Err(format!(
            "it is not written for {version}, and {resource} is; rewrite it, or restore both and convert them together"
        )),
        false => Ok(()),
    }
}
