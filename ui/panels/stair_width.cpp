#include "ui/panels/stair_width.hpp"

#include "core/scenario/flight_shape.hpp"
#include "ui/document/stair_widths.hpp"

namespace throng::gui {

StairWidth::StairWidth(Document& document) : document_(document) {
    QFormLayout* layout = makeFormLayout(*this);
    layout->setContentsMargins(layout->contentsMargins() -
                               QMargins(0, 0, 0, layout->contentsMargins().bottom()));
    addField(*layout, "Stair width", width_,
             "Of every flight in the stairwell. Its landings and walls make room");
    note_->setAccessibleName("Widening");
    layout->addRow(note_);
    connect(width_, &NumberBox::valueChanged, this, &StairWidth::widen);
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        showWidths();
        tell("Not changed: " + why, true);
    });
    // This comes with every edit too, which would be lost under a result that began before it.
    connect(&document, &Document::selected, this, &StairWidth::follow);
    follow();
}

void StairWidth::follow() {
    worker_.cancel();
    const Selection& selection = document_.selectedItems();
    setVisible(selection.allAre(Kind::Stair));
    if (!selection.allAre(Kind::Stair)) return;
    showWidths();
    const std::size_t count = stairwellsAround(*document_.settled(), selection.items()).size();
    tell(count > 1 ? QString("For all %1 flights, from the bottom to the top.").arg(count) : "");
}

void StairWidth::showWidths() {
    const Scenario& scenario = *document_.settled();
    std::vector<double> widths;
    for (const Item flight : stairwellsAround(scenario, document_.selectedItems().items()))
        widths.push_back(detail::FlightShape(scenario.stairs[flight.index]).width());
    width_->displayAll(widths);
}

void StairWidth::widen(double width) {
    if (!document_.selectedItems().allAre(Kind::Stair)) return;
    tell("Making room…");
    worker_.start([this, width, scenario = document_.settled(),
                   flights = document_.selectedItems().items()](const Worker::Context& context) {
        context.post([this, widened = withStairWidth(*scenario, flights, width, context.stop)] {
            document_.edit("Change stair width", [&](Scenario& draft) { draft = widened.scenario; });
            tell(qt(widened.account));
        });
    });
}

void StairWidth::tell(const QString& text, bool isRefusal) {
    note_->setText(text);
    note_->setVisible(!text.isEmpty());
    note_->setForegroundRole(isRefusal ? QPalette::WindowText : QPalette::PlaceholderText);
    note_->setStyleSheet(isRefusal ? "color: #e5383b" : "");
}

}  // namespace throng::gui
