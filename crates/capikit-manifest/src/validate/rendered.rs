//! Renders the Clusters that a management cluster would admit, and warns of what stalls them afterwards.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use capikit_meta::{Finding, Severity};
use capikit_render::{Problem, Renderer};
use capikit_v1beta2::ClusterClass;

use super::{Verdict, rules::Rule, run::Run};
use crate::{
    fleet::{Fleet, RenderedCluster, faults::Faults, kinds::class_name},
    manifest::Object,
    nearest::Located,
    object_id::{Key, group_kind},
    parallel::{self, Workload},
};

/// The most classes that are prepared for rendering at one time. Each takes some forty times the memory of its text.
const CLASSES_AT_ONCE: usize = 64;

/// A warning from rendering, and the object that it stands in.
pub(super) struct RenderWarning<'a> {
    pub(super) object: Object<'a>,
    pub(super) finding: Finding,
    /// Whether the Cluster would stall for it. Otherwise it says that something is uncertain.
    pub(super) stalls: bool,
}

/// The findings that the objects of a run have already, by the address of each.
struct Reported<'v>(HashMap<usize, &'v [Finding]>);

/// The warnings of all Clusters whose class and templates are at hand, without those that `verdicts` have.
pub(super) fn warnings<'a>(run: &Run<'a>, verdicts: &[Vec<Verdict<'_>>], workload: Workload) -> Vec<RenderWarning<'a>> {
    if !run.has_templates {
        return Vec::new();
    }
    let verdicts = || verdicts.iter().flatten();
    let reported = Reported(verdicts().map(|verdict| (verdict.object.address(), verdict.findings())).collect());
    let new_fleet = || Fleet::new(run, Renderer::new(run.validator));
    let mut clusters = new_fleet().clusters();
    clusters.retain(|cluster| !reported.refuses(cluster.object));
    let mut found = Vec::with_capacity(clusters.len());
    for batch in by_class(run, &clusters).chunks(CLASSES_AT_ONCE) {
        let fleet = new_fleet();
        let news = |&index: &usize| (index, reported.news_of(&fleet.render(clusters[index])));
        found.extend(parallel::map(&batch.concat(), workload, news));
    }
    found.sort_unstable_by_key(|(index, _)| *index);

    // A run names each placeholder once.
    let is_placeholder = |finding: &Finding| finding.rule == Rule::Placeholder.id();
    let named = verdicts().flat_map(Verdict::findings).filter(|finding| is_placeholder(finding));
    let mut named: HashSet<_> = named.map(|finding| finding.message.clone()).collect();
    let mut faults = Faults::default();
    for (cluster, (_, findings)) in clusters.iter().zip(found) {
        for (object, finding) in findings {
            if !is_placeholder(&finding) || named.insert(finding.message.clone()) {
                faults.add(cluster.object, object, finding);
            }
        }
    }
    let as_warning = |(object, mut finding): (Object<'a>, Finding)| {
        let stalls = finding.is_error();
        finding.severity = Severity::Warning;
        RenderWarning { object, finding, stalls }
    };
    faults.into_findings().map(as_warning).collect()
}

/// The indexes of some Clusters, grouped by the class that they seem to have. A wrong guess only costs time.
fn by_class(run: &Run<'_>, clusters: &[&Arc<Located<'_>>]) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, cluster) in clusters.iter().enumerate() {
        let key = class_name(cluster.object).zip(cluster.object.key());
        let key = key.map(|(name, own)| Key { name, group_kind: group_kind::<ClusterClass>(), ..own });
        let nearest = key.and_then(|key| run.related.find(key, &cluster.location));
        let address = nearest.map(|class| class.chosen().object.address());
        groups.entry((key.map(|key| key.name), address)).or_default().push(index);
    }
    groups.into_values().collect()
}

impl Reported<'_> {
    fn on(&self, object: Object<'_>) -> &[Finding] {
        self.0.get(&object.address()).copied().unwrap_or_default()
    }

    fn refuses(&self, object: Object<'_>) -> bool {
        self.on(object).iter().any(Finding::is_error)
    }

    /// What a rendering adds to the findings.
    fn news_of<'a>(&self, rendered: &RenderedCluster<'a>) -> Vec<(Object<'a>, Finding)> {
        let RenderedCluster { cluster, rendering, sources, unfilled, ambiguous } = rendered;
        // With no source but the Cluster and its class, the templates are plainly kept elsewhere.
        let lacks_templates = rendering.is_input_missing && sources.len() <= 2;
        if lacks_templates || sources.iter().any(|&(_, source)| self.refuses(source)) {
            return Vec::new();
        }
        if !unfilled.is_empty() {
            return unfilled.clone();
        }

        let ambiguous = ambiguous.iter().filter(|warning| !self.on(*cluster).contains(warning));
        let mut news = Vec::from_iter(ambiguous.map(|warning| (*cluster, warning.clone())));
        // Other warnings are about Clusters that do come up, and are left to `render`.
        let matters = |problem: &&Problem| problem.finding.is_error() || problem.finding.is_unchecked;
        for problem in rendering.problems.iter().filter(matters) {
            let (object, finding) = (rendered.object_at(&problem.origin).unwrap_or(*cluster), &problem.finding);
            let is_repeated = |earlier: &Finding| {
                earlier.rule == finding.rule && earlier.path == finding.path && earlier.is_unchecked
                    || earlier.rule == Rule::DanglingReference.id() && finding.path.starts_with(&earlier.path)
            };
            if problem.is_from_admission {
                // An input has had its verdict. A related object is not judged, but it keeps the check from being made.
                if !self.0.contains_key(&object.address()) {
                    let message = format!("{}; so the Cluster was not rendered", finding.message);
                    news.push((object, Finding::unchecked(&finding.rule, finding.path.clone(), message)));
                }
            } else if !self.on(object).iter().any(is_repeated) {
                news.push((object, finding.clone()));
            }
        }
        news
    }
}
