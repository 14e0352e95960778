//! The types that a rule can have, and the stored form of each.

#[cfg(feature = "serde")]
use alloc::vec::Vec;

#[cfg(feature = "serde")]
use super::error::Problem;
use super::table::{List, Table};
use super::toml::Toml;
use super::turns::Turns;
#[cfg(feature = "serde")]
use crate::action::Turn;
#[cfg(feature = "serde")]
use crate::forms::any_case::AnyCase;
use crate::piece::Piece;
use crate::time::TickRate;

/// The type of a rule.
pub(super) trait Value: Copy + PartialEq + Toml + 'static {
    /// For a choice, each of its words and what it means.
    const CHOICES: &'static [(Self, &'static [&'static str])] = &[];

    #[cfg(feature = "serde")]
    type Form: serde::Serialize + serde::de::DeserializeOwned;

    #[cfg(feature = "serde")]
    fn store(&self) -> Self::Form;

    #[cfg(feature = "serde")]
    fn restore(form: Self::Form) -> Result<Self, Problem>;
}

/// Implements [`Value`] with a form, and the ways to it and back.
macro_rules! stored {
    ($([$($generics:tt)*] $type:ty as $form:ty, |$value:ident| $store:expr, |$stored:pat_param| $restore:expr;)*) => {$(
        impl<$($generics)*> Value for $type {
            #[cfg(feature = "serde")]
            type Form = $form;

            #[cfg(feature = "serde")]
            fn store(&self) -> $form {
                let $value = *self;
                $store
            }

            #[cfg(feature = "serde")]
            fn restore($stored: $form) -> Result<Self, Problem> {
                $restore
            }
        }
    )*};
}

/// Types that are their own form.
macro_rules! plain {
    ($($type:ty),*) => { stored! { $([] $type as $type, |value| value, |form| Ok(form);)* } };
}

plain!(bool, u8, u16, u32, [u8; 4], [u8; 5], [u16; 2], [u32; 3], [u32; 4], [u32; 5]);

stored! {
    [T: Value, const N: usize] Table<T, N> as Vec<T::Form>,
        |table| table.as_slice().iter().map(T::store).collect(),
        |form| Table::new(&restore_all(form)?).ok_or(Self::WRONG_LENGTH);
    [T: Value, const N: usize] List<T, N> as Vec<T::Form>,
        |list| list.as_slice().iter().map(T::store).collect(),
        |form| List::new(&restore_all(form)?).ok_or(Self::WRONG_LENGTH);
    [] Piece as AnyCase<Piece>, |piece| AnyCase(piece), |form| Ok(form.0);
    [] TickRate as (u32, u32),
        |rate| (rate.ticks, rate.seconds),
        |(ticks, seconds)| Ok(TickRate { ticks, seconds });
    [] Turns as Vec<AnyCase<Turn>>,
        |turns| turns.iter().map(AnyCase).collect(),
        |form| Ok(Turns::of(&form.iter().map(|turn| turn.0).collect::<Vec<_>>()));
    [] Option<(i8, i8)> as Vec<i8>,
        |cell| cell.into_iter().flat_map(<[i8; 2]>::from).collect(),
        |form| match form[..] {
            [] => Ok(None),
            [x, y] => Ok(Some((x, y))),
            _ => Err(Problem::Other("must be [x, y], or [] for none")),
        };
}

#[cfg(feature = "serde")]
fn restore_all<T: Value>(forms: Vec<T::Form>) -> Result<Vec<T>, Problem> {
    forms.into_iter().map(T::restore).collect()
}
