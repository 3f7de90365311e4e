//! Applies a function to many items on all cores, and returns the results in the order of the items.
//!
//! Each call has a rayon pool of its own, which ends with the call. Rayon's global pool belongs to the application, and
//! its threads have too small a stack.

use std::{
    num::NonZero,
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use rayon::{ThreadBuilder, ThreadPoolBuilder, prelude::*};

use crate::manifest::Manifest;

/// Workers get the stack of a main thread, so that it does not matter which one meets a deep document.
const STACK_BYTES: usize = 8 << 20;

/// Less text than this is converted or validated in a few milliseconds, which threads would hardly shorten.
const MIN_TEXT_BYTES: usize = 16 << 10;

/// What the items of a call stand for, which decides whether threads pay off.
#[derive(Clone, Copy)]
pub(crate) enum Workload {
    /// Files to read or write. Any of them may be large, or wait for the disk.
    Files,
    /// Parts of manifests that have this many bytes of text together.
    Text(usize),
}

impl Workload {
    /// The work on all objects of some manifests.
    pub(crate) fn of(manifests: &[Manifest]) -> Self {
        Self::Text(manifests.iter().map(|manifest| manifest.text().len()).sum())
    }

    fn threads(self, items: usize) -> usize {
        if items < 2 || matches!(self, Self::Text(bytes) if bytes < MIN_TEXT_BYTES) {
            return 1;
        }
        thread::available_parallelism().map_or(1, NonZero::get).min(items)
    }
}

/// The result of `each` for each item. A small workload runs on the caller's thread, and so does any other if the
/// system refuses threads.
pub(crate) fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    workload: Workload,
    each: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let threads = workload.threads(items.len());
    // Items vary widely in size, so each is a task of its own that a free thread can take.
    let in_parallel = || items.par_iter().with_max_len(1).map(&each).collect();
    let results = if threads > 1 { in_new_pool(threads, in_parallel) } else { None };
    results.unwrap_or_else(|| items.iter().map(&each).collect())
}

/// Like [`map`], and calls `progress` after each item with the number of items that are done and of all.
pub(crate) fn map_with_progress<'a, T: Sync, R: Send>(
    items: &'a [T],
    workload: Workload,
    progress: &(dyn Fn(usize, usize) + Sync),
    each: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let done = AtomicUsize::new(0);
    map(items, workload, |item| {
        let result = each(item);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        result
    })
}

/// Runs `work` in a new pool and waits for it. `None` if the threads cannot be started.
fn in_new_pool<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> Option<R> {
    let run = || {
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        builder.build_scoped(ThreadBuilder::run, |pool| pool.install(work)).ok()
    };
    // A caller that is itself a rayon worker would run other tasks of its own pool while it waits in `install`, and
    // deadlock if one of them takes a lock that it holds. So a plain thread does that waiting.
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, run).ok()?;
        waiter.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, hint::black_box, thread};

    use rayon::{ThreadPoolBuilder, prelude::*};

    use super::{MIN_TEXT_BYTES, Workload, in_new_pool, map};

    #[test]
    fn results_keep_the_order_of_the_items() {
        for length in [0, 1, 10_000] {
            let items = Vec::from_iter(0..length);
            assert_eq!(
                map(&items, Workload::Files, |item| item * 2),
                Vec::from_iter(items.iter().map(|item| item * 2))
            );
        }
    }

    #[test]
    fn a_small_workload_stays_on_the_thread_of_the_caller() {
        for (length, workload) in [(1, Workload::Files), (100, Workload::Text(MIN_TEXT_BYTES - 1))] {
            let threads = map(&vec![(); length], workload, |()| thread::current().id());
            assert_eq!(threads, vec![thread::current().id(); length]);
        }
    }

    #[test]
    fn workers_have_more_than_the_default_stack() {
        assert_eq!(in_new_pool(2, || black_box(&[black_box(0_u8); 3 << 20]).len()), Some(3 << 20));
    }

    #[test]
    fn a_caller_in_another_pool_runs_none_of_its_other_tasks_while_it_waits() {
        thread_local!(static IS_WAITING: Cell<bool> = const { Cell::new(false) });
        let task = |number: usize| {
            assert!(!IS_WAITING.replace(true));
            assert_eq!(in_new_pool(2, || number), Some(number));
            IS_WAITING.set(false);
        };
        let pool = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        pool.install(|| (0..16).into_par_iter().with_max_len(1).for_each(task));
    }
}
