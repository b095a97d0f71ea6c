#include "analysis/verification/passage_runs.hpp"

#include <tbb/parallel_for.h>

#include "core/simulation/run.hpp"

namespace throng::verification {
namespace {

Region between(double left, double bottom, double right, double top) {
    return rectangle({Point(left, bottom), Point(right, top)});
}

/// One of the three widths in a run's name.
double metresIn(const std::string& name, std::size_t which) {
    return std::stod(name.substr(name.find('-') + 1 + 4 * which, 3)) / 100;
}

/// A corridor of 8 m between two halls, which are `beside` wider on each side.
Region corridorBetweenHalls(double width, double beside, double bottom) {
    const double east = width + beside;
    return {{{{east, bottom},
              {east, -4.01},
              {width, -4.01},
              {width, 4},
              {east, 4},
              {east, 9},
              {-beside, 9},
              {-beside, 4},
              {0, 4},
              {0, -4.01},
              {-beside, -4.01},
              {-beside, bottom}}}};
}

Scenario oneWay(double width, double exit) {
    Scenario scenario{.walkable = corridorBetweenHalls(width, 1, -6.5),
                      .exits = {{"end", Segment{{-1, -6.5}, {width + 1, -6.5}}}},
                      .crowds = {{.area = between(-0.1, 7.3, width + 0.1, 9)}}};
    if (exit < width)
        scenario.obstacles = {between(0, -4.01, (width - exit) / 2, -4),
                              between((width + exit) / 2, -4.01, width, -4)};
    return scenario;
}

/// People leave to either side of the hall beyond.
Scenario twoWays(double width) {
    const auto bothSides = [=](double bottom) {
        return Region{between(-2, bottom, -1.5, bottom + 1.5)[0],
                      between(width + 1.5, bottom, width + 2, bottom + 1.5)[0]};
    };
    return {.walkable = corridorBetweenHalls(width, 2, -9),
            .exits = {{"north", bothSides(5.5)}, {"south", bothSides(-7)}},
            .crowds = {{.area = between(0.6, -9, width - 0.6, -7), .exit = "north"},
                       {.area = between(0.6, 7, width - 0.6, 9), .exit = "south"}}};
}

Scenario rightAngle(double width) {
    return {.walkable = {{{{0, 0}, {0, 5}, {-width, 5}, {-width, -width}, {5, -width}, {5, 0}}}},
            .exits = {{"end", Segment{{-width, 5}, {0, 5}}}},
            .crowds = {{.area = between(3.5, -width, 5, 0)}}};
}

}  // namespace

Passage PassageRun::passage() const {
    return {metresIn(name, name.starts_with("uo") ? 1 : 0), name.starts_with("eo")};
}

Scenario PassageRun::scenario() const {
    const auto [width, bends] = passage();
    Scenario rebuilt = bends ? rightAngle(width) : twoWays(width);
    if (name.starts_with("uo")) rebuilt = oneWay(width, metresIn(name, 2));
    rebuilt.name = name;
    for (std::size_t i = 0; i < streams.size(); ++i) {
        CrowdSpec& crowd = rebuilt.crowds[i];
        crowd.name = "crowd" + std::to_string(i + 1);
        crowd.count = streams[i].people;
        crowd.rate = streams[i].rate;
        crowd.speed = kParticipantsSpeed;
    }
    return rebuilt;
}

const std::vector<PassageRun>& passageRuns() {
    using enum Use;
    static const std::vector<PassageRun> runs{
        {"uo-050-180-180", SetAside, {{61, 1.2094}}, {1.28, 0.5, 1.322, 0.003, 2.7}},
        {"uo-065-240-240", Fitted, {{70, 1.4859}}, {1.476, 0.42, 1.437, 0.001, 2.4}},
        {"uo-070-180-180", Fitted, {{111, 1.5928}}, {1.598, 0.63, 1.317, 0.008, 2.4}},
        {"uo-080-300-300", Fitted, {{105, 1.9882}}, {1.985, 0.436, 1.502, 0.0, 2.1}},
        {"uo-095-240-240", Fitted, {{108, 2.2415}}, {2.199, 0.725, 1.368, 0.004, 2.5}},
        {"uo-120-300-300", Fitted, {{163, 2.8571}}, {2.838, 0.678, 1.416, 0.002, 2.4}},
        {"uo-145-180-180", Fitted, {{175, 3.1329}}, {2.786, 1.661, 0.957, 0.054, 4.2}},
        {"uo-180-180-070", Fitted, {{148, 2.9657}}, {1.876, 3.019, 0.3, 0.113, 26.4}},
        {"uo-180-180-120", Fitted, {{170, 3.2722}}, {2.49, 2.101, 0.615, 0.053, 9.6}},
        {"uo-190-240-240", Fitted, {{218, 3.9492}}, {3.758, 1.649, 0.957, 0.035, 4.0}},
        {"uo-240-240-160", SetAside, {{276, 3.8986}}, {3.223, 2.237, 0.585, 0.034, 10.3}},
        {"uo-240-300-300", SetAside, {{296, 5.2667}}, {5.076, 1.483, 1.127, 0.011, 3.1}},
        {"uo-300-300-200", Fitted, {{351, 4.6091}}, {3.965, 2.327, 0.544, 0.017, 11.0}},
        {"bo-360-050-050", Fitted, {{61, 1.1743}, {57, 1.2085}}, {2.346, 0.437, 1.486, 0.003, 2.7}},
        {"bo-360-075-075", SetAside, {{80, 1.2995}, {56, 1.5618}}, {2.36, 0.485, 1.411, 0.0, 2.6}},
        {"bo-360-120-120", Fitted, {{164, 2.4316}, {143, 2.5055}}, {4.658, 1.598, 0.799, 0.014, 5.5}},
        {"boa-300-050-070", Fitted, {{63, 1.5474}, {72, 1.2308}}, {2.595, 0.677, 1.302, 0.024, 5.2}},
        {"boa-300-050-085", Fitted, {{64, 1.9710}, {61, 1.1480}}, {2.54, 0.85, 1.139, 0.025, 6.6}},
        {"boa-300-055-095", Fitted, {{70, 2.0317}, {58, 1.3429}}, {3.405, 0.851, 1.224, 0.044, 4.9}},
        {"boa-300-080-120", Fitted, {{103, 2.4990}, {116, 1.8693}}, {3.652, 1.657, 0.761, 0.048, 8.9}},
        {"bot-300-050-050", Fitted, {{71, 1.1414}, {54, 1.2286}}, {2.207, 0.576, 1.396, 0.016, 5.2}},
        {"bot-300-065-065", SetAside, {{83, 1.5238}, {64, 1.3784}}, {2.826, 0.74, 1.299, 0.029, 5.6}},
        {"bot-300-085-085", SetAside, {{97, 1.9716}, {119, 1.9718}}, {3.792, 1.3, 0.949, 0.031, 6.6}},
        {"bot-360-050-050", Fitted, {{74, 1.2181}, {56, 1.2245}}, {2.246, 0.437, 1.466, 0.004, 5.0}},
        {"bot-360-075-075", Fitted, {{65, 1.4444}, {62, 1.7698}}, {3.033, 0.702, 1.256, 0.009, 5.8}},
        {"bot-360-090-090", Fitted, {{102, 2.0670}, {110, 1.9775}}, {3.919, 1.0, 1.147, 0.029, 6.9}},
        {"bot-360-160-160", Fitted, {{166, 2.7817}, {140, 2.9767}}, {4.511, 2.26, 0.533, 0.053, 13.5}},
        {"bot-360-250-250", SetAside, {{163, 3.3712}, {141, 3.7101}}, {4.718, 2.716, 0.459, 0.07, 14.8}},
        {"eo-240-050-240", Fitted, {{64, 1.2345}}, {1.218, 0.354, 1.409, 0.01, 24.4}},
        {"eo-240-080-240", Fitted, {{111, 1.9261}}, {1.916, 0.638, 1.235, 0.02, 20.9}},
        {"eo-240-150-240", SetAside, {{107, 3.2225}}, {3.044, 1.546, 0.847, 0.02, 16.3}},
        {"eo-300-050-300", Fitted, {{65, 1.2436}}, {1.246, 0.316, 1.296, 0.011, 21.0}},
        {"eo-300-060-300", SetAside, {{57, 1.4208}}, {1.426, 0.388, 1.282, 0.015, 20.8}},
        {"eo-300-100-300", Fitted, {{118, 2.3100}}, {2.255, 0.658, 1.137, 0.017, 18.5}},
        {"eo-300-150-300", Fitted, {{137, 3.2836}}, {3.218, 1.136, 0.967, 0.015, 17.0}},
    };
    return runs;
}

Paths pathsOf(const Scenario& scenario) {
    constexpr double kLongest = 600;
    Simulation simulation{World(scenario)};
    Paths paths(simulation.record().frameInterval);
    run(simulation, {.until = kLongest, .frames = &paths});
    return paths;
}

Rerun rerun(const Scenario& scenario, const Passage& passage, int seeds) {
    std::vector<Paths> runs(seeds, Paths(0));
    tbb::parallel_for(0, seeds, [&](int i) {
        Scenario seeded = scenario;
        seeded.seed += i;
        runs[i] = pathsOf(seeded);
    });
    Rerun mean;
    for (const Paths& paths : runs) {
        const PassageFigures one = figuresOf(paths, passage);
        for (const auto figure : {&PassageFigures::flow, &PassageFigures::density, &PassageFigures::speed,
                                  &PassageFigures::atWall, &PassageFigures::turning})
            mean.figures.*figure += one.*figure / seeds;
        addOccupancy(paths, passage, mean.occupancy);
    }
    return mean;
}

}  // namespace throng::verification
