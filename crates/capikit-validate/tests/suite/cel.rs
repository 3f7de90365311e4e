//! What the recorded cases do not show.
