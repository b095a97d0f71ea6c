#include "core/history/channel.hpp"

#include <algorithm>
#include <array>

#include "core/scenario/bodies.hpp"

namespace throng::detail {
namespace {

/// In the order of Channel::Kind.
constexpr std::array<std::string_view, 3> kChannelNames{"x", "y", "facing"};

}  // namespace

std::string_view nameOf(Channel::Kind kind) {
    return kChannelNames.at(static_cast<std::size_t>(kind));
}

std::optional<Channel::Kind> channelNamed(std::string_view name) {
    const auto* found = std::ranges::find(kChannelNames, name);
    if (found == kChannelNames.end()) return {};
    return static_cast<Channel::Kind>(found - kChannelNames.begin());
}

std::vector<Channel> channelsOf(const RunRecord& record) {
    const Point origin =
        record.people.empty() ? Point::Zero() : Point(record.people.front().start.array().round());
    std::vector<Channel> channels{{Channel::Kind::X, origin.x(), 1 / record.resolution},
                                  {Channel::Kind::Y, origin.y(), 1 / record.resolution}};
    if (hasOvals(record.scenario)) channels.push_back({Channel::Kind::Facing, 0, kStepsPerRadian});
    return channels;
}

void fitFrame(Frame& frame, const std::vector<Channel>& channels, std::size_t people) {
    frame.ids.resize(people);
    frame.positions.resize(people);
    frame.facings.resize(std::ranges::count(channels, Channel::Kind::Facing, &Channel::kind) > 0 ? people
                                                                                                 : 0);
}

}  // namespace throng::detail
