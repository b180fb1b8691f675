"""Measures printed files as a print shop would: from the PDF or the picture alone."""

from typing import NamedTuple

import numpy as np
import pikepdf
import pypdfium2 as pdfium
from PIL import Image


class Word(NamedTuple):
    """A word's middle, in points from the page's bottom left, and the way that it reads."""

    x: float
    y: float
    heading: tuple[int, int]


def texts(path):
    with pdfium.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def picture(path, page=0, dpi=72):
    with pdfium.PdfDocument(path) as pdf:
        return pdf[page].render(scale=dpi / 72).to_pil().convert("RGB")


def letters(path, page):
    """Each visible letter on a page, with its box: left, bottom, right, top."""
    with pdfium.PdfDocument(path) as pdf:
        text = pdf[page].get_textpage()
        every = ((chr(pdfium.raw.FPDFText_GetUnicode(text, at)), at) for at in range(text.count_chars()))
        return [(letter, text.get_charbox(at)) for letter, at in every if letter.strip()]


def find(path, page, word):
    """Every place where a word stands on a page."""
    found, every = [], letters(path, page)
    spelt = "".join(letter for letter, _ in every)
    for start in (at for at in range(len(spelt)) if spelt.startswith(word, at)):
        lefts, bottoms, rights, tops = zip(*(box for _, box in every[start : start + len(word)]), strict=True)
        across, up = lefts[-1] - lefts[0], bottoms[-1] - bottoms[0]
        heading = (round(across / abs(across)), 0) if abs(across) > abs(up) else (0, round(up / abs(up)))
        found.append(Word((min(lefts) + max(rights)) / 2, (min(bottoms) + max(tops)) / 2, heading))
    return found


def operations(holder):
    """Every drawing operation of a page, those of the forms it uses too."""
    for operands, operator in pikepdf.parse_content_stream(holder):
        yield str(operator), list(operands)
        if str(operator) == "Do" and (used := holder.Resources.XObject[operands[0]]).Subtype == "/Form":
            yield from operations(used)


def things(pdf, key, value):
    holders = (each for each in pdf.objects if isinstance(each, pikepdf.Dictionary | pikepdf.Stream))
    return [each for each in holders if each.get(key) == value]


def box(page, name):
    return [round(float(number), 2) for number in page[name]]


def painting(size, seed=1):
    """Blotches of every size, with the fine detail shared by the three colours, as in real art."""
    chance = np.random.default_rng(seed)
    levels = np.full((size[1], size[0], 3), 128.0)
    for blotch, strength, colours in ((200, 60, 3), (40, 30, 3), (8, 24, 1), (2, 12, 1)):
        noise = chance.integers(0, 256, (size[1] // blotch + 1, size[0] // blotch + 1, colours), np.uint8)
        smooth = Image.fromarray(noise.repeat(3 // colours, axis=2)).resize(size, Image.Resampling.BICUBIC)
        levels += (np.asarray(smooth) / 128 - 1) * strength
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def near(colour, other, within=12):
    return all(abs(one - two) <= within for one, two in zip(colour, other, strict=True))
