#include "ui/panels/results_panel.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "core/geometry/planar.hpp"

namespace throng::gui {
namespace {

constexpr std::array kPersonRows{"Crowd", "Start",     "Free speed", "Radius",   "Delay",
                                 "Exit",  "Out after", "Walked",     "Speed now"};

std::string onLevel(const std::string& level) {
    return level.empty() ? "" : " on " + level;
}

std::array<std::string, kPersonRows.size()> figuresOf(const RunRecord& record, std::uint32_t id,
                                                      const detail::Moment* moment) {
    const Person& person = record.people.at(id);
    std::string speed = "out";
    if (moment != nullptr) {
        const auto found = std::ranges::lower_bound(moment->ids, id);
        if (found != moment->ids.end() && *found == id)
            speed = std::format("{:.2f} m/s", moment->speeds[found - moment->ids.begin()]);
    }
    std::string noExit = person.trapped ? "trapped, with no route" : "not out";
    const auto& sheltered = record.outcome.sheltered;
    if (const auto found = std::ranges::find(sheltered, id, &Sheltered::person); found != sheltered.end())
        noExit =
            std::format("in {} after {:.1f} s", record.scenario.refuges.at(found->refuge).name, found->time);
    const std::string level = detail::levelName(
        record.scenario, detail::levelIndex(record.scenario, record.scenario.crowds.at(person.crowd)));
    return {record.scenario.crowds.at(person.crowd).name,
            std::format("({:.2f}, {:.2f}) m{}", person.start.x(), person.start.y(), onLevel(level)),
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
        notes << qt(std::format("{} {} near ({:.1f}, {:.1f}){}.", stuck[i].people,
                                stuck[i].trapped ? "trapped" : "stuck", stuck[i].position.x(),
                                stuck[i].position.y(), onLevel(stuck[i].level)));
    }
    if (stuck.size() > kMostPlaces)
        notes << QString("The plan marks %1 more places.").arg(stuck.size() - kMostPlaces);
    for (const std::string& warning : record.outcome.warnings) notes << qt("Warning: " + warning);
    return notes.join('\n');
}

QString cellOf(std::optional<double> value, int decimals) {
    return value ? QString::number(*value, 'f', decimals) : "–";
}

QStringList queueCellsOf(const DoorMeasure& door) {
    return {QString::number(door.maxQueue), cellOf(door.meanWait, 1)};
}

std::vector<QStringList> refugeRowsOf(const RunRecord& record) {
    std::vector<QStringList> rows;
    for (std::size_t i = 0; i < record.scenario.refuges.size(); ++i) {
        std::size_t people = 0;
        std::optional<double> last;
        for (const Sheltered& arrival : record.outcome.sheltered) {
            if (arrival.refuge != i) continue;
            ++people;
            last = arrival.time;
        }
        rows.push_back({qt(record.scenario.refuges[i].name), QString::number(people), cellOf(last, 1)});
    }
    return rows;
}

/// From the top down.
std::vector<QStringList> levelRowsOf(const Measures& measures) {
    std::vector<QStringList> rows;
    for (const StoreyMeasure& storey : measures.storeys)
        rows.insert(rows.begin(),
                    {qt(storey.name), QString::number(storey.peopleAtStart), cellOf(storey.cleared, 1)});
    return rows;
}

FigureTable* makePassageTable(const QString& passage) {
    return new FigureTable(
        passage + "s",
        {{passage},
         {"People", "How many passed"},
         {"Per s", "The flow in persons/s, between the 10th and the 90th percentile of the passes"},
         {"Queue", "The most people who waited at one time"},
         {"Wait", "The mean wait in seconds"}});
}

}  // namespace

ResultsPanel::ResultsPanel(const Results& results)
    : results_(results),
      exits_(makePassageTable("Exit")),
      doors_(makePassageTable("Door")),
      rooms_(new FigureTable("Rooms", {{"Room"},
                                       {"m²", "Of floor"},
                                       {"People", "At the start"},
                                       {"Clear (s)", "When the last person left it"}})),
      levels_(new FigureTable(
          "Levels cleared",
          {{"Level"}, {"People", "At the start"}, {"Clear (s)", "When the last of them left it"}})),
      refuges_(new FigureTable("Refuges", {{"Refuge"},
                                           {"People", "Who wait there, and are not counted as out"},
                                           {"Last (s)", "When the last of them arrived"}})) {
    QFont bold = font();
    bold.setBold(true);
    outcome_->setFont(bold);
    outcome_->setAccessibleName("Outcome");

    wishes_->setAccessibleName("Wishes");
    auto* person = new QWidget;
    personRows_ = makeFormLayout(*person);
    personRows_->setContentsMargins({});
    for (const char* label : kPersonRows) addField(*personRows_, label, makeNote());
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{outcome_, notes_, exits_, refuges_, levels_, doors_,
                                                         rooms_, personTitle_, person, wishes_})
        layout->addWidget(part);
    layout->addStretch();

