//! Splits the text of `--tbp` into a program and its arguments.

use std::path::Path;

use anyhow::{Result, ensure};

/// The command's words. The path of a file is one word, even if it has spaces and no quotes.
pub(super) fn words(command: &str) -> Result<Vec<String>> {
    if Path::new(command).is_file() {
        return Ok(vec![command.into()]);
    }
    if cfg!(windows) { split_for_windows(command) } else { split_for_unix(command) }
}

fn split_for_unix(command: &str) -> Result<Vec<String>> {
    Ok(shell_words::split(command)?)
}

/// A backslash is kept, and a `'` quotes only from the start of a word, so that `C:\Users\O'Brien` is a plain path.
fn split_for_windows(command: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in command.chars() {
        match (quote, character) {
            (Some(open), _) if character == open => quote = None,
            (None, '"' | '\'') if character == '"' || word.is_none() => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    ensure!(quote.is_none(), "missing closing quote");
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows() {
        let cases: [(&str, &[&str]); 5] = [
            (r"C:\bots\x.exe", &[r"C:\bots\x.exe"]),
            (r"\\server\bots\x.exe  .\#1.json", &[r"\\server\bots\x.exe", r".\#1.json"]),
            (r#""C:\My bots\x.exe" --in="D:\a b\""#, &[r"C:\My bots\x.exe", r"--in=D:\a b\"]),
            (r"'C:\My bots\x.exe' ''", &[r"C:\My bots\x.exe", ""]),
            (r"C:\Users\O'Brien\x.exe -v", &[r"C:\Users\O'Brien\x.exe", "-v"]),
        ];
        for (command, words) in cases {
            assert_eq!(split_for_windows(command).unwrap(), words);
        }
    }

    #[test]
    fn a_backslash_escapes_on_unix() {
        let words = split_for_unix(r#"my\ bots/x 'a b' "c\"d""#).unwrap();
        assert_eq!(words, ["my bots/x", "a b", "c\"d"]);
    }

    #[test]
    fn an_open_quote_is_refused_on_both() {
        for split in [split_for_unix, split_for_windows] {
            assert_eq!(split("bot \"a").unwrap_err().to_string(), "missing closing quote");
        }
    }

    #[test]
    fn the_path_of_a_file_needs_no_quotes() {
        let file = tempfile::NamedTempFile::with_prefix("my bot").unwrap();
        let path = file.path().to_str().unwrap();
        assert_eq!(words(path).unwrap(), [path]);
    }
}
