#pragma once

#include <array>

#include "ui/render/figure.hpp"
#include "ui/view/sheet_view.hpp"

namespace throng::gui {

/// One or two figures side by side, under one camera. The wheel zooms, a drag pans, and a double click fits.
class MapPair : public SheetView {
public:
    MapPair();

    void showFigures(std::vector<render::Figure> figures);
    [[nodiscard]] const std::vector<render::Figure>& figures() const { return figures_; }
    [[nodiscard]] render::Layout layoutOf(std::size_t pane) const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    std::vector<render::Figure> figures_;
    std::array<render::FigurePainter, 2> painters_;
    Point shift_ = Point::Zero();  ///< metres from the plan's middle
    double zoom_ = 1;
    Point held_ = Point::Zero();
};

}  // namespace throng::gui
