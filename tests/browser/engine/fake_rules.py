"""A fake of the rules' request handler, with one operation for each way to fail."""

import json
import os
import sys


def loop_forever():
    while True:
        pass


def use_lazy_imports():
    """Use a module and two codecs that no module-level import names."""
    from textwrap import dedent

    return dedent(" a"), b"\xef\xbb\xbf\xc3\xa9".decode("utf-8-sig"), "€".encode("cp1252")[0]


def probe_interpreter(module_names):
    from py_rules.hosts.interpreter_probe import compute_checksums

    return compute_checksums(module_names)


def handle_request(request_json):
    request = json.loads(request_json)
    if request["op"] == "return_user_error":
        return json.dumps({"error": {"key": "error.fake", "values": {"name": "Ada"}}})
    operations = {
        "echo": lambda: request["value"],
        "raise_exception": lambda: 1 / 0,
        "abort": os.abort,
        "loop_forever": loop_forever,
        "use_lazy_imports": use_lazy_imports,
        "list_builtin_modules": lambda: sys.builtin_module_names,
        "probe_interpreter": lambda: probe_interpreter(request["module_names"]),
    }
    return json.dumps({"result": operations[request["op"]]()}, ensure_ascii=False)
