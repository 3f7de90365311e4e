//! Writes a file again, with the defaults that validation has found for its objects.

use super::Verdict;
use crate::{
    format::Format,
    manifest::{Manifest, Object},
};

impl Manifest {
    /// The file with the defaults from its verdicts filled in; `None` if an object is too broken to have them.
    ///
    /// From YAML to YAML, the comments and the layout stay.
    ///
    /// ```
    /// # use capikit::manifest::{Format, Manifest, Validation};
    /// let files = [Manifest::parse(b"apiVersion: addons.cluster.x-k8s.io/v1beta2\nkind: ClusterResourceSet\n")?];
    /// let verdicts = Validation::new(&capikit::validate::Validator::cluster_api()).run(&files);
    ///
    /// assert!(files[0].with_defaults(&verdicts[0], Format::Yaml).unwrap().contains("strategy: ApplyOnce"));
    /// # Ok::<(), capikit::manifest::SyntaxError>(())
    /// ```
    #[must_use]
    pub fn with_defaults(&self, verdicts: &[Verdict<'_>], format: Format) -> Option<String> {
        let mut admissions = verdicts.iter().map(|verdict| verdict.admission.as_ref());
        admissions.clone().flatten().all(|admission| admission.defaulted.is_some()).then(|| {
            let documents = self.stream.documents().iter().map(|document| {
                let change = |object: Object<'_>, _: &mut _| {
                    let defaulted = admissions.next()??.defaulted.as_ref()?;
                    (object.to_value() != *defaulted).then(|| object.node.changed_to(defaulted))
                };
                self.rewrite(document, Some(format), change).text
            });
            self.join(documents, Some(format))
        })
    }
}
