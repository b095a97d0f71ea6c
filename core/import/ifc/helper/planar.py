"""Geometry in plan, and views of meshes from above. All is in metres."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Point, Polygon
from shapely.geometry.base import BaseGeometry as Shape

Vector: TypeAlias = NDArray[np.float64]
Mesh: TypeAlias = NDArray[np.float64]  # triangles, by their three corners, by x, y and z

GRID = 1e-4
NOTHING = MultiPolygon()


def parts(shape: Shape) -> list[Polygon]:
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [polygon for member in getattr(shape, "geoms", []) for polygon in parts(member)]


def united(shapes: Iterable[Shape]) -> Shape:
    return MultiPolygon(parts(shapely.union_all([polygon for shape in shapes for polygon in parts(shape)])))


def areas_of(shape: Shape) -> Shape:
    """Without the lines and points that an overlay may leave, on which the next one can fail."""
    return shape if isinstance(shape, Polygon | MultiPolygon) else MultiPolygon(parts(shape))


def common(one: Shape, other: Shape) -> Shape:
    return areas_of(one & other)


def less(one: Shape, *others: Shape) -> Shape:
    for other in others:
        one = areas_of(one - other)
    return one


def grown(shape: Shape, distance: float) -> Shape:
    result = shape.buffer(distance, join_style="mitre", mitre_limit=3)
    return result if result.is_valid else united([shapely.make_valid(result)])


def closed(shape: Shape, gap: float) -> Shape:
    """With gaps filled that are narrower than this."""
    return united([grown(grown(shape, gap / 2), -gap / 2), shape])


def opened(shape: Shape, width: float) -> Shape:
    """Without what is narrower than this."""
    return common(grown(grown(shape, -width / 2), width / 2), shape)


def filled(shape: Shape) -> Shape:
    return united(Polygon(part.exterior) for part in parts(shape))


def share(shape: Shape, cover: Shape) -> float:
    """How much of a shape is covered, from 0 to 1."""
    return common(shape, cover).area / shape.area if shape.area > 0 else 0.0


def unit(vector: Vector) -> Vector:
    return vector / max(float(np.linalg.norm(vector)), 1e-12)


def left_of(vector: Vector) -> Vector:
    return np.array([-vector[1], vector[0]])


def place_of(shape: Shape) -> str:
    point = shape.representative_point() if shape.area > 0 else shape.centroid
    return f"({point.x:.2f}, {point.y:.2f})"


@dataclass(frozen=True, eq=False)
class Line:
    """A line that is crossed. It runs from left to right for someone who walks `ahead`."""

    left: Vector
    right: Vector

    @staticmethod
    def across(middle: Vector, ahead: Vector, width: float) -> "Line":
        return Line(middle + left_of(ahead) * width / 2, middle - left_of(ahead) * width / 2)

    @property
    def middle(self) -> Vector:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return float(np.linalg.norm(self.right - self.left))

    @property
    def ahead(self) -> Vector:
        return left_of(unit(self.right - self.left))

    @property
    def shape(self) -> LineString:
        return LineString([self.left, self.right])

    def reversed(self) -> "Line":
        return Line(self.right, self.left)

    def facing(self, way: Vector) -> "Line":
        return self if self.ahead @ way >= 0 else self.reversed()

    def moved(self, distance: float) -> "Line":
        return Line(self.left + self.ahead * distance, self.right + self.ahead * distance)

    def towards(self, other: "Line", part: float) -> "Line":
        return Line(self.left + (other.left - self.left) * part, self.right + (other.right - self.right) * part)

    def point(self, distance: float) -> Point:
        return Point(self.middle + self.ahead * distance)

    def up_to(self, other: "Line") -> Polygon:
        return Polygon([self.left, self.right, other.right, other.left])

    def strip(self, start: float, end: float) -> Polygon:
        return self.moved(start).up_to(self.moved(end))

    def turn_to(self, other: "Line") -> float:
        """In degrees."""
        return float(np.degrees(np.arccos(np.clip(self.ahead @ other.ahead, -1, 1))))


def long_axis(shape: Shape) -> Line:
    """Through the middle of the narrowest rectangle round a shape."""
    points = shapely.get_coordinates(shape.convex_hull)
    sides = [unit(side) for side in np.diff(points, axis=0) if side.any()] or [np.array([1.0, 0.0])]
    along = min(sides, key=lambda side: float(np.ptp((points - points[0]) @ left_of(side))))
    return span_of(points, left_of(along))


def span_of(points: Vector, ahead: Vector) -> Line:
    """Across the middle of the rectangle round some points."""
    forward, aside = (points - points[0]) @ ahead, (points - points[0]) @ left_of(ahead)
    middle = ahead * (forward.min() + forward.max()) / 2 + left_of(ahead) * (aside.min() + aside.max()) / 2
    return Line.across(points[0] + middle, ahead, float(np.ptp(aside)))


def normals(mesh: Mesh) -> Vector:
    cross = np.cross(mesh[:, 1] - mesh[:, 0], mesh[:, 2] - mesh[:, 0])
    return cross / np.maximum(np.linalg.norm(cross, axis=1, keepdims=True), 1e-15)


def shadow(mesh: Mesh) -> Shape:
    triangles = shapely.polygons(mesh[:, :, :2])
    return united([shapely.union_all(triangles[shapely.area(triangles) > 1e-8], grid_size=GRID)]).simplify(GRID)


def tops(mesh: Mesh, steepest: float) -> list[tuple[float, Shape]]:
    """The faces that look up and slope by less than some degrees, by their height, from the lowest."""
    faces = mesh[normals(mesh)[:, 2] > np.cos(np.radians(steepest))]
    if len(faces) == 0:
        return []
    faces = faces[np.argsort(faces[:, :, 2].mean(axis=1))]
    groups = np.split(faces, np.flatnonzero(np.diff(faces[:, :, 2].mean(axis=1)) > 0.012) + 1)
    return [(float(group[:, :, 2].mean()), shapely.set_precision(shadow(group), 0)) for group in groups]


def section(mesh: Mesh, height: float) -> Shape:
    """What a level plane cuts. The mesh may be open, or hold bodies that overlap."""
    ends = np.roll(mesh, -1, axis=1)
    crossing = (mesh[:, :, 2] > height) != (ends[:, :, 2] > height)
    start, end = mesh[crossing], ends[crossing]
    points = start + (end - start) * ((height - start[:, 2]) / (end[:, 2] - start[:, 2]))[:, None]
    segments = points[:, :2].reshape(-1, 2, 2)
    lines = shapely.union_all(shapely.linestrings(segments), grid_size=GRID) if len(segments) else NOTHING
    faces = parts(shapely.polygonize(shapely.get_parts(lines)))
    holes = united(Polygon(ring) for face in faces for ring in face.interiors)
    solid = united(face for face in faces if grown(face, -0.3).is_empty or share(face, holes) < 0.5)
    loose = shapely.line_merge(lines - grown(solid, 0.002)) if not lines.is_empty else lines
    return shapely.set_precision(united([solid, loose.buffer(0.01, cap_style="flat")]).simplify(5 * GRID), 0)
