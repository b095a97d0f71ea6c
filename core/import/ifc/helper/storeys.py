"""Finds the heights at which people stand, and the floor and rooms at each."""

from collections import defaultdict

import shapely
from building import HEADROOM, STEP, Building, Level, Room
from elements import Element, Model, Role, Storey
from planar import (
    NOTHING,
    Shape,
    closed,
    common,
    filled,
    grown,
    less,
    opened,
    parts,
    place_of,
    share,
    united,
)
from walls import Walls

LARGEST_SHAFT = 15  # m²
SMALLEST_ROOM = 1.5


def slab_tops(model: Model, low: float, high: float) -> list[tuple[Element, float, Shape]]:
    slabs = (slab for slab in model.bodies(Role.SLAB) if slab.bottom <= high and slab.top >= low)
    return [(slab, height, shape) for slab in slabs for height, shape in slab.tops if low <= height <= high]


def by_weight(heights: list[tuple[float, float]]) -> dict[float, float]:
    """The area at each height, from the largest."""
    areas: dict[float, float] = defaultdict(float)
    for height, area in heights:
        areas[round(height, 2)] += area
    return dict(sorted(areas.items(), key=lambda item: -item[1]))


def finished(model: Model, height: float) -> float:
    """Spaces and storeys often begin at the bare slab, under the screed."""
    areas = by_weight([(z, shape.area) for _, z, shape in slab_tops(model, height - 0.1, height + 0.3)])
    return max((z for z, area in areas.items() if area >= 0.4 * max(areas.values())), default=height)


def floor_heights(model: Model, spaces: list[Element]) -> list[float]:
    """The likeliest first: those of spaces, of storeys, and of large slabs that have a door or are indoors."""
    sills = [door.bottom for door in model.bodies(Role.DOOR)]
    slabs = by_weight([(z, shape.area) for _, z, shape in slab_tops(model, -1e9, 1e9)])
    heights: list[float] = []
    for height in [
        *by_weight([(space.bottom, space.outline.area) for space in spaces]),
        *(storey.height for storey in model.storeys),
        *(z for z, area in slabs.items() if area > 20 and (not spaces or any(abs(z - sill) < 0.2 for sill in sills))),
    ]:
        if all(abs(height - other) > STEP for other in heights):
            height = finished(model, height)
            heights += [height] if all(abs(height - other) > STEP for other in heights) else []
    return heights


def storey_at(model: Model, height: float) -> Storey | None:
    near = [storey for storey in model.storeys if abs(storey.height - height) <= STEP]
    below = [storey for storey in model.storeys if storey.height <= height + 0.6]
    return min(near or below or model.storeys, key=lambda storey: abs(storey.height - height), default=None)


def true_spaces(model: Model) -> list[Element]:
    """Without those that only gather others, as a flat or a whole storey does."""
    spaces = [space for space in model.bodies(Role.SPACE) if not space.rule and space.outline.area > 0]
    tree = shapely.STRtree([space.outline for space in spaces])
    for space in spaces:
        held = [
            other.outline
            for other in (spaces[index] for index in tree.query(space.outline))
            if abs(other.bottom - space.bottom) < STEP
            and other.outline.area < 0.95 * space.outline.area
            and share(other.outline, space.outline) > 0.9
        ]
        if len(held) > 1 and share(space.outline, united(held)) > 0.6:
            space.rule = "groups of other spaces"
    return [space for space in spaces if not space.rule]


def indoor_cells(model: Model, level: Level, shut: Shape, rooms: Shape) -> list[Shape]:
    """What walls enclose is a yard, unless it has a space or a ceiling, or the model has no roof."""
    cells = parts(less(level.envelope, closed(shut, 0.3)))
    bare = [cell for cell in cells if share(cell, rooms) < 0.3]
    above = [body for body in model.bodies(Role.SLAB, Role.ROOF) if body.top > level.height + HEADROOM]
    tree = shapely.STRtree([body.hull for body in above])
    covered = [share(cell, united(filled(above[i].outline) for i in tree.query(cell))) > 0.5 for cell in bare]
    has_doors = any(abs(door.bottom - level.height) <= STEP for door in model.bodies(Role.DOOR))
    if rooms.is_empty and has_doors and not any(covered):
        return cells
    yards = {id(cell) for cell, has_ceiling in zip(bare, covered, strict=True) if not has_ceiling}
    return [cell for cell in cells if id(cell) not in yards]


def without_porches(spaces: list[Element], level: Level) -> list[Element]:
    """A small space outside the walls, with open sides, is a porch or a balcony."""
    if level.envelope.area < 0.5 * sum(space.outline.area for space in spaces):
        return spaces
    sheltered = grown(level.envelope, 0.3)
    for space in spaces:
        if share(space.outline, level.envelope) < 0.1:
            beside = united([sheltered, *(grown(other.outline, 0.3) for other in spaces if other is not space)])
            if (space.outline.boundary - beside).length > 0.3 * space.outline.length:
                space.rule = "outdoors, or a gross area"
    return [space for space in spaces if not space.rule]


