"""Operates the page, and times each action until its result is saved and laid out."""

from statistics import median

from playwright.sync_api import Page

from bench.workload import create_campaign_file, create_stat_line
from tests.browser.page.driver import PageDriver

# A call resolves after its writes are stored and the DOM is updated. `offsetHeight` forces layout.
TIME_API_CALL_SCRIPT = """async ([methodName, ...args]) => {
  await new Promise((resolve) => setTimeout(resolve, 50));
  const startTime = performance.now();
  await unnerved[methodName](...args);
  document.body.offsetHeight;
  return performance.now() - startTime;
}"""
TIME_LOAD_SCRIPT = """async () => {
  await unnerved.status("Ada");
  document.body.offsetHeight;
  return performance.now();
}"""


def create_timing_script(action: str, result_selector: str) -> str:
    """Return a script for `Locator.evaluate`, in which `action` can use `element` and `arg`.

    It times `action` until another element becomes the first match of `result_selector`.
    """
    return f"""async (element, arg) => {{
      await new Promise((resolve) => setTimeout(resolve, 50));
      const findResult = () => element.getRootNode().querySelector("{result_selector}");
      const [previousResult, startTime] = [findResult(), performance.now()];
      const {{ promise, resolve, reject }} = Promise.withResolvers();
      const observer = new MutationObserver(() => {{
        if (![null, previousResult].includes(findResult())) resolve();
      }});
      observer.observe(element.getRootNode(), {{ childList: true, subtree: true }});
      setTimeout(() => reject(new Error("No new {result_selector} after 60 s")), 60_000);
      {action};
      await promise;
      observer.disconnect();
      document.body.offsetHeight;
      return performance.now() - startTime;
    }}"""


def time_api_call(page: Page, method_name: str, *arguments: object) -> float:
    return float(page.evaluate(TIME_API_CALL_SCRIPT, [method_name, *arguments]))


def time_import(page: Page, name: str, count: int) -> float:
    return time_api_call(page, "add", create_stat_line(name, count))


def time_command(page: Page, command: str, dice: list[int] | None = None) -> float:
    return time_api_call(page, "run", command, {"dice": dice} if dice else {})


def time_command_and_undo(
    page: Page, command: str, repeat_count: int, dice: list[int] | None = None
) -> tuple[float, float]:
    """Return the median durations of `command` and of its undo."""
    command_durations, undo_durations = [], []
    for _ in range(repeat_count):
        command_durations.append(time_command(page, command, dice))
        undo_durations.append(time_command(page, "/unnerved undo"))
    return median(command_durations), median(undo_durations)


def time_history_filter(page: Page) -> float:
    """Filter the open history by Ben, who has only the oldest entries, so that all are searched."""
    script = create_timing_script(
        """element.value = [...element.options].find(({ label }) => label === "Ben").value;
        element.dispatchEvent(new Event("change", { bubbles: true }))""",
        ".un-entry",
    )
    page.locator(".un-entry").first.wait_for()
    return float(page.locator(".un-history select").first.evaluate(script))


def time_reload(page: Page) -> float:
    page.reload()
    return float(page.evaluate(TIME_LOAD_SCRIPT))


def open_campaign(page: Page, url: str, command_count: int) -> None:
    """Import a campaign of `command_count` commands, and load the page again."""
    page.goto(url)
    driver = PageDriver(page)
    driver.open_campaigns_dialog()
    driver.import_campaign_file("campaign.json", create_campaign_file(command_count))
    driver.cards.first.wait_for()
    time_reload(page)
