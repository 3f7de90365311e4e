//! The CEL rules of Cluster API's CRDs.

#![allow(missing_docs, reason = "the message of a rule says what it asks for")]

use capikit_meta::kit::Rule;

pub const DISTINCT_ITEMS: Rule =
    Rule::new("self.all(x, self.exists_one(y, x == y))", "has the same entry twice; remove one");

pub const DISTINCT_NAMES: Rule =
    Rule::new("self.all(x, self.exists_one(y, x.name == y.name))", "names a flag twice; keep one value");

pub const NOT_FROM_HEALTH_CHECKS: Rule = Rule::new(
    "!(self in ['Ready','Available','HealthCheckSucceeded','OwnerRemediated','ExternallyRemediated'])",
    "this condition follows from the health check itself, so the check cannot depend on it",
);

pub const ONE_LAYOUT: Rule = Rule::new(
    "[has(self.layout),has(self.diskLayout)].filter(x,x==true).size() == 1",
    "needs either layout or diskLayout, but not both",
);

pub const PARTITION_TYPE: Rule = Rule::new(
    "self.matches('^(Linux|LinuxSwap|LinuxRAID|LVM|Fat32|NTFS|LinuxExtended|\
     [0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})$')",
    "write Linux, LinuxSwap, LinuxRAID, LVM, Fat32, NTFS, LinuxExtended or a GUID",
);
