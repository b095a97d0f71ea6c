#include "ui/jobs/racer.hpp"

#include <chrono>
#include <utility>

namespace throng::gui {

Racer::Racer(const Checker& checker, const Results& results) : checker_(checker), results_(results) {
    connect(&results, &Results::changed, this, &Racer::follow);
    connect(&worker_, &Worker::failed, this, [this](const QString& problem) {
        race_.reset();
        problem_ = "There is no race: " + problem;
        Q_EMIT changed();
    });
}

void Racer::setEnabled(bool enabled) {
    enabled_ = enabled;
    follow();
}

QString Racer::verdict() const {
    if (!raced_ || !problem_.isEmpty()) return problem_;
    const RunRecord& record = *results_.recording()->record;
    const std::optional<Departure>& left = record.people[record.player.value_or(Player()).id].departure;
    if (!left && !results_.isFinished()) return {};
    if (!race_ || !race_->decided) return "The twin runs of the race are still under way.";
    return QString::fromStdString(describeRace(*race_, left ? std::optional(left->time) : std::nullopt));
}

void Racer::follow() {
    const std::shared_ptr<const Recording>& recording = results_.recording();
    const auto wanted = enabled_ && recording && recording->record->player ? recording->plan : nullptr;
    if (std::exchange(raced_, wanted) == wanted) return;
    worker_.cancel();
    race_.reset();
    problem_.clear();
    if (wanted) start(recording->record);
    Q_EMIT changed();
}

void Racer::start(const std::shared_ptr<const RunRecord>& played) {
    const Checker::Findings& findings = checker_.findings();
    const auto world =
        findings.scenario && runsAlike(*findings.scenario, played->scenario) ? findings.world : std::nullopt;
    worker_.start([this, world, played](const Worker::Context& context) {
        const auto show = [&](const commute::Race& race) {
            context.post([this, copy = std::make_shared<const commute::Race>(race)] {
                race_ = copy;
                Q_EMIT changed();
            });
        };
        std::chrono::steady_clock::time_point due;
        const auto showAtTimes = [&](const commute::Race& race) {
            const auto now = std::chrono::steady_clock::now();
            if (now < due) return;
            due = now + std::chrono::milliseconds(200);
            show(race);
        };
        show(commute::runRace(world ? *world : World(played->scenario), *played, context.stop, showAtTimes));
    });
}

}  // namespace throng::gui
