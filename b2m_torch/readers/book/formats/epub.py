"""EPUB 2 and 3: the documents in reading order, and where the table of contents leads."""

import posixpath
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from b2m_torch.errors import InputError
from b2m_torch.readers.book.formats.html import HtmlReader, parse_html, text_of, types_of
from b2m_torch.readers.book.manuscript import Entry, Manuscript, tidy
from b2m_torch.readers.plain_text import MEGABYTE, read_bytes

MAX_EPUB_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE  # of text; pictures and fonts are never unpacked

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_AGAIN = "download the book again"
_LOCKED = "the book is locked with DRM: use a copy without DRM"
_DECLARED_ENCODING = re.compile(rb"""(?:encoding|charset)=["']?([\w-]+)""")


def read_epub(path: Path) -> Manuscript:
    """The blocks of an EPUB's documents, with the entries of its contents on them."""
    try:
        archive = _Archive(path, ZipFile(BytesIO(read_bytes(path, MAX_EPUB_BYTES))))
    except (BadZipFile, NotImplementedError, ValueError):
        raise InputError(path, f"this is not an EPUB, or it is cut short: {_AGAIN}") from None
    rootfile = archive.xml(_CONTAINER).find(".//{*}rootfile")
    if rootfile is None:
        raise InputError(path, f"it names no package file: {_AGAIN}", _CONTAINER)
    name = rootfile.get("full-path", "")
    package = archive.xml(name)
    items = {_resolve(name, item.get("href", "")): item for item in package.iter("{*}item")}
    documents = _reading_order(package, items)
    if archive.encrypted() & set(documents):
        raise InputError(path, _LOCKED)
    entries: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for target, entry in _contents(archive, items):
        document, _, anchor = target.partition("#")
        entries[document][anchor].append(entry)
    reader = HtmlReader()
    for document in documents:
        reader.read(archive.html(document), entries[document])
    title = tidy(package.findtext(".//{*}title") or "")
    return Manuscript(path, title, reader.blocks, tuple(dict.fromkeys(reader.left_out)))


class _Archive:
    """An EPUB's files, unpacked within a limit on their sum."""

    def __init__(self, path: Path, zip_file: ZipFile) -> None:
        self._path = path
        self._zip = zip_file
        self._room = MAX_UNPACKED_BYTES
        # A book zipped by hand has its folder's name before every path, and links that were
        # written on Windows ignore case.
        names = zip_file.namelist()
        folder = next((n.removesuffix(_CONTAINER) for n in names if n.endswith(_CONTAINER)), "")
        self._names = {name.removeprefix(folder).lower(): name for name in names}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._names

    def xml(self, name: str) -> etree._Element:
        parser = etree.XMLParser(resolve_entities=False, recover=True)
        data = self._read(name).strip()
        root = etree.fromstring(data, parser) if data else None
        if root is None:
            raise InputError(self._path, f"this is not XML: {_AGAIN}", name)
        return root

    def html(self, name: str) -> etree._Element:
        data = self._read(name)
        declared = _DECLARED_ENCODING.search(data[:1000])
        encoding = declared[1].decode() if declared else "utf-8"
        try:
            markup = data.decode(
                "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding, "replace"
            )
        except LookupError:
            raise InputError(self._path, f"unknown encoding {encoding}: {_AGAIN}", name) from None
        return parse_html(markup)

    def encrypted(self) -> set[str]:
        """The files that can't be read as they are. In a book without DRM these are fonts."""
        if _ENCRYPTION not in self:
            return set()
        references = self.xml(_ENCRYPTION).iter("{*}CipherReference")
        return {_resolve("", reference.get("URI", "")) for reference in references}

    def _read(self, name: str) -> bytes:
        if name not in self:
            raise InputError(self._path, f"not a whole EPUB, as it lacks {name!r}: {_AGAIN}")
        member = self._zip.getinfo(self._names[name.lower()])
        self._room -= member.file_size
        if self._room < 0:
            limit = f"{MAX_UNPACKED_BYTES // MEGABYTE} MB"
            problem = f"its text unpacks to over the limit of {limit}: check that it is a book"
            raise InputError(self._path, problem, name)
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size)
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise InputError(self._path, f"this part is damaged: {_AGAIN}", name) from None
        except RuntimeError:
            raise InputError(self._path, _LOCKED) from None


def _resolve(document: str, link: str) -> str:
    target, mark, anchor = unquote(link).partition("#")
    path = posixpath.join(posixpath.dirname(document), target) if target else document
    return posixpath.normpath(path) + mark + anchor


def _reading_order(package: etree._Element, items: dict[str, etree._Element]) -> list[str]:
    pages = {
        item.get("id"): name
        for name, item in items.items()
        if not item.get("media-type", "").startswith("image/")
        and "nav" not in item.get("properties", "").split()
    }
    spine = [each for each in package.iter("{*}itemref") if each.get("idref") in pages]
    linear = [each for each in spine if each.get("linear") != "no"] or spine
    return list(dict.fromkeys(pages[each.get("idref")] for each in linear))


def _contents(archive: _Archive, items: dict[str, etree._Element]) -> list[tuple[str, Entry]]:
    """Where each entry leads, by EPUB 3's navigation document or else EPUB 2's NCX."""
    present = {name: item for name, item in items.items() if name in archive}
    for name, item in present.items():
        is_navigation = "nav" in item.get("properties", "").split()
        if is_navigation and (entries := list(_navigation(name, archive.html(name)))):
            return entries
    for name in present:
        if name.lower().endswith(".ncx"):
            return list(_ncx(name, archive.xml(name)))
    return []


def _navigation(name: str, root: etree._Element) -> Iterator[tuple[str, Entry]]:
    lists = [nav for nav in root.iter("nav") if types_of(nav) <= {"toc"}]
    for link in lists[0].iter("a") if lists else ():
        depth = sum(1 for _ in link.iterancestors("li"))
        yield _resolve(name, link.get("href", "")), Entry(depth, text_of(link))


def _ncx(name: str, root: etree._Element) -> Iterator[tuple[str, Entry]]:
    for point in root.iter("{*}navPoint"):
        if (content := point.find("{*}content")) is not None:
            depth = 1 + sum(1 for _ in point.iterancestors("{*}navPoint"))
            title = tidy(point.findtext("{*}navLabel/{*}text") or "")
            yield _resolve(name, content.get("src", "")), Entry(depth, title)
