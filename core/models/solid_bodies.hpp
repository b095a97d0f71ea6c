#pragma once

#include <span>
#include <vector>

#include "core/models/neighbourhood.hpp"

namespace throng::detail {

struct SolidRules {
    float timeStep = 0;
    float overlapLimit = 0;
};

/// The bodies of one run of the steering family. It turns the steps that people would like to take into
/// steps that keep them out of each other and out of the walls.
///
/// Each near pair has a line between them, across their shortest gap. Steps that do not carry them over that
/// line cannot make them overlap, however fast they are and whatever their shape.
class SolidBodies {
public:
    /// In radians a second.
    static constexpr float kTurnRate = 3;

    /// `aspects` and `facings` are by id, and empty if all are discs.
    SolidBodies(const SolidRules& rules, std::vector<float> aspects, std::vector<Vec> facings);

    [[nodiscard]] Capsule shapeOf(const Crowd& crowd, int i) const {
        if (aspects_.empty()) return {.thickness = crowd.radius[i]};
        return Capsule::ofBody(crowd.radius[i], aspects_[crowd.id[i]], facings_[crowd.id[i]]);
    }

    /// By id; empty if all are discs.
    [[nodiscard]] const std::vector<Vec>& facings() const { return facings_; }

    void beginStep(const Crowd& crowd);

    /// For each person of a slice in turn; slices may go side by side. Returns their deepest overlap now.
    float propose(const Crowd& crowd, int i, const Neighbourhood& around, const Vec& velocity);

    /// Writes everyone's position and velocity.
    void settle(Crowd& crowd);

private:
    static constexpr int kWall = -1;

    struct Contact {
        Gap gap;
        int other = kWall;
    };

    /// What stays as it is while a step is settled.
    struct Mover {
        Slice contacts;     ///< within their slice's list
        float longest = 0;  ///< step; 0 for those who stand, who cannot be pushed
        Vec arm = Vec::Zero();
        Vec turnedArm = Vec::Zero();
        Vec turnedFacing = Vec::Zero();
    };

    struct Move {
        Vec step = Vec::Zero();
        bool turns = false;
        std::uint8_t cuts = 0;  ///< how often it has been held back
    };

    [[nodiscard]] std::span<const Contact> contactsOf(int i) const;
    [[nodiscard]] float advance(int i, const Vec& direction) const;
    [[nodiscard]] float excess(int i, const Contact& contact) const;
    [[nodiscard]] Move pushed(int i) const;
    [[nodiscard]] Move heldBack(int i) const;

    template <typename Rule>
    bool reviseAll(const Rule& rule);

    SolidRules rules_;
    std::vector<float> aspects_;
    std::vector<Vec> facings_;
    std::vector<std::vector<Contact>> contacts_;  ///< by slice
    std::vector<Mover> movers_;
    std::vector<Move> moves_;
    std::vector<Move> revised_;
};

}  // namespace throng::detail
