//! The text that a pickle holds: a value's serde form, as JSON.

use pyo3::PyResult;
use serde::{Deserialize, Serialize};

use crate::arguments::wrong;

pub fn pickle(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(wrong)
}

pub fn unpickle<'a, T: Deserialize<'a>>(text: &'a str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|error| wrong(format!("the pickle is damaged: {error}")))
}
