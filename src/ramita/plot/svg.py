"""A scene as SVG. Text stays text, so it can be searched, copied and read aloud."""

from typing import assert_never
from xml.etree.ElementTree import Element, SubElement, tostring

from ramita.messages.escaping import legible
from ramita.plot.colours import PAPER
from ramita.plot.lettering import CSS_FAMILY
from ramita.plot.marks import Band, Box, Group, Mark, Point, Polygon, Polyline, Scene, Words


def as_svg(scene: Scene, *, linked: bool = False) -> str:
    """If `linked`, each card is a link to `#node-N`, for a page that has those."""
    size = {"width": scene.width, "height": scene.height}
    view = f"0 0 {scene.width:g} {scene.height:g}"
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg")
    svg.attrib |= _attributes(
        **size, viewBox=view, font_family=CSS_FAMILY, aria_label=legible(scene.title)
    )
    _add(svg, "rect", **size, fill=PAPER)
    for group in scene.groups:
        _add_group(svg, group, linked and group.role != "branch" and group.node is not None)
    return tostring(svg, encoding="unicode")


def _add_group(svg: Element, group: Group, is_link: bool) -> None:
    element = _add(svg, "a", href=f"#node-{group.node}") if is_link else _add(svg, "g")
    element.attrib |= _attributes(class_=group.role, data_node=group.node)
    if group.title:
        _add(element, "title").text = legible(group.title)
    if is_link:
        words = " ".join(mark.text for mark in group.marks if isinstance(mark, Words))
        element.set("aria-label", words)
    for mark in group.marks:
        _add_mark(element, mark)


def _add_mark(parent: Element, mark: Mark) -> None:
    match mark:
        case Box(x, y, width, height, fill, stroke, radius, dashed):
            style = {"stroke": stroke, "stroke_dasharray": "4 3" if dashed else None}
            size = {"width": width, "height": height, "rx": radius or None}
            _add(parent, "rect", x=x, y=y, **size, fill=fill, **style)
        case Words(x, y, text, font, colour, anchor, turned):
            style = {
                "font_weight": "bold" if font.bold else None,
                "text_anchor": None if anchor == "start" else anchor,
                "transform": f"rotate(-90 {x:.1f} {y:.1f})" if turned else None,
            }
            _add(parent, "text", x=x, y=y, font_size=font.size, fill=colour, **style).text = text
        case Band(points, width, colour):
            course = "M{} L{} C{} {} {} L{}".format(*_pairs(points))
            _add(parent, "path", d=course, fill="none", stroke=colour, stroke_width=width)
        case Polyline(points, colour, width, dashes):
            course = " ".join(_pairs(points))
            style = {"stroke": colour, "stroke_dasharray": " ".join(map(str, dashes)) or None}
            style["stroke_linejoin"] = "round"
            _add(parent, "polyline", points=course, fill="none", stroke_width=width, **style)
        case Polygon(points, fill):
            _add(parent, "polygon", points=" ".join(_pairs(points)), fill=fill)
        case _:
            assert_never(mark)


def _pairs(points: tuple[Point, ...]) -> list[str]:
    return [f"{x:.1f},{y:.1f}" for x, y in points]


def _add(parent: Element, tag: str, **values: object) -> Element:
    return SubElement(parent, tag, _attributes(**values))


def _attributes(**values: object) -> dict[str, str]:
    return {
        name.strip("_").replace("_", "-"): f"{round(v, 2):g}" if isinstance(v, float) else str(v)
        for name, v in values.items()
        if v is not None
    }
