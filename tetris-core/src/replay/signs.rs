//! Each input as text: a sign, and for some a list of numbers that ends in `;`.
//!
//! Replays are stored so. A sign never changes its meaning, and a new input takes an unused one. The
//! signs of presses, releases and single actions are in the table of actions.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use crate::action::Action;
use crate::game::{Handling, Input, KeyInput};
use crate::piece::Piece;
use crate::rules::RuleChange;
use crate::tile::Tile;

const STEP: u8 = b'.';
/// Followed by the piece's letter.
const SUPPLY: u8 = b'+';
const GARBAGE: u8 = b'G';
// Since version 2.
const ATTACK: u8 = b'A';
const SET_TILE: u8 = b'S';
const RISE: u8 = b'U';
const ADD_POINTS: u8 = b'P';
const SET_LEVEL: u8 = b'V';
const SET_HANDLING: u8 = b'K';
const END: u8 = b'E';
const CHARGE: u8 = b'Q';
// Since version 3.
/// Followed by the rule's name, `=` and its numbers.
const SET_RULE: u8 = b'M';
const SET_TILES: u8 = b'Y';
const ADD_LINES: u8 = b'N';
/// These three are followed by pieces' letters and `;`.
const SET_PIECE: u8 = b'@';
const SET_HOLD: u8 = b'&';
const SET_NEXT: u8 = b'*';
const CANCEL_GARBAGE: u8 = b'B';
const REVIVE: u8 = b'Z';

/// The press, release or single action of each sign that has one.
const KEYS: [Option<KeyInput>; 128] = {
    let (mut keys, mut actions) = ([None; _], Action::ALL);
    while let &[action, ref rest @ ..] = actions {
        let [press, release, act] = action.signs();
        keys[press as usize] = Some(KeyInput::Press(action));
        keys[release as usize] = Some(KeyInput::Release(action));
        keys[act as usize] = Some(KeyInput::Act(action));
        actions = rest;
    }
    keys
};

pub(super) fn write(text: &mut String, input: Input) {
    let mut write = |sign: u8, numbers: &[u64]| {
        text.push(sign.into());
        if !numbers.is_empty() {
            write_numbers(text, numbers.iter().copied());
        }
    };
    match input {
        Input::Press { action } => write(action.signs()[0], &[]),
        Input::Release { action } => write(action.signs()[1], &[]),
        Input::Act { action } => write(action.signs()[2], &[]),
        Input::Step => write(STEP, &[]),
        Input::Supply { piece } => text.extend([SUPPLY.into(), piece.letter()]),
        Input::Garbage { rows, hole } => write(GARBAGE, &[rows.into(), hole.into()]),
        Input::Attack { rows, hole } => write(ATTACK, &[rows.into(), hole.into()]),
        Input::SetTile { x, y, tile } => write(
            SET_TILE,
            &[x.cast_unsigned().into(), y.cast_unsigned().into(), tile.map_or(0, Tile::code)],
        ),
        Input::Rise { rows, holes } => write(RISE, &[rows.into(), holes.into()]),
        Input::AddPoints { points } => write(ADD_POINTS, &[points]),
        Input::SetLevel { level } => write(SET_LEVEL, &[level.into()]),
        Input::SetHandling { handling } => {
            let factor = handling.soft_drop_factor().map_or(0, |factor| u64::from(factor) + 1);
            let numbers = [
                handling.repeat_delay().into(),
                handling.repeat_interval().into(),
                factor,
                handling.cut_delay().into(),
                handling.soft_drop_floor().into(),
                handling.keeps_charge().into(),
            ];
            write(SET_HANDLING, if numbers[3..] == [0; 3] { &numbers[..3] } else { &numbers })
        }
        Input::End { reason } => write(END, &[reason.into()]),
        Input::Charge { ticks } => write(CHARGE, &[ticks.into()]),
        Input::SetRule { change } => {
            text.push(SET_RULE.into());
            text.extend([change.name(), "="]);
            write_numbers(text, change.numbers().iter().map(|&number| number.into()));
        }
        Input::SetTiles { tiles } => {
            text.push(SET_TILES.into());
            write_numbers(
                text,
                tiles
                    .iter()
                    .flat_map(|(x, y, tile)| [x as u64, y as u64, tile.map_or(0, Tile::code)]),
            );
        }
        Input::AddLines { lines } => write(ADD_LINES, &[lines.into()]),
        Input::SetPiece { piece } => write_pieces(text, SET_PIECE, &[piece]),
        Input::SetHold { piece } => write_pieces(text, SET_HOLD, piece.as_slice()),
        Input::SetNext { pieces } => write_pieces(text, SET_NEXT, pieces.as_slice()),
        Input::CancelGarbage { rows } => write(CANCEL_GARBAGE, &[rows.into()]),
        Input::Revive => write(REVIVE, &[]),
    }
}

fn write_numbers(text: &mut String, numbers: impl Iterator<Item = u64>) {
    for (index, number) in numbers.enumerate() {
        // Writing to a `String` cannot fail.
        _ = write!(text, "{}{number}", if index > 0 { "," } else { "" });
    }
    text.push(';');
}

fn write_pieces(text: &mut String, sign: u8, pieces: &[Piece]) {
    text.push(sign.into());
    text.extend(pieces.iter().map(|piece| piece.letter()).chain([';']));
}

