#pragma once

#include <QTreeWidget>
#include <vector>

namespace throng::gui {

/// Names with figures beside them. It is as high as a few rows need, sorts by a click on a heading, and hides
/// while it is empty.
class FigureTable : public QTreeWidget {
public:
    struct Column {
        QString heading;
        QString tip;
    };

    FigureTable(const QString& name, const std::vector<Column>& columns);

    void display(const std::vector<QStringList>& rows);
};

}  // namespace throng::gui
