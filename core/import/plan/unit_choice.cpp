#include "core/import/plan/unit_choice.hpp"

#include <format>

#include "core/import/units.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

detail::Phrase otherUnits(const Point& size, double unit) {
    detail::Phrase better;
    for (const std::string& name : unitNames()) {
        const Point other = size * metresInChosen(name);
        if (metresInChosen(name) == unit || !detail::Range{3, 1000}.contains(other.maxCoeff())) continue;
        if (!better.text().empty()) better += "; ";
        better += detail::mention(Setting::Unit, name) +
                  std::format(" gives {:.1f} × {:.1f} m", other.x(), other.y());
    }
    return better;
}

std::string unitText(double unit) {
    for (const std::string& name : unitNames()) {
        if (metresInChosen(name) == unit) return name;
    }
    return std::format("{:.7g} m", unit);
}

double scaleOfPicture(const std::string& file, const PlanOptions& options, const Point& size, Notes& notes) {
    if (!options.scale)
        throw detail::errorAt(
            Setting::Scale,
            std::format("{} is {} pixels wide; give the metres that a pixel stands for", file, size.x()),
            Problem::Kind::Unset);
    const Point metres = size * *options.scale;
    if (!detail::Range{0.5, detail::kLargestExtent}.contains(metres.maxCoeff()))
        throw detail::errorAt(
            Setting::Scale, std::format("{} would measure {:.4g} × {:.4g} m", file, metres.x(), metres.y()));
    notes.assumptions.push_back(
        std::format("A pixel is {} m, so no width is known better than that.", *options.scale));
    return *options.scale;
}

void noteUnit(const Drawing& drawing, const Point& size, double unit, Notes& notes) {
    constexpr double kLargeBuilding = 300;
    constexpr double kSmallBuilding = 15;  // m²
    const detail::Phrase others = otherUnits(size, unit);
    const bool anyOther = !others.text().empty();
    const bool large = size.maxCoeff() * unit > kLargeBuilding && anyOther;
    const bool small = size.prod() * unit * unit < kSmallBuilding && anyOther;
    const bool drawn = drawing.format == Drawing::Format::Dxf;
    if (drawing.metresPerUnit) {
        notes.assumptions.push_back(std::format("The unit is {}, as the file's {} says.", unitText(unit),
                                                drawn ? "header" : "projection"));
        if ((large || small) && drawn)
            notes.warn(std::format("in the unit of its header the plan is {:.4g} m across; ",
                                   size.maxCoeff() * unit) +
                       others);
    } else if (drawn || large) {
        notes.warn("the file has no unit, so metres were assumed" + (anyOther ? "; " + others : ""));
    } else {
        notes.assumptions.emplace_back("The file has no unit, so metres were assumed.");
    }
}

}  // namespace

double chooseUnit(const Drawing& drawing, const PlanOptions& options, const Point& size, Notes& notes) {
    const std::string file = drawing.file.filename().string();
    if (drawing.format == Drawing::Format::Png) return scaleOfPicture(file, options, size, notes);
    if (options.scale)
        throw detail::errorAt(Setting::Scale,
                              "is for pictures; a drawing takes " + detail::mention(Setting::Unit));
    const bool given = !options.unit.empty();
    const double unit = given ? metresInChosen(options.unit) : drawing.metresPerUnit.value_or(1);
    const Point metres = size * unit;
    if (detail::Range{given ? 0.5 : 2, detail::kLargestExtent}.contains(metres.maxCoeff())) {
        if (!given) noteUnit(drawing, size, unit, notes);
        if (given)
            notes.assumptions.push_back(std::format(
                "The unit is {}, as given{}.", unitText(unit),
                drawing.metresPerUnit.value_or(unit) == unit
                    ? ""
                    : ", though the file says " + unitText(drawing.metresPerUnit.value_or(unit))));
        return unit;
    }
    if (drawing.format == Drawing::Format::GeoJson && !given && metres.maxCoeff() < 1)
        throw InputError(
            file, "its coordinates look like longitude and latitude; reproject it to UTM or a national grid");
    const char* cause =
        drawing.metresPerUnit ? "in the unit that its header gives" : "having no unit and taken as metres";
    throw detail::errorAt(Setting::Unit,
                          std::format("{}, {} measures {:.4g} × {:.4g} m, which is no building. ",
                                      given ? "in this unit" : cause, file, metres.x(), metres.y()) +
                              otherUnits(size, unit));
}

}  // namespace throng::imports
