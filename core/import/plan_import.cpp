#include "core/import/plan_import.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <regex>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/import/units.hpp"
#include "core/import/walls.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/validation.hpp"
#include "core/simulation/world.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

enum class Part : std::uint8_t { Floor, Obstacles, Exits, Crowds, Parameters, Other };

Part partOf(const Layer& layer) {
    static const std::map<std::string, Part> parts{
        {"walkablearea", Part::Floor}, {"walkable", Part::Floor},      {"obstacle", Part::Obstacles},
        {"exit", Part::Exits},         {"distribution", Part::Crowds}, {"parameter", Part::Parameters}};
    static const std::regex trimmings("^jps|[^a-z]|s$");
    const auto found = parts.find(std::regex_replace(detail::lowerCase(layer.name), trimmings, ""));
    return found != parts.end() ? found->second : Part::Other;
}

template <typename AnyLayer, typename Visit>
void forEachPoint(AnyLayer& layer, const Visit& visit) {
    for (auto& path : layer.paths) std::ranges::for_each(path, visit);
    for (auto& polygon : layer.fills) {
        std::ranges::for_each(polygon.outline, visit);
        for (auto& hole : polygon.holes) std::ranges::for_each(hole, visit);
    }
}

Box extentOf(const Layer& layer) {
    Box extent;
    forEachPoint(layer, [&](const Point& point) { extent.extend(point); });
    return extent;
}

void merge(const Layer& more, Layer& layer) {
    layer.fills.insert(layer.fills.end(), more.fills.begin(), more.fills.end());
    layer.paths.insert(layer.paths.end(), more.paths.begin(), more.paths.end());
    layer.texts.insert(layer.texts.end(), more.texts.begin(), more.texts.end());
}

/// An outline wholly within a larger one is a hole in it.
Region nested(Region areas) {
    std::ranges::stable_sort(areas, std::greater(), [](const Polygon& part) { return area({part}); });
    Region floor;
    for (const Polygon& part : areas) {
        const Shape before(floor);
        const double beyond = area(Shape(Region{part}).minus(before).region());
        if (beyond > 1e-6) {
            floor.push_back(part);
        } else if (area({part}) < 0.99 * area(before.region())) {
            floor = before.minus(Shape(Region{part})).region();
        }
    }
    return Shape(floor).canonical().region();
}

class Importer {
public:
    Importer(const Drawing& drawing, const PlanOptions& options) : drawing_(drawing), options_(options) {
        scenario_.name = drawing.file.stem().string();
    }

    ImportedPlan run() {
        sortLayers();
        const double unit = metresPerUnit();
        scale(unit);
        makeFloor();
        checkFloor();
        makeExits();
        makeCrowds();
        tryOut();
        const Point size = bounds(floor_).sizes();
        ImportedPlan plan{
            scenario_,
            std::format("The floor measures {:.2f} × {:.2f} m and covers {:.1f} m². Obstacles: {}. "
                        "Exits: {}. Crowds: {}.",
                        size.x(), size.y(), area(floor_), scenario_.obstacles.size(), scenario_.exits.size(),
                        scenario_.crowds.size()),
            warnings_};
        if (!options_.autoExits) plan.outerDoors = gaps_;
        for (const Layer& layer : drawing_.layers) report(layer, unit, plan);
        return plan;
    }

private:
    void report(const Layer& layer, double unit, ImportedPlan& plan) const {
        const bool walls = std::ranges::count(wallLayers_, layer.name) > 0;
        const bool used = walls || hasRole(layer);
        const std::size_t count = layer.fills.size() + layer.paths.size() + layer.texts.size();
        LayerReport& row = plan.layers.emplace_back(layer.name, walls ? "walls" : used ? "named" : "unused");
        (used ? row.used : row.ignored["on an unused layer"]) = count;
        std::vector<Path> paths = layer.paths;
        for (Ring& ring : detail::orientedRings(layer.fills)) {
            ring.push_back(ring.front());
            paths.push_back(std::move(ring));
        }
        for (Path& path : paths) {
            for (Point& point : path) point *= unit;
            plan.drawn.push_back({std::move(path), used});
        }
    }

    [[nodiscard]] std::string file() const { return drawing_.file.filename().string(); }

    [[nodiscard]] std::string listOfLayers() const {
        std::string list;
        for (const Layer& layer : drawing_.layers) {
            if (layer.hasShapes())
                list +=
                    std::format("\n  {} ({} shapes)", layer.name, layer.fills.size() + layer.paths.size());
        }
        return list;
    }

