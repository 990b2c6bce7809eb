import pytest

from obolos.words.breaks import joined, wrap


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("one two three", ["one", "two", "three"]),
        ("a b c\xa0: d", ["a b", "c\xa0: d"]),
        ("高いコイン。次の札", ["高いコイ", "ン。次の札"]),
        ("これは札「十」です", ["これは札", "「十」です"]),
        ("go to 6", ["go", "to 6"]),
    ],
)
def test_lines_break_where_the_language_allows(words, lines):
    assert wrap(words, lambda line: len(line) <= 5) == lines


def test_only_japanese_sentences_follow_each_other_with_no_space():
    assert joined("One.", "", "Two.") == "One. Two."
    assert joined("", "一つ。", "二つ。") == "一つ。二つ。"


def test_japanese_breaks_between_phrases_unless_that_takes_more_lines():
    assert wrap("コインを いれる", lambda line: len(line) <= 6) == ["コインを", "いれる"]
    assert wrap("ふた、あけて しめる", lambda line: len(line) <= 5) == ["ふた、あけ", "て しめる"]
