#pragma once

#include "ui/document/document.hpp"
#include "ui/jobs/worker.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// The width of all flights in the stairwells of the selected ones. A change moves their landings and walls
/// as a study would, in the background, and then says what it did or why it cannot. Hidden unless only
/// flights are selected.
class StairWidth : public QWidget {
public:
    explicit StairWidth(Document& document);

private:
    void follow();
    void widen(double width);
    void showWidths();
    void tell(const QString& text, bool isRefusal = false);

    Document& document_;
    NumberBox* width_ = new NumberBox({0.5, 20, "m"}, 0.1, 2);
    QLabel* note_ = makeNote();
    Worker worker_;
};

}  // namespace throng::gui
