#include "ui/panels/plan_panel.hpp"

#include <algorithm>

#include "ui/panels/part_list.hpp"
#include "ui/panels/properties.hpp"
#include "ui/panels/stair_width.hpp"

namespace throng::gui {

PlanPanel::PlanPanel(Document& document) : QSplitter(Qt::Vertical), document_(document) {
    setObjectName("planPanel");
    summary_->setAccessibleName("Selection");
    QFont bold = summary_->font();
    bold.setBold(true);
    summary_->setFont(bold);
    summary_->setContentsMargins(9, 6, 9, 0);
    kinds_->setAccessibleName("Keep only");
    kinds_->setPlaceholderText("Keep only one kind…");
    auto* holder = new QWidget;
    column_ = new QVBoxLayout(holder);
    column_->setContentsMargins({});
    column_->setSpacing(2);
    column_->addWidget(summary_);
    column_->addWidget(kinds_);
    column_->addWidget(new StairWidth(document));
    addWidget(new PartList(document));
    addWidget(scrolling(holder));
    setChildrenCollapsible(false);
    setStretchFactor(0, 2);
    setStretchFactor(1, 3);
    setSizes({240, 400});

    connect(kinds_, &QComboBox::activated, this, [this] {
        const auto isKept = [kind = static_cast<Kind>(kinds_->currentData().toInt())](Item item) {
            return item.kind == kind;
        };
        document_.selectSeveral(document_.selectedItems().narrowed(isKept).items());
    });
    connect(&document, &Document::selected, this, &PlanPanel::follow);
    // Only one item's fields follow a drag, since those of many hold no places.
    connect(&document, &Document::changed, this, [this] {
        if (!document_.selectedItems().isSeveral()) follow();
    });
    follow();
}

void PlanPanel::summarise() {
    const Scenario& scenario = document_.scenario();
    const Selection& selection = document_.selectedItems();
    summary_->setVisible(selection.isSeveral());
    kinds_->setVisible(!selection.allAre(selection.primary().kind));
    if (!selection.isSeveral()) return;
    kinds_->clear();
    QStringList counts;
    for (const auto& [kind, text] : tallyOf(selection.items())) {
        counts << qt(text);
        kinds_->addItem(qt(text), static_cast<int>(kind));
    }
    const auto elsewhere = std::ranges::count_if(
        selection.items(), [&](Item item) { return !isOnShow(scenario, document_.storey(), item); });
    summary_->setText(counts.join(", ") +
                      (elsewhere > 0 ? QString(" (%1 on other levels)").arg(elsewhere) : ""));
}

void PlanPanel::follow() {
    const Scenario& scenario = document_.scenario();
    summarise();
    // A lift may no longer stop here, and a crowd no longer pass here.
    const Selection selection = document_.selectedItems().narrowed([&](Item item) {
        return (item.kind != Kind::Lift && item.kind != Kind::Via) ||
               !outlineOf(scenario, item).region.empty();
    });
    if (const std::string build = buildOf(scenario, selection); std::exchange(build_, build) == build) {
        form_->refresh();
        return;
    }
    if (form_ != nullptr) form_->retire();
    form_ = new FormView(document_, formOf(scenario, selection));
    column_->addWidget(form_, 1);
}

}  // namespace throng::gui
