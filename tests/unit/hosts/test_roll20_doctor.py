"""The report of `/unnerved doctor` in Roll20."""

import re

import pytest

from py_rules.hosts.roll20_doctor import FEATURES
from py_rules.i18n.formatter import format_message, load_catalog
from tests.support.paths import ROOT
from tests.support.rpc_client import send_request


def get_report_lines(features):
    report = send_request("get_doctor_report", features=features)
    return list(map(format_message, [report["summary"], *report["lines"]]))


@pytest.mark.parametrize("feature", FEATURES)
def test_missing_feature_is_listed_first_with_its_fallback(feature):
    summary, first_line, *other_lines = get_report_lines(
        dict.fromkeys(FEATURES, True) | {feature: False}
    )
    assert "cannot find everything" in summary
    assert first_line.startswith("MISSING: ")
    assert first_line.endswith(load_catalog()[f"roll20.feature.{feature}.fallback"])
    assert [line[:3] for line in other_lines] == ["ok:"] * (len(FEATURES) - 1)


def test_undetected_feature_is_untested_and_unknown_feature_is_ignored():
    summary, *lines = get_report_lines({"bridge": True, "game": None, "unknown": False})
    assert summary.startswith("Nothing")
    assert [line.partition(":")[0] for line in lines] == [*["untested"] * (len(FEATURES) - 1), "ok"]


def test_every_detector_has_a_line_in_the_report():
    source = (ROOT / "web/roll20/features.js").read_text("utf-8")
    detectors = re.search(r"(?s)const DETECTORS = \{(.*?)\n\};", source)[1]
    assert {"bridge"} < set(re.findall(r"(?m)^  (\w+)[:(]", detectors)) <= set(FEATURES)
