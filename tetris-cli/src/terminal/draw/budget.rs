//! Sharing out rows among things that want more than there are.

/// The rows that are left. Whatever asks first is served first.
pub struct Budget(i32);

impl Budget {
    pub fn new(rows: i32) -> Self {
        Self(rows.max(0))
    }

    pub fn left(&self) -> i32 {
        self.0
    }

    /// Takes as many of the wanted rows as are left, and returns how many.
    pub fn take(&mut self, wanted: i32) -> i32 {
        let taken = wanted.clamp(0, self.0);
        self.0 -= taken;
        taken
    }

    /// Takes all of the wanted rows, or none.
    pub fn take_all(&mut self, wanted: i32) -> bool {
        wanted <= self.0 && self.take(wanted) == wanted
    }
}
