"""Times the extension in the fake Roll20 editor, from a typed command to its chat message."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from bench.context import BenchmarkContext
from bench.results import SIZE_FACTOR, Result, Samples, compare_sizes
from bench.workload import SHORT_CAMPAIGN_COMMAND_COUNT, create_campaign_file, list_names
from tests.browser.roll20.driver import EditorDriver
from tests.browser.roll20.games import create_cleric, create_game
from unnerved.products.builder import build_product

# As in the page's benchmarks.
REPEAT_COUNT = 15
GROUP_REPEAT_COUNT = 5
PARTY_SIZE = 200
# The extension accepts only a real key press, so the time is taken from the event.
RECORD_DURATION_SCRIPT = """addEventListener("keydown", ({ key, timeStamp }) => {
  if (key !== "Enter") return;
  const { promise, resolve } = Promise.withResolvers();
  const observer = new MutationObserver(() => {
    observer.disconnect();
    document.body.offsetHeight;
    resolve(performance.now() - timeStamp);
  });
  observer.observe(document.querySelector("#textchat .content"), { childList: true });
  window.commandDuration = promise;
}, { capture: true })"""
# The previous command's further messages and the typed text are drawn meanwhile.
PAUSE_MS = 100


@contextmanager
def open_editor(
    context: BenchmarkContext, extension_directory: Path, profile_name: str, party_size: int
) -> Iterator[EditorDriver]:
    """Yield a game in which one player controls `party_size` characters."""
    flags = (
        f"--{flag}={extension_directory}"
        for flag in ("disable-extensions-except", "load-extension")
    )
    with context.open_page(f"roll20-{profile_name}", *flags) as page:
        page.add_init_script(RECORD_DURATION_SCRIPT)
        editor = EditorDriver(page, create_game(*map(create_cleric, list_names(party_size))))
        page.wait_for_function("window.fakeRoll20?.isChatLoaded")
        yield editor


def time_command(editor: EditorDriver, command: str) -> float:
    """Playwright waits on the page's promise, because its polling would compete for the CPU."""
    editor.chat_input.fill(command)
    editor.page.wait_for_timeout(PAUSE_MS)
    editor.page.keyboard.press("Enter")
    return float(editor.page.evaluate("commandDuration"))


def time_check(editor: EditorDriver, target: str) -> float:
    durations = []
    for _ in range(GROUP_REPEAT_COUNT if target == "party" else REPEAT_COUNT):
        durations.append(time_command(editor, f"/morale {target}"))
        time_command(editor, "/unnerved undo")
    return median(durations)


def import_campaign(editor: EditorDriver, command_count: int) -> None:
    text = create_campaign_file(command_count)
    file = {"name": "campaign.json", "mimeType": "", "buffer": text.encode()}
    editor.open_campaigns_dialog().get_by_label("Import a file").set_input_files(file)
    editor.click_panel_button("Replace")
    editor.panel.locator(".un-card").first.wait_for(state="attached")
    editor.load_game()


def compare_checks(
    context: BenchmarkContext, large_editor: EditorDriver, small_editor: EditorDriver, target: str
) -> tuple[Samples, Samples]:
    large_samples, small_samples = Samples(), Samples()
    for editor in (large_editor, small_editor):
        time_command(editor, f"/morale {target}")  # start Python, and add the characters
    for _ in context.iterate_runs(f"Roll20, {target}"):
        large_samples.record(check=time_check(large_editor, target))
        small_samples.record(check=time_check(small_editor, target))
    return large_samples, small_samples


def run_benchmarks(context: BenchmarkContext) -> list[Result]:
    directory = context.temporary_directory / "extension"
    shutil.unpack_archive(build_product("roll20", context.dist_directory), directory)
    with (
        open_editor(context, directory, "large", PARTY_SIZE) as large_editor,
        open_editor(context, directory, "small", PARTY_SIZE // SIZE_FACTOR) as small_editor,
    ):
        party_samples = compare_checks(context, large_editor, small_editor, "party")
        single_ms = time_check(small_editor, list_names(1)[0])
    with (
        open_editor(context, directory, "long", 0) as long_editor,
        open_editor(context, directory, "short", 0) as short_editor,
    ):
        import_campaign(long_editor, context.command_count)
        import_campaign(short_editor, SHORT_CAMPAIGN_COMMAND_COUNT)
        long_samples, short_samples = compare_checks(context, long_editor, short_editor, "Ada")
    return [
        Result("Roll20: typed command to chat message, one character of 20", "ms", single_ms),
        compare_sizes("Roll20: a check for {size}", PARTY_SIZE, "check", *party_samples),
        Result(
            f"Roll20: a check after {context.command_count:,} commands, "
            f"against {SHORT_CAMPAIGN_COMMAND_COUNT}",
            "ms",
            long_samples.get_median("check"),
            baseline=short_samples.get_median("check"),
            limit=1.2,
        ),
    ]
