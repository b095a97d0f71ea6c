#pragma once

#include <optional>

#include "ui/tools/tool.hpp"

namespace throng::gui {

/// Puts an exit in a wall by a click, or draws one by a drag: along a wall, or across the floor.
class ExitTool final : public Tool {
public:
    ExitTool(Workspace& workspace, ToolSettings& settings)
        : Tool(workspace, settings), width_(settings.exitWidth) {}

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] QString example() const override { return "Width: 1.2"; }
    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void drop(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    bool cancel() override;
    void type(const QString& text) override;
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

private:
    [[nodiscard]] std::optional<Segment> wallAt(const Pointer& pointer, double length) const;
    void create();

    double& width_;
    std::optional<Pointer> start_;
    std::optional<Segment> line_;
};

}  // namespace throng::gui
