//! Characters that the built-in font lacks.

use std::fs;
use std::path::Path;

use tetris_app::view::{Panel, View};

use crate::harness::{Window, guideline, typed};
use crate::screen::{Screen, TEXT, take_turn};
use crate::tiny_font;

/// How many pixels a title fills. The tiny font's square fills many more than an empty box.
fn ink(screen: &mut Screen, title: &str) -> usize {
    let panel = Some(Panel { title: title.into(), ..Panel::default() });
    let frame = screen.show(View { panel, ..View::default() });
    frame.count(TEXT, frame.area)
}

#[test]
fn a_typed_chinese_name_is_drawn_from_another_font() {
    let fonts = tempfile::tempdir().unwrap();
    fs::write(fonts.path().join("tiny.ttf"), tiny_font::drawing('你')).unwrap();
    let mut window = Window::open(&guideline(None, None), "");
    window.top_out();
    window.handle([typed(2000, "你你你")]);
    assert_eq!(window.value("Name"), "你你你_");
    let [with, without] = [fonts.path(), Path::new("no fonts")].map(|fonts| {
        let frame = Screen::with_fonts((800, 600), fonts, |s| s.draw(window.shell.picture()));
        frame.count(TEXT, frame.area)
    });
    assert!(with > without + 300, "{with} {without}");
}

#[test]
fn fonts_are_sought_when_a_character_is_first_missing_and_not_again() {
    let (_turn, fonts) = (take_turn(), tempfile::tempdir().unwrap());
    let add = |name, character| fs::write(fonts.path().join(name), tiny_font::drawing(character));
    Screen::with_fonts((400, 300), fonts.path(), |screen| {
        ink(screen, "Latin ‹ é ›");
        add("first.ttf", '你').unwrap();
        add("second.ttf", '他').unwrap();
        let (square, empty_box) = (ink(screen, "你"), ink(screen, "好"));
        assert!(square > 2 * empty_box, "{square} {empty_box}");

        fs::remove_file(fonts.path().join("first.ttf")).unwrap();
        add("second.ttf", '好').unwrap();
        assert!(ink(screen, "你 ") > 2 * empty_box && ink(screen, "好 ") == empty_box);
    });
}

#[test]
fn a_damaged_font_costs_at_most_its_own_letters() {
    let (_turn, fonts, whole) =
        (take_turn(), tempfile::tempdir().unwrap(), tiny_font::drawing('你'));
    // A title in Latin letters, drawn after the font has been tried.
    let latin = |font: &[u8]| {
        fs::write(fonts.path().join("damaged.ttf"), font).unwrap();
        Screen::with_fonts((32, 32), fonts.path(), |screen| {
            ink(screen, "你你");
            let panel = Some(Panel { title: "Ada".into(), ..Panel::default() });
            screen.show(View { panel, ..View::default() }).pixels
        })
    };
    let expected = latin(&whole);
    assert!(expected.chunks(3).any(|pixel| pixel[0] > 150), "the title shows");
    for place in 0..whole.len() {
        let with = |byte| [&whole[..place], &[byte], &whole[place + 1..]].concat();
        for damaged in [whole[..place].to_vec(), with(0), with(0x7f), with(0xff)] {
            assert!(latin(&damaged) == expected, "byte {place}");
        }
    }
}
