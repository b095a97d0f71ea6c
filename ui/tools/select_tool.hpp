#pragma once

#include <optional>

#include "ui/tools/picking.hpp"
#include "ui/tools/wall_site.hpp"

namespace throng::gui {

/// Selects items and people, and moves and reshapes items. Shift or Ctrl with a click adds a part
/// to the selection or takes it out, and Shift with a drag selects all within a rectangle.
class SelectTool final : public Tool {
public:
    using Tool::Tool;

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] QString example() const override;
    [[nodiscard]] Qt::CursorShape cursor() const override { return cursor_; }
    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void drop(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    bool cancel() override;
    void type(const QString& text) override;
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

private:
    struct Grip {
        Item item;
        std::optional<Handle> handle;
        Point from;
        Outline outline;                                  ///< as it was
        std::shared_ptr<const render::PlanDrawing> plan;  ///< likewise
        std::optional<WallSite> wall;                     ///< that an exit or door lies in
    };

    [[nodiscard]] Outline handledOutline() const;
    [[nodiscard]] bool areAllLines() const;
    void toggleAt(const Pointer& pointer);
    void paintSeveral(render::Canvas& canvas, const render::Viewport& view) const;
    [[nodiscard]] std::optional<Item> grabbedAt(const Pointer& pointer) const;
    [[nodiscard]] Outline withHandleAt(const Grip& grip, const Handle& handle, const Pointer& pointer) const;
    [[nodiscard]] Outline slid(const Grip& grip, const Pointer& pointer) const;

    std::optional<Grip> grip_;
    std::optional<Segment> band_;  ///< the diagonal of the rectangle that is being dragged
    Qt::CursorShape cursor_ = Qt::ArrowCursor;
};

}  // namespace throng::gui
