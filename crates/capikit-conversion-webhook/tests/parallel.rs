//! A large review gets the same answer from several threads as from one.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::{
    collections::HashSet,
    sync::Mutex,
    thread::{self, ThreadId},
};

use capikit_conversion_webhook::{ConversionHandler, with_workers};
use capikit_meta::convert::Resolver;
use capikit_scheme::Scheme;
use capikit_testdata::recorded_cases;
use fastrand::Rng;

const DESIRED: &str = "cluster.x-k8s.io/v1beta1";

fn handler(workers: usize) -> ConversionHandler {
    with_workers(ConversionHandler::new(Scheme::cluster_api()), workers)
}

/// The recorded objects of all kinds and sizes that convert to [`DESIRED`].
fn objects() -> Vec<String> {
    let cases = recorded_cases("conversion").into_iter();
    let converted = cases.filter(|case| case["to"] == DESIRED && case["output"].is_object());
    converted.map(|case| case["input"].to_string()).collect()
}

/// Enough of the objects to fill so many bytes.
fn draw<'a>(objects: &'a [String], bytes: usize, random: &mut Rng) -> Vec<&'a str> {
    let (mut drawn, mut length) = (Vec::new(), 0);
    while length < bytes {
        length += drawn.push_mut(random.choice(objects).unwrap().as_str()).len();
    }
    drawn
}

fn review(objects: &[&str]) -> Vec<u8> {
    let request = format!(r#"{{"uid":"1","desiredAPIVersion":"{DESIRED}","objects":[{}]}}"#, objects.join(","));
    format!(r#"{{"apiVersion":"apiextensions.k8s.io/v1","kind":"ConversionReview","request":{request}}}"#).into_bytes()
}

#[test]
fn the_objects_keep_their_order() {
    let (objects, mut random) = (objects(), Rng::with_seed(1));
    for workers in [1, 2, 7] {
        let review = review(&draw(&objects, (workers + 1) << 17, &mut random));
        let answer = String::from_utf8(handler(workers).handle(&review).unwrap()).unwrap();
        assert!(answer.contains(r#""result":{"status":"Success"}"#));
        assert!(answer.as_bytes() == handler(0).handle(&review).unwrap(), "{workers} workers");
    }
}

#[test]
fn the_first_fault_is_the_one_reported() {
    let mistyped = r#"{"apiVersion":"cluster.x-k8s.io/v1beta2","kind":"Machine","spec":7}"#;
    let too_deep = "[".repeat(200) + &"]".repeat(200);
    let (objects, mut random) = (objects(), Rng::with_seed(2));
    for fault in [mistyped, "{}", "null", &too_deep, "", "{", r#"{"a" 1}"#] {
        let mut objects = draw(&objects, 400 << 10, &mut random);
        for fault in [fault, mistyped] {
            objects.insert(random.usize(..=objects.len()), fault);
            let answer = |workers| handler(workers).handle(&review(&objects)).map(String::from_utf8);
            assert_eq!(answer(3), answer(0));
        }
    }
}

/// Notes which threads convert objects with references.
#[derive(Default)]
struct ThreadLog(Mutex<HashSet<ThreadId>>);

impl Resolver for ThreadLog {
    fn version_of(&self, _: &str, _: &str) -> Option<&str> {
        self.0.lock().unwrap().insert(thread::current().id());
        None
    }
}

#[test]
fn only_a_large_review_leaves_the_thread_of_the_caller() {
    let (objects, handler) = (objects(), handler(2));
    let threads = |bytes| {
        let log = ThreadLog::default();
        handler.handle_with(&review(&draw(&objects, bytes, &mut Rng::with_seed(3))), &log).unwrap();
        log.0.into_inner().unwrap()
    };
    assert_eq!(threads(200 << 10), HashSet::from([thread::current().id()]));
    // The caller may finish a review before a worker gets to run, but not every time.
    let count = (0..20).map(|_| threads(2 << 20).len()).find(|&count| count > 1);
    assert!(matches!(count, Some(2 | 3)), "{count:?}");
}
