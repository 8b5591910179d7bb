"""Exercises CPython's C code and data. Any two builds of one version must give the same results."""

import unicodedata
import zlib
from fractions import Fraction

# Their functions end the process, block, or depend on the environment or the interpreter's state.
UNCALLED_MODULES = {
    *("atexit", "builtins", "faulthandler", "gc", "posix", "sys", "time"),
    *("_contextvars", "_imp", "_locale", "_signal", "_thread", "_tracemalloc", "_warnings"),
}
UNCALLED_NAMES = {"open", "open_code", "FileIO", "now", "today", "utcnow", "__subclasses__"}
UNCALLED_NAMES |= {"astimezone", "fromtimestamp", "utcfromtimestamp", "timestamp", "strftime"}
UNCALLED_NAMES |= {"__hash__", "__sizeof__", "release"}
ARGUMENT_LISTS = [(), (2,), (0.5,), ("a",), (b"ab",), ([1, 2],), (2, 3), ("a", "b"), (None,) * 3]
INSTANCE_SOURCES = "7, 10**30, 1.5, 2j, 'Zoé ß', b'a b', bytearray(b'ab'), (1, 2), [2, 1], {1: 2}, \
{1}, frozenset({1}), range(9), slice(1), memoryview(b'ab')"


def describe_call(function, arguments):
    try:
        result = function(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}".partition(" 0x")[0]
    is_plain = isinstance(result, (int, float, complex, str, bytes))
    return repr(result).partition(" 0x")[0] if is_plain else type(result).__name__


def describe_members(owner, is_callable):
    """Yield each member's name and documentation, which are static data, and call each."""
    for name in sorted(dir(owner)):
        member = getattr(owner, name, None)
        if callable(member):
            yield name, member.__doc__, getattr(member, "__text_signature__", None)
            if is_callable and name not in UNCALLED_NAMES and not name.startswith("__"):
                yield [describe_call(member, arguments) for arguments in ARGUMENT_LISTS]


def describe_module(module_name):
    module = __import__(module_name)
    is_callable = module_name not in UNCALLED_MODULES
    yield module.__doc__
    yield from describe_members(module, is_callable)
    for name, member in sorted(vars(module).items()):
        if isinstance(member, type) and not name.startswith("__"):
            yield from describe_members(member, is_callable)


def describe_instances():
    for instance in eval(INSTANCE_SOURCES):
        yield from describe_members(instance, is_callable=True)


def describe_unicode():
    text = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x32400), *range(0xE0000, 0xE0200)]))
    yield [unicodedata.normalize(form, text) for form in ("NFC", "NFKD")]
    yield text.casefold(), text.upper(), text.title(), text.split(), repr(text)
    for function in (unicodedata.category, unicodedata.combining, str.isalnum, str.isdecimal):
        yield list(map(function, text))
    yield [unicodedata.name(character, "") for character in text[::7]]
    yield [text.encode(codec, "replace") for codec in ("utf-8", "ascii", "latin-1", "utf-16")]


def describe_numbers():
    import math

    values = [1.2345678901234567 * 1.9**exponent for exponent in range(-1100, 1100)]
    yield [(repr(value), f"{value:.3%}", float(repr(value)), round(value, 2)) for value in values]
    for function in (math.log, math.log2, math.log10, math.sqrt, math.sin, math.tan, math.atan):
        yield list(map(function, values))
    yield [
        (math.exp(step / 7), 1.5 ** (step / 7), math.erf(step / 99)) for step in range(-999, 999)
    ]
    # Division of numbers this large goes through `_pylong`.
    yield hex(7**20_000 // 3**9_000), float(Fraction(6**9_000 + 1, 6**9_001)), math.comb(900, 400)
    yield describe_call(str, (10**5_000,)), describe_call(int, ("9" * 7_000,))


def compute_checksums(module_names):
    sections = {name: describe_module(name) for name in module_names}
    sections |= {
        "unicode": describe_unicode(),
        "numbers": describe_numbers(),
        "instances": describe_instances(),
    }
    return {name: zlib.crc32(ascii(list(section)).encode()) for name, section in sections.items()}
