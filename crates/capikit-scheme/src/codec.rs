//! Hides the Rust types of a kind's versions behind the [`Converter`] trait, which works on JSON text.
//!
//! A [`Codec`] holds the functions for one version. A conversion reads with one codec into the hub, and writes with
//! another.

use capikit_codec::json::Reader;
use capikit_meta::{
    Kind,
    convert::{Converted, Moves, Report, Resolver, Spoke},
};

use crate::{
    document::{Envelope, read_whole},
    error::ObjectResult,
};

/// The conversions of one kind, between the versions with the given indexes.
pub(crate) trait Converter: Send + Sync {
    /// Reads one object at the first version of `route`, and appends it to `output` at the second.
    fn convert(
        &self,
        input: &mut Reader<'_>,
        route: [usize; 2],
        resolver: &dyn Resolver,
        output: &mut Vec<u8>,
    ) -> ObjectResult<Report>;

    /// Reads an object, and finds where its fields go in the hub.
    fn moves(&self, json: &str, version: usize) -> ObjectResult<Moves>;

    /// Reads an object and writes it again.
    #[cfg(feature = "testing")]
    fn rewrite(&self, json: &str, version: usize) -> ObjectResult<Vec<u8>>;

    /// Reads an object, and lists what garde finds.
    #[cfg(feature = "testing")]
    fn garde(&self, json: &str, version: usize) -> ObjectResult<Option<String>>;
}

/// Reads one version into the hub, and writes it from the hub.
pub(crate) struct Codec<H> {
    read: for<'a> fn(&mut Reader<'a>, &mut H) -> ObjectResult<(Envelope<'a>, Report)>,
    write: fn(&Envelope<'_>, &mut H, &dyn Resolver, &mut Vec<u8>) -> ObjectResult<Report>,
    rewrite: fn(&mut Reader<'_>) -> ObjectResult<Vec<u8>>,
    moves: fn(&str) -> ObjectResult<Moves>,
    #[cfg(feature = "testing")]
    garde: fn(&str) -> ObjectResult<Option<String>>,
}

impl<H: Kind> Codec<H> {
    pub(crate) fn hub() -> Self {
        Self {
            read: |input, hub| Ok((Envelope::read(input, hub)?, Report::default())),
            write: |envelope, hub, _, output| envelope.write(hub, output).map(|()| Report::default()),
            rewrite: rewrite::<H>,
            moves: |_| Ok(Moves::default()),
            #[cfg(feature = "testing")]
            garde: garde::<H>,
        }
    }

    pub(crate) fn spoke<S: Spoke<Hub = H>>() -> Self {
        Self {
            read: |input, hub| {
                let mut spoke = S::default();
                Ok((Envelope::read(input, &mut spoke)?, spoke.put_into(hub)?))
            },
            write: |envelope, hub, resolver, output| {
                let Converted { object: written, report } =
                    S::lend_from_hub(hub, resolver, |spoke| envelope.write(spoke, output))?;
                written.map(|()| report)
            },
            rewrite: rewrite::<S>,
            moves: |json| Ok(Moves::of(read_whole::<S>(json)?)),
            #[cfg(feature = "testing")]
            garde: garde::<S>,
        }
    }
}

#[cfg(feature = "testing")]
fn garde<K: Kind>(json: &str) -> ObjectResult<Option<String>> {
    Ok(read_whole::<K>(json)?.validate().err().map(|report| report.to_string()))
}

fn rewrite<K: Kind>(input: &mut Reader<'_>) -> ObjectResult<Vec<u8>> {
    let (mut object, mut output) = (K::default(), Vec::new());
    Envelope::read(input, &mut object)?.write(&object, &mut output).map(|()| output)
}

impl<H: Kind> Converter for Vec<Codec<H>> {
    fn convert(
        &self,
        input: &mut Reader<'_>,
        [from, to]: [usize; 2],
        resolver: &dyn Resolver,
        output: &mut Vec<u8>,
    ) -> ObjectResult<Report> {
        if from == to {
            (self[from].rewrite)(input)?;
            output.extend_from_slice(input.done().as_bytes());
            return Ok(Report::default());
        }
        let mut hub = H::default();
        let (envelope, mut report) = (self[from].read)(input, &mut hub)?;
        report.append((self[to].write)(&envelope, &mut hub, resolver, output)?);
        Ok(report)
    }

    fn moves(&self, json: &str, version: usize) -> ObjectResult<Moves> {
        (self[version].moves)(json)
    }

    #[cfg(feature = "testing")]
    fn rewrite(&self, json: &str, version: usize) -> ObjectResult<Vec<u8>> {
        (self[version].rewrite)(&mut Reader::new(json))
    }

    #[cfg(feature = "testing")]
    fn garde(&self, json: &str, version: usize) -> ObjectResult<Option<String>> {
        (self[version].garde)(json)
    }
}
