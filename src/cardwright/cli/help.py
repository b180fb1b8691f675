"""Help pages without the Python types and inequalities that Typer puts beside each flag."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


def _simplify(parameters: list[Any]) -> None:
    for each in parameters:
        shown = each.metavar if each.param_type_name == "option" else None
        each.display_type_rich = lambda ctx, shown=shown: shown
        each._get_number_range_help_str = lambda: None  # a number out of range is told the range


class PlainCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _simplify(self.get_params(ctx))
        super().format_help(ctx, formatter)


class PlainGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _simplify(self.get_params(ctx))
        super().format_help(ctx, formatter)
