#include "ui/panels/plan_panel.hpp"

#include <QScopedValueRollback>
#include <algorithm>

#include "ui/panels/properties.hpp"

namespace throng::gui {

PlanPanel::PlanPanel(Document& document) : QSplitter(Qt::Vertical), document_(document) {
    setObjectName("planPanel");
    list_->setAccessibleName("Parts");
    list_->setModel(&labels_);
    list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    (new QVBoxLayout(holder_))->setContentsMargins({});
    addWidget(list_);
    addWidget(scrolling(holder_));
    setChildrenCollapsible(false);
    setStretchFactor(0, 1);
    setStretchFactor(1, 3);
    setSizes({150, 450});

    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                if (!following_ && row.isValid()) document_.select(items_[row.row()]);
            });
    for (const auto signal : {&Document::changed, &Document::selected, &Document::levelShown})
        connect(&document, signal, this, &PlanPanel::follow);
    follow();
}

void PlanPanel::follow() {
    const QScopedValueRollback guard(following_, true);
    const Scenario& scenario = document_.scenario();
    items_ = itemsOf(scenario, document_.storey());
    QStringList labels;
    for (const Item& item : items_) labels << qt(labelOf(scenario, item));
    if (labels != labels_.stringList()) labels_.setStringList(labels);
    const auto selected = std::ranges::find(items_, document_.selection());
    list_->setCurrentIndex(labels_.index(static_cast<int>(selected - items_.begin())));

    // A lift may no longer stop here, and a crowd no longer pass here.
    const Item item = selected != items_.end() ? *selected : Item();
    if (const std::string build = buildOf(scenario, item); std::exchange(build_, build) == build) {
        form_->refresh();
        return;
    }
    if (form_ != nullptr) form_->retire();
    form_ = new Form(document_);
    fill(*form_, scenario, item);
    holder_->layout()->addWidget(form_);
}

}  // namespace throng::gui
