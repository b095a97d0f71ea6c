#include "ui/study/maps_page.hpp"

#include <array>
#include <utility>

#include "ui/panels/actions.hpp"

namespace throng::gui {
namespace {

/// In the order of a layout's differences.
constexpr std::array kComparedFields{"density", "direction", "time_to_exit", "last_occupied"};

QStringList layoutNames(const study::Study& study) {
    QStringList names;
    for (const study::Layout& layout : study.design.layouts) names << qt(layout.name);
    return names;
}

std::vector<render::Figure> differenceFigure(const render::StudyMaps& maps, std::size_t left,
                                             std::size_t right, std::size_t field, std::size_t storey) {
    const study::Study& study = maps.study();
    const study::Difference change =
        differencesOf(study.design, study.maps, study.store, right, left).at(field);
    return {maps.map(right, left, change, render::greatestChange(change), storey)};
}

}  // namespace

MapsPage::MapsPage(std::shared_ptr<const StudyResults> results)
    : results_(std::move(results)),
      left_(makeChoice(layoutNames(results_->study()))),
      right_(makeChoice(layoutNames(results_->study()))),
      field_(makeChoice({})) {
    for (const char* name : kComparedFields) field_->addItem(captionOf(render::styleOf(name)->title));
    difference_->setAccessibleName("Difference");
    difference_->setToolTip("The right layout less the left one. Grey cells are within seed noise.");
    auto* row = new QHBoxLayout;
    for (const auto& [name, box] :
         {std::pair("Left", left_), std::pair("Right", right_), std::pair("Field", field_)}) {
        box->setAccessibleName(name);
        row->addWidget(new QLabel(name));
        row->addWidget(box, 1);
        connect(box, &QComboBox::activated, this, &MapsPage::redraw);
    }
    if (results_->study().design.hasLevels()) {
        level_ = makeChoice({});
        for (const std::string& name : results_->maps.storeys())
            level_->addItem(name.empty() ? "Layouts without levels" : qt(name));
        level_->setAccessibleName("Level");
        row->addWidget(new QLabel("Level"));
        row->addWidget(level_, 1);
        connect(level_, &QComboBox::activated, this, &MapsPage::redraw);
    }
    row->addWidget(difference_);
    connect(difference_, &QCheckBox::toggled, this, &MapsPage::redraw);
    connect(&drawer_, &Worker::failed, this, [this](const QString& why) {
        pair_->showFigures({});
        showError(this, "The map cannot be shown.", why);
    });
    auto* column = new QVBoxLayout(this);
    column->addLayout(row);
    column->addWidget(pair_, 1);
    const std::size_t best = results_->study().verdict.best.value_or(0);
    showLayout(best > 0 ? best : std::min(1, right_->count() - 1));
}

void MapsPage::showLayout(std::size_t layout) {
    right_->setCurrentIndex(static_cast<int>(layout));
    redraw();
}

void MapsPage::redraw() {
    drawer_.start([this, results = results_, left = left_->currentIndex(), right = right_->currentIndex(),
                   field = field_->currentIndex(), storey = level_ != nullptr ? level_->currentIndex() : 0,
                   difference = difference_->isChecked()](const Worker::Context& context) {
        const render::StudyMaps& maps = results->maps;
        std::vector<render::Figure> figures;
        if (difference && maps.has(left, storey) && maps.has(right, storey))
            figures = differenceFigure(maps, left, right, field, storey);
        for (const int layout : {left, right}) {
            if (!difference && maps.has(layout, storey))
                figures.push_back(maps.map(layout, kComparedFields.at(field), storey));
        }
        context.post([this, figures] { pair_->showFigures(figures); });
    });
}

}  // namespace throng::gui
