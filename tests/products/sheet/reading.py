"""Reading sheets back with programs that know nothing of tileart."""

import numpy as np
import pypdf
import pypdfium2

import tileart

MM = 25.4 / 72


def make(folder, product, **sections):
    config = {"seed": 1, "tileset": "wang16", "product": {"kind": "sheet", **product}, **sections}
    return tileart.render(tileart.build_job(config, name="s"), folder)


def pixels(pdf, page=0, per_mm=5):
    # PDFium rounds the size up, and would stretch the page over a pixel too many.
    return np.asarray(
        pypdfium2.PdfDocument(pdf)[page].render(scale=per_mm * MM * 0.99999).to_pil().convert("RGB")
    ).astype(int)


def operations(pdf, page=0):
    return [
        (operator.decode(), operands)
        for operands, operator in pypdf.PdfReader(pdf).pages[page].get_contents().operations
    ]


def painted(pdf, page=0):
    """Each path as (operator, subpaths), in millimetres from the top left, with the page's matrices applied."""
    height = float(pypdf.PdfReader(pdf).pages[page].mediabox.height)
    matrix, saved, path, found = np.eye(3), [], [], []
    for operator, operands in operations(pdf, page):
        if operator == "q":
            saved.append(matrix)
        elif operator == "Q":
            matrix = saved.pop()
        elif operator == "cm":
            matrix = np.column_stack([np.array(operands, float).reshape(3, 2), (0, 0, 1)]) @ matrix
        elif operator in ("m", "l", "c"):
            x, y, _ = np.array([*operands[-2:], 1], float) @ matrix
            path += [[]] * (operator == "m")
            path[-1] = [*path[-1], (x * MM, (height - y) * MM)]
        elif operator in ("f", "S"):
            found.append((operator, [np.array(part) for part in path]))
            path = []
    return found


def squares(pdf, size, page=0):
    """The top left corners of the filled squares of this size, to 0.01 mm."""
    shapes = (parts[0] for operator, parts in painted(pdf, page) if operator == "f" and len(parts) == 1)
    found = (part for part in shapes if len(part) == 4 and np.allclose(np.ptp(part, axis=0), size, atol=0.01))
    # A tile of one colour is a square on its square ground.
    return [np.array(corner) for corner in dict.fromkeys(tuple(part.min(axis=0).round(4)) for part in found)]


def text(pdf):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages)
