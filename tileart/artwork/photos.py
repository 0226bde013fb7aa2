"""The one reader of photographs and other images, for tile art, masks and pictures."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from PIL import Image, ImageCms, UnidentifiedImageError

from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_ORIENTATION = 0x0112
_TURNS = ("FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_270", "TRANSVERSE", "ROTATE_90")
"""What EXIF's orientations 2 to 8 ask for."""


@contextmanager
def _reading(most_megapixels: int) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise ConfigError(f"has more than the limit of {most_megapixels} megapixels", "Save a smaller copy.") from None
    except MemoryError:
        raise
    except Exception:  # each decoder fails in its own way
        raise ConfigError("holds an image that is damaged", "Save it again, as PNG or JPEG.") from None


def _formats_for(data: bytes) -> tuple[str, ...]:
    """The formats that Pillow may try. HEIC's decoder is slow to load, so only a file that may need it loads it."""
    if data[4:8] != b"ftyp":  # how the container of both HEIC and AVIF starts
        return _FORMATS
    import pillow_heif

    pillow_heif.register_heif_opener()
    return "AVIF", "HEIF"


def opened(data: bytes, most_megapixels: int) -> Image.Image | None:
    """The image with only its header read, or None if the data is of another kind."""
    with _reading(most_megapixels), suppress(UnidentifiedImageError):
        image = Image.open(io.BytesIO(data), formats=_formats_for(data))
        if image.width * image.height > most_megapixels * 10**6:
            raise Image.DecompressionBombError
        return image
    return None


def developed(image: Image.Image, name: str = "") -> Image.Image:
    """An opened image as a viewer shows it: upright, in 8-bit sRGB with alpha. Warnings are given under `name`."""
    with _reading(0):
        deep = image.format == "PNG" and image.tile[0][3] == "RGB;16B"  # type: ignore[attr-defined]
        image.load()
        if deep and "transparency" in image.info:  # Pillow narrows the pixels, but not the colour that is clear
            image.info["transparency"] = tuple(channel >> 8 for channel in image.info["transparency"])
        narrow = _narrowed(image) if image.mode.startswith(("I", "F")) else image
        shown = narrow.convert("RGBA")
    try:
        if profile := image.info.get("icc_profile"):
            shown = _in_srgb(narrow if narrow.mode == "CMYK" else shown, profile) or shown
    except (ImageCms.PyCMSError, OSError, TypeError, ValueError):
        if name:
            warn(f"{name} has a colour profile that cannot be used, so its colours are taken as they stand")
    # Cameras write all sorts of tags. Only this one matters, and a viewer ignores it too if it makes no sense.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        shown = shown.transpose(Image.Transpose[dict(enumerate(_TURNS, 2))[int(image.getexif()[_ORIENTATION])]])
    shown.info = {}
    return shown


def _narrowed(image: Image.Image) -> Image.Image:
    """Pillow would clip deep greys to white. Those of 32 bits have no set white, so their lightest serves."""
    tones = np.asarray(image)
    if image.mode.startswith("I;16") or (image.mode, image.format) == ("I", "PPM"):
        greys = Image.fromarray((tones >> 8).astype(np.uint8))
    else:
        greys = Image.fromarray((tones.astype(np.float32) * (255 / max(float(tones.max()), 1e-9))).clip(0).astype("u1"))
    if "transparency" in image.info:
        greys.putalpha(Image.fromarray(tones != image.info["transparency"]))
    return greys


def _in_srgb(image: Image.Image, embedded: bytes) -> Image.Image | None:
    """None if the profile is itself a form of sRGB, since converting would only add rounding."""
    profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
    mode = {"GRAY": "L", "CMYK": "CMYK"}.get(profile.profile.xcolor_space, "RGB")
    if (mode == "CMYK") != (image.mode == "CMYK"):
        raise ValueError("the profile is for another kind of image")
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    transform = ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), mode, "RGB", intent, flags)
    probe = Image.fromarray((np.indices((6, 6, 6)).T.reshape(1, -1, 3) * 51).astype(np.uint8)).convert(mode)
    if np.abs(np.asarray(transform.apply(probe), dtype=int) - np.asarray(probe.convert("RGB"))).max() <= 3:
        return None
    converted = transform.apply(image.convert(mode))
    converted.putalpha(255 if mode == "CMYK" else image.getchannel("A"))
    return converted
