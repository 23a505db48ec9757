//! A proofreader for tests: the slips that generated English is prone to.

/// What is wrong with a sentence, if anything that can be told from its words.
pub fn slip_in(sentence: &str) -> Option<&'static str> {
    let lower = sentence.to_lowercase();
    let words: Vec<&str> =
        lower.split(' ').map(|word| word.trim_matches(['"', '(', ')'])).collect();
    let any_pair = |is_slip: fn(&str, &str) -> bool| words.windows(2).any(|w| is_slip(w[0], w[1]));
    let starts_small = |part: &str| part.trim_start_matches('"').starts_with(char::is_lowercase);
    let slips = [
        (any_pair(|a, b| a == "a" && super::takes_an(b)), "`a` before a vowel"),
        (any_pair(|a, b| a == "an" && !super::takes_an(b)), "`an` before a consonant"),
        (any_pair(|a, b| is_determiner(a) && is_determiner(b)), "two articles together"),
        (any_pair(|a, b| a == b), "a word twice"),
        (any_pair(|a, b| a == "there's" && is_plural_number(b)), "`there's` with a plural"),
        (
            any_pair(|a, b| is_plural_noun(a) && matches!(b, "is" | "was" | "has")),
            "a plural with a singular verb",
        ),
        (any_pair(|a, b| a == "1" && is_plural_noun(b.trim_end_matches('.'))), "one of a plural"),
        (
            any_pair(|a, b| {
                matches!(a, "you" | "i" | "they") && matches!(b, "is" | "has" | "does")
            }),
            "a pronoun with the wrong verb",
        ),
        (sentence.contains(['{', '}', '_']) || sentence.contains("  "), "something left unfilled"),
        (
            starts_small(sentence)
                || [". ", "! ", "? "]
                    .iter()
                    .any(|stop| sentence.split(stop).skip(1).any(starts_small)),
            "no capital",
        ),
        (!sentence.trim_end_matches('"').ends_with(['.', '!', '?']), "no full stop"),
    ];
    slips.into_iter().find_map(|(is_made, slip)| is_made.then_some(slip))
}

fn is_determiner(word: &str) -> bool {
    matches!(word, "a" | "an" | "the" | "my" | "your")
}

fn is_plural_number(word: &str) -> bool {
    word == "fifty" || word.parse::<u32>().is_ok_and(|number| number != 1)
}

fn is_plural_noun(word: &str) -> bool {
    word.ends_with('s')
        && !["ss", "'s", "is", "us", "es", "ils"].iter().any(|end| word.ends_with(end))
}

#[test]
fn it_catches_the_slips_that_the_game_once_made() {
    for wrong in ["I have a old dog!", "The Drying Sheds is clear.", "There's 3 more of us."] {
        assert!(slip_in(wrong).is_some(), "{wrong}");
    }
    assert_eq!(slip_in("Ada: \"I have an old dog! This is it.\""), None);
}
