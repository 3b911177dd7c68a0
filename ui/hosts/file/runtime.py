"""Pyodide and its packages, for the live site. Only this download ever reaches an outside host."""

import subprocess
import sys
from pathlib import Path

import pooch

from occamlab.core.errors import Refusal

VERSION = "314.0.3"
HOME = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
_WASM = "cp314-cp314-pyemscripten_2026_0_wasm32.whl"

# By the module that each brings.
WHEELS = {
    "numpy": f"numpy-2.4.3-{_WASM}",
    "scipy": f"scipy-1.18.0-{_WASM}",
    "sklearn": f"scikit_learn-1.8.0-{_WASM}",
    "joblib": "joblib-1.5.3-py3-none-any.whl",
    "threadpoolctl": "threadpoolctl-3.6.0-py3-none-any.whl",
    "python_calamine": f"python_calamine-0.12.0-{_WASM}",
}
SHA256 = {
    "pyodide.mjs": "5cfc46f5dcbaf2a16f26e2363f441873eb424762609cc03db00d6a2ace4d00e5",
    "pyodide.asm.mjs": "1a9775427ef6e8abaa7db88ece0515422d1886915ae5c9093776410c865dfd8d",
    "pyodide.asm.wasm": "e7f8fac36f8bf11085309cbc5c829b3ec3057c18bf1d73b05a6741612d63cdbf",
    "python_stdlib.zip": "444c770dfd75a32097fc0a7d5c1413fd3140601f49c3a1f2e9af0376fcd124b4",
    WHEELS["numpy"]: "0cad9c1b91f0082e4f959bc0e0bf5835a2efbba6ab3b1e9d1fe6e7e564cca98e",
    WHEELS["scipy"]: "4ef1569eac793bec84a92fa2eaf24eafb4529ff10c5ed87d1e335063f26142f3",
    WHEELS["sklearn"]: "2ebb90e80c0efc5fe4d392197d6838878a7cd8c899c1aa59369d18d0ffe13ca9",
    WHEELS["joblib"]: "b2263b31e10db62fc9b7d307a270064017040001e6c24a8d6aff1db2d62d4821",
    WHEELS["threadpoolctl"]: "3aaf76e073749216354f3bf597768410ed3d2575e103e79ecaaf100b84e4ac6e",
    WHEELS["python_calamine"]: "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
}
LOCK = {"info": {"abi_version": "2026_0", "arch": "wasm32", "python": "3.14.0"}, "packages": {}}
"""Pyodide wants a list of packages to start. The site unpacks its own."""


def runtime_folder(source: str | None, cache: Path | None = None) -> Path:
    """A folder with every file of `SHA256`, checked. `source` is one already, or the address of a mirror."""
    if source and "://" not in source:
        folder = Path(source)
    else:
        folder = cache or pooch.os_cache("occamlab") / f"pyodide-{VERSION}"
        for name in SHA256:
            if not _is_right(folder / name):
                _download(name, source, folder)
    for name in SHA256:
        if not _is_right(folder / name):
            raise Refusal(
                "runtime_wrong" if (folder / name).exists() else "runtime_lacks", name=name, place=folder
            )
    return folder


def _is_right(file: Path) -> bool:
    return file.is_file() and pooch.file_hash(str(file)) == SHA256[file.name]


def _download(name: str, mirror: str | None, folder: Path) -> None:
    place = (mirror or HOME).rstrip("/")
    pooch.get_logger().setLevel("ERROR")
    try:
        if name == WHEELS["python_calamine"] and not mirror:
            place = "PyPI"
            _from_pypi("==".join(name.split("-")[:2]), folder)
        else:
            pooch.retrieve(f"{place}/{name}", SHA256[name], name, folder, progressbar=sys.stderr.isatty())
    except (OSError, subprocess.CalledProcessError):
        raise Refusal("runtime_unreachable", name=name, place=place) from None
    except ValueError:
        raise Refusal("runtime_wrong", name=name, place=place) from None


def _from_pypi(requirement: str, folder: Path) -> None:
    """Pyodide's own build of this package is too old for the reader."""
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest", str(folder)]
    target = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
    subprocess.run([*pip, *target, requirement], check=True, capture_output=True)
