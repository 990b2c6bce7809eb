"""What mypy cannot check in a message's declaration."""

from inspect import Parameter, signature

from tests.words.catalogues import template
from tests.words.declared import SAYS, every


def test_blanks_are_given_by_name_and_none_can_be_left_out():
    blanks = [each for say in SAYS for each in signature(say.english).parameters.values()]
    assert {(each.kind, each.default) for each in blanks} == {
        (Parameter.KEYWORD_ONLY, Parameter.empty)
    }


def test_every_line_is_in_the_catalogue_unless_it_is_only_a_blank():
    missed = {line for message in every() for line in message.lines() if line not in template()}
    assert missed == {"{address}", "{cause}", "{model}", "{name}", "{text}"}
