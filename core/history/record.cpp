#include "core/history/record.hpp"

#include <array>

namespace throng {

std::string nameOf(Status status) {
    constexpr std::array kNames{"complete", "stalled", "time_limit", "interrupted"};
    return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace throng
