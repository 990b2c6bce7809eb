from pathlib import Path

import click

from obolos.cli.common import data_option, existing, read_input
from obolos.files.taglists import read_tags, write_tags
from obolos.service.sending import send
from obolos.store.history import stored_memory
from obolos.table.actions.tags import ImportTags


@click.group()
def tags() -> None:
    """Back up or restore which tag is which coin or card."""


@tags.command("import")
@click.argument("file")
@data_option
def import_tags(file: str, data: Path) -> None:
    """Enrol the tags in FILE, in place of the present ones.

    FILE is CSV with the header uid,kind,value: all 26 coins, and all 13 cards or none. With none,
    the enrolled cards stay. Give - to read standard input. The table may be running.
    """
    enrolment = read_tags(read_input(file))
    send(data, ImportTags(enrolment))
    pieces = f"{len(enrolment.coins)} coins" + f" and {len(enrolment.cards)} cards" * bool(
        enrolment.cards
    )
    click.echo(f"Enrolled {pieces} in {click.format_filename(data)}.")


@tags.command("export")
@data_option
@click.option(
    "--colons", is_flag=True, expose_value=False, help="Changes nothing: UIDs have colons."
)
def export_tags(data: Path) -> None:
    """Print the enrolled tags as a list that `import` reads, even after a spreadsheet."""
    enrolment = stored_memory(existing(data)).enrolment
    if not enrolment.tags:
        raise click.ClickException(f"no tags are enrolled in {click.format_filename(data)}")
    click.echo(write_tags(enrolment), nl=False)
