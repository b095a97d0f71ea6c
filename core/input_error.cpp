#include "core/input_error.hpp"

#include <algorithm>
#include <utility>

#include "core/phrase.hpp"

namespace throng {
namespace {

std::string describe(const std::vector<Problem>& problems) {
    std::string text;
    for (const std::string& line : detail::linesOf(problems)) text += (text.empty() ? "" : "\n") + line;
    return text;
}

}  // namespace

bool Problem::blames(Setting setting) const {
    return std::ranges::count(blamed, setting, &Mention::setting) > 0;
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(describe(problems)), problems_(std::move(problems)) {}

InputError::InputError(std::string place, std::string message)
    : InputError(std::vector<Problem>{{std::move(place), std::move(message)}}) {}

InputError InputError::within(const std::string& source) const {
    return detail::errorWithin(source, problems_);
}

}  // namespace throng
