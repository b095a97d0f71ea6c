#pragma once

#include <optional>

#include "ui/tools/tool.hpp"

namespace throng::gui {

/// Measures. A length typed after measuring on the background picture scales the picture to it.
class RulerTool final : public Tool {
public:
    using Tool::Tool;

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] QString example() const override { return canScale() ? "True length: 12" : ""; }
    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { hover(pointer); }
    void drop(const Pointer& pointer) override { click(pointer); }
    void click(const Pointer& pointer) override;
    bool cancel() override;
    void type(const QString& text) override;
    void paint(render::Canvas& canvas, const render::Viewport& view) const override;

private:
    [[nodiscard]] bool canScale() const;
    [[nodiscard]] Point pointAt(const Pointer& pointer) const;

    std::optional<Segment> line_;
    bool open_ = false;  ///< its end follows the pointer
};

}  // namespace throng::gui
