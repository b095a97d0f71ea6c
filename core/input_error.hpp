#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace throng {

/// Something wrong with the input, and where: a path such as `exits[1].line`, a file or a flag.
struct Problem {
    std::string place;
    std::string message;
};

/// Input that the user has to mend. `what()` has one line per problem.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Problem> problems);
    InputError(std::string place, std::string message);

    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

    /// The same problems with `source`, usually a file name, in front of each place.
    [[nodiscard]] InputError within(const std::string& source) const;

private:
    std::vector<Problem> problems_;
};

}  // namespace throng
