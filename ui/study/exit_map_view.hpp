#pragma once

#include "ui/render/exit_map.hpp"
#include "ui/view/sheet_view.hpp"

namespace throng::gui {

/// Shows where an exit was tried, and tells which place is clicked.
class ExitMapView : public SheetView {
public:
    ExitMapView(render::ExitMap map, std::function<void(std::size_t layout)> clicked);

    void showMap(render::ExitMap map);
    [[nodiscard]] render::Layout figureLayout() const;

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] std::optional<std::size_t> layoutAt(const QMouseEvent& event) const;

    render::ExitMap map_;
    std::function<void(std::size_t)> clicked_;
};

}  // namespace throng::gui
