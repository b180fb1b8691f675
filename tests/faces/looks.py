"""Folders and cards for trying layouts on."""

import shutil
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw

from cardwright.engine.card import Card
from cardwright.faces.marks import FONTS

SENTENCE = "Whenever a rival draws a card, you may discard one. "
MOON_BASE = [
    Card("Rock Eater", type="Beast", text="Gain {{ore}}.", figures={"Cost": "3", "Attack": "2", "HP": "4"}),
    Card("Old Drill", type="Relic", text="Dig twice, then rest.", figures={"Cost": "5", "Rarity": "Rare"}),
    Card("Dust Storm", text="Nobody moves.", tab="Events"),
]


def moon_base(folder):
    """The sample look of format 2, with the files that it names."""
    shutil.copy(Path(__file__).parent / "look-2.toml", folder / "look.toml")
    for name in ("art", "fonts"):
        (folder / name).mkdir()
    Image.new("RGB", (300, 300), "#f0f").save(folder / "art/ore.png")
    frame = Image.new("RGBA", (750, 1050))
    ImageDraw.Draw(frame).rectangle((0, 0, 749, 1049), outline="#00f", width=30)
    frame.save(folder / "art/frame.png")
    with TTFont(FONTS / "ClearSans-BoldItalic.ttf") as font:  # slanted and heavy: like no font of ours
        for name in font["name"].names:
            name.string = "Regular" if name.nameID in (2, 17) else "Mine"
        font["OS/2"].usWeightClass, font["OS/2"].fsSelection, font["head"].macStyle = 400, 64, 0
        font.save(folder / "fonts/Mine.ttf")
    return folder


def cards_for(layout, folder):
    """A usual card for a layout, then a long one, an empty one, and one in another script."""
    sky = Image.linear_gradient("L").resize((900, 1200)).convert("RGB")
    ImageDraw.Draw(sky).ellipse((200, 300, 600, 700), fill="#fc3")
    sky.save(folder / "sky.png")
    figures = {
        "playing": {"Rank": "7"},
        "choices": {"Option 1": "Dig deeper", "Option 2": "Move on"},
        "token": {"Value": "3"},
        "art-only": {},
    }.get(layout, {"Cost": "3", "Attack": "2", "Health": "4"})
    art = "" if layout in ("prompt", "plain", "choices") else "sky.png"
    words = layout != "art-only"
    return [
        Card("Dusk Warden", type="Hearts", text="**Guard.** Gain 1 {{heart}}." * words, figures=figures),
        Card("The Patient Keeper", text=SENTENCE * (1 if layout == "token" else 3) * words, art=art),
        Card("Well"),
        Card("Страж", type="Ωμέγα", text="Противник берёт карту." * words, figures=figures),
    ]
