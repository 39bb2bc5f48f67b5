"""Collects photographs from unpacked Debian packages and Python libraries into a set.

docs/models.md names the packages."""

import argparse
import re
from pathlib import Path

from PIL import Image

WITHOUT_TEXT, WITH_TEXT = "photographs", "scene-text"  # the folders

# One view of each scene, so that none is on both sides of a split.
_PATTERNS = {
    WITHOUT_TEXT: (
        r"(backgrounds/(.*_by_|mate/nature/)|palapeli/collection/|datasets/images/).*jpg$"
        r"|wallpapers/.*/images/\d{4}x(1600|2000|2880)\.jpg$"
        r"|/(Elephants|plant|aero1|aloeL|apple|baboon|blox|building|butterfly|fruits|home|left01"
        r"|leuvenA|orange|squirrel_cls|starry_night|stuff|HappyFish|grace_hopper)\.jpg$"
        r"|skimage/data/(astronaut|brick|camera|cell|chelsea|coffee|coins|grass|gravel|horse"
        r"|hubble_deep_field|ihc|moon|motorcycle_left|retina|rocket)\.(png|jpg)$"
    ),
    WITH_TEXT: r"/scenetext(_segmented_word)?\d+\.jpg$",
}
_SIDE = 1600


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path, help="the folder that training.gather made")
    parser.add_argument("sources", type=Path, nargs="+", help="folders to look through")
    options = parser.parse_args()
    files = sorted(p for folder in options.sources for p in folder.rglob("*.[jp][pn]g"))
    for name, pattern in _PATTERNS.items():
        (out := options.pack / name).mkdir(parents=True, exist_ok=True)
        for path in (p for p in files if re.search(pattern, p.as_posix()) and not p.is_symlink()):
            scene = path.parts[-4] if "contents" in path.parts else path.stem
            with Image.open(path) as image:
                image.thumbnail((_SIDE, _SIDE))
                image.convert("RGB").save(out / f"{scene.lower()}.jpg", quality=95)


if __name__ == "__main__":
    main()
