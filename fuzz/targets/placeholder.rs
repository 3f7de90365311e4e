//! A placeholder survives a migration letter for letter wherever it stands, and any text there does no harm.

#![no_main]

use capikit::manifest::NoteKind;
use capikit_fuzz::check_migration;

const HEAD: &str = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: MachineSet\nspec:\n  deletePolicy: Oldest\n";

/// The text before and after a placeholder.
const PLACES: [(&str, &str); 8] = [
    ("  replicas: ", "\n"),
    ("  clusterName: a-", "-b # a comment\n"),
    ("  clusterName: \"", "\"\n"),
    ("  clusterName: |\n    a ", "\n"),
    ("  selector: {matchLabels: {a: ", ", b: c}}\n"),
    ("  selector:\n    matchLabels:\n      ", ": a\n"),
    ("  template:\n    spec:\n      nodeDrainTimeout: ", "\n"),
    ("  ", "\n  replicas: 1\n"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&place, Ok(text))) = bytes.split_first().map(|(place, rest)| (place, str::from_utf8(rest))) else {
        return;
    };
    let (before, after) = PLACES[usize::from(place) % PLACES.len()];
    let migrate = |text: &str| check_migration(&[HEAD, before, text, after].concat(), "v1beta2");
    migrate(text);

    let default = text.replace(|c: char| c.is_control() || "{}\\".contains(c), "");
    let placeholder = format!("${{NAME:={default}}}");
    let conversion = migrate(&placeholder).unwrap_or_else(|| panic!("{before}{placeholder} is refused"));
    assert!(conversion.notes.iter().all(|note| note.kind == NoteKind::Todo), "{:?}", conversion.notes);
    assert_eq!(conversion.text.unwrap_or_default().matches(&placeholder).count(), 1, "{before}{placeholder}");
});
