"""Policies that are written by hand."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from throng.commute import PARTS
from throng.policies.seeing import part, turned, unscaled

_RAYS = PARTS["walls"].stop - PARTS["walls"].start
_ANGLES = np.angle(np.exp(2j * np.pi * np.arange(_RAYS) / _RAYS))
_AHEAD = np.abs(_ANGLES) < 0.5


def route(observation: ArrayLike) -> NDArray[np.float32]:
    """The crowd's own rule."""
    return part(observation, "heading").astype(np.float32)


def _people(observation: ArrayLike) -> NDArray[np.float64]:
    return unscaled(part(observation, "near"), 2) + unscaled(part(observation, "far"), 8)


def _bearing(observation: ArrayLike) -> NDArray[np.float64]:
    """The angle from the route to the direction in which it goes on through the door."""
    onward = part(observation, "onward")
    return np.arctan2(onward[..., 1], onward[..., 0])


def _distance(observation: ArrayLike) -> NDArray[np.float64]:
    return unscaled(np.linalg.norm(part(observation, "waypoint"), axis=-1), 2)


def _best_ray(observation: ArrayLike, worth: NDArray[np.float64]) -> NDArray[np.float32]:
    """Of those that no wall blocks within a step or two."""
    free = (unscaled(part(observation, "walls"), 1) > 0.7) | (_ANGLES == 0)
    return turned(observation, _ANGLES[np.argmax(np.where(free, worth, -np.inf), axis=-1)])


def wall(observation: ArrayLike) -> NDArray[np.float32]:
    """Makes for the wall beside the door while others are ahead, and comes in along it."""
    bearing, distance = _bearing(observation), _distance(observation)
    depth, aside = distance * np.cos(bearing), distance * np.abs(np.sin(bearing))
    jam = _people(observation)[..., _AHEAD].sum(-1) > 5
    wanted = np.arctan2(np.maximum(depth - aside, 0), depth)  # outwards from straight at the wall
    angle = bearing + np.copysign(wanted, bearing)
    blocked = np.take_along_axis(part(observation, "walls"), _ray_of(angle), -1)[..., 0] < 0.35
    return turned(observation, np.where(jam & (depth > 0.5) & (distance > 1) & ~blocked, angle, 0))


def _ray_of(angle: NDArray[np.float64]) -> NDArray[np.intp]:
    return (np.rint(np.asarray(angle) * _RAYS / (2 * np.pi)).astype(np.intp) % _RAYS)[..., np.newaxis]


def edge(observation: ArrayLike) -> NDArray[np.float32]:
    """Skirts the jam towards the side of the door, and joins it where the wall is near."""
    bearing, distance = _bearing(observation)[..., np.newaxis], _distance(observation)[..., np.newaxis]
    outwards = _ANGLES * np.sign(bearing) >= 0
    crowding = unscaled(part(observation, "near"), 2)
    worth = np.where(outwards, np.cos(_ANGLES / 2) - 0.2 * crowding, -np.inf)
    joins = (distance * np.cos(bearing) < 0.8) | (distance < 1.5) | (crowding[..., _RAYS // 2, np.newaxis] > 0)
    return _best_ray(observation, np.where(joins, np.cos(_ANGLES), worth))


def gaps(observation: ArrayLike) -> NDArray[np.float32]:
    """Takes the direction that gains most ground before it meets someone."""
    return _best_ray(observation, np.cos(_ANGLES) * np.minimum(unscaled(part(observation, "nearest"), 1), 1.5))


def middle(observation: ArrayLike) -> NDArray[np.float32]:
    """Edges towards the line that leads straight through the door, where the jam moves fastest."""
    jam = _people(observation)[..., _AHEAD].sum(-1) > 5
    return turned(observation, np.where(jam & (_distance(observation) > 1), -0.4 * np.sin(_bearing(observation)), 0))
