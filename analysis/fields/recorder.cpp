#include "analysis/fields/recorder.hpp"

#include "analysis/fields/aset.hpp"
#include "analysis/fields/running_analysis.hpp"
#include "analysis/fields/side_by_side.hpp"
#include "analysis/measures/doors_and_rooms.hpp"

namespace throng {

class Recorder::Parts {
public:
    Parts(const std::filesystem::path& file, const RunRecord& running, const FieldOptions& options)
        : record(running),
          analysis(detail::RunningAnalysis::of(running, options)),
          options_(options),
          writer_(file, running) {}

    void add(const Frame& exact) {
        const auto write = [&] { writer_.add(exact); };
        const auto sum = [&] {
            writer_.round(exact, frame_);
            analysis.add(detail::withoutPlayer(detail::playerOf(record), frame_, spare_));
        };
        detail::sideBySide(exact, write, sum);
        ++frames;
    }

    /// `places` may be null.
    detail::Hindsight lookBack(detail::DoorsAndRooms* places) {
        writer_.finish();
        detail::checkWindowStart(options_, record, frames);
        detail::Hindsight hindsight(record, options_);
        if (places == nullptr && !hindsight.needsFrames()) return hindsight;
        const std::unique_ptr<FrameSource> history = writer_.replay();
        const auto sum = [&] {
            hindsight.add(detail::withoutPlayer(detail::playerOf(record), frame_, spare_));
        };
        const auto watch = [&] {
            if (places != nullptr) places->add(frame_);
        };
        while (history->next(frame_)) detail::sideBySide(frame_, sum, watch);
        return hindsight;
    }

    const RunRecord& record;
    detail::RunningAnalysis analysis;
    std::size_t frames = 0;

private:
    FieldOptions options_;
    HistoryWriter writer_;
    Frame frame_;
    Frame spare_;
};

Recorder::Recorder(const std::filesystem::path& file, const RunRecord& record, const FieldOptions& options)
    : parts_(std::make_unique<Parts>(file, record, options)) {}

Recorder::~Recorder() = default;

void Recorder::add(const Frame& frame) {
    parts_->add(frame);
}

std::size_t Recorder::frameCount() const {
    return parts_->frames;
}

Analysis Recorder::finish() {
    Measures atPlaces;
    detail::Hindsight hindsight = [&] {
        detail::DoorsAndRooms places(parts_->record);
        detail::Hindsight seen = parts_->lookBack(&places);
        places.addTo(atPlaces);
        return seen;
    }();
    Fields fields = parts_->analysis.finish(hindsight);
    Measures measures = parts_->analysis.measures(hindsight);
    measures.doors = std::move(atPlaces.doors);
    measures.rooms = std::move(atPlaces.rooms);
    measures.storeys = std::move(atPlaces.storeys);
    RunRecord record = parts_->record;
    if (const auto warning = detail::addSmokeFields(record.scenario, fields))
        record.outcome.warnings.push_back(*warning);
    return {std::move(record), std::move(fields), std::move(measures)};
}

Fields Recorder::finishFields() {
    detail::Hindsight hindsight = parts_->lookBack(nullptr);
    Fields fields = parts_->analysis.finish(hindsight);
    detail::addSmokeFields(parts_->record.scenario, fields);
    return fields;
}

}  // namespace throng
