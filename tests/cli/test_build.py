"""`unnerved build`, and the contents of its products."""

import json
import re
import zipfile
from importlib.metadata import version

import pytest

from unnerved.cli import main
from unnerved.compiler.project import PROJECT_ROOT
from unnerved.products.single_file import render_single_file


def read_zipped_json(zip_path, name):
    with zipfile.ZipFile(zip_path) as archive:
        return json.loads(archive.read(name))


def list_zipped_names(zip_path):
    with zipfile.ZipFile(zip_path) as archive:
        return set(archive.namelist())


def test_module_contains_licenses_and_files_named_in_manifest(module_zip):
    manifest = read_zipped_json(module_zip, "module.json")
    styles = [style["src"] if isinstance(style, dict) else style for style in manifest["styles"]]
    languages = [language["path"] for language in manifest["languages"]]
    documents = [manifest[field] for field in ("license", "readme")]
    expected_names = {*manifest["esmodules"], *styles, *languages, *documents, "NOTICES.txt"}
    assert expected_names <= list_zipped_names(module_zip)
    assert "changelog" not in manifest  # Foundry accepts only a URL there


def test_module_contains_manual_pages_that_its_readme_links_to(module_zip):
    with zipfile.ZipFile(module_zip) as archive:
        linked_names = set(re.findall(r"\]\((docs/[^)#]+)", archive.read("README.md").decode()))
    assert "docs/foundry.md" in linked_names
    assert linked_names <= list_zipped_names(module_zip)


def test_module_contains_no_html_files(module_zip):
    assert not [name for name in list_zipped_names(module_zip) if name.endswith(".html")]


def test_module_contains_message_catalog(module_zip):
    assert "engine.start" in read_zipped_json(module_zip, "lang/deferred/en.json")["UNNERVED"]


def test_module_and_extension_have_project_version(module_zip, extension_directory):
    module_manifest = read_zipped_json(module_zip, "module.json")
    extension_manifest = json.loads((extension_directory / "manifest.json").read_bytes())
    assert module_manifest["version"] == extension_manifest["version"] == version("unnerved")


def test_manifest_has_no_urls_by_default(module_zip):
    assert not {"manifest", "download", "url", "bugs"} & set(
        read_zipped_json(module_zip, "module.json")
    )


def test_release_url_sets_update_urls_in_manifest(tmp_path):
    release_url = "https://example.org/releases"
    main(["build", "--only=module", f"--out={tmp_path}", f"--release-url={release_url}/"])
    manifest = read_zipped_json(tmp_path / "unnerved.zip", "module.json")
    assert manifest["manifest"] == f"{release_url}/module.json"
    assert manifest["download"] == f"{release_url}/unnerved.zip"
    assert json.loads((tmp_path / "module.json").read_bytes()) == manifest


def test_page_urls_set_only_their_own_fields(tmp_path):
    urls = {"url": "https://example.org/unnerved", "bugs": "https://example.org/bugs?open"}
    url_options = [f"--project-url={urls['url']}", f"--bugs-url={urls['bugs']}"]
    urls["changelog"] = "https://example.org/releases"
    url_options.append(f"--changelog-url={urls['changelog']}")
    main(["build", "--only=module", f"--out={tmp_path}", *url_options])
    manifest = read_zipped_json(tmp_path / "unnerved.zip", "module.json")
    assert {key: value for key, value in manifest.items() if "example.org" in str(value)} == urls
    assert not (tmp_path / "module.json").exists()


@pytest.mark.parametrize(
    "url_option",
    [
        "--release-url=",
        "--release-url=example.org/releases",
        "--release-url=https://example.org/?file=",
        "--release-url=https://[example.org",
        "--project-url=example.org",
        "--changelog-url=CHANGELOG.md",
        "--bugs-url=javascript:void(0)",
    ],
)
def test_invalid_url_is_rejected(tmp_path, url_option):
    with pytest.raises(SystemExit, match="is not the http"):
        main(["build", f"--out={tmp_path}", url_option])
    assert list(tmp_path.iterdir()) == []


def test_service_worker_lists_every_other_site_file(site_directory):
    script = (site_directory / "service-worker.js").read_text("utf-8")
    names = {path.relative_to(site_directory).as_posix() for path in site_directory.rglob("*.*")}
    assert {name for name in names if f'"{name}"' not in script} == {"service-worker.js"}


def test_inlining_preserves_markup_in_script_strings(page, tmp_path):
    text = "</script><!--<script></STYLE>"
    (tmp_path / "runtime").mkdir()
    for name in ("LICENSE", "NOTICES.txt", "runtime/a.js", "runtime/a.wasm", "runtime/a.bin"):
        (tmp_path / name).touch()
    (tmp_path / "encoding-detector.js").touch()
    (tmp_path / "main.js").write_text(f"window.text = {json.dumps(text)};")
    (tmp_path / "index.html").write_text("<!doctype html><body></body>")
    page.set_content(render_single_file(tmp_path))
    assert page.evaluate("text") == text


def test_notices_include_every_bundled_license(site_directory):
    notices = (site_directory / "NOTICES.txt").read_text("utf-8")
    dependencies = json.loads((PROJECT_ROOT / "package.json").read_bytes())["dependencies"]
    # The two build tools are not shipped, and Pyodide's license is MPL-2.0.
    bundled_packages = dependencies.keys() - {"esbuild", "@foundryvtt/foundryvtt-cli", "pyodide"}
    expected_headings = {"MPL-2.0", "Python", "Emscripten", *bundled_packages}
    assert expected_headings <= set(re.findall(r"^## (.+)", notices, re.MULTILINE))
