//! Converts a whole object between a spoke and the hub.
//!
//! The steps of the kind's mapping move the fields. This module runs them, and reads or writes the annotation.

use std::{cell::RefCell, mem};

use capikit_codec::{Field, json::Reader};
use k8s_openapi::{Metadata, apimachinery::pkg::apis::meta::v1::ObjectMeta};
use serde::Deserialize;

use super::{
    annotation,
    context::Conversion,
    report::{Converted, Error, Loss, Report},
    resolver::Resolver,
    save,
    step::Step,
};
use crate::{
    kind::Kind,
    path::FieldPath,
    read_error::{ReadError, from_json},
};

/// A kind at a version other than the hub's. Only [`mapping!`](crate::mapping!) implements it.
pub trait Spoke: Kind {
    /// The same kind at the hub version.
    type Hub: Kind;

    /// The step that moves the spec and the status.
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
    fn into_hub(self) -> Result<Converted<Self::Hub>, Error> {
        let mut object = Self::Hub::default();
        self.put_into(&mut object).map(|report| Converted { object, report })
    }

    /// Like [`Self::into_hub`], into a hub that holds the default value. A kind takes several kilobytes, which each
    /// return would copy.
    #[doc(hidden)]
    fn put_into(mut self, hub: &mut Self::Hub) -> Result<Report, Error> {
        let mut metadata = mem::take(self.metadata_mut());
        let saved = annotation::remove(&mut metadata);
        let earlier = match &saved {
            Some(saved) => read_annotation::<Self>(saved, &metadata, hub)?,
            None => Report::default(),
        };
        let conversion = Conversion::up(&metadata, saved.as_deref());
        *hub.metadata_mut() = metadata;
        Self::Step::put(self, hub, &conversion.context());

        let mut report = conversion.finish()?;
        add_earlier_losses(&mut report, earlier);
        Ok(report)
    }

    /// The path of each field in the blocks that this object has, paired with the field's path in the hub.
    #[doc(hidden)]
    fn trace_paths(self) -> Vec<[FieldPath; 2]> {
        let trace = RefCell::default();
        let conversion = Conversion::up(&ObjectMeta::default(), None).tracing(&trace);
        Self::Step::put(self, &mut Self::Hub::default(), &conversion.context());
        trace.take()
    }

    /// Converts from the hub, saving in the annotation what this version cannot hold.
    ///
    /// References have no version in the hub, so the resolver supplies one.
    ///
    /// # Errors
    ///
    /// The annotations would be larger than the API server allows.
    fn from_hub(mut hub: Self::Hub, resolver: &dyn Resolver) -> Result<Converted<Self>, Error> {
        Self::lend_from_hub(&mut hub, resolver, mem::take)
    }

    /// Like [`Self::from_hub`], and lends the spoke to `then` instead of returning a copy.
    #[doc(hidden)]
    fn lend_from_hub<T>(
        hub: &mut Self::Hub,
        resolver: &dyn Resolver,
        then: impl FnOnce(&mut Self) -> T,
    ) -> Result<Converted<T>, Error> {
        let stale = annotation::remove(hub.metadata_mut());
        let conversion = Conversion::down(hub.metadata(), Self::VERSION, resolver);
        let cx = conversion.context();
        if stale.is_some() {
            cx.at(&annotation::PATH, &annotation::PATH)
                .warn("dropped: at the hub version this annotation is left over, and describes an earlier state");
        }

        // Taking leaves in `hub` exactly what the spoke has no place for, known to the mapping or not.
        let mut spoke = Self::Step::take(hub, &cx);
        let mut metadata = mem::take(hub.metadata_mut());
        let overrides = conversion.take_overrides();
        if !hub.is_blank() || !overrides.is_empty() {
            Self::Step::complete_annotation(&spoke, hub, &Conversion::up(&metadata, None).context());
            save::write(hub, &overrides, &mut metadata)?;
        }
        save::check_size(&metadata)?;
        *spoke.metadata_mut() = metadata;
        conversion.finish().map(|report| Converted { object: then(&mut spoke), report })
    }
}

/// A reader of the annotations from the time when an older version was the hub.
#[derive(Debug)]
pub struct EarlierHub<H> {
    api_version: &'static str,
    read: fn(&str, &ObjectMeta) -> Result<Converted<H>, Error>,
}

impl<H> EarlierHub<H> {
    /// The reader for objects of type `S`.
    pub const fn of<S: Spoke<Hub = H>>() -> Self {
        let read = |json: &str, metadata: &ObjectMeta| {
            let mut saved: S = Reader::whole(json).map_err(ReadError::from)?;
            // This also keeps annotations from nesting.
            *saved.metadata_mut() = ObjectMeta { namespace: metadata.namespace.clone(), ..ObjectMeta::default() };
            saved.into_hub()
        };
        Self { api_version: S::API_VERSION, read }
    }
}

/// Reads the annotation into a hub object. One that was written when an older version was the hub is converted.
fn read_annotation<S: Spoke>(json: &str, metadata: &ObjectMeta, hub: &mut S::Hub) -> Result<Report, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase", expecting = "an object")]
    struct Header {
        api_version: Option<String>,
    }

    let read_earlier = |error: ReadError| {
        let Header { api_version } = from_json(json)?;
        let own = EarlierHub::of::<S>();
        let mut earlier = S::EARLIER_HUBS.iter().chain([&own]);
        match api_version {
            Some(version) => (earlier.find(|hub| hub.api_version == version).ok_or(error)?.read)(json, metadata),
            // Upstream leaves the version out when it converts from one spoke to another.
            None => S::EARLIER_HUBS.iter().find_map(|hub| (hub.read)(json, metadata).ok()).ok_or(error.into()),
        }
    };
    let Err(failure) = Reader::whole_with(json, |reader| hub.read(reader)) else { return Ok(Report::default()) };
    let Converted { object, report } = read_earlier(failure.into()).map_err(|error| match error {
        Error::Invalid(error) => Error::MalformedAnnotation(error),
        other => other,
    })?;
    *hub = object;
    Ok(report)
}

/// Adds what was lost from an earlier hub in the annotation, unless the object itself lost the same.
fn add_earlier_losses(report: &mut Report, earlier: Report) {
    for Loss { path: inner, value, reason } in earlier.losses {
        if !report.losses.iter().any(|loss| loss.value == value && loss.reason == reason) {
            report.losses.push(Loss { path: annotation::path().join_all(inner.segments()), value, reason });
        }
    }
}
