#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/import/imported_plan.hpp"

namespace throng::imports {

struct Layer {
    std::string name;
    Region fills;             ///< polygons and hatches
    std::vector<Path> paths;  ///< lines, arcs and outlines
    std::vector<std::pair<Point, std::string>> texts;

    [[nodiscard]] bool hasShapes() const { return !fills.empty() || !paths.empty(); }
};

/// What a plan's file holds, in its own unit.
struct Drawing {
    enum class Format : std::uint8_t { Wkt, GeoJson, Png, Dxf };

    std::filesystem::path file;
    Format format = Format::Wkt;
    std::vector<Layer> layers;  ///< by name
    std::optional<double> metresPerUnit;
    Box paper;  ///< of a picture
};

/// By the file's ending; nothing if that is no plan's.
std::optional<Drawing::Format> planFormatOf(const std::filesystem::path& file);

/// Throws InputError.
Drawing readDrawing(const std::filesystem::path& file);

}  // namespace throng::imports
