#include "ui/render/graph.hpp"

#include <algorithm>

#include "analysis/measures/curves.hpp"

namespace throng::render {

void Graph::paint(Canvas& canvas, int axis, const AxisCaptions& captions) const {
    const Point perPoint = values.sizes().cwiseQuotient(frame.sizes());
    const Point steps(detail::roundStep(130 * perPoint.x()),
                      detail::roundStep(std::min(70 * perPoint.y(), values.sizes().y() / 2.5)));
    Mesh grid;
    for (const Tick& tick : ticksBetween(values.min()[axis], values.max()[axis], steps[axis])) {
        Segment line{frame.min(), frame.max()};
        line.from[axis] = line.to[axis] = at(tick.value, tick.value)[axis];
        grid.addLine(line, 2);
    }
    canvas.fill(grid, canvas.palette().floor);
    paintAxes(canvas, frame, values, {steps.x(), captions.y.empty() ? 0 : steps.y()}, captions);
}

Box frameIn(const Box& room, double left, double right) {
    return {room.min() + Point(left, 110), room.max() - Point(right, 20)};
}

double widthOfKey(Canvas& canvas, const std::vector<std::string>& names, const Box& room) {
    double widest = 0;
    for (const std::string& name : names)
        widest = std::max(widest,
                          canvas.sizeOf(canvas.shortened(name, 0.3 * room.sizes().x(), kEntry), kEntry).x());
    return widest > 0 ? widest + 110 : 40;
}

void paintKeyBeside(Canvas& canvas, const std::vector<std::string>& names, const Box& frame,
                    const Box& room) {
    Point at(frame.max().x() + 30, frame.max().y() - 20);
    for (std::size_t i = 0; i < names.size() && !names[i].empty() && at.y() > room.min().y();
         ++i, at.y() -= 44) {
        canvas.stroke({{at, at + Point(36, 0)}}, 7, categoryColour(i));
        canvas.write(canvas.shortened(names[i], 0.3 * room.sizes().x(), kEntry), at + Point(52, 0), {0, 0.5},
                     kEntry);
    }
}

}  // namespace throng::render
