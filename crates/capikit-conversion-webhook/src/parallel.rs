//! Converts the objects of a large review on several threads.
//!
//! The threads take turns to cut the next batch of objects off the list, convert their batches at the same time, and
//! append the results in the order of the list.

use std::{collections::BTreeMap, num::NonZero, sync::Mutex};

use capikit_codec::json::{Members, Reader};

use crate::{objects::Converter, threads::Allowance};

/// Converting this much text takes several times as long as starting a thread.
const BYTES_PER_THREAD: usize = 128 << 10;

/// A batch is small enough to still be in the core's cache when it is converted.
const BATCH_BYTES: usize = 32 << 10;

/// Does what [`Converter::convert_all`] does, if the list is large, workers are free and every object converts.
///
/// Otherwise the result is `None`, and input and output are as they were. The caller then converts on its own thread,
/// which also finds the first error.
pub(crate) fn convert_all(
    converter: &Converter<'_>,
    allowance: &Allowance,
    input: &mut Reader<'_>,
    output: &mut Vec<u8>,
) -> Option<()> {
    let workers = allowance.take(NonZero::new((input.rest().len() / BYTES_PER_THREAD).saturating_sub(1))?)?;
    let (mut reader, start) = (input.clone(), output.len());
    let batches = Mutex::new(Batches { objects: reader.list().ok()?, count: 0, state: State::Reading });
    let results = Mutex::new(Results { output, count: 0, early: BTreeMap::new() });

    let convert_batches = || {
        loop {
            let Some((index, objects)) = batches.lock().ok()?.next() else { return Some(()) };
            let mut text = Vec::with_capacity(2 * BATCH_BYTES);
            for (position, object) in objects.into_iter().enumerate() {
                text.extend((index > 0 || position > 0).then_some(b','));
                converter.convert(object, &mut text).ok()?;
            }
            results.lock().ok()?.add(index, text);
        }
    };
    workers.run(|| {
        if convert_batches().is_none()
            && let Ok(mut batches) = batches.lock()
        {
            batches.state = State::Failed;
        }
    });

    if batches.into_inner().is_ok_and(|batches| batches.state == State::Finished) {
        *input = reader;
        Some(())
    } else {
        output.truncate(start);
        None
    }
}

/// The objects that no thread has taken yet.
struct Batches<'r, 'a> {
    objects: Members<'r, 'a>,
    /// How many batches have been taken.
    count: usize,
    state: State,
}

#[derive(PartialEq)]
enum State {
    Reading,
    Finished,
    Failed,
}

impl<'a> Iterator for Batches<'_, 'a> {
    /// The index of a batch, and the text of each of its objects.
    type Item = (usize, Vec<&'a str>);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while self.state == State::Reading && bytes < BATCH_BYTES {
            match self.objects.has_next().and_then(|more| more.then(|| self.objects.reader.raw()).transpose()) {
                Ok(Some(object)) => bytes += batch.push_mut(object).len(),
                Ok(None) => self.state = State::Finished,
                Err(_) => self.state = State::Failed,
            }
        }
        self.count += 1;
        (!batch.is_empty()).then_some((self.count - 1, batch))
    }
}

/// Appends converted batches in their order, whichever is done first.
struct Results<'a> {
    output: &'a mut Vec<u8>,
    /// How many batches have been appended.
    count: usize,
    /// The batches that wait for an earlier one, by their index.
    early: BTreeMap<usize, Vec<u8>>,
}

impl Results<'_> {
    fn add(&mut self, index: usize, text: Vec<u8>) {
        self.early.insert(index, text);
        while let Some(text) = self.early.remove(&self.count) {
            self.output.extend_from_slice(&text);
            self.count += 1;
        }
    }
}
