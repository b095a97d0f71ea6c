#include "analysis/study/shares.hpp"

#include <cstdlib>
#include <format>
#include <regex>
#include <set>

#include "analysis/export/atomic_file.hpp"
#include "core/phrase.hpp"
#include "core/scenario/names.hpp"
#include "core/scenario/random.hpp"

namespace throng::study {
namespace {

namespace fs = std::filesystem;

constexpr double kMostShares = 100'000;
constexpr const char* kSharesFolder = ".throng-shares";

Share checkedShare(double number, double count, const detail::Phrase& place, const std::string& given) {
    const bool inRange = count >= 1 && count <= kMostShares && number >= 0 && number <= count;
    if (!inRange || number != std::floor(number))
        throw detail::errorAt(place,
                              "expected a share such as " + detail::mention(Setting::Share, "3/8") +
                                  std::format(", of at most {:.0f}, but found {}", kMostShares, given));
    return {static_cast<std::size_t>(number > 0 ? number : count), static_cast<std::size_t>(count)};
}

/// An announcement is an empty file, named by this and the number of shares.
std::string stemOf(const Design& design) {
    detail::Random hash = detail::Random(design.settings.runs).with(design.settings.histories ? 1 : 0);
    for (const Layout& layout : design.layouts) hash = hash.with(layout.key);
    return std::format("{:012x}-", hash.below(std::size_t{1} << 48U));
}

bool hasAll(const std::vector<Errand>& errands, const Design& design, const fs::path& folder) {
    return std::ranges::all_of(errands, [&, store = PieceStore(folder)](const Errand& errand) {
        return store.has(design.layouts[errand.layout], errand.seed, design.settings.histories);
    });
}

std::vector<Errand> partOf(const std::vector<Errand>& all, const Share& share) {
    std::vector<Errand> part;
    for (std::size_t i = share.number - 1; i < all.size(); i += share.count) part.push_back(all[i]);
    return part;
}

}  // namespace

std::vector<Errand> errandsOf(const Design& design, bool fresh) {
    std::set<std::string> keys;
    std::vector<Errand> errands;
    for (const std::size_t layout : design.layoutsToRun(fresh)) {
        if (!keys.insert(design.layouts[layout].key).second) continue;
        for (int run = 0; run < design.settings.runs; ++run)
            errands.push_back({layout, design.seedOf(run, fresh)});
    }
    return errands;
}

Share Share::parse(const std::string& text) {
    std::smatch match;
    const bool fits = text.size() < 20 && std::regex_match(text, match, std::regex(R"((\d+)/(\d+))"));
    return checkedShare(fits ? std::stod(match[1]) : 0, fits ? std::stod(match[2]) : 0, Setting::Share, text);
}

std::optional<Share> Share::ofSlurmTask() {
    const auto variable = [](const std::string& name) {
        const char* text =
            std::getenv(("SLURM_ARRAY_TASK_" + name).c_str());  // NOLINT(concurrency-mt-unsafe)
        return text != nullptr ? detail::numberIn(text) : std::nullopt;
    };
    const auto id = variable("ID");
    if (!id) return {};
    const auto first = variable("MIN");
    const double number = first ? (*id - *first) / variable("STEP").value_or(1) + 1 : *id;
    const double count = variable("COUNT").value_or(0);
    return checkedShare(number, count, "SLURM_ARRAY_TASK_ID",
                        std::format("task {} in an array of {} that is not evenly numbered", *id, count));
}

std::string Share::name() const {
    return std::format("{}/{}", number, count);
}

std::vector<Errand> Share::errandsOf(const Design& design) const {
    return partOf(study::errandsOf(design, false), *this);
}

void announce(const Share& share, const Design& design, const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder / kSharesFolder, error);
    if (error) throw InputError(folder.string(), "cannot be used as the output folder: " + error.message());
    detail::AtomicFile(folder / kSharesFolder / (stemOf(design) + std::to_string(share.count))).commit();
}

std::optional<std::string> missingShares(const Design& design, const fs::path& folder) {
    const std::string stem = stemOf(design);
    double count = 0;
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(folder / kSharesFolder, absent)) {
        if (const std::string name = file.filename().string(); name.starts_with(stem))
            count = std::clamp(detail::numberIn(name.substr(stem.size())).value_or(0), count, kMostShares);
    }
    const std::vector<Errand> all = errandsOf(design, false);
    std::vector<std::string> missing;
    for (Share share{1, static_cast<std::size_t>(count)}; share.number <= share.count; ++share.number) {
        if (!hasAll(partOf(all, share), design, folder)) missing.push_back(share.name());
    }
    if (missing.empty()) return {};
    return "these shares are missing or unfinished: " + detail::joined(missing, ", ");
}

void requireAllShares(const Design& design, const fs::path& folder) {
    if (hasAll(errandsOf(design, false), design, folder)) return;
    const detail::Phrase merge = detail::mention(Setting::Merge);
    if (const auto missing = missingShares(design, folder))
        throw detail::errorAt(folder.string(), *missing + ". Run each with " +
                                                   detail::mention(Setting::Share) + ", or leave out " +
                                                   merge + " to run them here");
    throw detail::errorAt(folder.string(),
                          "holds no share of this study; " + merge +
                              " needs the same scenarios, settings and version of Throng as the shares");
}

void forgetShares(const fs::path& folder) {
    fs::remove_all(folder / kSharesFolder);
}

}  // namespace throng::study