def lay_floor(building: Building, level: Level, spaces: list[Element], walls: Walls) -> None:
    model, height = building.model, level.height
    level.solids, shut = walls.cut_at(height, level.name)
    level.envelope = filled(closed(shut, 0.3))
    spaces = without_porches(spaces, level)
    rooms = united(space.outline for space in spaces)
    cells = united(indoor_cells(model, level, shut, rooms))
    passages = [gap for gap in parts(opened(less(closed(shut, 0.3), level.solids), 0.02)) if gap.distance(cells) < 0.05]
    indoors = closed(united([grown(cells, 0.02), rooms, *passages]), 0.02)

    slabs = slab_tops(model, height - STEP, height + STEP)
    support = closed(united([level.solids, *(shape for _, _, shape in slabs)]), 0.2)
    if not rooms.is_empty and share(rooms, support) < 0.3:
        support = indoors
        building.assumptions.append(f'"{level.name}" has few slabs or none, so all of its spaces are floor.')
    elif not rooms.is_empty:  # a space without a slab is a void only where there is something below it
        below = (body for body in model.bodies(Role.SPACE, Role.SLAB) if body.bottom < height - HEADROOM)
        support = united([support, less(rooms, united(filled(body.outline) for body in below))])
    low = united(shape for _, _, shape in slab_tops(model, height + STEP + 1e-6, height + HEADROOM))
    free = less(indoors, level.solids)
    level.floor = opened(less(common(free, support), low), 0.1)
    level.envelope = filled(united([level.envelope, rooms]))
    level.shafts = [
        cell
        for cell in parts(opened(less(level.envelope, level.solids, low), 0.1))
        if 1 < cell.area < LARGEST_SHAFT and share(cell, level.floor) < 0.3
    ]
    level.floor = less(level.floor, united(level.shafts))
    for slab, _, shape in slabs:
        if shape.intersects(level.floor):
            slab.levels.add(level.name)


def name_rooms(building: Building, level: Level, spaces: list[Element]) -> None:
    """Floor that no space covers makes rooms of its own."""
    taken: list[Shape] = []
    shrunk = []
    for space in sorted((space for space in spaces if not space.rule), key=lambda space: space.outline.area):
        area = opened(less(common(space.outline, level.floor), *filter(space.outline.intersects, taken)), 0.1)
        if area.area < 0.2:
            space.rule = "shafts and voids, with no floor"
            continue
        if space.outline.area > 40 and area.area < 0.6 * space.outline.area:
            shrunk.append(f'"{space.name}" ({area.area:.0f} of {space.outline.area:.0f} m²)')
        taken.append(area)
        level.rooms.append(Room(building.fresh_name(space.name or "room"), area))
        space.levels.add(level.name)
    building.warn_of(f'rooms on "{level.name}" have a level floor only in part, as by a void or tiers', shrunk)
    level.rooms.sort(key=lambda room: room.name)
    named = united(taken)
    for part in parts(opened(less(level.floor, named), 0.5 if taken else 0.1)):
        if part.area >= (10 if taken and part.distance(named) < 0.01 else SMALLEST_ROOM):
            level.rooms.append(Room("", part))


def add_storeys(building: Building, walls: Walls) -> None:
    model = building.model
    spaces = true_spaces(model)
    heights = floor_heights(model, spaces)
    standing: dict[float, list[Element]] = defaultdict(list)
    for space in spaces:
        standing[min(heights, key=lambda height: abs(height - space.bottom))].append(space)
    for slab in model.bodies(Role.SLAB, Role.ROOF):
        slab.rule = "roofs, and slabs under no floor"
    for storey in model.storeys:
        storey.element.rule = "with no floor indoors"
    for height in heights:
        home = storey_at(model, height)
        name = (home.element.name if home else "") or f"level {height:g} m"
        is_main = home is None or (not home.element.levels and abs(height - home.height) < 1)
        level = Level(
            building.fresh_name(name if is_main or not home else f"{name} {height - home.height:+.2f} m"), height
        )
        lay_floor(building, level, standing[height], walls)
        if level.floor.area >= SMALLEST_ROOM:
            building.levels.append(level)
            name_rooms(building, level, standing[height])
            if home and is_main:
                home.element.levels.add(level.name)
    for space in spaces:
        space.rule = space.rule or "shafts and voids, with no floor"
    building.levels.sort(key=lambda level: level.height)


def drop_cavities(building: Building) -> None:
    """A cell with no space, door or stair is a duct or the inside of a wall. Other nameless rooms get names."""
    ends = [end for flight in building.flights for end in (flight.bottom, flight.top)]
    ducts = []
    for level in building.storeys:
        signs = [way.line.strip(-1, 1) for way in building.doors + building.exits + building.shut if way.level is level]
        signs += [end.line.strip(-0.2, 0.2) for end in ends if end.level is level]
        known = united(signs + [room.area for room in level.rooms if room.name])
        kept = [part for part in parts(level.floor) if part.area > LARGEST_SHAFT or (part & known).area > 0.01]
        ducts += [f'{place_of(p)} on "{level.name}"' for p in parts(level.floor) if p not in kept and p.area > 4]
        level.floor = united(kept) if kept else NOTHING
        level.rooms = [room for room in level.rooms if room.name or share(room.area, level.floor) > 0.3]
        for number, room in enumerate((room for room in level.rooms if not room.name), 1):
            room.name = building.fresh_name(f"{level.name} room {number}")
    building.warn_of("cells with no space and no door were taken as ducts", ducts)
