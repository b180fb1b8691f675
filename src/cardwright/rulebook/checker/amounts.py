"""The amounts after "gain", "lose" or "pay": "1 Coin, 2 Wood and 1 Ore", "its Wood and Ore"."""

from dataclasses import replace

from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.context import Context
from cardwright.rulebook.checker.names import Tracked
from cardwright.rulebook.checker.values import Value
from cardwright.rulebook.problems import Mistake, Rewording
from cardwright.rulebook.reading.parser import Phrase


def amounts_in(ctx: Context, step: Phrase) -> list[Phrase]:
    """Each as it would be written alone."""
    if step.parts[0].kind != "amounts":
        return step.parts[:1]
    _refuse_shared_ending(step, step.parts[0].parts)
    found: list[Phrase] = []
    for part in step.parts[0].parts:
        if part.kind == "NAME" and found and _is_of_a_known_card(found[-1]) and _is(ctx, part, SheetColumn):
            part = replace(part, kind=found[-1].kind, parts=[*found[-1].parts[:-1], part])
        elif part.kind == "NAME" and _is(ctx, part, Tracked):
            raise Mistake(part.problem(f'Say how many, as in "1 {part.text}".').offering(f"1 {part.text}"))
        elif part.kind == "common" and any(_share_a_unit(each, part) for each in found):
            raise part.mistake(f"This lists {part.parts[-1].text} twice. Give each its own sentence.")
        found.append(part)
    return found


def implied_unit(ctx: Context, amount: Value) -> Phrase | None:
    """A card's Wood is in Wood, where a column and a number have the one name."""
    if amount.phrase.kind not in ("its", "owned") or amount.account is not None:
        return None
    name = amount.phrase.parts[-1]
    return name if _is(ctx, name, SheetColumn) and _is(ctx, name, Tracked) else None


def _is(ctx: Context, name: Phrase, sort: type) -> bool:
    return any(isinstance(each, sort) for each in ctx.book.names.meant_by(name))


def _is_of_a_known_card(amount: Phrase) -> bool:
    return amount.kind == "its" or (amount.kind == "owned" and amount.parts[0].kind in ("this", "that"))


def _share_a_unit(one: Phrase, other: Phrase) -> bool:
    return one.kind == other.kind and one.parts[-1].key == other.parts[-1].key


def _ending_of(amount: Phrase) -> Phrase | None:
    return next((each for each in amount.walk() if each.kind == "per" or each.key[:1] == ("from",)), None)


def _refuse_shared_ending(step: Phrase, amounts: list[Phrase]) -> None:
    """In "1 Wood and 1 Ore for each Mine", people differ on what the Mines multiply."""
    *others, last = amounts
    ending = _ending_of(last)
    if ending is None or any(map(_ending_of, others)):
        return
    verb, line = step.words[0], step.entry.line.text
    before, after = line[: verb.start], line[last.words[-1].end :]
    shared = line[ending.words[0].start : last.words[-1].end]
    is_picked = ending.key[:2] in (("from", "a"), ("from", "another"), ("from", "any"))
    endings = [shared, *["from that player" if is_picked else shared] * len(others)]
    texts = [each.text for each in others] + [line[last.words[0].start : ending.words[0].start].rstrip()]

    def reworded(label: str, parts: list[str]) -> Rewording:
        return Rewording(label, before + " and ".join(f"{verb.text} {each}" for each in parts) + after)

    offers = (
        reworded(f"{shared}, for all", [" ".join(pair) for pair in zip(texts, endings, strict=True)]),
        reworded(f"{shared}, for {texts[-1]} only", [*texts[:-1], last.text]),
    )
    message = f'Is "{shared}" for the whole list, or only {texts[-1]}? Put "{verb.text}" before each amount.'
    raise Mistake(replace(ending.problem(message), rewordings=offers))
