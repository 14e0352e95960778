//! The stored form of one piece's shapes.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::action::Turn;
use crate::forms::any_case::OneOf;
use crate::piece::Piece;
use crate::rules::declarations::RulesBuilder;
use crate::rules::error::RulesError;
use crate::rules::shapes::Shapes;

pub(super) const MISSING: &str = "is missing; give it, or name a preset as `base`";

type Offset = (i8, i8);

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PieceForm {
    states: Option<Vec<[Offset; 4]>>,
    entries: Option<Vec<Offset>>,
    // A list for each state that the turn starts from.
    kicks_cw: Option<Vec<Vec<Offset>>>,
    kicks_ccw: Option<Vec<Vec<Offset>>>,
    kicks_half: Option<Vec<Vec<Offset>>>,
}

impl PieceForm {
    pub(super) fn of(shapes: &Shapes) -> Self {
        let [kicks_cw, kicks_ccw, kicks_half] = shapes
            .kick_lists()
            .map(|lists| Some(lists.iter().map(|kicks| kicks.iter().collect()).collect()));
        let states = shapes
            .states
            .as_slice()
            .iter()
            .map(|cells| cells.to_array().map(|(x, y)| (x as i8, y as i8)));
        let entries = Some(shapes.entries.as_slice().into());
        Self { states: Some(states.collect()), entries, kicks_cw, kicks_ccw, kicks_half }
    }

    pub(super) fn apply(
        self,
        mut builder: RulesBuilder,
        piece: Piece,
        has_base: bool,
    ) -> RulesBuilder {
        for (key, given) in [("states", self.states.is_some()), ("entries", self.entries.is_some())]
        {
            if !given && !has_base {
                builder = builder.fail(RulesError::of_piece(piece, key, MISSING));
            }
        }
        if let Some(states) = self.states {
            builder = builder.states(piece, &states);
        }
        if let Some(entries) = self.entries {
            builder = builder.entries(piece, &entries);
        }
        for (turn, lists) in
            Turn::ALL.into_iter().zip([self.kicks_cw, self.kicks_ccw, self.kicks_half])
        {
            let Some(lists) = lists else { continue };
            // A fifth list is passed on, for the builder to refuse.
            for state in 0..lists.len().clamp(4, 5) {
                builder = builder.kicks(
                    piece,
                    turn,
                    state as u8,
                    lists.get(state).map_or(&[], Vec::as_slice),
                );
            }
        }
        builder
    }
}

/// Each piece's form, if it is given, in the order of [`Piece::ALL`].
///
/// Binary formats store it as a map. Text formats get a struct with a field for each letter, because
/// some of them take no enum as a key; they read either.
#[derive(Default)]
pub(super) struct PiecesForm(pub(super) [PieceForm; 7]);

const LETTERS: [&str; 7] = ["I", "J", "L", "O", "S", "T", "Z"];

impl Serialize for PiecesForm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.collect_map(Piece::ALL.iter().zip(&self.0));
        }
        let mut fields = serializer.serialize_struct("PiecesForm", LETTERS.len())?;
        LETTERS
            .into_iter()
            .zip(&self.0)
            .try_for_each(|(letter, form)| fields.serialize_field(letter, form))?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for PiecesForm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(PiecesReader { by_letter: true }),
            false => deserializer.deserialize_map(PiecesReader { by_letter: false }),
        }
    }
}

struct PiecesReader {
    by_letter: bool,
}

impl<'de> Visitor<'de> for PiecesReader {
    type Value = PiecesForm;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of pieces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<PiecesForm, A::Error> {
        let mut forms = PiecesForm::default();
        while let Some(piece) = match self.by_letter {
            true => entries
                .next_key_seed(OneOf(&LETTERS))?
                .and_then(|letter| Piece::from_letter(letter.chars().next()?)),
            false => entries.next_key::<Piece>()?,
        } {
            forms.0[piece.index()] = entries.next_value()?;
        }
        Ok(forms)
    }
}
