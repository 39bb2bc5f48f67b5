"""Writes each sample image and the ground truth beside it."""

from pathlib import Path

from . import arabic, article, fax, letter, notebook
from .results import write_results
from .scanner import Scan
from .truth import write_truth

SAMPLE = Path(__file__).parent.parent / "sample"
DPI = (200, 200)
JPEG_QUALITY = 72  # keeps the paper grain while the collection stays under 2.5 MB


def save(name: str, *scans: Scan) -> None:
    path = SAMPLE / name
    first, *rest = (scan.image for scan in scans)
    if path.suffix == ".tif":
        first.save(path, dpi=DPI, compression="group4", save_all=True, append_images=rest)
    else:
        first.save(path, dpi=DPI, quality=JPEG_QUALITY, optimize=True)
    write_truth(path, [scan.sheet for scan in scans])
    print(f"{name}: {path.stat().st_size // 1000} kB")


def main() -> None:
    SAMPLE.mkdir(exist_ok=True)
    save("1-letter.jpg", letter.draw())
    save("2-article.jpg", article.draw())
    save("3-arabic.jpg", arabic.draw())
    save("4-ruled.jpg", notebook.draw())
    save("5-fax.tif", fax.draw_cover(), fax.draw_form(), fax.draw_memo())
    write_results()


if __name__ == "__main__":
    main()
