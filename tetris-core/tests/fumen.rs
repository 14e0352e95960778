//! Fumen. The texts here were written by the npm package tetris-fumen.

use crate::common::strategies::{config, game, moves};
use proptest::prelude::*;
use tetris_core::fumen::{self, DecodeError, EncodeError, Page};
use tetris_core::replay::Replay;
use tetris_core::{Piece, Rules, Stack, Tile};

const RISE_AND_MIRROR: &str =
    "v115@bhilEeR4H8AeA8RzdaAlvs2AjxDfETIPSBFbcHBwng?HBFbcRAFmAAAvhBvQfAAA";
const QUIZ: &str =
    "v115@vhERQYwAFLDmClcJSAVDEHBEooRBUoAVBJHcSATD88?AzZUABEYfzBTYP6BFbmEDFroOC1uBTtBSrBAAA";

fn pages(text: &str) -> Result<Vec<Page>, DecodeError> {
    fumen::decode(text).collect()
}

#[test]
fn a_lock_rises_and_mirrors_the_next_page() {
    let pages = pages(RISE_AND_MIRROR).unwrap();
    assert_eq!(pages[0].stack().to_string(), "LLL.....SS\n");
    assert_eq!(
        pages[1].piece().map(|(piece, cells)| (piece, cells.to_array())),
        Some((Piece::S, [(1, 5), (0, 6), (1, 6), (0, 7)]))
    );
    assert_eq!(pages[2].stack().to_string(), "...IIII...\nSS.....LLL\nG.GGGGGGGG\n");
    assert_eq!(pages[2].comment(), "テト 50% é");
}

#[test]
fn a_quiz_is_used_up_page_by_page() {
    let comments: Vec<_> =
        pages(QUIZ).unwrap().iter().map(|page| page.comment().to_owned()).collect();
    assert_eq!(
        comments,
        [
            "#Q=[](T)IOL;#Q=[S](Z)J",
            "#Q=[T](O)L;#Q=[S](Z)J",
            "#Q=[O](L);#Q=[S](Z)J",
            "#Q=[](L);#Q=[S](Z)J",
            "#Q=[S](Z)J"
        ]
    );
}

#[test]
fn a_link_reads_as_its_text() {
    let link = format!(
        " https://example.com/#?d={}&lng=en\r\n",
        QUIZ.replace('@', "%40").replace('?', "%3F")
    );
    assert_eq!(pages(&link), pages(QUIZ));
}

#[test]
fn every_version_mark_reads_the_same() {
    for mark in ["v115@", "m115@", "d115@", "V115@", "M115@", "D115@", "115@", "D115%2540"] {
        let pages = pages(&format!("https://fumen.zui.jp/?{mark}bhB8AeE8LeAgH")).unwrap();
        assert_eq!(pages[0].stack().to_string(), "GG.GGGGG..\n", "{mark}");
    }
    assert_eq!(pages("user115@example.com"), Err(DecodeError::NotFumen));
}

#[test]
fn text_around_a_link_is_ignored() {
    let sentences = [
        "<LINK>",
        "See LINK.",
        "(LINK), then",
        "[a setup](LINK)",
        "[url=LINK]a setup[/url]",
        "<a href='LINK'>a setup</a>",
        "\"LINK\",87.5%",
        "`LINK`",
        "||**LINK**||",
        "Is it LINK?",
        "「LINK」です。",
        "LINK is the one that I meant",
        "From user115@example.com:\nLINK\nThanks!",
        "LINK\nhttps://fumen.zui.jp/?v115@vhAAgH",
    ];
    for fumen in [QUIZ, RISE_AND_MIRROR, "v115@bhB8AeE8LeAgH"] {
        for sentence in sentences {
            let text = sentence.replace("LINK", &format!("https://fumen.zui.jp/?{fumen}"));
            assert_eq!(pages(&text), Ok(pages(fumen).unwrap()), "{text}");
        }
    }
}

#[test]
fn a_fumen_may_be_wrapped_anywhere() {
    for fumen in [QUIZ, RISE_AND_MIRROR] {
        for (start, rest) in (5..fumen.len()).map(|index| fumen.split_at(index)) {
            assert_eq!(pages(&format!("{start}\r\n {rest}")), pages(fumen), "{start}");
        }
    }
}

#[test]
fn a_page_that_is_cut_short_is_damage_inside_brackets_too() {
    let cut = format!("<{}>", &RISE_AND_MIRROR[..RISE_AND_MIRROR.len() - 1]);
    assert!(matches!(pages(&cut), Err(DecodeError::Damaged { page: 3, .. })));
}

#[test]
fn damaged_text_and_other_versions_say_so() {
    assert_eq!(pages("hello"), Err(DecodeError::NotFumen));
    assert!(matches!(pages("v110@7eAA4G"), Err(DecodeError::Version { version: 110, .. })));
    for damaged in
        ["v115@", "v115@vhAAg", "v115@vh*AgH", "v115@//AAgH", "v115@AAuhAgH", &QUIZ[..30]]
    {
        assert!(matches!(pages(damaged), Err(DecodeError::Damaged { page: 1, .. })), "{damaged}");
    }
}

#[test]
fn what_fumen_cannot_hold_is_refused() {
    let page = |width| Page::new(Stack::new(width, 20).unwrap());
    let square = Rules::guideline().states(Piece::O)[0];
    assert_eq!(fumen::encode([page(10)]).as_deref(), Ok("v115@vhAAgH"));
    assert_eq!(fumen::encode([]), Err(EncodeError::Empty));
    assert_eq!(fumen::encode([page(4)]), Err(EncodeError::BoardSize));
    assert_eq!(fumen::encode([page(10).with_piece(Piece::T, square)]), Err(EncodeError::Piece));
    assert_eq!(fumen::encode([page(10).with_comment("é".repeat(1366))]), Err(EncodeError::Comment));
}

#[test]
fn pages_come_back_as_written() {
    let mut written =
        [pages(RISE_AND_MIRROR).unwrap(), pages(QUIZ).unwrap(), pages("v115@vhBxRnxRJ").unwrap()]
            .concat();
    written.extend(vec![written[0].clone().with_comment("🙂 %u0041"); 2]);
    written.extend(vec![written[2].clone(); 130]);
    assert_eq!(pages(&fumen::encode(written.clone()).unwrap()), Ok(written));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_replay_has_a_page_for_each_lock_and_its_end(mut game in game(), moves in moves()) {
        let mut replay = Replay::new(&game);
        crate::common::saving::record(&mut game, &mut replay, &moves);
        match fumen::encode_replay(&replay) {
            Err(error) => prop_assert!(error == EncodeError::BoardSize && game.rules().width() != 10),
            Ok(text) => {
                let pages = pages(&text).unwrap();
                prop_assert_eq!(pages.len() as u64, game.pieces() + 1);
                let last = pages.last().unwrap().stack();
                prop_assert!((0..23).all(|y| (0..10).all(|x| last.tile(x, y).map(Tile::piece) == game.stack().tile(x, y).map(Tile::piece))));
            }
        }
    }
}
