#pragma once

#include <string>
#include <vector>

#include "analysis/verification/passage_measures.hpp"
#include "core/scenario/scenario.hpp"

namespace throng::verification {

/// As it was measured on the people of the Hermes experiments.
inline constexpr Normal kParticipantsSpeed{1.55, 0.18, 1.1, 2};

enum class Use : std::uint8_t { Fitted, SetAside };

/// A run of the Hermes experiments (Forschungszentrum Jülich 2009, doi:10.34735/ped.da) through a corridor or
/// round a corner.
struct PassageRun {
    struct Stream {
        int people = 0;
        double rate = 0;  ///< persons per second who come in
    };

    /// The archive's: `uo-entrance-width-exit` is one way, `eo-width-…` a corner, and `bo…-width-…`
    /// counterflow, in centimetres.
    std::string name;
    Use use;
    std::vector<Stream> streams;
    PassageFigures real;

    [[nodiscard]] Passage passage() const;

    /// The walls beyond the cameras' view are not published, and are drawn round the tracks.
    [[nodiscard]] Scenario scenario() const;
};

/// In each of the three kinds, sorted by density, the third of every four is set aside.
const std::vector<PassageRun>& passageRuns();

/// The paths of one seed, as far as they get in ten minutes.
Paths pathsOf(const Scenario& scenario);

/// Means over some seeds, and their pooled map.
struct Rerun {
    PassageFigures figures;
    Occupancy occupancy;
};

/// From the scenario's seed on.
Rerun rerun(const Scenario& scenario, const Passage& passage, int seeds);

}  // namespace throng::verification
