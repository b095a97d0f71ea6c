"""The steps from a model to a building."""

import numpy as np
from building import NEAR_GROUND, Building
from doors import add_doors, find_ground
from elements import Model, Role
from lifts import add_lifts
from planar import place_of
from source import Refusal
from stairs import add_stairs, drop_dead_ends
from storeys import add_storeys, drop_cavities
from walls import Walls


def check_size(model: Model) -> None:
    bodies = model.bodies(Role.SPACE, Role.WALL)
    if not bodies:
        raise Refusal("has no spaces and no walls with a body; export the architectural model, with its geometry")
    height = float(np.median([body.top - body.bottom for body in bodies]))
    if not 0.1 < height < 100:
        raise Refusal(
            f"has walls and spaces that are {height:.3g} m high, so its unit of {model.metres:g} m must be wrong"
        )


def tell_of_ways_out(building: Building) -> None:
    ground = min(building.storeys, key=lambda level: abs(level.height - building.ground))
    building.assumptions.append(f'The ground is at {building.ground:g} m, by the outer doors of "{ground.name}".')
    building.warn_of(
        "doors that lead to a drop, a balcony, a yard or a wall, and to no stair, stay shut",
        [f'{place_of(way.line.shape)} on "{way.level.name}"' for way in building.shut],
    )
    building.warn_of(
        "outside stairs that end well above the ground level are taken to reach the ground there",
        [
            f"{place_of(way.line.shape)}, {way.level.height:.2f} m high"
            for way in building.exits
            if way.level.height > building.ground + NEAR_GROUND
        ],
    )


def assemble(model: Model) -> Building:
    check_size(model)
    building, walls = Building(model), Walls(model)
    add_storeys(building, walls)
    if not building.levels:
        raise Refusal("has no floor: it has no spaces, and no slab that walls enclose")
    building.ground = find_ground(building, walls)
    add_stairs(building, walls)
    add_lifts(building, walls)
    add_doors(building, walls)
    drop_dead_ends(building)
    drop_cavities(building)
    tell_of_ways_out(building)
    if not model.bodies(Role.SPACE):
        building.assumptions.append("The file has no spaces, so the floor is its slabs less its walls and columns.")
    return building
