#include <tbb/parallel_for.h>

#include <numbers>

#include "core/scenario/bodies.hpp"
#include "core/scenario/random.hpp"
#include "core/scenario/scenario_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/towers.hpp"

using namespace throng;
using namespace throng::test;

namespace {

/// Two to five storeys on a dog-leg stair. Some have a straight flight through the offices too, lifts,
/// wheelchair users, a refuge, arrivals, pillars or a stair that closes. Half are turned, and lie at map
/// coordinates.
class RandomTower {
public:
    explicit RandomTower(std::uint64_t seed)
        : random_(seed),
          storeys_(2 + static_cast<int>(random_.below(4))),
          scenario_(tower(storeys_, 1, between(0.9, 2), chance(0.3) ? 0 : between(0.05, 0.4))) {
        scenario_.seed = seed;
        if (chance(0.3)) scenario_.model.options["set"] = "design";
        for (CrowdSpec& crowd : scenario_.crowds) {
            crowd.count = 1 + random_.below(30);
            if (chance(0.3)) crowd.delay = Uniform{0, 20};
            if (chance(0.3)) crowd.exit = "quickest";
            if (chance(0.1)) crowd.rate = between(0.5, 2);
        }
        if (chance(0.5)) addStraightFlights();
        if (chance(0.5)) addLifts();
        if (chance(0.3))
            scenario_.levels[1].obstacles.push_back(
                box(9.5, 2.5, 9.5 + between(0.2, 1), 2.5 + between(0.2, 1)));
        if (chance(0.5))
            scenario_ =
                turned(scenario_, between(0, 2 * std::numbers::pi), {between(0, 5e5), between(0, 5e6)});
    }

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }

private:
    double between(double low, double high) { return std::lerp(low, high, random_.uniform()); }
    bool chance(double share) { return random_.uniform() < share; }

    /// One over the other, so that people walk round from the foot of one to the head of the next.
    void addStraightFlights() {
        const double width = between(0.9, 1.6);
        const double middle = chance(0.5) ? 8 - width / 2 : between(5.5, 6);
        const double run = between(4, 6);
        const bool moves = chance(0.3);
        for (int storey = 1; storey < storeys_; ++storey) {
            scenario_.stairs.push_back({.name = std::format("straight {}", storey),
                                        .bottom = {std::to_string(storey - 1), upright(3, width, middle)},
                                        .top = {std::to_string(storey), upright(3 + run, width, middle)},
                                        .kind = moves ? Flight::Kind::Escalator : Flight::Kind::Stair,
                                        .direction = Flight::Direction::Down});
        }
        if (chance(0.3)) scenario_.stairs.back().closesAt = between(0, 20);
        scenario_.exits.push_back(lineExit("yard", {3, 0}, {3 + between(1, 3), 0}));
    }

    void addLifts() {
        std::vector<std::string> levels(storeys_);
        std::ranges::generate(levels, [storey = 0]() mutable { return std::to_string(storey++); });
        for (const double south : {0.5, 2.5}) {
            scenario_.lifts.push_back(liftThrough(levels, south));
            scenario_.lifts.back().capacity = 1 + random_.below(16);
            scenario_.lifts.back().speed = between(0.6, 4);
            if (chance(0.5)) break;
        }
        scenario_.crowds.back().usesLifts = true;
        CrowdSpec chairs = detail::wheelchairUsers();
        chairs.name = "wheelchair users";
        chairs.count = 1 + random_.below(2);
        chairs.room = "office 1";
        if (chance(0.3)) {
            chairs.usesLifts = false;
            scenario_.refuges.push_back({"refuge", box(6, 0, 9, 1.2), "1"});
        }
        scenario_.crowds.push_back(chairs);
    }

    detail::Random random_;
    int storeys_;
    Scenario scenario_;
};

std::string faultsIn(const Scenario& scenario) try {
    const BuildingAudit seen = auditBuilding(scenario);
    return seen.record.outcome.status == Status::Complete ? seen.faults
                                                          : seen.faults + describeOutcome(seen.record);
} catch (const InputError& error) {
    return error.what();
}

}  // namespace

class RandomTowersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nobodyIsLostJumpsOrPassesAWall() {
        std::vector<std::string> faults(qEnvironmentVariable("THRONG_TOWERS", "60").toUInt());
        tbb::parallel_for(std::size_t{0}, faults.size(),
                          [&](std::size_t seed) { faults[seed] = faultsIn(RandomTower(seed).scenario()); });
        for (std::size_t seed = 0; seed < faults.size(); ++seed) {
            if (faults[seed].empty()) continue;
            const std::filesystem::path file =
                std::filesystem::temp_directory_path() / std::format("tower-{}.json", seed);
            std::ofstream(file) << toJson(RandomTower(seed).scenario());
            qWarning("%s: %s", file.c_str(), faults[seed].c_str());
        }
        QCOMPARE(std::ranges::count(faults, ""), std::ssize(faults));
    }
};

QTEST_APPLESS_MAIN(RandomTowersTest)
#include "random_towers_test.moc"
