#include "core/simulation/exposure.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

#include "core/crowd/slices.hpp"

namespace throng::detail {

void Exposure::Intake::note(const std::optional<double>& perSecond, bool shouldBeKnown) {
    rate = perSecond.value_or(0);
    everKnown = everKnown || perSecond;
    everUnknown = everUnknown || (shouldBeKnown && !perSecond);
}

/// A part of a dose is worth giving, but not one so small that it would read as clean air.
double Exposure::Intake::result(bool needsData) const {
    constexpr double kLeastPart = 1e-3;
    const bool unknown = everUnknown ? sum < kLeastPart : needsData && !everKnown;
    return unknown ? std::numeric_limits<double>::quiet_NaN() : sum;
}

Exposure::Exposure(RunState& run, const SmokeCursor& smoke)
    : run_(run), smoke_(smoke), people_(run.record.people.size()), speedFactors_(people_.size(), 1) {}

void Exposure::breathe(std::size_t id) {
    Breather& person = people_[id];
    const Air air = smoke_.at(person.surface, person.position);
    const bool inGap = !air.isKnown() && smoke_.smoke().hasSlicesOn(person.surface);
    person.leftSlices = person.leftSlices || inGap;
    person.gases.note(gasDoseRate(air), inGap || air.isKnown());
    person.heat.note(heatDoseRate(air), inGap || air.isKnown());
    speedFactors_[id] = static_cast<float>(speedFactorIn(air));
}

void Exposure::sampleAir(std::span<const LiftCar> cars) {
    const Crowd& crowd = run_.crowd;
    forEachSlice(crowd, [&](Slice slice) {
        for (int i = slice.begin; i < slice.end; ++i) {
            if (crowd.outflow[i] != kInside) continue;
            Breather& person = people_[crowd.id[i]];
            person.surface = crowd.surface(i);
            person.position = run_.positionOf(i);
            breathe(crowd.id[i]);
        }
    });
    for (const LiftCar& car : cars) {
        for (const Rider& rider : car.riders()) breathe(rider.id);
    }
}

void Exposure::endStep() {
    for (Breather& person : people_) {
        for (Intake* intake : {&person.gases, &person.heat})
            intake->sum += std::exchange(intake->rate, 0) * run_.clock.timeStep();
    }
}

void Exposure::conclude() const {
    // Beside uniform areas the air is fresh, in those quantities that they state. Slices say nothing of the
    // rest.
    const std::vector<SmokeSource>& sources = run_.record.scenario.smoke;
    const bool hasSlices = std::isfinite(smoke_.smoke().endTime());
    const bool statesGases =
        std::ranges::any_of(sources, [](const SmokeSource& s) { return s.coPpm || s.o2Percent; });
    const bool statesHeat =
        std::ranges::any_of(sources, [](const SmokeSource& s) { return s.temperature.has_value(); });
    std::vector<Dose>& doses = run_.record.outcome.doses;
    doses.clear();
    for (const Breather& person : people_)
        doses.push_back(
            {person.gases.result(hasSlices || !statesGases), person.heat.result(hasSlices || !statesHeat)});
    warnOfDoses();
    warnOfGaps();
}

void Exposure::warnOfDoses() const {
    std::vector<std::string>& warnings = run_.record.outcome.warnings;
    const auto reaching = [&](double dose) {
        return std::ranges::count_if(people_, [&](const Breather& person) {
            return std::max(person.gases.sum, person.heat.sum) >= dose;
        });
    };
    const double limit = smoke_.smoke().limits().dose;
    if (const auto count = reaching(limit); count > 0)
        warnings.push_back(
            std::format("smoke: {} of {} people passed the dose limit of {:g}, by gases or heat", count,
                        people_.size(), limit));
    if (const auto count = reaching(1); count > 0)
        warnings.push_back(
            std::format("smoke: {} of {} people reached a dose of 1, which incapacitates. They walk on in "
                        "this run, so it does not show that they escape",
                        count, people_.size()));
    if (run_.remaining > 0 && run_.clock.steps() > 0)
        warnings.push_back(
            std::format("smoke: {} of {} people had not left when the run ended, and their doses count only "
                        "until then, at {:.1f} s",
                        run_.remaining, people_.size(), run_.clock.time()));
}

void Exposure::warnOfGaps() const {
    std::vector<std::string>& warnings = run_.record.outcome.warnings;
    const std::vector<SmokeSourceSummary>& sources = smoke_.smoke().summaries();
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!sources[i].file.empty() && sources[i].lastTime < run_.clock.time() - run_.clock.timeStep())
            warnings.push_back(
                std::format("smoke[{}]: the slices end at {:.1f} s, before the run does at {:.1f} s. Their "
                            "last frame is held, though the fire may grow",
                            i, sources[i].lastTime, run_.clock.time()));
    }
    if (const auto count = std::ranges::count(people_, true, &Breather::leftSlices); count > 0)
        warnings.push_back(
            std::format("smoke: {} of {} people were at times outside the slices, where the air is unknown; "
                        "there they were not slowed and took no dose",
                        count, people_.size()));
    if (const auto count =
            std::ranges::count_if(people_, [](const Breather& person) { return person.gases.everUnknown; });
        count > 0)
        warnings.push_back(
            std::format("smoke: {} of {} people breathed air whose CO and O2 are unknown, so their dose is "
                        "too low or not given",
                        count, people_.size()));
}

}  // namespace throng::detail
