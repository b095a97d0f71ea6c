#include "analysis/study/picture_names.hpp"

#include <format>

namespace throng::study::pictures {

std::string exitMapName(std::size_t number) {
    return number == 0 ? "exit_map.png" : std::format("exit_map_{}.png", number + 1);
}

std::string suffixOf(const std::vector<std::string>& storeys, std::size_t storey) {
    return storeys[storey].empty() ? "" : "_" + numberedName(storey, storeys.size(), storeys[storey]);
}

std::string mapName(const Design& design, std::size_t layout, const std::string& field, bool change) {
    return std::format("{}/{}{}.png", folderOf(design, layout), change ? "difference_" : "", field);
}

std::vector<std::string> pictureNamesOf(const Design& design) {
    std::vector<std::string> names{"times.png", "curves.png"};
    if (design.hasLevels()) names.emplace_back(kClearingsName);
    const std::vector<std::string> storeys = storeyNamesOf(design);
    for (std::size_t layout = 0; layout < design.layouts.size(); ++layout) {
        names.push_back(exitMapName(layout));
        for (std::size_t storey = 0; storey < storeys.size(); ++storey) {
            const std::string suffix = suffixOf(storeys, storey);
            for (const char* field : kMapped) names.push_back(mapName(design, layout, field + suffix, false));
            for (const char* field : kMappedChanges)
                names.push_back(mapName(design, layout, field + suffix, true));
        }
    }
    return names;
}

}  // namespace throng::study::pictures
