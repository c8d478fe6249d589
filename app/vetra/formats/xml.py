"""The one XML parser. It loads no DTD and no entity, and never touches the network."""

import re
from typing import TypeAlias

from lxml import etree

from vetra.errors import VetraError
from vetra.formats import limits
from vetra.formats.decoding import encode_like

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DECLARATION = re.compile(r"<\?xml\s.*?\?>\s*", re.DOTALL)
# Trados writes control characters as references, which XML forbids. They are read as their signs, such as ␟.
_CONTROL_REFERENCE = re.compile(rb"&#x0*([1-8BCEF]|1[0-9A-F]);", re.IGNORECASE)
# .NET programs write this above UTF-8 text. In a real UTF-16 file the bytes would not match.
_MISSTATED_ENCODING = re.compile(rb"\A((?:\xef\xbb\xbf)?<\?xml\s[^>]*?utf-)16", re.IGNORECASE)
_PICTURES = 0x2400
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_xml(name: str, data: bytes) -> Element:
    # `huge_tree`, because Trados embeds the whole source document as one text node.
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, strip_cdata=False, huge_tree=True
    )
    too_deep = VetraError(f"{name} nests its XML deeper than the limit of {limits.NESTING} levels.")
    data = _MISSTATED_ENCODING.sub(rb"\g<1>8", data.lstrip())
    try:
        root = etree.fromstring(_CONTROL_REFERENCE.sub(_as_picture, data), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise too_deep from error
        cause = error.msg.replace("\n", "")
        raise VetraError(
            f"{name} is damaged or is not XML: {cause}. Export it again from the tool that made it."
        ) from error
    if root.xpath("/".join("*" * limits.NESTING)):
        raise too_deep
    return root


def _as_picture(reference: re.Match[bytes]) -> bytes:
    return b"&#%d;" % (_PICTURES + int(reference[1], 16))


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
    declaration = _DECLARATION.match(before.lstrip())
    text = etree.tostring(root.getroottree(), encoding="unicode")
    for digits, reference in {match[1]: match[0] for match in _CONTROL_REFERENCE.finditer(original)}.items():
        text = text.replace(chr(_PICTURES + int(digits, 16)), reference.decode())
    if before.count("\r\n") * 2 > before.count("\n"):
        text = text.replace("\n", "\r\n")
    text = (declaration[0] if declaration else "") + text + before[len(before.rstrip()) :]
    return encode_like(original, encoding, text.encode(encoding, "xmlcharrefreplace").decode(encoding))
