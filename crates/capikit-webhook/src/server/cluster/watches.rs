//! Keeps an outline of every object of some kinds, for the rules that can only warn.

use std::{
    collections::{BTreeMap, HashMap},
    mem,
    pin::pin,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use capikit_client::failure;
use capikit_validate::{Outline, Related};
use futures::StreamExt;
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject},
    runtime::{
        WatchStreamExt,
        watcher::{self, Event, watcher},
    },
};
use serde_json::json;
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{self, Instant},
};
use tracing::{info, warn};

use super::query::{Query, Selection};

/// A page is in memory as whole objects, which take some ten times their JSON.
const PAGE_SIZE: u32 = 200;

/// How long after its start a watch is waited for. Later reviews go without it until it has its first list.
const PATIENCE: Duration = Duration::from_secs(1);

/// One watch for each kind that has been asked for.
pub(super) struct Watches {
    client: Client,
    running: Mutex<HashMap<(String, String), Arc<Watch>>>,
}

impl Watches {
    pub(super) fn new(client: Client) -> Self {
        Self { client, running: Mutex::default() }
    }

    /// The watch of a kind, which starts if there is none, or if the kind's version has changed.
    pub(super) fn of(&self, resource: &ApiResource) -> Arc<Watch> {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let start = || Arc::new(Watch::start(self.client.clone(), resource.clone()));
        let watch = running.entry((resource.group.clone(), resource.kind.clone())).or_insert_with(start);
        if watch.version != resource.version {
            *watch = start();
        }
        watch.clone()
    }
}

/// The objects of one kind in all namespaces. While the cluster is away, the last ones stand.
pub(super) struct Watch {
    version: String,
    started: Instant,
    /// `None` until the first list is complete.
    table: watch::Receiver<Option<Table>>,
    /// Dropping the set ends its task.
    _task: JoinSet<()>,
}

impl Watch {
    fn start(client: Client, resource: ApiResource) -> Self {
        let ((publisher, table), version) = (watch::channel(None), resource.version.clone());
        let task = JoinSet::from_iter([keep_current(client, resource, publisher)]);
        Self { version, started: Instant::now(), table, _task: task }
    }

    /// `None` if the objects have not been listed yet.
    pub(super) async fn answer(&self, query: &Query, deadline: Instant) -> Option<Vec<Arc<Related>>> {
        let mut table = self.table.clone();
        let listed = time::timeout_at(deadline.min(self.started + PATIENCE), table.wait_for(Option::is_some)).await;
        Some(listed.ok()?.ok()?.as_ref()?.answer(query))
    }
}

async fn keep_current(client: Client, resource: ApiResource, published: watch::Sender<Option<Table>>) {
    let (api, kind) = (Api::<DynamicObject>::all_with(client, &resource), &resource.kind);
    let mut events = pin!(watcher(api, watcher::Config::default().page_size(PAGE_SIZE)).default_backoff());
    let mut listed = Table::default();
    // An unchanged outline is kept, with what rules have cached on it. So a second list takes no more memory, either.
    let outline = |object: DynamicObject| {
        let new = Related::new(Outline::ForWarnings.of(json!(object)));
        let old = published.borrow().as_ref().and_then(|table| table.get(&new).cloned());
        old.filter(|old| old.json() == new.json()).unwrap_or_else(|| Arc::new(new))
    };
    while let Some(event) = events.next().await {
        match event {
            Err(error) => warn!(kind, error = failure::describe_watch(&error), "cannot watch a kind; trying again"),
            Ok(Event::Init) => listed = Table::default(),
            Ok(Event::InitApply(object)) => listed.insert(outline(object)),
            Ok(Event::InitDone) => {
                info!(kind, count = listed.len(), "read the objects of a kind");
                published.send_replace(Some(mem::take(&mut listed)));
            }
            Ok(Event::Apply(object)) => {
                let object = outline(object);
                published.send_modify(|table| table.get_or_insert_default().insert(object));
            }
            Ok(Event::Delete(object)) => {
                let object = outline(object);
                published.send_modify(|table| table.get_or_insert_default().remove(&object));
            }
        }
    }
}

/// Objects by their namespace and name, and by their namespace, Cluster and name.
#[derive(Default)]
struct Table {
    by_name: BTreeMap<[String; 2], Arc<Related>>,
    by_cluster: BTreeMap<[String; 3], Arc<Related>>,
}

impl Table {
    fn len(&self) -> usize {
        self.by_name.len()
    }

    fn get(&self, like: &Related) -> Option<&Arc<Related>> {
        self.by_name.get(&key_of(like))
    }

    fn insert(&mut self, object: Arc<Related>) {
        self.remove(&object);
        self.by_cluster.extend(cluster_key_of(&object).map(|key| (key, object.clone())));
        self.by_name.insert(key_of(&object), object);
    }

    fn remove(&mut self, like: &Related) {
        if let Some(key) = self.by_name.remove(&key_of(like)).and_then(|old| cluster_key_of(&old)) {
            self.by_cluster.remove(&key);
        }
    }

    fn answer(&self, query: &Query) -> Vec<Arc<Related>> {
        let Some(namespace) = query.namespace.clone() else { return self.by_name.values().cloned().collect() };
        match &query.selection {
            Selection::Named(name) => Vec::from_iter(self.by_name.get(&[namespace, name.clone()]).cloned()),
            Selection::All => with_prefix(&self.by_name, [namespace, String::new()]),
            Selection::InCluster(cluster) => with_prefix(&self.by_cluster, [namespace, cluster.clone(), String::new()]),
        }
    }
}

/// The objects whose keys differ from `first` only in their last part.
fn with_prefix<const N: usize>(index: &BTreeMap<[String; N], Arc<Related>>, first: [String; N]) -> Vec<Arc<Related>> {
    let found = index.range::<[String; N], _>(&first..).take_while(|(key, _)| key[..N - 1] == first[..N - 1]);
    found.map(|(_, object)| object.clone()).collect()
}

fn key_of(object: &Related) -> [String; 2] {
    ["namespace", "name"].map(|key| object.json()["metadata"][key].as_str().unwrap_or_default().to_owned())
}

fn cluster_key_of(object: &Related) -> Option<[String; 3]> {
    let [namespace, name] = key_of(object);
    Some([namespace, object.cluster_name()?.to_owned(), name])
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use capikit_validate::Related;
    use serde_json::json;

    use super::{Query, Selection, Table, key_of};

    #[test]
    fn an_object_is_found_only_in_its_present_cluster() {
        let machine = |namespace: &str, name: &str, cluster: &str| {
            let metadata = json!({"namespace": namespace, "name": name});
            Arc::new(Related::new(json!({"metadata": metadata, "spec": {"clusterName": cluster}})))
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
            Vec::from_iter(found.iter().map(|object| key_of(object).join("/")))
        };
        assert_eq!(names(Some("a"), Selection::InCluster("x".into())), ["a/kept"]);
        assert_eq!(names(Some("a"), Selection::InCluster("xy".into())), ["a/moved"]);
        assert_eq!(names(Some("a"), Selection::Named("moved".into())), ["a/moved"]);
        assert_eq!(names(Some("a"), Selection::All), ["a/kept", "a/moved"]);
        assert_eq!(names(None, Selection::All), ["a/kept", "a/moved", "ab/far"]);
    }
}
