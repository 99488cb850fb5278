"""An Office file: a zip archive of XML parts, which name each other through relationships."""

import posixpath
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from nsqa.errors import InputError, first_line
from nsqa.formats.content import Content
from nsqa.formats.tables.workbooks import check_package

Element: TypeAlias = etree._Element

_DAMAGE = (BadZipFile, zlib.error, etree.LxmlError, EOFError, KeyError, OSError, RuntimeError, ValueError)
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Without namespaces, the strict and the transitional form of the standard read alike. `r:id` becomes
# `r-id`. What is stored twice, for new programs and for old ones, is kept once.
_PLAIN_NAMES = """
<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    xmlns:s="http://purl.oclc.org/ooxml/officeDocument/relationships">
  <template match="*">
    <element name="{local-name()}" namespace=""><apply-templates select="@*|node()"/></element>
  </template>
  <template match="@*"><attribute name="{local-name()}"><value-of select="."/></attribute></template>
  <template match="@r:*|@s:*"><attribute name="r-{local-name()}"><value-of select="."/></attribute></template>
  <template match="mc:AlternateContent"><apply-templates select="*[1]/*"/></template>
</stylesheet>"""


class Part:
    """The part with no name is the package itself."""

    def __init__(self, archive: ZipFile, name: str = "") -> None:
        self._archive, self.name = archive, name
        folder, base = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{base}.rels")
        self._targets = {
            link.get("Id"): (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))[1:],
            )
            for link in (_parsed(archive, listing) if listing in archive.NameToInfo else ())
            if link.get("TargetMode") != "External"
        }

    def parse(self) -> Element:
        return _parsed(self._archive, self.name)

    def linked(self, identifier: str | None) -> "Part":
        return Part(self._archive, self._targets[identifier][1])

    def related(self, kind: str) -> "Part | None":
        return next((self.linked(key) for key, target in self._targets.items() if target[0] == kind), None)

    def parse_related(self, kind: str) -> Element:
        """An empty element where there is no such part."""
        part = self.related(kind)
        return part.parse() if part else etree.Element(kind)


def _parsed(archive: ZipFile, name: str) -> Element:
    with archive.open(name) as stream:  # a stream stops at the size that the archive declares
        tree = etree.parse(stream, etree.XMLParser(resolve_entities=False))
    return etree.XSLT(etree.XML(_PLAIN_NAMES))(tree).getroot()


@contextmanager
def main_part(content: Content, root: str, kind: str, program: str) -> Iterator[tuple[Part, Element]]:
    """The document or presentation. Damage that is met while it is read becomes an InputError."""
    cure = f"Save it again from {program} as .{kind.lower()}"
    if content.open().read(4) == _OLE_SIGNATURE:
        cause = f"is locked with a password, or is in {program}'s old format. {cure}, without a password."
        raise InputError(cause, content.name)
    check_package(content, "save it as plain text")
    try:
        part = Part(ZipFile(content.open())).related("officeDocument")
        if part is None or (xml := part.parse()).tag != root:
            raise ValueError(f"it holds no {root}")
        yield part, xml
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"cannot be read as {kind} ({first_line(error)}). {cure}.", content.name) from error


def value(element: Element, path: str, attribute: str = "val") -> str | None:
    found = element.find(path)
    return None if found is None else found.get(attribute)


def setting(line: Iterable[Element], path: str, attribute: str = "val") -> str | None:
    """That of the nearest format that has one."""
    return next(filter(None, (value(one, path, attribute) for one in line)), None)


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def switch(element: Element, path: str) -> bool | None:
    """An element that is on unless it says otherwise. None where it is missing."""
    found = element.find(path)
    return None if found is None else is_on(found.get("val", "1"))
