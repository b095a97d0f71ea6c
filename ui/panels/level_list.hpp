#pragma once

#include <QTreeWidget>

#include "ui/document/document.hpp"

namespace throng::gui {

/// The levels from the top down. A click shows one, and a double click selects it for its name and elevation.
class LevelList : public QTreeWidget {
public:
    explicit LevelList(Document& document);

    /// Otherwise a landing is listed only while it is the level on show.
    void listLandings(bool listed);

    /// Shows the level that is `rows` further down the list.
    void step(int rows);

private:
    void follow();

    Document& document_;
    std::vector<std::size_t> levels_;  ///< by row
    bool landingsListed_ = false;
    bool following_ = false;
};

}  // namespace throng::gui
