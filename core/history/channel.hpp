#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/history/frame.hpp"
#include "core/history/record.hpp"

namespace throng::detail {

inline constexpr std::uint64_t kStepsPerTurn = 4096;
inline constexpr double kStepsPerRadian = kStepsPerTurn / (2 * std::numbers::pi);

/// One number of each person in each frame, stored in whole steps from an origin.
struct Channel {
    /// A new one needs a name in channel.cpp and a place in `withValuesIn`, and no new format.
    enum class Kind : std::uint8_t { X, Y, Facing, Surface, Elevation };

    /// Every so many of a frame's numbers.
    template <typename Number>
    struct Values {
        Number* first;
        std::size_t stride;

        Number& operator[](std::size_t person) const { return first[person * stride]; }
    };

    Kind kind = Kind::X;
    double origin = 0;
    double stepsPerUnit = 1;

    [[nodiscard]] std::uint64_t stepsOf(double value) const {
        const auto steps = static_cast<std::uint64_t>(std::llrint((value - origin) * stepsPerUnit));
        return kind == Kind::Facing ? steps % kStepsPerTurn : steps;
    }

    [[nodiscard]] double valueOf(std::uint64_t steps) const {
        return origin + static_cast<double>(static_cast<std::int64_t>(steps)) / stepsPerUnit;
    }

    /// Calls `work` with its Values from the person `first` of a frame on, who must be there.
    template <typename AnyFrame, typename Work>
    void withValuesIn(AnyFrame& frame, std::size_t first, const Work& work) const {
        const auto every = [&]<typename Number>(Number* start, std::size_t stride) {
            work(Values<Number>{start, stride});
        };
        if (kind == Kind::Surface) {
            every(&frame.surfaces[first], 1);
        } else if (kind == Kind::X || kind == Kind::Y) {
            every(frame.positions[first].data() + (kind == Kind::Y ? 1 : 0), 2);
        } else {
            every(kind == Kind::Facing ? &frame.facings[first] : &frame.elevations[first], 1);
        }
    }

    template <typename Number>
    void read(std::uint64_t steps, Number& value) const {
        if constexpr (std::is_integral_v<Number>) {
            value = static_cast<Number>(steps);
        } else {
            value = valueOf(steps);
        }
    }
};

/// The channel that says who is in each frame. It has no origin or steps.
inline constexpr std::string_view kPresenceChannel = "present";

std::string_view nameOf(Channel::Kind kind);
std::optional<Channel::Kind> channelNamed(std::string_view name);

/// Those that a run's frames have.
std::vector<Channel> channelsOf(const RunRecord& record);

/// Throws std::invalid_argument unless it has each of these channels for each person.
void requireChannels(const Frame& frame, const std::vector<Channel>& channels);

/// Makes room in a frame for these channels of so many people.
void fitFrame(Frame& frame, const std::vector<Channel>& channels, std::size_t people);

}  // namespace throng::detail