/// Reads text from its start. Each method gives `None` at the end of the text, or at a mistake.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    /// Reads an input into its place, since it is large to return.
    #[inline]
    pub(super) fn input(&mut self, input: &mut Input) -> Option<()> {
        let sign = self.byte()?;
        match KEYS.get(usize::from(sign)) {
            Some(&Some(key)) => *input = key.into(),
            _ => *input = self.other_input(sign)?,
        }
        Some(())
    }

    #[inline(never)]
    fn other_input(&mut self, sign: u8) -> Option<Input> {
        Some(match sign {
            STEP => Input::Step,
            SUPPLY => Input::supply(Piece::from_letter(self.byte()?.into())?),
            GARBAGE => Input::garbage(self.before(b',')?, self.before(b';')?),
            ATTACK => Input::attack(self.before(b',')?, self.before(b';')?),
            SET_TILE => {
                let (x, y, code) =
                    (self.before::<u32>(b',')?, self.before::<u32>(b',')?, self.before(b';')?);
                Input::set_tile(x.cast_signed(), y.cast_signed(), tile(code)?)
            }
            RISE => Input::rise(self.before(b',')?, self.before(b';')?),
            ADD_POINTS => Input::add_points(self.before(b';')?),
            SET_LEVEL => Input::set_level(self.before(b';')?),
            SET_HANDLING => Input::set_handling(handling(&self.numbers()?)?),
            END => Input::end(self.before(b';')?),
            CHARGE => Input::charge(self.before(b';')?),
            ADD_LINES => Input::add_lines(self.before(b';')?),
            CANCEL_GARBAGE => Input::cancel_garbage(self.before(b';')?),
            REVIVE => Input::Revive,
            SET_RULE | SET_TILES | SET_PIECE | SET_HOLD | SET_NEXT => self.edit_with_list(sign)?,
            _ => return None,
        })
    }

    #[cold]
    fn edit_with_list(&mut self, sign: u8) -> Option<Input> {
        match sign {
            SET_RULE => {
                RuleChange::named(self.text_before(b'=')?, &self.numbers()?).map(Input::set_rule)
            }
            SET_TILES => {
                let numbers = self.numbers()?;
                let cells = numbers.chunks(3).map(|cell| match *cell {
                    [x, y, code] => Some((x.cast_signed(), y.cast_signed(), tile(code)?)),
                    _ => None,
                });
                cells.collect::<Option<Vec<_>>>().map(Input::set_tiles)
            }
            _ => {
                let letters = self.text_before(b';')?.iter();
                let pieces: Vec<_> = letters
                    .map(|&letter| Piece::from_letter(letter.into()))
                    .collect::<Option<_>>()?;
                match (sign, &pieces[..]) {
                    (SET_PIECE, &[piece]) => Some(Input::set_piece(piece)),
                    (SET_HOLD, [] | [_]) => Some(Input::set_hold(pieces.first().copied())),
                    (SET_NEXT, _) => Some(Input::set_next(&pieces)),
                    _ => None,
                }
            }
        }
    }

    /// Any count of numbers, and then `;`.
    fn numbers(&mut self) -> Option<Vec<u32>> {
        let text = core::str::from_utf8(self.text_before(b';')?).ok()?;
        text.split_terminator(',').map(|number| number.parse().ok()).collect()
    }

    fn text_before(&mut self, mark: u8) -> Option<&'a [u8]> {
        let text = self.0.split_off(..self.0.iter().position(|&byte| byte == mark)?)?;
        self.byte().map(|_| text)
    }

    /// A number, which is 0 if it has no digits.
    pub(super) fn number(&mut self) -> Option<u64> {
        let mut number = 0u64;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            (number, self.0) = (number.checked_mul(10)?.checked_add((digit - b'0').into())?, rest);
        }
        Some(number)
    }

    /// A number, and then this mark.
    fn before<T: TryFrom<u64>>(&mut self, mark: u8) -> Option<T> {
        let number = self.number()?.try_into().ok()?;
        (self.byte()? == mark).then_some(number)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }
}

/// The last three of its six numbers came with version 3, and are left out if they are all 0.
fn handling(numbers: &[u32]) -> Option<Handling> {
    let (&[delay, interval, factor], later) = numbers.split_first_chunk()?;
    let (cut_delay, floor, keeps_charge) = match *later {
        [] => (0, 0, 0),
        [cut_delay, floor, keeps_charge @ 0..=1] => (cut_delay, floor, keeps_charge),
        _ => return None,
    };
    let handling = Handling::new()
        .with_repeat_delay(delay.try_into().ok()?)
        .with_repeat_interval(interval.try_into().ok()?)
        .with_cut_delay(cut_delay.try_into().ok()?)
        .with_soft_drop_floor(floor.try_into().ok()?)
        .with_kept_charge(keeps_charge == 1);
    Some(match factor.checked_sub(1) {
        Some(factor) => handling.with_soft_drop_factor(factor.try_into().ok()?),
        None => handling.with_instant_soft_drop(),
    })
}

/// What a cell with this code holds. It is `None` if the code is no tile's, and not 0 for empty.
fn tile(code: u32) -> Option<Option<Tile>> {
    if code == 0 { Some(None) } else { Tile::of_code(code.into()).map(Some) }
}
