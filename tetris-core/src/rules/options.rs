//! The few ways in which rules differ in behaviour, and not just in their numbers.

macro_rules! options {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }
    )*};
}

options! {
    /// How the next piece is chosen.
    Randomizer {
        /// Each piece is equally likely, every time.
        Uniform,
        /// All seven pieces in a shuffled order, again and again.
        Bag,
        /// Draw from the seven and a blank; on the blank or a repeat, draw once more from the seven.
        Reroll,
    }

    /// What gravity's timer counts from.
    GravityTimer {
        /// The start of the game. Keys and new pieces never restart it.
        Game,
        /// The piece's entry.
        Piece,
    }

    /// When a piece that rests on something locks.
    Locking {
        /// On the first step of gravity that cannot move it.
        Gravity,
        /// When its lock delay or its resets run out.
        Delay,
    }

    /// What a soft drop does, besides moving the piece down a row.
    SoftDrop {
        /// It locks a piece that cannot move, as a step of gravity does.
        Step,
        /// It freezes a piece that cannot move, which then ignores input until it locks.
        Freeze,
        /// It never locks, and restarts a [`GravityTimer::Piece`].
        Move,
    }

    /// What a hard drop does.
    HardDrop {
        /// There is no hard drop.
        Off,
        /// The piece falls all the way and locks.
        Lock,
        /// The piece falls all the way and freezes.
        Freeze,
    }

    /// How held buttons are read.
    Buttons {
        /// A press acts at once, and repeats as the player's [`Handling`](crate::Handling) says.
        Immediate,
        /// Buttons are read once a tick, with the console's auto-repeat and push-down.
        Sampled,
    }

    /// When the level rises. After the first time, it rises every `lines_per_level` rows.
    LevelUp {
        /// It never does.
        Never,
        /// When a game from the lowest level would pass the start level.
        Lines,
        /// The same, but up to six levels sooner, though that never brings it below ten levels' rows.
        HeadStart,
    }

    /// What a clear's points are multiplied by.
    Multiplier {
        /// Nothing.
        Off,
        /// The level before the clear.
        LevelBefore,
        /// The level after the clear, plus 1.
        LevelAfterPlusOne,
    }

    /// When a piece that overlaps the stack ends the game.
    BlockOut {
        /// As it enters.
        Entry,
        /// As it locks. It may enter overlapping, and move out.
        Lock,
    }
}
