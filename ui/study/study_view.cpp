#include "ui/study/study_view.hpp"

#include <QHeaderView>
#include <utility>

#include "analysis/study/findings.hpp"
#include "ui/jobs/wording.hpp"
#include "ui/render/study_plots.hpp"
#include "ui/study/exit_map_view.hpp"
#include "ui/study/maps_page.hpp"

namespace throng::gui {

StudyView::StudyView(std::shared_ptr<const StudyResults> results, std::function<void(std::size_t)> adopt)
    : QSplitter(Qt::Vertical), results_(std::move(results)), adopt_(std::move(adopt)) {
    const study::Study& study = results_->study();
    fillTable();
    auto* top = new QSplitter;
    top->addWidget(scrolling(makeFindings()));
    top->addWidget(table_);
    top->setSizes({340, 900});

    auto* pages = new QTabWidget;
    pages->setAccessibleName("Pages");
    auto* maps = new MapsPage(results_);
    if (!results_->exitMaps.empty())
        pages->addTab(makeExitPage(), captionOf(results_->exitMaps.front().subject()) + " positions");
    pages->addTab(maps, "Maps");
    pages->addTab(new SheetView([&study](render::Canvas& canvas, const Point& size) {
                      render::paintTimes(canvas, {Point::Zero(), size}, study);
                  }),
                  "Times");
    pages->addTab(new SheetView([&study](render::Canvas& canvas, const Point& size) {
                      render::paintCurves(canvas, {Point::Zero(), size}, study, study.featured(6));
                  }),
                  "People inside");
    if (study.design.hasLevels()) {
        pages->addTab(new SheetView([&study](render::Canvas& canvas, const Point& size) {
                          render::paintClearings(canvas, {Point::Zero(), size}, study, study.featured(6));
                      }),
                      "Levels");
    }
    addWidget(top);
    addWidget(pages);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({170, 500});

    select(study.verdict.best.value_or(0));
    connect(table_, &QTreeWidget::currentItemChanged, this,
            [this, maps] { maps->showLayout(selectedLayout()); });
    connect(table_, &QTreeWidget::itemDoubleClicked, this, [this] { adopt_(selectedLayout()); });
}

std::size_t StudyView::selectedLayout() const {
    return results_->study().ranking.at(std::max(0, table_->currentIndex().row()));
}

void StudyView::select(std::size_t layout) {
    table_->setCurrentItem(table_->topLevelItem(static_cast<int>(results_->study().rankOf(layout)) - 1));
}

void StudyView::fillTable() {
    const study::Study& study = results_->study();
    table_->setAccessibleName("Layouts");
    table_->setRootIsDecorated(false);
    QStringList headings;
    for (const char* heading : study::kTableHeadings)
        headings << QString(heading).replace(QRegularExpression(R"( (?=runs|\())"), "\n");
    table_->setHeaderLabels(headings << "");
    for (const std::size_t layout : study.ranking) {
        QStringList cells;
        for (const std::string& cell : tableRowOf(study, layout)) cells << qt(cell);
        auto* row = new QTreeWidgetItem(cells << qt(standingOf(study, layout)));
        table_->addTopLevelItem(row);
        for (int column = 2; column + 1 < cells.size(); ++column) {
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            table_->headerItem()->setTextAlignment(column, Qt::AlignRight);
        }
    }
    table_->header()->resizeSections(QHeaderView::ResizeToContents);
}

QWidget* StudyView::makeFindings() {
    const study::Findings findings = findingsOf(results_->study());
    auto* box = new QWidget;
    auto* column = new QVBoxLayout(box);
    const auto add = [column](const std::string& text, const char* style) {
        QLabel* label = makeNote(qt(text));
        label->setStyleSheet(style);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
        return label;
    };
    add(findings.headline, "font-weight: bold")->setAccessibleName("Verdict");
    for (const Problem& caution : findings.cautions) add(messageInWindow(caution), "color: #e5383b");
    for (const std::string& detail : findings.details) add(detail, "");
    column->addStretch();
    return box;
}

QWidget* StudyView::makeExitPage() {
    const std::vector<render::ExitMap>& maps = results_->exitMaps;
    auto* view = new ExitMapView(maps.front(), [this](std::size_t layout) {
        select(layout);
        adopt_(layout);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(makeNote("Seconds with the " + qt(maps.front().subject()) +
                            " at each green place; framed times tie with the best. "
                            "Click a place to adopt it."),
                   2);
    if (maps.size() > 1) {
        QComboBox* series = makeChoice({});
        series->setAccessibleName("Series");
        for (const render::ExitMap& map : maps) series->addItem(qt(map.series));
        connect(series, &QComboBox::activated, view,
                [view, &maps](int index) { view->showMap(maps[index]); });
        row->addWidget(series, 1);
    }
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addLayout(row);
    column->addWidget(view, 1);
    return page;
}

}  // namespace throng::gui
