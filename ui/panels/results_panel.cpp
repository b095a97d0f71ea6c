#include "ui/panels/results_panel.hpp"

#include <QHeaderView>
#include <algorithm>
#include <array>
#include <format>

#include "core/geometry/planar.hpp"

namespace throng::gui {
namespace {

constexpr std::array kPersonRows{"Crowd", "Start",     "Free speed", "Radius",   "Delay",
                                 "Exit",  "Out after", "Walked",     "Speed now"};

std::array<std::string, kPersonRows.size()> figuresOf(const RunRecord& record, std::uint32_t id,
                                                      const detail::Moment* moment) {
    const Person& person = record.people.at(id);
    std::string speed = "out";
    if (moment != nullptr) {
        const auto found = std::ranges::lower_bound(moment->ids, id);
        if (found != moment->ids.end() && *found == id)
            speed = std::format("{:.2f} m/s", moment->speeds[found - moment->ids.begin()]);
    }
    const char* noExit = person.trapped ? "trapped, with no route" : "not out";
    return {record.scenario.crowds.at(person.crowd).name,
            std::format("({:.2f}, {:.2f}) m", person.start.x(), person.start.y()),
            record.source ? "–" : std::format("{:.2f} m/s", person.speed),
            record.source ? "–" : std::format("{:.3f} m", person.radius),
            std::format("{:.1f} s", person.delay),
            person.departure ? exitNamesOf(record).at(person.departure->exit) : noExit,
            person.departure ? std::format("{:.1f} s", person.departure->time) : "–",
            person.distance ? std::format("{:.1f} m", *person.distance) : "–",
            speed};
}

QString wishesText(const Steering& steering) {
    QStringList lines;
    for (const Wish& wish : steering.wishes) {
        lines << captionOf(wish.name) + qt(std::format(": {:.2f} of {:.2f} m/s granted", wish.granted.norm(),
                                                       wish.wanted.norm()));
    }
    return (lines << qt(std::format("Merged wish: {:.2f} m/s", steering.merged.norm()))).join('\n');
}

QString notesOf(const RunRecord& record) {
    constexpr std::size_t kMostPlaces = 5;
    const std::vector<StuckPlace>& stuck = record.outcome.stuck;
    QStringList notes;
    for (std::size_t i = 0; i < std::min(stuck.size(), kMostPlaces); ++i) {
        notes << qt(std::format("{} {} near ({:.1f}, {:.1f}).", stuck[i].people,
                                stuck[i].trapped ? "trapped" : "stuck", stuck[i].position.x(),
                                stuck[i].position.y()));
    }
    if (stuck.size() > kMostPlaces)
        notes << QString("The plan marks %1 more places.").arg(stuck.size() - kMostPlaces);
    for (const std::string& warning : record.outcome.warnings) notes << qt("Warning: " + warning);
    return notes.join('\n');
}

}  // namespace

ResultsPanel::ResultsPanel(const Results& results) : results_(results) {
    QFont bold = font();
    bold.setBold(true);
    outcome_->setFont(bold);
    outcome_->setAccessibleName("Outcome");

    exits_->setAccessibleName("Exits");
    exits_->setHeaderLabels({"Exit", "People", "Persons/s"});
    exits_->headerItem()->setToolTip(2, "The flow between the 10th and the 90th percentile of departures");
    exits_->setRootIsDecorated(false);
    exits_->setSelectionMode(QAbstractItemView::NoSelection);
    exits_->header()->setStretchLastSection(false);
    exits_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    exits_->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    wishes_->setAccessibleName("Wishes");
    auto* person = new QWidget;
    personRows_ = makeFormLayout(*person);
    personRows_->setContentsMargins({});
    for (const char* label : kPersonRows) addField(*personRows_, label, makeNote());
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part :
         std::initializer_list<QWidget*>{outcome_, notes_, exits_, personTitle_, person, wishes_})
        layout->addWidget(part);
    layout->addStretch();

    connect(&results, &Results::changed, this, &ResultsPanel::showRun);
    for (const auto signal : {&Results::chosenChanged, &Results::momentChanged})
        connect(&results, signal, this, &ResultsPanel::showPerson);
    showRun();
    showPerson();
}

void ResultsPanel::showRun() {
    constexpr int kMostRows = 8;
    const auto& recording = results_.recording();
    exits_->setVisible(recording != nullptr);
    personTitle_->setVisible(recording != nullptr);
    notes_->setText(recording ? notesOf(*recording->record) : "Press Run to simulate the plan.");
    notes_->setVisible(!notes_->text().isEmpty());
    if (!recording) {
        outcome_->setText("No results yet");
        return;
    }
    const Evacuation& evacuation = recording->evacuation;
    const std::string outcome = results_.isFinished() ? recording->outcome
                                                      : std::format("So far {} of {} people are out.",
                                                                    evacuation.evacuated, evacuation.people);
    outcome_->setText(qt(results_.isStale() ? "Out of date, for an earlier plan: " + outcome : outcome));
    exits_->setEnabled(!results_.isStale());
    exits_->clear();
    for (const ExitUse& exit : evacuation.exits) {
        auto* row = new QTreeWidgetItem({qt(exit.name), QString::number(exit.count),
                                         exit.flow ? QString::number(*exit.flow, 'f', 2) : "–"});
        for (const int column : {1, 2}) row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        exits_->addTopLevelItem(row);
    }
    exits_->setFixedHeight(exits_->header()->sizeHint().height() + 6 +
                           std::min(kMostRows, exits_->topLevelItemCount()) * exits_->sizeHintForRow(0));
}

void ResultsPanel::showPerson() {
    const std::optional<std::uint32_t> id = results_.chosen();
    const auto nameOf = [&](std::uint32_t number) {
        const auto& source = results_.recording()->record->source;
        return source ? qt(source->ids.at(number)) : QString::number(number);
    };
    personTitle_->setText(id ? "Person " + nameOf(*id)
                             : "Drag the timeline, and click a person for their path and figures.");
    personTitle_->setFont(id ? outcome_->font() : font());
    personRows_->parentWidget()->setVisible(id.has_value());
    const std::optional<Steering> steering = results_.steering();
    wishes_->setText(steering ? wishesText(*steering) : "");
    if (!id) return;
    int row = 0;
    for (const std::string& figure : figuresOf(*results_.recording()->record, *id, results_.moment().get()))
        static_cast<QLabel*>(personRows_->itemAt(row++, QFormLayout::FieldRole)->widget())
            ->setText(qt(figure));
}

}  // namespace throng::gui
