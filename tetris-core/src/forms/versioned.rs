//! Forms that can gain fields without breaking old bytes.

use serde::de::{Error, Expected, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A form's version, from 1 to `NEWEST`. It is the first field, so that a newer form is refused
/// before its other fields can confuse the reader.
#[derive(Clone, Copy)]
pub(crate) struct Version<const NEWEST: u32>(pub(crate) u32);

impl<const NEWEST: u32> Version<NEWEST> {
    pub(crate) const NEWEST: Self = Self(NEWEST);
}

impl<const NEWEST: u32> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(D::Error::custom("there is no format version 0")),
            newer if newer > NEWEST => Err(D::Error::custom(format_args!(
                "format version {newer} is from a newer release; this one reads up to {NEWEST}"
            ))),
            known => Ok(Self(known)),
        }
    }
}

/// The next field, in a format such as postcard that stores fields by their order alone.
pub(crate) fn next_field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    expected: &dyn Expected,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::custom(format_args!("{expected} is cut short")))
}

/// Declares a form. The fields of a released version are frozen: never change or reorder them.
///
/// A later version adds fields in a `since` block, and each of those has a default. The form is
/// written in the newest version, and read by the version that it gives.
macro_rules! versioned {
    (
        $(#[$doc:meta])*
        $visibility:vis struct $form:ident, up to version $newest:literal {
            $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
        }
        $(since $version:literal {
            $($(#[$added_doc:meta])* $added:ident: $added_type:ty,)*
        })*
    ) => {
        $(#[$doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        // What is derived becomes plain functions. Its reader serves formats that store the fields' names.
        #[serde(deny_unknown_fields, remote = "Self")]
        $visibility struct $form {
            $visibility version: $crate::forms::versioned::Version<$newest>,
            $($(#[$field_doc])* $visibility $field: $type,)*
            $($($(#[$added_doc])* #[serde(default)] $visibility $added: $added_type,)*)*
        }

        impl serde::Serialize for $form {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $form::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $form {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{MapAccess, SeqAccess, value::MapAccessDeserializer};
                use $crate::forms::versioned::{Version, next_field};

                struct Reader;

                impl<'de> serde::de::Visitor<'de> for Reader {
                    type Value = $form;

                    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.write_str(concat!("struct ", stringify!($form)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<$form, A::Error> {
                        $form::deserialize(MapAccessDeserializer::new(fields))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<$form, A::Error> {
                        let version: Version<$newest> = next_field(&mut fields, &self)?;
                        Ok($form {
                            version,
                            $($field: next_field(&mut fields, &self)?,)*
                            $($($added: match version.0 >= $version {
                                true => next_field(&mut fields, &self)?,
                                false => Default::default(),
                            },)*)*
                        })
                    }
                }

                const FIELDS: &[&str] = &["version", $(stringify!($field),)* $($(stringify!($added),)*)*];
                deserializer.deserialize_struct(stringify!($form), FIELDS, Reader)
            }
        }
    };
}
pub(crate) use versioned;

/// Implements both serde traits for a type, through its own `store` and `restore`.
macro_rules! stored_as {
    ($type:ty, $form:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$form as serde::Serialize>::serialize(&self.store(), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let form: $form = serde::Deserialize::deserialize(deserializer)?;
                Self::restore(form).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as;

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::Version;

    versioned! { struct Old, up to version 1 { lines: u8, } }
    versioned! { struct New, up to version 2 { lines: u8, } since 2 { bombs: u8, } }

    #[test]
    fn a_form_is_read_by_the_version_that_it_was_written_in() {
        let old = || Old { version: Version::NEWEST, lines: 7 };
        let new = New { version: Version::NEWEST, lines: 7, bombs: 3 };
        let bytes = postcard::to_allocvec(&(old(), &new, old())).unwrap();
        assert_eq!(bytes, [1, 7, 2, 7, 3, 1, 7]);
        let read: [New; 3] = postcard::from_bytes(&bytes).unwrap();
        assert_eq!(read.map(|form| (form.lines, form.bombs)), [(7, 0), (7, 3), (7, 0)]);

        let (plain, later) =
            (serde_json::to_string(&old()).unwrap(), serde_json::to_string(&new).unwrap());
        assert_eq!(serde_json::from_str::<New>(&plain).unwrap().lines, 7);
        assert_eq!(serde_json::from_str::<New>(&later).unwrap().bombs, 3);
        assert!(
            serde_json::from_str::<Old>(&later)
                .err()
                .unwrap()
                .to_string()
                .contains("newer release")
        );
    }
}
