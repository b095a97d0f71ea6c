#include "ui/panels/room_properties.hpp"

#include <algorithm>
#include <format>

#include "ui/document/edits.hpp"
#include "ui/document/references.hpp"
#include "ui/panels/crowd_properties.hpp"

namespace throng::gui {
namespace {

/// The first crowd that names the room.
std::optional<std::size_t> crowdOfRoom(const Scenario& scenario, std::size_t room) {
    const std::string& name = scenario.rooms[room].name;
    const auto found = std::ranges::find(scenario.crowds, name, &CrowdSpec::room);
    if (name.empty() || found == scenario.crowds.end()) return {};
    return found - scenario.crowds.begin();
}

/// 0 for nobody, and then the ways of Counting.
Binding<int> bindOccupants(std::size_t room) {
    return {[=](const Scenario& s) {
                const auto crowd = crowdOfRoom(s, room);
                return crowd ? 1 + static_cast<int>(countingOf(s.crowds[*crowd])) : 0;
            },
            [=](Scenario& s, int choice) {
                const auto crowd = crowdOfRoom(s, room);
                if (choice > 0) {
                    setCounting(s, crowd ? *crowd : addCrowdIn(s, room).index,
                                static_cast<Counting>(choice - 1));
                } else {
                    removeCrowds(s, [&](const CrowdSpec& other) { return other.room == s.rooms[room].name; });
                }
            }};
}

QString occupantsText(const Scenario& scenario, std::size_t room) {
    QStringList names;
    for (const CrowdSpec& crowd : scenario.crowds) {
        if (crowd.room == scenario.rooms[room].name) names << "“" + qt(crowd.name) + "”";
    }
    if (names.isEmpty())
        return "No crowd is given to this room. One that is drawn over it still starts here.";
    const QString rest = names.size() > 1 ? " Also here: " + names.mid(1).join(", ") + "." : "";
    return "They are the crowd " + names.front() + ", which has their speeds and delays." + rest;
}

}  // namespace

void fillSpace(Form& form, const Scenario& scenario, std::size_t room) {
    form.name({[=](const Scenario& s) { return s.rooms[room].name; },
               [=](Scenario& s, const std::string& name) { renameRoom(s, room, name); }});
    form.choice("Occupants", QStringList{"None"} + countingNames(), bindOccupants(room),
                "How the number of people who start in this room is given");
    if (const auto crowd = crowdOfRoom(scenario, room)) fillHeadCount(form, scenario, *crowd);
    form.note([=](const Scenario& s) { return occupantsText(s, room); });
}

std::string buildOfSpace(const Scenario& scenario, std::size_t room) {
    const auto crowd = crowdOfRoom(scenario, room);
    return crowd ? std::format(" {}{}", *crowd, buildOfCrowd(scenario, *crowd)) : "";
}

}  // namespace throng::gui
