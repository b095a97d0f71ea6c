#pragma once

#include <QLineEdit>
#include <QTreeView>
#include <map>

#include "ui/document/document.hpp"
#include "ui/document/part_tree.hpp"

namespace throng::gui {

class PartModel;

/// The parts of the scenario by storey and kind, under a search box. A kind's row selects all that it holds.
class PartList : public QWidget {
    Q_OBJECT

public:
    explicit PartList(Document& document);

    /// Brings its panel forward, with the focus in the search box.
    void startSearch();

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    void list();
    void openRows();
    void followLevel();
    void followSelection();
    void selectChosenRows();
    void selectFound();

    Document& document_;
    PartModel* model_;
    QLineEdit* search_ = new QLineEdit;
    QTreeView* tree_ = new QTreeView;
    std::map<Item, bool> opened_;  ///< the rows that were opened or closed outside a search
    bool busy_ = false;            ///< while the tree and the document are brought in line, either way
};

}  // namespace throng::gui
