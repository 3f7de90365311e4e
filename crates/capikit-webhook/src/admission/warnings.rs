//! Fits warnings into what the API server passes on to its client.

use capikit_machinery::controls::is_control_or_bidi;

/// The API server keeps 4,096 characters of all warnings on a request, and drops the rest without a word. An eighth is
/// left to its own warnings and to those of other webhooks.
const MAX_TOTAL: usize = 3584;

/// What each warning is cut to if they do not all fit, as the API server would.
const MAX_EACH: usize = 256;

/// The lines to send. If some are left out, the last one says how many.
pub(super) fn fit(warnings: Vec<String>) -> Vec<String> {
    // A warning travels in a header, and the API server drops one with a control character. It passes the
    // bidirectional controls on to the user's terminal.
    let warnings = Vec::from_iter(warnings.iter().map(|warning| warning.replace(is_control_or_bidi, " ")));
    if warnings.iter().map(|warning| length(warning)).sum::<usize>() <= MAX_TOTAL {
        return warnings;
    }
    let mut room = MAX_TOTAL - length(&left_out(warnings.len()));
    let mut kept = Vec::from_iter(warnings.iter().map(|warning| shorten(warning)).map_while(|warning| {
        room = room.checked_sub(length(&warning))?;
        Some(warning)
    }));
    kept.extend((kept.len() < warnings.len()).then(|| left_out(warnings.len() - kept.len())));
    kept
}

/// Cuts from the middle, because a warning starts with its field and ends with its rule.
fn shorten(warning: &str) -> String {
    const END: usize = 64;
    let length = length(warning);
    if length <= MAX_EACH {
        return warning.to_owned();
    }
    warning.chars().take(MAX_EACH - END - 1).chain(['…']).chain(warning.chars().skip(length - END)).collect()
}

fn left_out(count: usize) -> String {
    format!(
        "{count} more {} left out; the API server passes on no more",
        if count == 1 { "warning is" } else { "warnings are" }
    )
}

fn length(text: &str) -> usize {
    text.chars().count()
}

#[cfg(test)]
mod tests {
    use super::{MAX_TOTAL, fit, length};

    #[test]
    fn a_warning_has_no_control_characters() {
        assert_eq!(fit(vec!["one\ntwo\u{202e}three".into()]), ["one two three"]);
    }

    #[test]
    fn warnings_are_cut_only_if_they_do_not_fit() {
        let long = |count: usize| format!("spec: {} [a/b]", "é".repeat(count - 12));
        assert_eq!(fit(vec![long(MAX_TOTAL)]), [long(MAX_TOTAL)]);
        let [cut] = &fit(vec![long(MAX_TOTAL + 1)])[..] else { panic!("expected one warning") };
        assert!(length(cut) == 256 && cut.starts_with("spec: é") && cut.ends_with("é [a/b]") && cut.contains('…'));
    }

    #[test]
    fn the_last_line_counts_what_is_left_out() {
        let fitted = fit(vec!["x".repeat(100); 50]);
        assert_eq!(
            (fitted.len(), &*fitted[35]),
            (36, "15 more warnings are left out; the API server passes on no more")
        );
        assert!(fitted.iter().map(|line| length(line)).sum::<usize>() <= MAX_TOTAL);
    }
}
