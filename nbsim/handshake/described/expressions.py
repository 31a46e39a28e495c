"""Size expressions, such as `pad(10 + client_share, 8)`. They are parsed, and never run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from nbsim.core.errors import suggest
from nbsim.handshake.records import round_up

FIELDS = (
    "client_share",
    "server_share",
    "public_key",
    "signature",
    "certificates",
    "certificate_count",
)
_MAX_CHARACTERS = 200
_MAX_BRACKETS = 20

_TOKEN = re.compile(r"\w+|\S", re.ASCII)


@dataclass(frozen=True, slots=True)
class Node:
    operator: str
    """`+`, `-`, `*` or `pad`."""
    left: "Expression"
    right: "Expression"


Expression = int | str | Node


def parse(text: str) -> Expression:
    """Raises ValueError with what is wrong."""
    if len(text) > _MAX_CHARACTERS or text.count("(") > _MAX_BRACKETS:
        raise ValueError(
            f"a size has at most {_MAX_CHARACTERS} characters and {_MAX_BRACKETS} brackets"
        )
    tokens = _TOKEN.findall(text)[::-1]
    expression = _sum(tokens)
    if tokens:
        raise ValueError(f"expected +, - or * before {tokens[-1]}")
    return expression


def evaluate(expression: Expression, values: Mapping[str, int]) -> int:
    if not isinstance(expression, Node):
        return expression if isinstance(expression, int) else values[expression]
    left, right = evaluate(expression.left, values), evaluate(expression.right, values)
    if expression.operator == "pad":
        return round_up(left, max(right, 1))
    return {"+": left + right, "-": left - right, "*": left * right}[expression.operator]


def fields_in(expression: Expression) -> list[str]:
    if isinstance(expression, Node):
        return fields_in(expression.left) + fields_in(expression.right)
    return [expression] if isinstance(expression, str) else []


# Each of these takes its tokens from the end of the list.


def _sum(tokens: list[str]) -> Expression:
    expression = _product(tokens)
    while tokens and tokens[-1] in ("+", "-"):
        expression = Node(tokens.pop(), expression, _product(tokens))
    return expression


def _product(tokens: list[str]) -> Expression:
    expression = _term(tokens)
    while tokens and tokens[-1] == "*":
        expression = Node(tokens.pop(), expression, _term(tokens))
    return expression


def _term(tokens: list[str]) -> Expression:
    if not tokens:
        raise ValueError("a number or a field is missing at the end")
    token = tokens.pop().casefold()
    if token == "(":
        return _sum_until(")", tokens)
    if token == "pad":
        _expect("(", tokens)
        return Node("pad", _sum_until(",", tokens), _sum_until(")", tokens))
    if token.isdecimal():
        return int(token)
    if token not in FIELDS:
        raise ValueError(f"{token} is no number and no field. {suggest(token, FIELDS)}")
    return token


def _sum_until(end: str, tokens: list[str]) -> Expression:
    expression = _sum(tokens)
    _expect(end, tokens)
    return expression


def _expect(token: str, tokens: list[str]) -> None:
    if not tokens or tokens.pop() != token:
        raise ValueError(f"expected {token}")
