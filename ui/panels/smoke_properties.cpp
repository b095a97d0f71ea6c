#include "ui/panels/smoke_properties.hpp"

#include <format>

#include "ui/panels/building_properties.hpp"

namespace throng::gui {
namespace {

QStringList smokyPlacesOf(const Scenario& scenario) {
    QStringList names = levelNamesOf(scenario);
    for (const Flight& flight : scenario.stairs) names << qt(flight.name);
    return names;
}

/// A value that is not given shows as a step below its range.
void fillAir(Form& form, std::size_t source, const char* label, std::optional<double> SmokeSource::* member,
             const detail::Range& range, double step, const char* tip) {
    const double none = range.min - step;
    form.numberOrNone(label, {none, range.max, range.unit}, step,
                      {[=](const Scenario& s) { return (s.smoke[source].*member).value_or(none); },
                       [=](Scenario& s, double value) {
                           s.smoke[source].*member = value >= range.min ? std::optional(value) : std::nullopt;
                       }},
                      "not given", qt(std::format("{}; {:g} for not given", tip, none)));
}

void fillUniformSmoke(Form& form, std::size_t source) {
    form.choice("Fills", {"All the floor", "An area"},
                {[=](const Scenario& s) { return s.smoke[source].area.empty() ? 0 : 1; },
                 [=](Scenario& s, int own) {
                     const Region floor = wholeFloorOf(s, levelOf(s, {Kind::Smoke, source}).value_or(0));
                     s.smoke[source].area = own != 0 && !floor.empty() ? rectangle(bounds(floor)) : Region();
                 }});
    form.number("Starts at", detail::kDelayRange, 5,
                bind<double>([=](auto& s) -> auto& { return s.smoke[source].from; }),
                "The time from ignition at which it fills");
    fillAir(form, source, "Extinction", &SmokeSource::extinction, detail::kExtinctionRange, 0.1,
            "The extinction coefficient K");
    fillAir(form, source, "CO", &SmokeSource::coPpm, detail::kPpmRange, 100, "Carbon monoxide");
    fillAir(form, source, "CO₂", &SmokeSource::co2Percent, detail::kPercentRange, 0.5, "By volume");
    fillAir(form, source, "O₂", &SmokeSource::o2Percent, detail::kPercentRange, 0.5, "By volume");
    fillAir(form, source, "Temperature", &SmokeSource::temperature, detail::kTemperatureRange, 10,
            "Of the air");
}

void fillSlices(Form& form, std::size_t source) {
    form.text("File", {[=](const Scenario& s) { return s.smoke[source].fds.string(); },
                       [=](Scenario& s, const std::string& file) {
                           if (!file.empty())
                               s.smoke[source].fds = std::filesystem::absolute(file).lexically_normal();
                       }});
    form.number("Slice height", detail::kSliceHeightRange, 0.1,
                bind<double>([=](auto& s) -> auto& { return s.smoke[source].height; }), "Above the level");
    for (const int axis : {0, 1}) {
        form.number(axis == 0 ? "Offset x" : "Offset y",
                    {-detail::kLargestCoordinate, detail::kLargestCoordinate, "m"}, 0.1,
                    bind<double>([=](auto& s) -> auto& { return s.smoke[source].offset[axis]; }),
                    "What to add to the coordinate in FDS to get that of the plan");
    }
}

}  // namespace

void fillSmoke(Form& form, const Scenario& scenario, std::size_t source) {
    if (const QStringList names = smokyPlacesOf(scenario); !names.isEmpty()) {
        form.choice("Lies on", names,
                    {[=](const Scenario& s) {
                         const std::string& level = s.smoke[source].level;
                         return level.empty() ? 0 : static_cast<int>(names.indexOf(qt(level)));
                     },
                     [=](Scenario& s, int index) { s.smoke[source].level = names[index].toStdString(); }},
                    "A level or a stair");
    }
    if (scenario.smoke[source].fds.empty()) {
        fillUniformSmoke(form, source);
    } else {
        fillSlices(form, source);
    }
}

void fillFire(Form& form) {
    const auto limit = [](double Tenability::* member) {
        return bind<double>([=](auto& s) -> auto& { return s.tenability.*member; });
    };
    form.heading("Before every delay");
    form.number("Detection", detail::kDelayRange, 5,
                bind<double>([](auto& s) -> auto& { return s.detectionTime; }),
                "From ignition until the fire is detected");
    form.number("Alarm", detail::kDelayRange, 5, bind<double>([](auto& s) -> auto& { return s.alarmTime; }),
                "From detection until the alarm is given");
    form.heading("Limits in smoke");
    form.number("Least visibility", detail::kVisibilityRange, 1, limit(&Tenability::visibility),
                "Usually 10 m in large rooms and 5 m in small ones");
    form.number("Visibility factor", detail::kVisibilityFactorRange, 0.5,
                limit(&Tenability::visibilityFactor),
                "Visibility times extinction: 3 for signs that reflect, and 8 for lit ones");
    form.number("Most heat", detail::kTemperatureRange, 5, limit(&Tenability::temperature),
                "The air's temperature");
    form.number("Most dose", detail::kDoseRange, 0.05, limit(&Tenability::dose),
                "The fractional effective dose; 1 stops the median person");
    form.choice("A lost way", {"Is still taken", "Is avoided"},
                bind<int>([](auto& s) -> auto& { return s.tenability.avoided; }),
                "Whether people turn from a way that they can see is past a limit");
}

std::string buildOfSmoke(const Scenario& scenario, std::size_t source) {
    return std::format(" {} {}", scenario.smoke[source].fds.empty(),
                       smokyPlacesOf(scenario).join('\n').toStdString());
}

}  // namespace throng::gui
