#pragma once

#include <QTreeWidget>

#include "core/import/plan_import.hpp"

namespace throng::gui {

/// A drawing's layers, with a tick for those that hold walls, and what became of their entities.
class LayerList : public QTreeWidget {
    Q_OBJECT

public:
    LayerList();

    /// Without a signal. A layer keeps its row, and opens to show why entities were left out.
    void display(const std::vector<imports::LayerChoice>& choices, const std::vector<std::string>& chosen,
                 const std::vector<imports::LayerReport>& reports);

    [[nodiscard]] std::vector<std::string> ticked() const;

signals:
    void ticksChanged();

private:
    QTreeWidgetItem& rowOf(const std::string& layer);

    std::map<std::string, QTreeWidgetItem*> rows_;
};

}  // namespace throng::gui
