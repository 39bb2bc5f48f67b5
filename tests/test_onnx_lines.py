import numpy as np
import pytest
from PIL import Image

import gedi
from gedi.assist.detectors import Request, propose
from gedi.errors import GediError
from gedi.imaging.scan import Scan
from tests.making import rectangle, stored


def message(*fields):
    """Protocol buffers, from pairs of a field's number and its value."""

    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    def field(number, value):
        if isinstance(value, int):
            return varint(number << 3) + varint(value)
        value = value.encode() if isinstance(value, str) else value
        return varint(number << 3 | 2) + varint(len(value)) + value

    return b"".join(field(*pair) for pair in fields)


def model(path, weights=((-9, 0, 0),), last="Sigmoid"):
    """A 1 x 1 convolution. By default it marks the pixels that have little in the first channel."""

    def picture(name, channels):
        sides = [(1, 1), (1, channels), (2, "height"), (2, "width")]
        shape = message(*((1, message(side)) for side in sides))
        return message((1, name), (2, message((1, message((1, 1), (2, shape))))))

    kernel = np.array(weights, "<f4")[..., None, None]
    size = message((1, "kernel_shape"), (8, 1), (8, 1), (20, 7))
    graph = message(
        (1, message((1, "x"), (1, "w"), (2, "sum"), (4, "Conv"), (5, size))),
        (1, message((1, "sum"), (2, "y"), (4, last))),
        (
            5,
            message(*((1, side) for side in kernel.shape), (2, 1), (8, "w"), (9, kernel.tobytes())),
        ),
        (11, picture("x", kernel.shape[1])),
        (12, picture("y", kernel.shape[0])),
    )
    path.write_bytes(message((1, 7), (7, graph), (8, message((2, 13)))))
    return path


def test_the_cores_that_a_model_marks_grow_into_lines(tmp_path):
    picture = np.full((1920, 2560, 3), 255, np.uint8)
    picture[200:240, 400:1600] = picture[600:640, 400:1000] = 255, 255, 0
    picture[1000:1040, 400:1000] = 0, 255, 255  # unmarked, since the model gets blue first
    Image.fromarray(picture).save(tmp_path / "a.png")
    gedi.detect(
        "lines", tmp_path / "a.png", tmp_path / "out", model=model(tmp_path / "模型 é.onnx")
    )
    boxes = [rectangle(zone) for zone in stored(tmp_path / "out/a.xml")]
    assert np.allclose(boxes, [(371, 171, 1258, 98), (372, 572, 656, 96)], atol=4)


@pytest.mark.parametrize("shape", [(1, 1), (5, 9000), (300, 200, 3)])
def test_a_blank_picture_of_any_shape_has_no_lines(tmp_path, shape):
    request = Request("lines", model=model(tmp_path / "m.onnx"))
    assert propose(request, Scan(np.full(shape, 255, np.uint8))) == []


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda path: path.write_bytes(b""), "not an ONNX model"),
        (lambda path: path.write_text("some notes"), "not an ONNX model"),
        (lambda path: model(path, [(1, 1, 1)] * 2), "one probability for each pixel"),
        (lambda path: model(path, last="Abs"), "one probability for each pixel"),
    ],
)
def test_any_other_file_is_refused_by_name(tmp_path, make, fault):
    make(path := tmp_path / "other.onnx")
    with pytest.raises(GediError, match=f"^other.onnx .*{fault}"):
        propose(Request("lines", model=path), Scan(np.zeros((64, 64), np.uint8)))
