"""A workbook with some cells rewritten as the text that a spreadsheet shows for them.

The reader gives an error, or a formula with no saved value, as a blank. It drops a percent
format, and it fails on a date that is out of range.
"""

import io
import re
import zipfile
from typing import BinaryIO
from xml.etree import ElementTree

UNSAVED = "=?"  # stands for a formula with no saved value
_PERCENT_FORMATS = {"9", "10"}  # built in: 0% and 0.00%
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_HUGE = r"-?(?:\d{9}|[\d.]+[eE]\+?(?:[89]|\d\d))"  # more days than a date can hold


def as_shown(stream: BinaryIO) -> BinaryIO:
    with zipfile.ZipFile(stream) as archive:
        percents = _percent_styles(archive)
        sheets = (name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name))
        changed = {name: xml for name in sheets if (xml := _rewritten(archive.read(name), percents))}
        if changed:
            with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
                for name in dict.fromkeys(archive.namelist()):
                    copy.writestr(name, changed.get(name) or archive.read(name))
    stream.seek(0)
    return stream


def _percent_styles(archive: zipfile.ZipFile) -> list[str]:
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = _PERCENT_FORMATS | {
        each.get("numFmtId")
        for each in styles.iterfind("{*}numFmts/*")
        if "%" in _LITERAL.sub("", each.get("formatCode", ""))
    }
    cell_styles = enumerate(styles.iterfind("{*}cellXfs/*"))
    return [str(place) for place, style in cell_styles if style.get("numFmtId") in formats]


def _rewritten(xml: bytes, percents: list[str]) -> bytes | None:
    def shown(cell: re.Match[str]) -> str:
        tag, attributes = cell["tag"], dict(re.findall(r"""(\w+)=["']([^"']*)""", cell["attributes"]))
        kind, value = attributes.get("t", "n"), re.search(r"<(?:\w+:)?v>([^<]+)", cell["body"])
        place = f' r="{attributes["r"]}"' if "r" in attributes else ""
        if kind == "e" or (kind == "n" and not value and "f" in cell["body"]):
            text = value[1] if value else UNSAVED
        elif kind == "n" and value and attributes.get("s") in percents:
            text = f"{100 * float(value[1]):.15g}%"
        elif kind == "n" and value and "s" in attributes and re.match(_HUGE, value[1]):
            text = f"{float(value[1]):.15g}"
        else:
            return cell[0]
        return f'<{tag}c{place} t="str"><{tag}v>{text}</{tag}v></{tag}c>'

    marked = rf"""[^<>]*\b(?:t=["']e|s=["'](?:{"|".join(percents)}))["']"""
    cells = (
        rf"<(?P<tag>(?:\w+:)?)c(?={marked}|[^<>]*>\s*<(?P=tag)(?:f\b|v>{_HUGE}))(?P<attributes>\s[^<>]*)(?<!/)>"
        r"(?P<body>(?:[^<]*<[^<>]*>){0,4}?\s*)</(?P=tag)c>"
    )
    rewritten = re.sub(cells, shown, xml.decode("latin-1")).encode("latin-1")
    return None if rewritten == xml else rewritten
