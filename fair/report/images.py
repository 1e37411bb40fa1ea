"""A picture as an image file, drawn offline, with its title and its label or credit."""

import base64
import re
import textwrap
from typing import Any

from fair.charts.picture import Picture
from fair.charts.specs import INK
from fair.paths import APP

FONTS = "'Noto Sans Bengali', Arial, Helvetica, sans-serif"
_BENGALI = re.compile("[\u0980-\u09ff]")
_MARGIN = 24  # the drawing library has no Bengali font, so it can misjudge the width of such text


def font_face(text: str) -> str:
    """CSS that embeds the Bengali font, if the text needs it."""
    if not _BENGALI.search(text):
        return ""
    font = base64.b64encode((APP / "static" / "noto-sans-bengali.woff2").read_bytes()).decode()
    return (
        "@font-face{font-family:'Noto Sans Bengali';font-weight:100 900;"
        "unicode-range:U+0964-0965,U+0980-09FF,U+200C-200D;"
        f"src:url(data:font/woff2;base64,{font})}}"
    )


def inline_svg(picture: Picture, width: int) -> str:
    import vl_convert  # large, and only a download needs it

    spec: dict[str, Any] = picture.spec()
    heading = {
        "text": textwrap.wrap(picture.title, width // 9),
        "anchor": "start",
        "fontSize": 16,
        "offset": 10,
        "color": INK,
    }
    inner = {key: spec[key] for key in ("layer", "title", "height")} | {"width": width - 2 * _MARGIN}
    whole = {
        "vconcat": [inner],
        "title": heading,
        "datasets": picture.tables,
        "config": spec["config"] | {"font": FONTS},
        "padding": _MARGIN // 2,
        "background": "white",
    }
    return vl_convert.vegalite_to_svg(whole, allowed_base_urls=[]).replace(f'"{INK}"', '"#1c2129"')


def svg(picture: Picture) -> str:
    drawing = inline_svg(picture, 720)
    return drawing.replace(">", f"><style>{font_face(drawing)}</style>", 1)


def can_be_png(picture: Picture) -> bool:
    """The PNG renderer garbles Bengali; SVG does not."""
    return not _BENGALI.search(picture.description + picture.stamp + str(picture.tables))


def png(picture: Picture) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(inline_svg(picture, 720), scale=2)
