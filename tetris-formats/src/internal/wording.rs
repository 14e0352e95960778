//! How a message quotes a word, and what it says about one that is not known.

/// A longer list of the known words would bury the message.
const MAX_LISTED: usize = 12;

/// "unknown `kind` `word`", and then the word that it is a slip for, or else the words to choose from.
pub fn unknown<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (word, known) = (shortened(word, 40), Vec::from_iter(known));
    let advice = match (&likely(&word.to_lowercase(), &known)[..], &known[..]) {
        ([one], _) => format!("; did you mean `{one}`?"),
        ([one, other], _) => format!("; did you mean `{one}` or `{other}`?"),
        (_, [most @ .., last]) if (2..=MAX_LISTED).contains(&known.len()) => {
            format!("; use {} or {last}", most.join(", "))
        }
        _ => String::new(),
    };
    format!("unknown {kind} `{word}`{advice}")
}

/// The nearest word, if at most one letter in three differs. Failing that, the words that `typed`
/// is a part of, as `colour` is of `colour_blind`, or that it holds among stray signs, as `(drop)` does.
fn likely<'a>(typed: &str, known: &[&'a str]) -> Vec<&'a str> {
    let length = typed.chars().count();
    let edits = |word: &&str| strsim::damerau_levenshtein(typed, &word.to_lowercase());
    let is_slip = |word: &&str| edits(word) <= (length.max(word.len()) / 3).min(3);
    let has_strays = typed.contains(|sign: char| !sign.is_alphanumeric() && !"_- ".contains(sign));
    let has_part = |word: &&str| {
        let word = word.to_lowercase();
        length > 3 && word.contains(typed) || has_strays && word.len() > 3 && typed.contains(&word)
    };
    match known.iter().copied().filter(is_slip).min_by_key(edits) {
        Some(nearest) => vec![nearest],
        None => known.iter().copied().filter(has_part).collect(),
    }
}

/// At most `most` characters, ending in an ellipsis if any were cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        None => text.into(),
    }
}
