#pragma once

#include <optional>

#include "ui/tools/wall_site.hpp"

namespace throng::gui {

/// Puts an exit, a door or a lift's door in a wall by a click, or draws one by a drag: along a wall, or
/// across the floor.
class OpeningTool final : public Tool {
public:
    OpeningTool(Workspace& workspace, const ToolSettings& settings, Kind kind, double& width)
        : Tool(workspace, settings), kind_(kind), width_(width) {}

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] QString example() const override { return "Width, as 1.2"; }
    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void drop(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    bool cancel() override;
    void type(const QString& text) override;
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

private:
    [[nodiscard]] std::optional<WallSite> wallAt(const Pointer& pointer, double length) const;
    void create();

    Kind kind_;
    double& width_;
    std::optional<Pointer> start_;
    std::optional<Segment> line_;
    double thickness_ = 0;  ///< of the wall that it would open
};

}  // namespace throng::gui
