"""A remedy in the terms of the pages. One that they have no way to apply is left out."""

from cardwright.remedies import Remedy

_ROLES = {"count": "Copies", "text": "Rules text"}  # as the Print page labels them
_ANYWHERE = {"replay": "download its record", "shelf": "open it on the home page"}
_CONTROLS = {
    "column": "change it under Columns",
    "header": 'untick "The first row names the columns"',
    "tab": "tick what you want under Tabs",
    "encoding": "choose its encoding",
    "size": "choose another size",
    "paper": "choose other paper",
    "base_url": "give their web address",
}
_EDITS = {"column": "change its header", "tab": "save it as a file of its own"}


def with_controls(remedy: Remedy) -> str:
    """On the Print page, which can correct how a list is read."""
    if remedy.leave_out:
        return ""
    if role := _role_wanted(remedy):
        return f"set it to {_ROLES.get(role, role.capitalize())} under Columns"
    if remedy.setting == "header" and remedy.values:
        return "say below what each column holds"
    return {**_ANYWHERE, **_CONTROLS}.get(remedy.setting, "")


def by_editing(remedy: Remedy) -> str:
    """Wherever a list can be put right only by editing it."""
    if remedy.leave_out or remedy.values == ["copies", "none"]:
        return ""
    if role := _role_wanted(remedy):
        return f'head it "{_ROLES.get(role, role).split()[-1].capitalize()}"'
    if remedy.setting == "header" and not remedy.values:
        return "add a header row above it"
    return {**_ANYWHERE, **_EDITS}.get(remedy.setting, "")


def _role_wanted(remedy: Remedy) -> str:
    return remedy.values[0] if remedy.setting == "column" and remedy.values[1:] not in ([], ["none"]) else ""
