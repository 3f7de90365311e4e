//! Tells conversion the names of the list items that older versions keep in maps.

use capikit_meta::kit::Named;

use crate::{bootstrap::Arg, cluster::FailureDomain};

macro_rules! named {
    ($($ty:ty),*) => {$(
        impl Named for $ty {
            fn name(&self) -> &str {
                &self.name
            }

            fn name_mut(&mut self) -> &mut String {
                &mut self.name
            }
        }
    )*};
}

named!(Arg, FailureDomain);
