"""How a row of maths reads: which signs stand between terms, and how a stacked item is written on one line."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from tutor.render.maths import OPERATIONS, RELATIONS, Accent, Atom, Brackets, Node, Over, Root, Row, Scripts

Role = Literal["relation", "operation", "pause", "prefix", "space", "term"]

# Put before a sign that carries on from the line above, so that it is not read as a prefix.
NOTHING = Row(())
WIDE_SPACE = Atom("space", "wide")
_PREFIXES = frozenset("∑∂√([/")


def items_of(node: Node) -> list[Node]:
    """A row's items, with those of the rows inside it."""
    if isinstance(node, Row) and node.items:
        return [item for inner in node.items for item in items_of(inner)]
    return [node]


def sign_of(node: Node) -> str:
    return node.text if isinstance(node, Atom) and node.kind == "sign" else ""


def with_roles(items: Iterable[Node]) -> Iterator[tuple[Node, Role]]:
    """Each item with its role. A minus is an operation only after a term; otherwise it is a prefix."""
    after_term = False
    for item in items:
        role: Role = "term"
        sign = sign_of(item.base if isinstance(item, Scripts) else item)
        if sign in RELATIONS:
            role = "relation"
        elif sign in OPERATIONS:
            role = "operation" if after_term else "prefix"
        elif sign in (",", ";", ":"):
            role = "pause"
        elif sign in _PREFIXES:
            role = "prefix"
        elif isinstance(item, Atom) and item.kind == "space":
            role = "space"
        if role != "space" or item == WIDE_SPACE:
            after_term = role == "term"
        yield item, role


def is_tall(node: Node) -> bool:
    """Whether brackets round it have to grow."""
    match node:
        case Row(items):
            return any(map(is_tall, items))
        case Root(body) | Brackets(_, body, _) | Scripts(body, _, _) | Accent(_, body):
            return is_tall(body)
    return isinstance(node, Over)


def unfolded(items: Sequence[Node], place: int) -> list[Node]:
    """The fraction or root at `place` as items on one line, with the brackets that keep its meaning there."""
    item = items[place]
    if isinstance(item, Root):
        single = isinstance(item.body, Atom | Brackets) or (isinstance(item.body, Scripts) and not item.body.above)
        return [Atom("sign", "√"), item.body if single and not _touches(items, place, 1) else _bracketed(item.body)]
    if not isinstance(item, Over):
        return [item]
    top, bottom = items_of(item.top), items_of(item.bottom)
    if any(role in ("operation", "relation") or isinstance(part, Over) for part, role in with_roles(top)):
        top = [_bracketed(item.top)]
    if len(bottom) > 1 or isinstance(bottom[0], Over):
        bottom = [_bracketed(item.bottom)]
    line = [*top, Atom("sign", "/"), *bottom]
    return [_bracketed(Row(tuple(line)))] if _touches(items, place, -1) or _touches(items, place, 1) else line


def _touches(items: Sequence[Node], place: int, side: int) -> bool:
    """Whether the next item on that side multiplies or divides this one with no sign to show where it ends."""
    for other in items[place + 1 :] if side > 0 else reversed(items[:place]):
        if other in (NOTHING, WIDE_SPACE):
            return False
        if not (isinstance(other, Atom) and other.kind == "space"):
            is_words = isinstance(other, Atom) and other.kind == "words"
            return not is_words and sign_of(other) not in (*RELATIONS, *OPERATIONS, *",;:.()[]")
    return False


def _bracketed(node: Node) -> Brackets:
    return Brackets("(", node, ")")
