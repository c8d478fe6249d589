"""The one XML parser. It loads no DTD and no entity, and never touches the network."""

import re
from typing import TypeAlias

from lxml import etree

from vetra.errors import VetraError
from vetra.formats.decoding import encode_like

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DECLARATION = re.compile(r"<\?xml\s.*?\?>\s*", re.DOTALL)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_xml(name: str, data: bytes) -> Element:
    # Without `huge_tree`, libxml2 refuses nesting past 256 levels and runaway entities.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, strip_cdata=False)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise VetraError(f"{name} nests its XML deeper than the limit of 256 levels.") from error
        raise VetraError(
            f"{name} is damaged or is not XML: {error.msg}. Export it again from the tool that made it."
        ) from error


def local_name(element: Element) -> str:
    """The name without its namespace; empty for a comment or an entity."""
    tag: object = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def attributes(element: Element) -> dict[str, str]:
    return {str(key): str(value) for key, value in element.items()}


def xml_safe(text: str) -> str:
    """XML cannot hold most control characters, even escaped. Each becomes one U+FFFD, so offsets hold."""
    return _FORBIDDEN.sub("\ufffd", text)


def serialized(root: Element, original: bytes) -> bytes:
    """An edited document, with the encoding, declaration and line ends of the file that it came from."""
    encoding = root.getroottree().docinfo.encoding or "utf-8"
    before = original.decode(encoding, "replace").removeprefix("\ufeff")
    declaration = _DECLARATION.match(before)
    text = etree.tostring(root.getroottree(), encoding="unicode")
    if before.count("\r\n") * 2 > before.count("\n"):
        text = text.replace("\n", "\r\n")
    text = (declaration[0] if declaration else "") + text + before[len(before.rstrip()) :]
    return encode_like(original, encoding, text.encode(encoding, "xmlcharrefreplace").decode(encoding))
