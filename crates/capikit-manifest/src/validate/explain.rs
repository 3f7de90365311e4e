//! Finds the rules that an id stands for.

use capikit_render::Renderer;
use capikit_validate::{CrdValidator, RuleInfo, Stage};

use super::{
    Validation,
    rules::{Rule, name_in},
};

/// How alike an id and a rule's must be, from 0 to 1, for the rule to be suggested.
const MIN_SIMILARITY: f64 = 0.6;

/// An id that no rule has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rule {id}{}", likely.as_ref().map(|id| format!("; did you mean {id}?")).unwrap_or_default())]
#[non_exhaustive]
pub struct UnknownRuleError {
    /// The id as it was given.
    pub id: String,
    /// The id of a rule that is spelt much like it.
    pub likely: Option<String>,
}

impl Validation<'_> {
    /// Every rule: those of the validator, those that only kinds from CRDs have, those on files, and those of
    /// rendering.
    pub fn rules(&self) -> Vec<RuleInfo> {
        let mut rules = self.validator.rules();
        let is_new = |rule: &RuleInfo| rules.iter().all(|known| name_in(&known.id) != name_in(&rule.id));
        let for_crds = Vec::from_iter(CrdValidator::rules().into_iter().filter(is_new));
        rules.extend(for_crds.into_iter().chain(Rule::all()).chain(Renderer::rules()));
        rules
    }

    /// The rule with an id, or each rule whose id has this text after its slash.
    ///
    /// ```
    /// use capikit::{manifest::Validation, validate::Validator};
    ///
    /// let rules = Validation::new(&Validator::cluster_api()).explain("awscluster/schema-enum")?;
    /// assert_eq!(rules[0].summary, "A field with fixed values holds one of them.");
    /// # Ok::<(), capikit::manifest::UnknownRuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is none.
    pub fn explain(&self, id: &str) -> Result<Vec<RuleInfo>, UnknownRuleError> {
        let rules = self.rules();
        // Any kind has these, also one that only a CRD describes.
        let is_for_any_kind = |rule: &&RuleInfo| rule.stage == Stage::Schema || rule.id == Rule::Unchecked.id();
        if let Some(rule) = rules.iter().filter(is_for_any_kind).find(|rule| name_in(&rule.id) == name_in(id)) {
            return Ok(vec![RuleInfo::new(id, rule.stage, rule.summary)]);
        }
        let matching = Vec::from_iter(rules.iter().filter(|rule| selects(id, &rule.id)).cloned());
        if !matching.is_empty() {
            return Ok(matching);
        }
        let spellings = rules.iter().map(|rule| if id.contains('/') { &rule.id } else { name_in(&rule.id) });
        let scored = spellings.map(|known| (strsim::normalized_damerau_levenshtein(id, known), known));
        let best = scored.filter(|(score, _)| *score >= MIN_SIMILARITY).max_by(|a, b| a.0.total_cmp(&b.0));
        Err(UnknownRuleError { id: id.into(), likely: best.map(|(_, known)| known.into()) })
    }
}

/// Whether what a user wrote is the id of a rule, or its second half.
pub(super) fn selects(written: &str, id: &str) -> bool {
    written == id || written == name_in(id)
}
