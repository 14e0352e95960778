//! The threads of a batch.

use pyo3::prelude::*;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::interrupt::thread_pool;

pub struct Workers {
    pub threads: usize,
    /// With the process that made it. A forked child has the pool, but not its threads.
    pool: Option<(u32, ThreadPool)>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: None }
    }

    /// Does every job. With one thread, that is the caller's.
    pub fn run<T: Send>(&mut self, jobs: Vec<T>, work: impl Fn(T) + Send + Sync) -> PyResult<()> {
        if self.threads == 1 {
            jobs.into_iter().for_each(work);
            return Ok(());
        }
        self.forget_a_parents_pool();
        let (_, pool) = match &mut self.pool {
            Some(pool) => pool,
            none => none.insert((std::process::id(), thread_pool(self.threads)?)),
        };
        pool.install(|| jobs.into_par_iter().for_each(work));
        Ok(())
    }

    /// Dropping it could wait for a lock that one of the missing threads held.
    fn forget_a_parents_pool(&mut self) {
        std::mem::forget(self.pool.take_if(|(process, _)| *process != std::process::id()));
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.forget_a_parents_pool();
    }
}
