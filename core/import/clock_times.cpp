#include "core/import/clock_times.hpp"

#include <algorithm>
#include <format>
#include <sstream>

#include "core/input_error.hpp"

namespace throng::imports {
namespace {

template <typename Value>
bool parsesWhole(const std::string& text, const char* format, Value& value) {
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    return stream >> std::chrono::parse(format, value) && stream.peek() == EOF;
}

}  // namespace

bool isDate(std::string_view text) {
    return text.size() == 10 && text[4] == '-' && text[7] == '-';
}

bool ClockTimes::isFinerThanSeconds(std::string_view text) {
    return text.find_first_of(".,") != std::string_view::npos && read(std::string(text));
}

std::optional<ClockTimes::Reading> ClockTimes::read(std::string text) {
    if (text.ends_with(" UTC")) text.erase(text.rfind(' '));
    std::ranges::replace(text, 'T', ' ');
    std::ranges::replace(text, ',', '.');
    if (text.ends_with('Z')) text.pop_back();
    for (const char* format : {"%F %T", "%F %T %Ez", "%F %T %z"}) {
        if (std::chrono::sys_time<std::chrono::nanoseconds> moment; parsesWhole(text, format, moment))
            return Reading{moment.time_since_epoch(), true};
    }
    if (std::chrono::nanoseconds time{}; parsesWhole(text, "%T", time)) return Reading{time, false};
    return {};
}

std::optional<double> ClockTimes::secondsAt(std::string_view text) {
    if (first_ && text == lastText_) return lastSeconds_;
    const std::optional<Reading> reading = read(std::string(text));
    if (!reading) return {};
    if (!first_) first_ = reading;
    if (reading->hasDate != first_->hasDate) return {};
    const double seconds = std::chrono::duration<double>(reading->time - first_->time).count();
    if (seconds < span_.min()[0]) earliest_ = text;
    span_.extend(Eigen::Matrix<double, 1, 1>(seconds));
    lastText_ = text;
    return lastSeconds_ = seconds;
}

void ClockTimes::startAtEarliest(Tracks& tracks) const {
    constexpr double kHalfADay = 12 * 3600;
    if (!first_) return;
    if (!first_->hasDate && span_.sizes()[0] > kHalfADay)
        throw InputError("",
                         "its times of day lie over 12 hours apart, and may span midnight; put each one's "
                         "date in front of it");
    for (Tracks::Row& row : tracks.rows) row.when -= span_.min()[0];
    tracks.warnings.push_back(
        std::format("the times are a clock's, and count in seconds from {}", earliest_));
}

}  // namespace throng::imports
