//! What stands in for the clock in a bundle that sets no timeout and asks for no progress.

use std::marker::PhantomData;

use crate::error::Outcome;

/// No budget ever has one, because the methods that make it are left out too.
pub(crate) struct Clock<'r> {
    pub cost: f64,
    pub stride: u64,
    callback: PhantomData<&'r ()>,
}

impl Clock<'_> {
    pub fn start(&mut self) -> Outcome {
        Ok(())
    }

    pub fn note(&mut self, _: &str, _: u64) -> Outcome {
        Ok(())
    }

    pub fn tick(&mut self, _: u64) -> Outcome {
        Ok(())
    }

    pub fn check(&mut self, _: u64) -> Outcome {
        Ok(())
    }
}
