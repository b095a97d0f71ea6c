#include "ui/panels/part_list.hpp"

#include <QDockWidget>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <algorithm>

#include "ui/panels/controls.hpp"

namespace throng::gui {

/// An index has the number of its row in the whole tree for its id.
class PartModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    [[nodiscard]] const std::vector<PartRow>& rows() const { return rows_; }
    [[nodiscard]] const PartRow& at(const QModelIndex& index) const { return rows_[index.internalId()]; }
    [[nodiscard]] QModelIndex indexOf(const PartRow& row, int column = 0) const {
        const auto number = static_cast<quintptr>(&row - rows_.data());
        return number == 0 ? QModelIndex() : createIndex(row.place, column, number);
    }

    void reset(std::vector<PartRow> rows) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override {
        return hasIndex(row, column, parent) ? indexOf(rows_[at(parent).children[row]], column)
                                             : QModelIndex();
    }
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override {
        return indexOf(rows_[at(child).parent]);
    }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.column() > 0 ? 0 : static_cast<int>(at(parent).children.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 2; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const bool isCount = index.column() == 1;
        if (role == Qt::DisplayRole) return isCount ? at(index).count : at(index).text;
        if (role == Qt::ToolTipRole && !isCount) return plainTip(at(index).text);
        if (role == Qt::TextAlignmentRole && isCount) return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        return {};
    }

private:
    std::vector<PartRow> rows_{1};
};

PartList::PartList(Document& document) : document_(document), model_(new PartModel(this)) {
    search_->setAccessibleName("Search parts");
    search_->setPlaceholderText("Search by name, kind or level");
    search_->setToolTip("Enter selects all that is found");
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    tree_->setAccessibleName("Parts");
    tree_->setModel(model_);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setUniformRowHeights(true);
    tree_->setAllColumnsShowFocus(true);
    tree_->setIndentation(14);
    tree_->setTextElideMode(Qt::ElideMiddle);
    tree_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree_->setHeaderHidden(true);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(2);
    column->addWidget(search_);
    column->addWidget(tree_);

    connect(search_, &QLineEdit::textChanged, this, &PartList::list);
    connect(search_, &QLineEdit::returnPressed, this, &PartList::selectFound);
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &PartList::selectChosenRows);
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed}) {
        connect(tree_, signal, this, [this](const QModelIndex& index) {
            if (search_->text().isEmpty()) opened_[model_->at(index).item] = tree_->isExpanded(index);
            if (model_->at(index).role == PartRow::Role::Group &&
                tree_->selectionModel()->isSelected(index) && tree_->isExpanded(index))
                followSelection();
        });
    }
    connect(&document, &Document::committed, this, &PartList::list);
    connect(&document, &Document::selected, this, &PartList::followSelection);
    connect(&document, &Document::levelShown, this, &PartList::followLevel);
    list();
}

void PartList::startSearch() {
    for (QWidget* holder = this; holder != nullptr; holder = holder->parentWidget()) {
        if (qobject_cast<QDockWidget*>(holder) == nullptr) continue;
        holder->show();
        holder->raise();
    }
    search_->setFocus();
    search_->selectAll();
}

