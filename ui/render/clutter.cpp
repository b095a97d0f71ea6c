#include "ui/render/clutter.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/geometry/line_frame.hpp"

namespace throng::render {
namespace {

constexpr double kFinestClutterCell = 4;
constexpr double kMostClutterCells = 800;  // along a side

constexpr std::uint8_t codeOf(Clutter::Layer layer) {
    return static_cast<std::uint8_t>(layer) + 1;
}

}  // namespace

Clutter::Clutter(const Box& frame)
    : frame_(frame),
      cell_(std::max(kFinestClutterCell, frame.sizes().maxCoeff() / kMostClutterCells)),
      size_((frame.sizes().array() / cell_).ceil().max(1).cast<int>()),
      cells_(size_.prod()) {}

Eigen::Array2i Clutter::cellAt(const Point& point) const {
    return ((point - frame_.min()).array() / cell_).max(0).min((size_ - 1).cast<double>()).cast<int>();
}

void Clutter::raise(int row, int first, int last, Layer layer) {
    for (std::uint8_t& code : std::span(cells_).subspan(row * size_.x() + first, last - first + 1))
        code = std::max(code, codeOf(layer));
}

void Clutter::addBox(const Box& box, Layer layer) {
    if (box.isEmpty() || !box.intersects(frame_)) return;
    const Eigen::Array2i from = cellAt(box.min());
    const Eigen::Array2i to = cellAt(box.max());
    for (int row = from.y(); row <= to.y(); ++row) raise(row, from.x(), to.x(), layer);
}

void Clutter::addLines(const std::vector<Polyline>& lines, double width, Layer layer) {
    for (const Polyline& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            const std::optional<Segment> leg = detail::clipped({line[i - 1], line[i]}, frame_);
            if (!leg) continue;
            // In pieces that are so short, or so nearly along an axis, that their boxes are no thicker.
            const double pieces = std::floor((leg->to - leg->from).cwiseAbs().minCoeff() / cell_) + 1;
            for (int k = 0; k < pieces; ++k) {
                const Segment piece{detail::pointAt(*leg, k / pieces),
                                    detail::pointAt(*leg, (k + 1) / pieces)};
                addBox(detail::bounds(piece, width / 2), layer);
            }
        }
    }
}

void Clutter::addArea(const std::vector<Polyline>& rings, Layer layer) {
    std::vector<std::vector<double>> crossings(size_.y());
    for (const Polyline& ring : rings) {
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const Point& from = ring[i - 1];
            const Point& to = ring[i];
            const int last = cellAt(from.cwiseMax(to)).y();
            for (int row = cellAt(from.cwiseMin(to)).y(); row <= last; ++row) {
                const double y = frame_.min().y() + (row + 0.5) * cell_;
                if ((from.y() > y) != (to.y() > y))
                    crossings[row].push_back(
                        std::lerp(from.x(), to.x(), (y - from.y()) / (to.y() - from.y())));
            }
        }
    }
    for (int row = 0; row < size_.y(); ++row) {
        std::vector<double>& xs = crossings[row];
        std::ranges::sort(xs);
        for (std::size_t i = 1; i < xs.size(); i += 2) {
            if (xs[i] > frame_.min().x() && xs[i - 1] < frame_.max().x())
                raise(row, cellAt({xs[i - 1], 0}).x(), cellAt({xs[i], 0}).x(), layer);
        }
    }
}

bool Clutter::hasWallOn(const Segment& line) const {
    const double steps = std::ceil(detail::length(line) / cell_);
    for (int i = 0; i < steps; ++i) {
        const Eigen::Array2i at = cellAt(detail::pointAt(line, (i + 0.5) / steps));
        if (cells_[at.y() * size_.x() + at.x()] == codeOf(Layer::Wall)) return true;
    }
    return false;
}

std::optional<Clutter::Hidden> Clutter::under(const Box& box) const {
    const Eigen::Array2i from = cellAt(box.min());
    const Eigen::Array2i to = cellAt(box.max());
    const double count = (to - from + 1).prod();
    Hidden hidden;
    for (int row = from.y(); row <= to.y(); ++row) {
        const auto codes = std::span(cells_).subspan(row * size_.x() + from.x(), to.x() - from.x() + 1);
        const auto shareOf = [&](Layer layer) {
            return static_cast<double>(std::ranges::count(codes, codeOf(layer))) / count;
        };
        if (shareOf(Layer::Reserved) > 0) return {};
        hidden.floor += shareOf(Layer::Floor);
        hidden.wall += shareOf(Layer::Wall);
    }
    return hidden;
}

}  // namespace throng::render
