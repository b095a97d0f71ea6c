#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "analysis/study/piece_store.hpp"

namespace throng::study {

/// One run of a design.
struct Errand {
    std::size_t layout = 0;
    std::uint64_t seed = 0;
};

/// The runs on the first seeds, or the finalists' on fresh ones. Layouts that are alike share theirs.
std::vector<Errand> errandsOf(const Design& design, bool fresh);

/// Every `count`th errand of the first seeds.
struct Share {
    std::size_t number = 1;  ///< from 1
    std::size_t count = 1;

    /// From "3/8"; "0/8" is "8/8". Throws InputError.
    static Share parse(const std::string& text);

    /// That of this task, in a Slurm job array. Throws InputError.
    static std::optional<Share> ofSlurmTask();

    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::vector<Errand> errandsOf(const Design& design) const;
};

/// Leaves word in a study's folder of how a prepared design is divided. Throws InputError.
void announce(const Share& share, const Design& design, const std::filesystem::path& folder);

/// Names the shares that lack pieces; nothing if none does, or if no share of this design was announced.
std::optional<std::string> missingShares(const Design& design, const std::filesystem::path& folder);

/// Throws InputError unless the folder has all runs on the first seeds.
void requireAllShares(const Design& design, const std::filesystem::path& folder);

void forgetShares(const std::filesystem::path& folder);

}  // namespace throng::study