    /// A layer of an attached drawing also goes by its name after the last "$".
    void takeAsWalls(const std::string& name) {
        const std::string wanted = detail::lowerCase(name);
        bool found = false;
        for (const Layer& layer : drawing_.layers) {
            const std::string own = detail::lowerCase(layer.name);
            if (!layer.hasShapes() || (own != wanted && !own.ends_with("$" + wanted))) continue;
            found = true;
            wallLayers_.push_back(layer.name);
            if (partOf(layer) == Part::Other) merge(layer, parts_[Part::Other]);
        }
        if (!found)
            throw InputError("--layers", std::format("{} has no layer \"{}\" with shapes; it has:{}", file(),
                                                     name, listOfLayers()));
    }

    void sortLayers() {
        std::vector<std::string> others;
        for (const Layer& layer : drawing_.layers) {
            if (partOf(layer) != Part::Other) merge(layer, parts_[partOf(layer)]);
            if (partOf(layer) == Part::Other && layer.hasShapes()) others.push_back(layer.name);
        }
        const bool chosen = !options_.layers.empty() || parts_[Part::Floor].hasShapes();
        if (!chosen && others.size() != 1)
            throw InputError("--layers", std::format("name the layers of {} that hold the walls:{}", file(),
                                                     listOfLayers()));
        for (const std::string& name : chosen ? options_.layers : others) takeAsWalls(name);
        if (options_.layers.empty() && chosen && !others.empty())
            warnings_.push_back("these layers are not used: " + detail::joined(others, ", "));
        // On a map or in WKT, polygons are floor. In a drawing or picture they are filled walls.
        const bool filledIsFloor =
            drawing_.format == Drawing::Format::Wkt || drawing_.format == Drawing::Format::GeoJson;
        if (filledIsFloor && !parts_[Part::Floor].hasShapes())
            parts_[Part::Floor].fills = std::exchange(parts_[Part::Other].fills, {});
        extent_ = extentOf(parts_[parts_[Part::Floor].hasShapes() ? Part::Floor : Part::Other])
                      .merged(drawing_.paper);
        if (extent_.isEmpty()) throw InputError("--layers", "these layers hold neither a floor nor walls");
    }

    [[nodiscard]] double metresPerUnit() const {
        const bool picture = drawing_.format == Drawing::Format::Png;
        if (picture != options_.scale.has_value()) {
            throw InputError(
                "--scale", picture
                               ? std::format("{} is {} pixels wide; give the metres that a pixel stands for",
                                             file(), extent_.sizes().x())
                               : "is for pictures; a drawing takes --unit");
        }
        const double unit = options_.scale.value_or(options_.unit.empty() ? drawing_.metresPerUnit.value_or(1)
                                                                          : metresInFlag(options_.unit));
        const Point size = extent_.sizes() * unit;
        const bool given = picture || !options_.unit.empty();
        const detail::Range plausible{given ? 0.5 : 2, detail::kLargestExtent};
        if (plausible.contains(size.maxCoeff())) return unit;
        const std::string result = std::format("{:.4g} × {:.4g} m", size.x(), size.y());
        if (picture) throw InputError("--scale", std::format("{} would measure {}", file(), result));
        if (drawing_.format == Drawing::Format::GeoJson && !given && size.maxCoeff() < 1)
            throw InputError(
                file(),
                "its coordinates look like longitude and latitude; reproject it to UTM or a national grid");
        std::vector<std::string> better;
        for (const std::string& name : unitNames()) {
            const Point other = extent_.sizes() * metresInFlag(name);
            if (detail::Range{3, 1000}.contains(other.maxCoeff()))
                better.push_back(
                    std::format("--unit {} gives {:.1f} × {:.1f} m", name, other.x(), other.y()));
        }
        const char* cause = drawing_.metresPerUnit ? "in the unit that its header gives" : "taken as metres";
        throw InputError("--unit", std::format("{}, {} measures {}, which is no building. {}",
                                               given ? "in this unit" : cause, file(), result,
                                               detail::joined(better, "; ")));
    }

    void scale(double unit) {
        const auto apply = [unit](Point& point) { point = (point * unit * 1e6).array().round() / 1e6; };
        for (auto& [part, layer] : parts_) {
            if (drawing_.format == Drawing::Format::Png)
                layer.fills = Shape(layer.fills).simplified(0.75).region();  // the pixels' stairs
            std::size_t points = 0;
            forEachPoint(layer, [&](Point& point) {
                apply(point);
                ++points;
            });
            if (points > detail::kMostVertices)
                throw InputError(file(),
                                 std::format("has {} vertices in the layers used, more than the limit of {}",
                                             points, detail::kMostVertices));
            for (auto& text : layer.texts) apply(text.first);
        }
        extent_ = {extent_.min() * unit, extent_.max() * unit};
    }

