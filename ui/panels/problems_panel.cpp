#include "ui/panels/problems_panel.hpp"

#include <QStyle>
#include <algorithm>

#include "ui/jobs/wording.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {
namespace {

/// The core's messages tell how to mend a file. For what a new drawing lacks, the window has tools.
std::string textOf(const Scenario& scenario, const Problem& problem) {
    if (problem.kind == Problem::Kind::NoFloor) return "There is no floor. Draw one with the Floor tool.";
    if (problem.kind == Problem::Kind::NoExit)
        return "There is no exit. Put one in a wall with the Exit tool.";
    if (problem.kind == Problem::Kind::NoCrowd)
        return "There are no people. Draw where they start with the Crowd tool, or give a room occupants.";
    const auto [item, point, level] = spotOf(scenario, problem);
    const std::size_t dot = problem.place.find('.');
    std::string place = problem.place;
    if (item != Item())
        place = labelOf(scenario, item) + (dot == std::string::npos ? "" : ", " + place.substr(dot + 1));
    if (level && item != Item() && item.kind != Kind::Level && !scenario.levels.empty())
        place += " (on " + scenario.levels[*level].name + ")";
    return (place.empty() ? "" : place + " – ") + messageInWindow(problem);
}

/// Those of the run on show that the checks before a run do not give.
std::vector<std::string> runWarningsOf(const Workspace& workspace) {
    if (!workspace.hasResults()) return {};
    std::vector<std::string> warnings = workspace.results.recording()->record->outcome.warnings;
    if (const auto& checked = workspace.checker.findings().record) {
        std::erase_if(warnings, [&](const std::string& warning) {
            return std::ranges::count(checked->outcome.warnings, warning) > 0;
        });
    }
    return warnings;
}

}  // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace) : workspace_(workspace) {
    setAccessibleName("Problems");
    setWordWrap(true);
    setSpacing(2);
    connect(&workspace.checker, &Checker::checked, this, &ProblemsPanel::follow);
    connect(&workspace.results, &Results::changed, this, [this] {
        if (runWarningsOf(workspace_) != ofRun_) follow();
    });
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(this, signal, this, &ProblemsPanel::goTo);
}

void ProblemsPanel::follow() {
    constexpr std::size_t kMostShown = 100;
    const Checker::Findings& findings = workspace_.checker.findings();
    clear();
    problems_.clear();
    ofRun_ = runWarningsOf(workspace_);
    for (const std::string& warning : ofRun_)
        addItem(new QListWidgetItem(style()->standardIcon(QStyle::SP_MessageBoxWarning),
                                    qt("In the run – " + warning)));
    for (const auto* list : {&findings.errors, &findings.warnings}) {
        const QIcon icon = style()->standardIcon(list == &findings.errors ? QStyle::SP_MessageBoxCritical
                                                                          : QStyle::SP_MessageBoxWarning);
        for (std::size_t i = 0; i < list->size() && problems_.size() < kMostShown; ++i) {
            problems_.push_back((*list)[i]);
            addItem(new QListWidgetItem(icon, qt(textOf(*findings.scenario, problems_.back()))));
        }
    }
    const std::size_t rest = findings.errors.size() + findings.warnings.size() - problems_.size();
    if (rest > 0) addItem(QString("… and %1 more").arg(rest));
    if (count() == 0) addItem(findings.scenario ? "No problems." : "Checking…");
    Q_EMIT counted(findings.errors.size(), findings.warnings.size() + ofRun_.size());
}

void ProblemsPanel::goTo(const QListWidgetItem* row) {
    const auto index = static_cast<std::size_t>(this->row(row)) - ofRun_.size();
    if (this->row(row) < std::ssize(ofRun_) || index >= problems_.size()) return;
    const Scenario& scenario = workspace_.document.scenario();
    const Spot spot = spotOf(scenario, problems_[index]);
    throng::Box place = bounds(placeOf(scenario, spot.item).region);
    if (spot.point) place = isOpening(spot.item.kind) ? place.extend(*spot.point) : throng::Box(*spot.point);
    if (spot.level && !shows(workspace_.document.storey(), *spot.level))
        workspace_.document.showLevel(storeyShowing(scenario, *spot.level).value_or(*spot.level));
    workspace_.document.select(spot.item);
    if (!place.isEmpty()) Q_EMIT spotted(place);
}

}  // namespace throng::gui
