//! Where the letters of other alphabets are on the keyboard, so that `я` can act as Z.
//!
//! A terminal reports the letter that a key types, and not the key's place or the layout in use. So
//! each letter can have only one place here. Where two layouts disagree, the first one listed wins.

use crate::keys::Key;

/// The three rows of letters on a US keyboard.
const US: [&str; 3] = ["qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./"];

/// The same rows on other layouts, from the leftmost key, in lower case. `_` stands for a key that
/// types ASCII, or a letter that an earlier layout has placed. An editor may show the Hebrew, Persian
/// and Arabic rows from right to left.
const LAYOUTS: [[&str; 3]; 16] = [
    // Russian. It also places every letter of the Bulgarian layouts, and most of the Serbian.
    ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"],
    // Ukrainian. Its і is where Russian has ы, and the Belarusian one is elsewhere.
    ["___________ї", "_і________є", ""],
    // Belarusian
    ["________ў", "", ""],
    // Serbian
    ["љњ_________ђ", "______ј___ћ", "_џ"],
    // Macedonian
    ["_____ѕ_____ѓ", "__________ќ", ""],
    // Greek
    ["_ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"],
    // Hebrew
    ["__קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"],
    // Persian comes before Arabic: the letters that they place differently are on Z, X, C, B and N in
    // Persian, and only on punctuation in Arabic.
    ["ضصثقفغعهخحجچ", "شسیبلاتنمکگ", "ظطزرذدپو"],
    // Arabic
    ["", "__ي______ك", "ئءؤ_ﻻىة"],
    // Thai (Kedmanee), and then with Shift
    ["ๆไำพะัีรนยบล", "ฟหกดเ้่าสวง", "ผปแอิืทมใฝ"],
    ["๐_ฎฑธํ๊ณฯญฐ", "ฤฆฏโฌ็๋ษศซ", "__ฉฮฺ์_ฒฬฦ"],
    // Korean (Dubeolsik), and then with Shift
    ["ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ"],
    ["ㅃㅉㄸㄲㅆ___ㅒㅖ", "", ""],
    // Armenian (typewriter)
    ["ճփբսմուկըթծց", "ջվգեանիտհպր", "ժդչյզլքխշռ"],
    // Georgian, and then with Shift
    ["ქწერტყუიოპ", "ასდფგჰჯკლ", "ზხცვბნმ"],
    ["_ჭ_ღთ", "_შ____ჟ", "ძ_ჩ"],
];

/// How far the full-width forms, which Chinese and Japanese input methods type, are from ASCII.
const FULL_WIDTH_OFFSET: u32 = 'ａ' as u32 - 'a' as u32;

/// The key of a US keyboard that is in the same place as a letter of another alphabet.
pub(crate) fn by_place(key: Key) -> Option<Key> {
    let Key::Character(character) = key else { return None };
    let latin = match character.to_lowercase().next()? {
        '\0'..='\x7f' => return None,
        '\u{3000}' => ' ',
        wide @ '！'..='～' => char::from_u32(wide as u32 - FULL_WIDTH_OFFSET)?,
        letter => places().find(|&(placed, _)| placed == letter)?.1,
    };
    Some(Key::of_character(latin))
}

/// Each letter, with the US character in its place.
fn places() -> impl Iterator<Item = (char, char)> {
    let rows = LAYOUTS.iter().flat_map(|layout| layout.iter().zip(US));
    rows.flat_map(|(row, us)| row.chars().zip(us.chars())).filter(|&(letter, _)| letter != '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(letters: &str) -> String {
        let name =
            |letter| by_place(Key::Character(letter)).map_or("-".into(), |key| key.to_string());
        letters.chars().map(name).collect()
    }

    #[test]
    fn the_default_keys_are_found_in_each_alphabet_and_letter_case() {
        for letters in [
            "ячсфызмде",
            "ЯЧСФЫЗМДЕ",
            "ячсфізмде",
            "ζχψασπωλτ",
            "ΖΧΨΑΣΠΩΛΤ",
            "זסבשדפהךא",
            "ظطزشسحرمف",
            "ئءؤشسحرمف",
            "ผปแฟหยอสะ",
            "ㅋㅌㅊㅁㄴㅔㅍㅣㅅ",
            "ժդչջվթյհմ",
            "ԺԴՉՋՎԹՅՀՄ",
            "ზხცასპვლტ",
            "ｚｘｃａｓｐｖｌｔ",
            "ＺＸＣＡＳＰＶＬＴ",
        ] {
            assert_eq!(placed(letters), "ZXCASPVLT", "{letters}");
        }
        assert_eq!(placed("йљضๆㅂㅃճქ"), "QQQQQQQQ");
        assert_eq!(placed("бюתץ\u{3000}"), ",.,.Space");
    }

    #[test]
    fn latin_letters_and_other_keys_have_no_other_place() {
        assert_eq!(placed("z_/;éßİ中"), "--------");
        assert_eq!(by_place(Key::Left), None);
    }

    #[test]
    fn no_letter_is_listed_twice_and_no_row_is_too_long() {
        let letters: std::collections::HashSet<_> = places().map(|(letter, _)| letter).collect();
        let listed = LAYOUTS.as_flattened().concat().replace('_', "");
        assert_eq!(letters.len(), listed.chars().count());
    }
}
