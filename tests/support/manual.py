"""The manual's examples, wherever they are."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def examples(language: str = "python") -> dict[str, str]:
    """Each block by its page and its place there, such as "docs/charon.md 2"."""
    found: dict[str, str] = {}
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))):
        blocks = re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        name = page.relative_to(ROOT).as_posix()
        found |= {f"{name} {place}": block for place, block in enumerate(blocks, 1)}
    return found


def is_a_test(example: str) -> bool:
    return "\ndef test_" in f"\n{example}"


def never_ends(example: str) -> bool:
    return "\nwhile True:" in example
