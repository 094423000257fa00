"""A formula in words."""

from companion.engine.wording import listed, number
from companion.sheets.formulas.tree import OVER_GROUPS, Formula, Node, Scope

IN_WORDS = {
    "<=": "at most",
    "<": "below",
    ">=": "at least",
    ">": "above",
    "==": "exactly",
    "!=": "not",
}
GROUPS = {
    "players": "the players",
    "others": "the others",
    "team": "the team",
    "next": "the next player",
    "figures": "the figures",
}
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
CONDITIONS = ("and", "or", "not", "compare")


def group(name: str) -> str:
    return GROUPS.get(name) or f"every {name.removeprefix('kind ').replace('_', ' ')}"


def condition(node: Node) -> str:
    match node:
        case Node("and" | "or" as word, parts):
            return f" {word} ".join(
                f"({condition(part)})" if part.op in ("and", "or") else condition(part)
                for part in parts
            )
        case Node(
            "compare",
            (
                Node("count", (Node("not", (Node("name", _, name),)),), "players"),
                Node("number", _, 0),
            ),
            "==",
        ) if name.kind == "status":
            return f"everyone is {name.label}"
        case Node("compare", (left, right), sign):
            return f"{_inner(left)} is {IN_WORDS[sign]} {_inner(right)}"
        case Node("not", (Node("name" | "me") as name,)):
            return _holds(name, False)
        case Node("not", (inner,)):
            return f"it is not so that {condition(inner)}"
        case Node("name" | "me"):
            return _holds(node, True)
    return f"{amount(node)} is not 0"


def _holds(node: Node, holds: bool) -> str:
    match node.value.kind:
        case "status":
            return f"{amount(node)} is {'on' if holds else 'off'}"
        case "one_left":
            return amount(node)
        case "turn":
            return f"it is {'' if holds else 'not '}their turn"
    return f"{amount(node)} is not 0" if holds else f"{amount(node)} is 0"


def amount(node: Node) -> str:
    match node:
        case Node("number", _, value):
            return number(value)
        case Node("name" | "me" as op, _, name):
            return f"one’s own {name.label}" if op == "me" else name.label
        case Node("minus", (inner,)):
            return f"−{_inner(inner)}"
        case Node("arithmetic", (first, *rest), signs):
            tight = signs[0] in "+-"
            said = [amount(n) if tight and _is_product(n) else _inner(n) for n in (first, *rest)]
            return said[0] + "".join(
                f" {SIGNS[sign]} {part}" for sign, part in zip(signs, said[1:], strict=True)
            )
        case Node("if", parts):
            cases = zip(parts[::2], parts[1::2], strict=False)
            said = [f"{amount(then)} if {condition(when)}" for then, when in cases]
            return ", else ".join([*said, amount(parts[-1])])
        case Node("min" | "max" as op, parts):
            return (
                f"the {'lowest' if op == 'min' else 'highest'} of {listed([*map(_inner, parts)])}"
            )
        case Node("abs", (inner,)):
            return f"the size of {_inner(inner)}"
        case Node("nth", (index, *table)):
            return f"{listed([*map(_inner, table)], 'or')} by {_inner(index)}"
        case Node("count", parts, name):
            return f"the number of {group(name)}" + "".join(
                f" for whom {condition(part)}" for part in parts
            )
        case Node(op, (inner,), name) if op in OVER_GROUPS:
            which = {"sum": "total", "most": "highest", "least": "lowest"}[op]
            return f"the {which} {_inner(inner)} among {group(name)}"
    return f"1 if {condition(node)}"


def _is_product(node: Node) -> bool:
    return node.op == "arithmetic" and node.value[0] in "*/"


def _inner(node: Node) -> str:
    loose = node.op in (*CONDITIONS, "arithmetic", "if", "nth") or (
        node.op == "count" and node.parts
    )
    return f"({amount(node)})" if loose else amount(node)


def why(formula: Formula, scope: Scope, subject: object) -> str:
    """In a few words, the part of a condition that holds: "Poison 10"."""
    node = formula.root
    while node.op == "or":
        node = next(part for part in node.parts if Formula(part)(scope, subject))
    match node:
        case Node("compare", (Node("name", _, name), Node("number"))):
            return f"{name.label} {number(scope.read(name, subject))}"
    return condition(node)


def why_not(formula: Formula, scope: Scope, subject: object) -> str:
    """What a condition asks, and for a comparison what was found."""
    match formula.root:
        # The first alternative is the usual rule. Any others are exceptions, and go unsaid.
        case Node("or", (Node("compare") as usual, *_)):
            return why_not(Formula(usual), scope, subject)
        case Node("compare", (left, right), sign):
            found = number(Formula(left)(scope, subject))
            return f"{amount(left)} must be {IN_WORDS[sign]} {amount(right)}, and is {found}"
    return f"it must hold that {condition(formula.root)}"