    connect(&results, &Results::changed, this, &ResultsPanel::showRun);
    connect(&results, &Results::fieldChanged, this, &ResultsPanel::showTables);
    for (const auto signal : {&Results::chosenChanged, &Results::momentChanged})
        connect(&results, signal, this, &ResultsPanel::showPerson);
    showRun();
    showPerson();
}

void ResultsPanel::showRun() {
    const auto& recording = results_.recording();
    showTables();
    personTitle_->setVisible(recording != nullptr);
    notes_->setText(recording ? notesOf(*recording->record) : "Press Run to simulate the plan.");
    notes_->setVisible(!notes_->text().isEmpty());
    if (!recording) {
        outcome_->setText("No results yet");
        return;
    }
    const Evacuation& evacuation = recording->evacuation;
    const std::string outcome =
        results_.isFinished()
            ? recording->outcome
            : std::format(
                  "So far {} of {} people are out{}.", evacuation.evacuated, evacuation.people,
                  evacuation.sheltered > 0 ? std::format(", and {} in a refuge", evacuation.sheltered) : "");
    outcome_->setText(qt(results_.isStale() ? "Out of date, for an earlier plan: " + outcome : outcome));
}

/// Queues, doors and rooms are known once a finished run has been analysed. Doors and rooms are those on
/// show.
void ResultsPanel::showTables() {
    const Measures none;
    const Measures& measures = results_.measures() ? *results_.measures() : none;
    const auto plan = results_.recording() ? results_.figure().plan : nullptr;
    const auto isShown = [&](const auto& part) { return plan && plan->shows(part.level); };
    std::vector<QStringList> exits;
    std::vector<QStringList> doors;
    std::vector<QStringList> rooms;
    if (const auto& recording = results_.recording()) {
        for (const ExitUse& exit : recording->evacuation.exits) {
            const auto measured = std::ranges::find(measures.doors, exit.name, &DoorMeasure::name);
            exits.push_back(
                QStringList{qt(exit.name), QString::number(exit.count), cellOf(exit.flow, 2)} +
                (measured != measures.doors.end() ? queueCellsOf(*measured) : QStringList{"–", "–"}));
        }
    }
    for (const DoorMeasure& door : measures.doors) {
        if (door.kind == DoorMeasure::Kind::Exit || (door.kind == DoorMeasure::Kind::Door && !isShown(door)))
            continue;
        doors.push_back(QStringList{qt(door.name), QString::number(door.count), cellOf(door.flow, 2)} +
                        queueCellsOf(door));
    }
    for (const RoomMeasure& room : measures.rooms) {
        if (isShown(room))
            rooms.push_back({qt(room.name), cellOf(room.size, 1), QString::number(room.peopleAtStart),
                             cellOf(room.cleared, 1)});
    }
    doors_->headerItem()->setText(0, measures.storeys.empty() ? "Door" : "Door, stair, lift");
    levels_->display(levelRowsOf(measures));
    refuges_->display(plan ? refugeRowsOf(*results_.recording()->record) : std::vector<QStringList>());
    exits_->display(exits);
    doors_->display(doors);
    rooms_->display(rooms);
    for (FigureTable* table : {exits_, doors_, rooms_, levels_, refuges_})
        table->setEnabled(!results_.isStale());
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
