#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/input_error.hpp"

// How the library writes problems that name settings, and how a program puts them in its own words.

namespace throng::detail {

/// Text that knows where it names settings.
class Phrase {
public:
    Phrase() = default;
    Phrase(std::string text, std::vector<Mention> mentions = {});
    Phrase(const char* text) : text_(text) {}

    /// As the place of a problem. Within a sentence, use `mention`.
    Phrase(Setting setting, const std::string& value = {});

    static Phrase ofPlace(const Problem& problem) { return {problem.place, problem.blamed}; }
    static Phrase ofMessage(const Problem& problem) { return {problem.message, problem.advised}; }

    /// "place: message", or the message alone.
    static Phrase of(const Problem& problem);

    /// In the library's words.
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::vector<Mention>& mentions() const { return mentions_; }

    /// With the caller's name for each setting. Where that is empty, the library's stays.
    [[nodiscard]] std::string worded(const std::function<std::string(const Mention&)>& name) const;

    Phrase& operator+=(const Phrase& more);
    friend Phrase operator+(Phrase phrase, const Phrase& more) {
        phrase += more;
        return phrase;
    }

private:
    std::string text_;
    std::vector<Mention> mentions_;
};

/// A setting within a sentence, with the value that is suggested for it, if any.
Phrase mention(Setting setting, const std::string& value = {});

Problem problemAt(const Phrase& place, const Phrase& message, Problem::Kind kind = Problem::Kind::Invalid);
Problem warningAt(const Phrase& place, const Phrase& message);
InputError errorAt(const Phrase& place, const Phrase& message, Problem::Kind kind = Problem::Kind::Invalid);

/// With `source` in front of each place.
InputError errorWithin(const Phrase& source, std::vector<Problem> problems);

/// Each in the library's words, as files store them.
std::vector<std::string> linesOf(const std::vector<Problem>& problems);

/// Of lines that name no setting, or that a file has stored.
std::vector<Problem> asWarnings(const std::vector<std::string>& lines);

}  // namespace throng::detail
