"""`cardwright rules`"""

from cardwright.cli.flags import BoxFlags, with_box_flags


@with_box_flags
def command(flags: BoxFlags) -> None:
    """Read a game's rules, and see its options and bots."""
    from cardwright.cli.terminal.pages import show_bots, show_rules

    box = flags.open()
    show_rules(box)
    show_bots(box)
