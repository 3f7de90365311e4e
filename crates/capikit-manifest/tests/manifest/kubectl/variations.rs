//! Our findings on a file's YAML, and the data that we read from it, against the real kubectl.

use capikit_manifest::Manifest;
use serde_json::Value;

use super::{json_values, run_kubectl};
use crate::findings::{CLEAN, HEADER, MISREAD, REFUSED};

const SAMPLES: [&str; 2] = [
    include_str!("../../../../../testdata/samples/machine-v1beta1.yaml"),
    include_str!("../../../../../testdata/samples/managed-cluster.yaml"),
];
const INSERTIONS: [&str; 20] = [
    "\t",
    "\n\t\n",
    "\n  \t# a\n",
    ":",
    "?",
    ",",
    " ",
    "#",
    "\"",
    "\\/",
    "\u{7f}",
    "\u{1b}",
    "&a.b ",
    "\n--- ",
    "\r\n",
    " [::1]",
    " [a:]",
    " {1.30: a}",
    " {on: a}",
    " \"\\/\"",
];
/// An object that marks the end of a file in kubectl's output.
const END: &str = r#"{"apiVersion": "v1", "kind": "End"}"#;

/// The objects that kubectl reads from each text; `None` if it refuses the text's YAML.
fn read_each(texts: &[String]) -> Vec<Option<Vec<Value>>> {
    let files = texts
        .iter()
        .enumerate()
        .flat_map(|(n, text)| [(format!("{n:05}.yaml"), &**text), (format!("{n:05}z.json"), END)]);
    let output = run_kubectl(files);
    let (objects, errors) =
        (json_values(str::from_utf8(&output.stdout).unwrap()), String::from_utf8_lossy(&output.stderr));
    let by_file = objects.split(|object| object["kind"] == "End").take(texts.len()).enumerate();
    let read = Vec::from_iter(
        by_file.map(|(n, objects)| (!errors.contains(&format!("parsing {n:05}.yaml"))).then(|| objects.to_vec())),
    );
    assert_eq!(read.len(), texts.len(), "{errors}");
    read
}

#[test]
#[ignore = "needs kubectl"]
fn the_listed_cases_are_as_kubectl_has_them() {
    let bodies = REFUSED.iter().chain(MISREAD).map(|(body, ..)| body).chain(CLEAN);
    let texts = Vec::from_iter(bodies.map(|body| format!("{HEADER}{body}\n")));
    for (index, (text, read)) in texts.iter().zip(read_each(&texts)).enumerate() {
        let ours = Manifest::parse(text.as_bytes()).unwrap().objects().next().unwrap().to_value();
        assert_eq!(read.map(|objects| objects[0].clone()), (index >= REFUSED.len()).then_some(ours), "{text:?}");
    }
}

#[test]
#[ignore = "needs kubectl"]
fn variations_of_the_samples_get_the_verdict_of_kubectl() {
    let mut random = fastrand::Rng::with_seed(3);
    let vary = |_| {
        let mut text = random.choice(SAMPLES).unwrap().to_owned();
        let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        let anywhere = text.floor_char_boundary(random.usize(..text.len()));
        let at = if random.bool() { anywhere } else { random.choice(line_ends).unwrap() };
        text.insert_str(at, random.choice(INSERTIONS).unwrap());
        text
    };
    let texts = Vec::from_iter((0..600).map(vary));
    let (mut refused, mut accepted) = (0, 0);
    for (text, read) in texts.iter().zip(read_each(&texts)) {
        let Ok(manifest) = Manifest::parse(text.as_bytes()) else { continue };
        assert_eq!(manifest.findings().iter().any(|found| found.finding.is_error()), read.is_none(), "{text:?}");
        let ours = Vec::from_iter(manifest.objects().map(|object| object.to_value()));
        match read {
            None => refused += 1,
            // kubectl passes over a document whose header a variation has spoilt.
            Some(objects) => {
                assert!(objects.iter().all(|object| ours.contains(object)), "{text:?}");
                accepted += usize::from(objects == ours);
            }
        }
    }
    assert!(refused > 30 && accepted > 100, "{refused} refused and {accepted} accepted");
}
