#include "ui/scene/camera_file.hpp"

#include <ostream>

#include "analysis/export/atomic_file.hpp"
#include "core/phrase.hpp"
#include "core/scenario/json_node.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::scene {
namespace {

using detail::JsonNode;

constexpr int kCamerasVersion = 1;

std::optional<double> numberIn(const JsonNode& camera, const std::string& key, const detail::Range& range) {
    const auto node = camera.find(key);
    if (!node) return {};
    const double value = node->number();
    if (node->value().is_number() && !range.contains(value)) node->report(range.refusal(value));
    return value;
}

std::set<std::string> namesIn(const JsonNode& camera, const std::string& key) {
    std::set<std::string> names;
    if (const auto list = camera.find(key)) {
        for (const JsonNode& name : list->items()) names.insert(name.text());
    }
    return names;
}

Perspective perspectiveIn(const JsonNode& camera) {
    Perspective read;
    read.azimuth = numberIn(camera, "azimuth", kAzimuths).value_or(read.azimuth);
    read.tilt = numberIn(camera, "tilt", kTilts).value_or(read.tilt);
    read.zoom = numberIn(camera, "zoom", kZooms).value_or(read.zoom);
    read.heightFactor = numberIn(camera, "height_factor", kHeightFactors);
    read.wallHeight = numberIn(camera, "wall_height", kWallHeights).value_or(read.wallHeight);
    read.hidden = namesIn(camera, "hidden");
    read.faded = namesIn(camera, "faded");
    if (const auto target = camera.find("target");
        target && target->expect(target->value().is_array() && target->value().size() == 3, "[x, y, z]")) {
        const std::vector<JsonNode> at = target->items();
        read.target = {at[0].number(), at[1].number(), at[2].number()};
    }
    return read;
}

Cameras camerasIn(const nlohmann::json& document) {
    std::vector<Problem> problems;
    const JsonNode root(document, "", problems);
    Cameras cameras;
    if (!root.isObjectOf({"version", "cameras"})) throw InputError(problems);
    if (root.optionalNumber("version") > kCamerasVersion)
        throw InputError("version", "is that of a later release of Throng");
    const auto list = root.find("cameras");
    for (const JsonNode& camera : list ? list->items() : std::vector<JsonNode>()) {
        if (!camera.isObjectOf({"name", "azimuth", "tilt", "zoom", "target", "height_factor", "wall_height",
                                "hidden", "faded"}))
            continue;
        const auto name = camera.find("name");
        if (!cameras.emplace(name ? name->text() : "", perspectiveIn(camera)).second || !name)
            camera.report("needs a name of its own");
    }
    if (!problems.empty()) throw InputError(problems);
    return cameras;
}

}  // namespace

Cameras readCameras(const std::filesystem::path& file) {
    try {
        return camerasIn(detail::parseJson(detail::readText(file)));
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

Perspective readCamera(const std::filesystem::path& file, const std::string& name) {
    std::vector<std::string> names;
    for (const auto& [own, perspective] : readCameras(file)) {
        if (own == name) return perspective;
        names.push_back(own);
    }
    throw detail::errorAt(Setting::Camera, std::format("{} has no camera \"{}\"; {}", file.string(), name,
                                                       detail::suggestion(name, names)));
}

void writeCameras(const std::filesystem::path& file, const Cameras& cameras) {
    auto list = nlohmann::ordered_json::array();
    for (const auto& [name, view] : cameras) {
        auto& camera = list.emplace_back(nlohmann::ordered_json{{"name", name},
                                                                {"azimuth", view.azimuth},
                                                                {"tilt", view.tilt},
                                                                {"zoom", view.zoom},
                                                                {"wall_height", view.wallHeight},
                                                                {"hidden", view.hidden},
                                                                {"faded", view.faded}});
        if (view.target) camera["target"] = {view.target->x(), view.target->y(), view.target->z()};
        if (view.heightFactor) camera["height_factor"] = *view.heightFactor;
    }
    detail::AtomicFile out(file);
    out.write([&](std::ostream& stream) {
        stream << nlohmann::ordered_json{{"version", kCamerasVersion}, {"cameras", list}}.dump(2) << '\n';
    });
    out.commit();
}

}  // namespace throng::scene
