"""Inlines the site into one HTML file, which works from a file:// URL with no network."""

import base64
import gzip
import mimetypes
import re
from pathlib import Path

LINK_PATTERN = re.compile(r'<link rel="(?P<rel>[^"]+)"[^>]*? href="(?P<href>[^"]+)"[^>]*>')
MAIN_SCRIPT_ELEMENT = '<script type="module" src="main.js"></script>'


def create_data_url(media_type: str | None, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def render_inline_element(tag_name: str, attributes: str, path: Path) -> str:
    """Return a `script` or `style` element that contains the file at `path`."""
    # Even in a string or a comment, an end tag closes the element, and `<!--` can keep it open.
    text = re.sub(r"<(?=/script|/style)", r"<\\", path.read_text("utf-8"), flags=re.IGNORECASE)
    text = text.replace("<!--", r"\u003C!--")
    return f"<{tag_name} {attributes}>{text}</{tag_name}>"


def render_inline_link(relation: str, path: Path) -> str:
    """Return the replacement for a `link` element. Only stylesheets and icons are kept."""
    if relation == "stylesheet":
        return render_inline_element("style", 'media="all"', path)
    if relation == "icon":
        icon_url = create_data_url(mimetypes.guess_file_type(path)[0], path.read_bytes())
        return f'<link rel="icon" href="{icon_url}">'
    return ""


def render_runtime_elements(runtime_directory: Path) -> list[str]:
    """Return an element for each runtime file, with the file as a data URL."""
    worker, wasm, library = (
        next(runtime_directory.glob(pattern)).read_bytes()
        for pattern in ("*.js", "*.wasm", "*.bin")
    )
    urls = {
        "worker": create_data_url("text/javascript", worker),
        "wasm": create_data_url("application/gzip", gzip.compress(wasm, compresslevel=6, mtime=0)),
        "library": create_data_url("application/gzip", library),
    }
    return [
        f'<script type="text/plain" id="runtime-{role}">{url}</script>'
        for role, url in urls.items()
    ]


def render_single_file(site_directory: Path) -> str:
    html = (site_directory / "index.html").read_text("utf-8").replace(MAIN_SCRIPT_ELEMENT, "")
    before_body_end, _, after_body_end = html.rpartition("</body>")
    before_body_end = LINK_PATTERN.sub(
        lambda link: render_inline_link(link["rel"], site_directory / link["href"]), before_body_end
    )
    elements = [
        *render_runtime_elements(site_directory / "runtime"),
        render_inline_element("script", 'type="text/plain"', site_directory / "LICENSE"),
        render_inline_element("script", 'type="text/plain"', site_directory / "NOTICES.txt"),
        render_inline_element(
            "script",
            'type="text/plain" id="encoding-detector"',
            site_directory / "encoding-detector.js",
        ),
        *(
            render_inline_element("script", f'type="text/plain" id="lang/{path.name}"', path)
            for path in sorted(site_directory.glob("lang/*.json"))
        ),
        render_inline_element("script", 'type="module"', site_directory / "main.js"),
    ]
    return "\n".join([before_body_end, *elements, f"</body>{after_body_end}"])