    void addObstacles(const Region& region) {
        for (const Polygon& polygon : region) scenario_.obstacles.push_back({polygon});
    }

    void makeFloor() {
        const Layer& walls = parts_[Part::Other];
        if (const Layer& floor = parts_[Part::Floor]; floor.hasShapes()) {
            const Outlines outlines = outlinesIn({.paths = floor.paths}, true);
            scenario_.walkable = nested(outlines.areas);
            scenario_.walkable.insert(scenario_.walkable.end(), floor.fills.begin(), floor.fills.end());
            if (scenario_.walkable.empty())
                throw InputError(file(), "the lines of its walkable area enclose nothing; close the outline");
            if (!outlines.leftOver.empty())
                warnings_.push_back(std::format(
                    "the walkable area has loose lines, which are left out: {}, the first at {}",
                    outlines.leftOver.size(), detail::describe(outlines.leftOver.front().front())));
            if (walls.hasShapes()) addObstacles(buildingOf(walls, extent_).walls);
        } else {
            const Building building = buildingOf(walls, extent_);
            scenario_.walkable = building.outline;
            addObstacles(building.walls);
            gaps_ = building.gaps;
            if (!building.enclosed)
                warnings_.emplace_back("the walls enclose no building, so the floor is the box round them");
        }
        const Outlines obstacles = outlinesIn(parts_[Part::Obstacles], false);
        addObstacles(obstacles.areas);
        addObstacles(wallsAlong(obstacles.leftOver));
    }

    void checkFloor() {
        try {
            detail::checkFloorAndGauges(scenario_);
        } catch (const InputError& error) {
            throw error.within(file());
        }
        floor_ = floorOf(scenario_);
        if (area(floor_) < 0.1) throw InputError(file(), "its walls leave no floor");
    }

    void addExit(std::variant<Segment, Region> shape) {
        scenario_.exits.push_back({std::format("exit{}", scenario_.exits.size() + 1), std::move(shape)});
    }

    /// An area that lies behind a wall, or too flat against it for anyone to enter, becomes an opening.
    void makeExits() {
        const Outlines exits = outlinesIn(parts_[Part::Exits], true);
        const Shape standingRoom = Shape(floor_).shrunk(0.25);
        for (const Polygon& polygon : exits.areas) {
            const Shape drawn(Region{polygon});
            const auto touched =
                Shape(detail::edges(floor_)).intersected(drawn.offset(detail::kOnWall)).segments();
            if (touched.empty() || !drawn.intersected(standingRoom).region().empty()) {
                addExit(Region{polygon});
                continue;
            }
            const Segment wall =
                std::ranges::max(touched, {}, [](const Segment& part) { return detail::length(part); });
            Box span;
            for (const Point& corner : polygon.outline)
                span.extend(
                    Point(detail::direction(wall).dot(detail::closestPoint(wall, corner) - wall.from), 0));
            addExit(Segment{wall.from + span.min().x() * detail::direction(wall),
                            wall.from + span.max().x() * detail::direction(wall)});
        }
        for (const Path& path : exits.leftOver) addExit(Segment{path.front(), path.back()});
        if (options_.autoExits) std::ranges::for_each(gaps_, [&](const Segment& gap) { addExit(gap); });
        for (const Segment& line : options_.exits) addExit(line);
        if (scenario_.exits.empty()) warnings_.push_back(adviceOnExits());
    }

    [[nodiscard]] std::string adviceOnExits() const {
        constexpr std::size_t kMostListed = 20;
        const auto lineText = [](const Segment& line) {
            return std::format("[[{:.2f}, {:.2f}], [{:.2f}, {:.2f}]]", line.from.x(), line.from.y(),
                               line.to.x(), line.to.y());
        };
        const Segment longest = std::ranges::max(detail::edges(floor_), {},
                                                 [](const Segment& wall) { return detail::length(wall); });
        const Point half = std::min(0.6, detail::length(longest) / 2) * detail::direction(longest);
        const Segment example{detail::pointAt(longest, 0.5) - half, detail::pointAt(longest, 0.5) + half};
        std::string text = std::format(
            R"(there is no exit; draw one in the window, or add one such as "exits": [{{"name": "door", "line": {}}}])",
            lineText(gaps_.empty() ? example : gaps_.front()));
        if (!gaps_.empty())
            text += ". These gaps in the outer wall were closed, and may be doors or windows:";
        for (std::size_t i = 0; i < std::min(gaps_.size(), kMostListed); ++i)
            text += "\n  " + lineText(gaps_[i]);
        return gaps_.size() > kMostListed ? text + std::format("\n  and {} more", gaps_.size() - kMostListed)
                                          : text;
    }

