#include "analysis/replay/replay.hpp"

#include <algorithm>

namespace throng::detail {

Moment Replay::at(double time, bool trails) {
    const RunRecord& record = history_->record();
    const std::size_t count = history_->frameCount();
    if (count == 0) throw InputError("", "the history holds no frames: its run was cut off at the start");
    time = std::max(record.startTime(), time);
    const auto current = static_cast<std::size_t>(
        std::min((time - record.startTime() + 1e-7) / record.frameInterval, static_cast<double>(count - 1)));
    const std::size_t from = current - std::min(current, framesOfPast(record, trails));

    if (from < first_ || from > first_ + frames_.size()) {
        frames_.clear();
        first_ = from;
    }
    for (; first_ < from; ++first_) frames_.pop_front();
    history_->seek(first_ + frames_.size());
    for (Frame frame; first_ + frames_.size() <= current + 1 && history_->next(frame);)
        frames_.push_back(frame);
    return momentAt(time, frames_, record, trails);
}

Track trackOf(HistoryReader& history, std::uint32_t id, const std::stop_token& stop) {
    Track track;
    history.seek(0);
    for (Frame frame; !stop.stop_requested() && history.next(frame);) {
        const auto found = std::ranges::lower_bound(frame.ids, id);
        if (found != frame.ids.end() && *found == id) {
            track.positions.push_back(frame.positions[found - frame.ids.begin()]);
            if (!frame.surfaces.empty()) track.surfaces.push_back(frame.surfaces[found - frame.ids.begin()]);
        } else if (!track.positions.empty() && !history.record().source) {  // an imported track may have gaps
            break;
        }
    }
    return track;
}

std::vector<Point> pathOf(HistoryReader& history, std::uint32_t id, const std::stop_token& stop) {
    return trackOf(history, id, stop).positions;
}

}  // namespace throng::detail
