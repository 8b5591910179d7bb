"""Applies Biome's layer and cycle rules to the type-only imports in web/.

Biome does not read the imports in JSDoc comments. So this script mirrors web/ into a temporary
directory, where each file has only its imports, of every kind, as `import` statements on their
original lines. Biome then lints the mirror with the project's own biome.json.

Run it from the project's root. It reports `name.d.ts` as `name.js`.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RULES = ["style/noRestrictedImports", "suspicious/noImportCycles"]
# Matches a relative specifier after `from`, `import` or `import(`, in code and in comments.
SPECIFIER_PATTERN = re.compile(r"""\b(?:from|import)[\s*(]*["'](\.\.?/[^"']+)["']""")


def extract_imports(source: str) -> str:
    """Return a module that imports each relative specifier in `source`, at the same line number."""
    lines = [""] * (source.count("\n") + 1)
    for match in SPECIFIER_PATTERN.finditer(source):
        lines[source.count("\n", 0, match.start(1))] += f'import "{match[1]}";'
    return "\n".join(lines)


def write_mirror(mirror_root: Path) -> None:
    shutil.copy("biome.json", mirror_root)
    for path in [*Path("web").rglob("*.js"), *Path("web").rglob("*.d.ts")]:
        # The specifier of `name.d.ts` is `name.js`, so the mirror uses that name.
        mirror_path = mirror_root / str(path).replace(".d.ts", ".js")
        mirror_path.parent.mkdir(parents=True, exist_ok=True)
        with mirror_path.open("a", encoding="utf-8") as mirror_file:
            mirror_file.write(extract_imports(path.read_text("utf-8")))


def main() -> None:
    biome_path = shutil.which("biome") or sys.exit("`biome` was not found. Run `./dev lint`.")
    command = [biome_path, "lint", "--vcs-enabled=false", "--reporter=concise"]
    command += ["--max-diagnostics=none", *(f"--only={rule}" for rule in RULES)]
    with tempfile.TemporaryDirectory(prefix="unnerved-") as mirror_root:
        write_mirror(Path(mirror_root))
        sys.exit(subprocess.run([*command, "web"], cwd=mirror_root).returncode)


if __name__ == "__main__":
    main()
