//! Conversion between the hub version of a kind and its older versions, the spokes.
//!
//! What a spoke cannot hold travels in the [`CONVERSION_DATA`] annotation, so hub → spoke → hub changes nothing.
//! What the hub cannot hold is listed in the [`Report`].

pub(crate) mod annotation;
pub(crate) mod context;
mod marks;
mod moves;
mod report;
mod resolver;
pub(crate) mod step;
pub(crate) mod steps;

use std::{cell::RefCell, mem};

use k8s_openapi::Metadata;

pub use self::{
    annotation::CONVERSION_DATA,
    moves::Moves,
    report::{Converted, Error, Loss, Report, Warning},
    resolver::{Resolver, TargetVersion, VersionTable},
};
use self::{annotation::EarlierHub, context::Run, step::Step};
use crate::{Kind, field::Field};

/// A kind at a version other than the hub's. Only [`mapping!`](crate::kit#mapping) implements it.
pub trait Spoke: Kind {
    /// The same kind at the hub version.
    type Hub: Kind;

    /// Moves the spec and the status.
    #[doc(hidden)]
    type Step: Step<Self, Self::Hub>;

    /// Versions that were the hub when an annotation on this spoke may have been written.
    #[doc(hidden)]
    const EARLIER_HUBS: &'static [EarlierHub<Self::Hub>];

    /// Converts to the hub, restoring what the annotation saved. Edits made through the spoke win over it.
    ///
    /// # Errors
    ///
    /// The annotation is malformed, or a field holds what the hub cannot even approximate.
    fn into_hub(mut self) -> Result<Converted<Self::Hub>, Error> {
        let mut metadata = mem::take(self.metadata_mut());
        let saved = annotation::remove(&mut metadata);
        let Converted { object: mut hub, report: earlier } = match &saved {
            Some(saved) => annotation::read::<Self>(saved, &metadata)?,
            None => Converted::default(),
        };
        let run = Run::up(&metadata, saved.as_deref());
        *hub.metadata_mut() = metadata;
        Self::Step::put(self, &mut hub, &run.context());

        let mut report = run.finish()?;
        annotation::add_earlier_losses(&mut report, earlier);
        Ok(Converted { object: hub, report })
    }

    /// Where each field of the blocks that this object has goes in the hub.
    #[doc(hidden)]
    fn moves(self) -> Moves {
        let moves = RefCell::default();
        Self::Step::put(self, &mut Self::Hub::default(), &Run::up(&Default::default(), None).tracing(&moves).context());
        moves.into_inner()
    }

    /// Converts from the hub, saving in the annotation what this version cannot hold.
    ///
    /// References have no version in the hub, so the resolver supplies one.
    ///
    /// # Errors
    ///
    /// The annotations would be larger than the API server allows.
    fn from_hub(mut hub: Self::Hub, resolver: &dyn Resolver) -> Result<Converted<Self>, Error> {
        let stale = annotation::remove(hub.metadata_mut());
        let run = Run::down(hub.metadata(), Self::VERSION, resolver);
        let cx = run.context();
        if stale.is_some() {
            annotation::warn_of_stale(&cx);
        }

        // Taking leaves in `hub` exactly what the spoke has no place for, known to the mapping or not.
        let mut spoke = Self::Step::take(&mut hub, &cx);
        let mut metadata = mem::take(hub.metadata_mut());
        let marks = run.take_marks();
        if !hub.is_blank() || !marks.is_empty() {
            Self::Step::mirror(&spoke, &mut hub, &Run::up(&metadata, None).context());
            annotation::write(&hub, &marks, &mut metadata)?;
        }
        annotation::check_size(&metadata)?;
        *spoke.metadata_mut() = metadata;
        Ok(Converted { object: spoke, report: run.finish()? })
    }
}
