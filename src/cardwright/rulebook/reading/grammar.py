"""`grammar.lark` as the table that Lark makes of it."""

import json
import re
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.rulebook.reading.words import Vocabulary, key_of
from cardwright.support.files import write_whole

GRAMMAR = Path(__file__).with_name("grammar.lark")
STARTS = ["title", "heading", "piece", "line", "option", "formula"]


class Reduction(NamedTuple):
    origin: str
    size: int
    kind: str
    passes_through: bool  # with one part, it is that part


class Grammar:
    def __init__(self, table: dict[str, Any]) -> None:
        self.starts: dict[str, int] = table["starts"]
        self.ends: dict[str, int] = table["ends"]
        self.rows: list[dict[str, int]] = table[
            "rows"
        ]  # the state to go to, or the complement of a reduction
        self.reductions = [Reduction(*each) for each in table["reductions"]]
        self.priorities: dict[str, int] = table["priorities"]
        self.phrases: dict[str, list[str]] = table["phrases"]
        self.examples: list[str] = table["examples"]
        self.keywords = Vocabulary()
        for terminal, phrases in self.phrases.items():
            for phrase in phrases:
                key = ("'s", *key_of(phrase[2:])) if phrase.startswith("'s") else key_of(phrase) or (";",)
                self.keywords.add(terminal, phrase, tuple(each for each in key if each != "a") or key)


@cache
def grammar() -> Grammar:
    """Making the table takes a second or two, so it is kept beside Python's own compiled files."""
    source = GRAMMAR.read_text(encoding="utf-8")
    digest = blake2b(source.encode() + Path(__file__).read_bytes(), digest_size=8).hexdigest()
    kept = Path(cache_from_source(__file__)).with_name(f"grammar-{digest}.json")
    with suppress(OSError, ValueError, KeyError):
        return Grammar(json.loads(kept.read_bytes()))
    table = _table(source)
    with suppress(Exception):  # an installation may be read-only
        write_whole(kept, json.dumps(table))
    return Grammar(table)


def _table(source: str) -> dict[str, Any]:
    from lark import Lark
    from lark.lexer import Lexer

    class Unused(Lexer):
        """`parser.py` finds the terminals, since they depend on the designer's names."""

        def __init__(self, settings: object) -> None: ...

        def lex(self, lexer_state: Any, parser_state: Any = None) -> Any: ...

    lark = Lark(source, parser="lalr", lexer=Unused, start=STARTS)
    table = lark.parse_interactive("", start=STARTS[0]).parser_state.parse_conf.parse_table
    numbers = {rule: ~number for number, rule in enumerate(lark.rules)}
    return {
        "starts": table.start_states,
        "ends": table.end_states,
        "rows": [
            {str(symbol): numbers.get(what, what) for symbol, (_, what) in table.states[state].items()}
            for state in range(len(table.states))
        ],
        "reductions": [
            (origin, len(rule.expansion), str(rule.alias or origin), rule.options.expand1 and not rule.alias)
            for rule in lark.rules
            if (origin := str(rule.origin.name))
        ],
        "examples": re.findall(r"(?m)^/// (.*?) :: ", source),
        "priorities": {terminal.name: terminal.priority for terminal in lark.terminals},
        "phrases": {terminal.name: _spellings(terminal.pattern) for terminal in lark.terminals},
    }


def _spellings(pattern: Any) -> list[str]:
    if pattern.type == "str":
        return [pattern.value]
    return [re.sub(r"\\(.)", r"\1", each) for each in pattern.value[3:-1].split("|")]
