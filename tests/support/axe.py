"""Accessibility checks with axe-core."""

from tests.support.paths import ROOT

AXE_SCRIPT_PATH = ROOT / "node_modules/axe-core/axe.min.js"
RUN_AXE_SCRIPT = """(selectors) =>
  axe.run(selectors.length ? selectors : document, { resultTypes: ["violations"] })"""


def find_accessibility_violations(page, *selectors):
    """Return `(rule id, HTML)` for each violation within `selectors`, or in the whole `page`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT_PATH.read_text(encoding="utf-8"))
    report = page.evaluate(RUN_AXE_SCRIPT, list(selectors))
    return [
        (violation["id"], node["html"])
        for violation in report["violations"]
        for node in violation["nodes"]
    ]
