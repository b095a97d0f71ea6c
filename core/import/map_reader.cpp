#include "core/import/map_reader.hpp"

#include <ogrsf_frmts.h>

#include <algorithm>
#include <format>
#include <map>
#include <regex>

#include "core/import/gdal_file.hpp"
#include "core/import/layer_roles.hpp"
#include "core/import/units.hpp"
#include "core/input_error.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::imports {
namespace {

/// The first of these properties that is set, or nothing. GDAL ignores the case of their names.
std::string propertyOf(const OGRFeature& feature, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        const int index = feature.GetFieldIndex(key);
        if (index >= 0 && feature.IsFieldSetAndNotNull(index) && *feature.GetFieldAsString(index) != '\0')
            return feature.GetFieldAsString(index);
    }
    return "";
}

Feature featureOf(const OGRFeature& feature) {
    static const std::map<std::string, Feature> indoors{
        {"room", Feature::Room},     {"corridor", Feature::OpenArea}, {"area", Feature::OpenArea},
        {"level", Feature::Outline}, {"wall", Feature::Wall},         {"column", Feature::Column},
        {"door", Feature::Door}};
    const auto tag = [&](const char* key) { return detail::lowerCase(propertyOf(feature, {key})); };
    const auto holds = [&](const char* key) { return !tag(key).empty() && tag(key) != "no"; };
    const auto found = indoors.find(tag("indoor"));
    if (found != indoors.end() && found->second != Feature::Door) return found->second;
    if (holds("entrance") || holds("exit")) return Feature::Entrance;
    if (!tag("door").empty() || found != indoors.end()) return Feature::Door;
    if (holds("window")) return Feature::Window;
    return holds("building") ? Feature::Outline : Feature::None;
}

bool isNoWayOut(const OGRFeature& feature) {
    const auto is = [&](const char* key, const char* value) {
        return detail::lowerCase(propertyOf(feature, {key})) == value;
    };
    if (is("entrance", "emergency") || is("exit", "emergency") || is("exit", "yes")) return false;
    return is("exit", "no") || is("entrance", "entrance") || is("access", "no");
}

/// In metres, of "1.2", "1,2 m", "90 cm" or 4'6"; 0 for anything else.
double widthIn(const std::string& text) {
    static const std::regex form(R"(\s*([\d.,]+)\s*([A-Za-z]*)\s*)");
    static const std::regex imperial(R"re(\s*(\d{1,3})'\s*(?:(\d{1,2})")?\s*)re");
    std::smatch parts;
    if (text.size() <= 40 && std::regex_match(text, parts, imperial))
        return 0.3048 * std::stoi(parts[1]) + 0.0254 * detail::numberIn(parts.str(2)).value_or(0);
    if (text.size() > 40 || !std::regex_match(text, parts, form)) return 0;
    return detail::numberIn(parts.str(1)).value_or(0) *
           (parts.length(2) == 0 ? 1 : metresIn(parts[2]).value_or(0));
}

/// Of "1", "0;1" or "0-2".
std::vector<std::string> levelsIn(std::string text) {
    static const std::regex range(R"((-?\d{1,3})-(-?\d{1,3}))");
    std::ranges::replace(text, ';', ',');
    std::vector<std::string> levels;
    for (const std::string& part : detail::splitList(text)) {
        if (std::smatch ends; std::regex_match(part, ends, range)) {
            for (int level = std::stoi(ends[1]); level <= std::stoi(ends[2]); ++level)
                levels.push_back(std::to_string(level));
        } else if (const auto number = detail::numberIn(part)) {
            levels.push_back(std::format("{}", *number));
        } else if (!part.empty()) {
            levels.push_back(part);
        }
    }
    return levels;
}

double lowestOf(const OGRGeometry& shape) {
    OGREnvelope3D extent;
    shape.getEnvelope(&extent);
    return std::isfinite(extent.MinZ) ? extent.MinZ : 0;
}

/// The shape itself, unless it is a collection with heights.
void addPartsByHeight(const OGRGeometry* shape, std::vector<const OGRGeometry*>& parts) {
    if (shape == nullptr || shape->Is3D() == 0 || shape->IsEmpty() != 0 ||
        OGR_GT_IsSubClassOf(shape->getGeometryType(), wkbGeometryCollection) == 0) {
        parts.push_back(shape);
        return;
    }
    for (const OGRGeometry* part : *shape->toGeometryCollection()) addPartsByHeight(part, parts);
}

/// A database writes a row for each geometry.
std::vector<std::string> geometriesIn(const std::string& text) {
    std::vector<std::string> rows;
    std::size_t start = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    int depth = 0;
    for (std::size_t i = start; i < text.size(); ++i) {
        if (text[i] == '(') ++depth;
        if (text[i] != ')' || --depth != 0) continue;
        rows.push_back(text.substr(start, i + 1 - start));
        start = std::min(text.find_first_not_of(" \t\r\n;,", i + 1), text.size());
    }
    if (start < text.size() || rows.empty()) rows.push_back(text.substr(start));
    return rows;
}

/// Of each polygon; empty if the text has none.
std::vector<double> heightsIn(const std::string& wkt) {
    OGRGeometry* parsed = nullptr;
    OGRGeometryFactory::createFromWkt(wkt.c_str() + (wkt.find(';') + 1), nullptr, &parsed);
    const OGRGeometryUniquePtr shape(parsed);
    std::vector<const OGRGeometry*> parts;
    if (shape && shape->Is3D() != 0) addPartsByHeight(shape.get(), parts);
    std::vector<double> heights;
    for (const OGRGeometry* part : parts) {
        if (part->IsEmpty() == 0) heights.push_back(lowestOf(*part));
    }
    return heights;
}

