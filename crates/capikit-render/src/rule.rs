//! The rules under which rendering reports its problems.

use capikit_meta::{Finding, Severity};
use capikit_validate::{RuleInfo, Stage};

use crate::{origin::Origin, rendering::Problem};

/// Declares each rule with its id, under the doc comment that docs/rules.md shows.
macro_rules! rules {
    ($($(#[doc = $summary:literal])+ $rule:ident = $id:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Rule {
            $($(#[doc = $summary])+ $rule,)*
        }

        impl Rule {
            fn id(self) -> &'static str {
                match self {
                    $(Self::$rule => concat!("render/", $id),)*
                }
            }

            pub(crate) fn all() -> Vec<RuleInfo> {
                vec![$(RuleInfo::new(Self::$rule.id(), Stage::Render, concat!($($summary),+).trim())),*]
            }
        }
    };
}

rules! {
    /// The Cluster's class is among the inputs.
    ClassMissing = "class-missing",
    /// Each template that the class refers to is among the inputs, also one that this Cluster does not use.
    TemplateMissing = "template-missing",
    /// A template is referred to at a version that is served. Warns of a provider's template that is written at
    /// another version, because only its provider can convert it.
    TemplateVersion = "template-version",
    /// The CRDs of the templates have a contract label, and that of the control plane lists the version in use. Without
    /// the control plane's CRD, this warns that the contract is a guess.
    Contract = "contract",
    /// The extensions and the class agree on the definition of each variable.
    VariableConflict = "variable-conflict",
    /// Each naming template runs. Warns of two workers that get the same name.
    Naming = "naming",
    /// Where the controller sets a field, the template and the patches have left an object to set it in.
    Shape = "shape",
    /// Each patch has `definitions` or a `generatePatchesExtension`.
    PatchEmpty = "patch-empty",
    /// `valueFrom.variable` names something that has a value for the template that is being patched.
    PatchVariable = "patch-variable",
    /// `enabledIf` and `valueFrom.template` run, and give YAML. Warns of one that cannot run offline.
    PatchTemplate = "patch-template",
    /// The parent of an operation's `path` exists, and for `replace` and `remove` the field itself does.
    PatchPath = "patch-path",
    /// Warns of an operation that has no effect, because the controller keeps its own value of that field.
    PatchOverruled = "patch-overruled",
    /// An extension answers with success and with patches that apply. Warns of one that was not called.
    Extension = "extension",
    /// Patches keep a template below 8 MiB, and all the work for one Cluster stays within a fixed budget.
    TooLarge = "too-large",
}

impl Rule {
    /// The controller gets stuck.
    pub(crate) fn error(self, origin: Origin, message: impl Into<String>) -> Problem {
        Problem::at(origin, Finding::new(Severity::Error, self.id(), Default::default(), message))
    }

    /// The controller goes on, and does something else than the user meant.
    pub(crate) fn warning(self, origin: Origin, message: impl Into<String>) -> Problem {
        Problem::at(origin, Finding::new(Severity::Warning, self.id(), Default::default(), message))
    }

    /// What the controller does cannot be told offline.
    pub(crate) fn unchecked(self, origin: Origin, message: impl Into<String>) -> Problem {
        Problem::at(origin, Finding::unchecked(self.id(), Default::default(), message))
    }
}

impl Problem {
    /// Gives a finding the path of its origin.
    pub(crate) fn at(origin: Origin, mut finding: Finding) -> Self {
        finding.path = origin.path.clone();
        Self { finding, origin, is_from_admission: false }
    }

    /// Turns an error into a warning that it may not be one, because the object lacks what was left out of it.
    pub(crate) fn in_doubt(mut self) -> Self {
        self.finding.severity = Severity::Warning;
        self.finding.is_unchecked = true;
        self.finding.message.push_str("; this may be only because the object cannot be rendered in full offline");
        self
    }
}
