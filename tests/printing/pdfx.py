"""Checks a file against the rules of PDF/X-1a:2003, and a shop's limit on ink, from the file alone."""

import io

import numpy as np
import pikepdf
from PIL import Image, ImageCms

from tests.printing.measuring import box, things

# All that a page in device inks needs. The rest of PDF's operators set other colours, or transparency.
ALLOWED = set("q Q cm w J j M d m l c v y h re S s f f* B B* b b* n W W* k K Do".split())  # noqa: SIM905
ALLOWED |= set("BT ET Tf Tm Tr Tj TJ BDC EMC cs CS scn SCN".split())  # noqa: SIM905
FORBIDDEN = {"/SMask", "/Group", "/ExtGState", "/TR", "/OPI", "/Alternates", "/OC", "/OCProperties", "/Ref"}
FORBIDDEN |= {"/Annots", "/AA", "/OpenAction", "/AcroForm", "/Names", "/F", "/PrintScaling", "/CharProcs"}


def inks_of(image):
    """Rows of pixels, each four levels from 0 to 255."""
    if image.Filter == "/DCTDecode":
        assert image.Decode == [1, 0] * 4  # which Pillow takes for granted
        return np.asarray(Image.open(io.BytesIO(image.read_raw_bytes())))
    return np.frombuffer(image.read_bytes(), np.uint8).reshape(int(image.Height), int(image.Width), 4)


def pictures(pdf):
    return [image for image in things(pdf, "/Subtype", "/Image") if not image.get("/ImageMask")]


def faults(path):
    with pikepdf.open(path) as pdf:
        checks = (_of_the_file, _of_objects, _of_pages, _of_ink)
        return sorted({fault for check in checks for fault, holds in check(pdf) if not holds})


def _of_the_file(pdf):
    info = pdf.docinfo
    yield "syntax", not pdf.check_pdf_syntax()
    yield "version", pdf.pdf_version == "1.4" and not things(pdf, "/Type", "/ObjStm")
    yield "encrypted", not pdf.is_encrypted
    yield "id", "/ID" in pdf.trailer
    yield "claim", info.get("/GTS_PDFXVersion") == "PDF/X-1a:2003"
    yield "title and dates", all(str(info.get(key, "")) for key in ("/Title", "/CreationDate", "/ModDate"))
    yield "trapped", info.get("/Trapped") == pikepdf.Name("/False")
    intents = [each for each in pdf.Root.get("/OutputIntents", []) if each.S == "/GTS_PDFX"]
    yield "intent", len(intents) == 1
    for intent in intents:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(intent.DestOutputProfile.read_bytes())).profile
        yield "intent", str(intent.OutputConditionIdentifier) and str(intent.Info)
        yield (
            "profile",
            (profile.device_class, profile.xcolor_space, int(profile.version)) == ("prtr", "CMYK", 2),
        )


def _dictionaries(thing):
    """Itself, and those written out inside it."""
    if isinstance(thing, pikepdf.Dictionary | pikepdf.Stream):
        yield thing
        parts = [value for _, value in thing.items()]
    else:
        parts = thing if isinstance(thing, pikepdf.Array) else []
    for part in parts:
        if isinstance(part, pikepdf.Object) and not part.is_indirect:
            yield from _dictionaries(part)


def _of_objects(pdf):
    for each in (found for thing in pdf.objects for found in _dictionaries(thing)):
        yield from ((key, False) for key in FORBIDDEN & set(each.keys()))
        yield "colour space", each.get("/ColorSpace", "/DeviceCMYK") == "/DeviceCMYK"
        yield "filter", each.get("/Filter", "/FlateDecode") in ("/FlateDecode", "/DCTDecode")
        yield "form", each.get("/Subtype") not in ("/Form", "/PS", "/OpenType")
        if each.get("/Type") == "/Font" and each.Subtype != "/Type0":
            yield (
                "font",
                {"/FontFile", "/FontFile2", "/FontFile3"} & set(each.get("/FontDescriptor", {}).keys()),
            )


def _of_pages(pdf):
    for page in pdf.pages:
        yield "boxes", "/TrimBox" in page and "/ArtBox" not in page
        nested = [box(page, name) for name in ("/MediaBox", "/BleedBox", "/TrimBox") if name in page]
        for place, edges in enumerate(zip(*nested, strict=True)):
            yield "boxes", list(edges) == sorted(edges, reverse=place > 1)
        depth = 0
        for operands, operator in pikepdf.parse_content_stream(page):
            name = str(operator)
            depth += (name == "q") - (name == "Q")
            yield "nesting", 0 <= depth <= 28
            yield f"operator {name}", name in ALLOWED
            if name in ("cs", "CS"):
                yield "colour space", operands[0] == "/Pattern"
            if name in ("k", "K"):
                yield "ink", sum(operands) <= 2.4 and all(0 <= ink <= 1 for ink in operands)
            if kind := {"Do": "/XObject", "Tf": "/Font", "scn": "/Pattern", "SCN": "/Pattern"}.get(name):
                yield "resource", str(operands[0]) in page.Resources.get(kind, {})
        yield "nesting", depth == 0


def _of_ink(pdf):
    for image in pictures(pdf):
        if image.get("/ColorSpace") == "/DeviceCMYK":
            yield "ink", inks_of(image).sum(axis=2).max() <= 2.4 * 255
    for ramp in things(pdf, "/FunctionType", 0):
        yield "ink", np.frombuffer(ramp.read_bytes(), np.uint8).reshape(-1, 4).sum(axis=1).max() <= 2.4 * 255
