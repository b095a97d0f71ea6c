#pragma once

#include <optional>

#include "ui/tools/tool.hpp"

namespace throng::gui {

/// Draws an area, by a drag for a rectangle or by a click for each corner; a wall, along its middle line;
/// or a counting line.
class OutlineTool : public Tool {
public:
    enum class Purpose : std::uint8_t {
        Floor,
        Wall,
        Obstacle,
        Gap,
        Crowd,
        ExitArea,
        MeasurementArea,
        Zone,
        Room,
        Refuge,
        Smoke,
        CountingLine
    };

    OutlineTool(Workspace& workspace, const ToolSettings& settings, Purpose purpose)
        : Tool(workspace, settings), purpose_(purpose) {}

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] QString example() const override;
    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void drop(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    void finish() override;
    void takeBack() override;
    bool cancel() override;
    void type(const QString& text) override;
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

protected:
    [[nodiscard]] bool isDrawing() const { return !corners_.empty(); }
    void create(const Region& region);

private:
    [[nodiscard]] bool isWall() const { return purpose_ == Purpose::Wall; }
    [[nodiscard]] bool isLine() const { return isWall() || purpose_ == Purpose::CountingLine; }
    void addCorner(const Point& corner);
    void spanTo(const Point& corner);

    Purpose purpose_;
    std::vector<Point> corners_;
    std::optional<Point> next_;  ///< where a click would land
    bool spanning_ = false;      ///< the drag began with the first corner
};

}  // namespace throng::gui