    /// Such as "number=20 radius=0.2". It belongs to the crowd that it stands in or nearest to.
    void readParameters(const Point& at, const std::string& text) {
        static const std::regex pair(R"((\w+)\s*[=:]\s*(\d+(?:[.,]\d+)?))");
        CrowdSpec& crowd = *std::ranges::min_element(scenario_.crowds, {}, [&](const CrowdSpec& one) {
            return (detail::Locator(Shape(one.area)).nearest(at) - at).norm();
        });
        const std::string lower = detail::lowerCase(text.substr(0, 2000));
        for (auto match = std::sregex_iterator(lower.begin(), lower.end(), pair);
             match != std::sregex_iterator(); ++match) {
            const std::string key = (*match)[1];
            const std::string digits = (*match)[2];
            const double value = detail::numberIn(digits).value_or(0);
            if (key == "number") {
                crowd.count = std::llround(std::min(value, 1e15));
                crowd.density.reset();
            } else if (key == "radius" || key == "v0" || key == "speed" || key == "desired_speed") {
                (key == "radius" ? crowd.radius : crowd.speed) = value;
            } else {
                warnings_.push_back(std::format("the parameter \"{}\" of {} is not used", key, crowd.name));
            }
        }
    }

    void makeCrowds() {
        std::vector<CrowdSpec>& crowds = scenario_.crowds;
        for (const Polygon& polygon : outlinesIn(parts_[Part::Crowds], true).areas)
            crowds.push_back(
                {.name = std::format("crowd{}", crowds.size() + 1), .density = 1, .area = {polygon}});
        if (!crowds.empty()) {
            for (const Part part : {Part::Parameters, Part::Crowds}) {
                for (const auto& [at, text] : parts_[part].texts) readParameters(at, text);
            }
        } else {
            crowds.push_back({.name = "people", .density = 1});
            const auto spaces =
                std::ranges::count_if(floor_, [](const Polygon& part) { return area({part}) > 0.1; });
            if (spaces > 1 && scenario_.exits.empty()) {
                crowds[0].area = {
                    {std::ranges::max(floor_, {}, [](const Polygon& part) { return area({part}); }).outline}};
                warnings_.push_back(std::format(
                    "the floor is {} spaces with no door between them; only the largest gets people",
                    spaces));
            }
        }
        if (const auto guessed = std::ranges::count_if(
                crowds, [](const CrowdSpec& crowd) { return crowd.density.has_value(); }))
            warnings_.push_back(
                std::format("the plan gives no head count for {} of {} crowds, so they have 1 person/m²",
                            guessed, crowds.size()));
    }

    /// The scenario is written all the same, since it is easier to mend than the drawing.
    void tryOut() {
        if (scenario_.exits.empty()) return;
        try {
            const World world(scenario_);
            warnings_.insert(warnings_.end(), world.warnings().begin(), world.warnings().end());
        } catch (const InputError& error) {
            warnings_.push_back(std::string("before it can run, mend this: ") + error.what());
        }
    }

    const Drawing& drawing_;
    const PlanOptions& options_;
    std::map<Part, Layer> parts_;  ///< Other holds the walls
    std::vector<std::string> wallLayers_;
    Box extent_;
    Scenario scenario_;
    Region floor_;
    std::vector<Segment> gaps_;
    std::vector<std::string> warnings_;
};

}  // namespace

bool hasRole(const Layer& layer) {
    return partOf(layer) != Part::Other;
}

DrawingSurvey surveyOf(const Drawing& drawing, const PlanOptions& /*options*/) {
    DrawingSurvey survey;
    for (const Layer& layer : drawing.layers) {
        if (layer.hasShapes() && !hasRole(layer))
            survey.layers.push_back({layer.name, layer.fills.size() + layer.paths.size(),
                                     detail::lowerCase(layer.name).find("wall") != std::string::npos});
    }
    return survey;
}

ImportedPlan importPlan(const Drawing& drawing, const PlanOptions& options) {
    return Importer(drawing, options).run();
}

}  // namespace throng::imports