SpatialFace stepsOf(const OGRFeature& feature, const OGRGeometry& shape) {
    const OGRwkbGeometryType type = wkbFlatten(shape.getGeometryType());
    const bool named = propertyOf(feature, {"highway"}) == "steps" ||
                       propertyOf(feature, {"stairs"}) == "yes" ||
                       namesStairs(propertyOf(feature, {"layer", "role", "type", "kind", "room"}));
    if (!named || (type != wkbLineString && type != wkbPolygon)) return {};
    SpatialFace points;
    for (const OGRPoint& point :
         type == wkbPolygon ? *shape.toPolygon()->getExteriorRing() : *shape.toLineString())
        points.emplace_back(point.getX(), point.getY(), point.getZ());
    const double rise = points.back().z() - points.front().z();
    if (rise < 0 || (rise == 0 && propertyOf(feature, {"incline"}) == "down")) std::ranges::reverse(points);
    return points;
}

Entity entityOf(const OGRFeature& feature, const OGRGeometry* shape) {
    if (shape == nullptr || shape->IsEmpty() != 0) return {.type = "Feature", .ignoredBy = "without a shape"};
    Entity entity{.type = shape->getGeometryName(),
                  .text = propertyOf(feature, {"name", "ref", "text"}),
                  .size = widthIn(propertyOf(feature, {"door:width", "width"})),
                  .levels = levelsIn(propertyOf(feature, {"level", "floor", "storey", "story", "level_id"}) +
                                     ";" + propertyOf(feature, {"repeat_on"})),
                  .feature = featureOf(feature)};
    addGeometry(*shape, entity);
    entity.steps = stepsOf(feature, *shape);
    if ((entity.feature == Feature::Door || entity.feature == Feature::Entrance) && isNoWayOut(feature))
        entity.ignoredBy = "tagged as no way out";
    entity.bottom = entity.top = lowestOf(*shape);
    if (entity.feature == Feature::Wall) {
        for (Curve& curve : entity.curves) {
            for (CurveVertex& vertex : curve.vertices) vertex.startWidth = vertex.endWidth = entity.size;
        }
    }
    return entity;
}

std::optional<double> unitOf(const OGRSpatialReference* system) {
    if (system == nullptr || system->IsProjected() == 0) return {};
    const char* projection = system->GetAttrValue("PROJECTION");
    if (projection != nullptr && std::string_view(projection).starts_with("Mercator"))
        throw InputError(
            "",
            "is in a Mercator projection, which stretches lengths; reproject it to UTM or a national grid");
    return system->GetLinearUnits();
}

}  // namespace

void readMap(Drawing& drawing) {
    // GDAL needs 300 bytes for each vertex, before it gives any.
    checkDrawingSize(0, std::ranges::count(detail::readText(drawing.file), '['));
    const GDALDatasetUniquePtr dataset = openWithGdal(drawing.file, "GeoJSON");
    OGRLayer* features = dataset->GetLayer(0);
    if (features == nullptr) return;
    drawing.metresPerUnit = unitOf(features->GetSpatialRef());
    std::map<std::string, std::vector<Entity>> layers;
    std::size_t count = 0;
    CPLErrorReset();
    for (const auto& feature : *features) {
        checkDrawingSize(++count, 0);
        std::vector<const OGRGeometry*> parts;
        addPartsByHeight(feature->GetGeometryRef(), parts);
        for (const OGRGeometry* part : parts) {
            Entity entity = entityOf(*feature, part);
            std::string name = propertyOf(*feature, {"layer", "role", "type", "kind"});
            if (roleInName(name) && entity.feature != Feature::Entrance) entity.feature = Feature::None;
            // On a door or a room, these properties say which sort it is.
            if (entity.feature != Feature::None && entity.feature != Feature::Outline) name.clear();
            layers[name.empty() ? "plan" : name].push_back(std::move(entity));
        }
    }
    if (CPLGetLastErrorType() >= CE_Failure)
        throw InputError("", std::string("is damaged or cut short: ") + CPLGetLastErrorMsg());
    for (auto& [name, entities] : layers) drawing.layers.push_back({name, std::move(entities)});
}

void readWktPlan(Drawing& drawing) {
    static const std::regex prefix(R"(srid\s*=\s*(\d{1,7})\s*;)", std::regex::icase);
    Layer& layer = drawing.layers.emplace_back("plan");
    const std::string text = detail::readText(drawing.file);
    startGdal();
    std::size_t vertices = 0;
    for (const std::string& row : geometriesIn(text)) {
        Region polygons = detail::readWkt(row, &vertices);
        const std::vector<double> heights = heightsIn(row);
        for (std::size_t i = 0; i < polygons.size(); ++i) {
            const double height = i < heights.size() ? heights[i] : 0;
            layer.entities.push_back(
                {.type = "POLYGON", .polygons = {std::move(polygons[i])}, .bottom = height, .top = height});
        }
    }
    const std::string start = text.substr(0, 80);
    std::smatch code;
    if (!std::regex_search(start, code, prefix)) return;
    OGRSpatialReference system;
    if (system.importFromEPSG(std::stoi(code[1])) != OGRERR_NONE) return;
    if (system.IsGeographic() != 0)
        throw InputError(
            "", "its coordinates are longitude and latitude; reproject it to UTM or a national grid");
    drawing.metresPerUnit = unitOf(&system);
}

}  // namespace throng::imports
