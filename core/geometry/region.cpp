#include "core/geometry/region.hpp"

#include <cmath>
#include <format>

#include "core/geometry/planar.hpp"
#include "core/geometry/shape.hpp"

namespace throng {
namespace {

// GEOS limits the digits that it writes, and a stored scenario has to replay bit for bit.
std::string ringText(const Ring& ring) {
    if (ring.empty()) return "EMPTY";
    std::string text = "(";
    for (const Point& vertex : ring) text += std::format("{} {}, ", vertex.x(), vertex.y());
    return text + std::format("{} {})", ring.front().x(), ring.front().y());
}

}  // namespace

Region regionFromWkt(const std::string& wkt) {
    return detail::readPolygons(wkt);
}

std::string toWkt(const Region& region) {
    if (region.empty()) return "POLYGON EMPTY";
    std::string text;
    for (const Polygon& polygon : region) {
        text += (text.empty() ? "POLYGON (" : ", POLYGON (") + ringText(polygon.outline);
        for (const Ring& hole : polygon.holes) text += ", " + ringText(hole);
        text += ')';
    }
    return region.size() == 1 ? text : "GEOMETRYCOLLECTION (" + text + ')';
}

Region rectangle(const Box& box) {
    return {{.outline = {box.min(), box.corner(Box::BottomRight), box.max(), box.corner(Box::TopLeft)}}};
}

Box bounds(const Region& region) {
    Box box;
    for (const Polygon& polygon : region) {
        for (const Point& vertex : polygon.outline) box.extend(vertex);
    }
    return box;
}

double area(const Region& region) {
    double sum = 0;
    for (const Polygon& polygon : region) {
        sum += std::abs(detail::signedArea(polygon.outline));
        for (const Ring& hole : polygon.holes) sum -= std::abs(detail::signedArea(hole));
    }
    return sum;
}

}  // namespace throng
