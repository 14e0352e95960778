//! The script language of `tetris-cli run`.

mod words;

use tetris_core::{Action, Event, Game, Input, Player, Rules};

use crate::play::{Play, Rewinder};
use crate::text::Mistake;
use words::{Words, action, explain, split};

/// Every word that is not an action.
const OTHER_WORDS: [&str; 9] =
    ["step", "wait", "buttons", "garbage", "set", "rise", "points", "level", "undo"];

/// The action that one word names, or what to write instead.
pub fn parse_action(word: &str) -> Result<Action, String> {
    action(word).ok_or_else(|| explain("action", word, &[]))
}

/// What a script makes happen to the first player's game.
#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Event(Event),
    /// An `undo` took back this many of the latest locks.
    Undone {
        locks: u64,
    },
}

/// Whether the script has an `undo`, which works only on a play that is being recorded.
pub fn has_undo(script: &str) -> bool {
    split(script).any(|(_, word)| word.eq_ignore_ascii_case("undo"))
}

/// Plays a script as the first player. On a mistake, the words before it have been played.
pub fn run(script: &str, play: &mut Play, tell: impl FnMut(Happening)) -> Result<(), Mistake> {
    run_limited(script, play, |_| Ok(u64::MAX), tell)
}

/// Like [`run`]. `allow` says how many words, at least 1, may be played before it is asked again, or
/// why the script must stop.
pub fn run_limited(
    script: &str,
    play: &mut Play,
    mut allow: impl FnMut(&mut Play) -> Result<u64, String>,
    mut tell: impl FnMut(Happening),
) -> Result<(), Mistake> {
    let (mut words, mut rewinder, mut allowed) =
        (Words::new(split(script)), Rewinder::new(play), 0);
    while let Some(word) = words.next() {
        if allowed == 0 {
            // The play has its whole replay only once the rewinder is gone.
            drop(rewinder);
            allowed = allow(play).map_err(|cause| words.mistake(cause))?;
            rewinder = Rewinder::new(play);
        }
        allowed -= 1;
        let play = &mut *rewinder.play;
        let mut on = |player, event| {
            if player == Player::One {
                tell(Happening::Event(event));
            }
        };
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        if is("wait") {
            play.advance(words.number("`wait` needs a number of ticks", u64::MAX)?, on);
        } else if is("buttons") {
            let held = words.buttons()?;
            play.release_all_but(Player::One, &held, &mut on);
            for action in held {
                if !play.game().is_held(action) {
                    play.offer(Player::One, Input::press(action), &mut on);
                }
            }
        } else if is("undo") {
            let pieces = play.game().pieces();
            rewinder.undo().map_err(|error| words.mistake(format!("`undo`: {error}")))?;
            tell(Happening::Undone { locks: pieces.saturating_sub(rewinder.play.game().pieces()) });
        } else {
            let input = input(word, &mut words, play.game())?;
            play.offer(Player::One, input, on);
        }
    }
    Ok(())
}

/// The one input that a word stands for, with the values that follow it.
fn input<'a>(
    word: &str,
    words: &mut Words<impl Iterator<Item = (usize, &'a str)>>,
    game: &Game,
) -> Result<Input, Mistake> {
    let (is, rules) = (|name: &str| word.eq_ignore_ascii_case(name), game.rules());
    let last_column = rules.width() as u8 - 1;
    Ok(if let Some(action) = action(word) {
        Input::act(action)
    } else if is("step") {
        Input::Step
    } else if is("garbage") {
        let rows = words.number("`garbage` needs a number of rows", u8::MAX)?;
        Input::garbage(
            rows.into(),
            words.number("`garbage` needs a column after its rows", last_column)?,
        )
    } else if is("set") {
        let x = words.number("`set` needs a column", last_column)?;
        let y = words.number("`set` needs a row after its column", rules.height() - 1)?;
        Input::set_tile(x.into(), y, words.tile()?)
    } else if is("rise") {
        let rows = words.number("`rise` needs a number of rows", u32::MAX)?;
        Input::rise(rows, 1 << words.number("`rise` needs a column after its rows", last_column)?)
    } else if is("points") {
        Input::add_points(words.number("`points` needs a number", u64::MAX)?)
    } else if is("level") {
        let lowest = *rules.start_levels().start();
        Input::set_level(words.number_between(
            "`level` needs a level",
            lowest,
            highest_level(rules),
        )?)
    } else {
        return Err(words.mistake(explain("word", word, &OTHER_WORDS)));
    })
}

/// The highest level that an edit can set: any, unless the rules end the game at one.
fn highest_level(rules: &Rules) -> u32 {
    u32::from(rules.last_level()).checked_sub(1).unwrap_or(u32::MAX)
}
