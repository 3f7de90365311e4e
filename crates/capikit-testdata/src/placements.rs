//! Specs of a Topology, generated from a seed.
//!
//! There are few keys and values to choose from, so that they often collide. Each seed has its own rate of faults.

use std::ops::Range;

use serde_json::{Value, json};

/// The seeds that the tests use.
pub const SEEDS: Range<u64> = 0..2000;

/// The field of an affinity that holds its hard requirements.
pub const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
/// The field of an affinity that holds its preferences.
pub const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

/// A Pod's `affinity` and `topologySpreadConstraints`, valid or not. The same seed gives the same value.
pub fn placement(seed: u64) -> Value {
    let mut rng = fastrand::Rng::with_seed(seed);
    let fault_rate = rng.choice([0.0, 0.01, 0.04, 0.2]).unwrap();
    let mut dice = Dice { rng, fault_rate };
    json!({
        "affinity": {
            "nodeAffinity": dice.maybe(Dice::node_affinity),
            "podAffinity": dice.maybe(Dice::pod_affinity),
            "podAntiAffinity": dice.maybe(Dice::pod_affinity),
        },
        "topologySpreadConstraints": dice.list(Dice::constraint),
    })
}

struct Dice {
    rng: fastrand::Rng,
    fault_rate: f64,
}

impl Dice {
    fn slips(&mut self) -> bool {
        self.rng.f64() < self.fault_rate
    }

    fn pick<T: Clone>(&mut self, good: &[T], bad: &[T]) -> T {
        let choices = if self.slips() { bad } else { good };
        self.rng.choice(choices).unwrap().clone()
    }

    fn maybe(&mut self, make: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.rng.bool() { make(self) } else { Value::Null }
    }

    fn some(&mut self, count: usize, make: impl Fn(&mut Self) -> Value) -> Value {
        let count = if self.slips() { self.rng.usize(0..4) } else { count };
        (0..count).map(|_| make(self)).collect()
    }

    fn list(&mut self, make: impl Fn(&mut Self) -> Value) -> Value {
        let count = self.rng.usize(0..3);
        self.maybe(|dice| dice.some(count, make))
    }

    fn key(&mut self) -> Value {
        let (longest, too_long) = ("k".repeat(63), "k".repeat(64));
        let good = ["app", "a.test/B_c", "kubernetes.io/hostname", "kubernetes.io/zone", &longest];
        json!(self.pick(&good, &["", "a b", "A.test/k", "a/b/c", "/k", "a/", "-k", "\u{fc}", &too_long]))
    }

    fn value(&mut self) -> Value {
        json!(self.pick(&["", "1", "7", "a_B.c", &"v".repeat(63)], &["-1", "a b", "a/b", "v.", &"v".repeat(64)]))
    }

    fn name(&mut self) -> Value {
        json!(self.pick(&["a", "b-1", &"n".repeat(63)], &["", "A", "a_b", "a.b", &"n".repeat(64), &"n".repeat(254)]))
    }

    fn weight(&mut self) -> i32 {
        self.pick(&[1, 50, 100], &[0, -1, 101, i32::MAX])
    }

    fn expression(&mut self, more_operators: &[&str]) -> Value {
        let operators = [&["In", "NotIn", "Exists", "DoesNotExist"], more_operators].concat();
        let operator = self.pick(&operators, &["", "in", "Gt"]);
        let values = self.some(usize::from(!operator.contains("Exist")), Self::value);
        json!({"key": self.key(), "operator": operator, "values": values})
    }

    fn node_field(&mut self) -> Value {
        json!({
            "key": self.pick(&["metadata.name"], &["", "metadata.namespace"]),
            "operator": self.pick(&["In", "NotIn"], &["", "Exists", "Lt"]),
            "values": self.some(1, Self::name),
        })
    }

    fn node_term(&mut self) -> Value {
        json!({
            "matchExpressions": self.list(|dice| dice.expression(&["Gt", "Lt"])),
            "matchFields": self.list(Self::node_field),
        })
    }

    fn node_affinity(&mut self) -> Value {
        json!({
            REQUIRED: self.maybe(|dice| json!({"nodeSelectorTerms": dice.some(2, Self::node_term)})),
            PREFERRED: self.list(|dice| json!({"weight": dice.weight(), "preference": dice.node_term()})),
        })
    }

    fn selector(&mut self) -> Value {
        json!({
            "matchLabels": self.maybe(|dice| json!({dice.key().as_str().unwrap(): dice.value()})),
            "matchExpressions": self.list(|dice| dice.expression(&[])),
        })
    }

    /// What terms and constraints have in common.
    fn selecting(&mut self) -> Value {
        let selector = if self.slips() { Value::Null } else { self.selector() };
        json!({"topologyKey": self.key(), "labelSelector": selector, "matchLabelKeys": self.list(Self::key)})
    }

    fn pod_term(&mut self) -> Value {
        let mut term = self.selecting();
        term["mismatchLabelKeys"] = self.maybe(|dice| dice.list(Self::key));
        term["namespaces"] = self.list(Self::name);
        term["namespaceSelector"] = self.maybe(Self::selector);
        term
    }

    fn pod_affinity(&mut self) -> Value {
        json!({
            REQUIRED: self.list(Self::pod_term),
            PREFERRED: self.list(|dice| json!({"weight": dice.weight(), "podAffinityTerm": dice.pod_term()})),
        })
    }

    fn constraint(&mut self) -> Value {
        let mut constraint = self.selecting();
        let action = self.pick(&["DoNotSchedule", "ScheduleAnyway"], &["", "Never"]);
        constraint["whenUnsatisfiable"] = json!(action);
        constraint["maxSkew"] = json!(self.pick(&[1, i32::MAX], &[0, -1]));
        if action == "DoNotSchedule" || self.slips() {
            constraint["minDomains"] = self.maybe(|dice| json!(dice.pick(&[1, 3], &[0, -1])));
        }
        for policy in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
            constraint[policy] = self.maybe(|dice| json!(dice.pick(&["Honor", "Ignore"], &["", "honor"])));
        }
        constraint
    }
}

/// A placement with one spread constraint, which has these `matchLabelKeys` and no selector.
pub fn spread_without_selector(keys: &[&str]) -> Value {
    json!({"topologySpreadConstraints": [
        {"maxSkew": 1, "topologyKey": "rack", "whenUnsatisfiable": "DoNotSchedule", "matchLabelKeys": keys},
    ]})
}
