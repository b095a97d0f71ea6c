#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

namespace throng::detail {

/// To the micrometre or microsecond, which hides the noise of sums such as 3 × 0.1, and the sign of zero.
inline double rounded(double value) {
    return std::round(value * 1e6) / 1e6 + 0.0;
}

class CsvRow {
public:
    /// An empty cell for no value.
    CsvRow& number(std::optional<double> value, int digits) {
        std::array<char, 32> text{};
        if (value) {
            line_.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), *value + 0.0,
                                                    std::chars_format::general, digits)
                                          .ptr);
        }
        line_ += ',';
        return *this;
    }

    /// A length, speed or time, of any size.
    CsvRow& measure(std::optional<double> value) { return number(value ? rounded(*value) : value, 15); }

    CsvRow& whole(std::uint64_t value) {
        line_ += std::to_string(value) + ',';
        return *this;
    }

    /// A leading apostrophe keeps a spreadsheet from running the text as a formula.
    CsvRow& text(std::string_view value) {
        const bool quoted = value.find_first_of(",;\t\"\r\n") != std::string_view::npos;
        if (quoted) line_ += '"';
        const std::size_t first = value.find_first_not_of(" \t\r\n");
        if (first != std::string_view::npos && value.find_first_of("=+-@") == first) line_ += '\'';
        for (const char letter : value) line_.append(letter == '"' ? 2 : 1, letter);
        line_ += quoted ? "\"," : ",";
        return *this;
    }

    void writeTo(std::ostream& out) {
        line_.back() = '\n';
        out << line_;
        line_.clear();
    }

private:
    std::string line_;
};

}  // namespace throng::detail
