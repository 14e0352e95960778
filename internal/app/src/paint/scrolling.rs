//! Which page of a long list is shown.

use std::collections::HashMap;
use std::ops::Range;

use crate::view::{Panel, RowKind};

/// The first row on show in each list that has scrolled, by the list's title.
#[derive(Default)]
pub struct Scrolling(HashMap<String, usize>);

impl Scrolling {
    /// The rows under the header, of which `room` fit. The page moves only at a jump or when the
    /// selection leaves it, so it never moves under the mouse.
    pub fn page(&mut self, panel: &Panel, room: usize) -> Range<usize> {
        let (header, end) = (panel.first_row(), panel.rows.len());
        if end - header <= room {
            return header..end;
        }
        let first = self.0.entry(panel.title.clone()).or_default();
        *first = panel.top_row.unwrap_or(*first);
        let selected = panel.selected.unwrap_or(0);
        if selected < *first {
            // A section's heading comes into view with its first row.
            let above = selected.saturating_sub(1);
            let is_heading = panel.rows[above].kind == RowKind::Heading;
            *first = if room > 1 && is_heading { above } else { selected };
        }
        *first = (*first).max((selected + 1).saturating_sub(room)).clamp(header, end - room);
        *first..*first + room
    }
}
