#include "ui/export/verification_report.hpp"

#include "core/scenario/catalogue.hpp"
#include "core/version.hpp"
#include "report_templates.hpp"
#include "ui/export/html.hpp"
#include "ui/render/check_plot.hpp"

namespace throng::exports {

void writeVerificationReport(std::ostream& out, const std::vector<verification::Finding>& findings) {
    nlohmann::json data{{"tally", tallyOf(findings)},
                        {"model", detail::describeModel({})},
                        {"design", detail::describeModel({.options = {{"set", "design"}}})},
                        {"version", version()}};
    std::vector<Picture> pictures;
    for (const verification::Finding& finding : findings) {
        const verification::Check& check = finding.check;
        data["rows"].push_back({{"name", finding.name},
                                {"topic", finding.topic},
                                {"expected", check.expected},
                                {"measured", check.measured},
                                {"result", finding.result()}});
        if (check.plot)
            pictures.push_back({"", finding.name + ": " + finding.topic,
                                [plot = *check.plot](std::ostream& png) { render::writePlot(png, plot); }});
    }
    data["plots"] = embedded(pictures);
    writeHtml(out, kVerificationTemplate, data);
}

}  // namespace throng::exports
