import subprocess
import sys

import matplotlib.pyplot as plt
import nbclient
import nbformat
import numpy as np
import pytest
import throng
from references import hall, house

pytestmark = pytest.mark.filterwarnings("ignore::throng.ThrongWarning")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def colour_at(ax, x, y):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())
    column, row = ax.transData.transform((x, y))
    return tuple(pixels[len(pixels) - 1 - int(row), int(column)].tolist())


def test_a_map_shows_each_value_at_its_place_with_the_plan():
    result = throng.run(hall())
    ax = result.plot("density", vmax=1, cmap="viridis")
    density = result.fields["density"]
    for x, y in [(7.25, 1.75), (0.75, 4.25), (5.25, 2.25)]:
        value = density[int(y / 0.5), int(x / 0.5)]
        assert colour_at(ax, x, y) == pytest.approx(plt.get_cmap("viridis")(value, bytes=True), abs=2)
    assert colour_at(ax, 3.5, 3.5) == (0x64, 0x74, 0x8B, 255)
    assert colour_at(ax, 8, 1.6) == (0x16, 0xA3, 0x4A, 255)
    assert ax.figure.axes[-1].get_ylabel() == f"density ({result.fields.units['density']})"
    assert ax.get_xlabel() == "x (m)"


def test_storeys_and_layouts_share_one_scale():
    study = throng.compare([hall(width=0.8), hall(width=2)], runs=2)
    for figure in (throng.run(house()).plot("direction").figure, study.plot("time_to_exit").figure):
        images = [image for ax in figure.axes for image in ax.images]
        assert len(figure.axes) == 3
        assert {image.get_clim() for image in images} == {(0, max(image.get_array().max() for image in images))}
    change = study.plot_difference().images[0]
    np.testing.assert_array_equal(change.get_array().filled(np.nan), study.field_differences().mean["density"])
    greatest = np.abs(change.get_array()).max()
    assert change.get_clim() == study.field_differences().mean.plot().images[0].get_clim() == (-greatest, greatest)


def test_an_unfinished_run_says_so_and_names_stay_text():
    ax = throng.run(hall(name=r"$\nonsense$"), until=2).plot()
    ax.figure.canvas.draw()
    assert r"$\nonsense$" in ax.get_title()
    assert "inside" in ax.get_title()


def test_a_plan_is_drawn_without_a_run():
    assert [ax.get_title() for ax in throng.plot_plan(house()).figure.axes] == ["ground", "first"]


def test_numpy_is_enough_to_run_and_the_rest_says_what_to_install():
    program = """
import sys
sys.modules.update(matplotlib=None, pandas=None, pedpy=None)
import throng
result = throng.run(throng.example("door"), set={"crowds.0.count": 5})
for call in (result.plot, result.people.to_pandas, result.to_pedpy):
    try:
        call()
    except ImportError as error:
        print(str(error).rpartition(": ")[2])
"""
    printed = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == ["pip install matplotlib", "pip install pandas", "pip install pedpy"]


def test_the_notebook_compares_two_layouts_in_20_lines(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read("docs/two-layouts.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert sum(len(cell.source.splitlines()) for cell in cells) <= 20
    nbclient.execute(notebook, cwd=str(tmp_path))
    shown = [output.get("data", {}) for cell in cells for output in cell.outputs]
    assert sum("image/png" in data for data in shown) == 3
    assert any("<td>wide</td>" in data.get("text/html", "") and "best" in data["text/html"] for data in shown)
