"""Every link in the manual leads somewhere, and every command that it shows is taken."""

import re
import shlex
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from obolos.cli import main

ROOT = Path(__file__).parents[1]
FOLDERS = ("docs", "hardware", "wiring", "firmware_host", "tests")
PAGES = sorted([*ROOT.glob("*.md"), *(p for f in FOLDERS for p in (ROOT / f).rglob("*.md"))])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline(page):
    return [token for block in blocks(page) for token in block.children or ()]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = (
        "".join(token.content for token in text.children)
        for opening, text in zip(blocks(page), blocks(page)[1:], strict=False)
        if opening.type == "heading_open"
    )
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def addresses(page):
    html = "".join(it.content for it in (*blocks(page), *inline(page)) if "html" in it.type)
    marked_down = (token.attrGet("href") or token.attrGet("src") for token in inline(page))
    return [*filter(None, marked_down), *re.findall(r'(?:href|src)="([^"]*)"', html)]


def leads_somewhere(page, address):
    parts = urlsplit(address)
    if parts.scheme:
        return parts.scheme == "https"
    target = page.parent / unquote(parts.path) if parts.path else page
    return target.exists() and (not parts.fragment or unquote(parts.fragment) in anchors(target))


def commands(page):
    """Each `obolos …` in the running text and in the shell blocks, up to a pipe or a comment."""
    shown = [token.content for token in inline(page) if token.type == "code_inline"]
    for block in blocks(page):
        if block.type == "fence" and block.info in ("sh", "console"):
            shown += [line.removeprefix("$ ") for line in block.content.splitlines()]
    return [re.split(r" [|>#] ", each)[0] for each in shown if each.startswith("obolos ")]


def is_taken(line):
    command = main
    for word in shlex.split(re.sub(r"[][]", "", line))[1:]:
        context = click.Context(command, **main.context_settings)  # click keeps the first --help
        if word.startswith("--"):
            if not any(word in each.opts for each in command.get_params(context)):
                return False
        elif isinstance(command, click.Group):
            if named := command.get_command(context, word):
                command = named
            elif command is main:
                return False
    return True


@each_page
def test_each_link_and_picture_is_there(page):
    assert [each for each in addresses(page) if not leads_somewhere(page, each)] == []


@each_page
def test_each_command_and_flag_is_there(page):
    assert [line for line in commands(page) if not is_taken(line)] == []


def test_these_checks_can_fail():
    readme = ROOT / "README.md"
    assert leads_somewhere(readme, "docs/playing.md#the-rules")
    assert not leads_somewhere(readme, "docs/playing.md#no-rules")
    assert not leads_somewhere(readme, "docs/nothing.md")
    assert any(each.endswith(".png") for each in addresses(ROOT / "docs/screens.md"))
    assert "obolos tags import FILE" in commands(ROOT / "docs/records.md")
    assert not any(map(is_taken, ["obolos scores", "obolos tags export --commas"]))
