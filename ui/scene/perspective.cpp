#include "ui/scene/perspective.hpp"

#include <algorithm>

#include "core/phrase.hpp"
#include "core/scenario/levels.hpp"
#include "core/scenario/names.hpp"

namespace throng::scene {

void checkPerspective(const Perspective& perspective, const Scenario& scenario) {
    const auto check = [](Setting setting, const std::string& part, const detail::Range& range,
                          double value) {
        if (!range.contains(value)) throw detail::errorAt(setting, part + range.refusal(value));
    };
    check(Setting::Camera, "the azimuth ", kAzimuths, perspective.azimuth);
    check(Setting::Camera, "the tilt ", kTilts, perspective.tilt);
    check(Setting::Camera, "the zoom ", kZooms, perspective.zoom);
    for (const double coordinate : perspective.target.value_or(Eigen::Vector3d::Zero()))
        check(Setting::Camera, "its target's coordinate ",
              {-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"}, coordinate);
    check(Setting::HeightFactor, "", kHeightFactors, perspective.heightFactor.value_or(1));
    check(Setting::WallHeight, "", kWallHeights, perspective.wallHeight);

    std::vector<std::string> storeys;
    for (const detail::Storey& storey : detail::storeysOf(scenario))
        storeys.push_back(scenario.levels[storey.level].name);
    for (const auto& [setting, names] : {std::pair(Setting::HiddenLevels, perspective.hidden),
                                         std::pair(Setting::FadedLevels, perspective.faded)}) {
        for (const std::string& name : names) {
            if (storeys.empty()) throw detail::errorAt(setting, "this run has no levels");
            if (std::ranges::count(storeys, name) == 0)
                throw detail::errorAt(setting, std::format("there is no storey \"{}\"; {}", name,
                                                           detail::suggestion(name, storeys)));
        }
    }
}

}  // namespace throng::scene
