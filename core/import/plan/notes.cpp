#include "core/import/plan/notes.hpp"

#include <format>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"
#include "core/import/building/linework.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {

void Notes::add(const std::string& text, bool warning) {
    if (warning) {
        warn(text);
    } else {
        assumptions.push_back(detail::capitalised(text) + ".");
    }
}

std::string counted(std::size_t count, const std::string& thing) {
    return std::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string placesText(const std::vector<Point>& places) {
    constexpr std::size_t kMostNamed = 5;
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(places.size(), kMostNamed); ++i)
        parts.push_back(detail::describe((places[i] * 100).array().round() / 100));
    return detail::joined(parts, ", ") +
           (places.size() > kMostNamed ? std::format(" and {} more", places.size() - kMostNamed) : "");
}

std::string placesText(const Region& parts) {
    std::vector<Point> places;
    for (const Polygon& part : parts) places.push_back(detail::Shape(Region{part}).innerPoint());
    return placesText(places);
}

std::string lineText(const Segment& line) {
    const auto rounded = [](double value) { return std::round(value * 100) / 100 + 0.0; };
    return std::format("[[{:.2f}, {:.2f}], [{:.2f}, {:.2f}]]", rounded(line.from.x()), rounded(line.from.y()),
                       rounded(line.to.x()), rounded(line.to.y()));
}

void noteClosedGaps(const std::vector<Segment>& gaps, const std::string& where, Notes& notes) {
    if (gaps.empty()) return;
    std::vector<Segment> sorted = gaps;
    std::ranges::stable_sort(sorted, std::greater(), detail::length);
    std::vector<Point> places;
    places.reserve(sorted.size());
    for (const Segment& gap : sorted) places.push_back(detail::pointAt(gap, 0.5));
    const double widest = detail::length(sorted.front());
    const std::string text =
        std::format("{} of up to {:.3g} m in {} {} closed, at {}", counted(gaps.size(), "gap"), widest, where,
                    gaps.size() == 1 ? "was" : "were", placesText(places));
    notes.add(text, widest > kBodyWidth);
}

}  // namespace throng::imports
