//! The progress of a dig, and the holes of its rows.

use crate::checksum::{Checksum, Tag};
use crate::random::{Random, Stream};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dig {
    /// How many garbage rows have been destroyed.
    dug: u32,
    words_drawn: u64,
    /// The hole of the latest row, if any word has been drawn.
    last_hole: u8,
}

impl Dig {
    pub(crate) fn dug(&self) -> u32 {
        self.dug
    }

    pub(crate) fn note_row_destroyed(&mut self) {
        self.dug = self.dug.saturating_add(1);
    }

    /// The next row's hole. It differs from the last one, and from `beside`: the hole that the row will
    /// lie under, which is another if the last row has been destroyed.
    pub(crate) fn draw_hole(&mut self, seed: u64, width: u8, beside: Option<u8>) -> u8 {
        let mut random = Random::new(seed, Stream::Dig, self.words_drawn);
        let last = (self.words_drawn > 0).then_some(self.last_hole);
        loop {
            let hole = random.below(width.into()) as u8;
            if ![last, beside].contains(&Some(hole)) {
                (self.words_drawn, self.last_hole) = (random.position, hole);
                return hole;
            }
        }
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { dug, words_drawn, last_hole } = *self;
        sum.add_tagged(Tag::Dig, [dug.into(), words_drawn, last_hole.into()]);
    }
}

#[cfg(feature = "serde")]
impl Dig {
    pub(crate) fn store(&self, form: &mut crate::game::form::GameForm) {
        let Self { dug, words_drawn, last_hole } = *self;
        form.dig = (dug, words_drawn, last_hole);
    }

    pub(crate) fn restore(
        form: &crate::game::form::GameForm,
    ) -> Result<Self, alloc::string::String> {
        let (dug, words_drawn, last_hole) = form.dig;
        crate::forms::impossible::possible(last_hole < form.rules.board.width, "hole")?;
        Ok(Self { dug, words_drawn, last_hole })
    }
}
