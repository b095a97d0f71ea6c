#include "core/phrase.hpp"

#include <utility>

namespace throng::detail {

Phrase::Phrase(std::string text, std::vector<Mention> mentions)
    : text_(std::move(text)), mentions_(std::move(mentions)) {}

Phrase::Phrase(Setting setting, const std::string& value)
    : text_(value.empty() ? nameOf(setting) : nameOf(setting) + " " + value),
      mentions_{{.setting = setting, .value = value, .size = text_.size()}} {}

Phrase Phrase::of(const Problem& problem) {
    return problem.place.empty() ? ofMessage(problem) : ofPlace(problem) + ": " + ofMessage(problem);
}

std::string Phrase::worded(const std::function<std::string(const Mention&)>& name) const {
    std::string words;
    std::size_t done = 0;
    for (const Mention& named : mentions_) {
        const std::string own = name(named);
        if (own.empty()) continue;
        words.append(text_, done, named.offset - done).append(own);
        done = named.offset + named.size;
    }
    return words.append(text_, done);
}

Phrase& Phrase::operator+=(const Phrase& more) {
    for (Mention named : more.mentions_) {
        named.offset += text_.size();
        mentions_.push_back(std::move(named));
    }
    text_ += more.text_;
    return *this;
}

Phrase mention(Setting setting, const std::string& value) {
    const std::string text = '"' + nameOf(setting) + (value.empty() ? "" : ": " + value) + '"';
    return {text, {{.setting = setting, .value = value, .size = text.size()}}};
}

Problem problemAt(const Phrase& place, const Phrase& message, Problem::Kind kind) {
    return {.place = place.text(),
            .message = message.text(),
            .kind = kind,
            .blamed = place.mentions(),
            .advised = message.mentions()};
}

Problem warningAt(const Phrase& place, const Phrase& message) {
    return problemAt(place, message, Problem::Kind::Doubtful);
}

InputError errorAt(const Phrase& place, const Phrase& message, Problem::Kind kind) {
    return InputError(std::vector{problemAt(place, message, kind)});
}

InputError errorWithin(const Phrase& source, std::vector<Problem> problems) {
    for (Problem& problem : problems) {
        const Phrase place = problem.place.empty() ? source : source + ": " + Phrase::ofPlace(problem);
        problem.place = place.text();
        problem.blamed = place.mentions();
    }
    return InputError(std::move(problems));
}

std::vector<std::string> linesOf(const std::vector<Problem>& problems) {
    std::vector<std::string> lines;
    lines.reserve(problems.size());
    for (const Problem& problem : problems) lines.push_back(Phrase::of(problem).text());
    return lines;
}

std::vector<Problem> asWarnings(const std::vector<std::string>& lines) {
    std::vector<Problem> warnings;
    warnings.reserve(lines.size());
    for (const std::string& line : lines) warnings.push_back(warningAt("", line));
    return warnings;
}

}  // namespace throng::detail
