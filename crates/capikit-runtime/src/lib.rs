//! What a Cluster API controller needs beside kube-runtime.
//!
//! | To | Use |
//! | --- | --- |
//! | Honour a pause, and keep a finalizer | [`Step`] |
//! | Store what a reconciler has changed | [`WriteBack`], or [`only_set`] with server-side apply |
//! | Fetch an owner, a Cluster, or a client for a workload cluster | [`find`] |
//! | Follow a reference to a provider's object | [`Contracts`] |
//! | Reconcile when a related object changes | [`watch`] |
//!
//! ```no_run
//! use std::sync::Arc;
//!
//! use capikit::runtime::{Error, Step, WriteBack, find};
//! use capikit::v1beta2::{IPAddressClaim, finalizers};
//! use kube::{Client, runtime::controller::Action};
//!
//! const FINALIZER: &str = "example.com/address";
//!
//! async fn reconcile(read: Arc<IPAddressClaim>, client: Arc<Client>) -> Result<Action, Error> {
//!     let cluster = find::cluster(&client, &*read).await?;
//!     let mut claim = IPAddressClaim::clone(&read);
//!     match Step::begin(&mut claim, cluster.as_ref(), FINALIZER) {
//!         Step::Wait => {}
//!         Step::Provision => { /* reserve an address, and note it in the status */ }
//!         Step::Delete => { /* free it, and then: */ finalizers::remove(&mut claim, FINALIZER); }
//!     }
//!     WriteBack::new(&*read, &claim).send(&client).await?;
//!     Ok(Action::await_change())
//! }
//! ```

mod apply;
mod contracts;
mod error;
pub mod find;
mod location;
mod step;
pub mod watch;
mod write_back;

pub use self::{
    apply::only_set,
    contracts::{Contracts, Referent},
    error::Error,
    step::Step,
    write_back::WriteBack,
};
