//! The paths at which the server answers reviews.

/// One of the three kinds of review.
#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    Convert,
    Mutate,
    Validate,
}

impl Route {
    pub(super) fn path(self) -> &'static str {
        match self {
            Self::Convert => "/convert",
            Self::Mutate => "/mutate",
            Self::Validate => "/validate",
        }
    }
}
