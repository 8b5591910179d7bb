"""The sanitization that Foundry's server applies to an HTML field before storing it."""

import re
from html import escape
from html.parser import HTMLParser

ALLOWED_TAGS = re.compile(
    "a|abbr|article|aside|b|blockquote|br|button|caption|code|dd|del|details|div|dl|dt|em|fieldset"
    "|figcaption|figure|footer|form|h[1-6]|header|hr|i|img|input|label|legend|li|mark|meter|nav|ol"
    "|option|p|pre|progress|q|s|section|select|small|span|strong|sub|summary|sup|table|tbody|td"
    "|textarea|tfoot|th|thead|time|tr|u|ul"
)
ALLOWED_ATTRIBUTES = re.compile(
    r"(data|aria)-[\w-]+|alt|checked|class|colspan|disabled|for|height|hidden|href|id|max|min|name"
    "|open|placeholder|role|rowspan|selected|src|style|tabindex|title|type|value|width"
)


class Sanitizer(HTMLParser):
    def __init__(self):
        super().__init__()
        self.output_parts = []

    def handle_starttag(self, tag, attrs):
        if ALLOWED_TAGS.fullmatch(tag):
            attributes = "".join(
                f' {name}="{escape(value or "")}"'
                for name, value in attrs
                if ALLOWED_ATTRIBUTES.fullmatch(name)
                and not (value or "").startswith("javascript:")
            )
            self.output_parts.append(f"<{tag}{attributes}>")

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag):
        if ALLOWED_TAGS.fullmatch(tag):
            self.output_parts.append(f"</{tag}>")

    def handle_data(self, data):
        if self.cdata_elem not in ("script", "style"):
            self.output_parts.append(escape(data, quote=False))


def sanitize_document(data):
    """Sanitize the HTML fields in `data` (a message, effect or journal page), in place."""
    for container, key in [
        (data, "content"),
        (data, "flavor"),
        (data, "description"),
        (data.get("text", {}), "content"),
    ]:
        if isinstance(container.get(key), str):
            sanitizer = Sanitizer()
            sanitizer.feed(container[key])
            sanitizer.close()
            container[key] = "".join(sanitizer.output_parts)
