#include "core/history/channel.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/scenario/bodies.hpp"

namespace throng::detail {
namespace {

/// In the order of Channel::Kind.
constexpr std::array<std::string_view, 5> kChannelNames{"x", "y", "facing", "surface", "elevation"};

std::size_t sizeOf(Channel::Kind kind, const std::vector<Channel>& channels, std::size_t people) {
    return std::ranges::count(channels, kind, &Channel::kind) > 0 ? people : 0;
}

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
    if (!record.scenario.levels.empty())
        channels.insert(channels.end(), {{Channel::Kind::Surface}, {Channel::Kind::Elevation, 0, 1000}});
    return channels;
}

void requireChannels(const Frame& frame, const std::vector<Channel>& channels) {
    const std::size_t people = frame.ids.size();
    if (frame.positions.size() != people ||
        frame.facings.size() < sizeOf(Channel::Kind::Facing, channels, people) ||
        std::min(frame.surfaces.size(), frame.elevations.size()) <
            sizeOf(Channel::Kind::Surface, channels, people))
        throw std::invalid_argument("a frame needs each of the run's channels for each person");
}

void fitFrame(Frame& frame, const std::vector<Channel>& channels, std::size_t people) {
    frame.ids.resize(people);
    frame.positions.resize(people);
    frame.facings.resize(sizeOf(Channel::Kind::Facing, channels, people));
    frame.surfaces.resize(sizeOf(Channel::Kind::Surface, channels, people));
    frame.elevations.resize(frame.surfaces.size());
}

}  // namespace throng::detail
