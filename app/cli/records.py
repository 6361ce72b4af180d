"""Record files named on the command line."""

from pathlib import Path

import click

from app.rules import BadRecord, Record, Round, read_record, replay
from app.rules.record import MAX_RECORD_BYTES


def open_record(file: Path) -> tuple[Record, list[list[Round]]]:
    """The record and its positions, or an error that names the file and the cause."""
    try:
        with click.open_file(file, "rb") as stream:
            record = read_record(stream.read(MAX_RECORD_BYTES + 1))
        return record, replay(record)
    except OSError as error:
        raise click.ClickException(f"{printable(str(file))}: {error.strerror}") from None
    except BadRecord as error:
        raise click.ClickException(f"{printable(str(file))}: {error}") from None


def printable(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    return "".join("?" if char < " " or "\x7f" <= char <= "\x9f" else char for char in text)
