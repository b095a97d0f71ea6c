#include "core/import/drawing.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "core/import/dxf/reader.hpp"
#include "core/import/ifc/model.hpp"
#include "core/import/map_reader.hpp"
#include "core/import/tracing.hpp"
#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::imports {
namespace {

using Format = Drawing::Format;

void sketchLayers(Drawing& drawing) {
    std::size_t vertices = 0;
    for (Layer& layer : drawing.layers) {
        for (const Entity& entity : layer.entities) {
            if (!entity.ignoredBy.empty()) continue;
            Figure figure = figureOf(entity);
            checkDrawingSize(0, vertices += figure.vertices());
            std::ranges::move(figure.fills, std::back_inserter(layer.fills));
            std::ranges::move(figure.paths, std::back_inserter(layer.paths));
        }
    }
}

[[noreturn]] void refuseEmpty(const Drawing& drawing) {
    if (drawing.format == Format::Png) throw InputError("", "has no black, which stands for walls");
    std::map<std::string, std::size_t> unread;
    for (const Layer& layer : drawing.layers) {
        for (const Entity& entity : layer.entities) {
            if (!entity.understood) ++unread[entity.type];
        }
    }
    std::string message = "holds no lines or polygons";
    for (const auto& [type, count] : unread) message += std::format("; not understood: {} {}", count, type);
    throw InputError("", message);
}

}  // namespace

void checkDrawingSize(std::size_t entities, std::size_t vertices) {
    constexpr std::size_t kMostEntities = 1'000'000;
    constexpr std::size_t kMostDrawn = 2'000'000;
    if (entities > kMostEntities)
        throw InputError("", std::format("has more than the limit of {} entities", kMostEntities));
    if (vertices > kMostDrawn)
        throw InputError("", std::format("has more than the limit of {} vertices", kMostDrawn));
}

std::optional<Format> planFormatOf(const std::filesystem::path& file) {
    static const std::map<std::string, Format> formats{
        {".wkt", Format::Wkt},      {".txt", Format::Wkt},   {".geojson", Format::GeoJson},
        {".json", Format::GeoJson}, {".png", Format::Png},   {".dxf", Format::Dxf},
        {".ifc", Format::Ifc},      {".ifczip", Format::Ifc}};
    const std::string name = detail::lowerCase(file.filename().string());
    if (name.ends_with(".ifc.gz") || name.ends_with(".ifc.zip")) return Format::Ifc;
    const auto found = formats.find(detail::lowerCase(file.extension().string()));
    return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

Drawing readDrawing(const std::filesystem::path& file) {
    try {
        const auto format = planFormatOf(file);
        if (!format)
            throw InputError("",
                             "a plan's name must end in .dxf, .wkt, .geojson or .png, or in .ifc, .ifczip or "
                             ".ifc.gz; save a DWG file as DXF");
        if (!is_regular_file(file)) throw InputError("", "there is no such file");
        Drawing drawing{.file = file, .format = *format};
        if (format == Format::Ifc) {
            ifc::read(drawing);
            return drawing;
        }
        if (file_size(file) > detail::kLargestFile)
            throw InputError("", std::format("is larger than the limit of {} bytes", detail::kLargestFile));
        if (format == Format::Dxf) dxf::read(drawing);
        if (format == Format::GeoJson) readMap(drawing);
        if (format == Format::Wkt) readWktPlan(drawing);
        if (format == Format::Png) tracePicture(drawing);
        std::ranges::sort(drawing.layers, {}, &Layer::name);
        sketchLayers(drawing);
        if (std::ranges::none_of(drawing.layers, &Layer::hasShapes)) refuseEmpty(drawing);
        return drawing;
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

}  // namespace throng::imports
