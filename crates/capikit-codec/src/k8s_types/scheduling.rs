//! The k8s-openapi types that say where a pod may run.

use k8s_openapi::api::core::v1::{
    Affinity, NodeAffinity, NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PodAffinity, PodAffinityTerm,
    PodAntiAffinity, PreferredSchedulingTerm, Taint, Toleration, TopologySpreadConstraint, WeightedPodAffinityTerm,
};
use serde::{Deserializer, de::MapAccess};

use super::declare::structs;
use crate::{
    field::{Field, Object},
    read,
    schema::Node,
};

structs! {
    Affinity {
        optional "nodeAffinity" => node_affinity: "The nodes to run on.",
        optional "podAffinity" => pod_affinity: "The pods to run near.",
        optional "podAntiAffinity" => pod_anti_affinity: "The pods to keep away from.",
    }
    NodeAffinity {
        optional "preferredDuringSchedulingIgnoredDuringExecution" => preferred_during_scheduling_ignored_during_execution
            with Node::atomic: "Wishes; a node scores the weights of those that it meets.",
        optional "requiredDuringSchedulingIgnoredDuringExecution" => required_during_scheduling_ignored_during_execution:
            "What a node must be like to get the pod. A running pod stays if its node changes.",
    }
    NodeSelector: atomic {
        required "nodeSelectorTerms" => node_selector_terms with Node::atomic:
            "Alternatives, of which a node must meet one.",
    }
    NodeSelectorTerm: atomic {
        optional "matchExpressions" => match_expressions with Node::atomic:
            "Tests of a node's labels that must all hold.",
        optional "matchFields" => match_fields with Node::atomic:
            "Tests of a node's `metadata.name` that must all hold.",
    }
    NodeSelectorRequirement {
        required "key" => key: "The label or field to test.",
        required "operator" => operator: "`In` or `NotIn`; for a label also `Exists`, `DoesNotExist`, `Gt` or `Lt`.",
        optional "values" => values with Node::atomic:
            "What to compare with: one integer for `Gt` and `Lt`, one name for a field.",
    }
    PreferredSchedulingTerm {
        required "preference" => preference: "The nodes to favour.",
        required "weight" => weight: "How much the wish counts, from 1 to 100.",
    }
    PodAffinity {
        optional "preferredDuringSchedulingIgnoredDuringExecution" => preferred_during_scheduling_ignored_during_execution
            with Node::atomic: "Pods whose domain is favoured.",
        optional "requiredDuringSchedulingIgnoredDuringExecution" => required_during_scheduling_ignored_during_execution
            with Node::atomic: "Pods that must all be in a node's domain for it to get the pod.",
    }
    PodAntiAffinity {
        optional "preferredDuringSchedulingIgnoredDuringExecution" => preferred_during_scheduling_ignored_during_execution
            with Node::atomic: "Pods whose domain is avoided if possible.",
        optional "requiredDuringSchedulingIgnoredDuringExecution" => required_during_scheduling_ignored_during_execution
            with Node::atomic: "Pods of which none may be in a node's domain for it to get the pod.",
    }
    WeightedPodAffinityTerm {
        required "podAffinityTerm" => pod_affinity_term: "The pods that the wish is about, and what counts as near them.",
        required "weight" => weight: "How much the wish counts, from 1 to 100.",
    }
    PodAffinityTerm {
        optional "labelSelector" => label_selector: "The other pods; none if unset, and all if empty.",
        optional "matchLabelKeys" => match_label_keys with Node::atomic:
            "Labels in which the other pods must equal the new one.",
        optional "mismatchLabelKeys" => mismatch_label_keys with Node::atomic:
            "Labels in which the other pods must differ from the new one.",
        optional "namespaceSelector" => namespace_selector: "More namespaces to look in, by their labels; all if empty.",
        optional "namespaces" => namespaces with Node::atomic:
            "Where to look; the pod's own namespace if there is no selector either.",
        required "topologyKey" => topology_key: "A label of nodes. Those with the same value are one domain.",
    }
    TopologySpreadConstraint {
        optional "labelSelector" => label_selector: "The pods to count in each domain.",
        optional "matchLabelKeys" => match_label_keys with Node::atomic:
            "Labels in which a pod must equal the new one to be counted.",
        required "maxSkew" => max_skew: "How many more pods a domain may have than the emptiest; at least 1.",
        optional "minDomains" => min_domains: "With fewer domains than this, the emptiest is taken to have no pods.",
        optional "nodeAffinityPolicy" => node_affinity_policy:
            "`Honor`, the default, leaves out nodes that the pod's node affinity and selector exclude; `Ignore` does not.",
        optional "nodeTaintsPolicy" => node_taints_policy:
            "`Honor` leaves out nodes with taints that the pod does not tolerate; `Ignore`, the default, does not.",
        required "topologyKey" => topology_key: "A label of nodes. Those with the same value are one domain.",
        required "whenUnsatisfiable" => when_unsatisfiable:
            "`DoNotSchedule` keeps a pod pending rather than exceed the skew; `ScheduleAnyway` does not.",
    }
    Taint {
        required "effect" => effect:
            "What happens to a pod that does not tolerate the taint: `NoSchedule`, `PreferNoSchedule` or `NoExecute`.",
        required "key" => key: "The name of the taint.",
        optional "timeAdded" => time_added: "When the node got the taint.",
        optional "value" => value: "What a toleration with the operator `Equal` must match.",
    }
    Toleration {
        optional "effect" => effect: "Only taints with this effect are tolerated; any if unset.",
        optional "key" => key: "Only taints of this name are tolerated; with the operator `Exists`, any if unset.",
        optional "operator" => operator: "How a taint's value is tested: `Equal`, the default, or `Exists` for any value.",
        optional "tolerationSeconds" => toleration_seconds:
            "How long the pod may stay on a node that gets a `NoExecute` taint; for good if unset.",
        optional "value" => value: "What a taint's value is compared with.",
    }
}
