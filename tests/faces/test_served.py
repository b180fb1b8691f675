from PIL import Image

from cardwright.engine.card import Card
from cardwright.faces.face import faces
from cardwright.faces.served import files_of, with_urls


def test_art_is_given_an_address_and_listed_once(tmp_path):
    for name in ("owl.png", "back.png"):
        Image.new("RGB", (2, 2)).save(tmp_path / name)
    made = faces([Card("A", art="owl", back="back.png"), Card("B", art="owl"), Card("C")], tmp_path)
    served = with_urls(made, tmp_path, lambda path: f"art/{path.stem}")
    assert [face["art"] for face in served["faces"].values()] == ["art/owl", "art/owl", ""]
    assert served["backs"]["back.png"]["art"] == "art/back"
    assert files_of(made, tmp_path) == [tmp_path / "owl.png", tmp_path / "back.png"]
