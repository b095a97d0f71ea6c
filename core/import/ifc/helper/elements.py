"""Sorts a model's elements by what they are to someone who walks, and makes meshes of those that matter."""

import os
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any

import ifcopenshell.geom
import numpy as np
import shapely
from ifcopenshell.util.element import get_aggregate, get_predefined_type
from ifcopenshell.util.placement import get_local_placement
from ifcopenshell.util.unit import calculate_unit_scale
from planar import Mesh, Shape, Vector, shadow, tops, unit
from source import Refusal


class Role(Enum):
    SPACE = "rooms"
    SLAB = "floors"
    ROOF = "roofs"
    WALL = "walls"
    WINDOW = "windows"
    DOOR = "doors"
    OPENING = "openings"
    STAIR = "stairs"
    RAMP = "ramps"
    LIFT = "lifts"
    STOREY = "levels"
    UNUSED = "unused"


ROLES = {
    Role.SPACE: ["IfcSpace"],
    Role.SLAB: ["IfcSlab"],
    Role.ROOF: ["IfcRoof"],
    Role.WALL: ["IfcWall", "IfcColumn", "IfcCurtainWall", "IfcPlate", "IfcChimney"],
    Role.WINDOW: ["IfcWindow"],
    Role.DOOR: ["IfcDoor"],
    Role.OPENING: ["IfcOpeningElement"],
    Role.STAIR: ["IfcStair", "IfcStairFlight"],
    Role.RAMP: ["IfcRamp", "IfcRampFlight"],
    Role.LIFT: ["IfcTransportElement"],
    Role.STOREY: ["IfcBuildingStorey"],
}
RULES = {
    "railings": ["IfcRailing"],
    "furniture": ["IfcFurnishingElement"],
    "beams, braces and foundations": ["IfcBeam", "IfcMember", "IfcFooting", "IfcPile", "IfcElementComponent"],
    "finishes": ["IfcCovering", "IfcShadingDevice"],
    "building services": ["IfcDistributionElement", "IfcPort"],
    "the site": ["IfcSite", "IfcGeographicElement", "IfcCivilElement"],
    "notes and grids": ["IfcAnnotation", "IfcGrid", "IfcVirtualElement", "IfcStructuralItem"],
    "groups of other elements": ["IfcSpatialStructureElement", "IfcSpatialElement", "IfcElementAssembly"],
}
NO_BODY = "without a body that can be read"


@dataclass(eq=False)
class Element:
    """One product of the file, and what becomes of it."""

    type: str
    name: str
    role: Role
    rule: str = ""  # why it is ignored, unless a level uses it
    fault: str = ""  # why it is not understood
    levels: set[str] = field(default_factory=set)  # that use it
    mesh: Mesh = field(default_factory=lambda: np.empty((0, 3, 3)))
    whole: "Element | None" = None  # that it is a part of
    host: "Element | None" = None  # of an opening
    opening: "Element | None" = None  # that a door or window fills
    is_filled: bool = False
    axis: Vector = field(default_factory=lambda: np.array([1.0, 0.0]))  # of a door, along its leaf
    width: float = 0  # that a door states

    @cached_property
    def bottom(self) -> float:
        return float(self.mesh[:, :, 2].min())

    @cached_property
    def top(self) -> float:
        return float(self.mesh[:, :, 2].max())

    @cached_property
    def hull(self) -> Shape:
        return shapely.multipoints(self.mesh[:, :, :2].reshape(-1, 2)).convex_hull

    @cached_property
    def outline(self) -> Shape:
        return shapely.set_precision(shadow(self.mesh), 0)

    @cached_property
    def tops(self) -> list[tuple[float, Shape]]:
        return tops(self.mesh, 4)


@dataclass
class Storey:
    element: Element
    height: float
    elevation: float  # as stated, above the building's own zero


@dataclass
class Model:
    schema: str
    metres: float  # to the file's unit
    elements: list[Element]
    storeys: list[Storey]  # from the lowest

    def bodies(self, *roles: Role) -> list[Element]:
        return [element for element in self.elements if element.role in roles and len(element.mesh)]


def is_any(product: Any, types: list[str]) -> bool:
    return any(product.is_a(name) for name in types)


def own_role(product: Any) -> Role:
    return next((role for role, types in ROLES.items() if is_any(product, types)), Role.UNUSED)


def role_of(product: Any) -> Role:
    role = own_role(product)
    whole = get_aggregate(product) if product.is_a("IfcElement") else None
    within = own_role(whole) if whole and whole.is_a("IfcElement") else Role.UNUSED
    if is_any(product, ["IfcPlate", "IfcMember"]) and whole and whole.is_a("IfcRailing"):
        return Role.UNUSED
    if within in (Role.STAIR, Role.RAMP, Role.ROOF) and is_any(product, ["IfcSlab", "IfcPlate"]):
        return within
    if product.is_a("IfcBuildingElementPart") or (product.is_a("IfcMember") and within == Role.WALL):
        return within if within not in (Role.DOOR, Role.WINDOW) else Role.UNUSED
    if product.is_a("IfcCovering") and get_predefined_type(product) == "FLOORING":
        return Role.SLAB
    return role


