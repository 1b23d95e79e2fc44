//! Sharing work among the machine's cores.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// What `work` makes of each item, in their order. `progress` hears the share that is done, and
/// `work` is handed a function to tell the same of its item.
///
/// The calling thread works too, and only it calls `progress`. In WebAssembly it works alone.
pub fn map<T: Sync, U: Send>(
    items: &[T],
    progress: &dyn Fn(f32),
    work: impl Fn(&T, &dyn Fn(f32)) -> U + Sync,
) -> Vec<U> {
    let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let report = |part: f32| progress((done.load(Relaxed) as f32 + part) / items.len() as f32);
    let next = |report: &dyn Fn(f32)| {
        let place = taken.fetch_add(1, Relaxed);
        let result = work(items.get(place)?, report);
        done.fetch_add(1, Relaxed);
        Some((place, result))
    };
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        let spawn = |_| {
            let all = || Vec::from_iter(std::iter::from_fn(|| next(&|_| {})));
            thread::Builder::new().spawn_scoped(scope, all).ok()
        };
        let helpers = Vec::from_iter((1..cores().min(items.len())).filter_map(spawn));
        let mut results = Vec::new();
        while let Some(result) = next(&report) {
            results.push(result);
            report(0.0);
        }
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        let items = Vec::from_iter(0..500);
        let slowly_doubled = |n: &i32, _: &dyn Fn(f32)| {
            std::thread::yield_now();
            2 * n
        };
        let doubled = super::map(&items, &|_| {}, slowly_doubled);
        assert!(doubled.into_iter().eq((0..1000).step_by(2)));
    }
}
