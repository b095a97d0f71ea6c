#pragma once

#include <optional>

#include "ui/tools/tool.hpp"

namespace throng::gui {

/// Draws a straight or dog-leg stair along its middle, from its end on the shown level.
class StairTool final : public Tool {
public:
    using Tool::Tool;

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] QString example() const override { return start_ ? "4  or  4 < 90" : "Start: 2, 5"; }

    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { hover(pointer); }
    void drop(const Pointer& pointer) override { click(pointer); }
    void click(const Pointer& pointer) override;
    void finish() override;
    bool cancel() override;
    void type(const QString& text) override;
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

private:
    [[nodiscard]] StairSketch sketch() const;

    std::optional<Point> start_;
    std::optional<Point> next_;   ///< where a click would land
    Point way_ = Point::UnitX();  ///< of the last stair
};

}  // namespace throng::gui
