#pragma once

#include <format>
#include <string>

#include "core/geometry/planar.hpp"

namespace throng::test {

/// `unit` is the header's code: 4 for mm, 5 for cm and 6 for m.
inline std::string dxf(int unit, const std::string& entities, const std::string& blocks = "") {
    return std::format(
        "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n{}\n0\nENDSEC\n0\nSECTION\n2\nBLOCKS\n{}0\nENDSEC\n"
        "0\nSECTION\n2\nENTITIES\n{}0\nENDSEC\n0\nEOF\n",
        unit, blocks, entities);
}

inline std::string dxfLine(const std::string& layer, const Point& from, const Point& to) {
    return std::format("0\nLINE\n8\n{}\n10\n{}\n20\n{}\n11\n{}\n21\n{}\n", layer, from.x(), from.y(), to.x(),
                       to.y());
}

/// Anticlockwise, in degrees.
inline std::string dxfArc(const std::string& layer, const Point& centre, double radius, double from,
                          double to) {
    return std::format("0\nARC\n8\n{}\n10\n{}\n20\n{}\n40\n{}\n50\n{}\n51\n{}\n", layer, centre.x(),
                       centre.y(), radius, from, to);
}

/// A LINE for each edge.
inline std::string dxfFaces(const std::string& layer, const Region& region) {
    std::string lines;
    for (const Segment& edge : detail::edges(region)) lines += dxfLine(layer, edge.from, edge.to);
    return lines;
}

/// It ends where it began, but is not flagged as closed.
inline std::string dxfBox(const std::string& layer, double left, double bottom, double right, double top) {
    return std::format(
        "0\nLWPOLYLINE\n8\n{0}\n90\n5\n70\n0\n10\n{1}\n20\n{2}\n10\n{3}\n20\n{2}\n10\n{3}\n20\n{4}\n"
        "10\n{1}\n20\n{4}\n10\n{1}\n20\n{2}\n",
        layer, left, bottom, right, top);
}

}  // namespace throng::test
