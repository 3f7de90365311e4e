//! Any bytes are refused as no review, or get an answer that is JSON with a uid and a verdict.

#![no_main]

use std::sync::LazyLock;

use capikit::{
    manifest::Manifest,
    scheme::Scheme,
    validate::{Objects, Validator},
    webhook::{AdmissionHandler, ConversionHandler},
};
use serde_json::{Value, json, value::RawValue};

static HANDLERS: LazyLock<(ConversionHandler, AdmissionHandler)> =
    LazyLock::new(|| (ConversionHandler::new(Scheme::cluster_api()), AdmissionHandler::new(Validator::cluster_api())));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (conversion, admission) = &*HANDLERS;
    for answer in
        [conversion.handle(bytes), admission.mutate_and_validate(bytes, &Objects::default())].into_iter().flatten()
    {
        let answer = response(&answer);
        assert!(answer["uid"].is_string());
        // serde_json is the judge of our own reader.
        let is_accepted = answer["result"]["status"] == "Success" || answer["allowed"] == true;
        assert!(!is_accepted || serde_json::from_slice::<&RawValue>(bytes).is_ok(), "this is no JSON");
    }

    // Few changes leave a review whole, so the objects of a manifest are sent too.
    for object in Manifest::parse(bytes).iter().flat_map(Manifest::objects) {
        let group = object.api_version().unwrap_or_default().split('/').next().unwrap_or_default();
        let (object, desired) = (object.to_value(), format!("{group}/v1beta2"));
        let request = json!({"uid": "1", "desiredAPIVersion": desired, "objects": [object]});
        let review = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request});
        let answer = response(&conversion.handle(review.to_string().as_bytes()).expect("a review"));
        assert_eq!(answer["result"]["status"] == "Success", answer["convertedObjects"][0]["apiVersion"] == desired);

        let request = json!({"uid": "1", "operation": "CREATE", "object": object});
        let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
        let answer = response(
            &admission.mutate_and_validate(review.to_string().as_bytes(), &Objects::default()).expect("a review"),
        );
        assert_eq!(answer["allowed"] == false, answer["status"]["message"].is_string());
    }
});

fn response(answer: &[u8]) -> Value {
    let text = serde_json::from_slice::<&RawValue>(answer).expect("an answer is JSON").get();
    // What is copied as text may be too deep or too large a number for a `Value`, so this is its frame alone.
    let frame = || {
        let field =
            |json, key| serde_json::from_str::<std::collections::HashMap<String, &RawValue>>(json).ok()?.remove(key);
        let response = field(text, "response")?.get();
        Some(json!({"uid": field(response, "uid")?}))
    };
    text.parse::<Value>().map(|mut answer| answer["response"].take()).ok().or_else(frame).expect("a response")
}
