"""`cardwright rules`"""

from cardwright.cli.flags import BoxFlags, Json, with_box_flags
from cardwright.cli.output import console, plain, print_json
from cardwright.library.unfinished import HOW_TO_START, is_free


@with_box_flags
def command(flags: BoxFlags, as_json: Json = False) -> None:
    """Read a game's rules, and see its options and bots."""
    from cardwright.cli.terminal.pages import show_bots, show_rules
    from cardwright.library.roster import bots_of

    box = flags.open()
    if as_json:
        print_json(
            {"title": box.title, "rules": box.rules_page, "options": box.options, "bots": [*bots_of(box)]}
        )
        return
    show_rules(box)
    if is_free(box):
        console().print(plain(f"It has no rules yet for a turn. {HOW_TO_START}"))
    else:
        show_bots(box)
