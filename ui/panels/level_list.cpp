#include "ui/panels/level_list.hpp"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <algorithm>

#include "ui/panels/controls.hpp"

namespace throng::gui {

LevelList::LevelList(Document& document) : document_(document) {
    setAccessibleName("Levels");
    setHeaderLabels({"Level", "m"});
    headerItem()->setToolTip(1, "Elevation");
    headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFocusPolicy(Qt::NoFocus);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
        if (following_ || row == nullptr) return;
        const std::size_t level = levels_[indexOfTopLevelItem(row)];
        finishTyping();
        document_.showLevel(level);
    });
    connect(this, &QTreeWidget::itemDoubleClicked, this,
            [this] { document_.select({Kind::Level, document_.level()}); });
    // Queued, since a click must not lose its row.
    for (const auto signal : {&Document::committed, &Document::levelShown})
        connect(&document, signal, this, &LevelList::follow, Qt::QueuedConnection);
}

void LevelList::listLandings(bool listed) {
    landingsListed_ = listed;
    follow();
}

void LevelList::step(int rows) {
    follow();
    const auto row = std::ranges::find(levels_, document_.level()) - levels_.begin() + rows;
    if (row >= 0 && row < std::ssize(levels_)) document_.showLevel(levels_[row]);
}

void LevelList::follow() {
    const QScopedValueRollback guard(following_, true);
    const Scenario& scenario = *document_.settled();
    const std::vector<bool> landings = landingsOf(scenario);
    levels_.clear();
    for (std::size_t level = landings.size(); level-- > 0;) {
        if (!landings[level] || landingsListed_ || level == document_.level()) levels_.push_back(level);
    }
    std::ranges::stable_sort(levels_, std::greater(),
                             [&](std::size_t level) { return scenario.levels[level].elevation; });

    while (topLevelItemCount() > std::ssize(levels_)) delete topLevelItem(0);
    while (topLevelItemCount() < std::ssize(levels_)) addTopLevelItem(new QTreeWidgetItem);
    for (int i = 0; i < topLevelItemCount(); ++i) {
        const Level& level = scenario.levels[levels_[i]];
        QTreeWidgetItem* row = topLevelItem(i);
        row->setText(0, (landings[levels_[i]] ? "  " : "") + qt(level.name));
        row->setToolTip(0, plainTip(qt(level.name)));
        row->setText(1, QString::number(level.elevation, 'f', 2));
        row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (levels_[i] == document_.level()) setCurrentItem(row);
    }
}

}  // namespace throng::gui
