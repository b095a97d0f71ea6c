"""Runs a scene in RVO2 or JuPedSim, and times their stepping calls alone."""

import time

import jupedsim
import numpy as np
import pyrvo
import shapely
from scipy.spatial import KDTree


def seconds_of(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


def rvo2_step_cost(scene, starts, until):
    """Seconds per person and step. It has no routes: once a second, people are aimed at their nearest door."""
    simulator = pyrvo.RVOSimulator()
    simulator.set_time_step(0.1)
    for x, y, speed, radius in starts:
        simulator.add_agent((x, y), 2.0, 10, 1.5, 1.5, radius, speed)
    for obstacle in [*scene.walls(), *scene.pillars]:
        simulator.add_obstacle(list(obstacle))
    simulator.process_obstacles()

    middles = np.mean(scene.doors, axis=1)
    chosen = KDTree(middles).query(starts[:, :2])[1]
    outward = np.array([scene.outward(door) for door in scene.doors])[chosen]
    seconds = 0
    for _ in range(until):
        at = np.array([(point.x, point.y) for point in map(simulator.get_agent_position, range(len(starts)))])
        ways = middles[chosen] + 0.3 * outward - at
        is_out = np.sum(ways * outward, axis=1) < 0.3
        ways[is_out] = outward[is_out]
        ways *= (starts[:, 2] / np.linalg.norm(ways, axis=1))[:, None]
        for person, velocity in enumerate(ways.tolist()):
            simulator.set_agent_pref_velocity(person, velocity)
        seconds += sum(seconds_of(simulator.do_step) for _ in range(10))
    return seconds / (10 * until * len(starts))


def jupedsim_seconds(scene, starts, step):
    """To the end, by the collision-free speed model. Each door leads to a stub of 1 m that ends in the exit."""

    def beyond(door, near, far):
        return shapely.MultiPoint([np.array(jamb) + depth * scene.outward(door) for jamb in door for depth in (near, far)]).envelope

    floor = shapely.union_all([shapely.box(0, 0, scene.width, scene.height), *(beyond(door, 0, 1) for door in scene.doors)])
    simulation = jupedsim.Simulation(model=jupedsim.CollisionFreeSpeedModel(), geometry=floor, dt=step)
    exits = [simulation.add_exit_stage(beyond(door, 0.5, 1)) for door in scene.doors]
    journeys = [simulation.add_journey(jupedsim.JourneyDescription([stage])) for stage in exits]
    for (x, y, speed, _), door in zip(starts, KDTree(np.mean(scene.doors, axis=1)).query(starts[:, :2])[1], strict=True):
        simulation.add_agent(
            jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=(x, y), desired_speed=speed, radius=0.15, journey_id=journeys[door], stage_id=exits[door]
            )
        )
    seconds = 0
    while simulation.agent_count() > 0:
        if simulation.elapsed_time() > 1000:
            raise RuntimeError("JuPedSim's doors clogged, so its time would mean nothing")
        seconds += seconds_of(simulation.iterate, round(1 / step))
    return seconds
