"""Plans and maps, drawn with matplotlib in the colours of the command line's images."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from throng.extras import require
from throng.outline import Outline
from throng.problems import error_at

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from throng.fields import Fields

_FLOOR, _WALL, _OBSTACLE = "#e4e4e7", "#1e293b", "#64748b"
_OPENINGS = {"exit": "#16a34a", "door": "#7c3aed"}
_SIGNED = {"mean_vx", "mean_vy", "direction_x", "direction_y"}
_COLOUR_MAPS = {
    **dict.fromkeys(("speed", "voronoi_speed", "coherence", "walkable_fraction"), "viridis"),
    **dict.fromkeys(("time_to_exit", "last_occupied"), "plasma_r"),
}
_ARROWS_ACROSS = 28


@dataclass
class Panel:
    """One plan, with the fields of the level, flights and landings that it shows. The level comes first."""

    title: str
    outline: Outline
    fields: "Sequence[Fields]"
    significant: "Sequence[Fields]" = field(default_factory=list)
    """For a change, by surface. Other cells are faded."""


def _matplotlib(module: str) -> Any:
    return require(f"matplotlib.{module}", "Drawing")


def _path_of(polygons: Sequence[Sequence[NDArray[np.float64]]]) -> Any:
    """Holes run against their outline, or they would be filled."""
    path = _matplotlib("path").Path
    rings = []
    for polygon in polygons:
        for number, ring in enumerate(polygon):
            x, y = (ring - ring[0]).T
            anticlockwise = np.dot(x, np.roll(y, -1)) > np.dot(y, np.roll(x, -1))
            turned = ring if anticlockwise == (number == 0) else ring[::-1]
            rings.append(path(np.vstack([turned, turned[:1]]), closed=True))
    return path.make_compound_path(*rings)


def _bounds(outline: Outline, levels: Sequence[str]) -> NDArray[np.float64]:
    points = np.vstack([polygon[0] for level in levels for polygon in outline.floors.get(level, [])])
    return np.array([points.min(axis=0), points.max(axis=0)])


def _make_axes(boxes: Sequence[NDArray[np.float64]], titles: Sequence[str], ax: "Axes | None") -> "list[Axes]":
    """Axes that all show the same ground."""
    low, high = np.min(boxes, axis=(0, 1)), np.max(boxes, axis=(0, 1))
    if ax is None:
        shape = float(np.clip((high - low)[1] / (high - low)[0], 0.15, 1.3))
        columns = min(len(titles), 1 if shape < 0.3 else 2 if len(titles) <= 4 else 3)
        rows = math.ceil(len(titles) / columns)
        width = 6.5 if columns == 1 else 10 / columns
        size = (columns * width + 1.3, rows * ((width - 0.6) * shape + 0.85) + 0.4)
        figure = _matplotlib("pyplot").figure(figsize=size, layout="compressed")
        axes = [figure.add_subplot(rows, columns, number + 1) for number in range(len(titles))]
    elif len(titles) == 1:
        axes = [ax]
    else:
        raise error_at("ax", f"holds one plan, and there are {len(titles)}; choose a level or a layout")
    margin = 0.02 * max(high - low)
    for own, title in zip(axes, titles):
        own.set(aspect="equal", xlabel="x (m)", ylabel="y (m)")
        own.set(xlim=(low[0] - margin, high[0] + margin), ylim=(low[1] - margin, high[1] + margin))
        own.set_title(textwrap.fill(title, 70 if len(axes) == 1 else 44), fontsize="medium", parse_math=False)
    return axes


def _draw_plan(ax: "Axes", outline: Outline, levels: Sequence[str]) -> dict[str, Any]:
    """Returns the patch of each floor."""
    patch = _matplotlib("patches").PathPatch
    floors = {}
    for level in levels:
        polygons = outline.floors.get(level, [])
        holes = [[hole] for polygon in polygons for hole in polygon[1:]]
        path = _path_of(polygons)
        ax.add_artist(patch(_path_of(holes), facecolor=_OBSTACLE, linewidth=0, zorder=0))
        floors[level] = ax.add_artist(patch(path, facecolor=_FLOOR, linewidth=0, zorder=1))
        ax.add_artist(patch(path, fill=False, edgecolor=_WALL, linewidth=1.2, zorder=4))
    for kind, level, points in outline.openings:
        if level in levels:
            ax.plot(*points.T, color=_OPENINGS[kind], linewidth=3.5, solid_capstyle="butt", zorder=5)
    return floors


def _draw_arrows(ax: "Axes", fields: "Fields") -> None:
    step = math.ceil(max(np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim())) / _ARROWS_ACROSS / fields.cell)
    some = slice(step // 2, None, step)
    east, north = ((fields[name] * fields["coherence"])[some, some] for name in ("direction_x", "direction_y"))
    if np.isfinite(east).any():
        x, y = np.meshgrid(fields.x[some], fields.y[some])
        look: dict[str, Any] = {"color": "white", "edgecolor": _WALL, "linewidth": 0.4, "width": 0.004, "zorder": 3}
        ax.quiver(x, y, east, north, pivot="middle", scale_units="xy", scale=1.15 / (step * fields.cell), **look)


def _set_heading(axes: "Sequence[Axes]", heading: str, caution: str, own_figure: bool) -> None:
    text = "\n".join(textwrap.fill(line, 80) for line in (heading, caution) if line)
    look: dict[str, Any] = {"parse_math": False, **({"color": "#b91c1c"} if caution else {})}
    if own_figure and len(axes) > 1:
        axes[0].figure.suptitle(text, **look)
    else:
        axes[0].set_title(f"{text}\n{axes[0].get_title()}".strip(), fontsize="medium", **look)


def draw_plans(outline: Outline, heading: str, level: str | None, ax: "Axes | None") -> "Axes":
    storeys = outline.storeys(level)
    axes = _make_axes([_bounds(outline, names) for names in storeys], [names[0] for names in storeys], ax)
    for own, names in zip(axes, storeys):
        _draw_plan(own, outline, names)
    _set_heading(axes, heading, "", ax is None)
    return axes[0]


def _scale_of(name: str, values: NDArray[np.float64], change: bool) -> tuple[Any, float, float]:
    if name == "level_of_service":
        return _matplotlib("pyplot").get_cmap("RdYlBu_r", 6), 0.5, 6.5
    greatest = float(np.abs(values).max(initial=0)) or 1
    if change or name in _SIGNED:
        return "RdBu_r", -greatest, greatest
    return _COLOUR_MAPS.get(name, "magma_r"), 0, greatest


def draw_maps(
    panels: Sequence[Panel],
    name: str,
    *,
    heading: str = "",
    caution: str = "",
    ax: "Axes | None" = None,
    cmap: Any = None,
    vmin: float | None = None,
    vmax: float | None = None,
) -> "Axes":
    """All panels on one colour scale. Returns the first one's axes."""
    arrows = name == "direction" and "direction_x" in panels[0].fields[0]
    name = "speed" if arrows else name
    change = panels[0].fields[0].is_change
    rasters = [[fields[name] for fields in panel.fields] for panel in panels]
    values = np.concatenate([raster[np.isfinite(raster)] for own in rasters for raster in own])
    usual, least, most = _scale_of(name, values, change)
    norm = _matplotlib("colors").Normalize(least if vmin is None else vmin, most if vmax is None else vmax)
    colours = _matplotlib("cm").ScalarMappable(norm, usual if cmap is None else cmap)

    boxes = [np.reshape(fields.extent, (2, 2)).T for panel in panels for fields in panel.fields if len(fields.x)]
    axes = _make_axes(boxes, [panel.title for panel in panels], ax)
    for own, panel, own_rasters in zip(axes, panels, rasters):
        floors = _draw_plan(own, panel.outline, [fields.level for fields in panel.fields])
        for number, (fields, raster) in reversed(list(enumerate(zip(panel.fields, own_rasters)))):
            if not raster.size:
                continue
            alpha = np.where(panel.significant[number][name] == 1, 1, 0.25) if panel.significant else None
            look: dict[str, Any] = {"cmap": colours.cmap, "norm": norm, "alpha": alpha, "interpolation": "nearest"}
            image = own.imshow(raster, origin="lower", extent=fields.extent, zorder=2, **look)
            if not panel.outline.measured:
                image.set_clip_path(floors[fields.level])
            if arrows:
                _draw_arrows(own, fields)

    unit = panels[0].fields[0].units[name]
    label = ("change in " if change else "") + name.replace("_", " ") + (f" ({unit})" if unit else "")
    beyond = ("neither", "min", "max", "both")[int((values < norm.vmin).any()) + 2 * int((values > norm.vmax).any())]
    bar = axes[0].figure.colorbar(colours, ax=axes, label=label, extend=beyond)
    if name == "level_of_service":
        bar.set_ticks(range(1, 7), labels=list("ABCDEF"))
    _set_heading(axes, heading, caution, ax is None)
    return axes[0]
