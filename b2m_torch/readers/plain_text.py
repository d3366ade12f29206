"""A file's bytes as text, whatever its encoding."""

import re
import unicodedata
from pathlib import Path

import chardet

from b2m_torch.errors import InputError

MEGABYTE = 1_000_000

_EMPTY = "the file is empty: save or download it again"
# Colour codes, control characters, and byte order marks (joined files have one at each seam).
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff]")


def read_text(path: Path, max_bytes: int) -> str:
    """The text of a file, with ``\\n`` for every line ending, accents composed and no BOM.

    Raises ``InputError`` for a file that is missing, empty, binary or over ``max_bytes``.
    """
    data = read_bytes(path, max_bytes)
    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(data, encoding_era=era, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise InputError(path, "this is not a text file: save or export it as plain text")
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", data.decode(encoding, "replace")))
    if not text.strip():
        raise InputError(path, _EMPTY)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """The bytes of a file that is there, holds something and is within the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise InputError(path, "no such file: check the path") from None
    except OSError as error:
        raise InputError(path, f"{error.strerror}: name a file that can be read") from None
    if not data:
        raise InputError(path, _EMPTY)
    if len(data) > max_bytes:
        limit = f"{max_bytes / MEGABYTE:g} MB"
        raise InputError(path, f"over the limit of {limit}: check that it is the right file")
    return data
