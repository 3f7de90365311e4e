//! Records the operations of a class in their order, and replays them to see what a template holds when one of them
//! runs.
//!
//! Which patches are enabled depends on each Cluster, and there are too many combinations to try. So two extremes are
//! replayed: only the patches that are certain to have run, and all of them. What holds for both is taken to hold in
//! between.

use std::ptr;

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use super::{
    definition::PatchDefinition,
    effect::{Change, Effect, Risk},
    template_use::TemplateUse,
};
use crate::migrate::{converter::Converter, object, pointer, settings::ObjectContext};

/// One JSON patch operation in the history.
pub(super) struct RecordedOperation<'a> {
    pub(super) definition: PatchDefinition<'a>,
    /// The operation's index in the translated list of its definition.
    pub(super) position: usize,
    /// The indexes in [`History::uses`] of the template uses that it applies to.
    pub(super) uses: Vec<usize>,
    pub(super) effect: Effect,
    /// Whether the operation was left as it is, because it has no safe translation.
    pub(super) is_untranslated: bool,
}

/// Which of the earlier patches a replay takes to be enabled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Enabled {
    /// Those without an `enabledIf`, and those with the same one as the patch in question.
    Certain,
    All,
}

/// The template uses of a class, and its operations so far.
pub(super) struct History<'a> {
    pub(super) uses: &'a [TemplateUse<'a>],
    /// The template of each use at the target version; `None` if it is not among the inputs or cannot be converted.
    converted: Vec<Option<Node>>,
    pub(super) records: Vec<RecordedOperation<'a>>,
}

impl<'a> History<'a> {
    pub(super) fn new(uses: &'a [TemplateUse<'a>]) -> Self {
        let converted = uses
            .iter()
            .map(|template_use| template_use.template.and_then(|(template, converter)| convert(template, converter)));
        Self { uses, converted: converted.collect(), records: Vec::new() }
    }

    /// The indexes of the template uses that a definition's selector picks.
    pub(super) fn selected_by(&self, selector: Option<&Node>) -> Vec<usize> {
        (0..self.uses.len())
            .filter(|&use_index| selector.is_some_and(|selector| self.uses[use_index].is_selected_by(selector)))
            .collect()
    }

    pub(super) fn push(&mut self, record: RecordedOperation<'a>) {
        self.records.push(record);
    }

    /// Whether any operation applies to a template use.
    pub(super) fn is_patched(&self, template_use: &TemplateUse<'_>) -> bool {
        self.records.iter().flat_map(|record| &record.uses).any(|&index| ptr::eq(&self.uses[index], template_use))
    }

    /// The operations that run on a template use before `record`, which need not be in the history yet.
    pub(super) fn before(
        &self,
        record: &RecordedOperation<'_>,
        use_index: usize,
        enabled: Enabled,
    ) -> impl Iterator<Item = &RecordedOperation<'a>> {
        self.records.iter().take_while(move |earlier| !ptr::addr_eq(*earlier, record)).filter(move |earlier| {
            let enabled_if = earlier.definition.enabled_if;
            earlier.uses.contains(&use_index)
                && (enabled == Enabled::All || enabled_if.is_none() || enabled_if == record.definition.enabled_if)
        })
    }

    /// The template of a use at the target version, just before `record` runs. `None` if it is not among the inputs.
    pub(super) fn new_template_before(
        &self,
        record: &RecordedOperation<'_>,
        use_index: usize,
        enabled: Enabled,
    ) -> Option<Node> {
        let mut state = self.converted[use_index].clone()?;
        self.before(record, use_index, enabled)
            .flat_map(|earlier| &earlier.effect.new)
            .for_each(|change| change.apply(&mut state));
        Some(state)
    }

    /// Like [`Self::new_template_before`], at the version that `record` was written for. A template that is not among
    /// the inputs counts as empty.
    fn old_template_before(&self, record: &RecordedOperation<'_>, use_index: usize, enabled: Enabled) -> Node {
        let converter = record.definition.converter;
        let template = self.uses[use_index].template.and_then(|(template, own_converter)| {
            convert(template, own_converter.between(own_converter.from, converter.from))
        });
        let mut state = template.unwrap_or_else(|| converter.probe(&FieldPath::from_iter(["spec"]), Node::default()));
        let same_version = self
            .before(record, use_index, enabled)
            .filter(|earlier| ptr::eq(earlier.definition.converter.from, converter.from));
        same_version.flat_map(|earlier| &earlier.effect.old).for_each(|change| change.apply(&mut state));
        state
    }

    /// Whether a field may be missing from one of the converted templates when `record` runs.
    pub(super) fn may_lack(&self, record: &RecordedOperation<'_>, path: &FieldPath) -> bool {
        let mut states =
            record.uses.iter().filter_map(|&use_index| self.new_template_before(record, use_index, Enabled::Certain));
        states.any(|state| state.find(path.segments()).is_none())
    }

    /// Checks a translated operation against each template that it applies to. The error is advice for the user.
    pub(super) fn check(&self, record: &RecordedOperation<'_>) -> Result<(), String> {
        let (Effect { old: Some(old), new, risk }, converter) = (&record.effect, record.definition.converter) else {
            return Ok(());
        };
        let target = new.first().map(|change| change.path.clone()).unwrap_or_default();
        let states = record
            .uses
            .iter()
            .flat_map(|&use_index| [Enabled::Certain, Enabled::All].map(|enabled| (use_index, enabled)));
        for (use_index, enabled) in states.filter(|_| *risk != Risk::None || old.value.is_none()) {
            let state = self.old_template_before(record, use_index, enabled);
            let is_there = state.find(old.path.segments()).is_some();
            if *risk == Risk::Duplicate && is_there {
                let list = pointer::format(&target.parent().unwrap_or_default());
                return Err(format!(
                    "the template or an earlier patch sets this name too, and an append to {list} would repeat it; set it in one place"
                ));
            }
            if old.value.is_none()
                && is_there
                && self
                    .new_template_before(record, use_index, enabled)
                    .is_some_and(|new| new.find(target.segments()).is_none())
            {
                return Err(
                    "what it removes is empty, and so is gone from the converted template; remove the patch".to_owned()
                );
            }
            if *risk == Risk::Overlap && commutes(state, old, new, converter) == Some(false) {
                let (version, target) = (converter.target_version(), pointer::format(&target));
                return Err(format!(
                    "in {version}, {target} holds other settings of the template than it did; patch the single fields instead"
                ));
            }
        }
        Ok(())
    }
}

fn convert(template: &Node, converter: Converter<'_>) -> Option<Node> {
    object::convert(&converter, template, ObjectContext::default()).ok().map(|converted| converted.node)
}

/// Whether patching and then converting gives the same as converting and then patching.
fn commutes(mut template: Node, old: &Change, new: &[Change], converter: Converter<'_>) -> Option<bool> {
    let mut converted_first = convert(&template, converter)?;
    new.iter().for_each(|change| change.apply(&mut converted_first));
    old.apply(&mut template);
    let mut patched_first = convert(&template, converter)?;
    [&mut converted_first, &mut patched_first].into_iter().for_each(remove_blank_fields);
    Some(converted_first.get("spec") == patched_first.get("spec"))
}

/// Removes blank fields, which mean the same as missing ones.
fn remove_blank_fields(node: &mut Node) {
    node.children_mut().for_each(remove_blank_fields);
    if node.is_map() {
        node.entries_mut().edit(|entries| entries.retain(|entry| !entry.node.is_blank()));
    }
}
