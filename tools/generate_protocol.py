"""Generate `web/protocol/` from the Python types and the command registry.

Run it with `--check` to fail if a file is out of date, instead of writing it.
"""

import ast
import json
import re
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from py_rules.commands.registry import REGISTRY
from py_rules.hosts.foundry_lookups import LOOKUP_FILES

PROJECT_ROOT = Path(__file__).parents[1]
OUTPUT_DIRECTORY = PROJECT_ROOT / "web/protocol"
HEADER = "// Generated from the Python types by tools/generate_protocol.py. Do not edit.\n\n"
VIEW_MODULES = ["i18n/message.py", "model/card.py:Tone", "core/view_models.py"]
RPC_MODULES = ["hosts/protocol.py", "hosts/foundry_protocol.py", "hosts/roll20_backup_protocol.py"]
SCALAR_TYPES = {
    "str": "string",
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "object": "unknown",
}
COMMENT_WIDTH = 92


def convert_type(node: ast.expr) -> str:
    match node:
        case ast.Constant(value=None | str() as value):
            return json.dumps(value)
        case ast.Name(id=name):
            return SCALAR_TYPES.get(name, name)
        case ast.BinOp(left=left, op=ast.BitOr(), right=right):
            return f"{convert_type(left)} | {convert_type(right)}"
        case ast.Subscript(value=ast.Name(id=name), slice=index):
            elements = index.elts if isinstance(index, ast.Tuple) else [index]
            arguments = list(map(convert_type, elements))
            match name:
                case "list" | "Sequence":
                    return f"({arguments[0]})[]" if "|" in arguments[0] else f"{arguments[0]}[]"
                case "dict":
                    return f"Record<{', '.join(arguments)}>"
                case "tuple":
                    return f"[{', '.join(arguments)}]"
                case "Literal":
                    return " | ".join(arguments)
    raise TypeError(f"No TypeScript equivalent for `{ast.unparse(node)}` on line {node.lineno}.")


def format_comment(docstring: str | None) -> str:
    lines = textwrap.wrap(" ".join((docstring or "").split()), COMMENT_WIDTH)
    if len(lines) > 1:
        return "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
    return "".join(f"/** {line} */\n" for line in lines)


def pair_with_docstrings(statements: list[ast.stmt]) -> Iterator[tuple[ast.stmt, str | None]]:
    """Yield each statement with the string literal that follows it, if there is one."""
    for statement, next_statement in zip_longest(statements, statements[1:]):
        match next_statement:
            case ast.Expr(value=ast.Constant(value=str(docstring))):
                yield statement, docstring
            case _:
                yield statement, None


def convert_field(name: str, annotation: ast.expr, *, is_optional: bool = False) -> str:
    match annotation:
        case ast.Subscript(value=ast.Name(id="NotRequired"), slice=inner_annotation):
            return convert_field(name, inner_annotation, is_optional=True)
    return f"{name}{'?' if is_optional else ''}: {convert_type(annotation)};\n"


def convert_class(node: ast.ClassDef) -> str:
    is_optional = any(ast.unparse(keyword) == "total=False" for keyword in node.keywords)
    fields = "".join(
        format_comment(docstring)
        + convert_field(ast.unparse(field.target), field.annotation, is_optional=is_optional)
        for field, docstring in pair_with_docstrings(node.body)
        if isinstance(field, ast.AnnAssign)
    )
    bases = [name for name in map(ast.unparse, node.bases) if name != "TypedDict"]
    if not fields:
        return f"export type {node.name} = {' & '.join(bases) or 'Record<never, never>'};\n"
    extends = f" extends {', '.join(bases)}" if bases else ""
    return f"export interface {node.name}{extends} {{\n{fields}}}\n"


def convert_statement(statement: ast.stmt, docstring: str | None) -> str | None:
    """Return the declaration for a type alias or a `TypedDict`, and None for anything else."""
    match statement:
        case ast.TypeAlias(name=ast.Name(id=name), value=value):
            return f"{format_comment(docstring)}export type {name} = {convert_type(value)};\n"
        case ast.ClassDef():
            return format_comment(ast.get_docstring(statement)) + convert_class(statement)
        case ast.Assign(value=ast.Call(args=[ast.Constant(str(name)), ast.Dict(keys, values)])):
            field_names = (ast.literal_eval(key or "") for key in keys)
            fields = "".join(map(convert_field, field_names, values, strict=True))
            return f"export interface {name} {{\n{fields}}}\n"
    return None


def convert_modules(module_paths: list[str]) -> str:
    """A path of the form `file:Name` selects one type alias of that file."""
    declarations = []
    for module_path in module_paths:
        file_name, _, alias_name = module_path.partition(":")
        module = ast.parse((PROJECT_ROOT / "py_rules" / file_name).read_text(encoding="utf-8"))
        declarations += [
            convert_statement(statement, docstring)
            for statement, docstring in pair_with_docstrings(module.body)
            if not alias_name or ast.unparse(statement).startswith(f"type {alias_name} =")
        ]
    return "\n".join(filter(None, declarations))


def generate_files() -> dict[str, str]:
    """Return the unformatted text of each file, by name."""
    views, rpc = convert_modules(VIEW_MODULES), convert_modules(RPC_MODULES)
    view_names = re.findall(r"^export \w+ (\w+)", views, re.MULTILINE)
    rpc_words = set(re.findall(r"\w+", re.sub(r"(?s)/\*\*.*?\*/", "", rpc)))
    imports = ", ".join(sorted(rpc_words.intersection(view_names)))
    return {
        "views.d.ts": HEADER + views,
        "rpc.d.ts": f'{HEADER}import type {{ {imports} }} from "./views.js";\n\n{rpc}',
        "command-words.json": json.dumps(list(REGISTRY)),
        **{file_name: json.dumps(data) for file_name, data in LOOKUP_FILES.items()},
    }


def format_source(path: Path, text: str) -> str:
    command = [shutil.which("biome") or "biome", "format", f"--stdin-file-path={path}"]
    return subprocess.check_output(command, input=text, encoding="utf-8")


def main() -> None:
    for file_name, text in generate_files().items():
        path = OUTPUT_DIRECTORY / file_name
        formatted_text = format_source(path, text)
        if "--check" not in sys.argv:
            path.write_text(formatted_text, encoding="utf-8", newline="\n")
        elif not path.exists() or path.read_text(encoding="utf-8") != formatted_text:
            sys.exit(f"web/protocol/{file_name} is out of date. Run `./dev format`.")


if __name__ == "__main__":
    main()
