#pragma once

#include <set>

#include "ui/tools/tool.hpp"

namespace throng::gui {

/// Steers the player of the run that goes on.
class PlayerTool final : public Tool {
public:
    using Tool::Tool;

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] QString example() const override { return {}; }
    [[nodiscard]] Qt::CursorShape cursor() const override { return Qt::PointingHandCursor; }
    void hover(const Pointer& /*pointer*/) override {}
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { press(pointer); }
    void drop(const Pointer& /*pointer*/) override { letGo(); }
    void click(const Pointer& /*pointer*/) override { letGo(); }
    [[nodiscard]] bool takesKey(int key) const override;
    void holdKey(int key, bool down) override;
    bool cancel() override;
    void type(const QString& /*text*/) override {}
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

private:
    void letGo();
    void steer();

    std::set<int> keys_;  ///< that are down
    std::optional<Point> target_;
};

}  // namespace throng::gui
