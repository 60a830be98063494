//! The queue against a sorted list.
