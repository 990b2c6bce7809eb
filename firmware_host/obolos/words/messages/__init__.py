"""Every message of the screen, each declared beside its English.

A notice's line has room for 25 letters, or 20 beside a large number. Its advice may run to a second
line only if it has no row, bar or hint. A title has room for 20 letters, an item for 23 and a mark
for 13. A page's paragraphs are wrapped to five lines of 25 at most.

The table imports these modules, so none of them may import a catalogue.
"""
