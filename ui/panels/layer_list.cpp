#include "ui/panels/layer_list.hpp"

#include <QHeaderView>
#include <algorithm>

#include "ui/panels/controls.hpp"

namespace throng::gui {
namespace {

constexpr int kTakenAsColumn = 1;
constexpr int kUsedColumn = 2;
constexpr int kIgnoredColumn = 3;
constexpr int kUnknownColumn = 4;

void setCount(QTreeWidgetItem& row, int column, std::size_t count) {
    row.setText(column, count > 0 ? QString::number(count) : "");
    row.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

/// The sum in the layer's row, and a line under it for each reason.
void addReasons(QTreeWidgetItem& row, int column, const char* fate,
                const std::map<std::string, std::size_t>& counts) {
    std::size_t sum = 0;
    for (const auto& [reason, count] : counts) {
        sum += count;
        auto* line = new QTreeWidgetItem(&row, {QString("%1 %2: ").arg(count).arg(fate) + qt(reason)});
        line->setFirstColumnSpanned(true);
        line->setToolTip(0, plainTip(line->text(0)));
    }
    setCount(row, column, sum);
}

}  // namespace

LayerList::LayerList() {
    setAccessibleName("Layers");
    setHeaderLabels({"Layer", "Taken as", "Used", "Ignored", "Not\nunderstood"});
    setSelectionMode(NoSelection);
    setIndentation(14);
    setTextElideMode(Qt::ElideLeft);  // the layers of an attached drawing differ only at their ends
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemChanged, this, &LayerList::ticksChanged);
}

QTreeWidgetItem& LayerList::rowOf(const std::string& layer) {
    QTreeWidgetItem*& row = rows_[layer];
    if (row == nullptr) {
        row = new QTreeWidgetItem(this, {qt(layer)});
        row->setToolTip(0, plainTip(qt(layer)));
    }
    return *row;
}

void LayerList::display(const std::vector<imports::LayerChoice>& choices,
                        const std::vector<std::string>& chosen,
                        const std::vector<imports::LayerReport>& reports) {
    const QSignalBlocker quiet(this);
    for (const auto& [name, row] : rows_) {
        qDeleteAll(row->takeChildren());
        for (int column = kTakenAsColumn; column <= kUnknownColumn; ++column) row->setText(column, {});
    }
    for (const imports::LayerChoice& choice : choices)
        rowOf(choice.name)
            .setCheckState(0, std::ranges::count(chosen, choice.name) > 0 ? Qt::Checked : Qt::Unchecked);
    for (const imports::LayerReport& report : reports) {
        QTreeWidgetItem& row = rowOf(report.name);
        row.setText(kTakenAsColumn, qt(report.takenAs));
        setCount(row, kUsedColumn, report.used);
        addReasons(row, kIgnoredColumn, "ignored", report.ignored);
        addReasons(row, kUnknownColumn, "not understood", report.notUnderstood);
        row.setForeground(kUnknownColumn, QColor(0xe5383b));
    }
}

std::vector<std::string> LayerList::ticked() const {
    std::vector<std::string> names;
    for (const auto& [name, row] : rows_) {
        if (row->checkState(0) == Qt::Checked) names.push_back(name);
    }
    return names;
}

}  // namespace throng::gui
