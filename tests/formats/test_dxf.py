import io
from functools import reduce

import ezdxf
import ezdxf.path
import pytest
import shapely

import tileart
from tests.support import files_of, job_of

POSTER = {"grid": {"columns": 3, "rows": 4}, "page": "A6", "style": "pipes", "product": {"title": "Lob"}}


def read(data):
    """The document, and each layer's lines as they lie on an A6 page, with y pointing down."""
    document = ezdxf.read(io.StringIO(data.decode()))
    layers = {}
    for entity in document.modelspace():
        points = [(point.x, 148 - point.y) for point in ezdxf.path.make_path(entity).flattening(0.005)]
        layers.setdefault(entity.dxf.layer, []).append(shapely.LineString(points))
    return document, layers


def test_a_poster_has_a_layer_of_closed_outlines_for_each_colour():
    document, layers = read(files_of(**POSTER, output="dxf")[".dxf"])
    areas = tileart.lay_out(job_of(**POSTER)).pages[0].areas()
    assert document.header["$INSUNITS"] == 4
    assert {(entity.dxftype(), entity.closed) for entity in document.modelspace()} == {("LWPOLYLINE", True)}
    assert list(layers) == list(areas)
    for colour, lines in layers.items():
        assert bytes(document.layers.get(colour).rgb).hex() == colour[1:]
        enclosed = reduce(shapely.symmetric_difference, (shapely.Polygon(line.coords).buffer(0) for line in lines))
        assert enclosed.symmetric_difference(areas[colour]).area < 0.02 * areas[colour].length


def test_a_plot_has_a_layer_of_lines_for_each_pen():
    config = {"grid": 5, "page": "A6", "generator": "maze", "style": {"name": "walls", "width": 0.02}}
    files = files_of(**config, output={"formats": ["dxf", "svg"], "plotter": True})
    _, layers = read(files[".dxf"])
    assert all(f'inkscape:label="{name}"'.encode() in files[".svg"] for name in layers)
    assert sum(map(len, layers.values())) == files[".svg"].split(b"<g ", 1)[1].count(b"M")
    assert not all(line.is_closed for lines in layers.values() for line in lines)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["handout", "sheet", "plan", "contact"])
def test_any_product_has_a_file_for_each_page(kind):
    config = {"tileset": "minimal4", "grid": 4, "product": kind} if kind != "handout" else {"product": kind}
    files = files_of(**config, output="dxf")
    assert len([name for name in files if name.endswith(".dxf")]) == len(tileart.lay_out(job_of(**config)).pages)
