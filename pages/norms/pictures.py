"""Pictures that are matrices: a number for each pixel."""

from functools import cache

import numpy as np

from occamlab.core.arrays import Floats

# The pixels of each digit fill whole rows and columns that no other digit uses. So each digit is a
# pair of singular vectors, and can be given any singular value.
_FACE = """
    5......................5
    5......................5
    ........................
    ..11111..........11111..
    ..11111..........11111..
    ..11111..........11111..
    ..11111..........11111..
    ..11111..........11111..
    .4....................4.
    .......33......33.......
    .........222222.........
    .........222222.........
    ........................
    ........................
"""
_MELON_PIXELS = 56
# Where the names of the five parts go, as (column, row).
FACE_LABELS = np.array([(8.2, 5), (11.5, 12.5), (5.6, 9.3), (1.5, 9.3), (1.7, 0.5)])


def face(singular_values: Floats) -> Floats:
    """A picture with these singular values, five at most: its eyes, mouth, dimples, cheeks and ears."""
    drawing = np.array([list(row) for row in _FACE.split()])
    parts = [drawing == str(digit + 1) for digit in range(len(singular_values))]
    return np.tensordot(singular_values, [part / np.sqrt(part.sum()) for part in parts], axes=1)


@cache
def melon() -> Floats:
    """A tilted slice of watermelon, with a rind and seeds."""
    fine = 4
    across, down = np.meshgrid(*[np.linspace(-1, 1, fine * _MELON_PIXELS)] * 2)
    place = (across - 0.1 + 1j * (down + 0.3)) * np.exp(-0.35j)
    radius = np.abs(place)
    shade = np.select([place.imag < 0, radius < 0.68, radius < 0.76, radius < 0.88], [0, 0.45, 0.08, 1])
    for seed in (*0.5 * np.exp(1j * np.linspace(0.4, 2.74, 5)), *0.25 * np.exp([0.9j, 2.24j])):
        shade[np.abs(place - seed) < 0.06] = 1
    pixels = shade.reshape(_MELON_PIXELS, fine, _MELON_PIXELS, fine).mean(axis=(1, 3))
    return pixels[np.ix_(pixels.any(axis=1), pixels.any(axis=0))]
