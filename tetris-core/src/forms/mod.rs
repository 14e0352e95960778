//! Tools for stored forms.
//!
//! A public type is stored through a *form*: a plain struct with a version. The type stays free to
//! change, and is checked as it is read. Each form lives beside its type.

pub(crate) mod any_case;
pub(crate) mod hex;
pub(crate) mod impossible;
pub(crate) mod versioned;
