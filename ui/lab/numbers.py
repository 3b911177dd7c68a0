"""Numbers as people read them."""

import math
from numbers import Integral

_SUPERSCRIPT = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def superscript(exponent: int) -> str:
    return str(exponent).translate(_SUPERSCRIPT)


def _split(value: float, digits: int) -> tuple[str, int]:
    """The digits to show and, if the number is very large or small, its power of ten."""
    if isinstance(value, Integral) and abs(int(value)) < 10**15:
        return (f"{int(value):,}" if abs(int(value)) >= 10_000 else str(int(value))), 0
    if value == 0:
        return "0", 0
    mantissa, _, power = f"{float(value):.{digits - 1}e}".partition("e")
    if not -4 <= int(power) < 6:
        return mantissa, int(power)
    return f"{value:.{max(digits - 1 - int(power), 0)}f}", 0


def number(value: float, digits: int = 3) -> str:
    """Plain text with `digits` significant digits. Whole numbers are given in full.

    >>> number(0.5), number(-276.4), number(1.9694, 5), number(3.2e-9), number(12345)
    ('0.500', '−276', '1.9694', '3.20×10⁻⁹', '12,345')
    """
    if isinstance(value, float) and math.isinf(value):
        return "∞" if value > 0 else "−∞"
    shown, power = _split(value, digits)
    return shown.replace("-", "−") + (f"×10{superscript(power)}" if power else "")


def latex(value: float, digits: int = 3) -> str:
    r"""The same digits as `number`, for a formula.

    >>> print(latex(-3.2e-9))
    -3.20\times10^{-9}
    """
    if isinstance(value, float) and math.isinf(value):
        return r"\infty" if value > 0 else r"-\infty"
    shown, power = _split(value, digits)
    return shown.replace(",", r"\,") + (rf"\times10^{{{power}}}" if power else "")


def percent(share: float, decimals: int = 1) -> str:
    """
    >>> percent(0.368), percent(0.5)
    ('36.8%', '50%')
    """
    return f"{share * 100:.{decimals}f}".removesuffix("." + "0" * decimals).replace("-", "−") + "%"
