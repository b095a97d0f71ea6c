#include "core/input_error.hpp"

#include <utility>

namespace throng {
namespace {

std::string describe(const std::vector<Problem>& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        if (!text.empty()) text += '\n';
        if (!problem.place.empty()) text += problem.place + ": ";
        text += problem.message;
    }
    return text;
}

}  // namespace

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(describe(problems)), problems_(std::move(problems)) {}

InputError::InputError(std::string place, std::string message)
    : InputError(std::vector<Problem>{{std::move(place), std::move(message)}}) {}

InputError InputError::within(const std::string& source) const {
    std::vector<Problem> placed = problems_;
    for (Problem& problem : placed) {
        problem.place = problem.place.empty() ? source : source + ": " + problem.place;
    }
    return InputError(std::move(placed));
}

}  // namespace throng
