#include "analysis/study/run_warnings.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <regex>
#include <set>

#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::study {
namespace {

/// With "#" for each number, and the plural after it. Those in a quoted name or an index stay, since they
/// tell one place from another.
std::string withoutNumbers(std::string_view text) {
    std::string pattern;
    bool inName = false;
    for (; !text.empty(); text.remove_prefix(1)) {
        const char letter = text.front();
        if (letter == '"') inName = !inName;
        if (letter == '[' || letter == ']') inName = letter == '[';
        if (text.starts_with("“") || text.starts_with("”")) inName = text.starts_with("“");
        const std::size_t digit = letter == '-' || letter == '.' ? 1 : 0;
        if (inName || digit >= text.size() || text[digit] < '0' || text[digit] > '9') {
            pattern += letter;
        } else if (!pattern.ends_with('#')) {
            pattern += '#';
        }
    }
    static const std::regex one("# person ");
    return std::regex_replace(pattern, one, "# people ");
}

std::vector<const RunResult*> runsOfBoth(const Ensemble& ensemble, const Ensemble* fresh) {
    std::vector<const RunResult*> runs;
    for (const Ensemble* part : {&ensemble, fresh}) {
        if (part == nullptr) continue;
        for (const RunResult& run : part->runs) runs.push_back(&run);
    }
    return runs;
}

const Ensemble* freshRunsOf(const Study& study, std::size_t layout) {
    const auto found = std::ranges::find(study.design.finalists, layout);
    return found != study.design.finalists.end() ? &study.fresh[found - study.design.finalists.begin()]
                                                 : nullptr;
}

}  // namespace

std::string RunWarning::line() const {
    return std::format("in {} of {} run{}, {} seed {}: {}", runs, outOf, outOf == 1 ? "" : "s",
                       runs == 1 ? "on" : "such as", seed, text);
}

std::vector<RunWarning> runWarningsOf(const Layout& layout, const Ensemble& ensemble, const Ensemble* fresh) {
    const std::vector<std::string> known = detail::linesOf(layout.warnings);
    const std::vector<const RunResult*> runs = runsOfBoth(ensemble, fresh);
    std::vector<RunWarning> merged;
    for (const RunResult* run : runs) {
        std::set<std::string> seen;
        for (const std::string& text : run->warnings) {
            if (std::ranges::count(known, text) > 0) continue;
            std::string pattern = withoutNumbers(text);
            while (!seen.insert(pattern).second) pattern += '\n';  // two of one run are two warnings
            if (const auto like = std::ranges::find(merged, pattern, &RunWarning::pattern);
                like != merged.end()) {
                ++like->runs;
            } else {
                merged.push_back({pattern, 1, runs.size(), run->seed, text});
            }
        }
    }
    return merged;
}

std::vector<std::string> runCautionsOf(const Study& study) {
    std::vector<std::string> cautions;
    std::map<std::string, std::size_t> told;                 // by pattern, its caution
    std::map<std::size_t, std::vector<std::string>> others;  // by caution
    for (std::size_t i = 0; i < study.ensembles.size(); ++i) {
        const Layout& layout = study.design.layouts[i];
        for (const RunWarning& warning : runWarningsOf(layout, study.ensembles[i], freshRunsOf(study, i))) {
            if (const auto [entry, added] = told.try_emplace(warning.pattern, cautions.size()); added) {
                cautions.push_back(std::format("In “{}”, {}.", layout.name, warning.line()));
            } else {
                others[entry->second].push_back(
                    std::format("“{}” ({} of {})", layout.name, warning.runs, warning.outOf));
            }
        }
    }
    for (const auto& [caution, layouts] : others)
        cautions[caution] += std::format(" Likewise in runs of {}.", detail::joined(layouts, ", "));
    return cautions;
}

}  // namespace throng::study
