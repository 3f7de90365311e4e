//! Go templates, and the reading of their output as YAML.

mod recorded;
