#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/import/entity.hpp"

namespace throng::imports {

namespace ifc {
struct Model;
}

struct Layer {
    std::string name;
    std::vector<Entity> entities;  ///< with blocks unfolded
    bool hidden = false;           ///< switched off or frozen

    // What the entities show, coarsely, for a look at the layer before its unit is known.
    Region fills;
    std::vector<Path> paths;

    [[nodiscard]] bool hasShapes() const { return !fills.empty() || !paths.empty(); }
};

/// What a plan's file holds, in its own unit.
struct Drawing {
    enum class Format : std::uint8_t { Wkt, GeoJson, Png, Dxf, Ifc };

    std::filesystem::path file;
    Format format = Format::Wkt;
    std::vector<Layer> layers;  ///< by name
    std::optional<double> metresPerUnit;
    Box paper;                                ///< of a picture
    std::vector<std::string> blocks;          ///< the name of the block, for each place where one is inserted
    std::vector<std::string> warnings;        ///< of its reader
    std::vector<std::string> assumptions;     ///< likewise
    std::shared_ptr<const ifc::Model> model;  ///< of an IFC file, which has no layers
};

/// By the file's ending; nothing if that is no plan's.
std::optional<Drawing::Format> planFormatOf(const std::filesystem::path& file);

/// Throws InputError.
Drawing readDrawing(const std::filesystem::path& file);

/// For the readers. The limits are more than a scenario's, since a drawing also holds layers that are not
/// used.
void checkDrawingSize(std::size_t entities, std::size_t vertices);

}  // namespace throng::imports
