//! The Gymnasium environments' work. The Python classes only give it Gymnasium's shape.

mod batch;
mod block;
mod drops;
mod episode;
mod observation;
mod outputs;
mod prefetch;
mod reward;
mod routes;
mod task;
mod teacher;
mod versus;
mod workers;

pub use batch::Batch;
pub use task::KEYS;
pub use versus::Versus;
