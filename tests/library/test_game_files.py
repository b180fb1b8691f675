from PIL import Image

from cardwright.engine.card import Card
from cardwright.library.game_files import look_files


def test_a_looks_files_are_those_that_it_names_or_its_cards_use_and_no_others(tmp_path):
    for name in ("ore", "unused", "cub", "wolf", "holiday"):
        Image.new("RGB", (4, 4)).save(tmp_path / f"{name}.png")
    (tmp_path / "look.toml").write_text('[icons]\nore2 = "ore.png"\nspare = "unused.png"\n')
    other_face = {"back text": "Howl.", "back art": "wolf.png"}
    card = Card("Cub", text="Gain {{ore2}}.", art="cub", cells=other_face)
    assert set(look_files([card], tmp_path)) == {"look.toml", "ore.png", "unused.png", "cub.png", "wolf.png"}
