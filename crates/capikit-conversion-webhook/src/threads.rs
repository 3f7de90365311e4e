//! Bounds the threads that a handler starts, however many reviews it answers at once.
//!
//! There is no pool. A review takes its share of the allowance, starts threads that end with it, and never waits for
//! another review: if nothing is left, it does its work alone.

use std::{
    num::NonZero,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

/// Finding where the objects end is a good part of the work and cannot be shared, so more threads would only wait.
const MAX_THREADS: usize = 8;

/// Workers get the stack of a main thread, so that it does not matter which one meets a deep object.
const STACK_BYTES: usize = 8 << 20;

/// How many more workers a handler may start. The default is one for each core but the caller's.
#[derive(Default)]
pub(crate) struct Allowance(OnceLock<AtomicUsize>);

/// A share of an [`Allowance`], which returns to it when this is dropped.
pub(crate) struct Workers<'a> {
    count: usize,
    spare: &'a AtomicUsize,
}

impl Allowance {
    pub(crate) fn of(workers: usize) -> Self {
        Self(AtomicUsize::new(workers).into())
    }

    /// At least one worker, and at most as many as are wanted.
    pub(crate) fn take(&self, wanted: NonZero<usize>) -> Option<Workers<'_>> {
        // Counting the cores reads files, which takes longer than a small review.
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let spare = self.0.get_or_init(|| AtomicUsize::new(cores().min(MAX_THREADS) - 1));
        let before = spare.update(Relaxed, Relaxed, |spare| spare.saturating_sub(wanted.get()));
        (before > 0).then(|| Workers { count: before.min(wanted.get()), spare })
    }
}

impl Workers<'_> {
    /// Runs `work` on the caller's thread and on each worker that the system grants, and waits for them all.
    pub(crate) fn run(self, work: impl Fn() + Sync) {
        thread::scope(|scope| {
            for _ in 0..self.count {
                _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work);
            }
            work();
        });
    }
}

impl Drop for Workers<'_> {
    fn drop(&mut self) {
        self.spare.fetch_add(self.count, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use super::Allowance;

    #[test]
    fn reviews_share_the_allowance_and_give_their_workers_back() {
        let allowance = Allowance::of(3);
        let take = |wanted| allowance.take(NonZero::new(wanted).unwrap());
        let shares = [2, 2, 1].map(take);
        assert_eq!(shares.each_ref().map(|share| share.as_ref().map(|share| share.count)), [Some(2), Some(1), None]);
        drop(shares);
        assert_eq!(take(64).unwrap().count, 3);
    }
}
