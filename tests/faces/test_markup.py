import pytest

from cardwright.faces.marks import mark_for
from cardwright.faces.markup import parse, unknown_icons


def icon_for(word):
    return {"r": "fire", "pip": "circle"}.get(word.lower()) or mark_for(word)


def styled(text):
    def shown(run):
        style = "b" * run.get("bold", False) + "i" * run.get("italic", False)
        words = f"@{run['icon']}" if "icon" in run else run["text"]
        return f"{style}({words})" if style else words

    return "|".join("".join(map(shown, runs)) for runs in parse(text, icon_for))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Pay {coin} or [fire] to gain {2}.", "Pay @coin or @fire to gain ②."),
        ("{R}{R} [R] [Heart] <gold>", "@fire@fire @fire @heart @coin"),
        ('<img src="icons/pip.png" width="9"/> ![](coin.svg)', "@circle @coin"),
        ("<u>Once</u> &amp; <i>for <u>all</u> time</i>", "i(Once) & i(for )i(all)i( time)"),
        ("&lt;b&gt;x&lt;/b&gt; &#8594;&#1;", "<b>x</b> →"),
        ("Pick: <ul><li>one</li><li>two</li></ul>", "Pick:|• one|• two"),
        ("<ol><li>one<li>two</ol>", "1. one|2. two"),
        ("Pick:\n- one\n* two", "Pick:|• one|• two"),
        ('<p>One</p><p><span style="color:red">Two</span></p>', "One|Two"),
        ("_it_, __bold__ and [b]more[/b]", "i(it), b(bold) and b(more)"),
        ("Deal ~~3~~ 2 <s>more</s>.", "Deal 2."),
        ("10<sup>2</sup> H<sub>2</sub>O", "10² H₂O"),
    ],
)
def test_other_tools_markup_is_drawn(typed, meant):
    assert styled(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "[Action] Draw. [1] <Spell>",
        "I like ____ and __ or _.",
        "snake_case_name",
        "R&D; AT&T &copyright;",
        "- 1 gold\n- 2 wood",
        "- Old saying",
        "~~ The End ~~",
    ],
)
def test_what_only_looks_like_it_stays_as_typed_with_no_warning(typed):
    assert styled(typed) == typed.replace("\n", "|")
    assert unknown_icons(parse(typed, icon_for)) == []


def test_an_icon_whose_meaning_is_not_known_stays_as_typed_and_is_named():
    typed = ["{G}", "{W/U}", "[zap]", "{{ore2}}", '<img src="art/zap.png">']
    assert styled(" ".join(typed)) == " ".join(typed)
    assert unknown_icons(parse(" ".join(typed), icon_for)) == typed
