"""The one reader of photographs and other images, for tile art, masks and pictures."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product

import numpy as np
from PIL import ExifTags, Image, ImageChops, ImageCms, UnidentifiedImageError
from PIL.PngImagePlugin import PngImageFile

from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn

MAX_MEGAPIXELS = 40
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_TRANSPOSE_FOR_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_MODE_OF_COLOUR_SPACE = {"GRAY": "L", "CMYK": "CMYK"}
_PROBE_LEVELS = 6
_ROUNDING = 3
"""How far, out of 255, a profile may move a colour and still be a form of sRGB."""


@contextmanager
def _decoder_errors(most_megapixels: int) -> Iterator[None]:
    """Silence Pillow's warnings, and turn its failures into our errors."""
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


def open_image(data: bytes, most_megapixels: int = MAX_MEGAPIXELS) -> Image.Image | None:
    """Read an image's header, but not yet its pixels. Return None if the data is not an image."""
    with _decoder_errors(most_megapixels), suppress(UnidentifiedImageError):
        image = Image.open(io.BytesIO(data), formats=_formats_for(data))
        if image.width * image.height > most_megapixels * 10**6:
            raise Image.DecompressionBombError
        return image
    return None


def decode(image: Image.Image, name: str = "") -> Image.Image:
    """Decode an open image as a viewer shows it: upright, in 8-bit sRGB with alpha. Warnings are given under `name`."""
    with _decoder_errors(MAX_MEGAPIXELS):
        eight_bit = _load_in_8_bits(image)
        rgba = eight_bit.convert("RGBA")

    if profile := image.info.get("icc_profile"):
        source = eight_bit if eight_bit.mode == "CMYK" else rgba
        try:
            rgba = _convert_to_srgb(source, profile) or rgba
        except (ImageCms.PyCMSError, OSError, TypeError, ValueError):
            if name:
                warn(f"{name} has a colour profile that cannot be used, so its colours are taken as they stand")

    # Cameras write all sorts of tags. Only this one matters, and a viewer ignores it too if it makes no sense.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        orientation = int(image.getexif()[ExifTags.Base.Orientation])
        rgba = rgba.transpose(_TRANSPOSE_FOR_ORIENTATION[orientation])
    rgba.info = {}
    return rgba


def encode_png(image: Image.Image, **options: int) -> bytes:
    """The bytes of a PNG file of the image. `options` are Pillow's."""
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def _load_in_8_bits(image: Image.Image) -> Image.Image:
    """Read an image's pixels, with at most 8 bits to a channel."""
    is_16_bit_rgb = isinstance(image, PngImageFile) and image.tile[0][3] == "RGB;16B"
    image.load()
    if is_16_bit_rgb and "transparency" in image.info:  # Pillow narrows the pixels, but not the colour that is clear
        image.info["transparency"] = tuple(channel >> 8 for channel in image.info["transparency"])
    has_deep_greys = image.mode.startswith(("I", "F"))
    return _narrow_greys(image) if has_deep_greys else image


def _narrow_greys(image: Image.Image) -> Image.Image:
    """Scale greys of 16 or 32 bits down to 8. Pillow would clip them to white."""
    tones = np.asarray(image)
    is_16_bit = image.mode.startswith("I;16") or (image.mode == "I" and image.format == "PPM")
    if is_16_bit:
        narrow_tones = tones >> 8
    else:
        white = max(float(tones.max()), 1e-9)  # 32 bits have no set white, so the lightest tone serves
        narrow_tones = (tones.astype(np.float32) * (255 / white)).clip(0)
    greys = Image.fromarray(narrow_tones.astype(np.uint8))
    if "transparency" in image.info:
        greys.putalpha(Image.fromarray(tones != image.info["transparency"]))
    return greys


def _convert_to_srgb(image: Image.Image, embedded_profile: bytes) -> Image.Image | None:
    """Convert an image from its colour profile, or return None if that would only add rounding."""
    profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded_profile))
    mode = _MODE_OF_COLOUR_SPACE.get(profile.profile.xcolor_space, "RGB")
    if (mode == "CMYK") != (image.mode == "CMYK"):
        raise ValueError("the profile is for another kind of image")
    transform = ImageCms.buildTransform(
        profile,
        ImageCms.createProfile("sRGB"),
        mode,
        "RGB",
        renderingIntent=ImageCms.Intent.RELATIVE_COLORIMETRIC,
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )
    if _changes_nothing(transform, mode):
        return None
    converted = transform.apply(image.convert(mode))
    converted.putalpha(255 if mode == "CMYK" else image.getchannel("A"))
    return converted


def _changes_nothing(transform: ImageCms.ImageCmsTransform, mode: str) -> bool:
    """Whether a transform leaves colours from all over the RGB cube as they are."""
    levels = np.linspace(0, 255, _PROBE_LEVELS, dtype=np.uint8)
    colours = np.array(list(product(levels, repeat=3)))
    probe = Image.fromarray(colours[np.newaxis]).convert(mode)
    differences = ImageChops.difference(transform.apply(probe), probe.convert("RGB"))
    return bool(np.asarray(differences).max() <= _ROUNDING)
