#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"
#include "core/setting.hpp"

namespace throng {

/// A setting that a text names. A program can put its own name for it in place of those bytes.
struct Mention {
    Setting setting{};
    std::string value;  ///< that was given or is suggested; may be empty
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// Something wrong with the input, and where: a path such as `exits[1].line`, a file or a setting.
struct Problem {
    enum class Kind : std::uint8_t {
        Invalid,
        Doubtful,  ///< allowed, but probably not meant
        Unset,     ///< the input leaves something open, which the blamed setting must say
        NoFloor,
        NoExit,
        NoCrowd,
    };

    std::string place;
    std::string message;
    Kind kind = Kind::Invalid;
    std::optional<Point> point;    ///< the spot on the plan, in the scenario's coordinates
    std::vector<Mention> blamed;   ///< the settings in `place`
    std::vector<Mention> advised;  ///< the settings in `message`

    [[nodiscard]] bool blames(Setting setting) const;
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
