"""The page and the Foundry module play in Firefox and WebKit. The other tests use Chromium."""

import os

import pytest

from py_rules import Table
from tests.browser.compatibility.launchers import LAUNCHERS
from tests.browser.compatibility.webdriver import CONTROL_KEY, ENTER_KEY
from tests.browser.foundry.actors import create_ada
from tests.browser.foundry.first_run import SKIP_FIRST_RUN_MODULE
from tests.browser.foundry.helpers import API
from tests.fakes.foundry import World
from tests.fakes.foundry.builders import get_user_id

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the launchers use POSIX process groups")

COMMAND_INPUT = "//input[@role='combobox']"
GET_STATUSES_EXPRESSION = """Promise.all(
  [...document.querySelector(".un-card").querySelectorAll(".un-name")]
    .map(({ textContent }) => unnerved.status(textContent))
)"""


@pytest.fixture(scope="module", params=LAUNCHERS)
def session(request, tmp_path_factory):
    directories = map(tmp_path_factory.mktemp, ("profile", "downloads"))
    with LAUNCHERS[request.param](*directories) as webdriver_session:
        yield webdriver_session


@pytest.fixture(params=["site", "single file"])
def page_url(request, start_server):
    if request.param == "site":
        return start_server(request.getfixturevalue("site_directory")).url
    return request.getfixturevalue("single_file_page").as_uri()


def wait_for_card(session, text):
    session.find_element(f"//*[contains(concat(@class, ' '), 'un-card ')][contains(., '{text}')]")


def test_page_keeps_check_across_reload_then_copies_and_exports_it(session, page_url):
    session.open_page(page_url)
    session.click_button("Try the sample funnel")
    session.click_button("The idol opens its eyes")
    wait_for_card(session, "the Tallow Idol")
    statuses = session.evaluate_expression(GET_STATUSES_EXPRESSION)
    assert statuses

    session.reload_page()
    wait_for_card(session, "the Tallow Idol")
    assert session.evaluate_expression(GET_STATUSES_EXPRESSION) == statuses

    session.click_button("Copy")
    session.find_element("//button[normalize-space()='Copied']")
    session.type_text(COMMAND_INPUT, f"{CONTROL_KEY}v")
    pasted_text = session.evaluate_expression("document.activeElement.value")
    assert pasted_text.startswith("Morale check · the Tallow Idol")

    session.click_element("//button[@class='campaign']")
    session.click_button("Export to a file")
    table = Table.loads(session.pop_download())
    assert [table.status(status["name"]) for status in statuses] == statuses
    assert "the Tallow Idol" in table.run("/unnerved undo")["text"]


def test_foundry_module_keeps_check_across_reload(session, module_zip):
    world = World(None, modules=[module_zip, SKIP_FIRST_RUN_MODULE], actors=[create_ada()])
    try:
        session.open_page(f"{world.url}game?user={get_user_id('gm')}")
        session.evaluate_expression("fake.startup.then(() => fake.scriptedFaces.push(2))")
        session.type_text("//*[@id='chat-message']", f"/morale Ada{ENTER_KEY}")
        wait_for_card(session, "Afraid")
        session.reload_page()
        wait_for_card(session, "Afraid")
        status = session.evaluate_expression(f"fake.startup.then(() => {API}.status('Ada'))")
        assert status["fear"] == 1
    finally:
        session.open_page("about:blank")
        world.close()
