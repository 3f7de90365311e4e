//! Keeps an outline of every object of some kinds, for the rules that can do with a cache.

use std::{
    collections::HashMap,
    mem,
    pin::pin,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use capikit_client::failure;
use capikit_validate::{Related, outline};
use futures::TryStreamExt;
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject},
    runtime::watcher::{self, DefaultBackoff, Event, watcher},
};
use serde_json::json;
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{self, Instant},
};
use tracing::{info, warn};

use super::{
    query::Query,
    table::{Entry, Table},
};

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

/// The objects of one kind in all namespaces.
pub(super) struct Watch {
    version: String,
    started: Instant,
    state: watch::Receiver<State>,
    /// Dropping the set ends its task.
    _task: JoinSet<()>,
}

#[derive(Default)]
struct State {
    /// `None` until the first list is complete. While the cluster is away, the last objects stand.
    table: Option<Table>,
    /// Whether changes are arriving, so that the table lags by moments at most.
    is_running: bool,
}

impl Watch {
    fn start(client: Client, resource: ApiResource) -> Self {
        let ((publisher, state), version) = (watch::channel(State::default()), resource.version.clone());
        let task = JoinSet::from_iter([keep_current(client, resource, publisher)]);
        Self { version, started: Instant::now(), state, _task: task }
    }

    /// The objects as they were moments ago; `None` if the watch is not running.
    pub(super) fn recent(&self, query: &Query) -> Option<Vec<Arc<Related>>> {
        let State { table, is_running } = &*self.state.borrow();
        Some(table.as_ref().filter(|_| *is_running)?.answer(query))
    }

    /// The objects as they were last seen; `None` if they have not been listed yet.
    pub(super) async fn last_seen(&self, query: &Query, deadline: Instant) -> Option<Vec<Arc<Related>>> {
        let (mut state, deadline) = (self.state.clone(), deadline.min(self.started + PATIENCE));
        let listed = time::timeout_at(deadline, state.wait_for(|state| state.table.is_some())).await;
        Some(listed.ok()?.ok()?.table.as_ref()?.answer(query))
    }
}

/// Starts again with a new list after any error, since a watch that resumes would not say when it has caught up.
async fn keep_current(client: Client, resource: ApiResource, state: watch::Sender<State>) {
    let (api, kind) = (Api::all_with(client, &resource), &resource.kind);
    let mut pauses = DefaultBackoff::default();
    loop {
        if let Err(error) = follow(api.clone(), kind, &state).await {
            warn!(kind, error = failure::describe_watch(&error), "cannot watch a kind; trying again");
        }
        state.send_modify(|state| state.is_running = false);
        time::sleep(pauses.next().unwrap_or(PATIENCE)).await;
    }
}

async fn follow(api: Api<DynamicObject>, kind: &str, state: &watch::Sender<State>) -> watcher::Result<()> {
    let mut events = pin!(watcher(api, watcher::Config::default().page_size(PAGE_SIZE)));
    let mut listed = Table::default();
    let entry = |object: DynamicObject| Entry::new(outline(json!(object)), state.borrow().table.as_ref());
    while let Some(event) = events.try_next().await? {
        match event {
            Event::Init => listed = Table::default(),
            Event::InitApply(object) => listed.insert(entry(object)),
            Event::InitDone => {
                info!(kind, count = listed.len(), "read the objects of a kind");
                state.send_replace(State { table: Some(mem::take(&mut listed)), is_running: true });
            }
            Event::Apply(object) => {
                let entry = entry(object);
                state.send_modify(|state| state.table.get_or_insert_default().insert(entry));
            }
            Event::Delete(object) => {
                let entry = entry(object);
                state.send_modify(|state| state.table.get_or_insert_default().remove(&entry));
            }
        }
    }
    Ok(())
}
