#include "ui/panels/figure_table.hpp"

#include <QHeaderView>
#include <algorithm>

#include "ui/panels/controls.hpp"

namespace throng::gui {
namespace {

class FigureRow : public QTreeWidgetItem {
public:
    using QTreeWidgetItem::QTreeWidgetItem;

    bool operator<(const QTreeWidgetItem& other) const override {
        const int column = treeWidget()->sortColumn();
        return column > 0 ? text(column).toDouble() < other.text(column).toDouble()
                          : QTreeWidgetItem::operator<(other);
    }
};

}  // namespace

FigureTable::FigureTable(const QString& name, const std::vector<Column>& columns) {
    setAccessibleName(name);
    for (int i = 0; i < std::ssize(columns); ++i) {
        headerItem()->setText(i, columns[i].heading);
        headerItem()->setToolTip(i, columns[i].tip);
    }
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setSectionsClickable(true);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    // Qt's own sorting would keep room for an arrow in every heading.
    connect(header(), &QHeaderView::sectionClicked, this,
            [this](int column) { sortItems(column, column > 0 ? Qt::DescendingOrder : Qt::AscendingOrder); });
}

void FigureTable::display(const std::vector<QStringList>& rows) {
    constexpr int kMostRows = 12;
    clear();
    QList<QTreeWidgetItem*> items;
    for (const QStringList& cells : rows) {
        items << new FigureRow(cells);
        items.back()->setToolTip(0, plainTip(cells.front()));
        for (int i = 1; i < cells.size(); ++i)
            items.back()->setTextAlignment(i, Qt::AlignRight | Qt::AlignVCenter);
    }
    addTopLevelItems(items);
    setVisible(!rows.empty());
    setFixedHeight(header()->sizeHint().height() + 6 +
                   std::min(kMostRows, topLevelItemCount()) * sizeHintForRow(0));
}

}  // namespace throng::gui
