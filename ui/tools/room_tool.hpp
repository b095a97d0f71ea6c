#pragma once

#include "ui/tools/outline_tool.hpp"

namespace throng::gui {

/// Makes a room of the space that walls and doors enclose, by a click in it. A drag, or a click on a wall,
/// draws an outline instead.
class RoomTool final : public OutlineTool {
public:
    RoomTool(Workspace& workspace, const ToolSettings& settings)
        : OutlineTool(workspace, settings, Purpose::Room) {}

    [[nodiscard]] QString hint() const override;
    void hover(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

private:
    std::shared_ptr<const render::PlanDrawing> plan_;  ///< that `spaces_` are of
    Region spaces_;
    Region space_;  ///< that a click would take
};

}  // namespace throng::gui
