//! The regular expressions that Cluster API's schemas state, in a form that garde can check too.

use std::sync::OnceLock;

use garde::rules::{AsStr, pattern::Matcher};
use regex_lite::Regex;

/// A regular expression, compiled when it is first needed.
#[derive(Debug)]
pub struct LazyRegex {
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

impl LazyRegex {
    /// A pattern that does not compile matches nothing.
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    /// The expression as a schema states it.
    pub fn source(&self) -> &'static str {
        self.source
    }
}

impl AsStr for LazyRegex {
    fn as_str(&self) -> &str {
        self.source
    }
}

impl Matcher for LazyRegex {
    fn is_match(&self, text: &str) -> bool {
        self.compiled.get_or_init(|| Regex::new(self.source).ok()).as_ref().is_some_and(|regex| regex.is_match(text))
    }
}

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $($part:expr),+;)*) => {
        $($(#[$doc])* pub static $name: LazyRegex = LazyRegex::new(concat!("^", $($part,)+ "$"));)*
    };
}

macro_rules! part {
    (label) => {
        "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
    };
    (subdomain) => {
        concat!(part!(label), r"(\.", part!(label), ")*")
    };
    (name) => {
        "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]"
    };
    (number) => {
        r"(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))"
    };
}

patterns! {
    /// The name of a namespace.
    DNS_LABEL = part!(label);
    /// The name of most objects, and of an API group.
    DNS_SUBDOMAIN = part!(subdomain);
    /// `group/version`.
    GROUP_VERSION = part!(subdomain), r"\/[a-z]([-a-z0-9]*[a-z0-9])?";
    /// The name of a kind.
    KIND = "[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?";
    /// A name with an optional domain before it.
    CONDITION_TYPE = "(", part!(subdomain), "/)?(", part!(name), ")";
    /// One camel-case word, or several joined by `,` or `:`.
    CONDITION_REASON = "[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?";
    /// The key of a label or taint.
    LABEL_KEY = "(", part!(subdomain), r"\/)?", part!(name);
    /// The value of a label or taint.
    LABEL_VALUE = "(", part!(name), ")?";
    /// `[3-5]`.
    RANGE = r"\[[0-9]+-[0-9]+\]";
    /// A number with an optional unit or exponent.
    QUANTITY = part!(number), "(([KMGTPE]i)|[numkMGTPE]|([eE]", part!(number), "))?";
}
