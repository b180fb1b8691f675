"""`cardwright rules`"""

from cardwright.cli.flags import BoxFlags, Json, with_box_flags
from cardwright.cli.output import print_json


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
    show_bots(box)
