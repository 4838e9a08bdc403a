"""Postil's five colours, as other readers are to show them."""

import colorsys

Rgb = tuple[float, float, float]

COLOURS: dict[str, Rgb] = {
    "yellow": (1.0, 0.87, 0.3),
    "green": (0.5, 0.87, 0.5),
    "blue": (0.5, 0.76, 1.0),
    "pink": (1.0, 0.58, 0.7),
    "purple": (0.76, 0.6, 1.0),
}
# The hue, in degrees, at which each colour ends. Red counts as pink, and orange as yellow.
_HUES = ((18, "pink"), (72, "yellow"), (170, "green"), (252, "blue"), (310, "purple"))


def nearest_colour(rgb: Rgb) -> str:
    hue, saturation, _ = colorsys.rgb_to_hsv(*rgb)
    if saturation < 0.1:
        return "yellow"
    return next((name for end, name in _HUES if hue * 360 < end), "pink")
