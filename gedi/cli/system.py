"""Why Qt cannot start on this machine, and the cure. Uses the standard library alone."""

import os
import re
import sys
from pathlib import Path
from typing import NoReturn

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core libxkbcommon0 "
    "libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 "
    "libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-xfixes0 "
    "libxcb-xkb1"
)
_FEDORA_PACKAGES = (
    "mesa-libEGL mesa-libGL dbus-libs fontconfig libxkbcommon-x11 xcb-util-cursor xcb-util-image "
    "xcb-util-keysyms xcb-util-renderutil xcb-util-wm"
)


def library_cure(loader_error: str) -> str | None:
    missing = re.search(
        r"(\S+\.so[.\d]*): (cannot open shared object file|file too short)", loader_error
    )
    return missing and (
        f"Qt needs the system library {missing[1]}, which is missing. To install it:\n"
        f"  Debian, Ubuntu:  sudo apt install {DEBIAN_PACKAGES}\n"
        f"  Fedora:          sudo dnf install {_FEDORA_PACKAGES}"
    )


def missing_library(qt_folder: Path) -> str | None:
    """The cure, if Qt's X11 plugin lacks a library. Qt itself does not say which."""
    import ctypes

    try:
        ctypes.CDLL(str(qt_folder / "plugins" / "platforms" / "libqxcb.so"))
    except OSError as error:
        return library_cure(str(error))
    return None


def exit_with_cure(qt_folder: Path, qt_message: str) -> NoReturn:
    """Called when Qt is about to abort for want of a window system."""
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    ways = "Start GEDI from a desktop, connect with `ssh -X`, or run it under `xvfb-run`."
    if platform.partition(":")[0] not in ("", "xcb", "wayland"):
        cure = f"Qt cannot use QT_QPA_PLATFORM={platform}. Unset that variable."
    elif sys.platform != "linux":
        cure = qt_message
    elif not display:
        cure = f"the editor needs a screen, and DISPLAY is not set. {ways}"
    else:
        cure = missing_library(qt_folder) or f"the screen {display} does not answer. {ways}"
    print(f"gedi: {cure}", file=sys.stderr, flush=True)
    os._exit(2)  # returning would let Qt abort
