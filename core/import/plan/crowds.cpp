#include "core/import/plan/crowds.hpp"

#include <algorithm>
#include <format>
#include <regex>

#include "core/geometry/shape.hpp"
#include "core/import/building/linework.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

using detail::Shape;

/// Such as "number=20 radius=0.2". It belongs to the crowd that it stands in or nearest to.
bool readParameters(const Point& at, const std::string& text, std::vector<CrowdSpec>& crowds, Notes& notes) {
    static const std::regex pair(R"((\w+)\s*[=:]\s*(\d+(?:[.,]\d+)?))");
    CrowdSpec& crowd = *std::ranges::min_element(crowds, {}, [&](const CrowdSpec& one) {
        return (detail::Locator(Shape(one.area)).nearest(at) - at).norm();
    });
    const std::string lower = detail::lowerCase(text.substr(0, 2000));
    for (auto match = std::sregex_iterator(lower.begin(), lower.end(), pair); match != std::sregex_iterator();
         ++match) {
        const std::string key = (*match)[1];
        const double value = detail::numberIn(match->str(2)).value_or(0);
        if (key == "number") {
            crowd.count = std::llround(std::min(value, 1e15));
            crowd.density.reset();
        } else if (key == "radius" || key == "v0" || key == "speed" || key == "desired_speed") {
            (key == "radius" ? crowd.radius : crowd.speed) = value;
        } else {
            notes.warn(std::format("the parameter \"{}\" of {} is not used", key, crowd.name));
        }
    }
    return std::regex_search(lower, pair);
}

/// By the floor that each has. Rounding the running sum keeps the total.
void shareOut(std::int64_t people, const std::vector<double>& areas, std::vector<CrowdSpec>& crowds) {
    std::vector<double> sums{0};
    for (const double own : areas) sums.push_back(sums.back() + 1e-9 + own);
    const auto upTo = [&](std::size_t i) {
        return std::llround(static_cast<double>(people) * sums[i] / sums.back());
    };
    for (std::size_t i = 0; i < crowds.size(); ++i) {
        crowds[i].count = upTo(i + 1) - upTo(i);
        crowds[i].density.reset();
    }
}

}  // namespace

void checkHeadCount(const PlanOptions& options) {
    if (options.people && options.areaPerPerson)
        throw detail::errorAt(Setting::HeadCount,
                              "give this or " + detail::mention(Setting::AreaPerPerson) + ", and not both");
    if (options.people && (*options.people < 1 || *options.people > detail::kMostPeople))
        throw detail::errorAt(Setting::HeadCount, std::format("{} is outside the allowed range of 1 to {}",
                                                              *options.people, detail::kMostPeople));
    if (options.areaPerPerson && !detail::kAreaPerPersonRange.contains(*options.areaPerPerson))
        throw detail::errorAt(Setting::AreaPerPerson,
                              detail::kAreaPerPersonRange.refusal(*options.areaPerPerson));
}

std::vector<CrowdSpec> drawnCrowds(Sheet& sheet, Notes& notes) {
    std::vector<CrowdSpec> crowds;
    const Outlines drawn = outlinesIn(sheet.take(Role::Crowds), Closing::EachAlone);
    for (const Polygon& polygon : drawn.areas)
        crowds.push_back(
            {.name = std::format("crowd{}", crowds.size() + 1), .density = 1, .area = {polygon}});
    if (!drawn.leftOver.empty())
        notes.assumptions.push_back(
            std::format("Lines that enclose no crowd are left out: {}.", drawn.leftOver.size()));
    for (Item& item : sheet.items) {
        if (!crowds.empty() && item.isLive() && item.point &&
            (item.role == Role::Parameters || item.role == Role::Crowds))
            item.used = readParameters(*item.point, item.entity->text, crowds, notes);
    }
    return crowds;
}

void settleHeadCounts(std::vector<CrowdSpec>& crowds, const std::vector<double>& areas,
                      const PlanOptions& options, Notes& notes) {
    const auto guessed =
        std::ranges::count_if(crowds, [](const CrowdSpec& crowd) { return crowd.density.has_value(); });
    if ((options.people || options.areaPerPerson) && guessed < std::ssize(crowds))
        notes.assumptions.emplace_back("The head counts in the plan are replaced by what was given.");
    if (options.people) {
        shareOut(*options.people, areas, crowds);
    } else if (options.areaPerPerson) {
        for (CrowdSpec& crowd : crowds) {
            crowd.count.reset();
            crowd.density.reset();
            crowd.areaPerPerson = options.areaPerPerson;
        }
    } else if (guessed > 0) {
        notes.warn(std::format("the plan gives no head count for {} of {} crowds, so they have 1 person/m²",
                               guessed, crowds.size()));
    }
}

std::vector<CrowdSpec> crowdsOf(Sheet& sheet, const Region& floor, const Region& usual,
                                const PlanOptions& options, Notes& notes) {
    std::vector<CrowdSpec> crowds = drawnCrowds(sheet, notes);
    if (crowds.empty()) crowds.push_back({.name = "people", .density = 1, .area = usual});
    std::vector<double> areas(crowds.size(), 1);
    for (std::size_t i = 0; i < crowds.size() && crowds.size() > 1 && options.people; ++i)
        areas[i] = area(Shape(crowds[i].area).intersected(Shape(floor)).region());
    settleHeadCounts(crowds, areas, options, notes);
    return crowds;
}

}  // namespace throng::imports
