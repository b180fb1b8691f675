"""Screen colours as a press's inks, by way of its ICC profile."""

import io
from functools import cached_property
from pathlib import Path

from PIL import Image, ImageCms, ImageFilter

from cardwright.errors import InputError
from cardwright.printing.order import PROFILES
from cardwright.remedies import Remedy

INK_LIMIT = 2.4  # the most that print shops allow
_AIM = 2.3  # compressing a picture moves its inks a little, and must not take them past the limit
MAX_MEGABYTES = 30
_STEPS = 33  # along each side of the table that converts pictures
_SHIPPED = Path(__file__).parent / "profiles"

Inks = tuple[float, float, float, float]


class Press:
    """A printing condition: one that we ship, by name, or the user's own profile."""

    def __init__(self, profile: str | Path) -> None:
        path = profile if isinstance(profile, Path) else _SHIPPED / f"{profile}.icc"
        self.registered = "" if isinstance(profile, Path) else PROFILES[profile].registered
        self.warnings: list[str] = []
        self._mixed: dict[tuple[float, ...], Inks] = {}
        try:
            if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
                raise _unusable(path, f"is over the limit of {MAX_MEGABYTES} MB")
            self.profile = path.read_bytes()
            opened = _Profile(io.BytesIO(self.profile))
            if (opened.profile.device_class, opened.profile.xcolor_space) != ("prtr", "CMYK"):
                raise _unusable(path, "does not describe a CMYK press")
            screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
            self._to_inks = _transform(screen, opened, "RGB", "CMYK")
            self._to_screen = _transform(opened, screen, "CMYK", "RGB")
        except (OSError, ImageCms.PyCMSError):
            raise _unusable(path, "is damaged, or is not an ICC colour profile") from None
        self.name = (opened.profile.profile_description or path.stem).strip()
        if opened.profile.version >= 4:
            self.warnings.append(
                f"The profile {path.name} is ICC version 4, which PDF/X-1a does not allow. "
                "Ask your shop for version 2."
            )

    def mix(self, *colour: float) -> Inks:
        """For a grey, an RGB or a CMYK colour, as a picture would have it. Inks that were given are kept."""
        if len(colour) == 4:
            return _limited(INK_LIMIT - 0.002, *colour)  # less what rounding may add
        if colour not in self._mixed:
            levels = bytes(round(255 * level) for level in colour) * (3 // len(colour))
            (self._mixed[colour],) = self._converted(levels)
        return self._mixed[colour]

    def plain(self, *colour: float) -> Inks:
        """The same, but a grey takes black ink alone, which stays sharp if the inks are out of register."""
        if len(colour) == 4 or min(colour) < max(colour):
            return self.mix(*colour)
        if colour[0] in (0, 1):
            return 0, 0, 0, 1 - colour[0]
        return 0, 0, 0, sum(grey > 255 * colour[0] for grey in self._greys[1:]) / 255

    def separate(self, picture: Image.Image) -> Image.Image:
        return picture.filter(self._table)

    def _converted(self, levels: bytes) -> list[Inks]:
        inks = self._to_inks.apply(Image.frombytes("RGB", (len(levels) // 3, 1), levels)).tobytes()
        return [_limited(_AIM, *(ink / 255 for ink in inks[at : at + 4])) for at in range(0, len(inks), 4)]

    @cached_property
    def _greys(self) -> bytes:
        """How light each strength of black ink looks."""
        ramp = Image.frombytes("CMYK", (256, 1), b"".join(bytes([0, 0, 0, ink]) for ink in range(256)))
        return self._to_screen.apply(ramp).convert("L").tobytes()

    @cached_property
    def _table(self) -> ImageFilter.Color3DLUT:
        steps = [round(255 * step / (_STEPS - 1)) for step in range(_STEPS)]
        cube = bytes(level for b in steps for g in steps for r in steps for level in (r, g, b))
        table = [ink for inks in self._converted(cube) for ink in inks]
        return ImageFilter.Color3DLUT(_STEPS, table, channels=4, target_mode="CMYK")


class _Profile(ImageCms.ImageCmsProfile):
    def tobytes(self) -> bytes:
        """Pillow attaches this to all that it converts, which takes far longer than converting a colour."""
        return b""


def _transform(
    source: ImageCms.ImageCmsProfile, result: ImageCms.ImageCmsProfile, *modes: str
) -> ImageCms.ImageCmsTransform:
    # Optimising takes longer than converting the few colours that pass this way.
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOOPTIMIZE
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    return ImageCms.buildTransform(source, result, modes[0], modes[1], intent, flags)


def _limited(limit: float, *inks: float) -> Inks:
    """Black takes the place of the grey that the other three make; if that is not enough, they thin."""
    *colours, black = inks
    if sum(inks) > limit:
        worth = 1.5 * (1 - black)  # of black, for each part of all three
        grey = min(*colours, (sum(inks) - limit) / (3 - worth))
        black = min(1, black + worth * grey)
        scale = min(1, (limit - black) / (sum(colours) - 3 * grey or 1))
        colours = [(ink - grey) * scale for ink in colours]
    return colours[0], colours[1], colours[2], black


def _unusable(path: Path, fault: str) -> InputError:
    return InputError(
        f"The profile {path.name} {fault}. Ask your shop for the .icc file of its press.",
        Remedy("To use the usual one", "profile", leave_out=True),
    )
