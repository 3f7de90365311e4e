//! The outlines of the objects of one kind, indexed for the queries of rules.

use std::{collections::BTreeMap, sync::Arc};

use capikit_validate::Related;
use serde_json::Value;

use super::query::{Query, Selection};

/// Objects by their namespace and name, and by their namespace, Cluster and name.
#[derive(Default)]
pub(super) struct Table {
    by_name: BTreeMap<[String; 2], Entry>,
    by_cluster: BTreeMap<[String; 3], Arc<Related>>,
}

/// One object of a table.
pub(super) struct Entry {
    /// Its namespace and name.
    key: [String; 2],
    cluster: Option<String>,
    object: Arc<Related>,
}

impl Entry {
    /// An unchanged outline is taken from the old table, with what rules have cached on it.
    pub(super) fn new(outline: Value, old: Option<&Table>) -> Self {
        let key = ["namespace", "name"].map(|key| outline["metadata"][key].as_str().unwrap_or_default().to_owned());
        let unchanged = old.and_then(|old| old.by_name.get(&key)).filter(|old| *old.object.peek() == outline);
        let object = unchanged.map_or_else(|| Arc::new(Related::packed(&outline)), |old| old.object.clone());
        Self { key, cluster: Related::new(outline).cluster_name().map(str::to_owned), object }
    }

    fn cluster_key(&self) -> Option<[String; 3]> {
        let [namespace, name] = self.key.clone();
        Some([namespace, self.cluster.clone()?, name])
    }
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.by_name.len()
    }

    pub(super) fn insert(&mut self, entry: Entry) {
        self.remove(&entry);
        self.by_cluster.extend(entry.cluster_key().map(|key| (key, entry.object.clone())));
        self.by_name.insert(entry.key.clone(), entry);
    }

    /// Removes the object that has this one's namespace and name.
    pub(super) fn remove(&mut self, entry: &Entry) {
        if let Some(key) = self.by_name.remove(&entry.key).and_then(|old| old.cluster_key()) {
            self.by_cluster.remove(&key);
        }
    }

    pub(super) fn answer(&self, query: &Query) -> Vec<Arc<Related>> {
        let object = |entry: &Entry| entry.object.clone();
        let Some(namespace) = query.namespace.clone() else { return self.by_name.values().map(object).collect() };
        match &query.selection {
            Selection::Named(name) => Vec::from_iter(self.by_name.get(&[namespace, name.clone()]).map(object)),
            Selection::All => with_prefix(&self.by_name, [namespace, String::new()]).map(object).collect(),
            Selection::InCluster(cluster) => {
                with_prefix(&self.by_cluster, [namespace, cluster.clone(), String::new()]).cloned().collect()
            }
        }
    }
}

/// The values whose keys differ from `first` only in their last part.
fn with_prefix<const N: usize, T>(index: &BTreeMap<[String; N], T>, first: [String; N]) -> impl Iterator<Item = &T> {
    index.range(first.clone()..).take_while(move |(key, _)| key[..N - 1] == first[..N - 1]).map(|(_, value)| value)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Entry, Query, Selection, Table};

    #[test]
    fn an_object_is_found_only_in_its_present_cluster() {
        let machine = |namespace: &str, name: &str, cluster: &str| {
            let metadata = json!({"namespace": namespace, "name": name});
            Entry::new(json!({"metadata": metadata, "spec": {"clusterName": cluster}}), None)
        };
        let mut table = Table::default();
        for [namespace, name, cluster] in
            [["a", "moved", "x"], ["a", "kept", "x"], ["a", "gone", "x"], ["ab", "far", "x"], ["a", "moved", "xy"]]
        {
            table.insert(machine(namespace, name, cluster));
        }
        table.remove(&machine("a", "gone", "other"));

        let names = |namespace, selection| {
            let found = table.answer(&Query::new("", "Machine", namespace, selection));
            Vec::from_iter(found.iter().map(|object| Entry::new(object.json().clone(), None).key.join("/")))
        };
        assert_eq!(names(Some("a"), Selection::InCluster("x".into())), ["a/kept"]);
        assert_eq!(names(Some("a"), Selection::InCluster("xy".into())), ["a/moved"]);
        assert_eq!(names(Some("a"), Selection::Named("moved".into())), ["a/moved"]);
        assert_eq!(names(Some("a"), Selection::All), ["a/kept", "a/moved"]);
        assert_eq!(names(None, Selection::All), ["a/kept", "a/moved", "ab/far"]);
    }
}