def element_of(product: Any) -> Element:
    names = [product.Name, product.LongName if product.is_a("IfcSpace") else None]
    name = " ".join(dict.fromkeys(" ".join(str(text).split()) for text in names if text))
    element = Element(product.is_a(), name, role_of(product))
    if element.role == Role.UNUSED:
        element.rule = next((rule for rule, types in RULES.items() if is_any(product, types)), "")
        element.fault = "" if element.rule else "of a kind that may be anything"
    elif element.role == Role.SPACE and get_predefined_type(product) in ("EXTERNAL", "GFA"):
        element.rule = "outdoors, or a gross area"
    elif element.role == Role.LIFT:
        kind = getattr(product, "OperationType", None) or get_predefined_type(product)
        if kind in ("ESCALATOR", "MOVINGWALKWAY", "CRANEWAY", "LIFTINGGEAR"):
            element.fault = "escalators and other conveyors"
    return element


def relate(file: Any, elements: dict[int, Element]) -> None:
    def find(product: Any) -> Element | None:
        return elements.get(product.id()) if product else None

    for relation in file.by_type("IfcRelAggregates"):
        whole = find(relation.RelatingObject)
        if whole and relation.RelatingObject.is_a("IfcElement"):
            for part in filter(None, map(find, relation.RelatedObjects)):
                part.whole, whole.rule = whole, "counted by its parts"
    for relation in file.by_type("IfcRelVoidsElement"):
        if opening := find(relation.RelatedOpeningElement):
            opening.host = find(relation.RelatingBuildingElement)
    for relation in file.by_type("IfcRelFillsElement"):
        opening, filling = find(relation.RelatingOpeningElement), find(relation.RelatedBuildingElement)
        if opening and filling and filling.role in (Role.DOOR, Role.WINDOW):
            opening.is_filled = True
            if len(relation.RelatingOpeningElement.HasFillings) == 1:
                filling.opening = opening


def outward(mesh: Mesh) -> Mesh:
    """With its faces looking out, also if it was mirrored. A flat sheet looks up."""
    local = mesh - mesh[0, 0]
    cross = np.cross(local[:, 1] - local[:, 0], local[:, 2] - local[:, 0])
    volume = float((local[:, 0] * cross).sum())
    return mesh[:, ::-1] if (volume if abs(volume) > 1e-9 else cross[:, 2].sum()) < 0 else mesh


def make_meshes(file: Any, elements: dict[int, Element], with_openings: bool) -> None:
    products = [product for product in map(file.by_id, elements) if product.Representation]
    if not products:
        return
    settings = ifcopenshell.geom.settings()
    settings.set("no-normals", True)
    settings.set("no-wire-intersection-check", True)
    settings.set("mesher-linear-deflection", 0.005)
    settings.set("disable-opening-subtractions", not with_openings)
    shapes: Any = ifcopenshell.geom.iterate(settings, file, min(os.cpu_count() or 1, 4), include=products)
    for shape in shapes:
        matrix = np.array(shape.transformation.matrix).reshape(4, 4)
        points = np.array(shape.geometry.verts).reshape(-1, 3) @ matrix[:3, :3] + matrix[3, :3]
        if shape.id in elements and len(shape.geometry.faces) and np.isfinite(points).all():
            elements[shape.id].mesh = outward(points[np.array(shape.geometry.faces).reshape(-1, 3)])


def needs_mesh(element: Element) -> bool:
    if element.role == Role.OPENING:
        return element.host is not None and element.host.role == Role.WALL
    return element.role not in (Role.UNUSED, Role.STOREY) and not element.fault


def read_bodies(file: Any, elements: dict[int, Element]) -> None:
    """Walls stay whole. A door or window is known by its opening, since its own body takes most of the time."""
    wanted = {key: element for key, element in elements.items() if needs_mesh(element)}
    cut, fillings = (Role.SLAB, Role.ROOF), (Role.DOOR, Role.WINDOW)
    make_meshes(file, {key: e for key, e in wanted.items() if e.role in cut}, True)
    make_meshes(file, {key: e for key, e in wanted.items() if e.role not in cut + fillings}, False)
    for element in wanted.values():
        if element.opening and len(element.opening.mesh):
            element.mesh, element.host = element.opening.mesh, element.opening.host
    make_meshes(file, {key: e for key, e in wanted.items() if e.role in fillings and not len(e.mesh)}, False)
    for element in elements.values():
        if element.role == Role.OPENING:
            element.rule = "counted with what fills them" if element.is_filled else "no passage through a wall"
        elif needs_mesh(element) and not len(element.mesh) and not element.rule:
            element.fault = NO_BODY


def placement_of(product: Any) -> Vector:
    placement = product.ObjectPlacement
    return get_local_placement(placement) if placement and placement.is_a("IfcLocalPlacement") else np.eye(4)


def read_model(file: Any) -> Model:
    try:
        if not file.by_type("IfcProject"):
            raise Refusal("holds no project, and so no building")
        metres = float(calculate_unit_scale(file))
        elements = {product.id(): element_of(product) for product in file.by_type("IfcProduct")}
        relate(file, elements)
        for door in file.by_type("IfcDoor"):
            elements[door.id()].axis = unit(placement_of(door)[:2, 0])
            elements[door.id()].width = (door.OverallWidth or 0) * metres
        storeys = []
        for storey in file.by_type("IfcBuildingStorey"):
            height = float(placement_of(storey)[2, 3]) * metres
            stated = height if storey.Elevation is None else storey.Elevation * metres
            storeys.append(Storey(elements[storey.id()], height, stated))
        read_bodies(file, elements)
    except (AttributeError, IndexError, RuntimeError, TypeError, ValueError) as error:
        raise Refusal(f"is damaged: an entity does not follow the schema ({error})") from error
    if len({round(storey.height, 2) for storey in storeys}) == 1:  # some programs place them all at one point
        for storey in storeys if len(storeys) > 1 else []:
            storey.height += storey.elevation
    return Model(file.schema, metres, list(elements.values()), sorted(storeys, key=lambda storey: storey.height))
