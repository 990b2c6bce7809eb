"""Reads PDFs back with Poppler's tools."""

import subprocess

POPPLER = ("pdffonts", "pdfinfo", "pdftoppm", "pdftotext")


def poppler(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout


def squeezed(words):
    return "".join(words.split())


def printed(pdf, page):
    """A page's words in the order drawn, with no spaces: Poppler only guesses at those."""
    pages = ("-f", str(page), "-l", str(page))
    return squeezed(poppler("pdftotext", "-raw", *pages, pdf, "-").decode())
