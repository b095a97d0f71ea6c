#pragma once

#include <QString>

#include "ui/document/staircases.hpp"
#include "ui/jobs/workspace.hpp"

namespace throng::gui {

/// What counts as near the pointer, in points of the canvas.
inline constexpr double kReach = 17;

/// The pointer on the plan.
struct Pointer {
    Point at = Point::Zero();
    double reach = 0;  ///< kReach in metres
    Qt::KeyboardModifiers modifiers;
};

/// What the tools share.
struct ToolSettings {
    double grid = 0.25;  ///< 0 for none
    double wallThickness = 0.2;
    double exitWidth = 1.2;
    double doorWidth = 0.9;
    double liftWidth = 1.1;
    double stairWidth = 1.2;
    StairShape stairShape = StairShape::DogLegLeft;
};

/// Turns gestures on the plan into edits. It previews them, and Escape takes an unfinished one back.
class Tool {
public:
    Tool(Workspace& workspace, const ToolSettings& settings)
        : workspace_(workspace), document_(workspace.document), settings_(settings) {}
    virtual ~Tool() = default;

    /// What to do next.
    [[nodiscard]] virtual QString hint() const = 0;

    /// An example of what `type` takes now; empty if it takes nothing.
    [[nodiscard]] virtual QString example() const = 0;

    [[nodiscard]] virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

    virtual void hover(const Pointer& pointer) = 0;

    /// False leaves the drag that may follow to the view, which pans.
    virtual bool press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& pointer) = 0;

    /// Ends a drag.
    virtual void drop(const Pointer& pointer) = 0;

    /// Ends a press without a drag.
    virtual void click(const Pointer& pointer) = 0;
    virtual void doubleClick(const Pointer& /*pointer*/) { finish(); }

    /// Enter.
    virtual void finish() {}

    /// Backspace.
    virtual void takeBack() {}

    /// Whether it wants to know when a key goes down and up, in place of the key's usual meaning.
    [[nodiscard]] virtual bool takesKey(int /*key*/) const { return false; }
    virtual void holdKey(int /*key*/, bool /*down*/) {}

    /// False if nothing was under way.
    virtual bool cancel() = 0;

    /// Applies a typed dimension. Throws InputError.
    virtual void type(const QString& text) = 0;

    virtual void paint(render::Canvas& canvas, const render::Viewport& view) const = 0;

protected:
    Workspace& workspace_;
    Document& document_;
    const ToolSettings& settings_;
};

}  // namespace throng::gui
