#pragma once

#include "core/geometry/planar.hpp"
#include "core/import/plan_import.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"
#include "tests/support/checks.hpp"

namespace throng::test {

inline imports::ImportedPlan planOf(const std::string& name, const std::string& content,
                                    const imports::PlanOptions& options = {}) {
    Scratch scratch;
    return imports::importPlan(imports::readDrawing(scratch.write(name, content)), options);
}

inline std::string refusalOf(const std::string& name, const std::string& content,
                             const imports::PlanOptions& options = {}) {
    return refusalOf([&] { planOf(name, content, options); });
}

inline double floorArea(const imports::ImportedPlan& plan) {
    return area(floorOf(plan.scenario));
}

inline std::string warningsOf(const imports::ImportedPlan& plan) {
    return detail::joined(detail::linesOf(plan.warnings), "\n");
}

inline std::string assumptionsOf(const imports::ImportedPlan& plan) {
    return detail::joined(plan.assumptions, "\n");
}

inline std::string ledgerOf(const imports::ImportedPlan& plan) {
    std::string text;
    for (const imports::LayerReport& layer : plan.layers) text += textOf(layer) + '\n';
    return text;
}

inline double widthOf(const Exit& exit) {
    return detail::length(std::get<Segment>(exit.shape));
}

/// How far its ends are from these, whichever way it runs.
inline double missOf(const Segment& line, const Point& one, const Point& other) {
    return std::min(std::max((line.from - one).norm(), (line.to - other).norm()),
                    std::max((line.from - other).norm(), (line.to - one).norm()));
}

}  // namespace throng::test