bool PartList::eventFilter(QObject* /*receiver*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape) search_->clear();
    if (key != Qt::Key_Down) return false;
    tree_->setFocus();
    const auto& rows = model_->rows();
    const auto first = std::ranges::find(rows.begin() + 1, rows.end(), PartRow::Role::Item, &PartRow::role);
    if (first != rows.end()) tree_->setCurrentIndex(model_->indexOf(*first));
    return true;
}

void PartList::list() {
    std::vector<PartRow> rows = partTreeOf(*document_.settled(), search_->text());
    if (rows == model_->rows()) return;
    {
        const QScopedValueRollback guard(busy_, true);
        const int scrolled = tree_->verticalScrollBar()->value();
        int widest = 0;
        for (const PartRow& row : rows) {
            if (!row.count.isEmpty()) widest = std::max(widest, fontMetrics().horizontalAdvance(row.count));
        }
        model_->reset(std::move(rows));
        tree_->setColumnWidth(1, widest + 12);
        openRows();
        tree_->doItemsLayout();
        tree_->verticalScrollBar()->setValue(scrolled);
    }
    followSelection();
}

/// A search opens all. Otherwise the shown storey is open, and so are the groups of a small plan.
void PartList::openRows() {
    constexpr std::size_t kFewRows = 16;
    const QSignalBlocker quiet(tree_);
    for (const PartRow& row : model_->rows()) {
        if (row.role == PartRow::Role::Item) continue;
        const bool usual = row.role == PartRow::Role::Storey ? row.item.index == document_.level()
                                                             : model_->rows().size() <= kFewRows;
        const auto chosen = opened_.find(row.item);
        tree_->setExpanded(model_->indexOf(row),
                           !search_->text().isEmpty() || (chosen != opened_.end() ? chosen->second : usual));
    }
}

void PartList::followLevel() {
    if (busy_) return;
    std::erase_if(opened_, [](const auto& entry) { return entry.first.kind == Kind::Level; });
    openRows();
}

void PartList::followSelection() {
    if (busy_) return;
    const QScopedValueRollback guard(busy_, true);
    const Selection& selection = document_.selectedItems();
    const auto isSelected = [&](const PartRow& row) {
        return row.role != PartRow::Role::Group && selection.contains(row.item);
    };
    const std::vector<PartRow>& rows = model_->rows();
    QItemSelection ranges;
    QModelIndex current;
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
        const auto isChildSelected = [&](int child) { return isSelected(rows[child]); };
        const bool isWholeGroup = row->role == PartRow::Role::Group && selection.isSeveral() &&
                                  std::ranges::all_of(row->children, isChildSelected);
        if (!isSelected(*row) && !isWholeGroup) continue;
        const QModelIndex index = model_->indexOf(*row);
        // A group that is wholly selected stands for its rows, and can stay closed.
        const bool hasPrimary =
            isWholeGroup
                ? std::ranges::any_of(row->children,
                                      [&](int child) { return rows[child].item == selection.primary(); })
                : row->item == selection.primary();
        if (hasPrimary && !current.isValid()) current = index;
        const bool goesOn =
            !ranges.isEmpty() && ranges.back().bottomRight() == index.sibling(row->place - 1, 1);
        const QModelIndex first = goesOn ? QModelIndex(ranges.takeLast().topLeft()) : index;
        ranges.append({first, index.siblingAtColumn(1)});
        if (isWholeGroup && !tree_->isExpanded(index)) row += std::ssize(row->children);
    }
    tree_->selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    tree_->selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
    if (current.isValid()) tree_->scrollTo(current);
}

void PartList::selectChosenRows() {
    if (busy_) return;
    const QScopedValueRollback guard(busy_, true);
    std::vector<const PartRow*> chosen;
    for (const QItemSelectionRange& range : tree_->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom() && range.left() == 0; ++row)
            chosen.push_back(&model_->at(model_->index(row, 0, range.parent())));
    }
    if (chosen.size() == 1 && chosen.front()->role != PartRow::Role::Group) {
        document_.select(chosen.front()->item);
        return;
    }
    std::vector<Item> items;
    for (const PartRow* row : chosen) {
        if (row->role == PartRow::Role::Item) items.push_back(row->item);
        // A range that runs into a group takes only the rows that it reaches.
        const auto isWithin = [&](const PartRow* other) { return &model_->rows()[other->parent] == row; };
        if (row->role != PartRow::Role::Group || std::ranges::any_of(chosen, isWithin)) continue;
        for (const int child : row->children) items.push_back(model_->rows()[child].item);
    }
    const PartRow& current = model_->at(tree_->currentIndex());
    document_.selectSeveral(items, current.role == PartRow::Role::Item ? current.item : Item());
}

void PartList::selectFound() {
    if (search_->text().isEmpty() || model_->rows().size() == 1) return;
    std::vector<Item> items;
    for (const PartRow& row : model_->rows()) {
        if (row.role == PartRow::Role::Item) items.push_back(row.item);
    }
    if (items.size() == 1) {
        document_.select(items.front());
    } else {
        document_.selectSeveral(items);
    }
    tree_->setFocus();
}

}  // namespace throng::gui
