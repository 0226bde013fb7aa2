"""Named palettes, and the part that each colour of a palette plays."""

from dataclasses import dataclass

from tileart.drawing.colours import BLACK, WHITE, Colour, contrast, lightness, mix

_READABLE, _READS_WELL = 3, 4.5
"""The contrasts that WCAG asks of large and of small text."""


@dataclass(frozen=True)
class Palette:
    """The background, the main ink, an accent, and up to two more. Colours that are left out are mixed."""

    colours: tuple[Colour, ...]

    @property
    def paper(self) -> Colour:
        """The background."""
        return self.colours[0]

    @property
    def ink(self) -> Colour:
        """The colour of lines and paths."""
        return self.colours[1]

    @property
    def has_light_ink(self) -> bool:
        """Whether its ink is lighter than its paper."""
        return lightness(self.ink) > lightness(self.paper)

    @property
    def has_one_ink(self) -> bool:
        """Whether it has only one colour besides the paper's."""
        return len(set(self.colours)) <= 2

    @property
    def darker(self) -> Colour:
        """The ink or the paper, whichever is darker."""
        return min(self.paper, self.ink, key=lightness)

    @property
    def accent(self) -> Colour:
        """Flowers, arrows and solutions."""
        return self._given_or(2, self.ink)

    @property
    def second(self) -> Colour:
        """Leaves, and the inside of pipes."""
        return self._given_or(3, mix(self.ink, self.paper, 0.35))

    @property
    def third(self) -> Colour:
        """Small highlights."""
        return self._given_or(4, mix(self.accent, self.paper, 0.5))

    @property
    def text(self) -> Colour:
        """The ink if it can be read on the background, or else black or white."""
        return self.ink if contrast(self.ink, self.paper) >= _READABLE else self.strongest_on(self.paper)

    def strongest_on(self, ground: Colour) -> Colour:
        """The paper or the ink, if one can be read well on this ground, or else black or white."""
        return max((self.paper, self.ink, BLACK, WHITE), key=lambda colour: min(contrast(colour, ground), _READS_WELL))

    def _given_or(self, place: int, mixed: Colour) -> Colour:
        return self.colours[place] if place < len(self.colours) else mixed


PALETTES = {
    name: Palette(tuple(f"#{colour}" for colour in colours.split()))
    for name, colours in {
        "ink": "f6f1e7 1b2a41 d1495b 5b7fa3 edae49",
        "print": "ffffff 000000 000000 ffffff ffffff",
        "midnight": "101c30 f0e3c4 ff7a59 2f5d7c f2c14e",
        "garden": "f7f1df 2b4a36 c5423f 6f9a58 e8b23f",
        "delft": "f8f7f1 16337a 2450a8 6f92cf c9d8ef",
        "lagoon": "f3eee2 0f4c5c e36414 5fb0b0 f4c15d",
        "terracotta": "f8ecda a4442a 23404e e59f71 f2c879",
        "plum": "fbf1ea 4a1d46 d9731a c9809f f3c98b",
        "bauhaus": "f3ecdc 1d3557 d7402b 2a9d8f f0b429",
        "circuit": "0b3d2c d98f4e f7d774 1f7a55 f1f5ec",
        "indigo": "16264c f4efe2 e0694c 6f93c4 e3c27d",
        "vellum": "f1e4c3 33231a a8321f d2a03a 3f7a8c",
        "aurora": "0d1226 ffd66b ff6f7d 35c9c0 9a7bff",
        "ember": "1a1016 ffe9b0 f0762b a3294a fbb53c",
        "harbour": "fcfaf5 10294b c4500a 56a8dd f5cf55",
        "heather": "fbf8f3 35104f 2f668c 35ab7f d5dd45",
        "atlas": "f6f0df 1c3a50 5d9455 4f9db3 ecd49c",
        "afterglow": "101c30 ea5b3c f7a34b 3f9aa3 fbe9c6",
        "zellige": "f7efdc 10214a 1f879a b5402a e6ac3c",
        "emerald": "0f2f2a e0bb66 c4503a 5fa896 f1e9d2",
        "slate": "ffffff 1c1f24 565c66 9298a1 cdd1d6",
    }.items()
}

COLOUR_BLIND_SAFE = (
    "ink",
    "print",
    "lagoon",
    "plum",
    "bauhaus",
    "circuit",
    "vellum",
    "aurora",
    "harbour",
    "heather",
    "atlas",
    "zellige",
    "emerald",
)
"""Any two of their colours stay apart under simulated deuteranopia and protanopia."""
GREY_SAFE = ("print", "garden", "ember", "harbour", "heather", "emerald", "slate")
"""Any two of their colours differ in lightness, and so stay apart in a grey print."""
