"""The Cards view: previews, imports and exports."""
