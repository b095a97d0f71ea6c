#pragma once

#include <QCheckBox>

#include "ui/jobs/study_job.hpp"
#include "ui/panels/controls.hpp"
#include "ui/study/map_pair.hpp"

namespace throng::gui {

/// Any two layouts of a study side by side on one scale, or their difference.
class MapsPage : public QWidget {
public:
    explicit MapsPage(std::shared_ptr<const StudyResults> results);

    /// Puts it on the right.
    void showLayout(std::size_t layout);

private:
    void redraw();

    std::shared_ptr<const StudyResults> results_;
    QComboBox* left_;
    QComboBox* right_;
    QComboBox* field_;
    QComboBox* level_ = nullptr;  ///< only for a study of buildings
    QCheckBox* difference_ = new QCheckBox("Difference");
    MapPair* pair_ = new MapPair;
    Worker drawer_;
};

}  // namespace throng::gui
