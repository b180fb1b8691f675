"""A remedy as a flag. Its setting is the flag's name."""

from cardwright.cli.shell import quoted, typed
from cardwright.remedies import Remedy


def as_flag(remedy: Remedy) -> str:
    flag, values = "--" + remedy.setting.replace("_", "-"), remedy.values
    if remedy.setting == "replay":
        return ": " + typed("replay", values[0], *(["--game", values[1]] if values[1:] else []))
    if remedy.setting == "serve":
        return f"type `{typed('serve', *values)}`"
    if remedy.setting == "shelf":
        return f"type `{typed('unpack', 'PACK', flag)}`"
    if remedy.leave_out:
        return f"leave out {flag}"
    return f"pass {flag} {quoted(['='.join(values)])}" if values else f"pass {flag}"


def for_the_host(remedy: Remedy) -> str:
    """On a page, for what only the command line can set."""
    if remedy.setting not in ("host", "url"):
        return as_flag(remedy)
    return f"start it with “{typed('serve', '--' + remedy.setting, *(remedy.values or ['ADDRESS']))}”"
