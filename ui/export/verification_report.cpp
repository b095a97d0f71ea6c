#include "ui/export/verification_report.hpp"

#include "core/scenario/catalogue.hpp"
#include "core/version.hpp"
#include "report_templates.hpp"
#include "ui/export/html.hpp"
#include "ui/render/check_plot.hpp"
#include "ui/render/occupancy_maps.hpp"

namespace throng::exports {

void writeVerificationReport(std::ostream& out, const ModelChoice& model,
                             const std::vector<verification::Finding>& findings) {
    nlohmann::json data{
        {"tally", tallyOf(findings)},
        {"model", detail::describeModel(model)},
        {"design",
         detail::describeModel(
             verification::Subject{model}.adapted({.model = {.options = {{"set", "design"}}}}).model)},
        {"isDefault", detail::withDefaults(model) == detail::withDefaults({})},
        {"version", version()}};
    std::vector<Picture> pictures;
    std::vector<Picture> maps;
    for (const verification::Finding& finding : findings) {
        const verification::Check& check = finding.check;
        data["rows"].push_back({{"name", finding.name},
                                {"topic", finding.topic},
                                {"expected", check.expected},
                                {"measured", check.measured},
                                {"result", finding.result()},
                                {"spoiled", finding.spoiledResult()}});
        for (const verification::MapPair& pair : check.maps)
            maps.push_back({"", finding.name + ": " + pair.run,
                            [&pair](std::ostream& png) { render::writeMaps(png, pair); }});
        if (const auto& own = check.plot)
            pictures.push_back({"", finding.name + ": " + finding.topic,
                                [plot = own.value_or(verification::Plot())](std::ostream& png) {
                                    render::writePlot(png, plot);
                                }});
    }
    data["plots"] = embedded(pictures);
    data["maps"] = embedded(maps);
    writeHtml(out, kVerificationTemplate, data);
}

}  // namespace throng::exports
