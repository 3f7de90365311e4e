//! Objects that a fuzzer's bytes stand for.

use std::{cell::RefCell, collections::HashMap};

use arbitrary::{Arbitrary, Unstructured};
use capikit::{
    convert::{Converted, Loss},
    scheme::{
        ConvertOptions, Error, KindInfo, VersionInfo,
        testing::{self, Generator},
    },
};
use serde_json::Value;

use crate::SCHEME;

thread_local! {
    static GENERATORS: RefCell<HashMap<(&'static str, &'static str), Generator>> = RefCell::default();
}

/// A kind, with its hub and one of its spokes.
#[derive(Clone, Copy)]
pub struct Route {
    kind: &'static KindInfo,
    pub hub: &'static VersionInfo,
    pub spoke: &'static VersionInfo,
}

impl Route {
    /// An object at one of the two versions, as its type writes it.
    pub fn object(self, version: &VersionInfo, bytes: &[u8]) -> Value {
        let key = (version.definition().api_version, self.kind.name());
        let generated =
            GENERATORS.with_borrow_mut(|all| all.entry(key).or_insert_with(|| Generator::new(version)).fuzzed(bytes));
        testing::written(self.kind, version, &generated).expect("the type reads what its schema allows")
    }

    /// Asserts that a hub object comes back the same from the spoke, and gives the losses that are reported.
    pub fn assert_round_trip(self, start: &Value) -> Vec<Loss> {
        let there = convert(start, self.spoke).expect("the way down");
        let back = convert(&there.object, self.hub).expect("the way up");
        assert_eq!(back.object, *start, "by way of {}", there.object);
        [there.report.losses, back.report.losses].concat()
    }
}

impl Arbitrary<'_> for Route {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        let kind = bytes.choose(SCHEME.kinds())?;
        match Vec::from_iter(kind.versions()).as_slice() {
            [spokes @ .., hub] => Ok(Self { kind, hub, spoke: bytes.choose(spokes)? }),
            [] => Err(arbitrary::Error::EmptyChoose),
        }
    }
}

impl std::fmt::Debug for Route {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} by way of {}", self.kind.name(), self.spoke.definition().version())
    }
}

/// The plain conversion.
pub fn convert(object: &Value, to: &VersionInfo) -> Result<Converted<Value>, Error> {
    SCHEME.convert_value(object, to.definition().version(), &ConvertOptions::default())
}
