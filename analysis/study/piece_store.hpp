#pragma once

#include <filesystem>

#include "analysis/study/piece.hpp"

namespace throng::study {

/// The pieces of a study, a file for each, which appears whole or not at all. So any number of threads or
/// machines may add to it, and a kill loses only the runs that were under way.
class PieceStore {
public:
    explicit PieceStore(const std::filesystem::path& studyFolder) : folder_(studyFolder / "pieces") {}

    /// Whether it is there, undamaged and with figures by place, and its history too where one is wanted.
    [[nodiscard]] bool has(const Layout& layout, std::uint64_t seed, bool history) const;

    /// Simulates and stores a piece. False if it was stopped.
    bool make(const Layout& layout, const World& world, const Site& site, std::uint64_t seed,
              const Settings& settings, const std::function<bool()>& stopped) const;

    /// Throws InputError.
    [[nodiscard]] Piece read(const Layout& layout, std::uint64_t seed) const;

    /// Deletes the pieces that a design has no use for, and what a kill left half written.
    void prune(const Design& design) const;

    /// From the study's folder.
    static std::string historyName(const Layout& layout, std::uint64_t seed);

private:
    [[nodiscard]] std::filesystem::path fileOf(const Layout& layout, std::uint64_t seed,
                                               const char* ending) const;

    std::filesystem::path folder_;
};

}  // namespace throng::study
