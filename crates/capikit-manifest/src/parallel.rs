//! Doing the same to many things on all cores.

use std::{
    num::NonZero,
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

/// Workers get the stack of a main thread, so that it does not matter which one meets a deep document.
const STACK_BYTES: usize = 8 << 20;

/// The result for each item, in their order. A thread takes the next item when it is free, since sizes vary widely.
pub(crate) fn map<'a, T: Sync, R: Send>(items: &'a [T], each: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || -> Vec<(usize, R)> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, each(items.get(index)?)))).collect()
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut results = work();
        for worker in workers {
            results.extend(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Like [`map`], and calls `progress` after each item with the number of items that are done and of all.
pub(crate) fn map_with_progress<'a, T: Sync, R: Send>(
    items: &'a [T],
    progress: &(dyn Fn(usize, usize) + Sync),
    each: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let done = AtomicUsize::new(0);
    map(items, |item| {
        let result = each(item);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        result
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_the_items() {
        for length in [0, 1, 10_000] {
            let items = Vec::from_iter(0..length);
            assert_eq!(super::map(&items, |item| item * 2), Vec::from_iter(items.iter().map(|item| item * 2)));
        }
    }
}
