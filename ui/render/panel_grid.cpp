#include "ui/render/panel_grid.hpp"

#include <algorithm>
#include <cmath>

namespace throng::render {
namespace {

constexpr double kLargestMiniature = 640;  // points along its longer side

struct PanelGrid {
    std::size_t columns = 1;
    Point size = Point::Zero();
    Point pitch = Point::Zero();
    double scale = 0;
    bool miniature = false;
};

PanelGrid gridOf(const Box& room, std::size_t count, std::size_t columns, const Box& shown, bool padded) {
    const Point places(static_cast<double>(columns),
                       std::ceil(static_cast<double>(count) / static_cast<double>(columns)));
    const Point cell = room.sizes().cwiseQuotient(places);
    const Point gap(std::min(24.0, cell.x() / 16), std::min(headingSizeFor(cell.x()) + 18.0, cell.y() / 2));
    const Box frame(Point::Zero(), cell - gap);
    const Point metres = shown.sizes().cwiseMax(0.1);
    const bool miniature = Viewport::fitting(frame, shown, 0).scale * metres.maxCoeff() < kLargestMiniature;
    const double forLabels = miniature ? 8 : 50;
    const double padding = padded ? forLabels : 0;
    const double scale = Viewport::fitting(frame, shown, padding).scale;
    const Point size = (scale * metres + Point::Constant(2 * padding)).cwiseMin(frame.sizes());
    const Point wide(frame.sizes().x(), size.y());
    const Point taken = padded ? wide : size;
    return {columns, taken, taken + gap, scale, miniature};
}

}  // namespace

int headingSizeFor(double panelWidth) {
    return static_cast<int>(std::clamp(panelWidth / 10, 14.0, 30.0));
}

std::vector<Viewport> panelsIn(const Box& room, std::size_t count, const Box& shown, bool padded) {
    PanelGrid best;
    for (std::size_t columns = 1; columns <= count; ++columns) {
        const PanelGrid grid = gridOf(room, count, columns, shown, padded);
        if (grid.scale > best.scale) best = grid;
    }
    std::vector<Viewport> panels(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i / best.columns;
        const Point place(static_cast<double>(i % best.columns), static_cast<double>(row));
        const Point corner = room.min() + best.pitch.cwiseProduct(place);
        panels[i] = {{corner, corner + best.size}, shown.center(), best.scale, best.miniature};
    }
    return panels;
}

}  // namespace throng::render
